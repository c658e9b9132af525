//! When a ticket will be called.
//!
//! A ticket is called once the counters have worked off the people ahead of it and every senior who comes meanwhile.
//! For any length of time, services ended minus seniors come is close to a normal variable, whose mean and variance
//! follow from the hourly estimates. Each of the promise's times is where that variable reaches the work ahead with a
//! given confidence. Nothing is simulated, so the cost does not grow with the line.

use super::experience::{Estimates, Learning};
use super::{Branch, Command, DAY, Hours, MINUTE, Promise, SECOND, Status, Ticket, TicketId};
use crate::ledger::Moment;
use crate::line::{Class, PerClass};

/// The confidence of each time, in standard deviations.
const NOT_BEFORE: f64 = -1.15;
const EXPECTED: f64 = 0.0;
const PROBABLY_BY: f64 = 1.4;

/// The variance, in services², that even the shortest wait has.
const LEAST_VARIANCE: f64 = 0.5;
/// No wait is forecast to be longer.
const HORIZON: i64 = 2 * DAY;

/// A branch's prospects at one moment.
pub struct Forecast<'a> {
    branch: &'a Branch,
    hours: Hours,
    /// Now, or the opening if that is later.
    from: Moment,
    last_call: Option<Moment>,
    estimates: Estimates,
    waiting: PerClass<usize>,
    counters: usize,
    idle: usize,
    /// What is left of the services under way, in services.
    under_way: f64,
}

/// What stands between a ticket and its call.
#[derive(Clone, Copy)]
struct Obstacles {
    people: usize,
    /// The share of the forecast seniors that will go first too.
    overtaking: f64,
}

impl<'a> Forecast<'a> {
    pub fn new(branch: &'a Branch, now: Moment) -> Self {
        let estimates = branch.learning.estimates(now, branch.hours, branch.settings);
        let mean = estimates.service_seconds.by_hour[branch.hours.hour_of(now)] * SECOND as f64;
        let open = || branch.counters.iter().filter(|counter| !counter.paused);
        let calls = || open().filter_map(|counter| branch.ticket(counter.ticket?)?.called);
        Self {
            branch,
            hours: branch.hours,
            from: now.max(branch.hours.opens),
            last_call: branch.last_call(),
            waiting: branch.waiting(),
            // With every counter paused, somebody is about to come back.
            counters: open().count().max(1),
            idle: open().count() - calls().count(),
            under_way: calls().map(|called| left_of_service((now.0 - called.0) as f64 / mean, estimates.spread)).sum(),
            estimates,
        }
    }

    /// The prospects of the next open day, whose line is the reservations and the holders who were warned.
    pub fn of_next_day(branch: &'a Branch, hours: Hours, now: Moment) -> Self {
        let learning = Learning::new(&branch.learning.for_next_day(branch.hours, now), hours.opens);
        let warned = |class| branch.line(class).rev().take_while(|ticket| ticket.warned).count();
        Self {
            branch,
            hours,
            from: hours.opens,
            last_call: Some(hours.closes.plus_seconds(-i64::from(branch.settings.service_seconds))),
            estimates: learning.estimates(hours.issues_from, hours, branch.settings),
            waiting: PerClass::from_fn(|class| branch.reserved[class] + warned(class)),
            counters: branch.counters.len().max(1),
            idle: branch.counters.len(),
            under_way: 0.0,
        }
    }

    /// The command that gives someone a ticket, or turns them away.
    pub fn issue(&self, class: Class) -> Command {
        Command::Issue { class, promise: self.offer(class) }
    }

    /// The command that gives someone a ticket for the day of `hours`.
    pub fn reserve(branch: &'a Branch, class: Class, hours: Hours, now: Moment) -> Command {
        Command::Reserve { class, promise: Self::of_next_day(branch, hours, now).offer(class) }
    }

    /// The command that warns the holders who have just come to be at risk.
    pub fn warn(&self) -> Command {
        Command::Warn(self.at_risk().filter(|ticket| !ticket.warned).map(|ticket| ticket.id).collect())
    }

    /// The command by which a holder steps out for as long as the line now allows.
    pub fn step_out(&self, ticket: TicketId) -> Command {
        let fresh = self.branch.ticket(ticket).and_then(|ticket| self.times(ticket));
        Command::StepOut { ticket, until: fresh.map_or(Moment::default(), |fresh| fresh.not_before) }
    }

    /// What someone who came now would be promised, if they would be served.
    pub fn offer(&self, class: Class) -> Option<Promise> {
        self.admits(class, self.waiting[class]).then(|| self.promise(class, self.waiting[class]))
    }

    /// A waiting ticket's times as they look now.
    pub fn times(&self, ticket: &Ticket) -> Option<Promise> {
        Some(self.promise(ticket.class, self.branch.place(ticket)?))
    }

