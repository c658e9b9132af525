//! How a branch runs its line, and when. Both are stored in events.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::{DAY, HOUR};
use crate::ledger::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub counters: u16,
    /// What the forecast starts from, and how long before closing the last call is made.
    pub service_seconds: u32,
    /// At most this many seniors are called in a row while others wait. `None` is strict priority.
    pub priority_run: Option<NonZeroU8>,
    /// How long after a ticket's time it still cannot be a no-show.
    pub grace_seconds: u32,
    /// How many calls, from a ticket's time on, must go unanswered before it is a no-show.
    pub calls: u8,
    /// Tickets are issued until closing, and the counters go on until all are served.
    pub serve_all: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { counters: 1, service_seconds: 300, priority_run: None, grace_seconds: 300, calls: 2, serve_all: false }
    }
}

/// One open day, worked out from the branch's calendar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hours {
    pub issues_from: Moment,
    pub opens: Moment,
    pub closes: Moment,
    /// The midnight at which the next open day takes over.
    pub ends: Moment,
}

impl Hours {
    /// The hour that the clock shows at `moment`. It counts back from midnight, because clocks change before dawn.
    pub(crate) fn hour_of(self, moment: Moment) -> usize {
        ((moment.0 - self.start_of_hour(0).0) / HOUR).clamp(0, 23) as usize
    }

    pub(super) fn start_of_hour(self, hour: usize) -> Moment {
        Moment(self.ends.0 - DAY + hour as i64 * HOUR)
    }
}
