//! The quick check's page.

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_files::grades::PolicyFile;
use ventanilla_store::places::Desk;

use super::policy_form;
use super::sheet::{self, kept_fields};
use crate::grades::COORDINATOR;
use crate::grades::check::{self, Checked};
use crate::grades::reading::{Batch, Reading};
use crate::grades::reports::Format;
use crate::http::{Form, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/check", COORDINATOR, show).post("/check", COORDINATOR, submit)
}

#[derive(Template)]
#[template(path = "grades/check.html")]
struct Check<'a> {
    v: &'a Visit,
    form: &'a Form,
    categories: Vec<String>,
    /// The name of the policy file that goes with the next submission.
    policy_file: Option<&'a str>,
    kept: &'a [(&'static str, String)],
    reading: &'a Reading,
    /// Already HTML.
    report: Option<String>,
}

#[derive(Deserialize)]
struct Pressed {
    download: Option<Format>,
}

fn page(
    visit: &Visit,
    form: &Form,
    kept: &[(&'static str, String)],
    reading: &Reading,
    report: Option<String>,
) -> Page {
    let categories = PolicyFile::usual(visit.words.lang()).policy.categories.into_iter().map(|it| it.name).collect();
    let policy_file =
        kept.iter().find(|(name, _)| *name == "kept-policy").and_then(|(_, file)| Some(file.split_once(' ')?.1));
    visit.form_page(&Check { v: visit, form, categories, policy_file, kept, reading, report }, form)
}

async fn show(visit: Visit) -> Page {
    let form = policy_form::fill(Form::blank(&visit), &PolicyFile::usual(visit.words.lang()));
    page(&visit, &form, &[], &Reading::default(), None)
}

async fn submit(visit: Visit, form: Form) -> Page {
    let batch = match Batch::of(&form) {
        Ok(batch) => batch,
        Err(trouble) => return page(&visit, &form.refused(trouble)?, &[], &Reading::default(), None),
    };
    let (checked, policy_file) = match run(&visit, &form, &batch).await {
        Ok(checked) => (checked, form.uploads("policy").pop()),
        Err(trouble) => {
            return page(&visit, &form.refused(trouble)?, &kept_fields(&batch, None), &Reading::default(), None);
        }
    };

    let (limits, visit) = (&visit.app.limits, visit.clone());
    let answer = move || {
        if let Some(format) = form.parse::<Pressed>()?.download {
            let name = visit.t("grades-report-file").to_string();
            return Ok(checked.with_report(visit.words, |report| format.write(&name, report))?.into_response());
        }
        let report =
            (!checked.groups.is_empty()).then(|| checked.with_report(visit.words, |report| report.to_string()));
        let problems = &checked.reading.problems;
        let form =
            if problems.is_empty() || report.is_some() { form } else { form.refused(checked.reading.trouble())? };
        page(&visit, &form, &kept_fields(&batch, policy_file.as_ref()), &checked.reading, report)
    };
    limits.heavy(answer).await?
}

async fn run(visit: &Visit, form: &Form, batch: &Batch) -> Result<Checked, Trouble> {
    let policy = match check::uploaded_policy(form)? {
        Some(policy) => policy,
        None => policy_form::read_weights(form, PolicyFile::usual(visit.words.lang()))?,
    };
    check::run(visit, batch, policy).await
}
