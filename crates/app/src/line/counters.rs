//! Calling tickets to a counter.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Branch, CallAloud, Command, Event, Label, Letters, MINUTE, TicketId};
use ventanilla_store::{Actor, WriteContext};

use super::reports::history::REASON;
use super::services::by_code;
use super::writer::write;
use crate::people::staff::AccountNames;
use crate::{AppError, AppResult, Context, check};

const MAX_PAUSE_MINUTES: u32 = 720;
const RECENT_EVENTS: i64 = 500;
const MAX_REASON_CHARS: usize = 300;

#[derive(Serialize, Deserialize)]
pub struct Called {
    pub id: TicketId,
    pub number: u32,
    pub class: Class,
    #[serde(default)]
    pub letters: Letters,
    /// Its code.
    #[serde(default)]
    pub service: String,
}

/// The ticket that the last of these events calls or transfers.
fn moved(branch: &Branch, events: &[Event]) -> Option<Called> {
    let (Event::Called { ticket, .. } | Event::Transferred { ticket, .. }) = events.last()? else { return None };
    let ticket = branch.ticket(*ticket)?;
    let (Label { letters, number }, service) = (ticket.label, branch.service(ticket.service)?.code.clone());
    Some(Called { id: ticket.id, number, class: ticket.class, letters, service })
}

/// Calls nobody if nobody present waits, or outside the hours for calls.
pub async fn next(ctx: &Context, write_ctx: WriteContext, counter: u16) -> AppResult<Option<Called>> {
    write(ctx, write_ctx, move |tx, _| {
        let events = tx.decide(Command::Next(counter))?;
        Ok(moved(tx.state(), &events))
    })
    .await
}

/// Sends the counter's ticket to wait for the service with this code.
pub async fn transfer(ctx: &Context, write_ctx: WriteContext, counter: u16, code: String) -> AppResult<Called> {
    write(ctx, write_ctx, move |tx, _| {
        let events = tx.decide(Command::Transfer { counter, service: by_code(tx.state(), Some(&code))? })?;
        moved(tx.state(), &events).ok_or_else(AppError::not_found)
    })
    .await
}

/// Who made the latest call at each counter, among the day's recent ones.
pub async fn clerks(ctx: &Context) -> AppResult<HashMap<u16, String>> {
    let (ledger, place) = (&ctx.app.branches, ctx.place().id);
    let recent =
        ledger.history(place, (ledger.last_number(place).await? - RECENT_EVENTS).max(0), RECENT_EVENTS).await?;
    let (names, mut clerks) = (AccountNames::read(ctx).await?, HashMap::new());
    for recorded in recent {
        match (recorded.event, recorded.actor) {
            (Event::DayOpened { .. }, _) => clerks.clear(),
            (
                Event::Called { counter, .. }
                | Event::CalledOutOfOrder { counter, .. }
                | Event::CalledAloud { call: CallAloud { counter, .. }, .. }
                | Event::CounterResumed { counter },
                Actor::Account(clerk),
            ) => {
                clerks.extend(names.get(clerk).map(|name| (counter, name.to_owned())));
            }
            _ => {}
        }
    }
    Ok(clerks)
}

/// With no `minutes`, the counter is out of the forecast until it calls again.
pub async fn pause(ctx: &Context, write_ctx: WriteContext, counter: u16, minutes: Option<u32>) -> AppResult<()> {
    let minutes = minutes.map(|minutes| check::within(minutes, 1, MAX_PAUSE_MINUTES)).transpose();
    let minutes = minutes.map_err(|fault| AppError::field("minutes", fault))?;
    write(ctx, write_ctx, move |tx, _| {
        let until = minutes.map(|minutes| Moment((tx.now().0 / MINUTE + i64::from(minutes)) * MINUTE));
        Ok(tx.decide(Command::Pause { counter, until }).map(drop)?)
    })
    .await
}

pub async fn call_out_of_order(
    ctx: &Context,
    write_ctx: WriteContext,
    counter: u16,
    ticket: TicketId,
    reason: &str,
) -> AppResult<()> {
    let reason = check::required(reason, MAX_REASON_CHARS).map_err(|it| AppError::field("reason", it))?;
    write(ctx, write_ctx, move |tx, _| {
        tx.decide(Command::CallTicket { counter, ticket })?;
        tx.put_detail(REASON, tx.last_number(), None, &reason);
        Ok(())
    })
    .await
}
