//! What a branch keeps outside its ledger: the settings that no rule depends on, and its calendar.

use serde::{Deserialize, Serialize};
use ventanilla_rules::line::live::{Service, ServiceId};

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
    /// Every service that the branch has ever named, each at the place of its id.
    #[serde(default)]
    pub services: Vec<ServiceName>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ServiceName {
    pub code: String,
    pub name: String,
}

impl BranchProfile {
    pub fn new(calendar: Calendar) -> Self {
        Self { calendar, priority_wording: String::new(), wait_limit_minutes: 30, paper_mm: 80, services: Vec::new() }
    }

    pub fn service_code(&self, id: ServiceId) -> &str {
        self.services.get(usize::from(id.0)).map_or(Service::UNNAMED, |service| &service.code)
    }

    pub fn service_name(&self, ctx: &Context, id: ServiceId) -> String {
        let named = self.services.get(usize::from(id.0));
        named.map_or_else(|| ctx.t("line-unnamed-service").to_string(), |service| service.name.clone())
    }

    pub fn of(ctx: &Context) -> AppResult<Self> {
        Ok(ctx.place().settings()?)
    }
}
