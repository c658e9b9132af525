//! The page on which staff choose their password.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::people::invitations::Invitation;
use ventanilla_app::people::passwords;
use ventanilla_app::{AppError, ErrorKind};
use ventanilla_files::words::Message;
use ventanilla_store::accounts::Account;

use super::enter;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, SecretLink};

pub(super) fn routes() -> Routes {
    let path = "/invitation/{secret}";
    Routes::shared().get(path, Access::Public, show).post(path, Access::Public, submit)
}

pub(crate) fn invitation_link(ctx: &RequestContext, Invitation { name, link }: Invitation) -> SecretLink {
    SecretLink::new(ctx, Message::new("invitation-link").with("name", name), link)
}

#[derive(Template)]
#[template(path = "people/invitation.html")]
struct InvitationPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    account: &'a Account,
    takes_password: bool,
}

async fn page(ctx: &RequestContext, secret: &str, form: &Form) -> HandlerResult {
    let (account, takes_password) = passwords::link_owner(ctx, secret).await.map_err(|error| match error.kind() {
        ErrorKind::LinkSpent => AppError::new(ErrorKind::LinkSpent, Message::new("invitation-spent")),
        _ => error,
    })?;
    ctx.form_page(&InvitationPage { ctx, form, account: &account, takes_password }, form)
}

async fn show(ctx: RequestContext, Path(secret): Path<String>) -> HandlerResult {
    page(&ctx, &secret, &Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, Path(secret): Path<String>, form: Form) -> HandlerResult {
    match passwords::choose(&ctx, &secret, form.value("password")).await {
        Ok(session) => enter(&ctx, &session, "/?done=password").await,
        Err(error) => page(&ctx, &secret, &form.refused(error)?).await,
    }
}
