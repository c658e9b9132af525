//! Many scenarios of one snapshot. The result is shared by everyone who looks, for as long as it holds.

use std::collections::BTreeMap;

use super::estimates::Estimates;
use super::experience::{Correction, slot_of};
use super::scenario::{Doubts, HORIZON, Stage};
use super::snapshot::Snapshot;
use crate::ledger::Moment;
use crate::line::live::{Branch, HOUR, Hours, SECOND, ServiceId, TicketId};

/// A longer line gets fewer scenarios, so that a simulation times about this many calls. It needs fewer, too: chance
/// evens out over a long wait.
const CALLS: usize = 2500;
const FEWEST_SCENARIOS: usize = 8;
const MOST_SCENARIOS: usize = 64;

/// A simulation holds for this long, and for one event for every so many people who were waiting.
const SHELF_LIFE: i64 = 20 * SECOND;
const PEOPLE_AN_EVENT: usize = 25;
/// One that is older than this is of no use even to a write that was kept waiting.
const STALE: i64 = 2 * SHELF_LIFE;

pub struct Simulation {
    now: Moment,
    pub(super) hours: Hours,
    events: usize,
    pub(super) tickets: usize,
    pub(super) correction: Correction,
    pub(super) services: Vec<Prospects>,
    /// Each waiting ticket's row. The lines' probes follow them.
    pub(super) rows: BTreeMap<TicketId, usize>,
    pub(super) calls: Calls,
    is_doubtful: bool,
    /// The same with the benefit of a doubt, where that could change who is turned away or warned.
    for_admitting: Option<Calls>,
    for_warning: Option<Calls>,
}

pub(super) struct Prospects {
    pub(super) id: ServiceId,
    pub(super) staffed_from: Option<Moment>,
    pub(super) service_seconds: f64,
    /// The share of the counters that are not paused, with each split evenly among its services.
    pub(super) counters: f64,
    /// The share of their time that seniors are expected to take from now on.
    pub(super) senior_load: f64,
    /// While the seniors to come are mostly a guess, no wait longer than this can be known.
    pub(super) longest_known_wait: i64,
    /// A few seniors more or fewer would change an ordinary ticket's wait by hours.
    pub(super) is_swayed_by_seniors: bool,
    /// Its counters have been silent, and nobody has said when one will call.
    pub(super) is_unstaffed: bool,
}

/// When each row is called in each scenario, in seconds of open time.
pub(super) struct Calls {
    scenarios: usize,
    seconds: Vec<i32>,
}

/// The middle of a row's calls and how far they reach on each side, in milliseconds of open time.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub(super) middle: f64,
    pub(super) below: f64,
    pub(super) above: f64,
}

impl Calls {
    fn play(snapshot: &Snapshot, stage: &Stage<'_>) -> Self {
        let rows = snapshot.waiting.len() + 2 * snapshot.services.len();
        let scenarios = (CALLS / rows.max(1)).clamp(FEWEST_SCENARIOS, MOST_SCENARIOS) / 2 * 2;
        let is_free = |service| snapshot.counters_of(service).any(|it| it.pause.is_none() && it.serving.is_none());
        let is_certain = snapshot.waiting.is_empty()
            && snapshot.booked.iter().all(|(at, _)| *at > snapshot.now)
            && snapshot.hours.next_open(snapshot.now) == snapshot.now
            && (0..snapshot.services.len()).all(is_free);
        let scenarios = if is_certain { 1 } else { scenarios };

        let in_seconds = |moment: Moment| (snapshot.hours.open_time(moment) / SECOND) as i32;
        let never = in_seconds(Moment(snapshot.now.max(snapshot.hours.opens).0 + HORIZON));
        let mut seconds = vec![never; rows * scenarios];
        for scenario in 0..scenarios {
            stage.play(scenario, |row, at| seconds[row * scenarios + scenario] = in_seconds(at), |_, _| ());
        }
        Self { scenarios, seconds }
    }

    fn row(&self, row: usize) -> &[i32] {
        &self.seconds[row * self.scenarios..][..self.scenarios]
    }

    /// The share of the scenarios in which a row is called by this open time.
    pub(super) fn chance_by(&self, row: usize, open_time: i64) -> f64 {
        self.row(row).iter().filter(|seconds| i64::from(**seconds) * SECOND <= open_time).count() as f64
            / self.scenarios as f64
    }

    /// In milliseconds of open time.
    pub(super) fn mean(&self, row: usize) -> i64 {
        self.row(row).iter().map(|seconds| i64::from(*seconds) * SECOND).sum::<i64>() / self.scenarios as i64
    }

    /// The mean of the middle half and the root mean square on each side of it, which are steadier than quantiles.
    pub(super) fn spread(&self, row: usize) -> Spread {
        let mut calls: Vec<f64> = self.row(row).iter().map(|seconds| f64::from(*seconds) * SECOND as f64).collect();
        calls.sort_unstable_by(f64::total_cmp);
        let half = &calls[calls.len() / 4..calls.len() - calls.len() / 4];
        let middle = half.iter().sum::<f64>() / half.len() as f64;
        let reach = |side: &[f64]| {
            (side.iter().map(|call| (call - middle).powi(2)).sum::<f64>() / side.len().max(1) as f64).sqrt()
        };
        let (below, above) = calls.split_at(calls.len() / 2);
        Spread { middle, below: reach(below), above: reach(above) }
    }
}

