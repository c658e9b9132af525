//! Correcting the wrong grades of students who did not appeal.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::grades::report::wording;
use ventanilla_files::grades::{Audited, Student};
use ventanilla_files::words::Message;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Position, Remedy};
use ventanilla_store::grades::appeals::{self, Appeal, State};
use ventanilla_store::grades::corrections::{self, Correction};
use ventanilla_store::members::{self, Member};
use ventanilla_store::{Origin, Tx, outbox};

use super::appeals::MAX_TEXT;
use super::course::{Course, changed_meanwhile};
use super::review::{self, Review};
use super::{evidence, letters, roster};
use crate::http::{Trouble, Visit, check};

/// A change of grade that could be made.
pub(super) struct Change {
    pub(super) student: Student,
    pub(super) group: String,
    pub(super) position: Position,
    pub(super) grade: Decimal,
    pub(super) reason: String,
}

/// The wrong grades that no decision has settled, leaving out students with an open appeal.
#[derive(Default)]
pub(super) struct Pending {
    /// These can be raised in one step.
    pub(super) raises: Vec<Change>,
    /// Each of these takes a decision of its own: the grade would go down, or an appeal about it was decided.
    pub(super) singles: Vec<Change>,
}

impl Change {
    /// To the correct grade.
    pub(super) fn new(Audited { group, .. }: &Audited, student: usize, position: Position, reason: String) -> Self {
        Self {
            student: group.students[student].clone(),
            group: group.name.clone(),
            position,
            grade: position.correct,
            reason,
        }
    }

    pub(super) fn lowers(&self) -> bool {
        Some(self.grade) < self.position.in_force()
    }
}

impl Pending {
    pub(super) fn new(visit: &Visit, reviews: &[Review], appeals: &[Appeal], corrections: &[Correction]) -> Self {
        let mut pending = Self::default();
        let words = crate::words(visit.institution.lang);
        for (audited, student) in latest_rows(reviews) {
            let position = evidence::position(audited, student, corrections);
            let Some(remedy) = position.remedy(audited.audit.finding(student).is_some()) else { continue };
            let id = &audited.group.students[student].id;
            let list = match appeals.iter().rfind(|appeal| appeal.document.eq_ignore_ascii_case(id)).map(|it| it.state)
            {
                Some(State::Open) => continue,
                None if remedy == Remedy::Raise => &mut pending.raises,
                _ => &mut pending.singles,
            };
            list.push(Change::new(audited, student, position, wording::remark(audited, student, words)));
        }
        pending
    }

    pub(super) async fn read(visit: &Visit, course: &Course) -> Result<(Self, Vec<Correction>), Trouble> {
        let (store, place) = (&visit.app.store, course.place.id);
        let (appeals, corrections) = (appeals::all(store, place).await?, corrections::all(store, place).await?);
        Ok((Self::new(visit, &Review::current(visit, course).await?, &appeals, &corrections), corrections))
    }
}

/// Every student once. One who is in two groups is taken from the later gradebook, as on their own page.
fn latest_rows(reviews: &[Review]) -> Vec<(&Audited, usize)> {
    let mut latest = HashMap::new();
    for (review, audited) in reviews.iter().filter_map(|review| Some((review, review.audited.as_ref()?))) {
        for student in &audited.group.students {
            let known = latest.entry(student.id.to_lowercase()).or_insert((0, &audited.group.name));
            *known = (review.gradebook.number, &audited.group.name).max(*known);
        }
    }
    let rows = review::audited(reviews).into_iter().flat_map(|it| (0..it.group.students.len()).map(move |at| (it, at)));
    rows.filter(|(it, at)| *latest[&it.group.students[*at].id.to_lowercase()].1 == it.group.name).collect()
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(super) struct NewCorrections {
    /// One student, with a `reason`. Without one, every grade that can be raised in one step is.
    document: Option<String>,
    reason: String,
    /// The number of the course's last audit when the list was looked at. If there are later ones, nothing is changed.
    last_audit: Option<i64>,
}

/// Gives the number of the change-of-grade form.
pub(super) async fn correct(visit: &Visit, origin: Origin, wanted: NewCorrections) -> Result<i64, Trouble> {
    let seen = Course::read(visit).await?;
    let reviews = Review::current(visit, &seen).await?;
    let single = wanted.document.as_deref().map(|document| {
        check::required(&wanted.reason, MAX_TEXT)
            .map(|reason| (document, reason))
            .map_err(|it| Trouble::field("reason", it))
    });
    let single = single.transpose()?;

    let correct = async |tx: &mut Tx, course: &mut Course| {
        course.must_be_as(&seen)?;
        if wanted.last_audit.is_some_and(|number| number != course.audits.len() as i64) {
            return Err(changed_meanwhile());
        }
        let (appeals, corrections) =
            (appeals::all(&mut *tx, seen.place.id).await?, corrections::all(&mut *tx, seen.place.id).await?);
        let Pending { raises, singles } = Pending::new(visit, &reviews, &appeals, &corrections);
        let changes = match single {
            Some((document, reason)) => {
                let change =
                    singles.into_iter().chain(raises).find(|it| it.student.id.eq_ignore_ascii_case(document.trim()));
                Vec::from_iter(change.map(|change| Change { reason, ..change }))
            }
            None => raises,
        };
        if changes.is_empty() {
            return Err(Trouble::conflict(Message::new("grades-nothing-to-correct")));
        }
        let (form, students) = issue_form(tx, course, origin, changes).await?;
        outbox::queue(tx, letters::corrected(visit, &students)).await?;
        Ok(form)
    };
    Course::change(visit, origin, correct).await
}

/// Records the changes on a new form, and gives its number and their students.
pub(super) async fn issue_form(
    tx: &mut Tx,
    course: &mut Course,
    origin: Origin,
    changes: Vec<Change>,
) -> Result<(i64, Vec<Member>), Trouble> {
    course.settings.forms += 1;
    let (place, form, at) = (course.place.id, course.settings.forms, tx.now());
    let students: Vec<_> = changes.iter().map(|change| change.student.clone()).collect();
    let documents = roster::enrol(tx, place, &students).await?;
    let correction = |(change, document): (Change, String)| Correction {
        form,
        document,
        name: change.student.name,
        group_name: change.group,
        previous: change.position.in_force(),
        corrected: change.grade,
        computed: change.position.correct,
        reason: change.reason,
        actor: origin.actor,
        at,
    };
    let lines = changes.into_iter().zip(documents.clone()).map(correction).collect();
    corrections::add(tx, place, lines).await?;
    Ok((form, members::many(tx, place, documents).await?))
}

/// The lines of a form that are about groups which the visitor oversees.
pub(super) async fn form(visit: &Visit, number: i64) -> Result<Vec<Correction>, Trouble> {
    let mut lines = corrections::all(&visit.app.store, visit.place().id).await?;
    lines.retain(|line| line.form == number);
    if lines.is_empty() {
        return Err(Trouble::not_found());
    }
    lines.retain(|line| visit.oversees(&line.group_name));
    if lines.is_empty() { Err(Trouble::forbidden()) } else { Ok(lines) }
}
