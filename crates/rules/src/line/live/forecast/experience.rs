//! What a branch has learned: how long each service takes and how often people come, hour by hour, and how its own
//! promises turned out. All of it is whole numbers, and the past is stored in events.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimates::Evidence;
use crate::ledger::Moment;
use crate::line::live::{Branch, Hours, MINUTE, Promise, SECOND, Service, ServiceId, TicketId, is_default};
use crate::line::{Class, PerClass};

/// Today is tallied in slots of this length, so that the last hour can count for more than the morning.
pub(super) const SLOT: i64 = 10 * MINUTE;
pub(super) const SLOTS_AN_HOUR: usize = 6;
pub(super) const SLOTS: usize = 24 * SLOTS_AN_HOUR;

/// What one observation adds to a tally. It leaves room for older days to fade in whole numbers.
pub(super) const WEIGHT: i64 = 100;
/// The percentage of its weight that a day keeps as each later day ends.
const KEPT_PERCENT: i128 = 90;

/// A service counts as no more than this many times the configured time, and no less than that fraction of it, so a
/// ticket left open over lunch or dismissed by a slip of the hand teaches little.
const OUTLIER: i64 = 10;
/// A busload of one class counts as this many. Beyond that, they count no faster than twice the counters' pace.
const BURST: i64 = 6;

/// Promises of shorter waits than this correct nothing.
const TELLING_WAIT: i64 = 12 * MINUTE;
/// The percentages of tickets that are meant to be called before their *not before*, and after their *probably by*.
const AIM_EARLY: i64 = 11;
const AIM_LATE: i64 = 7;
/// A correction is in these parts of a margin. Each ticket moves it by at most 100.
pub(super) const CORRECTION_UNIT: i64 = 40_000;

/// Earlier days.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Experience {
    /// Of the service that every branch starts with.
    #[serde(flatten)]
    first: Past,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<(ServiceId, Past)>,
    #[serde(default, skip_serializing_if = "is_default")]
    correction: Correction,
}

/// One service's weighted totals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Past {
    pub(super) days: i64,
    pub(super) seniors_before_opening: i64,
    /// For each hour of the clock.
    pub(super) hours: [Tally; 24],
    /// Of seniors, of others and of the service time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) swings: [Swing; 3],
}

/// How far hours have strayed from the usual, beyond what chance explains. `excess ÷ weight` is a relative variance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Swing {
    pub(super) excess: i64,
    pub(super) weight: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) open_seconds: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) seniors: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) others: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) services: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) service_seconds: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) service_seconds_squared: i64,
}

/// How much wider than the simulation's each margin of a promise must be, going by past hits and misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Correction {
    pub(super) early: i64,
    pub(super) late: i64,
}

/// Earlier days, and today so far.
#[derive(Clone, Debug, Default)]
pub(in crate::line::live) struct Learning {
    past: BTreeMap<ServiceId, Past>,
    today: BTreeMap<ServiceId, Today>,
    pub(super) correction: Correction,
    watching_since: Moment,
}

#[derive(Clone, Debug)]
pub(super) struct Today {
    pub(super) slots: Vec<Tally>,
    /// Who took a ticket before opening.
    pub(super) crowd: PerClass<u32>,
    pub(super) seniors_before_opening: i64,
    /// When those counted so far would all have come, at the fastest pace that is believed.
    burst_ends: PerClass<Moment>,
}

impl Default for Today {
    fn default() -> Self {
        let (crowd, burst_ends) = Default::default();
        Self { slots: vec![Tally::default(); SLOTS], crowd, seniors_before_opening: 0, burst_ends }
    }
}

pub(super) fn slot_of(hours: &Hours, moment: Moment) -> usize {
    ((moment.0 - hours.starts().0) / SLOT).clamp(0, SLOTS as i64 - 1) as usize
}