impl Snapshot {
    pub(super) fn estimates(&self) -> Vec<Estimates> {
        let Hours { issues_from, opens, .. } = self.hours;
        // A crowd gathers in the last hour at most, however early the kiosk is on.
        let gathering = (opens.0 - issues_from.0).clamp(1, 3600 * SECOND);
        let early = ((opens.0 - self.now.0) as f64 / gathering as f64).clamp(0.0, 1.0);
        let estimates = self.services.iter().enumerate().map(|(place, service)| {
            let staffed = self.counters_of(place).filter(|counter| !counter.is_unstaffed);
            let counters = staffed.map(|counter| 1.0 / counter.serves.len() as f64).sum::<f64>();
            let counters = if counters > 0.0 { counters } else { 1.0 };
            service.evidence.estimates(counters, slot_of(&self.hours, self.now), early)
        });
        estimates.collect()
    }

    /// The slow part of a forecast. The same snapshot always gives the same result.
    pub fn simulate(self) -> Simulation {
        let estimates = self.estimates();
        let stage = Stage::new(&self, &estimates, Doubts::default());
        let calls = Calls::play(&self, &stage);

        let lines = self.waiting.iter().map(|waiter| waiter.line).chain(0..2 * self.services.len());
        let is_doubtful = lines.enumerate().any(|(row, line)| {
            stage.staffed_from[line / 2].is_none()
                || self.services[line / 2]
                    .last_call
                    .is_some_and(|last| calls.chance_by(row, self.hours.open_time(last)) < 1.0)
        });
        let again = |differs: bool, short_pauses| {
            let doubts = Doubts { guessed_seniors: true, short_pauses, silent_counters: true };
            (is_doubtful && differs).then(|| Calls::play(&self, &Stage::new(&self, &estimates, doubts)))
        };
        let is_silent = (0..self.services.len()).any(|place| self.counters_of(place).all(|it| it.is_unstaffed));
        let prospects = |(place, estimates)| self.prospects(place, estimates, stage.staffed_from[place]);
        Simulation {
            for_admitting: again(is_silent || estimates.iter().any(|estimates| estimates.trust < 0.95), false),
            for_warning: again(Stage::has_short_pause(&self), true),
            calls,
            is_doubtful,
            services: estimates.iter().enumerate().map(prospects).collect(),
            rows: self.waiting.iter().enumerate().map(|(row, waiter)| (waiter.ticket, row)).collect(),
            now: self.now,
            events: self.events,
            tickets: self.tickets,
            correction: self.correction,
            hours: self.hours,
        }
    }

    fn prospects(&self, place: usize, estimates: &Estimates, staffed_from: Option<Moment>) -> Prospects {
        let slot = slot_of(&self.hours, self.now.max(self.hours.opens));
        let service_seconds = estimates.service_seconds.at(slot, 0.0);
        let open = self.counters_of(place).filter(|counter| counter.pause.is_none());
        let counters = open.map(|counter| 1.0 / counter.serves.len() as f64).sum::<f64>().max(0.5);
        let slots = slot..=slot_of(&self.hours, self.hours.closes).max(slot);
        let seniors = slots.clone().map(|slot| estimates.arrivals_a_second.senior.at(slot, 0.0)).sum::<f64>();
        let senior_load = seniors / slots.count() as f64 * estimates.trust * service_seconds / counters;
        Prospects {
            id: self.services[place].id,
            staffed_from,
            service_seconds,
            counters,
            senior_load,
            is_swayed_by_seniors: estimates.is_swayed_by_seniors && self.run_limit.is_none(),
            is_unstaffed: self.counters_of(place).all(|it| it.pause.is_some_and(|pause| pause.until.is_none()))
                && self.counters_of(place).any(|it| it.is_unstaffed),
            longest_known_wait: match estimates {
                Estimates { is_unusual: true, .. } => HOUR / 2,
                Estimates { trust: ..0.5, .. } => HOUR,
                _ => i64::MAX,
            },
        }
    }
}

impl Simulation {
    /// Whether any scenario leaves someone uncalled today.
    pub fn is_doubtful(&self) -> bool {
        self.is_doubtful
    }

    /// Whether so little has changed that a new one would say the same.
    pub fn holds(&self, branch: &Branch, now: Moment) -> bool {
        self.fits(branch, now)
            && branch.events - self.events <= self.rows.len() / PEOPLE_AN_EVENT
            && (0..=SHELF_LIFE).contains(&(now.0 - self.now.0))
    }

    /// Whether nothing but people's coming and going has happened since, which a forecast can allow for.
    pub(super) fn fits(&self, branch: &Branch, now: Moment) -> bool {
        branch.hours == self.hours
            && self.now.0 >= now.0 - STALE
            && (branch.reshaped_at..=branch.events).contains(&self.events)
            && self.tickets <= branch.tickets.len()
    }

    pub(super) fn for_admitting(&self) -> &Calls {
        self.for_admitting.as_ref().unwrap_or(&self.calls)
    }

    pub(super) fn for_warning(&self) -> &Calls {
        self.for_warning.as_ref().unwrap_or(self.for_admitting())
    }
}
