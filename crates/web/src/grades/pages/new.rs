//! Creating a course.

use askama::Template;
use ventanilla_store::places::Desk;

use crate::grades::course;
use crate::http::{Access, Form, Page, Routes, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/new/grades", Access::Admin, show).post("/new/grades", Access::Admin, create)
}

#[derive(Template)]
#[template(path = "grades/new.html")]
struct New<'a> {
    v: &'a Visit,
    form: &'a Form,
}

async fn show(visit: Visit) -> Page {
    visit.page(&New { v: &visit, form: &Form::blank(&visit) })
}

async fn create(visit: Visit, form: Form) -> Page {
    match async { course::create(&visit, form.origin, form.parse()?).await }.await {
        Ok(place) => visit.done(&visit.at(place).await?.path("/policy"), "grades-created"),
        Err(trouble) => {
            let form = form.refused(trouble)?;
            visit.form_page(&New { v: &visit, form: &form }, &form)
        }
    }
}
