//! Copying a course for another term.

use askama::Template;
use ventanilla_app::grades::term::copy;
use ventanilla_app::model::Desk;

use crate::grades::COORDINATOR;
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/next-term";
    Routes::of(Desk::Grades).get(path, COORDINATOR, show).post(path, COORDINATOR, submit).even_if_archived()
}

#[derive(Template)]
#[template(path = "grades/term/next_term.html")]
struct NextTermPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&NextTermPage { ctx, form }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx).with("name", &ctx.place().name))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { copy::copy(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(place) => ctx.done(&ctx.at(place).await?.path("/settings"), "grades-copied"),
        Err(error) => page(&ctx, &form.refused(error)?),
    }
}
