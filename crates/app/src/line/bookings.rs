//! What is known of an appointment: whose it is, its link and its code, and whether its time still holds.

use std::collections::HashMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ventanilla_rules::line::live::{Booking, BookingId, Branch, Hours, Status};
use ventanilla_store::details;

use super::calendar::Calendar;
use super::writer::BranchTransaction;
use crate::{AppResult, Context, Destination};

/// The kind of detail that says who has an appointment. It is deleted when that is cancelled or its day ends.
pub(crate) const CONTACT: &str = "appointment";

#[derive(Serialize, Deserialize)]
pub struct Contact {
    pub document: String,
    pub email: Option<String>,
}

/// The hours of a date, with any closing that the manager has set for the current day.
pub fn hours_on(branch: &Branch, calendar: &Calendar, date: Date) -> Option<Hours> {
    let is_current = calendar.time_zone.local(branch.hours().opens).date() == date;
    if is_current { Some(branch.hours().clone()) } else { calendar.hours_on(date) }
}

/// Whether the branch will be closed at the time of an appointment that is yet to be called.
pub fn is_stranded(branch: &Branch, calendar: &Calendar, booking: &Booking) -> bool {
    let hours = hours_on(branch, calendar, calendar.time_zone.local(booking.at).date());
    let is_waiting =
        |ticket| branch.ticket(ticket).is_some_and(|it| it.status == Status::Waiting && it.first_called.is_none());
    booking.ticket.is_none_or(is_waiting)
        && hours.is_none_or(|hours| hours.next_open(booking.at) != booking.at || booking.at >= hours.last_closing())
}

/// The appointments to come at whose times the branch will be closed.
pub(super) fn stranded(tx: &BranchTransaction<'_>, calendar: &Calendar) -> Vec<Booking> {
    tx.state().bookings().filter(|it| it.at > tx.now() && is_stranded(tx.state(), calendar, it)).copied().collect()
}

pub async fn contacts(ctx: &Context, bookings: &[Booking]) -> AppResult<HashMap<i64, Contact>> {
    Ok(details::many(&ctx.app.store, ctx.place().id, CONTACT, bookings.iter().map(|it| it.id.0).collect()).await?)
}

fn key(ctx: &Context, item: &str, booking: BookingId) -> String {
    ctx.app.signer.link(ctx.place().id, &format!("{item}/{}", booking.0))
}

pub fn private_page(ctx: &Context, booking: BookingId) -> Destination {
    Destination::Appointment { booking, key: key(ctx, "appointment", booking) }
}

pub fn opens(ctx: &Context, booking: BookingId, key: &str) -> bool {
    ctx.app.signer.opens(ctx.place().id, &format!("appointment/{}", booking.0), key)
}

/// The six digits that its holder types at the kiosk. The last three are its id's, which keeps a day's codes apart.
pub fn code(ctx: &Context, booking: BookingId) -> String {
    let secret = key(ctx, "appointment-code", booking).bytes().fold(0, |sum, byte| (sum * 31 + u32::from(byte)) % 900);
    format!("{}{:03}", 100 + secret, booking.0 % 1000)
}
