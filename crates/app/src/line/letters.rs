//! The mail of the line desk, which is all about appointments.

use ventanilla_rules::line::live::Booking;
use ventanilla_sheets::words::Message;
use ventanilla_store::details;

use super::bookings::{CONTACT, Contact};
use super::notices::{LineNotice, News};
use super::profile::BranchProfile;
use crate::mail::letter::Letter;
use crate::{AppResult, Context};

/// Nothing if there is no address, or nothing left to say.
pub(crate) async fn compose(ctx: &Context, notice: LineNotice) -> AppResult<Option<Letter>> {
    let contact: Option<Contact> = details::get(&ctx.app.store, ctx.place().id, CONTACT, notice.booking.0).await?;
    let Some(Contact { document, email: Some(email) }) = contact else { return Ok(None) };
    let profile = BranchProfile::of(ctx)?;
    let service = ctx.app.branches.read(ctx.place().id, |branch, _| {
        let booking = branch
            .booking(notice.booking)
            .filter(|it| it.at == notice.at && (it.ticket.is_none() || notice.news == News::Closed))?;
        (super::bookings::is_stranded(branch, &profile.calendar, booking) == (notice.news == News::Closed))
            .then_some(*booking)
    });
    let Some(Booking { service, ticket, .. }) = service.await? else { return Ok(None) };

    let (subject, body) = match notice.news {
        News::Booked => ("line-mail-booked", "line-mail-appointment"),
        News::Reminder => ("line-mail-reminder", "line-mail-appointment"),
        News::Closed if ticket.is_some() => ("line-mail-closed", "line-mail-closed-ticket"),
        News::Closed => ("line-mail-closed", "line-mail-closed-body"),
    };
    let worded = |id| {
        Message::new(id)
            .with("when", profile.calendar.time_zone.date_time(notice.at))
            .with("service", profile.service_name(ctx, service))
            .with("branch", &ctx.place().name)
            .with("code", super::bookings::code(ctx, notice.booking))
            .with("link", ctx.link_to(&super::bookings::private_page(ctx, notice.booking)))
    };
    let letter = Letter::new(ctx, email, &worded(subject), &worded(body));
    Ok(Some(Letter { person: Some(document.into()), keep_until: Some(notice.at), ..letter }))
}
