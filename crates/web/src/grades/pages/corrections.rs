//! Correcting grades without an appeal, and the forms to sign.

use askama::Template;
use axum::extract::Path;
use ventanilla_store::grades::corrections::Correction;
use ventanilla_store::places::Desk;

use super::Names;
use crate::grades::corrections::{self, Pending};
use crate::grades::course::Course;
use crate::grades::{COORDINATOR, STAFF};
use crate::http::{Form, Page, Routes, Visit};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/corrections";
    Routes::of(Desk::Grades).get(path, STAFF, show).post(path, COORDINATOR, submit).get(
        "/grades/{slug}/corrections/{form}",
        STAFF,
        form,
    )
}

#[derive(Template)]
#[template(path = "grades/corrections.html")]
struct Corrections<'a> {
    v: &'a Visit,
    form: &'a Form,
    pending: Pending,
    last_audit: usize,
    /// Each form's lines, newest first.
    forms: Vec<&'a [Correction]>,
}

async fn page(visit: &Visit, form: &Form) -> Page {
    let course = Course::read(visit).await?;
    let (pending, mut made) = Pending::read(visit, &course).await?;
    made.retain(|correction| visit.oversees(&correction.group_name));
    let forms = made.chunk_by(|a, b| a.form == b.form).rev().collect();
    visit.form_page(&Corrections { v: visit, form, pending, last_audit: course.audits.len(), forms }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit)).await
}

async fn submit(visit: Visit, form: Form) -> Page {
    match async { corrections::correct(&visit, form.origin, form.parse()?).await }.await {
        Ok(number) => visit.done(&visit.path(format!("/corrections/{number}")), "grades-corrected"),
        Err(trouble) => page(&visit, &form.refused(trouble)?).await,
    }
}

#[derive(Template)]
#[template(path = "grades/change_form.html")]
struct ChangeForm<'a> {
    v: &'a Visit,
    course: &'a Course,
    /// Each group's lines, for a sheet that its professor signs.
    sheets: Vec<&'a [Correction]>,
    names: Names,
}

async fn form(visit: Visit, Path((_, number)): Path<(String, i64)>) -> Page {
    let (course, lines) = (Course::read(&visit).await?, corrections::form(&visit, number).await?);
    let sheets = lines.chunk_by(|a, b| a.group_name == b.group_name).collect();
    visit.page(&ChangeForm { v: &visit, course: &course, sheets, names: Names::read(&visit).await? })
}
