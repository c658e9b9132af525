//! The institution's name, zone, language, desks and retention period.

use askama::Template;
use ventanilla_files::words::{Lang, Message};
use ventanilla_store::places::Desk;

use crate::http::check::{self, Check};
use crate::http::{Access, Form, Page, Routes, Visit};
use crate::institution::Institution;

const MAX_RETENTION_DAYS: u32 = 36_500;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin", Access::Admin, show).post("/admin", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/settings.html")]
struct Settings<'a> {
    v: &'a Visit,
    form: &'a Form,
}

fn page(visit: &Visit, form: &Form) -> Page {
    visit.form_page(&Settings { v: visit, form }, form)
}

async fn show(visit: Visit) -> Page {
    let institution = &visit.institution;
    let form = Form::blank(&visit)
        .with("name", &institution.name)
        .with("time_zone", institution.time_zone.name())
        .with("language", institution.lang.code())
        .with("retention_days", institution.retention_days.map(|days| days.to_string()).unwrap_or_default());
    page(&visit, &institution.desks().fold(form, |form, desk| form.with(desk.name(), true)))
}

async fn submit(visit: Visit, form: Form) -> Page {
    save(&visit, &form).await.or_else(|trouble| page(&visit, &form.refused(trouble)?))
}

async fn save(visit: &Visit, form: &Form) -> Page {
    let mut check = Check::default();
    let name = check.field("name", check::name(form.value("name")));
    let time_zone = check.field("time_zone", check::zone(form.value("time_zone")));
    let lang = check.field("language", Lang::from_tag(form.value("language")).ok_or(Message::new("field-invalid")));
    let days = Some(form.value("retention_days")).filter(|days| !days.trim().is_empty());
    let days = check.field("retention_days", days.map(|days| check::count(days, 1, MAX_RETENTION_DAYS)).transpose());
    let ((name, time_zone), (lang, retention_days)) = check.finish(name.zip(time_zone).zip(lang.zip(days)))?;
    let desks_off = Desk::ALL.iter().copied().filter(|desk| form.value(desk.name()).is_empty()).collect();

    let mut tx = visit.app.store.begin().await?;
    Institution { name, time_zone, lang, desks_off, retention_days }.save(&mut tx).await?;
    tx.commit().await?;
    visit.done("/admin", "saved")
}
