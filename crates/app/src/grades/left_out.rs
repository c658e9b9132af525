//! Students whom a new version leaves out after they have seen their grade. It stands until the coordinator takes it away.

use std::collections::HashSet;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::PersonId;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::omissions::{self, Omission, OmissionState};
use ventanilla_store::{Actor, Tx, WriteContext};

use super::course::Course;
use super::evidence::Evidence;
use super::{roll, roster};
use crate::{AppError, AppResult, Context};

/// `students` were in `gradebook`, and are not in the version that follows it.
pub(super) async fn note(
    tx: &mut Tx,
    course: &Course,
    gradebook: i64,
    students: &[&str],
    actor: Actor,
) -> AppResult<()> {
    if course.settings.publication.is_none() && !course.settings.was_published {
        return Ok(());
    }
    let (at, mut documents) = (tx.now(), HashSet::new());
    for id in students {
        documents.insert(roster::person(&mut *tx, course.place.id, id).await?);
    }
    let omission = |document| Omission { document, gradebook, state: OmissionState::Undecided, actor, at };
    Ok(omissions::put(tx, course.place.id, documents.into_iter().map(omission)).await?)
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum LeftOutAction {
    /// The grade of the last version that had them stands.
    Keep,
    /// They have no grade in the course, unless a later version has them.
    Remove,
}

#[derive(Deserialize, ToSchema)]
pub struct LeftOutDecision {
    pub documents: Vec<String>,
    pub action: LeftOutAction,
}

pub async fn decide(ctx: &Context, write_ctx: WriteContext, decision: LeftOutDecision) -> AppResult<()> {
    if decision.documents.is_empty() {
        return Err(AppError::field("documents", Message::new("list-none-chosen")));
    }
    let state = match decision.action {
        LeftOutAction::Keep => OmissionState::Kept,
        LeftOutAction::Remove => OmissionState::Removed,
    };
    let decide = async |tx: &mut Tx, course: &mut Course| {
        let place = course.place.id;
        for typed in &decision.documents {
            let document: PersonId = roster::person(&mut *tx, place, typed).await?;
            let audit = Evidence::current_audit(&mut *tx, course, &document).await?;
            let is_listed =
                audit.and_then(|it| course.gradebook(it.gradebook)).is_some_and(|it| roll::is_current(course, it));
            let Some(omission) = omissions::about(&mut *tx, place, Some(&document)).await?.pop().filter(|_| !is_listed)
            else {
                return Err(AppError::conflict(
                    Message::new("grades-not-left-out").with("student", Problem::quote(typed)),
                ));
            };
            let decided = Omission { state, actor: write_ctx.actor, at: tx.now(), ..omission };
            omissions::put(tx, place, std::iter::once(decided)).await?;
        }
        Ok(())
    };
    Course::change(ctx, write_ctx, decide).await
}
