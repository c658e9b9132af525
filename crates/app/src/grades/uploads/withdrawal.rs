//! Withdrawing a group's current gradebook.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::Gradebook;
use ventanilla_store::{Tx, WriteContext};

use crate::grades::course::Course;
use crate::grades::decisions::MAX_TEXT;
use crate::grades::{groups, left_out};
use crate::{AppError, AppResult, Context, check};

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
        let before = groups::students(tx, course, &gradebook.group_name).await?;
        course.withdraw(tx, &gradebook, reason, write_ctx.actor).await?;
        let after = groups::students(tx, course, &gradebook.group_name).await?;
        if !after.is_empty() {
            let gone = Vec::from_iter(before.difference(&after).map(|student| student.as_str()));
            left_out::note(tx, course, number, &gone, write_ctx.actor).await?;
        }
        crate::grades::appeals::following::follow_students(ctx, tx, course).await
    };
    Course::change(ctx, write_ctx, withdraw).await
}
