//! The same round for another term.

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::setup::rounds;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/copy", OFFICE, show)
        .post("/seats/{slug}/copy", OFFICE, copy)
        .even_if_archived()
}

#[derive(Template)]
#[template(path = "seats/copy.html")]
struct CopyPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&CopyPage { ctx: &ctx, form: &Form::blank(&ctx) })
}

async fn copy(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { rounds::copy(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(round) => ctx.done(&ctx.at(round).await?.path("/office"), "seats-created"),
        Err(error) => {
            let form = form.refused(error)?;
            ctx.form_page(&CopyPage { ctx: &ctx, form: &form }, &form)
        }
    }
}
