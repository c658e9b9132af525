//! A student's own page: their marks, their arithmetic and their appeals.

use askama::Template;
use ventanilla_app::grades::appeals;
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::evidence::Evidence;
use ventanilla_files::grades::report::{PolicySection, wording};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{AppealState, Remedy};
use ventanilla_store::grades::appeals::Appeal;
use ventanilla_store::grades::corrections::{self, Correction};
use ventanilla_store::places::Desk;

use crate::grades::{STUDENT, paths};
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/grades/{slug}", STUDENT, show).post("/grades/{slug}", STUDENT, submit)
}

#[derive(Template)]
#[template(path = "grades/student.html")]
struct Own<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
    evidence: Option<Evidence>,
    corrections: Vec<Correction>,
    appeals: Vec<Appeal>,
    policy: PolicySection,
}

impl Own<'_> {
    fn in_force(&self, evidence: &Evidence) -> Option<Decimal> {
        evidence.position(&self.corrections).in_force()
    }

    fn standing(&self, evidence: &Evidence, grade: &Decimal) -> String {
        wording::standing(evidence.audited.group.course.standing(*grade), self.ctx.words)
    }

    /// Whether the student has less than the arithmetic gives.
    fn is_short(&self, evidence: &Evidence) -> bool {
        let is_wrong = evidence.audited.audit.finding(evidence.student).is_some();
        evidence.position(&self.corrections).remedy(is_wrong) == Some(Remedy::Raise)
    }

    fn takes_appeals(&self) -> bool {
        self.course.settings.publication.is_some_and(|publication| publication.takes_appeals(self.ctx.app.store.now()))
    }

    fn has_open_appeal(&self) -> bool {
        self.appeals.iter().any(|appeal| appeal.state == AppealState::Open)
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let evidence = Evidence::own(ctx, &course).await?;
    let (mut corrections, mut appeals) =
        (corrections::all(&ctx.app.store, course.place.id).await?, appeals::visible(ctx).await?);
    corrections.retain(|correction| ctx.is_student(&correction.document));
    appeals.retain(|appeal| ctx.is_student(&appeal.document));
    let policy = PolicySection::new(&course.policy(None)?, ctx.words);
    ctx.form_page(&Own { ctx, form, course: &course, evidence, corrections, appeals, policy }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    match ctx.student() {
        Some(_) => page(&ctx, &Form::blank(&ctx)).await,
        None => ctx.redirect(&ctx.path("/office")),
    }
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { appeals::file(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(number) => ctx.done(&paths::appeal(&ctx, number), "grades-appealed"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}
