//! The mail of the line desk, which is all about appointments.

use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::BookingId;
use ventanilla_sheets::words::Message;
use ventanilla_store::details;

use super::appointments::{self, CONTACT, Contact};
use super::profile::BranchProfile;
use crate::mail::{Letter, Notice};
use crate::{AppResult, Context};

/// It is dropped if the appointment has since been moved from `at`, cancelled or used.
#[derive(Serialize, Deserialize)]
pub struct LineNotice {
    pub(super) news: News,
    pub(super) booking: BookingId,
    pub(super) at: Moment,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum News {
    Booked,
    Reminder,
    /// The branch will be closed at that time.
    Closed,
}

impl Notice for LineNotice {
    const KIND: &str = "line";

    async fn compose(self, ctx: &Context, _: Option<PersonId>) -> AppResult<Option<Letter>> {
        let contact: Option<Contact> = details::get(&ctx.app.store, ctx.place().id, CONTACT, self.booking.0).await?;
        let Some(Contact { document, email: Some(email) }) = contact else { return Ok(None) };
        let profile = BranchProfile::of(ctx)?;
        let service = ctx.app.branches.read(ctx.place().id, |branch, _| {
            let booking = branch.booking(self.booking).filter(|it| it.at == self.at && it.ticket.is_none())?;
            (appointments::is_stranded(branch, &profile.calendar, booking) == (self.news == News::Closed))
                .then_some(booking.service)
        });
        let Some(service) = service.await? else { return Ok(None) };

        let (subject, body) = match self.news {
            News::Booked => ("line-mail-booked", "line-mail-appointment"),
            News::Reminder => ("line-mail-reminder", "line-mail-appointment"),
            News::Closed => ("line-mail-closed", "line-mail-closed-body"),
        };
        let worded = |id| {
            Message::new(id)
                .with("when", profile.calendar.time_zone.date_time(self.at))
                .with("service", profile.service_name(ctx, service))
                .with("branch", &ctx.place().name)
                .with("code", appointments::code(ctx, self.booking))
                .with("link", ctx.link(appointments::private_page(ctx, self.booking)))
        };
        let letter = Letter::new(ctx, email, &worded(subject), &worded(body));
        Ok(Some(Letter { person: Some(document.into()), keep_until: Some(self.at), ..letter }))
    }
}