impl Learning {
    pub(in crate::line::live) fn new(experience: &Experience, now: Moment) -> Self {
        let past =
            experience.others.iter().cloned().chain([(ServiceId::default(), experience.first.clone())]).collect();
        Self { past, today: BTreeMap::new(), correction: experience.correction, watching_since: now }
    }

    /// All that is known of a service at `now`.
    pub(super) fn evidence(&self, service: &Service, hours: &Hours, now: Moment) -> Evidence {
        let mut today = self.today.get(&service.id).cloned().unwrap_or_default();
        let (from, until) = (self.watching_since.max(hours.opens).0, now.min(hours.closes).0);
        for (starts, tally) in (0..).map(|slot| hours.starts().0 + slot * SLOT).zip(&mut today.slots) {
            tally.open_seconds = WEIGHT * ((until.min(starts + SLOT) - from.max(starts)) / SECOND).max(0);
        }
        let past = self.past.get(&service.id).cloned().unwrap_or_default();
        Evidence { past, today, configured_seconds: service.service_seconds.max(1).into() }
    }

    /// Today joins the past.
    pub(in crate::line::live) fn for_next_day(&self, services: &[Service], hours: &Hours, now: Moment) -> Experience {
        let mut experience = Experience { correction: self.correction, ..Experience::default() };
        for service in services {
            let past = self.evidence(service, hours, now).joined();
            if service.id == ServiceId::default() {
                experience.first = past;
            } else {
                experience.others.push((service.id, past));
            }
        }
        experience
    }
}

impl Evidence {
    /// A day on which nobody was served was not a working day, and teaches nothing.
    fn joined(&self) -> Past {
        let Self { past, today, .. } = self;
        if today.slots.iter().all(|tally| tally.services == 0) {
            return past.clone();
        }
        let faded = |total: i64| (i128::from(total) * KEPT_PERCENT / 100) as i64;
        let hours = std::array::from_fn(|hour| {
            let slots = &today.slots[hour * SLOTS_AN_HOUR..][..SLOTS_AN_HOUR];
            let joined = |of: fn(&Tally) -> i64| faded(of(&past.hours[hour])) + slots.iter().map(of).sum::<i64>();
            Tally {
                open_seconds: joined(|tally| tally.open_seconds),
                seniors: joined(|tally| tally.seniors),
                others: joined(|tally| tally.others),
                services: joined(|tally| tally.services),
                service_seconds: joined(|tally| tally.service_seconds),
                service_seconds_squared: joined(|tally| tally.service_seconds_squared),
            }
        });
        let mut swings = self.swings_today();
        for (today, past) in swings.iter_mut().zip(past.swings) {
            *today = Swing { excess: today.excess + faded(past.excess), weight: today.weight + faded(past.weight) };
        }
        let seniors_before_opening = faded(past.seniors_before_opening) + today.seniors_before_opening;
        Past { days: faded(past.days) + WEIGHT, seniors_before_opening, hours, swings }
    }
}

impl Correction {
    /// Each miss widens its margin, and each hit narrows it a little, so that misses settle at the share aimed for.
    fn judge(&mut self, promise: Promise, called: Moment) {
        let step = |margin: i64, missed: bool, aim: i64| {
            (margin + 100 * i64::from(missed) - aim).clamp(-CORRECTION_UNIT / 3, CORRECTION_UNIT)
        };
        self.early = step(self.early, called < promise.not_before, AIM_EARLY);
        self.late = step(self.late, called > promise.probably_by, AIM_LATE);
    }
}

