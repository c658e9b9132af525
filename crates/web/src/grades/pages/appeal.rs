//! One appeal: its evidence, its attachments, a second grader, the decision and the resolution.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::AppError;
use ventanilla_app::grades::appeals::case::{AppealBlocker, Case};
use ventanilla_app::grades::appeals::decision::{self, Effect};
use ventanilla_app::grades::appeals::history::{GradeEvent, GradeSource};
use ventanilla_app::grades::appeals::{self, files, resolution, second};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::{Decisions, MAX_TEXT};
use ventanilla_app::grades::evidence::Evidence;
use ventanilla_app::model::{Correction, Desk, Justification, JustificationState};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_files::grades::report::wording;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::AppealState;

use crate::grades::{ANYONE_IN_COURSE, COORDINATOR, STAFF, paths};
use crate::http::{Form, HandlerResult, RequestContext, Routes, download};
use crate::records::RecordSheets;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/appeals/{id}", ANYONE_IN_COURSE, show)
        .post("/grades/{slug}/appeals/{id}/replies", STAFF, reply)
        .post("/grades/{slug}/appeals/{id}/attachments", ANYONE_IN_COURSE, attach)
        .attaching()
        .get("/grades/{slug}/appeals/{id}/attachments/{file}", ANYONE_IN_COURSE, attachment)
        .post("/grades/{slug}/appeals/{id}/attachments/{file}/removal", ANYONE_IN_COURSE, detach)
        .post("/grades/{slug}/appeals/{id}/student", COORDINATOR, reassign)
        .post("/grades/{slug}/appeals/{id}/second", COORDINATOR, ask_second)
        .post("/grades/{slug}/appeals/{id}/decision", COORDINATOR, decide)
        .get("/grades/{slug}/appeals/{id}/resolution", ANYONE_IN_COURSE, show_resolution)
}

type AppealPath = Path<(String, i64)>;

/// The exams and tasks to choose from, after a blank option that reads `none`.
pub(super) fn item_options(ctx: &RequestContext, evidence: &Evidence, none: &str) -> Vec<(String, String)> {
    let items = evidence.items().into_iter().map(|name| (name.clone(), name));
    std::iter::once((String::new(), ctx.t(none).to_string())).chain(items).collect()
}

#[derive(Template)]
#[template(path = "grades/appeals/appeal.html")]
struct AppealPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
    case: &'a Case,
    decisions: &'a Decisions,
    names: AccountNames,
    is_staff: bool,
    /// Whether anything can still be added to it.
    is_open: bool,
    in_force: Option<Decimal>,
    /// With what the form has.
    if_upheld: Option<Effect>,
    top: Decimal,
}

impl AppealPage<'_> {
    /// The grade that the student appealed with, if upholding would leave them with less.
    fn lost_grade(&self) -> Option<Decimal> {
        let first = self.case.history.first().filter(|it| it.source == GradeSource::Appeal && it.out_of == self.top)?;
        first.grade.filter(|grade| Some(*grade) > self.if_upheld.as_ref().and_then(|it| it.grade).or(self.in_force))
    }

    fn is_on_paper(&self) -> bool {
        self.case.steps.first().is_some_and(|step| step.kind == ventanilla_app::model::StepKind::FiledOnPaper)
    }

    /// Whether it is about an exam or a task that the gradebook has.
    fn names_an_item(&self, evidence: &Evidence) -> bool {
        self.case.appeal.item.as_ref().is_some_and(|item| evidence.items().contains(item))
    }

    /// Whether the file is ticked for the second grader.
    fn is_shared(&self, file: &i64) -> bool {
        self.form.values("attachments").any(|id| id == file.to_string())
    }

    fn justification(&self) -> Option<&Justification> {
        let evidence = self.case.evidence()?;
        let entry = self.decisions.justification(&evidence.audited, evidence.student);
        entry.filter(|it| self.is_staff || it.state == JustificationState::Accepted)
    }
}

fn typed(form: &Form) -> [Option<&str>; 3] {
    ["item", "mark", "grade"].map(|name| Some(form.value(name)))
}

async fn page(ctx: &RequestContext, number: i64, form: Form) -> HandlerResult {
    let course = &Course::read(ctx).await?;
    let (case, top) = (&Case::open(ctx, course, number).await?, course.top_grade(None)?);
    let (form, decisions) = (&form.with("item", case.appeal.item.as_deref().unwrap_or_default()), &case.decisions);
    let page = AppealPage {
        ctx,
        form,
        course,
        case,
        decisions,
        names: AccountNames::read(ctx).await?,
        is_staff: case.is_for_staff(ctx),
        is_open: case.appeal.state == AppealState::Open && !course.is_closed(),
        in_force: case.evidence().and_then(|evidence| evidence.position(decisions).in_force()),
        if_upheld: Effect::of(case, decisions, typed(form)).ok(),
        top,
    };
    ctx.form_page(&page, form)
}

