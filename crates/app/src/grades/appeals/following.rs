//! Keeping each open appeal with its student's group.

use ventanilla_rules::grades::AppealState;
use ventanilla_store::Tx;
use ventanilla_store::grades::{Gradebook, appeals};

use crate::grades::course::Course;
use crate::grades::evidence::Evidence;
use crate::{AppResult, Context};

/// Moves each open appeal to the group that its student is now in, and gives one that came before the gradebook its
/// evidence. A professor cannot take an appeal that was entered for another group and is still waiting.
pub(crate) async fn follow_students(ctx: &Context, tx: &mut Tx, course: &Course) -> AppResult<()> {
    for appeal in appeals::about(&mut *tx, course.place.id, None).await? {
        let may_move = match appeal.audit {
            Some(_) => appeal.state == AppealState::Open,
            None => appeal.group_name.as_deref().is_none_or(|typed| ctx.oversees(typed)),
        };
        if may_move
            && let Some(audit) = Evidence::current_audit(&mut *tx, course, &appeal.document).await?
            && let Some(Gradebook { group_name, .. }) = course.gradebook(audit.gradebook)
            && (appeal.audit.is_none() || appeal.group_name.as_ref() != Some(group_name))
        {
            appeals::attach(tx, course.place.id, appeal.number, group_name, appeal.audit.unwrap_or(audit.number))
                .await?;
        }
    }
    Ok(())
}
