//! Correcting the wrong grades of students who did not appeal.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::grades::report::wording;
use ventanilla_files::grades::{Audited, Student};
use ventanilla_files::words::Message;
use ventanilla_rules::grades::{AppealState, Position, Remedy};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_store::grades::appeals::{self, Appeal};
use ventanilla_store::grades::corrections::{self, Correction};
use ventanilla_store::members::{self, Member};
use ventanilla_store::{Tx, WriteContext, jobs};

use super::appeals::MAX_TEXT;
use super::course::{Course, changed_meanwhile};
use super::notices::GradesNotice;
use super::review::{self, Review};
use super::{evidence, roster};
use crate::{AppError, AppResult, Context, check};

/// A change of grade that could be made.
pub struct Change {
    pub student: Student,
    pub group: String,
    pub position: Position,
    pub grade: Decimal,
    pub reason: String,
}

/// The wrong grades that no decision has settled, leaving out students with an open appeal.
#[derive(Default)]
pub struct Pending {
    /// These can be raised in one step.
    pub raises: Vec<Change>,
    /// Each of these takes a decision of its own: the grade would go down, or an appeal about it was decided.
    pub singles: Vec<Change>,
}

impl Change {
    /// To the correct grade.
    pub fn new(Audited { group, .. }: &Audited, student: usize, position: Position, reason: String) -> Self {
        Self {
            student: group.students[student].clone(),
            group: group.name.clone(),
            position,
            grade: position.correct,
            reason,
        }
    }

    pub fn lowers(&self) -> bool {
        Some(self.grade) < self.position.in_force()
    }
}

impl Pending {
    pub fn new(ctx: &Context, reviews: &[Review], appeals: &[Appeal], corrections: &[Correction]) -> Self {
        let mut pending = Self::default();
        let words = crate::words(ctx.institution.lang);
        for (audited, student) in latest_rows(reviews) {
            let position = evidence::position(audited, student, corrections);
            let Some(remedy) = position.remedy(audited.audit.finding(student).is_some()) else { continue };
            let id = &audited.group.students[student].id;
            let list = match appeals.iter().rfind(|appeal| appeal.document.is(id)).map(|it| it.state) {
                Some(AppealState::Open) => continue,
                None if remedy == Remedy::Raise => &mut pending.raises,
                _ => &mut pending.singles,
            };
            list.push(Change::new(audited, student, position, wording::remark(audited, student, words)));
        }
        pending
    }

    pub async fn read(ctx: &Context, course: &Course) -> AppResult<(Self, Vec<Correction>)> {
        let (store, place) = (&ctx.app.store, course.place.id);
        let (appeals, corrections) = (appeals::all(store, place).await?, corrections::all(store, place).await?);
        Ok((Self::new(ctx, &Review::current(ctx, course).await?, &appeals, &corrections), corrections))
    }
}

/// Every student once. One who is in two groups is taken from the later gradebook, as on their own page.
fn latest_rows(reviews: &[Review]) -> Vec<(&Audited, usize)> {
    let mut latest = HashMap::new();
    for (review, audited) in reviews.iter().filter_map(|review| Some((review, review.audited.as_ref()?))) {
        for student in &audited.group.students {
            let known = latest.entry(PersonId::new(&student.id)).or_insert((0, &audited.group.name));
            *known = (review.gradebook.number, &audited.group.name).max(*known);
        }
    }
    let rows = review::audited(reviews).into_iter().flat_map(|it| (0..it.group.students.len()).map(move |at| (it, at)));
    rows.filter(|(it, at)| *latest[&PersonId::new(&it.group.students[*at].id)].1 == it.group.name).collect()
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct NewCorrections {
    /// One student, with a `reason`. Without one, every grade that can be raised in one step is.
    document: Option<String>,
    reason: String,
    /// The number of the course's last audit when the list was looked at. If there are later ones, nothing is changed.
    last_audit: Option<i64>,
}

/// Gives the number of the change-of-grade form.
pub async fn correct(ctx: &Context, write_ctx: WriteContext, wanted: NewCorrections) -> AppResult<i64> {
    let seen = Course::read(ctx).await?;
    let reviews = Review::current(ctx, &seen).await?;
    let single = wanted.document.as_deref().map(|document| {
        check::required(&wanted.reason, MAX_TEXT)
            .map(|reason| (document, reason))
            .map_err(|it| AppError::field("reason", it))
    });
    let single = single.transpose()?;

    let correct = async |tx: &mut Tx, course: &mut Course| {
        course.must_be_as(&seen)?;
        if wanted.last_audit.is_some_and(|number| number != course.audits.len() as i64) {
            return Err(changed_meanwhile());
        }
        let (appeals, corrections) =
            (appeals::all(&mut *tx, seen.place.id).await?, corrections::all(&mut *tx, seen.place.id).await?);
        let Pending { raises, singles } = Pending::new(ctx, &reviews, &appeals, &corrections);
        let changes = match single {
            Some((document, reason)) => {
                let member = members::find_typed(&mut *tx, seen.place.id, document).await?;
                let person = member.map_or_else(|| document.into(), |member| member.document);
                let change = singles.into_iter().chain(raises).find(|it| person.is(&it.student.id));
                Vec::from_iter(change.map(|change| Change { reason, ..change }))
            }
            None => raises,
        };
        if changes.is_empty() {
            return Err(AppError::conflict(Message::new("grades-nothing-to-correct")));
        }
        let (form, students) = issue_form(tx, course, write_ctx, changes).await?;
        jobs::queue(tx, GradesNotice::Corrected.jobs(ctx, &students)).await?;
        Ok(form)
    };
    Course::change(ctx, write_ctx, correct).await
}

/// Records the changes on a new form, and gives its number and their students.
pub async fn issue_form(
    tx: &mut Tx,
    course: &mut Course,
    write_ctx: WriteContext,
    changes: Vec<Change>,
) -> AppResult<(i64, Vec<Member>)> {
    course.settings.forms += 1;
    let (place, form, at) = (course.place.id, course.settings.forms, tx.now());
    let students: Vec<_> = changes.iter().map(|change| change.student.clone()).collect();
    let documents = roster::enrol(tx, place, &students).await?;
    let correction = |(change, document): (Change, PersonId)| Correction {
        form,
        document,
        name: change.student.name,
        group_name: change.group,
        previous: change.position.in_force(),
        corrected: change.grade,
        computed: change.position.correct,
        reason: change.reason,
        actor: write_ctx.actor,
        at,
    };
    let lines = changes.into_iter().zip(documents.clone()).map(correction).collect();
    corrections::add(tx, place, lines).await?;
    Ok((form, members::many(tx, place, &documents).await?))
}

/// The lines of a form that are about groups which the visitor oversees.
pub async fn form(ctx: &Context, number: i64) -> AppResult<Vec<Correction>> {
    let mut lines = corrections::all(&ctx.app.store, ctx.place().id).await?;
    lines.retain(|line| line.form == number);
    if lines.is_empty() {
        return Err(AppError::not_found());
    }
    lines.retain(|line| ctx.oversees(&line.group_name));
    if lines.is_empty() { Err(AppError::forbidden()) } else { Ok(lines) }
}
