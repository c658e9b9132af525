//! What a branch keeps outside its ledger: the settings that no rule depends on, and its calendar.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{MINUTE, Service, ServiceId, Summary, Visit};

use super::calendar::Calendar;
use super::pictures;
use crate::{AppResult, Context};

pub const MAX_COUNTERS: u32 = 999;
pub const MAX_SERVICE_MINUTES: u32 = 1440;

#[derive(Clone, Serialize, Deserialize)]
pub struct BranchProfile {
    pub calendar: Calendar,
    /// Who has priority, in the branch's own words. Empty means the usual wording.
    pub priority_wording: String,
    /// It gives the limits of the days in stored formats 1 and 2, which carry none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calendar_at_upgrade: Option<Calendar>,
    pub paper_mm: u32,

    /// Whether anyone may see its hours and waits, and book its appointments.
    #[serde(default)]
    pub is_public: bool,
    /// A line for the wall display.
    #[serde(default)]
    pub notice: String,
    /// How many SMS and WhatsApp messages it may send in a day.
    #[serde(default = "usual_messages_a_day")]
    pub messages_a_day: u32,
    /// Whether a ticket's page asks how the service was.
    #[serde(default)]
    pub asks_rating: bool,
    /// Every service that the branch has ever named, each at the place of its id.
    #[serde(default)]
    pub services: Vec<ServiceName>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ServiceName {
    pub code: String,
    pub name: String,
    #[serde(default)]
    pub has_had_appointments: bool,
    /// If it is empty, the one that its name suggests.
    #[serde(default)]
    pub picture: String,
}

fn usual_messages_a_day() -> u32 {
    500
}

impl BranchProfile {
    pub fn new(calendar: Calendar) -> Self {
        Self {
            calendar,
            priority_wording: String::new(),
            calendar_at_upgrade: None,
            paper_mm: 80,

            is_public: false,
            notice: String::new(),
            messages_a_day: usual_messages_a_day(),
            asks_rating: false,
            services: Vec::new(),
        }
    }

    /// The waiting limit, in minutes, of a day that `stored` this one and has this moment.
    pub fn limit(&self, stored: u32, moment: Moment) -> u32 {
        let calendar = self.calendar_at_upgrade.as_ref().unwrap_or(&self.calendar);
        if stored > 0 { stored } else { calendar.limit_of(calendar.kind_on(calendar.time_zone.local(moment).date())) }
    }

    pub fn limit_for(&self, visit: &Visit) -> u32 {
        self.limit(visit.limit_minutes, visit.arrived)
    }

    pub fn is_over_limit(&self, visit: &Visit) -> bool {
        visit.wait.is_some_and(|wait| wait > i64::from(self.limit_for(visit)) * MINUTE)
    }

    /// Totals in which each wait is judged by its own day's limit.
    pub fn summary<'a>(&self, visits: impl Iterator<Item = &'a Visit> + Clone, now: Moment) -> Summary {
        let mut summary = Summary::of(visits.clone(), now);
        summary.over_limit = visits.filter(|visit| self.is_over_limit(visit)).count();
        summary
    }

    pub fn service_code(&self, id: ServiceId) -> &str {
        self.services.get(usize::from(id.0)).map_or(Service::UNNAMED, |service| &service.code)
    }

    pub fn service_picture(&self, id: ServiceId) -> &'static str {
        let named = self.services.get(usize::from(id.0));
        named
            .map_or(pictures::TICKET, |it| pictures::named(&it.picture).unwrap_or_else(|| pictures::proposed(&it.name)))
    }

    pub fn service_name(&self, ctx: &Context, id: ServiceId) -> String {
        let named = self.services.get(usize::from(id.0));
        named.map_or_else(|| ctx.t("line-unnamed-service").to_string(), |service| service.name.clone())
    }

    pub fn of(ctx: &Context) -> AppResult<Self> {
        Ok(ctx.place().settings()?)
    }
}
