//! Booking, moving and cancelling appointments, and checking in.

use jiff::civil::Date;
use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{BookingId, Branch, Command, DAY, Event, Forecast, HOUR, Hours, Refusal};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::attempts;
use ventanilla_store::{Actor, WriteContext};

use super::bookings::{CONTACT, Contact, hours_on};
use super::calendar::Calendar;
use super::notices::{LineNotice, News};
use super::profile::BranchProfile;
use super::services::by_code;
use super::tickets::{Issued, issued};
use super::writer::{BranchTransaction, forecast_and_write, write};
use crate::check::{self, Check};
use crate::line::messages::numbers::{Giver, Number};
use crate::notice::Notice;
use crate::{AppError, AppResult, Context};

/// How far ahead an appointment can be.
pub const DAYS_AHEAD: i64 = 90;
/// How many appointments one visitor with no account can make at a branch in a day.
const PUBLIC_BOOKINGS: i64 = 5;
const MAX_DOCUMENT_CHARS: usize = 40;

#[derive(Deserialize, ToSchema)]
pub struct NewAppointment {
    /// A service's code. By default, the first.
    pub service: Option<String>,
    /// A slot's start.
    #[schema(format = DateTime)]
    pub starts_at: String,
    pub document: String,
    /// For a confirmation and a reminder.
    pub email: Option<String>,
    /// A mobile number, for the same by SMS. Without `+`, it is of the institution's country.
    pub phone: Option<String>,
}

/// A service's slots on a date, each with its free places.
pub fn slots(
    branch: &Branch,
    calendar: &Calendar,
    code: Option<&str>,
    date: Date,
    now: Moment,
) -> AppResult<Vec<(Moment, usize)>> {
    let hours = hours_on(branch, calendar, date).filter(|hours| hours.opens.0 < now.0 + DAYS_AHEAD * DAY);
    let service = by_code(branch, code)?;
    Ok(hours.map(|hours| branch.slots(service, &hours, now)).unwrap_or_default())
}

fn hours_at(tx: &BranchTransaction<'_>, calendar: &Calendar, at: Moment) -> Result<Hours, Refusal> {
    let hours = hours_on(tx.state(), calendar, calendar.time_zone.local(at).date());
    hours.filter(|hours| hours.opens.0 < tx.now().0 + DAYS_AHEAD * DAY).ok_or(Refusal::NoSuchSlot)
}

fn start(ctx: &Context, typed: &str) -> AppResult<Result<Moment, Message>> {
    let at = BranchProfile::of(ctx)?.calendar.time_zone.read(typed);
    Ok(at.and_then(|at| at.ok_or(Message::new("line-choose-time"))))
}

/// `visitor` tells apart those who have no account, such as by their network address. A document that already has an
/// appointment is accepted like any other, so that typing someone else's blocks nobody and tells nothing.
pub async fn book(
    ctx: &Context,
    write_ctx: WriteContext,
    input: NewAppointment,
    visitor: &str,
) -> AppResult<BookingId> {
    let mut check = Check::default();
    let at = check.field("starts_at", start(ctx, &input.starts_at)?);
    let document = check.field("document", check::required(&input.document, MAX_DOCUMENT_CHARS));
    let email =
        check.field("email", input.email.as_deref().filter(|it| !it.trim().is_empty()).map(check::email).transpose());
    let number = check.field("phone", Number::read(ctx, input.phone.as_deref(), Giver::of(ctx))?);
    let ((at, document), (email, number)) = check.finish(at.zip(document).zip(email.zip(number)))?;
    let person = PersonId::new(&document);

    let subject = format!("booking/{}/{visitor}", ctx.place().id);
    let is_limited = ctx.actor == Actor::Public;
    if is_limited {
        let mut tx = ctx.app.store.begin().await?;
        if attempts::count_within(&mut tx, &subject, DAY / 1000).await? > PUBLIC_BOOKINGS {
            return Err(AppError::too_many(Message::new("line-too-many-bookings"), (DAY / 1000) as u64));
        }
        tx.commit().await?;
    }
    let mailer = ctx.clone();
    let booked = write(ctx, write_ctx, move |tx, calendar| {
        let (service, hours) = (by_code(tx.state(), input.service.as_deref())?, hours_at(tx, calendar, at)?);
        let [Event::Booked { booking }] = tx.decide(Command::Book { service, at, hours })?[..] else {
            return Err(AppError::internal("a booking gave no event"));
        };
        if email.is_some() {
            announce(&mailer, tx, booking.id, at);
        }
        tx.put_detail(CONTACT, booking.id.0, Some(&PersonId::new(&document)), &Contact { document, email });
        Ok(booking.id)
    });
    let booked = booked.await;
    if is_limited && booked.is_err() {
        let mut tx = ctx.app.store.begin().await?;
        attempts::refund(&mut tx, &subject).await?;
        tx.commit().await?;
    }
    let booking = booked?;
    if let Some(number) = number {
        number.keep_for_booking(ctx, booking, &person).await?;
    }
    Ok(booking)
}

fn announce(ctx: &Context, tx: &mut BranchTransaction<'_>, booking: BookingId, at: Moment) {
    tx.queue(LineNotice { news: News::Booked, booking, at }.job(ctx, None));
    remind(ctx, tx, booking, at);
}

/// The day before or, at shorter notice, two hours before.
pub(super) fn reminder_time(at: Moment, now: Moment) -> Option<Moment> {
    [DAY, 2 * HOUR].map(|notice| Moment(at.0 - notice)).into_iter().find(|due| due.0 > now.0 + HOUR)
}

pub(super) fn remind(ctx: &Context, tx: &mut BranchTransaction<'_>, booking: BookingId, at: Moment) {
    let job = |news| LineNotice { news, booking, at }.job(ctx, None);
    let reminder = reminder_time(at, tx.now()).zip(job(News::Reminder)).map(|(due, mut job)| {
        job.due_at = Some(due);
        job
    });
    tx.queue(reminder);
}

pub async fn move_to(ctx: &Context, write_ctx: WriteContext, booking: BookingId, starts_at: &str) -> AppResult<()> {
    let (at, mailer) = (start(ctx, starts_at)?.map_err(|fault| AppError::field("starts_at", fault))?, ctx.clone());
    write(ctx, write_ctx, move |tx, calendar| {
        if !tx.decide(Command::MoveBooking { booking, at, hours: hours_at(tx, calendar, at)? })?.is_empty() {
            announce(&mailer, tx, booking, at);
        }
        Ok(())
    })
    .await
}

pub async fn cancel(ctx: &Context, write_ctx: WriteContext, booking: BookingId) -> AppResult<()> {
    write(ctx, write_ctx, move |tx, _| {
        tx.decide(Command::CancelBooking(booking))?;
        tx.remove_detail(CONTACT, booking.0);
        Ok(())
    })
    .await
}

/// The ticket, unless its holder is late and no walk-in fits today.
pub async fn check_in(
    ctx: &Context,
    write_ctx: WriteContext,
    booking: BookingId,
    class: Class,
) -> AppResult<Option<Issued>> {
    let choose = move |forecast: &Forecast<'_>, _: &Calendar| Ok(forecast.check_in(booking, class));
    forecast_and_write(ctx, write_ctx, choose, issued).await
}
