//! How a branch runs its line. This is stored in events.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub counters: u16,
    /// The service time of a branch that has named no services.
    pub service_seconds: u32,
    /// At most this many seniors are called in a row while others wait. `None` is strict priority.
    pub priority_run: Option<NonZeroU8>,
    /// How long after a ticket's time it still cannot be a no-show.
    pub grace_seconds: u32,
    /// How many calls, from a ticket's time on, must go unanswered before it is a no-show.
    pub calls: u8,
    /// Tickets are issued until closing, and the counters go on until all are served.
    pub serve_all: bool,
    /// Later seniors cannot push a ticket past its *probably by*.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub firm_times: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            counters: 1,
            service_seconds: 300,
            priority_run: None,
            grace_seconds: 300,
            calls: 2,
            serve_all: false,
            firm_times: false,
        }
    }
}
