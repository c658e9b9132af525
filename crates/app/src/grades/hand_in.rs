//! Taking gradebooks into a course. An upload with any problem changes nothing.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::Problem;
use ventanilla_files::grades::gradebook::{Assignment, Changes};
use ventanilla_files::grades::{bare_group, same_group};
use ventanilla_files::words::Message;
use ventanilla_rules::PersonId;
use ventanilla_store::grades::NewGradebook;
use ventanilla_store::{Tx, WriteContext};

use super::course::{Course, Remembered, changed_meanwhile};
use super::reading::{Batch, ReadGroup, Reading};
use super::{appeals, review, roster};
use crate::{AppError, AppResult, Context, check};

const MAX_VERSIONS: usize = 100;
const MAX_REMEMBERED: usize = 2000;
const MAX_ID_CHARS: usize = 120;

#[derive(Serialize, Deserialize, ToSchema)]
pub struct HandedIn {
    pub group: String,
    pub gradebook: i64,
    pub audit: i64,
    /// False if it is the same as the group's last version, which then stands.
    pub is_new: bool,
}

/// Reads the batch and, if it has no problems, keeps each group as a new version. `chosen` names the group of a batch
/// that holds just one.
pub async fn hand_in(
    ctx: &Context,
    write_ctx: WriteContext,
    batch: &Batch,
    chosen: &str,
) -> AppResult<(Reading, Vec<HandedIn>)> {
    let seen = Course::read(ctx).await?;
    let chosen = check::text(chosen, 120).map_err(|fault| AppError::field("group", fault))?;
    let chosen = Some(bare_group(&chosen)).filter(|name| !name.is_empty());
    chosen.map(|name| ctx.must_oversee(name)).transpose()?;

    let mut reading = batch.read(ctx, &seen.policy(None)?, remembered(ctx, &seen, chosen)).await?;
    if reading.problems.is_empty() {
        name_groups(ctx, &seen, &mut reading.groups, chosen)?;
        reading.problems = objections(ctx, &reading.groups);
    }
    if !reading.problems.is_empty() {
        return Ok((reading, Vec::new()));
    }

    let keep_all = async |tx: &mut Tx, course: &mut Course| {
        if course.policies.len() != seen.policies.len() {
            return Err(changed_meanwhile());
        }
        refuse_other_groups_students(ctx, tx, course, &reading.groups).await?;
        let mut kept = Vec::new();
        for read in &reading.groups {
            kept.push(keep(write_ctx, tx, course, read).await?);
        }
        appeals::follow_students(ctx, tx, course).await?;
        remember(ctx, course, &batch.assignments, &kept);
        Ok(kept)
    };
    let kept = Course::change(ctx, write_ctx, keep_all).await?;
    Ok((reading, kept))
}

/// The coordinator's choices about columns, then those of the groups being handed in, as far as they are known.
fn remembered(ctx: &Context, course: &Course, chosen: Option<&str>) -> Vec<Assignment> {
    let is_own = |group: &str| chosen.map_or(!ctx.coordinates() && ctx.oversees(group), |it| same_group(it, group));
    let mut holding: Vec<_> =
        course.settings.remembered.iter().filter(|it| it.group.as_deref().is_none_or(is_own)).collect();
    holding.sort_by_key(|remembered| remembered.group.is_some());
    holding.into_iter().map(|remembered| remembered.assignment.clone()).collect()
}

fn remember(ctx: &Context, course: &mut Course, assignments: &[Assignment], kept: &[HandedIn]) {
    let groups = if ctx.coordinates() { vec![None] } else { kept.iter().map(|it| Some(it.group.clone())).collect() };
    let all = &mut course.settings.remembered;
    for (group, assignment) in groups.iter().flat_map(|group| assignments.iter().map(move |it| (group, it))) {
        all.retain(|old| (&old.group, &old.assignment.column) != (group, &assignment.column));
        all.push(Remembered { group: group.clone(), assignment: assignment.clone() });
    }
    all.drain(..all.len().saturating_sub(MAX_REMEMBERED));
}

