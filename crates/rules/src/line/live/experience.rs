//! What a branch has learned, hour by hour, of how long services take and how often seniors come.
//!
//! Each estimate leans on a broader one until it has evidence of its own: an hour on the whole day, the day on the
//! settings. Today then scales what earlier days suggest, so that pension day is noticed while it happens.

use std::array;

use serde::{Deserialize, Serialize};

use super::{Hours, MINUTE, SECOND, Settings};
use crate::ledger::Moment;
use crate::line::{Class, PerClass};

/// What one observation adds to a tally. It leaves room for older days to fade in whole numbers.
const WEIGHT: i64 = 100;
/// The percentage of its weight that a day keeps as each later day ends.
const KEPT_PERCENT: i128 = 90;

/// A service counts as no more than this many times the configured time, and no less than that fraction of it, so a
/// ticket left open over lunch or dismissed by a slip of the hand teaches little.
const OUTLIER: i64 = 10;
/// A busload of seniors counts as this many. Beyond that, they count no faster than twice the counters' pace.
const BURST: i64 = 6;
/// The crowd before opening is taken to have needed this much longer to gather, since some were waiting for the kiosk.
const CROWD_PATIENCE: i64 = 5 * MINUTE;

/// Before any evidence: the share of the counters' time that seniors take, and the variance of a service ÷ mean².
const FIRST_SENIOR_LOAD: f64 = 0.25;
const FIRST_SPREAD: f64 = 0.6;
/// How many observations those guesses and the configured service time are worth.
const FIRST_SENIORS: f64 = 6.0;
const FIRST_SERVICES: f64 = 12.0;
/// How many observations the whole day is worth to one of its hours.
const DAY_SENIORS: f64 = 12.0;
const DAY_SERVICES: f64 = 300.0;
/// How many of today's observations earlier days are worth, at most.
const PAST_SENIORS: f64 = 30.0;
const PAST_SERVICES: f64 = 300.0;
/// A day whose seniors are this many variances from the forecast is unlike earlier ones, which then count for less.
const UNUSUAL: f64 = 4.0;

/// Weighted totals. This is stored in events.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Experience {
    days: i64,
    seniors_before_opening: i64,
    /// For each hour of the clock.
    hours: [Tally; 24],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Tally {
    #[serde(skip_serializing_if = "is_zero")]
    open_seconds: i64,
    #[serde(skip_serializing_if = "is_zero")]
    seniors: i64,
    #[serde(skip_serializing_if = "is_zero")]
    services: i64,
    #[serde(skip_serializing_if = "is_zero")]
    service_seconds: i64,
    #[serde(skip_serializing_if = "is_zero")]
    service_seconds_squared: i64,
}

fn is_zero(total: &i64) -> bool {
    *total == 0
}

/// Earlier days, and today so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Learning {
    past: Experience,
    today: Experience,
    watching_since: Moment,
    /// Who took a ticket before opening.
    crowd: PerClass<u32>,
    first_arrival: Option<Moment>,
    /// When the seniors counted so far would all have come, at the fastest pace that is believed.
    burst_ends: Moment,
}

/// The estimates that a forecast works from.
pub(super) struct Estimates {
    pub(super) service_seconds: Hourly,
    pub(super) seniors_a_second: Hourly,
    /// Those still to come before the doors open.
    pub(super) early_seniors: f64,
    /// The variance of a service ÷ mean².
    pub(super) spread: f64,
    /// From 0 to 1: how much of the seniors' rate rests on evidence rather than on the first guess.
    pub(super) trust: f64,
}

pub(super) struct Hourly {
    pub(super) by_hour: [f64; 24],
    /// How many observations stand behind today's level.
    pub(super) evidence: f64,
}

impl Learning {
    pub(super) fn new(past: &Experience, now: Moment) -> Self {
        Self { past: past.clone(), watching_since: now, ..Self::default() }
    }

