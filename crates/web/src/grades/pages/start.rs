//! The quick check and a new course. Both go from the files to their methods, and from one of those to the rules.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::AppResult;
use ventanilla_app::grades::course::{self, NewCourse};
use ventanilla_app::grades::exports;
use ventanilla_app::grades::uploads::check::{self, Checked};
use ventanilla_app::grades::uploads::reading::{Batch, BatchReading};
use ventanilla_app::grades::uploads::start::{self, Offers};
use ventanilla_app::model::Desk;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::Transcript;
use ventanilla_files::grades::policy::Fields;

use super::policy_form::{self, PolicyForm};
use crate::grades::COORDINATOR;
use crate::grades::forms::{self, kept_fields};
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, download};

const EXAMPLE_PATH: &str = "/check/example";

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/check", COORDINATOR, async |ctx: RequestContext| show(&ctx, Aim::Check))
        .post("/check", COORDINATOR, async |ctx: RequestContext, form: Form| submit(ctx, form, Aim::Check).await)
        .post(EXAMPLE_PATH, COORDINATOR, example)
        .get("/new/grades", Access::Admin, async |ctx: RequestContext| show(&ctx, Aim::Course))
        .post("/new/grades", Access::Admin, async |ctx: RequestContext, form: Form| {
            submit(ctx, form, Aim::Course).await
        })
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Check,
    Course,
}

#[derive(Template)]
#[template(path = "grades/uploads/start.html")]
struct Start<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    is_course: bool,
    kept: &'a [(String, String)],
    reading: &'a BatchReading,
    offers: Offers,
    /// The groups that were checked against the default course, although nobody chose it.
    assumed: Vec<&'a str>,
    /// The form, and the policy that it amends in TOML.
    rules: Option<(PolicyForm<'a>, String)>,
    /// Already HTML.
    report: Option<String>,
}

impl Start<'_> {
    fn path(&self) -> &str {
        if self.is_course { "/new/grades" } else { "/check" }
    }

    /// The first problem of each file that has any.
    fn first_problems(&self) -> Vec<String> {
        let by_file = self.reading.problems.chunk_by(|one, next| one.place().file == next.place().file);
        by_file.map(|problems| problems[0].summary(self.ctx.words)).collect()
    }

    fn usual(&self) -> String {
        PolicyFile::usual(self.ctx.words.lang()).to_toml(self.ctx.words)
    }
}

/// The rules that a form has chosen.
struct Rules {
    /// The last that could be read.
    before: PolicyFile,
    fields: Fields,
}

impl Rules {
    fn of(policy: PolicyFile) -> Self {
        Self { fields: Fields::of(&policy), before: policy }
    }

    /// Nothing while each group is checked against its own method.
    fn chosen(ctx: &RequestContext, form: &Form) -> AppResult<Option<Self>> {
        if form.value("action") == "own" {
            return Ok(None);
        }
        if let Some(adopted) = policy_in(form, "adopt")? {
            return Ok(Some(Self::of(adopted)));
        }
        let usual = || (!form.value("weight-0").is_empty()).then(|| PolicyFile::usual(ctx.words.lang()));
        Ok(policy_in(form, "before")?.or_else(usual).map(|before| {
            let fields = policy_form::amended(&before, form);
            fields.to_policy().map_or(Self { before, fields }, Self::of)
        }))
    }

    fn policy(&self) -> AppResult<PolicyFile> {
        policy_form::read(&self.fields).map(|_| self.before.clone())
    }
}

fn policy_in(form: &Form, field: &str) -> AppResult<Option<PolicyFile>> {
    let toml = Some(form.value(field)).filter(|toml| !toml.is_empty());
    Ok(toml.map(|toml| PolicyFile::from_toml(field, toml.as_bytes())).transpose()?)
}

/// How far a form got.
#[derive(Default)]
struct Progress {
    batch: Option<Batch>,
    rules: Option<Rules>,
    checked: Option<Checked>,
    kept: Vec<(String, String)>,
}

impl Progress {
    async fn advance(&mut self, ctx: &RequestContext, form: &Form, aim: Aim) -> AppResult<()> {
        let batch = forms::batch(form).map(|batch| Batch { shortens_names: true, ..batch });
        self.batch = batch.as_ref().ok().cloned();
        self.rules = Rules::chosen(ctx, form)?;
        if let Some(policy) = forms::uploaded_policy(form)? {
            self.rules = Some(Rules::of(policy));
        }
        let policy = self.rules.as_ref().map(Rules::policy).transpose()?;
        let needs_no_files = aim == Aim::Course && (policy.is_some() || wants_course(form));
        if needs_no_files && form.uploads("file").is_empty() {
            return Ok(());
        }
        self.checked = Some(check::run(ctx, &batch?, policy).await?);
        Ok(())
    }

