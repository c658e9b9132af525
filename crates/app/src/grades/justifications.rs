//! Accepting a grade that the policy does not give, because there is a reason for it.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::justifications::{self, Justification, JustificationState};
use ventanilla_store::{Tx, WriteContext};

use super::course::Course;
use super::decisions::{Decisions, MAX_TEXT, marks_text};
use super::evidence::Evidence;
use crate::{AppError, AppResult, Context, check};

const MAX_ENTRIES: usize = 50;

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JustificationAction {
    Propose,
    Accept,
    /// Turns a proposal down, or takes back a proposal or an acceptance.
    Dismiss,
}

#[derive(Deserialize, ToSchema)]
pub struct NewJustification {
    document: String,
    reason: String,
    /// Without it, a coordinator accepts and a professor proposes. Only a coordinator may accept, or undo that.
    action: Option<JustificationAction>,
    /// The number of the course's last audit when the finding was looked at. If there are later ones, nothing is done.
    last_audit: Option<i64>,
}

pub async fn record(ctx: &Context, write_ctx: WriteContext, new: NewJustification) -> AppResult<()> {
    use JustificationAction::{Accept, Dismiss, Propose};
    let seen = Course::read(ctx).await?;
    let (document, evidence) = Evidence::overseen(ctx, &seen, &new.document).await?;
    let reason = check::required(&new.reason, MAX_TEXT).map_err(|fault| AppError::field("reason", fault))?;
    let action = new.action.unwrap_or(if ctx.coordinates() { Accept } else { Propose });

    let record = async |tx: &mut Tx, course: &mut Course| {
        course.must_be_as(&seen)?;
        course.must_end_at(new.last_audit)?;
        let (audited, student) = (&evidence.audited, evidence.student);
        let decisions = Decisions::locked(tx, course, Some(&document)).await?;
        let is_accepted = decisions.is_justified(audited, student);
        let refuse = |message| Err(AppError::conflict(message));
        let state = match action {
            _ if (action == Accept || is_accepted) && !ctx.coordinates() => return Err(AppError::forbidden()),
            Dismiss if decisions.justification(audited, student).is_some() => JustificationState::Dismissed,
            Dismiss => return refuse(Message::new("grades-no-justification")),
            _ if is_accepted || decisions.remedy(audited, student).is_none() => {
                return refuse(Message::new("grades-nothing-to-justify"));
            }
            // The limit never stops the coordinator from answering a proposal.
            Propose if decisions.justifications.len() >= MAX_ENTRIES => {
                return refuse(Message::new("grades-too-many-justifications").with("limit", MAX_ENTRIES));
            }
            Propose => JustificationState::Proposed,
            Accept => JustificationState::Accepted,
        };
        let position = decisions.position(audited, student);
        let entry = Justification {
            position: decisions.justifications.len() as i64 + 1,
            document,
            name: audited.group.students[student].name.clone(),
            group_name: evidence.gradebook.group_name.clone(),
            state,
            marks: marks_text(audited, student),
            grade: position.in_force(),
            computed: position.correct,
            reason,
            actor: write_ctx.actor,
            at: tx.now(),
        };
        Ok(justifications::add(tx, course.place.id, entry).await?)
    };
    Course::change(ctx, write_ctx, record).await
}
