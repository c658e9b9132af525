//! Creating a course.

use askama::Template;
use ventanilla_app::grades::course;
use ventanilla_store::places::Desk;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/new/grades", Access::Admin, show).post("/new/grades", Access::Admin, create)
}

#[derive(Template)]
#[template(path = "grades/new.html")]
struct New<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&New { ctx: &ctx, form: &Form::blank(&ctx) })
}

async fn create(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { course::create(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(place) => ctx.done(&ctx.at(place).await?.path("/policy"), "grades-created"),
        Err(error) => {
            let form = form.refused(error)?;
            ctx.form_page(&New { ctx: &ctx, form: &form }, &form)
        }
    }
}
