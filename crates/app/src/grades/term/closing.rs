//! Closing a course issues its final list as a record, and locks it. Reopening supersedes that record.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::{AccountId, Actor, Tx, WriteContext, privacy};

use super::final_list::FinalList;
use super::listings;
use crate::grades::course::{Course, changed_meanwhile};
use crate::grades::decisions::MAX_TEXT;
use crate::people::staff::AccountNames;
use crate::records::{self, Ending, Record, RecordKind, Sheet};
use crate::{AppError, AppResult, Context, check};

const MAX_CLOSINGS: usize = 30;

/// Its JSON is stored for good, as is a [`Reopening`]'s. The reason for it is in its record.
#[derive(Clone, Serialize, Deserialize)]
pub struct Closing {
    pub at: Moment,
    pub by: Option<AccountId>,
    pub reopened: Option<Reopening>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reopening {
    pub at: Moment,
    pub by: Option<AccountId>,
    pub reason: String,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct NewClosing {
    /// Needed while anything is pending.
    pub reason: String,
    /// That of the final list that was looked at. If the course has changed since, it is not closed.
    pub revision: Option<i64>,
}

fn account(actor: Actor) -> Option<AccountId> {
    if let Actor::Account(account) = actor { Some(account) } else { None }
}

pub async fn close(ctx: &Context, write_ctx: WriteContext, new: NewClosing) -> AppResult<Record> {
    let reason = check::text(&new.reason, MAX_TEXT).map_err(|fault| AppError::field("reason", fault))?;
    let people = privacy::count_people(&ctx.app.store, ctx.place().id).await?;
    let (list, names) = (FinalList::read(ctx).await?, AccountNames::read(ctx).await?);
    let paper = listings::paper(&ctx.officially(), &list, (names.of(&write_ctx.actor), ctx.now()), &reason);

    let close = async |tx: &mut Tx, course: &mut Course| {
        let revision = course.settings.revision;
        // An erasure is no revision, and must not be undone by a list that was read before it.
        let has_the_same_people = privacy::count_people(&mut *tx, course.place.id).await? == people;
        if revision != list.course.settings.revision
            || new.revision.is_some_and(|seen| seen != revision)
            || !has_the_same_people
        {
            return Err(changed_meanwhile());
        }
        if list.students.is_empty() {
            return Err(AppError::conflict(Message::new("grades-nothing-to-close")));
        }
        if list.misfits > 0 {
            return Err(AppError::conflict(Message::new("grades-pending-misfit").with("count", list.misfits)));
        }
        if reason.is_empty() && !list.pending().is_empty() {
            return Err(AppError::field("reason", Message::new("grades-closing-needs-reason")));
        }
        course.settings.closings.push(Closing { at: tx.now(), by: account(write_ctx.actor), reopened: None });
        let number = course.settings.closings.len() as i64;
        records::issue(tx, course.place.id, (RecordKind::FinalList, number), paper).await?;
        Ok(number)
    };
    record(ctx, Course::change(ctx, write_ctx, close).await?).await
}

#[derive(Deserialize, ToSchema)]
pub struct NewReopening {
    pub reason: String,
}

pub async fn reopen(ctx: &Context, write_ctx: WriteContext, new: NewReopening) -> AppResult<()> {
    let reason = check::required(&new.reason, MAX_TEXT).map_err(|fault| AppError::field("reason", fault))?;
    let reopen = async |tx: &mut Tx, course: &mut Course| {
        let (place, number, at) = (course.place.id, course.settings.closings.len(), tx.now());
        match course.settings.closings.last_mut().filter(|closing| closing.reopened.is_none()) {
            None => return Err(AppError::conflict(Message::new("grades-not-closed"))),
            Some(_) if number >= MAX_CLOSINGS => {
                return Err(AppError::conflict(Message::new("grades-too-many-closings").with("limit", MAX_CLOSINGS)));
            }
            Some(closing) => closing.reopened = Some(Reopening { at, by: account(write_ctx.actor), reason }),
        }
        records::restate(
            tx,
            place,
            (RecordKind::FinalList, number as i64),
            Some(Ending::Superseded(at)),
            &HashMap::new(),
        )
        .await
    };
    Course::change_even_if_closed(ctx, write_ctx, reopen).await
}

/// Of the closing with this number, counting from 1.
pub async fn record(ctx: &Context, number: i64) -> AppResult<Record> {
    Record::find(ctx, RecordKind::FinalList, number).await
}

/// The record that stands, with the sheets of the groups that the caller oversees.
pub async fn sheets(ctx: &Context) -> AppResult<(Record, Vec<Sheet>)> {
    let list = FinalList::read(ctx).await?;
    if !list.course.is_closed() {
        return Err(AppError::conflict(Message::new("grades-not-closed")));
    }
    let record = record(ctx, list.course.settings.closings.len() as i64).await?;
    let own: HashSet<_> = list.students.iter().map(|student| PersonId::new(&student.document)).collect();
    let mut sheets = record.sheets(ctx).await?;
    sheets.retain(|sheet| ctx.coordinates() || own.iter().any(|student| sheet.people.contains(student.key())));
    Ok((record, sheets))
}