    pub(super) fn arrival(&mut self, class: Class, at: Moment, hours: Hours, settings: Settings) {
        self.first_arrival.get_or_insert(at);
        self.crowd[class] += u32::from(at <= hours.opens);
        let gap = i64::from(settings.service_seconds) * SECOND / i64::from(settings.counters.max(1)) / 2;
        if class == Class::Senior && self.burst_ends.0 < at.0 + BURST * gap {
            self.burst_ends = Moment(self.burst_ends.max(at).0 + gap);
            if at > hours.opens {
                self.today.hours[hours.hour_of(at)].seniors += WEIGHT;
            } else {
                self.today.seniors_before_opening += WEIGHT;
            }
        }
    }

    pub(super) fn service(&mut self, hour: usize, duration: i64, times: i64, settings: Settings) {
        let usual = i64::from(settings.service_seconds);
        let seconds = ((duration + SECOND / 2) / SECOND).clamp(usual / OUTLIER, usual * OUTLIER);
        let tally = &mut self.today.hours[hour];
        tally.services += times * WEIGHT;
        tally.service_seconds += times * WEIGHT * seconds;
        tally.service_seconds_squared += times * WEIGHT * seconds * seconds;
    }

    pub(super) fn changeover(&mut self, hour: usize, duration: i64, settings: Settings) {
        self.today.hours[hour].service_seconds +=
            WEIGHT * (duration / SECOND).clamp(0, settings.service_seconds.into());
    }

    /// Today joins the past. A day on which nobody was served was not a working day, and teaches nothing.
    pub(super) fn for_next_day(&self, hours: Hours, now: Moment) -> Experience {
        let today = self.today_until(now, hours);
        if today.total(|tally| tally.services) == 0.0 {
            return self.past.clone();
        }
        let faded = |total: i64| (i128::from(total) * KEPT_PERCENT / 100) as i64;
        let hours = array::from_fn(|hour| {
            let joined = |of: fn(&Tally) -> i64| faded(of(&self.past.hours[hour])) + of(&today.hours[hour]);
            Tally {
                open_seconds: joined(|tally| tally.open_seconds),
                seniors: joined(|tally| tally.seniors),
                services: joined(|tally| tally.services),
                service_seconds: joined(|tally| tally.service_seconds),
                service_seconds_squared: joined(|tally| tally.service_seconds_squared),
            }
        });
        let seniors_before_opening = faded(self.past.seniors_before_opening) + today.seniors_before_opening;
        Experience { days: faded(self.past.days) + WEIGHT, seniors_before_opening, hours }
    }

    fn today_until(&self, now: Moment, hours: Hours) -> Experience {
        let (from, until) = (self.watching_since.max(hours.opens), now.min(hours.closes));
        let mut today = self.today.clone();
        for (hour, tally) in today.hours.iter_mut().enumerate() {
            let open = until.min(hours.start_of_hour(hour + 1)).0 - from.max(hours.start_of_hour(hour)).0;
            tally.open_seconds = WEIGHT * (open / SECOND).max(0);
        }
        today
    }

    /// As many as would make the usual crowd, or as today's pace would bring, whichever is more.
    fn early_seniors(&self, now: Moment, hours: Hours) -> f64 {
        if now >= hours.opens {
            return 0.0;
        }
        let come = unweighted(self.today.seniors_before_opening);
        let gathering = now.0 - self.first_arrival.unwrap_or(now).0 + CROWD_PATIENCE;
        (self.past.usual_crowd() - come).max(come * (hours.opens.0 - now.0) as f64 / gathering as f64)
    }

