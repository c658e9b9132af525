//! Appointments, and the slots in which a service offers them.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::{Hours, MINUTE, ServiceId, TicketId};
use crate::ledger::Moment;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BookingId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Booking {
    pub id: BookingId,
    pub service: ServiceId,
    pub at: Moment,
    /// The length of the slot that it took. One that was stored without it gets the length in force at that point.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub minutes: u16,
    /// How many times it has moved.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub moves: u16,
    /// Once its holder has checked in.
    #[serde(skip)]
    pub ticket: Option<TicketId>,
}

impl Booking {
    pub fn new(id: BookingId, service: ServiceId, at: Moment) -> Self {
        Self { id, service, at, minutes: 0, moves: 0, ticket: None }
    }

    /// Whether it takes any of the `length` milliseconds from `start`.
    pub(super) fn overlaps(&self, start: Moment, length: i64) -> bool {
        self.at.0 < start.0 + length && start.0 < self.at.0 + (i64::from(self.minutes) * MINUTE).max(1)
    }
}

/// How a service offers appointments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slots {
    pub minutes: NonZeroU16,
    pub per_slot: NonZeroU16,
}

impl Slots {
    pub(super) fn length(self) -> i64 {
        i64::from(self.minutes.get()) * MINUTE
    }

    /// Each opening span is cut into slots from its start, and a slot must end within it.
    pub(super) fn starts(self, hours: &Hours) -> impl Iterator<Item = Moment> {
        let starts = [hours.opens].into_iter().chain(hours.breaks.iter().map(|it| it.until));
        let ends = hours.breaks.iter().map(|it| it.from.min(hours.closes)).chain([hours.closes]);
        starts.zip(ends).flat_map(move |(from, until)| {
            (from.0..=until.0 - self.length()).step_by(self.length() as usize).map(Moment)
        })
    }
}