    fn page(self, ctx: &RequestContext, form: &Form, aim: Aim) -> HandlerResult {
        let (checked, unread) = (self.checked.as_ref(), BatchReading::default());
        let row = checked.and_then(|it| it.example.clone()).or_else(|| Transcript::from_json(form.value("example")));
        let rules = self.rules.map(|Rules { before, fields }| {
            PolicyForm::new(ctx, fields, row, EXAMPLE_PATH.to_owned()).map(|form| (form, before.to_toml(ctx.words)))
        });
        let reading = checked.map_or(&unread, |checked| &checked.reading);
        let unprepared = checked.filter(|_| rules.is_none());
        let groups = unprepared.iter().flat_map(|checked| &checked.groups).map(|audited| &audited.group);
        let page = Start {
            ctx,
            form,
            is_course: aim == Aim::Course,
            kept: &self.kept,
            reading,
            assumed: groups.filter(|group| group.method.own.is_none()).map(|group| group.name.as_str()).collect(),
            offers: unprepared
                .zip(self.batch.as_ref())
                .map(|(checked, batch)| Offers::of(batch, checked, ctx.words))
                .unwrap_or_default(),
            rules: rules.transpose()?,
            report: checked
                .filter(|it| !it.groups.is_empty())
                .map(|it| it.with_report(ctx.words, |report| report.to_string())),
        };
        ctx.form_page(&page, form)
    }
}

/// Whether the form names a course, and no other button was pressed.
fn wants_course(form: &Form) -> bool {
    form.values("slug").next().is_some() && ["action", "adopt", "download"].iter().all(|it| form.value(it).is_empty())
}

#[derive(Deserialize)]
struct Pressed {
    download: Option<exports::ReportFormat>,
}

fn show(ctx: &RequestContext, aim: Aim) -> HandlerResult {
    Progress::default().page(ctx, &Form::blank(ctx), aim)
}

async fn submit(ctx: RequestContext, form: Form, aim: Aim) -> HandlerResult {
    let mut progress = Progress::default();
    let mut refusal = progress.advance(&ctx, &form, aim).await.err();
    let creates = aim == Aim::Course && wants_course(&form);
    let is_blocked = |it: &&Checked| !it.reading.problems.is_empty() && (creates || it.groups.is_empty());
    refusal = refusal.or(progress.checked.as_ref().filter(is_blocked).map(|checked| checked.reading.error()));
    if creates && refusal.is_none() {
        match create(&ctx, &form, &progress).await {
            Ok(answer) => return answer,
            Err(error) => refusal = Some(error),
        }
    }

    if let Some(format) = form.parse::<Pressed>()?.download.filter(|_| refusal.is_none())
        && let Some(checked) = progress.checked
    {
        return download(exports::quick_check(&ctx, checked, format).await);
    }
    if let Some(batch) = &progress.batch {
        let unread = BatchReading::default();
        progress.kept = kept_fields(&ctx, batch, progress.checked.as_ref().map_or(&unread, |it| &it.reading)).await?;
    }
    let form = refusal.into_iter().try_fold(form, Form::refused)?;
    let (app, ctx) = (&ctx.app, ctx.clone());
    let answer = move || progress.page(&ctx, &form, aim);
    ventanilla_app::grades::uploads::reading::bounded_work(app, answer).await?
}

async fn create(
    ctx: &RequestContext,
    form: &Form,
    Progress { batch, rules, .. }: &Progress,
) -> AppResult<HandlerResult> {
    let [slug, name, term] = ["slug", "name", "term"].map(|field| form.value(field).to_owned());
    let new = NewCourse { slug, name, term, policy: rules.as_ref().map(|rules| rules.before.to_toml(ctx.words)) };
    let Some(batch) = batch else {
        let course = ctx.at(course::create(ctx, form.write_ctx, new).await?).await?;
        return Ok(ctx.done(&course.path("/policy"), "grades-created"));
    };
    let (place, has_gradebooks) = start::create(ctx, form.write_ctx, new, batch).await?;
    let course = ctx.at(place).await?;
    Ok(match has_gradebooks {
        true => ctx.done(&course.path("/office"), "grades-started"),
        false => ctx.done(&course.path("/gradebooks"), "grades-started-empty"),
    })
}

async fn example(ctx: RequestContext, form: Form) -> HandlerResult {
    let before = policy_in(&form, "before")?.unwrap_or_else(|| PolicyFile::usual(ctx.words.lang()));
    policy_form::example_alone(&ctx, &before, &form)
}
