//! What a branch keeps outside its ledger: the settings that no rule depends on, and its calendar.

use serde::{Deserialize, Serialize};

use super::calendar::Calendar;
use crate::http::{Trouble, Visit};

pub(super) const MAX_COUNTERS: u32 = 999;
pub(super) const MAX_SERVICE_MINUTES: u32 = 1440;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Profile {
    pub(super) calendar: Calendar,
    /// Who has priority, in the branch's own words. Empty means the usual wording.
    pub(super) priority_wording: String,
    /// The manager is told of waits longer than this.
    pub(super) wait_limit_minutes: u32,
    pub(super) paper_mm: u32,
}

impl Profile {
    pub(super) fn new(calendar: Calendar) -> Self {
        Self { calendar, priority_wording: String::new(), wait_limit_minutes: 30, paper_mm: 80 }
    }

    pub(super) fn of(visit: &Visit) -> Result<Self, Trouble> {
        Ok(visit.place().settings()?)
    }
}
