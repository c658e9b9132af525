//! Handing in gradebooks.

use askama::Template;
use ventanilla_files::grades::bare_group;
use ventanilla_store::accounts::Role;
use ventanilla_store::places::Desk;

use super::sheet::{self, kept_fields};
use crate::grades::STAFF;
use crate::grades::course::Course;
use crate::grades::hand_in::{HandedIn, hand_in};
use crate::grades::reading::{Batch, Reading};
use crate::http::{Form, Page, Routes, Visit};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/gradebooks";
    Routes::of(Desk::Grades).get(path, STAFF, show).post(path, STAFF, submit)
}

#[derive(Template)]
#[template(path = "grades/upload.html")]
struct Upload<'a> {
    v: &'a Visit,
    form: &'a Form,
    groups: Vec<(String, String)>,
    kept: &'a [(&'static str, String)],
    reading: &'a Reading,
}

/// What was kept, with the warnings and how the columns were understood.
#[derive(Template)]
#[template(path = "grades/receipt.html")]
struct Receipt<'a> {
    v: &'a Visit,
    handed_in: &'a [HandedIn],
    reading: &'a Reading,
}

async fn page(visit: &Visit, form: &Form, kept: &[(&'static str, String)], reading: &Reading) -> Page {
    let course = Course::read(visit).await?;
    let names: Vec<&str> = match visit.coordinates() {
        true => course.groups.iter().map(|group| group.name.as_str()).collect(),
        false => visit.parts(Role::Professor).map(bare_group).collect(),
    };
    let named =
        names.into_iter().map(|name| (name.to_owned(), visit.t("grades-group").with("group", name).to_string()));
    let groups = std::iter::once((String::new(), visit.t("grades-group-from-file").to_string())).chain(named).collect();
    visit.form_page(&Upload { v: visit, form, groups, kept, reading }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit), &[], &Reading::default()).await
}

async fn submit(visit: Visit, form: Form) -> Page {
    let batch = match Batch::of(&form) {
        Ok(batch) => batch,
        Err(trouble) => return page(&visit, &form.refused(trouble)?, &[], &Reading::default()).await,
    };
    let (trouble, reading) = match hand_in(&visit, form.origin, &batch, form.value("group")).await {
        Ok((reading, handed_in)) if reading.problems.is_empty() => {
            return visit.page(&Receipt { v: &visit, handed_in: &handed_in, reading: &reading });
        }
        Ok((reading, _)) => (reading.trouble(), reading),
        Err(trouble) => (trouble, Reading::default()),
    };
    page(&visit, &form.refused(trouble)?, &kept_fields(&batch, None), &reading).await
}
