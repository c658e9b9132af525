//! Changing a branch. Pages and the API all write through here.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Branch, Command, Event, Forecast, Hours, MAX_TICKETS_A_DAY, Refusal};
use ventanilla_sheets::words::Message;
use ventanilla_store::{Actor, Clock, WriteContext, ledger};

use super::bookings::CONTACT;
use super::calendar::Calendar;
use super::forecasts;
use super::notices::{LineNotice, News};
use super::profile::BranchProfile;
use crate::notice::Notice;
use crate::{AppError, AppResult, Context};

pub type BranchTransaction<'a> = ledger::LedgerTransaction<'a, Branch>;

/// Runs `act` on today's line. Before it, the day turns if it is over; after it, holders now at risk are warned.
pub async fn write<T: Serialize + DeserializeOwned>(
    ctx: &Context,
    write_ctx: WriteContext,
    act: impl FnOnce(&mut BranchTransaction<'_>, &Calendar) -> AppResult<T> + Send + 'static,
) -> AppResult<T> {
    let clock = ctx.app.store.clock().clone();
    let write = move |tx: &mut BranchTransaction<'_>| {
        let calendar = tx.settings::<BranchProfile>()?.calendar;
        start_day_if_due(tx, &calendar, &clock)?;
        act(tx, &calendar)
    };
    let answer = ctx.app.branches.write(ctx.place().id, write_ctx, write).await?;
    // The write stands whatever becomes of this, and the next one warns whoever is left out.
    if let Err(error) = warn(ctx).await {
        tracing::warn!(cause = error.for_log(), "holders at risk were not warned");
    }
    Ok(answer)
}

async fn warn(ctx: &Context) -> AppResult<()> {
    let (branches, place, simulation) = (&ctx.app.branches, ctx.place().id, forecasts::simulation(ctx).await?);
    if simulation.is_doubtful()
        && let Some(warning) =
            branches.watch(place).read(|branch, now| Forecast::reading(branch, now, simulation).warn()).await?
    {
        branches.write(place, WriteContext::by(Actor::System), |tx| Ok(tx.decide(warning).map(drop)?)).await?;
    }
    Ok(())
}

/// Carries out the command that `choose` makes from the forecast, and answers with what `then` makes of the outcome.
pub(super) async fn forecast_and_write<T: Serialize + DeserializeOwned>(
    ctx: &Context,
    write_ctx: WriteContext,
    choose: impl FnOnce(&Forecast<'_>, &Calendar) -> AppResult<Command> + Send + 'static,
    then: impl FnOnce(&Branch, Result<Vec<Event>, Refusal>) -> AppResult<T> + Send + 'static,
) -> AppResult<T> {
    let simulation = forecasts::simulation(ctx).await?;
    write(ctx, write_ctx, move |tx, calendar| {
        let command = choose(&Forecast::reading(tx.state(), tx.now(), simulation), calendar)?;
        let outcome = tx.decide(command);
        then(tx.state(), outcome)
    })
    .await
}

/// A write that may close the branch at times that were booked. It tells those people, and says how many they are.
pub(super) async fn change_hours(
    ctx: &Context,
    write_ctx: WriteContext,
    act: impl FnOnce(&mut BranchTransaction<'_>, &Calendar) -> AppResult<()> + Send + 'static,
) -> AppResult<usize> {
    let mailer = ctx.clone();
    let affected = write(ctx, write_ctx, move |tx, old| {
        let before = super::bookings::stranded(tx, old);
        let times: HashMap<_, _> = tx.state().bookings().map(|booking| (booking.id, booking.at)).collect();
        act(tx, old)?;
        let shifted = Vec::from_iter(tx.state().bookings().filter(|it| times.get(&it.id) != Some(&it.at)).copied());
        shifted.into_iter().for_each(|booking| super::appointments::remind(&mailer, tx, booking.id, booking.at));
        let mut affected = super::bookings::stranded(tx, &tx.settings::<BranchProfile>()?.calendar);
        affected.retain(|booking| before.iter().all(|it| it.id != booking.id));
        tx.queue(
            affected
                .iter()
                .filter_map(|it| LineNotice { news: News::Closed, booking: it.id, at: it.at }.job(&mailer, None)),
        );
        Ok(Some(affected.len()))
    });
    Ok(affected.await?.unwrap_or(0))
}

/// Carries out one command that needs no forecast.
pub async fn command(ctx: &Context, write_ctx: WriteContext, command: Command) -> AppResult<()> {
    write(ctx, write_ctx, |tx, _| Ok(tx.decide(command).map(drop)?)).await
}

/// Also deletes who had the appointments that are over. If the clock is in doubt that waits for a later day, so that
/// a rewind can bring them back whole.
pub fn start_day_if_due(tx: &mut BranchTransaction<'_>, calendar: &Calendar, clock: &Clock) -> AppResult<()> {
    let ends = tx.state().hours().ends;
    if tx.now() < ends {
        return Ok(());
    }
    let mut over: Vec<_> = tx.state().bookings().map(|booking| booking.id).collect();
    let events = tx.decide(Command::Tick { next: open_day(calendar, tx.now())? })?;

    if let [Event::DayOpened { last_booking, .. }, ..] = events[..]
        && !clock.doubts(ends)
    {
        over.retain(|booking| tx.state().booking(*booking).is_none());
        over.into_iter().for_each(|booking| tx.remove_detail(CONTACT, booking.0));
        let oldest = tx.state().bookings().map(|booking| booking.id.0).min();
        tx.remove_details_before(CONTACT, oldest.unwrap_or(last_booking.0 + 1));
    }
    Ok(())
}

pub fn open_day(calendar: &Calendar, from: Moment) -> AppResult<Hours> {
    calendar.day_at(from).ok_or_else(|| AppError::invalid(Message::new("line-never-open")))
}

impl From<Refusal> for AppError {
    fn from(refusal: Refusal) -> Self {
        Self::conflict(match refusal {
            Refusal::NoSuchTicket | Refusal::NoSuchCounter | Refusal::NoSuchService | Refusal::NoSuchBooking => {
                return Self::not_found();
            }
            Refusal::UnsoundServices | Refusal::ServiceInUse(_) => Message::new("field-invalid"),
            Refusal::NoSuchSlot => return Self::field("starts_at", Message::new("line-refusal-no-slot")),
            Refusal::SlotFull => Message::new("line-refusal-slot-full"),
            Refusal::NotToday => Message::new("line-refusal-not-today"),
            Refusal::CheckedIn => Message::new("line-refusal-checked-in"),
            Refusal::SameService => Message::new("line-refusal-same-service"),
            Refusal::NotOpenToday => Message::new("line-refusal-not-open-today"),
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

/// The day is over at this branch. Every write turns the day first, so this one has nothing else to do.
pub(crate) async fn tick(ctx: &Context) -> AppResult<()> {
    write(ctx, ctx.write_ctx(), |_, _| Ok(())).await
}
