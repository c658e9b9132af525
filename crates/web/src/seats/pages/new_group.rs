//! Which new group would seat the most students who were left out.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::ErrorKind;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::openings::{self, Advice};

use crate::http::{Form, HandlerResult, Query, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/new-group", OFFICE, show).post("/seats/{slug}/new-group", OFFICE, open)
}

#[derive(Template)]
#[template(path = "seats/new_group.html")]
struct NewGroupPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    advice: Advice,
}

#[derive(Deserialize)]
struct Size {
    most: Option<u32>,
}

async fn page(ctx: &RequestContext, form: &Form, most: Option<u32>) -> HandlerResult {
    match openings::advise(ctx, most).await {
        // That page says what is in the way.
        Err(error) if error.kind() == ErrorKind::Conflict => ctx.redirect(&ctx.path("/allocation")),
        advice => ctx.form_page(&NewGroupPage { ctx, form, advice: advice? }, form),
    }
}

async fn show(ctx: RequestContext, Query(Size { most }): Query<Size>) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx).with("most", most.map(|most| most.to_string()).unwrap_or_default()), most).await
}

async fn open(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { openings::open(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(()) => ctx.done(&ctx.path("/allocation"), "seats-group-opened"),
        Err(error) => page(&ctx, &form.refused(error)?, None).await,
    }
}
