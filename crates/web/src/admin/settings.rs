//! The institution's name, zone, language, desks and retention period.

use askama::Template;
use ventanilla_app::check::{self, Check};
use ventanilla_app::{Institution, institution};
use ventanilla_files::words::{Lang, Message};
use ventanilla_store::places::Desk;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

const MAX_RETENTION_DAYS: u32 = 36_500;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin", Access::Admin, show).post("/admin", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/settings.html")]
struct Settings<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&Settings { ctx, form }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let institution = &ctx.institution;
    let form = Form::blank(&ctx)
        .with("name", &institution.name)
        .with("time_zone", institution.time_zone.name())
        .with("language", institution.lang.code())
        .with("retention_days", institution.retention_days.map(|days| days.to_string()).unwrap_or_default());
    page(&ctx, &institution.desks().fold(form, |form, desk| form.with(desk.name(), true)))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    save(&ctx, &form).await.or_else(|error| page(&ctx, &form.refused(error)?))
}

async fn save(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let mut check = Check::default();
    let name = check.field("name", check::name(form.value("name")));
    let time_zone = check.field("time_zone", check::zone(form.value("time_zone")));
    let lang = check.field("language", Lang::from_tag(form.value("language")).ok_or(Message::new("field-invalid")));
    let days = Some(form.value("retention_days")).filter(|days| !days.trim().is_empty());
    let days = check.field("retention_days", days.map(|days| check::count(days, 1, MAX_RETENTION_DAYS)).transpose());
    let ((name, time_zone), (lang, retention_days)) = check.finish(name.zip(time_zone).zip(lang.zip(days)))?;
    let desks_off = Desk::ALL.iter().copied().filter(|desk| form.value(desk.name()).is_empty()).collect();

    institution::update(
        ctx,
        &Institution { name, time_zone, lang, desks_off, retention_days, logo: ctx.institution.logo },
    )
    .await?;
    ctx.done("/admin", "saved")
}
