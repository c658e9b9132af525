//! Planning ahead: how many counters each hour of a day needs, going by earlier days of its kind and its bookings.
//!
//! Every counter is taken to serve every service, and the last hour's to stay until nobody waits.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use fastrand::Rng;

use super::experience::{Past, Swing, Tally, WEIGHT};
use crate::ledger::Moment;
use crate::line::live::{Branch, Break, HOUR, Hours, MINUTE, SECOND};

/// Three days, faded.
const LEAST_DAYS: i64 = 270;
/// A day is good if this share of its waits is within the limit.
const WITHIN: f64 = 0.9;
/// The share of simulated days that must be good. It is over nine in ten, since the plan is fitted to those days.
const GOOD_DAYS: f64 = 0.95;
/// About this many people are simulated, over all days.
const PEOPLE: f64 = 40_000.0;
/// To an hour, the whole day's rate is worth this many people.
const DAY_WORTH: f64 = 4.0;

/// All that a day's plan rests on. Its moments count from the day's first midnight, so like days are equal.
#[derive(Clone, PartialEq)]
pub struct Demand {
    hours: Hours,
    /// The services together.
    past: Past,
    bookings: Vec<i64>,
}

impl Branch {
    /// `None` until three days of that kind are known.
    pub fn demand(&self, hours: &Hours) -> Option<Demand> {
        let mut past = Past::default();
        for own in self.services.iter().filter_map(|service| self.learning.past(hours.kind, service.id)) {
            past.add(own);
        }
        let of_day = |moment: Moment| Moment(moment.0 - hours.starts().0);
        let bookings = self.bookings().filter(|it| (hours.opens..hours.closes).contains(&it.at));
        let [issues_from, opens, closes, ends] = [hours.issues_from, hours.opens, hours.closes, hours.ends].map(of_day);
        let breaks = hours.breaks.iter().map(|it| Break { from: of_day(it.from), until: of_day(it.until) }).collect();
        (past.days >= LEAST_DAYS).then(|| Demand {
            hours: Hours { issues_from, opens, closes, ends, breaks, ..*hours },
            bookings: bookings.map(|it| of_day(it.at).0).collect(),
            past,
        })
    }
}

impl Past {
    fn add(&mut self, other: &Self) {
        (self.days, self.crowd) = (self.days.max(other.days), self.crowd + other.crowd);
        for (own, more) in self.hours.iter_mut().zip(&other.hours) {
            *own = Tally {
                open_seconds: own.open_seconds.max(more.open_seconds),
                seniors: own.seniors + more.seniors,
                others: own.others + more.others,
                surplus: own.surplus + more.surplus,
                services: own.services + more.services,
                service_seconds: own.service_seconds + more.service_seconds,
                service_seconds_squared: own.service_seconds_squared + more.service_seconds_squared,
            };
        }
        for (own, more) in self.swings.iter_mut().zip(other.swings) {
            *own = Swing { excess: own.excess + more.excess, weight: own.weight + more.weight };
        }
    }
}

/// Times are milliseconds since midnight.
struct Person {
    arrives: i64,
    goes_first: bool,
    takes: i64,
}

