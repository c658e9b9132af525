//! One way in which the rest of the day may go, played by the real order of calls.
//!
//! Each line also holds a probe: someone who would take a ticket now. It is timed like anyone else and takes up no
//! counter, so one scenario answers for a newcomer to every line at once.

use std::array;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::LazyLock;

use fastrand::Rng;

use super::estimates::Estimates;
use super::experience::{SLOT, slot_of};
use super::snapshot::{Snapshot, Staffed, line_of};
use crate::ledger::Moment;
use crate::line::Class;
use crate::line::live::order::{Precedence, appointment_rank, class_to_call};
use crate::line::live::{DAY, MINUTE, SECOND};

/// No wait is forecast to be longer.
pub(super) const HORIZON: i64 = 2 * DAY;
const NEVER: i64 = i64::MAX;

/// A clerk who is late, or one of a service's clerks who have all paused without saying for how long, is back this soon.
const SOON: i64 = 5 * MINUTE;
/// A pause that is younger than this may be a slip or a glass of water, so nobody is warned on its account.
const SHORT_PAUSE: i64 = 10 * MINUTE;

/// Every draw is one of these many quantiles, so that it costs one look-up.
const QUANTILES: usize = 256;
type Quantiles = [f64; QUANTILES];

/// By Tukey's approximation.
static NORMAL: LazyLock<Quantiles> = LazyLock::new(|| quantiles(|p| 4.91 * (p.powf(0.14) - (1.0 - p).powf(0.14))));
static EXPONENTIAL: LazyLock<Quantiles> = LazyLock::new(|| quantiles(|p| -(1.0 - p).ln()));

fn quantiles(at: impl Fn(f64) -> f64) -> Quantiles {
    array::from_fn(|index| at((index as f64 + 0.5) / QUANTILES as f64))
}

/// With a mean of 1 and this variance.
fn lognormal(variance: f64) -> Quantiles {
    let deviation = variance.ln_1p().sqrt();
    let values = NORMAL.map(|normal| (normal * deviation).exp());
    let mean = values.iter().sum::<f64>() / QUANTILES as f64;
    values.map(|value| value / mean)
}

/// Scenarios come in pairs, each the mirror image of the other, which steadies their average.
#[derive(Clone)]
struct Dice {
    random: Rng,
    mirror: u8,
}

impl Dice {
    fn new(scenario: usize, stream: usize) -> Self {
        let seed = ((scenario as u64 / 2) << 16 | stream as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self { random: Rng::with_seed(seed), mirror: if scenario.is_multiple_of(2) { 0 } else { u8::MAX } }
    }

    #[inline]
    fn roll(&mut self) -> usize {
        usize::from(self.random.u8(..) ^ self.mirror)
    }
}

/// What is given the benefit of the doubt before someone is told that they will not be served today.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubts {
    /// Only the seniors that evidence vouches for come.
    pub(super) guessed_seniors: bool,
    /// A counter that has only just paused is open.
    pub(super) short_pauses: bool,
    /// If none of a service's counters calls, all of them soon will, as when staff are late or the link is down.
    pub(super) silent_counters: bool,
}

/// What all scenarios of one run share.
pub(super) struct Stage<'a> {
    snapshot: &'a Snapshot,
    estimates: &'a [Estimates],
    doubts: Doubts,
    lengths: Vec<Quantiles>,
    /// Each counter that works today, and from when.
    counters: Vec<(&'a Staffed, i64)>,
    /// For each service, from when a counter works for it, if any will.
    pub(super) staffed_from: Vec<Option<Moment>>,
    /// How many of the waiting tickets are for such services.
    reachable: usize,
    /// Holders who are away and people with an appointment, by when they can be called, each with their line.
    away: Vec<(i64, usize, Person)>,
    /// Whether scenarios go on until closing, even with nobody left to time.
    is_whole_day: bool,
    /// Those who come later delay nobody of their own class, unless there are several services, a limit, or someone
    /// who is early for an appointment.
    ordinary_arrivals_matter: bool,
}

