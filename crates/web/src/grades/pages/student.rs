//! A student's own page: their marks, their arithmetic and their appeals.

use askama::Template;
use ventanilla_files::grades::report::{PolicySection, wording};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Remedy;
use ventanilla_store::grades::appeals::{Appeal, State};
use ventanilla_store::grades::corrections::{self, Correction};
use ventanilla_store::places::Desk;

use crate::grades::course::Course;
use crate::grades::evidence::Evidence;
use crate::grades::{STUDENT, appeals};
use crate::http::{Form, Page, Routes, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/grades/{slug}", STUDENT, show).post("/grades/{slug}", STUDENT, submit)
}

#[derive(Template)]
#[template(path = "grades/student.html")]
struct Own<'a> {
    v: &'a Visit,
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
        wording::standing(evidence.audited.group.course.standing(*grade), self.v.words)
    }

    /// Whether the student has less than the arithmetic gives.
    fn is_short(&self, evidence: &Evidence) -> bool {
        let is_wrong = evidence.audited.audit.finding(evidence.student).is_some();
        evidence.position(&self.corrections).remedy(is_wrong) == Some(Remedy::Raise)
    }

    fn takes_appeals(&self) -> bool {
        self.course.settings.publication.is_some_and(|publication| publication.takes_appeals(self.v.app.store.now()))
    }

    fn has_open_appeal(&self) -> bool {
        self.appeals.iter().any(|appeal| appeal.state == State::Open)
    }
}

async fn page(visit: &Visit, form: &Form) -> Page {
    let course = Course::read(visit).await?;
    let evidence = Evidence::own(visit, &course).await?;
    let (mut corrections, mut appeals) =
        (corrections::all(&visit.app.store, course.place.id).await?, appeals::visible(visit).await?);
    corrections.retain(|correction| visit.is_student(&correction.document));
    appeals.retain(|appeal| visit.is_student(&appeal.document));
    let policy = PolicySection::new(&course.policy(None)?, visit.words);
    visit.form_page(&Own { v: visit, form, course: &course, evidence, corrections, appeals, policy }, form)
}

async fn show(visit: Visit) -> Page {
    match visit.student() {
        Some(_) => page(&visit, &Form::blank(&visit)).await,
        None => visit.go(&visit.path("/office")),
    }
}

async fn submit(visit: Visit, form: Form) -> Page {
    match async { appeals::file(&visit, form.origin, form.parse()?).await }.await {
        Ok(number) => visit.done(&visit.path(format!("/appeals/{number}")), "grades-appealed"),
        Err(trouble) => page(&visit, &form.refused(trouble)?).await,
    }
}