/// A professor's one file is their one group's, whatever it is called, unless it is called like another group.
fn name_groups(ctx: &Context, course: &Course, groups: &mut [ReadGroup], chosen: Option<&str>) -> AppResult<()> {
    let own: Vec<_> = ctx.groups_taught().filter(|_| !ctx.coordinates()).collect();
    match (groups, chosen, &own[..]) {
        ([], ..) => return Err(AppError::field("file", Message::new("grades-no-groups"))),
        ([only], Some(name), _) => only.group.name = name.to_owned(),
        (_, Some(_), _) => return Err(AppError::field("group", Message::new("grades-several-groups"))),
        ([only], None, [own]) if course.group(&only.group.name).is_none() => {
            only.group.name = bare_group(own).to_owned();
        }
        _ => {}
    }
    Ok(())
}

fn objections(ctx: &Context, groups: &[ReadGroup]) -> Vec<Problem> {
    let objection = |(position, ReadGroup { group, .. }): (usize, &ReadGroup)| {
        let mut ids = HashSet::new();
        let mut students = group.students.iter();
        let cause = if !ctx.oversees(&group.name) {
            Message::new("grades-not-your-group")
        } else if check::name(&group.name).is_err() {
            Message::new("grades-bad-group-name")
        } else if groups[..position].iter().any(|earlier| same_group(&earlier.group.name, &group.name)) {
            Message::new("grades-group-twice")
        } else if group.students.is_empty() {
            Message::new("grades-no-students")
        } else {
            let student = students
                .find(|it| check::required(&it.id, MAX_ID_CHARS).is_err() || !ids.insert(PersonId::new(&it.id)))?;
            Message::new("grades-bad-student-id").with("student", Problem::quote(&student.id))
        };
        Some(Problem::new(group.source.clone(), cause.with("group", Problem::quote(&group.name))))
    };
    groups.iter().enumerate().filter_map(objection).collect()
}

/// Otherwise a professor could take over another group's student, and with them their appeal.
async fn refuse_other_groups_students(
    ctx: &Context,
    tx: &mut Tx,
    course: &Course,
    groups: &[ReadGroup],
) -> AppResult<()> {
    let mut taken = HashSet::new();
    for other in course.groups.iter().filter(|group| !ctx.oversees(&group.name)) {
        if let Some(latest) = course.versions(&other.name).next_back() {
            let lines = review::transcript(&mut *tx, course.place.id, latest).await?.lines;
            taken.extend(lines.into_iter().map(|line| PersonId::from(line.student.id)));
        }
    }
    let mut problems = Vec::new();
    for ReadGroup { group, .. } in groups {
        problems.extend(group.students.iter().filter(|it| taken.contains(&PersonId::new(&it.id))).map(|student| {
            let cause = Message::new("grades-student-elsewhere").with("student", &student.id);
            Problem::new(group.source.clone().at_line(student.row), cause)
        }));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

async fn keep(write_ctx: WriteContext, tx: &mut Tx, course: &mut Course, read: &ReadGroup) -> AppResult<HandedIn> {
    let (place, transcript) = (course.place.id, &read.transcript);
    let group = course.enrol_group(tx, &read.group.name, None).await?;
    let mut marks_changed = 0;
    if let Some((last, audit)) = course.versions(&group).next_back().zip(course.current_audit(&group)) {
        let before = review::transcript(&mut *tx, place, last).await?;
        if before == *transcript {
            return Ok(HandedIn {
                group: group.clone(),
                gradebook: audit.gradebook,
                audit: audit.number,
                is_new: false,
            });
        }
        if last.version as usize >= MAX_VERSIONS {
            return Err(AppError::conflict(Message::new("grades-too-many-versions").with("limit", MAX_VERSIONS)));
        }
        marks_changed = Changes::between(&before, transcript).count();
    }

    let documents = roster::enrol(tx, place, &read.group.students).await?;
    let rows = documents.iter().zip(&transcript.lines).collect();
    let file = &read.group.source.file;
    let new =
        NewGradebook { group: &group, file, sha256: &read.sha256, headings: &transcript.titles, rows, marks_changed };
    let audit = course.add_gradebook(tx, new, write_ctx.actor).await?;
    Ok(HandedIn { group, gradebook: audit.gradebook, audit: audit.number, is_new: true })
}
