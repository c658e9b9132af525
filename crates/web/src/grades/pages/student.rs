//! A student's own page: their marks, their arithmetic and their appeals.

use askama::Template;
use ventanilla_app::AppError;
use ventanilla_app::grades::appeals;
use ventanilla_app::grades::appeals::history::{self, GradeEvent};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::Decisions;
use ventanilla_app::grades::evidence::{Evidence, changed_marks};
use ventanilla_app::model::{Desk, Gradebook, Justification, JustificationState};
use ventanilla_files::grades::gradebook::MarkChange;
use ventanilla_files::grades::report::{PolicySection, wording};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{AppealState, Remedy};

use crate::grades::{STUDENT, paths};
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/grades/{slug}", STUDENT, show).post("/grades/{slug}", STUDENT, submit).attaching()
}

#[derive(Template)]
#[template(path = "grades/student.html")]
struct Own<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
    evidence: Option<Evidence>,
    /// Whether some gradebook has them, even one that the policy does not fit.
    is_listed: bool,
    decisions: Decisions,
    /// These two are since the student's first appeal.
    history: Vec<GradeEvent>,
    changed_marks: Vec<(Gradebook, MarkChange)>,
    top: Decimal,
    policy: PolicySection,
}

impl Own<'_> {
    fn in_force(&self, evidence: &Evidence) -> Option<Decimal> {
        evidence.position(&self.decisions).in_force()
    }

    fn standing(&self, evidence: &Evidence, grade: &Decimal) -> String {
        let group = &evidence.audited.group;
        wording::standing_beside(
            *grade,
            group.course.standing_of(&self.decisions.marks(&evidence.audited, evidence.student), *grade),
            self.ctx.words,
        )
    }

    /// Whether the student has less than the arithmetic gives.
    fn is_short(&self, evidence: &Evidence) -> bool {
        self.decisions.remedy(&evidence.audited, evidence.student) == Some(Remedy::Raise)
            && self.accepted(evidence).is_none()
            && !self.is_under_review(evidence)
    }

    /// A closed course's grade is the one in its final list, whatever was pending.
    fn is_under_review(&self, evidence: &Evidence) -> bool {
        self.decisions.needs_new_decision(&evidence.audited, evidence.student) && !self.course.is_closed()
    }

    /// A proposal is not the student's to read.
    fn accepted(&self, evidence: &Evidence) -> Option<&Justification> {
        self.decisions
            .justification(&evidence.audited, evidence.student)
            .filter(|it| it.state == JustificationState::Accepted)
    }

    fn takes_appeals(&self) -> bool {
        self.course.settings.publication.is_some_and(|publication| publication.takes_appeals(self.ctx.now()))
            && !self.course.is_closed()
    }

    fn has_open_appeal(&self) -> bool {
        self.decisions.appeals.iter().any(|appeal| appeal.state == AppealState::Open)
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let evidence = Evidence::own(ctx, &course).await?;
    let student = ctx.student().ok_or_else(AppError::forbidden)?;
    let is_listed = evidence.is_some() || Evidence::is_listed(ctx, &course, student).await?;
    let decisions = Decisions::of_student(ctx, &course, student).await?;
    let (mut history, mut changed) = (Vec::new(), Vec::new());
    if let Some(appeal) = decisions.appeals.first().filter(|_| course.settings.publication.is_some()) {
        history = history::since(ctx, &course, &decisions, appeal).await?;
        changed = changed_marks(ctx, &course, student).await?;
        changed.retain(|(gradebook, _)| gradebook.at > appeal.at);
    }
    let file = course.policy(None)?;
    let (policy, top) = (PolicySection::new(&file, ctx.words), file.policy.precision.out_of);
    ctx.form_page(
        &Own {
            ctx,
            form,
            course: &course,
            evidence,
            is_listed,
            decisions,
            history,
            changed_marks: changed,
            top,
            policy,
        },
        form,
    )
}

async fn show(ctx: RequestContext) -> HandlerResult {
    match ctx.student() {
        Some(_) => page(&ctx, &Form::blank(&ctx)).await,
        None => ctx.redirect(&ctx.path("/office")),
    }
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { appeals::file(&ctx, form.write_ctx, form.parse()?, form.attachments()?).await }.await {
        Ok(number) => ctx.done(&paths::appeal(&ctx, number), "grades-appealed"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}
