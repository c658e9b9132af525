//! The mail that is waiting, why it is, and a test letter.

use askama::Template;
use ventanilla_app::mail::Letter;
use ventanilla_app::{AppError, AppResult, check};
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::jobs;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};
use crate::mail::Failure;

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
    waiting: i64,
    /// Each reason, how many letters it holds back, and when the first is tried again.
    failures: Vec<(Message, i64, Moment)>,
}

fn describe(failure: Failure) -> Message {
    let reason = Message::new(format!("mail-failed-{}", failure.stage.name()));
    match failure.code {
        Some(code) => Message::new("mail-with-code").with("reason", reason).with("code", code),
        None => reason,
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let failures = jobs::failures(&ctx.app.store).await?.into_iter();
    let failures = failures.map(|(failure, count, next)| (describe(Failure::stored(&failure)), count, next)).collect();
    ctx.form_page(&MailPage { ctx, form, waiting: jobs::waiting(&ctx.app.store).await?, failures }, form)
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
    smtp.send_now(&letter).await.map_err(|failure| AppError::conflict(describe(failure)))
}

async fn retry(ctx: RequestContext) -> HandlerResult {
    let count = jobs::retry_failed(&ctx.app.store).await?;
    ctx.done(&format!("/admin/mail?n={count}"), "mail-retried")
}
