//! What the line desk tells people.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::BookingId;

use crate::notice::Notice;

/// It is dropped if the appointment has since been moved from `at`, cancelled or used.
#[derive(Serialize, Deserialize)]
pub(crate) struct LineNotice {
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

    fn expires_at(&self) -> Option<Moment> {
        Some(self.at)
    }
}
