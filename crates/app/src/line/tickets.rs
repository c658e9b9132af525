//! Issuing tickets, and what their holders can do.

use serde::{Deserialize, Serialize};
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Event, Forecast, Promise, Refusal, TicketId};
use ventanilla_store::WriteContext;

use super::writer::{forecast, open_day, write};
use crate::{AppResult, Context};

#[derive(Serialize, Deserialize)]
pub struct Issued {
    pub id: TicketId,
    pub number: u32,
    pub promise: Promise,
}

/// A ticket for today, or none if it does not fit. Being turned away is an answer, so a retry counts nobody twice.
pub async fn issue(ctx: &Context, write_ctx: WriteContext, class: Class) -> AppResult<Option<Issued>> {
    write(ctx, write_ctx, move |tx, _| match tx.decide(forecast(tx).issue(class)) {
        Err(Refusal::Closed) => Ok(None),
        events => Ok(issued(&events?)),
    })
    .await
}

/// A ticket for the next open day, or none if that is full too.
pub async fn reserve(ctx: &Context, write_ctx: WriteContext, class: Class) -> AppResult<Option<Issued>> {
    write(ctx, write_ctx, move |tx, calendar| {
        let next_day = open_day(calendar, tx.state().hours().ends)?;
        match tx.decide(Forecast::reserve(tx.state(), class, next_day, tx.now())) {
            Err(Refusal::NextDayFull) => Ok(None),
            events => Ok(issued(&events?)),
        }
    })
    .await
}

fn issued(events: &[Event]) -> Option<Issued> {
    match *events.last()? {
        Event::Issued { ticket: id, number, promise, .. } | Event::Reserved { ticket: id, number, promise, .. } => {
            Some(Issued { id, number, promise })
        }
        _ => None,
    }
}

/// The private page of a ticket, within its branch.
pub fn private_page(ctx: &Context, ticket: TicketId) -> String {
    format!("/t/{}/{}", ticket.0, ctx.app.signer.link(ctx.place().id, &link_item(ticket)))
}

fn link_item(ticket: TicketId) -> String {
    format!("ticket/{}", ticket.0)
}

/// Whether `key` is that of the ticket's private page.
pub fn opens(ctx: &Context, ticket: TicketId, key: &str) -> bool {
    ctx.app.signer.opens(ctx.place().id, &link_item(ticket), key)
}

/// What a holder can ask for: by phone, at the kiosk or through staff.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HolderAction {
    StepOut,
    ComeBack,
    GiveUp,
}

pub async fn act_for_holder(
    ctx: &Context,
    write_ctx: WriteContext,
    ticket: TicketId,
    action: HolderAction,
) -> AppResult<()> {
    write(ctx, write_ctx, move |tx, _| {
        let command = match action {
            HolderAction::StepOut => forecast(tx).step_out(ticket),
            HolderAction::ComeBack => Command::ComeBack(ticket),
            HolderAction::GiveUp => Command::GiveUp(ticket),
        };
        Ok(tx.decide(command).map(drop)?)
    })
    .await
}
