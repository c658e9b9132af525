//! The paths of a branch's pages that take a parameter.

use std::fmt::Display;

use ventanilla_app::line::tickets;
use ventanilla_rules::line::live::TicketId;

use crate::http::RequestContext;

/// A ticket's private page.
pub(crate) fn phone(ctx: &RequestContext, ticket: TicketId) -> String {
    ctx.path(tickets::private_page(ctx, ticket))
}

pub(crate) fn counter(ctx: &RequestContext, number: impl Display) -> String {
    ctx.path(format!("/counters/{number}"))
}

pub(crate) fn slip(ctx: &RequestContext, ticket: impl Display) -> String {
    ctx.path(format!("/tickets/{ticket}"))
}

pub(crate) fn kiosk_holder(ctx: &RequestContext, ticket: impl Display) -> String {
    ctx.path(format!("/kiosk/holder/{ticket}"))
}