    pub(super) fn estimates(&self, now: Moment, hours: Hours, settings: Settings) -> Estimates {
        let (past, today) = (&self.past, &self.today_until(now, hours));
        let both = |of: fn(&Tally) -> i64| past.total(of) + today.total(of);
        let usual = f64::from(settings.service_seconds.max(1));

        let services = both(|tally| tally.services);
        let mean = both(|tally| tally.service_seconds) / services.max(1.0);
        let seen_spread = both(|tally| tally.service_seconds_squared) / (services * mean * mean).max(1.0) - 1.0;
        let seniors = both(|tally| tally.seniors);
        // A branch with no past takes the crowd at its door for a sample of the day.
        let crowd = f64::from(self.crowd.senior + self.crowd.ordinary);
        let senior_load = blend(self.crowd.senior.into(), crowd, FIRST_SENIOR_LOAD, FIRST_SENIORS);
        Estimates {
            service_seconds: service_seconds(past, today, usual),
            seniors_a_second: seniors_a_second(past, today, senior_load * f64::from(settings.counters) / usual),
            early_seniors: self.early_seniors(now, hours),
            spread: blend(seen_spread.max(0.0) * services, services, FIRST_SPREAD, FIRST_SERVICES),
            trust: seniors.powi(2) / (seniors.powi(2) + PAST_SENIORS.powi(2)),
        }
    }
}

impl Experience {
    /// The seniors who come before opening on a usual day.
    fn usual_crowd(&self) -> f64 {
        self.seniors_before_opening as f64 / self.days.max(1) as f64
    }

    fn total(&self, of: fn(&Tally) -> i64) -> f64 {
        self.hours.iter().map(|tally| unweighted(of(tally))).sum()
    }
}

fn unweighted(total: i64) -> f64 {
    total as f64 / WEIGHT as f64
}

/// The mean of `count` observations that add up to `sum` and `worth` more that equal `guess`.
fn blend(sum: f64, count: f64, guess: f64, worth: f64) -> f64 {
    (sum + guess * worth) / (count + worth)
}

fn service_seconds(past: &Experience, today: &Experience, configured: f64) -> Hourly {
    let seen = past.total(|tally| tally.services);
    let whole_day = blend(past.total(|tally| tally.service_seconds), seen, configured, FIRST_SERVICES);
    let usual = past
        .hours
        .map(|hour| blend(unweighted(hour.service_seconds), unweighted(hour.services), whole_day, DAY_SERVICES));

    let worth = FIRST_SERVICES + (seen / 2.0).min(PAST_SERVICES);
    let relative: f64 =
        today.hours.iter().zip(usual).map(|(hour, usual)| unweighted(hour.service_seconds) / usual).sum();
    let count = today.total(|tally| tally.services);
    let level = blend(relative, count, 1.0, worth);
    Hourly { by_hour: usual.map(|usual| usual * level), evidence: count + worth }
}

fn seniors_a_second(past: &Experience, today: &Experience, guess: f64) -> Hourly {
    let (seen, guess) = (past.total(|tally| tally.seniors), guess.max(f64::MIN_POSITIVE));
    let whole_day = blend(seen, past.total(|tally| tally.open_seconds), guess, FIRST_SENIORS / guess);
    let worth = DAY_SENIORS / whole_day;
    let usual = past.hours.map(|hour| blend(unweighted(hour.seniors), unweighted(hour.open_seconds), whole_day, worth));

    let mut count = today.total(|tally| tally.seniors);
    let mut foreseen: f64 =
        today.hours.iter().zip(usual).map(|(hour, usual)| unweighted(hour.open_seconds) * usual).sum();
    // More seniors than usual at the door are the first sign of a busy day. Fewer may only mean that it is early.
    if past.days > 0 && unweighted(today.seniors_before_opening) > past.usual_crowd() {
        count += unweighted(today.seniors_before_opening);
        foreseen += past.usual_crowd();
    }

    let surprise = (count - foreseen).powi(2) / (foreseen + 2.0 * BURST as f64);
    let worth = FIRST_SENIORS + (seen / 4.0).min(PAST_SENIORS) / (surprise / UNUSUAL).clamp(1.0, 2.0);
    let level = blend(count, foreseen, 1.0, worth);
    Hourly { by_hour: usual.map(|usual| usual * level), evidence: today.total(|tally| tally.seniors) + worth }
}
