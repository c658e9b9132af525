//! The institution's name, zone, language, desks and retention period.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::model::{Desk, Place};
use ventanilla_app::office::settings::{InstitutionSettings, Update};
use ventanilla_rules::ledger::Moment;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin", Access::Admin, show).post("/admin", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/settings.html")]
struct SettingsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// What the period that was typed would delete, and when.
    doomed: Vec<(Place, Moment)>,
}

fn page(ctx: &RequestContext, form: &Form, doomed: Vec<(Place, Moment)>) -> HandlerResult {
    ctx.form_page(&SettingsPage { ctx, form, doomed }, form)
}

async fn filled(ctx: &RequestContext) -> AppResult<Form> {
    let settings = InstitutionSettings::read(ctx).await?;
    Ok(Form::blank(ctx).showing(&settings).editing(settings.version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &filled(&ctx).await?, Vec::new())
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match ventanilla_app::office::settings::configure(
        &ctx,
        form.seen(),
        form.edit(),
        form.value("accept_deletion").parse().ok(),
    )
    .await
    {
        Ok(Update::Saved) => ctx.done("/admin", "saved"),
        Ok(Update::WouldDelete(doomed)) => page(&ctx, &form, doomed),
        Err(error) => page(&ctx, &form.refused_edit(error, filled(&ctx).await?)?, Vec::new()),
    }
}
