//! Changing a branch. Pages and the API all write through here.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Branch, Command, Forecast, Hours, MAX_TICKETS_A_DAY, Refusal};
use ventanilla_store::{WriteContext, ledger};

use super::calendar::Calendar;
use super::profile::BranchProfile;
use crate::{AppError, AppResult, Context};

pub type BranchTransaction<'a> = ledger::LedgerTransaction<'a, Branch>;

/// Runs `act` on today's line. Before it, the day turns if it is over; after it, holders now at risk are warned.
pub async fn write<T: Serialize + DeserializeOwned>(
    ctx: &Context,
    write_ctx: WriteContext,
    act: impl FnOnce(&mut BranchTransaction<'_>, &Calendar) -> AppResult<T> + Send + 'static,
) -> AppResult<T> {
    let write = move |tx: &mut BranchTransaction<'_>| {
        let calendar = tx.settings::<BranchProfile>()?.calendar;
        start_day_if_due(tx, &calendar)?;
        let answer = act(tx, &calendar);
        tx.decide(forecast(tx).warn())?;
        answer
    };
    ctx.app.branches.write(ctx.place().id, write_ctx, write).await
}

/// Carries out one command that needs no forecast.
pub async fn command(ctx: &Context, write_ctx: WriteContext, command: Command) -> AppResult<()> {
    write(ctx, write_ctx, |tx, _| Ok(tx.decide(command).map(drop)?)).await
}

pub fn start_day_if_due(tx: &mut BranchTransaction<'_>, calendar: &Calendar) -> AppResult<()> {
    if tx.now() >= tx.state().hours().ends {
        tx.decide(Command::Tick { next: open_day(calendar, tx.now())? })?;
    }
    Ok(())
}

pub fn open_day(calendar: &Calendar, from: Moment) -> AppResult<Hours> {
    calendar.day_at(from).ok_or_else(|| AppError::invalid(Message::new("line-never-open")))
}

pub fn forecast<'a>(tx: &'a BranchTransaction<'_>) -> Forecast<'a> {
    Forecast::new(tx.state(), tx.now())
}

impl From<Refusal> for AppError {
    fn from(refusal: Refusal) -> Self {
        Self::conflict(match refusal {
            Refusal::NoSuchTicket | Refusal::NoSuchCounter => return Self::not_found(),
            Refusal::NotIssuingYet => Message::new("line-refusal-not-yet"),
            Refusal::Closed => Message::new("line-refusal-closed"),
            Refusal::NextDayFull => Message::new("line-refusal-next-day-full"),
            Refusal::TooManyTickets => Message::new("line-refusal-too-many").with("limit", MAX_TICKETS_A_DAY),
            Refusal::HoursOutOfOrder => Message::new("line-closes-before-opening"),
            Refusal::NotWaiting => Message::new("line-refusal-not-waiting"),
            Refusal::TimeHasCome => Message::new("line-refusal-time-has-come"),
            Refusal::NotLost => Message::new("line-refusal-not-lost"),
            Refusal::CounterEmpty => Message::new("line-refusal-counter-empty"),
            Refusal::NothingToUndo => Message::new("line-refusal-nothing-to-undo"),
        })
    }
}