#[derive(Clone, Copy)]
struct Person {
    arrival: i64,
    /// Its place among the snapshot's waiting tickets. Those yet to come have none.
    waiter: Option<u32>,
}

struct Waiting {
    people: VecDeque<Person>,
    next_arrival: i64,
    luck: f64,
    dice: Dice,
    has_probe: bool,
}

impl<'a> Stage<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, estimates: &'a [Estimates], doubts: Doubts) -> Self {
        let now = snapshot.now.0;
        let announced = |counter: &Staffed| match counter.pause {
            Some(pause) if !(doubts.short_pauses && now - pause.since.0 < SHORT_PAUSE) => {
                // The later a clerk is, the longer they are likely to be.
                pause.until.map(|until| if until.0 > now { until.0 } else { now + SOON.max(now - until.0) })
            }
            _ => Some(now),
        };
        let is_deserted = |service| {
            snapshot.counters_of(service).all(|it| announced(it).is_none_or(|back| back >= snapshot.hours.closes.0))
        };
        let deserted: Vec<bool> = (0..snapshot.services.len()).map(is_deserted).collect();
        // Clerks who paused are somewhere near. Of counters that nobody works, one for each service is hoped for.
        let mut hoped_for: Vec<bool> =
            (0..deserted.len()).map(|service| snapshot.counters_of(service).any(|it| !it.is_unstaffed)).collect();
        let counters = snapshot.counters.iter().filter_map(|counter| {
            let needs_it = |service: usize| deserted[service] && !(counter.is_unstaffed && hoped_for[service]);
            let is_needed = counter.serves.iter().any(|(service, _)| needs_it(*service));
            counter.serves.iter().for_each(|(service, _)| hoped_for[*service] |= is_needed && !doubts.silent_counters);
            Some((counter, announced(counter).or(is_needed.then_some(now + SOON))?))
        });
        let counters: Vec<(&Staffed, i64)> = counters.collect();
        let staffed_from = |service| {
            let serving = counters.iter().filter(|(counter, _)| counter.is_for(service));
            serving.map(|(_, from)| snapshot.hours.next_open(Moment(*from))).min()
        };
        let staffed_from: Vec<_> = (0..snapshot.services.len()).map(staffed_from).collect();
        let away = (0..).zip(&snapshot.waiting).filter_map(|(index, waiter)| {
            Some((waiter.back_at?.0, waiter.line, Person { arrival: waiter.arrival, waiter: Some(index) }))
        });
        let booked = snapshot
            .booked
            .iter()
            .map(|&(at, line)| (at.0, line, Person { arrival: appointment_rank(at), waiter: None }));
        let mut away: Vec<_> = away.chain(booked).collect();
        away.sort_by_key(|(back, ..)| *back);
        Self {
            snapshot,
            estimates,
            doubts,
            lengths: estimates.iter().map(|estimates| lognormal(estimates.spread)).collect(),
            counters,
            reachable: snapshot.waiting.iter().filter(|waiter| staffed_from[waiter.line / 2].is_some()).count(),
            staffed_from,
            away,
            is_whole_day: false,
            ordinary_arrivals_matter: snapshot.services.len() > 1
                || snapshot.run_limit.is_some()
                || snapshot.waiting.iter().any(|waiter| waiter.arrival < 0 && waiter.back_at.is_some()),
        }
    }

    #[must_use]
    pub(super) fn for_whole_day(self) -> Self {
        Self { is_whole_day: true, ordinary_arrivals_matter: true, ..self }
    }

    pub(super) fn has_short_pause(snapshot: &Snapshot) -> bool {
        snapshot.counters.iter().filter_map(|it| it.pause).any(|pause| snapshot.now.0 - pause.since.0 < SHORT_PAUSE)
    }

    /// Tells `called` when each waiting ticket is, and then each line's probe, numbered on from them. The counters go
    /// on past closing, so that a near miss can be told from a hopeless wait.
    /// `newcomer` hears when each ordinary walk-in who is yet to come arrives and is called.
    pub(super) fn play(
        &self,
        scenario: usize,
        mut called: impl FnMut(usize, Moment),
        mut newcomer: impl FnMut(Moment, Moment),
    ) {
        let Snapshot { hours, waiting, run_limit, .. } = self.snapshot;
        let mut dice = Dice::new(scenario, 0);
        let pace_luck = NORMAL[dice.roll()];
        let mut lines = self.lines(scenario);
        let mut runs: Vec<usize> = self.counters.iter().map(|(counter, _)| counter.seniors_in_a_row).collect();
        let first_free = |(index, (counter, from)): (usize, &(&Staffed, i64))| {
            Reverse((self.end_of_service(counter, pace_luck, dice.roll()).max(*from), index))
        };
        let mut free: BinaryHeap<_> = self.counters.iter().enumerate().map(first_free).collect();
        let is_staffed = |line: usize| self.staffed_from[line / 2].is_some();
        let mut untimed = (0..lines.len()).filter(|line| is_staffed(*line)).count() + self.reachable;
        let (mut away, probe_arrival) = (self.away.iter().peekable(), self.snapshot.next_turn);

        while (untimed > 0 || self.is_whole_day)
            && let Some(mut next) = free.peek_mut()
        {
            let Reverse((free_at, counter)) = *next;
            if free_at.saturating_sub(self.snapshot.now.max(hours.opens).0) > HORIZON {
                return;
            }
            let now = hours.next_open(Moment(free_at));
            while let Some(&(_, line, person)) = away.next_if(|(back, ..)| *back <= now.0) {
                let people = &mut lines[line].people;
                people.insert(people.partition_point(|other| other.arrival <= person.arrival), person);
            }

            let (serves, first) = (&self.counters[counter].0.serves, class_to_call(runs[counter], *run_limit));
            let (mut best, mut wakes) = (None, away.peek().map_or(NEVER, |(back, ..)| *back));
            for &(service, is_main) in serves {
                for class in [Class::Senior, Class::Ordinary] {
                    let line = &mut lines[line_of(service, class)];
                    // Only the first in a line can be called, so the others need not have come yet.
                    if line.people.is_empty() && line.next_arrival <= now.0 {
                        line.people.push_back(Person { arrival: probe_arrival + 1 + line.next_arrival, waiter: None });
                        line.next_arrival = self.arrival_after(line.next_arrival, service, class, line);
                    }
                    wakes = wakes.min(line.next_arrival);
                    if let Some(head) = line.people.front() {
                        let due = head.waiter.and_then(|waiter| waiting[waiter as usize].due);
                        let precedence = Precedence::new(class, first, is_main, head.arrival);
                        let candidate = (precedence.firm_if(due.is_some_and(|due| due <= now)), service, class);
                        best = Some(best.map_or(candidate, |best| candidate.min(best)));
                    }
                }
            }
            for &(service, is_main) in serves {
                for class in [Class::Senior, Class::Ordinary] {
                    let line = line_of(service, class);
                    let wins =
                        || best.is_none_or(|best| Precedence::new(class, first, is_main, probe_arrival) < best.0);
                    if lines[line].has_probe && wins() {
                        (lines[line].has_probe, untimed) = (false, untimed - 1);
                        called(waiting.len() + line, now);
                    }
                }
            }

            let Some((_, service, class)) = best else {
                *next = Reverse((wakes, counter));
                continue;
            };
            match lines[line_of(service, class)].people.pop_front() {
                Some(Person { waiter: Some(waiter), .. }) => {
                    untimed -= 1;
                    called(waiter as usize, now);
                }
                Some(Person { arrival, .. }) if class == Class::Ordinary && arrival > 0 => {
                    newcomer(Moment(arrival - probe_arrival - 1), now);
                }
                _ => {}
            }
            if run_limit.is_some() {
                self.count_turn(&mut runs, service, class);
            }
            let length = self.mean_length(service, now, pace_luck) * self.lengths[service][dice.roll()];
            *next = Reverse((now.0 + (length as i64).max(SECOND), counter));
        }
    }

    fn count_turn(&self, runs: &mut [usize], service: usize, class: Class) {
        for (run, (counter, _)) in runs.iter_mut().zip(&self.counters) {
            if counter.is_for(service) {
                *run = if class == Class::Senior { *run + 1 } else { 0 };
            }
        }
    }

    fn lines(&self, scenario: usize) -> Vec<Waiting> {
        let Snapshot { hours, now, waiting, next_turn, .. } = self.snapshot;
        let line = |(service, class)| {
            let mut dice = Dice::new(scenario, 1 + line_of(service, class));
            let luck = NORMAL[dice.roll()];
            let mut line = Waiting { people: VecDeque::new(), next_arrival: NEVER, luck, dice, has_probe: true };
            if class == Class::Senior || self.ordinary_arrivals_matter {
                line.next_arrival = self.arrival_after(hours.opens.max(*now).0, service, class, &mut line);
            }
            line
        };
        let services = 0..self.estimates.len();
        let mut lines: Vec<Waiting> = services.flat_map(|it| Class::ALL.map(|class| (it, class))).map(line).collect();
        for (index, waiter) in (0..).zip(waiting).filter(|(_, waiter)| waiter.back_at.is_none()) {
            lines[waiter.line].people.push_back(Person { arrival: waiter.arrival, waiter: Some(index) });
        }
        lines.iter_mut().step_by(2).enumerate().for_each(|(service, line)| {
            let early = self.estimates[service].early_seniors * self.believed(service, Class::Senior);
            let early = (early + early.sqrt() * line.luck).round() as usize;
            line.people.extend(std::iter::repeat_n(Person { arrival: *next_turn + 1, waiter: None }, early));
        });
        lines
    }

    fn believed(&self, service: usize, class: Class) -> f64 {
        if self.doubts.guessed_seniors && class == Class::Senior { self.estimates[service].trust } else { 1.0 }
    }

    /// When the next person joins a line, by a Poisson process whose rate changes from slot to slot.
    fn arrival_after(&self, mut moment: i64, service: usize, class: Class, line: &mut Waiting) -> i64 {
        let (hours, rates) = (&self.snapshot.hours, &self.estimates[service].arrivals_a_second[class]);
        let mut wanted = EXPONENTIAL[line.dice.roll()] / self.believed(service, class);
        while moment < hours.closes.0 {
            let rate = rates.at(slot_of(hours, Moment(moment)), line.luck) / SECOND as f64;
            let left = (SLOT - (moment - hours.starts().0).rem_euclid(SLOT)).min(hours.closes.0 - moment);
            if wanted < rate * left as f64 {
                return moment + (wanted / rate) as i64;
            }
            (wanted, moment) = (wanted - rate * left as f64, moment + left);
        }
        NEVER
    }

    fn mean_length(&self, service: usize, at: Moment, luck: f64) -> f64 {
        self.estimates[service].service_seconds.at(slot_of(&self.snapshot.hours, at), luck) * SECOND as f64
    }

    /// A service under way is one of those that last longer than it already has.
    fn end_of_service(&self, counter: &Staffed, luck: f64, roll: usize) -> i64 {
        let now = self.snapshot.now;
        let Some((service, since)) = counter.serving.filter(|_| !counter.is_unstaffed) else { return now.0 };
        let (mean, lengths) = (self.mean_length(service, now, luck), &self.lengths[service]);
        let longer = &lengths[lengths.partition_point(|length| length * mean <= (now.0 - since.0) as f64)..];
        match longer.get(roll * longer.len() / QUANTILES) {
            Some(length) => since.0 + (length * mean) as i64,
            None => now.0 + (lengths[roll] * mean) as i64,
        }
    }
}