impl Branch {
    /// Up to three hours of the clock at which clearly fewer people come than is usual, once a few days are known.
    pub fn quiet_hours(&self) -> Vec<usize> {
        let pasts = || self.learning.past.values().filter(|past| past.days >= 2 * WEIGHT);
        let rate = |hour: usize| {
            let open = pasts().map(|past| past.hours[hour].open_seconds).max().filter(|open| *open >= 3600 * WEIGHT)?;
            let middle = Moment(self.hours.starts().0 + (hour as i64 * 60 + 30) * MINUTE);
            let people: i64 = pasts().map(|past| past.hours[hour].seniors + past.hours[hour].others).sum();
            self.hours.break_at(middle).is_none().then_some((people as f64 / open as f64, hour))
        };
        let mut rates: Vec<(f64, usize)> = (0..24).filter_map(rate).collect();
        rates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let usual = rates.iter().map(|(rate, _)| rate).sum::<f64>() / rates.len() as f64;
        let mut quiet: Vec<usize> =
            rates.iter().take(3).filter(|(rate, _)| *rate < 0.8 * usual).map(|(_, hour)| *hour).collect();
        quiet.sort_unstable();
        quiet
    }

    fn tally(&mut self, service: ServiceId, at: Moment) -> &mut Tally {
        &mut self.learning.today.entry(service).or_default().slots[slot_of(&self.hours, at)]
    }

    fn usual_seconds(&self, service: ServiceId) -> i64 {
        self.service(service).map_or(self.settings.service_seconds, |service| service.service_seconds).into()
    }

    pub(in crate::line::live) fn learn_arrival(&mut self, service: ServiceId, class: Class, at: Moment) {
        let gap = self.usual_seconds(service) * SECOND / i64::from(self.settings.counters.max(1)) / 2;
        let (today, is_early) = (self.learning.today.entry(service).or_default(), at <= self.hours.opens);
        today.crowd[class] += u32::from(is_early);
        if today.burst_ends[class].0 >= at.0 + BURST * gap {
            return;
        }
        today.burst_ends[class] = Moment(today.burst_ends[class].max(at).0 + gap);
        match (class, is_early) {
            (Class::Senior, true) => today.seniors_before_opening += WEIGHT,
            (Class::Senior, false) => self.tally(service, at).seniors += WEIGHT,
            (Class::Ordinary, true) => {}
            (Class::Ordinary, false) => self.tally(service, at).others += WEIGHT,
        }
    }

    /// Counts the time that a ticket has just spent at a counter, or with `times` of -1 takes it back.
    pub(in crate::line::live) fn learn_service(&mut self, id: TicketId, times: i64) {
        let Some(ticket) = self.ticket(id) else { return };
        let Some((left, duration)) = ticket.left.zip(ticket.time_at_counter()) else { return };
        let (service, usual) = (ticket.service, self.usual_seconds(ticket.service));
        let seconds = ((duration + SECOND / 2) / SECOND).clamp(usual / OUTLIER, usual * OUTLIER);
        let tally = self.tally(service, left);
        tally.services += times * WEIGHT;
        tally.service_seconds += times * WEIGHT * seconds;
        tally.service_seconds_squared += times * WEIGHT * seconds * seconds;
    }

    /// Judges the promise of a ticket that is being called, and counts the time that its counter stood empty: that
    /// slows the line just as a longer service does. A holder who was away tells nothing of either.
    pub(in crate::line::live) fn learn_call(&mut self, id: TicketId, counter: u16, at: Moment) {
        let Some(ticket) =
            self.ticket(id).filter(|ticket| ticket.held.is_none() && ticket.appointment.is_none()).cloned()
        else {
            return;
        };
        let is_telling =
            |promise: &Promise| promise.expected.0 - ticket.arrived.max(self.hours.opens).0 >= TELLING_WAIT;
        if let Some(promise) = ticket.promise.filter(|promise| ticket.first_called.is_none() && is_telling(promise)) {
            self.learning.correction.judge(promise, at);
        }
        if let Some((_, free_since)) = self.counter(counter).and_then(|counter| counter.previous) {
            let since = free_since.max(ticket.left.unwrap_or(ticket.arrived));
            let empty = self.hours.open_time(at) - self.hours.open_time(since);
            let seconds = (empty / SECOND).clamp(0, self.usual_seconds(ticket.service));
            self.tally(ticket.service, at).service_seconds += WEIGHT * seconds;
        }
    }
}
