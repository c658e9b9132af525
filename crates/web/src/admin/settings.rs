//! The institution's name, zone, language, desks and retention period.

use askama::Template;
use ventanilla_app::institution::{self, InstitutionSettings, Update};
use ventanilla_app::{AppResult, Institution};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::places::{Desk, Place};

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin", Access::Admin, show).post("/admin", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/settings.html")]
struct Settings<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// What the period that was typed would delete, and when.
    doomed: Vec<(Place, Moment)>,
}

fn page(ctx: &RequestContext, form: &Form, doomed: Vec<(Place, Moment)>) -> HandlerResult {
    ctx.form_page(&Settings { ctx, form, doomed }, form)
}

async fn filled(ctx: &RequestContext) -> AppResult<Form> {
    let institution = Institution::load(&ctx.app.store).await?;
    let form = Form::blank(ctx)
        .with("name", &institution.name)
        .with("time_zone", institution.time_zone.name())
        .with("language", institution.lang.code())
        .with("retention_days", institution.retention_days.map(|days| days.to_string()).unwrap_or_default());
    Ok(institution.desks().fold(form, |form, desk| form.with(desk.name(), true)).editing(institution.version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &filled(&ctx).await?, Vec::new())
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let desks_off = Desk::ALL.iter().copied().filter(|desk| form.value(desk.name()).is_empty()).collect();
    match institution::update(&ctx, form.seen(), InstitutionSettings { desks_off, ..form.parse()? }).await {
        Ok(Update::Saved) => ctx.done("/admin", "saved"),
        Ok(Update::WouldDelete(doomed)) => page(&ctx, &form, doomed),
        Err(error) => page(&ctx, &form.refused_edit(error, filled(&ctx).await?)?, Vec::new()),
    }
}
