//! A course's groups, students and details.

use askama::Template;
use ventanilla_files::grades::gradebook::Assigned;
use ventanilla_store::members;
use ventanilla_store::places::Desk;

use crate::grades::course::{self, Course};
use crate::grades::{COORDINATOR, roster};
use crate::http::{Form, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/settings";
    Routes::of(Desk::Grades).get(path, COORDINATOR, show).post(path, COORDINATOR, submit)
}

#[derive(Template)]
#[template(path = "grades/settings.html")]
struct Settings<'a> {
    v: &'a Visit,
    form: &'a Form,
    course: &'a Course,
    students: usize,
    with_email: usize,
}

/// Such as `“Tarea 1” → Labs`.
pub(super) fn describe(visit: &Visit, column: &str, to: &Assigned) -> String {
    let role = match to {
        Assigned::Category(name) => name.clone(),
        Assigned::Id => visit.t("grades-role-id").to_string(),
        Assigned::Name => visit.t("grades-role-name").to_string(),
        Assigned::Group => visit.t("grades-role-group").to_string(),
        Assigned::Reported => visit.t("grades-role-reported").to_string(),
        Assigned::Ignore => visit.t("grades-role-ignored").to_string(),
    };
    format!("{column} → {role}")
}

async fn page(visit: &Visit, form: Form) -> Page {
    let course = Course::read(visit).await?;
    let roster = members::all(&visit.app.store, course.place.id).await?;
    let with_email = roster.iter().filter(|member| member.email.is_some()).count();
    // What was typed comes first, and so wins.
    let form = form.with("name", &course.place.name).with("term", &course.settings.term);
    visit.form_page(&Settings { v: visit, form: &form, course: &course, students: roster.len(), with_email }, &form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, Form::blank(&visit)).await
}

async fn submit(visit: Visit, form: Form) -> Page {
    match change(&visit, &form).await {
        Ok(()) => visit.done(&visit.path("/settings"), "saved"),
        Err(trouble) => page(&visit, form.refused(trouble)?).await,
    }
}

async fn change(visit: &Visit, form: &Form) -> Result<(), Trouble> {
    match form.value("action") {
        "group" => course::put_group(visit, form.origin, form.parse()?).await,
        "remove-group" => course::remove_group(visit, form.origin, form.value("removed")).await,
        "roster" => roster::upload(visit, form.origin, form.upload("file")?).await.map(drop),
        "forget" => course::forget_columns(visit, form.origin).await,
        _ => course::rename(visit, form.origin, form.parse()?).await,
    }
}
