//! The paths of a branch's pages that take a parameter.

use std::borrow::Borrow;
use std::fmt::Display;

use ventanilla_app::line::tickets;
use ventanilla_rules::line::live::{BookingId, TicketId};

use crate::http::RequestContext;

/// A ticket's private page.
pub(crate) fn phone(ctx: &RequestContext, ticket: TicketId) -> String {
    ctx.path_to(tickets::private_page(ctx, ticket))
}

pub(crate) fn counter(ctx: &RequestContext, number: impl Display) -> String {
    ctx.path(format!("/counters/{number}"))
}

pub(crate) fn slip(ctx: &RequestContext, ticket: impl Display) -> String {
    ctx.path(format!("/tickets/{ticket}"))
}

/// Where a holder types their mobile number at the kiosk.
pub(crate) fn number_pad(ctx: &RequestContext, ticket: impl Borrow<TicketId>) -> String {
    slip(ctx, ticket.borrow().0) + "/phone"
}

pub(crate) fn kiosk_holder(ctx: &RequestContext, ticket: impl Display) -> String {
    ctx.path(format!("/kiosk/holder/{ticket}"))
}

/// The story of the ticket that had a label on a date.
pub(crate) fn record(ctx: &RequestContext, date: impl Display, label: impl Display) -> String {
    ctx.path(format!("/records?day={date}&ticket={label}"))
}

pub(crate) fn staff_appointment(ctx: &RequestContext, booking: impl Borrow<BookingId>) -> String {
    ctx.path(format!("/appointments/{}", booking.borrow().0))
}

/// An appointment's private page.
pub(crate) fn appointment(ctx: &RequestContext, booking: impl Borrow<BookingId>) -> String {
    ctx.path_to(ventanilla_app::line::bookings::private_page(ctx, *booking.borrow()))
}
