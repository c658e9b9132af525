//! Correcting the wrong grades of students who did not appeal, and voiding corrections.

pub(super) mod paper;

use std::collections::HashSet;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::PersonId;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::corrections::{self, Correction};
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::sql::Json;
use ventanilla_store::{Tx, WriteContext, jobs};

use super::course::Course;
use super::decisions::{Decisions, MAX_TEXT};
use super::notices::GradesNotice;
use super::pending::{Pending, ProposedChange};
use super::roll::Roll;
use super::roster;
use crate::people::staff::AccountNames;
use crate::records::{Record, RecordKind, Sheet};
use crate::{AppError, AppResult, Context, check};

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct NewCorrections {
    /// One student, with a `reason`.
    pub document: Option<String>,
    pub reason: String,
    /// Or several of the `raises`, which are corrected together or not at all.
    pub documents: Option<Vec<String>>,
    /// The number of the course's last audit when the list was looked at. If there are later ones, nothing is changed.
    pub last_audit: Option<i64>,
}

/// Gives the number of the change-of-grade form.
pub async fn correct(ctx: &Context, write_ctx: WriteContext, wanted: NewCorrections) -> AppResult<i64> {
    if wanted.document.is_some() == wanted.documents.is_some() {
        return Err(AppError::field("documents", Message::new("grades-name-students")));
    }
    let seen = Course::read(ctx).await?;
    let (roll, names) = (Roll::read(ctx, &seen).await?, AccountNames::read(ctx).await?);
    let single = wanted.document.as_deref().map(|document| reason(&wanted.reason).map(|reason| (document, reason)));
    let single = single.transpose()?;

    let correct = async |tx: &mut Tx, course: &mut Course| {
        course.must_be_as(&seen)?;
        course.must_end_at(wanted.last_audit)?;
        let decisions = Decisions::locked(tx, course, None).await?;
        let Pending { raises, singles, .. } = Pending::new(&roll, &decisions, ctx.officially().words);
        let changes = match single {
            Some((document, reason)) => {
                let person = roster::person(&mut *tx, seen.place.id, document).await?;
                let change =
                    singles.into_iter().chain(raises).find(|it| person.is(&it.student.id) && !it.only_confirms);
                Vec::from_iter(change.map(|change| ProposedChange { reason, ..change }))
            }
            None => chosen(raises, wanted.documents.as_deref().unwrap_or_default())?,
        };
        if changes.is_empty() {
            return Err(AppError::conflict(Message::new("grades-nothing-to-correct")));
        }
        let (form, students) = issue_form(ctx, tx, course, (write_ctx.actor, &names), changes).await?;
        tell(ctx, tx, course, &GradesNotice::Corrected, &students).await?;
        Ok(form)
    };
    Course::change(ctx, write_ctx, correct).await
}

fn reason(typed: &str) -> AppResult<String> {
    check::required(typed, MAX_TEXT).map_err(|fault| AppError::field("reason", fault))
}

/// All of those chosen or none, since the list that they were chosen from may have changed.
fn chosen(mut raises: Vec<ProposedChange>, documents: &[String]) -> AppResult<Vec<ProposedChange>> {
    let documents: HashSet<_> = documents.iter().map(|typed| PersonId::new(typed)).collect();
    raises.retain(|change| documents.contains(&PersonId::new(&change.student.id)));
    let raised: HashSet<_> = raises.iter().map(|change| PersonId::new(&change.student.id)).collect();
    match documents.difference(&raised).min() {
        _ if documents.is_empty() => Err(AppError::invalid(Message::new("grades-none-ticked"))),
        Some(other) => {
            Err(AppError::conflict(Message::new("grades-not-a-raise").with("student", Problem::quote(other.as_str()))))
        }
        None => Ok(raises),
    }
}

