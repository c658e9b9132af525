//! Staff sign in with an email and a password.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::people::passwords;

use super::{change_person, enter, is_local};
use crate::http::{Access, Form, HandlerResult, Query, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/sign-in", Access::Public, show).post("/sign-in", Access::SignIn, submit).post(
        "/sign-out",
        Access::Public,
        sign_out,
    )
}

#[derive(Template)]
#[template(path = "people/sign_in.html")]
struct SignIn<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

#[derive(Deserialize)]
pub(super) struct NextPage {
    pub(super) next: Option<String>,
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&SignIn { ctx, form }, form)
}

async fn show(ctx: RequestContext, Query(destination): Query<NextPage>) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx).with("next", destination.next.unwrap_or_default()))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let next = Some(form.value("next")).filter(|next| is_local(next)).unwrap_or("/");
    match passwords::sign_in(&ctx, ctx.address, form.value("email"), form.value("password")).await {
        Ok(session) => enter(&ctx, &session, next).await,
        Err(error) => page(&ctx, &form.refused(error)?),
    }
}

async fn sign_out(ctx: RequestContext) -> HandlerResult {
    let mut response = ctx.done("/", "signed-out")?;
    change_person(&ctx, &mut response, None, &[]).await?;
    Ok(response)
}
