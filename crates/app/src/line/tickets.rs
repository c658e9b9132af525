//! Issuing tickets, and what their holders can do.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Branch, Command, Event, Forecast, Label, Letters, Promise, Refusal, TicketId};
use ventanilla_store::WriteContext;

use super::calendar::Calendar;
use super::services::by_code;
use super::writer::{command, forecast_and_write, open_day};
use crate::line::messages::numbers::{Giver, Number};
use crate::{AppError, AppResult, Context, Destination};

#[derive(Serialize, Deserialize)]
pub struct Issued {
    pub id: TicketId,
    pub number: u32,
    pub promise: Promise,
    #[serde(default)]
    pub letters: Letters,
    /// Its code.
    #[serde(default)]
    pub service: String,
}

/// What someone asks the kiosk for.
#[derive(Clone, Deserialize, ToSchema)]
pub struct NewTicket {
    /// `senior` or `ordinary`.
    #[schema(value_type = String, example = "ordinary")]
    pub class: Class,
    /// A service's code. By default, the first.
    pub service: Option<String>,
    /// A mobile number, to be told by SMS when to come back. Without `+`, it is of the institution's country.
    pub phone: Option<String>,
}

/// A ticket for today, or none if it does not fit. Being turned away is an answer, so a retry counts nobody twice.
pub async fn issue(ctx: &Context, write_ctx: WriteContext, wanted: NewTicket) -> AppResult<Option<Issued>> {
    let number =
        Number::read(ctx, wanted.phone.as_deref(), Giver::of(ctx))?.map_err(|fault| AppError::field("phone", fault))?;
    let choose = move |forecast: &Forecast<'_>, _: &Calendar| {
        Ok(forecast.issue(by_code(forecast.branch(), wanted.service.as_deref())?, wanted.class))
    };
    let issued = forecast_and_write(ctx, write_ctx, choose, issued).await?;
    if let Some((ticket, number)) = issued.as_ref().zip(number) {
        number.keep_for_ticket(ctx, ticket.id).await?;
    }
    Ok(issued)
}

/// The same, for a button. Someone who is refused and presses it again counts once. `press`, unless it is empty, is
/// the name under which the kiosk would report this ticket if it never got the answer.
pub async fn issue_at_a_press(
    ctx: &Context,
    write_ctx: WriteContext,
    wanted: NewTicket,
    press: &str,
) -> AppResult<Option<TicketId>> {
    let stamp = (!press.is_empty())
        .then(|| super::outages::stamp(ctx, press, wanted.service.as_deref().unwrap_or_default(), wanted.class));
    let stamped = move |branch: &Branch| Some(branch.ticket_stamped(stamp?)?.id);
    let is_refused_again = super::forecasts::read(ctx, |forecast| {
        let (branch, service) = (forecast.branch(), by_code(forecast.branch(), wanted.service.as_deref())?);
        let is_refused = || branch.is_issuing_stopped() || forecast.offer(service, wanted.class).is_none();
        AppResult::Ok(branch.has_just_turned_away(forecast.now()) && stamped(branch).is_none() && is_refused())
    });
    if is_refused_again.await?? {
        return Ok(None);
    }
    let choose = move |forecast: &Forecast<'_>, _: &Calendar| {
        Ok(match (forecast.issue(by_code(forecast.branch(), wanted.service.as_deref())?, wanted.class), stamp) {
            (Command::Issue { service, class, promise }, Some(stamp)) => {
                Command::Press { stamp, service, class, promise }
            }
            (command, _) => command,
        })
    };
    let ticket = move |branch: &Branch, outcome| Ok(issued(branch, outcome)?.map(|it| it.id).or(stamped(branch)));
    forecast_and_write(ctx, write_ctx, choose, ticket).await
}

/// A ticket for the next open day, or none if that is full too.
pub async fn reserve(ctx: &Context, write_ctx: WriteContext, wanted: NewTicket) -> AppResult<Option<Issued>> {
    let choose = move |forecast: &Forecast<'_>, calendar: &Calendar| {
        let (service, class) = (by_code(forecast.branch(), wanted.service.as_deref())?, wanted.class);
        let next_day = open_day(calendar, forecast.branch().hours().ends)?;
        Ok(Command::Reserve { service, class, promise: forecast.offer_on(next_day, service, class) })
    };
    forecast_and_write(ctx, write_ctx, choose, issued).await
}

pub(super) fn issued(branch: &Branch, outcome: Result<Vec<Event>, Refusal>) -> AppResult<Option<Issued>> {
    let events = match outcome {
        Err(Refusal::Closed | Refusal::NextDayFull) => return Ok(None),
        events => events?,
    };
    let ticket = events.iter().find_map(|event| match *event {
        Event::Issued { ticket, .. } | Event::Reserved { ticket, .. } => branch.ticket(ticket),
        _ => None,
    });
    Ok(ticket.and_then(|ticket| {
        let (Label { letters, number }, service) = (ticket.label, branch.service(ticket.service)?.code.clone());
        Some(Issued { id: ticket.id, number, promise: ticket.promise?, letters, service })
    }))
}

pub fn private_page(ctx: &Context, ticket: TicketId) -> Destination {
    Destination::Ticket { ticket, key: ctx.app.signer.link(ctx.place().id, &link_item(ticket)) }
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
    match action {
        HolderAction::StepOut => {
            let choose = move |forecast: &Forecast<'_>, _: &Calendar| {
                let until =
                    forecast.branch().ticket(ticket).and_then(|it| super::standing::step_out_until(forecast, it));
                Ok(Command::StepOut { ticket, until: until.unwrap_or_default() })
            };
            forecast_and_write(ctx, write_ctx, choose, |_, outcome| Ok(outcome.map(drop)?)).await
        }
        HolderAction::ComeBack => command(ctx, write_ctx, Command::ComeBack(ticket)).await,
        HolderAction::GiveUp => command(ctx, write_ctx, Command::GiveUp(ticket)).await,
    }
}
