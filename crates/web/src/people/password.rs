//! Changing one's own password, or asking for a link to choose another.

use askama::Template;
use ventanilla_app::people::passwords;

use super::enter;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared()
        .get("/forgot-password", Access::Public, show_forgot)
        .post("/forgot-password", Access::Public, forgot)
        .get("/account", Access::Staff, show)
        .post("/account", Access::Staff, submit)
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

#[derive(Template)]
#[template(path = "people/forgot.html")]
struct Forgot<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn show_forgot(ctx: RequestContext) -> HandlerResult {
    if ctx.app.config.passwords_off {
        return ctx.redirect("/sign-in");
    }
    ctx.page(&Forgot { ctx: &ctx, form: &Form::blank(&ctx) })
}

async fn forgot(ctx: RequestContext, form: Form) -> HandlerResult {
    if ctx.app.config.passwords_off {
        return ctx.redirect("/sign-in");
    }
    match passwords::forgot(&ctx, form.write_ctx, ctx.address, form.value("email")).await {
        Ok(()) => ctx.done("/sign-in", "reset-sent"),
        Err(error) => {
            let form = form.refused(error)?;
            ctx.form_page(&Forgot { ctx: &ctx, form: &form }, &form)
        }
    }
}