/// With a mean of 1.
fn lognormal(random: &mut Rng, variance: f64) -> f64 {
    let normal = (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos();
    (normal * variance.ln_1p().sqrt() - variance.ln_1p() / 2.0).exp()
}

fn came(tally: &Tally) -> i64 {
    tally.seniors + tally.others + tally.surplus
}

/// Which of the `open` hours a moment falls in, or follows.
fn shift_at(open: &[usize], moment: Moment) -> usize {
    open.partition_point(|hour| *hour as i64 * HOUR <= moment.0).saturating_sub(1)
}

impl Demand {
    /// Each hour of the clock in which the branch is open, with the counters that it needs.
    pub fn counters(&self) -> Vec<(usize, u16)> {
        let open: Vec<usize> = (0..24).filter(|hour| self.open_time_in(*hour) > 0).collect();
        if open.is_empty() {
            return Vec::new();
        }
        let mut random = Rng::with_seed(1);
        let count = (PEOPLE / self.day(&mut random).len().max(1) as f64).clamp(20.0, 200.0) as usize;
        let days: Vec<_> = (0..count).map(|_| self.day(&mut random)).collect();

        // The work that comes in each hour, in counters. Whoever comes while it is closed is for the next open one.
        let mut load = vec![0.0; open.len()];
        for person in days.iter().flatten() {
            let at = shift_at(&open, self.hours.next_open(Moment(person.arrives)));
            load[at] += person.takes as f64 / self.open_time_in(open[at]).max(HOUR / 2) as f64 / count as f64;
        }
        let is_enough = |plan: &[u16]| {
            let spare = ((1.0 - GOOD_DAYS) * count as f64) as usize;
            days.iter().filter(|day| !self.is_good(day, &open, plan)).nth(spare).is_none()
        };
        // The square-root staffing rule gives the shape, and the simulated days how much slack it needs.
        let with_slack = |slack: f64| {
            Vec::from_iter(load.iter().map(|load| (load + slack * load.sqrt()).ceil().clamp(1.0, 999.0) as u16))
        };
        let (mut little, mut enough) = (-2.0, 8.0);
        for _ in 0..8 {
            let slack = f64::midpoint(little, enough);
            if is_enough(&with_slack(slack)) { enough = slack } else { little = slack }
        }
        let mut plan = with_slack(enough);
        for at in (0..plan.len()).rev() {
            if plan[at] > 1 && f64::from(plan[at] - 1) >= load[at] {
                plan[at] -= 1;
                plan[at] += u16::from(!is_enough(&plan));
            }
        }
        open.into_iter().zip(plan).collect()
    }

    fn open_time_in(&self, hour: usize) -> i64 {
        let at = |hour: usize| Moment(hour as i64 * HOUR).min(self.hours.last_closing()).max(self.hours.opens);
        self.hours.open_time(at(hour + 1)) - self.hours.open_time(at(hour))
    }

    fn total(&self, of: fn(&Tally) -> i64) -> f64 {
        self.past.hours.iter().map(of).sum::<i64>() as f64 / WEIGHT as f64
    }

    /// One way in which the day may go, in order of arrival. Its luck covers both real swings and our own error.
    fn day(&self, random: &mut Rng) -> Vec<Person> {
        let (people, services) = (self.total(came).max(1.0), self.total(|it| it.services).max(1.0));
        let mean = self.total(|it| it.service_seconds).max(1.0) / services;
        let spread = (self.total(|it| it.service_seconds_squared) / services / mean.powi(2) - 1.0).max(0.05);
        let swing = |swings: &[Swing]| {
            let (excess, weight) = swings.iter().fold((0, 1), |sum, it| (sum.0 + it.excess, sum.1 + it.weight));
            (excess as f64 / weight as f64).max(0.0)
        };
        let (arrivals, pace) = (swing(&self.past.swings[..2]), swing(&self.past.swings[2..]));
        let (busy, slow) =
            (lognormal(random, 0.7 * arrivals + 1.0 / people), lognormal(random, 0.5 * pace + spread / services));
        let (usual, seniors) =
            (people / self.total(|it| it.open_seconds).max(1.0), self.total(|it| it.seniors) / people);

        let crowd = (self.past.usual(self.past.crowd) * busy + random.f64()) as usize;
        let mut times: Vec<_> = (0..crowd).map(|_| (self.hours.opens.0, random.f64() < seniors)).collect();
        for (hour, tally) in (0..).zip(&self.past.hours) {
            let [count, seconds] = [came(tally), tally.open_seconds].map(|total| total as f64 / WEIGHT as f64);
            let rate = (count + DAY_WORTH) / (seconds + DAY_WORTH / usual) / SECOND as f64;
            let rate = rate * busy * lognormal(random, 0.5 * arrivals + 1.0 / (count + DAY_WORTH));
            let (mut at, until) =
                ((hour * HOUR).max(self.hours.opens.0), ((hour + 1) * HOUR).min(self.hours.last_closing().0));
            loop {
                at = at.saturating_add((-(1.0 - random.f64()).ln() / rate) as i64 + 1);
                if at >= until {
                    break;
                }
                times.push((at, random.f64() < seniors));
            }
        }
        times.extend(self.bookings.iter().map(|at| (*at, true)));
        times.sort_unstable();
        let takes = |random: &mut Rng| (mean * slow * lognormal(random, spread) * SECOND as f64) as i64;
        times.into_iter().map(|(arrives, goes_first)| Person { arrives, goes_first, takes: takes(random) }).collect()
    }

    /// Waits are in open time, since no counter can shorten one that a break causes.
    fn is_good(&self, day: &[Person], open: &[usize], plan: &[u16]) -> bool {
        let mut free_at = vec![self.hours.opens.0; plan.iter().copied().max().unwrap_or(0).into()];
        let (mut coming, mut lines) = (day.iter().peekable(), [VecDeque::<&Person>::new(), VecDeque::new()]);
        let mut long_waits = 0.0;
        while let Some((counter, &free)) = free_at.iter().enumerate().min_by_key(|(_, free)| **free) {
            let now = self.hours.next_open(Moment(free));
            let shift = shift_at(open, now);
            if counter >= plan[shift].into() {
                free_at[counter] = open.get(shift + 1).map_or(i64::MAX, |hour| *hour as i64 * HOUR);
                continue;
            }
            while let Some(person) = coming.next_if(|person| person.arrives <= now.0) {
                lines[usize::from(!person.goes_first)].push_back(person);
            }
            free_at[counter] = match (lines.iter_mut().find_map(VecDeque::pop_front), coming.peek()) {
                (Some(person), _) => {
                    let wait = self.hours.open_time(now) - self.hours.open_time(Moment(person.arrives));
                    long_waits += f64::from(wait > i64::from(self.hours.limit_minutes) * MINUTE);
                    now.0 + person.takes
                }
                (None, Some(next)) => next.arrives,
                (None, None) => break,
            };
        }
        long_waits <= (1.0 - WITHIN) * day.len() as f64
    }
}
