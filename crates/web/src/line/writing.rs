//! Changing a branch. Pages and the API all write through here.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Branch, Command, Forecast, Hours, MAX_TICKETS_A_DAY, Refusal};
use ventanilla_store::Origin;
use ventanilla_store::ledger;

use super::calendar::Calendar;
use super::profile::Profile;
use crate::http::{Trouble, Visit};

pub(super) type Turn<'a> = ledger::Turn<'a, Branch>;

/// Runs `act` on today's line. Before it, the day turns if it is over; after it, holders now at risk are warned.
pub(super) async fn write<T: Serialize + DeserializeOwned>(
    visit: &Visit,
    origin: Origin,
    act: impl FnOnce(&mut Turn<'_>, &Calendar) -> Result<T, Trouble> + Send + 'static,
) -> Result<T, Trouble> {
    let calendar = Profile::of(visit)?.calendar;
    let write = move |turn: &mut Turn<'_>| {
        turn_day(turn, &calendar)?;
        let answer = act(turn, &calendar);
        turn.decide(forecast(turn).warn())?;
        answer
    };
    visit.app.branches.write(visit.place().id, origin, write).await
}

/// Carries out one command that needs no forecast.
pub(super) async fn command(visit: &Visit, origin: Origin, command: Command) -> Result<(), Trouble> {
    write(visit, origin, |turn, _| Ok(turn.decide(command).map(drop)?)).await
}

pub(super) fn turn_day(turn: &mut Turn<'_>, calendar: &Calendar) -> Result<(), Trouble> {
    if turn.now() >= turn.state().hours().ends {
        turn.decide(Command::Tick { next: open_day(calendar, turn.now())? })?;
    }
    Ok(())
}

pub(super) fn open_day(calendar: &Calendar, from: Moment) -> Result<Hours, Trouble> {
    calendar.day_at(from).ok_or_else(|| Trouble::invalid(Message::new("line-never-open")))
}

pub(super) fn forecast<'a>(turn: &'a Turn<'_>) -> Forecast<'a> {
    Forecast::new(turn.state(), turn.now())
}

impl From<Refusal> for Trouble {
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
