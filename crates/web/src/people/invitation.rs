//! The page on which staff choose their password, or accept a role.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::people::links::{self, Invitation, LinkStep, StaffLink};
use ventanilla_sheets::words::Message;

use super::enter;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, SecretLink};

pub(super) fn routes() -> Routes {
    let path = "/invitation/{secret}";
    Routes::shared().get(path, Access::Public, show).post(path, Access::Public, submit)
}

pub(crate) fn invitation_link(ctx: &RequestContext, Invitation { name, link, .. }: Invitation) -> SecretLink {
    SecretLink::new(ctx, Message::new("invitation-link").with("name", name), link)
}

#[derive(Template)]
#[template(path = "people/invitation.html")]
struct InvitationPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    link: StaffLink,
}

async fn page(ctx: &RequestContext, secret: &str, form: &Form) -> HandlerResult {
    ctx.form_page(&InvitationPage { ctx, form, link: links::open(ctx, secret).await? }, form)
}

async fn show(ctx: RequestContext, Path(secret): Path<String>) -> HandlerResult {
    page(&ctx, &secret, &Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, Path(secret): Path<String>, form: Form) -> HandlerResult {
    match links::accept(&ctx, ctx.address, &secret, form.value("password")).await {
        Ok(session) if form.flag("confirms") => enter(&ctx, &session, "/?done=role-accepted").await,
        Ok(session) => enter(&ctx, &session, "/?done=password").await,
        Err(error) => page(&ctx, &secret, &form.refused(error)?).await,
    }
}
