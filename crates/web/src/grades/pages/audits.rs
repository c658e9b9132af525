//! The overview of a course, and each audit's page.

use askama::Template;
use axum::extract::Path;
use axum::response::IntoResponse;
use ventanilla_files::grades::Audited;
use ventanilla_files::grades::gradebook::Progress;
use ventanilla_files::grades::report::{Chart, GroupSection, OutcomeChanges, PolicySection, wording};
use ventanilla_store::grades::appeals::State;
use ventanilla_store::grades::{Audit, Gradebook, Group, corrections};
use ventanilla_store::places::Desk;

use super::Names;
use crate::grades::corrections::Pending;
use crate::grades::course::Course;
use crate::grades::reports::{self, Wanted};
use crate::grades::review::{self, Comparison, Review};
use crate::grades::{STAFF, appeals};
use crate::http::{Page, Query, Routes, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/office", STAFF, overview)
        .get("/grades/{slug}/report", STAFF, report)
        .get("/grades/{slug}/audits/{id}", STAFF, audit)
        .get("/grades/{slug}/audits/{id}/marks", STAFF, marks)
}

#[derive(Template)]
#[template(path = "grades/overview.html")]
struct Overview<'a> {
    v: &'a Visit,
    course: &'a Course,
    groups: Vec<(&'a Group, Option<&'a Review>)>,
    audited: Vec<&'a Audited>,
    open_appeals: usize,
    /// For the coordinator alone.
    to_correct: Option<usize>,
    suspicion: Option<String>,
    policy: PolicySection,
}

impl Overview<'_> {
    fn handed_in(&self) -> usize {
        self.groups.iter().filter(|(_, review)| review.is_some()).count()
    }

    fn wrong(&self) -> usize {
        self.audited.iter().map(|audited| audited.audit.findings.len()).sum()
    }

    fn has_fewer_to_correct(&self) -> bool {
        self.to_correct.is_some_and(|left| left < self.wrong())
    }

    fn outcomes_changed(&self) -> usize {
        self.audited.iter().map(|audited| audited.outcomes_changed()).sum()
    }

    /// Over all the group's versions, so that a further upload cannot bury a change.
    fn marks_changed(&self, group: &Group) -> i64 {
        self.course.versions(&group.name).map(|gradebook| gradebook.marks_changed).sum()
    }
}

async fn overview(visit: Visit) -> Page {
    let course = Course::read(&visit).await?;
    let (reviews, policy) = (Review::current(&visit, &course).await?, course.policy(None)?);
    let appeals = appeals::visible(&visit).await?;
    let open_appeals = appeals.iter().filter(|appeal| appeal.state == State::Open).count();
    let overseen = course.groups.iter().filter(|group| visit.oversees(&group.name));
    let groups =
        overseen.map(|group| (group, reviews.iter().find(|it| it.gradebook.group_name == group.name))).collect();
    let audited = review::audited(&reviews);
    let suspicion = wording::suspicion(audited.iter().map(|it| it.audit.other_weights()), &policy.policy, visit.words);
    let (suspicion, policy) = (suspicion.filter(|_| visit.coordinates()), PolicySection::new(&policy, visit.words));
    let to_correct = if visit.coordinates() {
        let corrections = corrections::all(&visit.app.store, course.place.id).await?;
        let Pending { raises, singles } = Pending::new(&visit, &reviews, &appeals, &corrections);
        Some(raises.len() + singles.len())
    } else {
        None
    };
    visit.page(&Overview { v: &visit, course: &course, groups, audited, open_appeals, to_correct, suspicion, policy })
}

#[derive(Template)]
#[template(path = "grades/audit.html")]
struct AuditPage<'a> {
    v: &'a Visit,
    course: &'a Course,
    review: &'a Review,
    comparison: Option<Comparison>,
    names: Names,
}

impl AuditPage<'_> {
    /// The group's current audit, if it is not this one.
    fn superseded_by(&self) -> Option<Audit> {
        self.course.current_audit(&self.review.gradebook.group_name).filter(|it| it.number != self.review.audit.number)
    }

    /// All the group's audits, newest first.
    fn history(&self) -> impl Iterator<Item = (&Audit, &Gradebook)> {
        let audits = self.course.audits.iter().rev().filter_map(|it| Some((it, self.course.gradebook(it.gradebook)?)));
        audits.filter(|(_, gradebook)| gradebook.group_name == self.review.gradebook.group_name)
    }

    /// Each list that is not empty, with the name of its message and its tone.
    fn progress<'p>(&self, progress: &'p Progress) -> Vec<(&'static str, &'static str, &'p [String])> {
        let lists = [
            ("other-marks", "bad", &progress.fixed_with_other_marks[..]),
            ("unchecked", "bad", &progress.unchecked),
            ("fixed", "good", &progress.fixed),
            ("remaining", "warn", &progress.remaining),
            ("new", "warn", &progress.new),
        ];
        lists.into_iter().filter(|(.., students)| !students.is_empty()).collect()
    }

    /// The columns that a person assigned, which the audit takes on trust.
    fn assigned(&self) -> Vec<String> {
        let titles = self.review.transcript.titles.iter();
        let described =
            titles.filter_map(|title| Some(super::settings::describe(self.v, &title.label, title.assigned.as_ref()?)));
        described.collect()
    }
}

async fn audit(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Page {
    let course = Course::read(&visit).await?;
    let review = Review::overseen(&visit, &course, id).await?;
    let (comparison, names) = (review.comparison(&visit, &course).await?, Names::read(&visit).await?);
    let (limits, visit) = (&visit.app.limits, visit.clone());
    limits
        .heavy(move || visit.page(&AuditPage { v: &visit, course: &course, review: &review, comparison, names }))
        .await?
}

async fn report(visit: Visit, Query(wanted): Query<Wanted>) -> Page {
    Ok(reports::of_course(&visit, wanted).await?.into_response())
}

async fn marks(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Page {
    Ok(reports::marks(&visit, id).await?.into_response())
}
