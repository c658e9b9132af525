//! The list of appeals, each appeal's page, and its resolution.

use crate::http::Heading;
use askama::Template;
use axum::extract::Path;
use ventanilla_app::AppError;
use ventanilla_app::grades::appeals;
use ventanilla_app::grades::appeals::case::{AppealBlocker, AppealRuling, Case};
use ventanilla_app::grades::appeals::history::{GradeEvent, GradeSource};
use ventanilla_app::grades::course::{self, Course};
use ventanilla_app::grades::evidence::Evidence;
use ventanilla_app::model::{Appeal, AppealStep, Correction, Desk, Gradebook, Justification, JustificationState};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_files::grades::gradebook::MarkChange;
use ventanilla_files::grades::report::wording;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::AppealState;

use crate::grades::{ANYONE_IN_COURSE, COORDINATOR, STAFF, paths};
use crate::http::{DataTable, Form, HandlerResult, RequestContext, Routes, TableCell, TableRow, cell};

/// The deadline that the form first proposes is this many days away.
const USUAL_DAYS: i64 = 7;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/appeals", STAFF, list)
        .post("/grades/{slug}/appeals", COORDINATOR, file_on_paper)
        .get("/grades/{slug}/paper-appeal", COORDINATOR, async |ctx: RequestContext| {
            paper_page(&ctx, &Form::blank(&ctx)).await
        })
        .get("/grades/{slug}/publication", COORDINATOR, async |ctx: RequestContext| {
            publication_page(&ctx, Form::blank(&ctx)).await
        })
        .post("/grades/{slug}/publication", COORDINATOR, publish)
        .get("/grades/{slug}/appeals/{id}", ANYONE_IN_COURSE, show)
        .post("/grades/{slug}/appeals/{id}/replies", STAFF, reply)
        .post("/grades/{slug}/appeals/{id}/decision", COORDINATOR, decide)
        .get("/grades/{slug}/appeals/{id}/resolution", ANYONE_IN_COURSE, resolution)
}

#[derive(Template)]
#[template(path = "grades/appeals/appeals.html")]
struct List<'a> {
    ctx: &'a RequestContext,
    course: &'a Course,
    table: DataTable<'a>,
}

#[derive(Template)]
#[template(path = "grades/appeals/paper.html")]
struct PaperPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    groups: Vec<(String, String)>,
}

#[derive(Template)]
#[template(path = "grades/appeals/publish.html")]
struct PublicationPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
}

async fn paper_page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let named =
        course.groups.iter().map(|it| (it.name.clone(), ctx.t("grades-group").with("group", &it.name).to_string()));
    let groups = std::iter::once((String::new(), ctx.t("grades-group-unknown").to_string())).chain(named).collect();
    ctx.form_page(&PaperPage { ctx, form, groups }, form)
}

async fn publication_page(ctx: &RequestContext, form: Form) -> HandlerResult {
    let course = &Course::read(ctx).await?;
    let form = &form.beside(deadline_form(ctx, course));
    ctx.form_page(&PublicationPage { ctx, form, course }, form)
}

fn deadline_form(ctx: &RequestContext, course: &Course) -> Form {
    let zone = &ctx.institution.time_zone;
    let deadline = match course.settings.publication {
        Some(publication) => zone.to_input(publication.appeals_until),
        None => format!("{}T23:59", zone.local(ctx.now().plus_seconds(USUAL_DAYS * 86_400)).date()),
    };
    Form::blank(ctx).with("appeals_until", deadline).editing(course.publication_version())
}

async fn list(ctx: RequestContext) -> HandlerResult {
    let (course, mut appeals) = (Course::read(&ctx).await?, appeals::visible(&ctx).await?);
    appeals.sort_by_key(|appeal| (appeal.state != AppealState::Open, appeal.at));
    let row = |appeal: Appeal| {
        let tone = match appeal.state {
            AppealState::Open => "warn",
            AppealState::Upheld => "good",
            _ => "plain",
        };
        let state = TableCell::status(tone, ctx.t_of("grades-state", appeal.state.name()));
        TableRow::new([
            TableCell::text(format!("{} {}", appeal.document, appeal.name)).link(paths::appeal(&ctx, appeal.number)),
            TableCell::text(ctx.t("grades-appeal").with("number", appeal.number)).shown_as(appeal.number),
            cell(appeal.group_name),
            TableCell::moment(appeal.at, ctx.when(&appeal.at)),
            if appeal.audit.is_none() { state.note(ctx.t("grades-awaits-gradebook")) } else { state },
        ])
    };
    let headings =
        ["grades-column-student", "grades-column-appeal", "grades-column-group", "label-date", "label-status"]
            .map(Heading::text);
    let table = DataTable::new(&ctx, "grades-appeals", headings)
        .when_empty("grades-no-appeals")
        .rows(appeals.into_iter().map(row));
    ctx.page(&List { ctx: &ctx, course: &course, table })
}

