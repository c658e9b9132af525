//! Creating a branch.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::line::branches::{self, NewBranch};
use ventanilla_app::model::Desk;
use ventanilla_app::model::PlaceId;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/new/line", Access::Admin, show).post("/new/line", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "line/new.html")]
struct New<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let form =
        Form::blank(&ctx).with("opens", "08:00").with("closes", "16:00").with("counters", 3).with("service_minutes", 5);
    ctx.page(&New { ctx: &ctx, form: &form })
}

/// The form asks for no days: a new branch opens from Monday to Friday.
async fn create(ctx: &RequestContext, form: &Form) -> AppResult<PlaceId> {
    let mut branch: NewBranch = form.parse()?;
    branch.open_days = Some(vec![1, 2, 3, 4, 5]);
    branches::create(ctx, form.write_ctx, branch).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match create(&ctx, &form).await {
        Ok(branch) => ctx.done(&ctx.at(branch).await?.path("/settings"), "line-created"),
        Err(error) => {
            let form = form.refused(error)?;
            ctx.form_page(&New { ctx: &ctx, form: &form }, &form)
        }
    }
}
