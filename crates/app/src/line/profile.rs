//! What a branch keeps outside its ledger: the settings that no rule depends on, and its calendar.

use serde::{Deserialize, Serialize};

use super::calendar::Calendar;
use crate::{AppResult, Context};

pub const MAX_COUNTERS: u32 = 999;
pub const MAX_SERVICE_MINUTES: u32 = 1440;

#[derive(Clone, Serialize, Deserialize)]
pub struct BranchProfile {
    pub calendar: Calendar,
    /// Who has priority, in the branch's own words. Empty means the usual wording.
    pub priority_wording: String,
    /// The manager is told of waits longer than this.
    pub wait_limit_minutes: u32,
    pub paper_mm: u32,
}

impl BranchProfile {
    pub fn new(calendar: Calendar) -> Self {
        Self { calendar, priority_wording: String::new(), wait_limit_minutes: 30, paper_mm: 80 }
    }

    pub fn of(ctx: &Context) -> AppResult<Self> {
        Ok(ctx.place().settings()?)
    }
}
