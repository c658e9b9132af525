//! A group's versions: what one changed, and withdrawing one.

use std::collections::HashSet;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::{Changes, Transcript};
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::Gradebook;
use ventanilla_store::{Tx, WriteContext};

use super::appeals::{self, MAX_TEXT};
use super::course::Course;
use super::review;
use crate::{AppError, AppResult, Context, check};

/// The versions before gradebook `number`, in the order in which it is compared with them: those that stand, newest
/// first, and then those withdrawn, oldest first, so that withdrawing a version hides no change.
pub fn earlier<'c>(course: &'c Course, group: &str, number: i64) -> Vec<&'c Gradebook> {
    let before = course.versions(group).filter(|gradebook| gradebook.number < number);
    let (standing, withdrawn): (Vec<_>, Vec<_>) = before.partition(|it| course.withdrawal(it.number).is_none());
    standing.into_iter().rev().chain(withdrawn).collect()
}

/// How `now` differs from the first of the `earlier` versions. The marks of a student who was not in that one are
/// compared with the next that has them.
pub async fn changes(tx: &mut Tx, course: &Course, earlier: &[&Gradebook], now: &Transcript) -> AppResult<Changes> {
    let students =
        |it: &Transcript| it.lines.iter().map(|line| PersonId::new(&line.student.id)).collect::<HashSet<_>>();
    let (mut changes, mut unmatched) = (Changes::default(), students(now));
    for (position, gradebook) in earlier.iter().enumerate() {
        let before = review::transcript(&mut *tx, course.place.id, gradebook).await?;
        let found = Changes::between(&before, now);
        if position == 0 && course.withdrawal(gradebook.number).is_none() {
            changes = found;
        } else {
            changes.marks.extend(found.marks.into_iter().filter(|it| unmatched.contains(&PersonId::new(&it.student))));
        }
        unmatched = &unmatched - &students(&before);
        if unmatched.is_empty() {
            break;
        }
    }
    Ok(changes)
}

/// Only a group's current version, by the coordinator or whoever handed it in.
pub fn may_withdraw(ctx: &Context, course: &Course, gradebook: &Gradebook) -> bool {
    course.current_audit(&gradebook.group_name).is_some_and(|audit| audit.gradebook == gradebook.number)
        && is_theirs(ctx, gradebook)
}

fn is_theirs(ctx: &Context, gradebook: &Gradebook) -> bool {
    ctx.coordinates() || (ctx.oversees(&gradebook.group_name) && gradebook.actor == ctx.actor)
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct NewWithdrawal {
    reason: String,
}

/// The version stays in the history. The one before it, if any, is the group's again.
pub async fn withdraw(ctx: &Context, write_ctx: WriteContext, number: i64, new: NewWithdrawal) -> AppResult<()> {
    let withdraw = async |tx: &mut Tx, course: &mut Course| {
        let gradebook = course.gradebook(number).ok_or_else(AppError::not_found)?.clone();
        if !is_theirs(ctx, &gradebook) {
            return Err(AppError::forbidden());
        }
        if !may_withdraw(ctx, course, &gradebook) {
            return Err(AppError::conflict(Message::new("grades-not-current")));
        }
        let reason = check::required(&new.reason, MAX_TEXT).map_err(|fault| AppError::field("reason", fault))?;
        course.withdraw(tx, &gradebook, reason, write_ctx.actor).await?;
        appeals::follow_students(ctx, tx, course).await
    };
    Course::change(ctx, write_ctx, withdraw).await
}
