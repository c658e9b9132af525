//! Calling tickets to a counter.

use serde::{Deserialize, Serialize};
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Event, Ticket, TicketId};
use ventanilla_store::WriteContext;

use super::history::REASON;
use super::writer::write;
use crate::{AppError, AppResult, Context, check};

const MAX_REASON_CHARS: usize = 300;

#[derive(Serialize, Deserialize)]
pub struct Called {
    pub id: TicketId,
    pub number: u32,
    pub class: Class,
}

/// Calls nobody if nobody present waits, or outside the hours for calls.
pub async fn next(ctx: &Context, write_ctx: WriteContext, counter: u16) -> AppResult<Option<Called>> {
    write(ctx, write_ctx, move |tx, _| {
        let events = tx.decide(Command::Next(counter))?;
        let called =
            if let Some(Event::Called { ticket, .. }) = events.last() { tx.state().ticket(*ticket) } else { None };
        Ok(called.map(|&Ticket { id, number, class, .. }| Called { id, number, class }))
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