async fn file_on_paper(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { appeals::file_on_paper(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(number) => ctx.done(&paths::appeal(&ctx, number), "grades-entered"),
        Err(error) => paper_page(&ctx, &form.refused(error)?).await,
    }
}

async fn publish(ctx: RequestContext, form: Form) -> HandlerResult {
    let set_deadline = async || course::publish(&ctx, form.write_ctx, form.seen(), form.parse()?).await;
    let (published, news) = match form.value("action") {
        "withdraw" => (course::unpublish(&ctx, form.write_ctx).await, "saved"),
        "move" => (set_deadline().await, "saved"),
        _ => (set_deadline().await, "grades-published"),
    };
    match published {
        Ok(()) => ctx.done(&ctx.path("/publication"), news),
        Err(error) => {
            publication_page(&ctx, form.refused_edit(error, deadline_form(&ctx, &Course::read(&ctx).await?))?).await
        }
    }
}

#[derive(Template)]
#[template(path = "grades/appeals/appeal.html")]
struct AppealPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    case: &'a Case,
    names: AccountNames,
    is_staff: bool,
    /// The student's grade now, and what upholding would make it.
    in_force: Option<Decimal>,
    if_upheld: Option<Decimal>,
    top: Decimal,
}

impl AppealPage<'_> {
    /// The grade that the student appealed with, if upholding would leave them with less.
    fn lost_grade(&self) -> Option<Decimal> {
        let first = self.case.history.first().filter(|it| it.source == GradeSource::Appeal && it.out_of == self.top)?;
        first.grade.filter(|grade| Some(*grade) > self.if_upheld.or(self.in_force))
    }

    fn justification(&self) -> Option<&Justification> {
        let evidence = self.case.evidence()?;
        let entry = self.case.decisions.justification(&evidence.audited, evidence.student);
        entry.filter(|it| self.is_staff || it.state == JustificationState::Accepted)
    }
}

async fn page(ctx: &RequestContext, number: i64, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let (case, top) = (Case::open(ctx, &course, number).await?, course.top_grade(None)?);
    let position = case.evidence().map(|evidence| evidence.position(&case.decisions));
    let (in_force, if_upheld) = (position.and_then(|it| it.in_force()), position.and_then(|it| it.upheld(None).ok()?));
    let (names, is_staff) = (AccountNames::read(ctx).await?, case.is_for_staff(ctx));
    ctx.form_page(&AppealPage { ctx, form, case: &case, names, is_staff, in_force, if_upheld, top }, form)
}

async fn show(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult {
    page(&ctx, id, &Form::blank(&ctx)).await
}

async fn reply(ctx: RequestContext, Path((_, id)): Path<(String, i64)>, form: Form) -> HandlerResult {
    match async { appeals::reply(&ctx, form.write_ctx, id, form.parse()?).await }.await {
        Ok(()) => ctx.done(&paths::appeal(&ctx, id), "grades-replied"),
        Err(error) => page(&ctx, id, &form.refused(error)?).await,
    }
}

async fn decide(ctx: RequestContext, Path((_, id)): Path<(String, i64)>, form: Form) -> HandlerResult {
    match async { appeals::decide(&ctx, form.write_ctx, id, form.parse()?).await }.await {
        Ok(()) => ctx.done(&paths::appeal(&ctx, id), "grades-decided"),
        Err(error) => page(&ctx, id, &form.refused(error)?).await,
    }
}

#[derive(Template)]
#[template(path = "grades/appeals/resolution.html")]
struct Resolution<'a> {
    ctx: &'a RequestContext,
    course: &'a Course,
    appeal: &'a Appeal,
    ruling: &'a AppealRuling,
    /// Those before the decision.
    steps: &'a [AppealStep],
    decision: &'a AppealStep,
    /// These two are up to the decision.
    history: Vec<GradeEvent>,
    changed_marks: Vec<&'a (Gradebook, MarkChange)>,
    /// What has happened to the grade since.
    afterwards: Vec<GradeEvent>,
    /// The correction that the decision made, if it was voided.
    voided: Option<&'a Correction>,
    /// What the decision rested on.
    evidence: Option<Evidence>,
    top: Decimal,
    names: AccountNames,
}

impl Resolution<'_> {
    /// The grade that the student appealed with, if it was another by the time of the decision.
    fn earlier_grade(&self) -> Option<String> {
        let (first, last) = self.history.first().zip(self.history.last())?;
        let differs = first.source == GradeSource::Appeal && (first.grade, first.out_of) != (last.grade, last.out_of);
        differs.then(|| self.ctx.grade_out_of(first.grade, first.out_of, last.out_of))
    }
}

async fn resolution(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let case = Case::open(&ctx, &course, id).await?;
    let (ruling, (decision, steps)) =
        case.ruling.as_ref().zip(case.steps.split_last()).ok_or_else(AppError::not_found)?;
    let is_own = |event: &GradeEvent| event.source == GradeSource::Correction && Some(event.number) == ruling.form;
    let (history, afterwards) =
        case.history.iter().copied().filter(|it| !is_own(it)).partition(|it| it.at <= decision.at);
    let evidence = match ruling.evidence.as_ref().and_then(|it| course.audit(it.audit)) {
        Some(audit) => Evidence::in_audit(&ctx, &course, audit, &case.appeal.document).await?,
        None => None,
    };
    ctx.page(&Resolution {
        ctx: &ctx,
        course: &course,
        appeal: &case.appeal,
        ruling,
        steps,
        decision,
        history,
        changed_marks: case.changed_marks.iter().filter(|(gradebook, _)| gradebook.at <= decision.at).collect(),
        afterwards,
        voided: case.decisions.corrections.iter().find(|it| Some(it.form) == ruling.form && it.voided_at.is_some()),
        evidence,
        top: course.top_grade(None)?,
        names: AccountNames::read(&ctx).await?,
    })
}