/// Goes back to the appeal with `news`, or shows the form again with its error.
async fn answer(ctx: &RequestContext, id: i64, form: Form, done: Result<(), AppError>, news: &str) -> HandlerResult {
    match done {
        Ok(()) => ctx.done(&paths::appeal(ctx, id), news),
        Err(error) => page(ctx, id, form.refused(error)?).await,
    }
}

async fn show(ctx: RequestContext, Path((_, id)): AppealPath) -> HandlerResult {
    page(&ctx, id, Form::blank(&ctx)).await
}

async fn reply(ctx: RequestContext, Path((_, id)): AppealPath, form: Form) -> HandlerResult {
    let done = async { appeals::reply(&ctx, form.write_ctx, id, form.parse()?).await }.await;
    answer(&ctx, id, form, done, "grades-replied").await
}

async fn attach(ctx: RequestContext, Path((_, id)): AppealPath, form: Form) -> HandlerResult {
    let done = async { files::add(&ctx, form.write_ctx, id, form.attachments()?).await }.await;
    answer(&ctx, id, form, done, "saved").await
}

async fn attachment(ctx: RequestContext, Path((_, id, file)): Path<(String, i64, i64)>) -> HandlerResult {
    download(files::download(&ctx, id, file).await)
}

async fn detach(ctx: RequestContext, Path((_, id, file)): Path<(String, i64, i64)>, form: Form) -> HandlerResult {
    let done = files::remove(&ctx, form.write_ctx, id, file).await;
    answer(&ctx, id, form, done, "saved").await
}

async fn reassign(ctx: RequestContext, Path((_, id)): AppealPath, form: Form) -> HandlerResult {
    let done = async { appeals::reassign(&ctx, form.write_ctx, id, form.parse()?).await }.await;
    answer(&ctx, id, form, done, "saved").await
}

async fn ask_second(ctx: RequestContext, Path((_, id)): AppealPath, form: Form) -> HandlerResult {
    let request =
        || form.parse().map(|request| second::SecondRequest { item: form.value("second_item").to_owned(), ..request });
    let done = async { second::ask(&ctx, form.write_ctx, id, request()?).await }.await;
    answer(&ctx, id, form, done, "grades-second-asked").await
}

async fn decide(ctx: RequestContext, Path((_, id)): AppealPath, form: Form) -> HandlerResult {
    if form.value("outcome") == "preview" {
        let case = Case::open(&ctx, &Course::read(&ctx).await?, id).await?;
        let fault = Effect::of(&case, &case.decisions, typed(&form)).err();
        return page(&ctx, id, if let Some(error) = fault { form.refused(error)? } else { form }).await;
    }
    let done = async { decision::decide(&ctx, form.write_ctx, id, form.parse()?).await }.await;
    answer(&ctx, id, form, done, "grades-decided").await
}

#[derive(Template)]
#[template(path = "grades/appeals/resolution.html")]
struct ResolutionPage<'a> {
    ctx: &'a RequestContext,
    number: i64,
    sheets: RecordSheets<'a>,
    /// What has happened to the grade since.
    afterwards: Vec<GradeEvent>,
    /// The correction that the decision made, if it was voided.
    voided: Option<&'a Correction>,
    /// What the decision rested on.
    evidence: Option<Evidence>,
    decisions: &'a Decisions,
    top: Decimal,
}

async fn show_resolution(ctx: RequestContext, Path((_, number)): AppealPath) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let case = Case::open(&ctx, &course, number).await?;
    let (ruling, decision) = case.ruling.as_ref().zip(case.steps.last()).ok_or_else(AppError::not_found)?;
    let (record, sheets) = resolution::read(&ctx, &case).await?;
    let evidence = match ruling.evidence.as_ref().and_then(|it| course.audit(it.audit)) {
        Some(audit) => Evidence::in_audit(&ctx, &course, audit, &case.appeal.document).await?,
        None => None,
    };
    ctx.page(&ResolutionPage {
        ctx: &ctx,
        number,
        sheets: RecordSheets::new(&ctx, &record, sheets)?,
        afterwards: resolution::history_around(&case, ruling, decision).1,
        voided: case.decisions.corrections.iter().find(|it| Some(it.form) == ruling.form && it.voided_at.is_some()),
        evidence,
        decisions: &case.decisions,
        top: course.top_grade(None)?,
    })
}
