//! Freezing a proposal for the council, and publishing it as it was approved.

use askama::Template;
use ventanilla_app::ErrorKind;
use ventanilla_app::model::Desk;
use ventanilla_app::records::Record;
use ventanilla_app::seats::council::{self, Approval, Frozen};

use super::allocation::{self, Plan};
use super::tables::Results;
use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::{OFFICE, paths};

/// How many of the changes since a proposal are listed.
const SHOWN_CHANGES: usize = 50;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/council", OFFICE, show).post("/seats/{slug}/council", OFFICE, submit)
}

#[derive(Template)]
#[template(path = "seats/council/freeze.html")]
struct FreezePage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    plan: Plan<'a>,
    records: Vec<Record>,
}

#[derive(Template)]
#[template(path = "seats/council/frozen.html")]
struct FrozenPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    frozen: Frozen,
    results: Results<'a>,
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    if let Some(mut frozen) = council::frozen(ctx).await? {
        let results = Results::of(ctx, std::mem::take(&mut frozen.decisions)).await?;
        return ctx.form_page(&FrozenPage { ctx, form, frozen, results }, form);
    }
    match allocation::plan(ctx).await {
        // That page says what is in the way.
        Err(error) if error.kind() == ErrorKind::Conflict => ctx.redirect(&ctx.path("/allocation")),
        plan => ctx.form_page(&FreezePage { ctx, form, plan: plan?, records: council::records(ctx).await? }, form),
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let act = async {
        match form.value("action") {
            "publish" => {
                council::publish(&ctx, form.write_ctx, form.parse()?).await.map(|()| ("/office", "seats-published"))
            }
            "discard" => {
                let proposal = form.parse::<Approval>()?.proposal;
                council::discard(&ctx, form.write_ctx, proposal)
                    .await
                    .map(|()| ("/allocation", "seats-proposal-dropped"))
            }
            _ => council::freeze(&ctx, form.write_ctx, form.parse()?).await.map(|_| ("/council", "seats-frozen")),
        }
    };
    match act.await {
        Ok((next, done)) => ctx.done(&ctx.path(next), done),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}
