//! Creating a round.

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::setup::rounds;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/new/seats", Access::Admin, show).post("/new/seats", Access::Admin, create)
}

#[derive(Template)]
#[template(path = "seats/new.html")]
struct New<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let (average, scale) = rounds::proposed_average(&ctx);
    let form = Form::blank(&ctx).with("average", average).with("scale", ctx.words.decimal(scale.top()));
    ctx.page(&New { ctx: &ctx, form: &form })
}

async fn create(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { rounds::create(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(round) => ctx.done(&ctx.at(round).await?.path("/office"), "seats-created"),
        Err(error) => {
            let form = form.refused(error)?;
            ctx.form_page(&New { ctx: &ctx, form: &form }, &form)
        }
    }
}
