//! The quick check's page.

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_app::AppResult;
use ventanilla_app::grades::check::{self, Checked};
use ventanilla_app::grades::reading::{Batch, Reading};
use ventanilla_files::grades::PolicyFile;
use ventanilla_store::places::Desk;

use super::policy_form;
use crate::grades::COORDINATOR;
use crate::grades::downloads::Format;
use crate::grades::forms::{self, kept_fields};
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/check", COORDINATOR, show).post("/check", COORDINATOR, submit)
}

#[derive(Template)]
#[template(path = "grades/check.html")]
struct Check<'a> {
    ctx: &'a RequestContext,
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
    ctx: &RequestContext,
    form: &Form,
    kept: &[(&'static str, String)],
    reading: &Reading,
    report: Option<String>,
) -> HandlerResult {
    let categories = PolicyFile::usual(ctx.words.lang()).policy.categories.into_iter().map(|it| it.name).collect();
    let policy_file =
        kept.iter().find(|(name, _)| *name == "kept-policy").and_then(|(_, file)| Some(file.split_once(' ')?.1));
    ctx.form_page(&Check { ctx, form, categories, policy_file, kept, reading, report }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let form = policy_form::fill(Form::blank(&ctx), &PolicyFile::usual(ctx.words.lang()));
    page(&ctx, &form, &[], &Reading::default(), None)
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let batch = match forms::batch(&form) {
        Ok(batch) => batch,
        Err(error) => return page(&ctx, &form.refused(error)?, &[], &Reading::default(), None),
    };
    let (checked, policy_file) = match run(&ctx, &form, &batch).await {
        Ok(checked) => (checked, form.uploads("policy").pop()),
        Err(error) => {
            return page(&ctx, &form.refused(error)?, &kept_fields(&batch, None), &Reading::default(), None);
        }
    };

    let (app, ctx) = (&ctx.app, ctx.clone());
    let answer = move || {
        if let Some(format) = form.parse::<Pressed>()?.download {
            let name = ctx.t("grades-report-file").to_string();
            return Ok(checked.with_report(ctx.words, |report| format.write(&name, report))?.into_response());
        }
        let report = (!checked.groups.is_empty()).then(|| checked.with_report(ctx.words, |report| report.to_string()));
        let problems = &checked.reading.problems;
        let form = if problems.is_empty() || report.is_some() { form } else { form.refused(checked.reading.error())? };
        page(&ctx, &form, &kept_fields(&batch, policy_file.as_ref()), &checked.reading, report)
    };
    app.run_blocking(answer).await?
}

async fn run(ctx: &RequestContext, form: &Form, batch: &Batch) -> AppResult<Checked> {
    let policy = match forms::uploaded_policy(form)? {
        Some(policy) => policy,
        None => policy_form::read_weights(form, PolicyFile::usual(ctx.words.lang()))?,
    };
    check::run(ctx, batch, policy).await
}
