//! The mail that is waiting, why it is, and a test letter.

use askama::Template;
use ventanilla_app::mail::letter::Letter;
use ventanilla_app::mail::{self, Outbox, QueueState};
use ventanilla_app::{AppError, AppResult, check};
use ventanilla_sheets::words::Message;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/mail", Access::Admin, show).post("/admin/mail/test", Access::Admin, test).post(
        "/admin/mail/retry",
        Access::Admin,
        retry,
    )
}

#[derive(Template)]
#[template(path = "admin/mail.html")]
struct MailPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    queue: QueueState,
    outbox: Outbox,
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&MailPage { ctx, form, queue: QueueState::read(ctx).await?, outbox: Outbox::read(ctx).await? }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let own = ctx.viewer.account.as_ref().and_then(|account| account.email.as_deref());
    page(&ctx, &Form::blank(&ctx).with("email", own.unwrap_or_default())).await
}

async fn test(ctx: RequestContext, form: Form) -> HandlerResult {
    match send_test(&ctx, form.value("email")).await {
        Ok(()) => ctx.done("/admin/mail", "mail-tested"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}

async fn send_test(ctx: &RequestContext, email: &str) -> AppResult<()> {
    let smtp = ctx.server.config.smtp.as_ref().ok_or_else(|| AppError::conflict(Message::new("mail-off")))?;
    let email = check::email(email).map_err(|fault| AppError::field("email", fault))?;
    let letter = Letter::new(ctx, email, &Message::new("mail-test-subject"), &Message::new("mail-test-body"));
    smtp.send_now(&letter).await.map_err(|failure| AppError::conflict(failure.describe()))
}

async fn retry(ctx: RequestContext) -> HandlerResult {
    mail::retry_now(&ctx).await?;
    ctx.done("/admin/mail", "mail-retried")
}
