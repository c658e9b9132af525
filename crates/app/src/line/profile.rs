//! What a branch keeps outside its ledger: the settings that no rule depends on, and its calendar.

use std::collections::BTreeSet;

use jiff::ToSpan;
use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{MINUTE, Service, ServiceId, Summary, Visit};

use super::calendar::Calendar;
use crate::{AppResult, Context};

use super::pictures;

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
    /// A longer limit for the days on which more people come.
    #[serde(default)]
    pub busy_days: BusyDays,
    /// Whether anyone may see its hours and waits, and book its appointments.
    #[serde(default)]
    pub is_public: bool,
    /// A line for the wall display.
    #[serde(default)]
    pub notice: String,
    /// Every service that the branch has ever named, each at the place of its id.
    #[serde(default)]
    pub services: Vec<ServiceName>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BusyDays {
    /// With none, these days are like the rest.
    pub wait_limit_minutes: Option<u32>,
    pub days_of_month: BTreeSet<i8>,
    /// The open days before and after a holiday.
    pub around_holidays: bool,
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

impl BranchProfile {
    pub fn new(calendar: Calendar) -> Self {
        Self {
            calendar,
            priority_wording: String::new(),
            wait_limit_minutes: 30,
            paper_mm: 80,
            busy_days: BusyDays::default(),
            is_public: false,
            notice: String::new(),
            services: Vec::new(),
        }
    }

    /// The waiting limit, in minutes, on the day of `moment`.
    pub fn wait_limit_at(&self, moment: Moment) -> u32 {
        let (calendar, busy) = (&self.calendar, &self.busy_days);
        let date = calendar.time_zone.local(moment).date();
        let meets_holiday = |step: i64| {
            let closed = date.series(step.days()).skip(1).take(7).take_while(|date| calendar.hours_on(*date).is_none());
            closed.into_iter().any(|date| calendar.holidays.contains(&date))
        };
        let is_busy = || {
            busy.days_of_month.contains(&date.day()) || busy.around_holidays && (meets_holiday(1) || meets_holiday(-1))
        };
        busy.wait_limit_minutes.filter(|_| is_busy()).unwrap_or(self.wait_limit_minutes)
    }

    pub fn is_over_limit(&self, visit: &Visit) -> bool {
        // Finding a day's limit is slow, and most waits are below both.
        let least = self.busy_days.wait_limit_minutes.unwrap_or(u32::MAX).min(self.wait_limit_minutes);
        let passes = |limit: u32| visit.wait.is_some_and(|wait| wait > i64::from(limit) * MINUTE);
        passes(least) && passes(self.wait_limit_at(visit.arrived))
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
