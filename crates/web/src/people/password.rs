//! Changing one's own password.

use askama::Template;
use ventanilla_app::people::passwords;

use super::enter;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/account", Access::Staff, show).post("/account", Access::Staff, submit)
}

#[derive(Template)]
#[template(path = "people/account.html")]
struct AccountPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&AccountPage { ctx, form }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match passwords::change(&ctx, ctx.address, form.value("current"), form.value("password")).await {
        Ok(session) => enter(&ctx, &session, "/account?done=password").await,
        Err(error) => page(&ctx, &form.refused(error)?),
    }
}
