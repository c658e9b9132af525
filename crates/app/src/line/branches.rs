//! Creating a branch, and changing its hours.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Command, Hours, Refusal, Settings};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::ClockTime;
use ventanilla_store::{PlaceId, WriteContext};

use super::calendar::{Calendar, Opening, closing_time};
use super::profile::{BranchProfile, MAX_COUNTERS, MAX_SERVICE_MINUTES};
use super::writer::{BranchTransaction, change_hours, open_day, start_day_if_due};
use crate::check::{self, Check};
use crate::edits::{Seen, Version};
use crate::{AppError, AppResult, Context};

#[derive(Deserialize, ToSchema)]
pub struct NewBranch {
    /// Its name in links. If left out, it is made from `name`.
    slug: Option<String>,
    name: String,
    /// The institution's, if left out.
    #[schema(example = "America/Costa_Rica")]
    time_zone: Option<String>,
    #[schema(example = "08:00")]
    opens: String,
    /// Up to `24:00`.
    #[schema(example = "16:00")]
    closes: String,
    counters: u32,
    service_minutes: u32,
    /// The days of the week on which it opens, from 1 for Monday to 7 for Sunday. By default, all.
    pub open_days: Option<Vec<u8>>,
}

pub async fn create(ctx: &Context, write_ctx: WriteContext, input: NewBranch) -> AppResult<PlaceId> {
    let mut check = Check::default();
    let slug = crate::office::slug::choose(
        ctx,
        &mut check,
        ventanilla_store::places::Desk::Line,
        input.slug.as_deref(),
        &input.name,
    )
    .await?;
    let name = check.field("name", check::name(&input.name));
    let calendar = read_calendar(ctx, &mut check, &input);
    let settings = read_settings(&mut check, &input);
    let ((slug, name), (calendar, settings)) = check.finish(slug.zip(name).zip(calendar.zip(settings)))?;
    open(ctx, write_ctx, &slug, &name, BranchProfile::new(calendar), settings).await
}

fn read_calendar(ctx: &Context, check: &mut Check, input: &NewBranch) -> Option<Calendar> {
    let zone =
        check.field("time_zone", check::zone(input.time_zone.as_deref().unwrap_or(ctx.institution.time_zone.name())));
    let opens = check.field("opens", input.opens.parse::<ClockTime>());
    let closes = check.field("closes", closing_time(&input.closes));
    let days = input.open_days.clone().unwrap_or_else(|| (1..=7).collect());
    let are_weekdays = !days.is_empty() && days.iter().all(|day| (1..=7).contains(day));
    check.field("open_days", are_weekdays.then_some(()).ok_or(Message::new("line-expected-days")));
    let opening = check.field("closes", Opening::new(opens?, closes?))?;
    let week = [1, 2, 3, 4, 5, 6, 7].map(|day| days.contains(&day).then_some(opening));
    Some(Calendar::new(zone?, week))
}

fn read_settings(check: &mut Check, input: &NewBranch) -> Option<Settings> {
    let counters = check.field("counters", check::within(input.counters, 1, MAX_COUNTERS));
    let minutes = check.field("service_minutes", check::within(input.service_minutes, 1, MAX_SERVICE_MINUTES));
    Some(Settings { counters: counters? as u16, service_seconds: minutes? * 60, ..Settings::default() })
}

/// Stores a branch whose values are known to be sound, and starts its first day.
pub async fn open(
    ctx: &Context,
    write_ctx: WriteContext,
    slug: &str,
    name: &str,
    profile: BranchProfile,
    settings: Settings,
) -> AppResult<PlaceId> {
    let stored = serde_json::to_value(&profile).map_err(AppError::internal)?;
    let first = |tx: &mut BranchTransaction<'_>| {
        tx.decide(Command::Configure(settings))?;
        start_day_if_due(tx, &profile.calendar, ctx.app.store.clock())
    };
    ctx.app.branches.create(write_ctx, slug, name, stored, first).await
}

/// New hours apply at once. Tickets for a day that is now closed move to the next open one, and back if it reopens. A
/// day that is under way is closed, and never swapped for another.
pub(super) fn follow_calendar(tx: &mut BranchTransaction<'_>, old: &Calendar, new: &Calendar) -> AppResult<()> {
    let (now, today) = (tx.now(), tx.state().hours().clone());
    // A day whose hours are over is not worth going back to.
    let current = |calendar| match open_day(calendar, now)? {
        hours if now >= hours.closes && !hours.is_same_day(&today) => open_day(calendar, hours.ends),
        hours => Ok(hours),
    };
    let (usual, hours, next) = (current(old)?, current(new)?, open_day(old, today.ends)?);
    if now >= today.issues_from && hours.issues_from >= today.ends {
        if !new.is_open_on(old.date_of(&today)) {
            tx.decide(Command::Close)?;
        }
    } else if usual != hours {
        let hours = if usual.is_same_day(&today) && hours.is_same_day(&today) {
            today.following(&usual, hours)
        } else if hours.is_same_day(&today) && today.opens < today.closes {
            hours
        } else {
            Hours { opens: now.clamp(hours.opens, hours.closes), ..hours }
        };
        tx.decide(Command::ChangeHours(hours))?;
    }
    tx.decide(Command::MoveReservations { from: next, to: open_day(new, tx.state().hours().ends)? })?;
    if old.time_zone.name() != new.time_zone.name() {
        let same_clock =
            |at| Some(Moment(new.time_zone.0.to_timestamp(old.time_zone.local(at)).ok()?.as_millisecond()));
        let times = tx.state().bookings().filter_map(|booking| Some((booking.id, same_clock(booking.at)?))).collect();
        tx.decide(Command::ShiftBookings(times))?;
    }
    Ok(())
}

pub fn closing_version(hours: &Hours) -> Version {
    Version::of(&hours.closes)
}

/// Moves today's closing to a typed time.
pub async fn close_at(ctx: &Context, write_ctx: WriteContext, seen: Seen, typed: &str) -> AppResult<usize> {
    let time = closing_time(typed).map_err(|fault| AppError::field("closes", fault))?;
    change_hours(ctx, write_ctx, move |tx, calendar| {
        let hours = tx.state().hours().clone();
        seen.must_be(&closing_version(&hours))?;
        let usual =
            calendar.hours_on(calendar.date_of(&hours)).filter(|_| tx.now() >= hours.starts().min(hours.issues_from));
        let usual = usual.ok_or(Refusal::NotOpenToday)?;
        // A day that was closed before it opened gets its opening back.
        let hours = if hours.opens == hours.closes { usual } else { hours };
        let closes = calendar.moment(calendar.date_of(&hours), time);
        let closes = closes.filter(|closes| *closes > hours.opens.max(tx.now()));
        let closes = closes.ok_or_else(|| AppError::field("closes", Message::new("line-closing-is-past")))?;
        Ok(tx.decide(Command::ChangeHours(Hours { closes: closes.min(hours.ends), ..hours })).map(drop)?)
    })
    .await
}

pub async fn close_now(ctx: &Context, write_ctx: WriteContext) -> AppResult<usize> {
    change_hours(ctx, write_ctx, |tx, _| Ok(tx.decide(Command::Close).map(drop)?)).await
}
