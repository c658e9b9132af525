//! The quick check: files in, report out, and no course.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::grades::exports;
use ventanilla_app::grades::uploads::reading::{BatchReading, bounded_work};
use ventanilla_app::grades::uploads::start::Offers;
use ventanilla_app::model::Desk;
use ventanilla_files::grades::policy::PolicyFile;

use super::policy_form::{self, PolicyForm};
use super::start::{EXAMPLE_PATH, Progress, policy_in};
use crate::grades::{COORDINATOR, forms};
use crate::http::{Form, HandlerResult, RequestContext, Routes, download};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/check", COORDINATOR, show).post("/check", COORDINATOR, submit).post(
        EXAMPLE_PATH,
        COORDINATOR,
        example,
    )
}

#[derive(Template)]
#[template(path = "grades/uploads/check.html")]
struct CheckPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    kept: &'a [(String, String)],
    reading: &'a BatchReading,
    offers: Offers,
    /// The groups that were checked against the default course, although nobody chose it.
    assumed: Vec<&'a str>,
    rules: Option<(PolicyForm<'a>, String)>,
    /// Already HTML.
    report: Option<String>,
}

impl CheckPage<'_> {
    /// The first problem of each file that has any.
    fn first_problems(&self) -> Vec<String> {
        let by_file = self.reading.problems.chunk_by(|one, next| one.place().file == next.place().file);
        by_file.map(|problems| problems[0].summary(self.ctx.words)).collect()
    }

    fn usual(&self) -> String {
        PolicyFile::usual(self.ctx.words.lang()).to_toml(self.ctx.words)
    }
}

fn page(ctx: &RequestContext, form: &Form, progress: &Progress) -> HandlerResult {
    let checked = progress.checked.as_ref();
    let groups = checked.filter(|_| progress.rules.is_none()).into_iter().flat_map(|it| &it.groups).map(|it| &it.group);
    let page = CheckPage {
        ctx,
        form,
        kept: &progress.kept,
        reading: progress.reading(),
        assumed: groups.filter(|group| group.method.own.is_none()).map(|group| group.name.as_str()).collect(),
        offers: progress.offers(ctx),
        rules: progress.rules_form(ctx, form)?,
        report: checked
            .filter(|it| !it.groups.is_empty())
            .map(|it| it.with_report(ctx.words, |report| report.to_string())),
    };
    ctx.form_page(&page, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), &Progress::default())
}

#[derive(Deserialize)]
struct Pressed {
    download: Option<exports::ReportFormat>,
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let (mut progress, batch) = (Progress::default(), forms::batch(&form));
    let advance = async {
        progress.read(&ctx, &form, batch.as_ref().ok().cloned())?;
        batch?;
        progress.check(&ctx).await
    };
    let refusal = advance.await.err();
    let unread = progress.checked.as_ref().filter(|it| it.groups.is_empty() && !it.reading.problems.is_empty());
    let refusal = refusal.or(unread.map(|checked| checked.reading.error()));

    if let Some(format) = form.parse::<Pressed>()?.download.filter(|_| refusal.is_none())
        && let Some(checked) = progress.checked
    {
        return download(exports::quick_check(&ctx, checked, format).await);
    }
    progress.keep_files(&ctx).await?;
    let form = refusal.into_iter().try_fold(form, Form::refused)?;
    let (app, ctx) = (&ctx.app, ctx.clone());
    bounded_work(app, move || page(&ctx, &form, &progress)).await?
}

async fn example(ctx: RequestContext, form: Form) -> HandlerResult {
    let before = policy_in(&form, "before")?.unwrap_or_else(|| PolicyFile::usual(ctx.words.lang()));
    policy_form::example_alone(&ctx, &before, &form)
}