/// Before publication a student has nothing to look at, and will be told then.
async fn tell(
    ctx: &Context,
    tx: &mut Tx,
    course: &Course,
    notice: &GradesNotice,
    students: &[Member],
) -> AppResult<()> {
    if course.settings.publication.is_some() {
        jobs::queue(tx, notice.jobs(ctx, students)).await?;
    }
    Ok(())
}

#[derive(Deserialize, ToSchema)]
pub struct Voiding {
    pub reason: String,
    /// One student's line. Without it, the whole form.
    pub document: Option<String>,
}

/// The lines stay on the form, marked as void, and each student has the grade that they would have without them.
pub async fn void(ctx: &Context, write_ctx: WriteContext, number: i64, voiding: Voiding) -> AppResult<()> {
    let mut lines = form(ctx, number).await?;
    let reason = reason(&voiding.reason)?;
    let void = async |tx: &mut Tx, course: &mut Course| {
        let place = course.place.id;
        if let Some(document) = &voiding.document {
            let person = roster::person(&mut *tx, place, document).await?;
            lines.retain(|line| line.document == person);
        }
        let mut voided = Vec::new();
        for line in lines {
            if corrections::void(tx, place, &line, &reason, write_ctx.actor).await? {
                voided.push(line.document);
            }
        }
        if voided.is_empty() {
            return Err(AppError::conflict(Message::new("grades-nothing-to-void")));
        }
        paper::restate(tx, place, &voided).await?;
        let students = members::many(&mut *tx, place, &voided).await?;
        tell(ctx, tx, course, &GradesNotice::Voided, &students).await
    };
    Course::change(ctx, write_ctx, void).await
}

/// Records the changes on a new form, and gives its number and their students.
pub(super) async fn issue_form(
    ctx: &Context,
    tx: &mut Tx,
    course: &mut Course,
    (actor, names): (ventanilla_store::Actor, &AccountNames),
    changes: Vec<ProposedChange>,
) -> AppResult<(i64, Vec<Member>)> {
    course.settings.forms += 1;
    let (place, form, at) = (course.place.id, course.settings.forms, tx.now());
    let students: Vec<_> = changes.iter().map(|change| change.student.clone()).collect();
    let documents = roster::enrol(tx, place, &students).await?;
    let correction = |(change, document): (ProposedChange, PersonId)| Correction {
        form,
        document,
        name: change.student.name,
        group_name: change.group,
        previous: change.position.in_force(),
        corrected: change.grade,
        computed: change.position.correct,
        reason: change.reason,
        actor,
        mark: change.mark.map(Json),
        at,
        policy: course.policies.len() as i64,
        voided_at: None,
        voided_by: None,
        void_reason: None,
    };
    let lines: Vec<_> = changes.into_iter().zip(documents.clone()).map(correction).collect();
    paper::issue(ctx, tx, course, &lines, names).await?;
    corrections::add(tx, place, lines).await?;
    paper::restate(tx, place, &documents).await?;
    Ok((form, members::many(tx, place, &documents).await?))
}

/// The lines of a form that are about groups which the visitor oversees.
pub async fn form(ctx: &Context, number: i64) -> AppResult<Vec<Correction>> {
    let mut lines = corrections::about(&ctx.app.store, ctx.place().id, None).await?;
    lines.retain(|line| line.form == number);
    if lines.is_empty() {
        return Err(AppError::not_found());
    }
    lines.retain(|line| ctx.oversees(&line.group_name));
    if lines.is_empty() { Err(AppError::forbidden()) } else { Ok(lines) }
}

pub async fn record(ctx: &Context, number: i64) -> AppResult<Record> {
    Record::find(ctx, RecordKind::ChangeForm, number).await
}

/// The sheets of the form's record that have some of the `lines` that [`form`] gave.
pub async fn sheets(ctx: &Context, record: &Record, lines: &[Correction]) -> AppResult<Vec<Sheet>> {
    let mut sheets = record.sheets(ctx).await?;
    sheets.retain(|sheet| ctx.coordinates() || lines.iter().any(|line| sheet.people.contains(line.document.key())));
    Ok(sheets)
}
