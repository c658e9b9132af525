//! The choices that people made about columns, which are remembered for their next upload.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::{Assigned, Assignment};
use ventanilla_files::grades::same_group;
use ventanilla_sheets::words::Message;
use ventanilla_store::{Tx, WriteContext};

use crate::edits::{Seen, Version};
use crate::grades::course::{Course, Remembered};
use crate::{AppError, AppResult, Context};

const MAX_REMEMBERED: usize = 2000;

/// The coordinator's choices, then those of the groups being handed in, as far as they are known.
pub(crate) fn remembered(ctx: &Context, course: &Course, chosen: Option<&str>) -> Vec<Assignment> {
    let is_own = |group: &str| chosen.map_or(!ctx.coordinates() && ctx.oversees(group), |it| same_group(it, group));
    let mut holding: Vec<_> =
        course.settings.remembered.iter().filter(|it| it.group.as_deref().is_none_or(is_own)).collect();
    holding.sort_by_key(|remembered| remembered.group.is_some());
    holding.into_iter().map(|remembered| remembered.assignment.clone()).collect()
}

/// The coordinator's choices hold for the course, and a professor's for these groups.
pub(crate) fn remember(ctx: &Context, course: &mut Course, assignments: &[Assignment], groups: &[&str]) {
    let groups = if ctx.coordinates() { vec![None] } else { groups.iter().map(|it| Some((*it).to_owned())).collect() };
    let all = &mut course.settings.remembered;
    for (group, assignment) in groups.iter().flat_map(|group| assignments.iter().map(move |it| (group, it))) {
        all.retain(|old| (&old.group, &old.assignment.column) != (group, &assignment.column));
        all.push(Remembered { group: group.clone(), assignment: assignment.clone() });
    }
    all.drain(..all.len().saturating_sub(MAX_REMEMBERED));
}

/// The choices that the visitor may change: a professor's are those of their groups.
pub fn changeable<'c>(ctx: &Context, course: &'c Course) -> Vec<&'c Remembered> {
    course.settings.remembered.iter().filter(|it| may_change(ctx, it.group.as_deref())).collect()
}

pub fn version(ctx: &Context, course: &Course) -> Version {
    Version::of(&changeable(ctx, course))
}

fn may_change(ctx: &Context, group: Option<&str>) -> bool {
    group.map_or(ctx.coordinates(), |group| ctx.oversees(group))
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct ColumnChoice {
    /// Null for one that holds for the whole course.
    pub group: Option<String>,
    pub column: String,
    /// As in an upload's `assign`. Null forgets the choice, so that the next upload asks again.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(value_type = Option<Value>, required)]
    pub to: Option<Assigned>,
}

/// The changes hold from the next upload on.
pub async fn change(ctx: &Context, write_ctx: WriteContext, seen: Seen, choices: Vec<ColumnChoice>) -> AppResult<()> {
    if !choices.iter().all(|choice| may_change(ctx, choice.group.as_deref())) {
        return Err(AppError::forbidden());
    }
    let change = async |_: &mut Tx, course: &mut Course| {
        seen.must_be(&version(ctx, course))?;
        let policy = course.policy(None)?.policy;
        let all = &mut course.settings.remembered;
        for ColumnChoice { group, column, to } in choices {
            let position = all.iter().position(|it| (&it.group, &it.assignment.column) == (&group, &column));
            let position = position.ok_or_else(AppError::not_found)?;
            match to {
                None => drop(all.remove(position)),
                Some(to) if to == all[position].assignment.to => {}
                Some(Assigned::Category(name)) if policy.categories.iter().all(|it| it.name != name) => {
                    return Err(AppError::field("to", Message::new("field-invalid")));
                }
                Some(to) => all[position].assignment.to = to,
            }
        }
        Ok(())
    };
    Course::change(ctx, write_ctx, change).await
}

pub async fn forget_all(ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
    let forget = async |_: &mut Tx, course: &mut Course| {
        course.settings.remembered.clear();
        Ok(())
    };
    Course::change(ctx, write_ctx, forget).await
}