    /// The waiting tickets that will probably not be reached today.
    pub fn at_risk(&self) -> impl Iterator<Item = &'a Ticket> {
        Class::ALL.into_iter().flat_map(|class| {
            let reached = count_while(self.waiting[class], |place| self.is_reached(class, place, 1.0));
            self.branch.lines[class].range(reached..).map(|&index| &self.branch.tickets[index])
        })
    }

    pub fn is_at_risk(&self, ticket: &Ticket) -> bool {
        ticket.status == Status::Waiting
            && self.branch.place(ticket).is_some_and(|place| !self.is_reached(ticket.class, place, 1.0))
    }

    /// How many more ordinary tickets fit today, unless everyone is served.
    pub fn room(&self) -> Option<usize> {
        self.last_call?;
        Some(count_while(super::MAX_TICKETS_A_DAY, |more| self.admits(Class::Ordinary, self.waiting.ordinary + more)))
    }

    /// How many more people would be served today if one more counter opened now.
    pub fn gain_of_one_counter(&self) -> usize {
        let (services, _) = self.flow(self.hours.closes);
        (services / self.counters as f64) as usize
    }

    /// The length of a service, in seconds, as learned for this hour.
    pub fn service_seconds(&self) -> f64 {
        self.estimates.service_seconds.by_hour[self.hours.hour_of(self.from)]
    }

    /// Nobody is sent home on a guess: only the seniors that evidence vouches for count against them.
    fn admits(&self, class: Class, place: usize) -> bool {
        self.is_reached(class, place, self.estimates.trust)
    }

    fn is_reached(&self, class: Class, place: usize, trust: f64) -> bool {
        let Some(last_call) = self.last_call else { return true };
        let in_time = |obstacles| self.is_cleared(obstacles, last_call, EXPECTED);
        self.from <= last_call && self.obstacles(class, place, trust).any(in_time)
    }

    fn promise(&self, class: Class, place: usize) -> Promise {
        let time = |confidence| {
            let clearings = self.obstacles(class, place, 1.0).map(|obstacles| self.clearing(obstacles, confidence));
            clearings.min().unwrap_or(self.from)
        };
        // People read whole minutes, and each time is rounded to its safe side.
        let not_before = self.last_call.into_iter().fold(time(NOT_BEFORE), Moment::min);
        let not_before = Moment(not_before.0 - not_before.0.rem_euclid(MINUTE)).max(self.from);
        // Even with nobody ahead, it takes a clerk a moment to notice.
        let probably_by = time(PROBABLY_BY).0.max(self.from.0 + 2 * MINUTE) + MINUTE;
        let probably_by = Moment(probably_by - probably_by.rem_euclid(MINUTE));
        Promise { not_before, expected: time(EXPECTED).clamp(not_before, probably_by.max(not_before)), probably_by }
    }

    /// A ticket is called as soon as any one of these is cleared: a limit on seniors in a row gives it a second way.
    fn obstacles(&self, class: Class, place: usize, trust: f64) -> impl Iterator<Item = Obstacles> {
        let people = self.branch.ahead_of(class, place, self.waiting);
        let overtaking = if class == Class::Senior { 0.0 } else { trust };
        let endless_seniors = PerClass { senior: usize::MAX, ..self.waiting };
        let at_worst = (class == Class::Ordinary && self.branch.settings.priority_run.is_some())
            .then(|| Obstacles { people: self.branch.ahead_of(class, place, endless_seniors), overtaking: 0.0 });
        [Obstacles { people, overtaking }].into_iter().chain(at_worst)
    }

    /// The first moment, to the second, by which the obstacles are cleared with this confidence.
    fn clearing(&self, obstacles: Obstacles, confidence: f64) -> Moment {
        let after = |seconds: usize| self.from.plus_seconds(seconds as i64);
        after(count_while((HORIZON / SECOND) as usize, |seconds| {
            !self.is_cleared(obstacles, after(seconds), confidence)
        }))
    }

    fn is_cleared(&self, obstacles: Obstacles, by: Moment, confidence: f64) -> bool {
        if obstacles.people + ((self.estimates.early_seniors * obstacles.overtaking) as usize) < self.idle {
            return true;
        }
        let Estimates { spread, ref service_seconds, ref seniors_a_second, .. } = self.estimates;
        // One free counter is enough, so the others will still be part of the way through a service.
        let unfinished = (self.counters - 1) as f64 * usual_leftover(spread);
        let ends_needed = (obstacles.people + 1).saturating_sub(self.idle) as f64;
        let work = (obstacles.people as f64 + self.under_way - unfinished).max((ends_needed - 1.0) / 2.0);

        let (services, seniors) = self.flow(by);
        let seniors = seniors * obstacles.overtaking;
        let chance = services * spread + seniors;
        let doubt =
            services * services * spread / service_seconds.evidence + seniors * seniors / seniors_a_second.evidence;
        services - seniors - work >= confidence * (LEAST_VARIANCE + chance + doubt).sqrt()
    }

    /// How many services busy counters end, and how many seniors come, from now until `until`.
    fn flow(&self, until: Moment) -> (f64, f64) {
        let seconds = |from: Moment, until: Moment| (until.0 - from.0).max(0) as f64 / SECOND as f64;
        let (mut services, mut seniors, mut from) = (0.0, self.estimates.early_seniors, self.from);
        let last_hour = self.hours.hour_of(until);
        for hour in self.hours.hour_of(from)..=last_hour {
            let end = if hour == last_hour { until } else { self.hours.start_of_hour(hour + 1) };
            services += seconds(from, end) * self.counters as f64 / self.estimates.service_seconds.by_hour[hour];
            seniors += seconds(from, end.min(self.hours.closes)) * self.estimates.seniors_a_second.by_hour[hour];
            from = end;
        }
        (services, seniors)
    }
}

/// What is left, on average, of a service that is met at a random moment, in services.
fn usual_leftover(spread: f64) -> f64 {
    (1.0 + spread) / 2.0
}

/// What is left of a service after `elapsed` services' time. The more services vary, the less that says.
fn left_of_service(elapsed: f64, spread: f64) -> f64 {
    let vagueness = spread.sqrt().min(1.0);
    vagueness * usual_leftover(spread) + (1.0 - vagueness) * (1.0 - elapsed).max(0.0)
}

/// How many of `0..limit` satisfy a condition that holds up to some point and never after it.
fn count_while(limit: usize, holds: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, limit);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { low = middle + 1 } else { high = middle }
    }
    low
}
