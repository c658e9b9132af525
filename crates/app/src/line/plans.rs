//! The counters that a branch will need on each of the days to come.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use jiff::ToSpan;
use jiff::civil::Date;
use ventanilla_rules::line::live::{Demand, Hours};
use ventanilla_sheets::words::Message;
use ventanilla_store::PlaceId;

use super::bookings::hours_on;
use super::profile::BranchProfile;
use crate::{AppResult, Context};

pub const DAYS_PLANNED: usize = 14;
const WEEK: i64 = 7;

/// Each hour of the clock, with its counters.
type Staffing = Vec<(usize, u16)>;

/// Each branch's latest plans, with what each rests on. They change once a day, or with a booking.
#[derive(Default)]
pub(crate) struct PlanCache(Mutex<HashMap<PlaceId, Vec<(Demand, Staffing)>>>);

pub struct PlannedDay {
    pub date: Date,
    pub hours: Hours,
    /// `None` with too little history of its kind.
    pub needs: Option<Staffing>,
}

impl PlannedDay {
    pub fn most(&self) -> Option<u16> {
        self.needs.iter().flatten().map(|(_, counters)| *counters).max()
    }
}

/// The open days among the next fourteen, from tomorrow.
pub struct PlanAhead {
    pub days: Vec<PlannedDay>,
    /// Those that the branch has had in use lately.
    pub counters: u16,
    today: Date,
}

/// How a branch's counters compare with the next seven days' need. The least is the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NextWeek {
    /// On the day that lacks most, and by how many.
    Short(Date, u16),
    Enough,
    /// On every day.
    Spare(u16),
    Unknown,
}

impl PlanAhead {
    pub async fn of(ctx: &Context) -> AppResult<Self> {
        let (calendar, place) = (BranchProfile::of(ctx)?.calendar, ctx.place().id);
        let today = calendar.time_zone.local(ctx.now()).date();
        let read = ctx.app.branches.read(place, |branch, _| {
            let dates = today.series(1.day()).skip(1).take(DAYS_PLANNED);
            let open = dates.filter_map(|date| Some((date, hours_on(branch, &calendar, date)?)));
            (Vec::from_iter(open.map(|(date, hours)| (date, branch.demand(&hours), hours))), branch.usual_counters())
        });
        let (days, counters) = read.await?;
        let cache = || ctx.app.plans.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut known, mut planned) = (cache().get(&place).cloned().unwrap_or_default(), Vec::new());
        known.retain(|(old, _)| days.iter().any(|(_, demand, _)| demand.as_ref() == Some(old)));
        for (date, demand, hours) in days {
            if let Some(new) = demand.clone().filter(|demand| known.iter().all(|(old, _)| old != demand)) {
                known.push(ctx.app.run_blocking(move || (new.clone(), new.counters())).await?);
            }
            let needs = known.iter().find(|(old, _)| demand.as_ref() == Some(old)).map(|(_, needs)| needs.clone());
            planned.push(PlannedDay { date, hours, needs });
        }
        cache().insert(place, known);
        Ok(Self { days: planned, counters, today })
    }

    pub fn next_week(&self) -> NextWeek {
        let week = || self.days.iter().filter(|day| day.date <= self.today.saturating_add(WEEK.days()));
        match week().filter_map(|day| Some((day.most()?, day.date))).rev().max_by_key(|(most, _)| *most) {
            Some((most, date)) if most > self.counters => NextWeek::Short(date, most - self.counters),
            Some((most, _)) if week().all(|day| day.needs.is_some()) => {
                if most < self.counters {
                    NextWeek::Spare(self.counters - most)
                } else {
                    NextWeek::Enough
                }
            }
            _ => NextWeek::Unknown,
        }
    }
}

impl NextWeek {
    pub fn describe(self) -> Message {
        match self {
            Self::Short(date, count) => {
                Message::new("line-week-short").with("count", count).with("day", super::now::day(date))
            }
            Self::Enough => Message::new("line-week-enough"),
            Self::Spare(count) => Message::new("line-week-spare").with("count", count),
            Self::Unknown => Message::new("line-too-little-history"),
        }
    }
}
