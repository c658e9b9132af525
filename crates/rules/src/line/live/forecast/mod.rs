//! When a ticket will be called.
//!
//! A [`Snapshot`] of the branch is played out in many seeded scenarios, which make a [`Simulation`]. A [`Forecast`]
//! reads promises from one, with margins that the branch's own past hits and misses have corrected.

mod demand;
mod estimates;
mod experience;
mod firm;
mod outlook;
mod scenario;
mod simulation;
mod snapshot;

use std::sync::Arc;

pub use demand::Demand;
use experience::CORRECTION_UNIT;
pub use experience::Experience;
pub(super) use experience::Learning;
pub use outlook::Outlook;
pub use simulation::Simulation;
use simulation::{Calls, Prospects, Spread};
pub use snapshot::Snapshot;
use snapshot::line_of;

use super::{BookingId, Branch, Command, HOUR, Hours, MINUTE, Promise, SECOND, ServiceId, Status, Ticket, TicketId};
use crate::ledger::{Moment, Sequence};
use crate::line::Class;
use crate::line::live::Booking;

/// The margin of each time before any correction, in root mean squares of the calls on its side.
const NOT_BEFORE: f64 = 1.12;
const PROBABLY_BY: f64 = 1.5;
/// Even with nobody ahead, it takes a clerk a moment to notice.
const SHORTEST_PROMISE: i64 = 2 * MINUTE;
/// A promise whose two times are further apart than this says little.
const WIDEST_PROMISE: i64 = 2 * HOUR;

/// A ticket is issued if its call comes in time on average, and with at least this chance. Failing that, its holder is
/// warned.
const FAIR_CHANCE: f64 = 0.5;
/// Nobody is asked to wait for longer than this on less than a good chance.
const LONG_WAIT: i64 = 2 * HOUR;
const GOOD_CHANCE: f64 = 0.75;

/// A holder who is away is told to come back when the call is expected this soon, which leaves time to walk there.
const NOTICE: i64 = 14 * MINUTE;

/// A branch's prospects at one moment.
pub struct Forecast<'a> {
    branch: &'a Branch,
    now: Moment,
    simulation: Arc<Simulation>,
}

/// Where a ticket, or someone who came now, stands in the simulation.
struct Standing<'a> {
    prospects: &'a Prospects,
    row: usize,
    class: Class,
    last_call: Option<Moment>,
    appointment: Option<Moment>,
    /// The open time that those who came since the simulation add to the row's.
    delay: i64,
}

impl<'a> Forecast<'a> {
    /// Simulates on the spot.
    pub fn new(branch: &'a Branch, now: Moment) -> Self {
        Self { branch, now, simulation: Arc::new(Snapshot::of(branch, now).simulate()) }
    }

    /// Reads a simulation that was made a moment ago, allowing for those who have come since. If the line has been
    /// reshaped meanwhile, it simulates on the spot.
    pub fn reading(branch: &'a Branch, now: Moment, simulation: Arc<Simulation>) -> Self {
        if simulation.fits(branch, now) { Self { branch, now, simulation } } else { Self::new(branch, now) }
    }

    /// Reads the `last` simulation if it still holds.
    pub(super) fn sharing(branch: &'a Branch, now: Moment, last: Option<Arc<Simulation>>) -> Self {
        match last.filter(|last| last.holds(branch, now)) {
            Some(simulation) => Self { branch, now, simulation },
            None => Self::new(branch, now),
        }
    }

    pub(super) fn simulation(self) -> Arc<Simulation> {
        self.simulation
    }

    pub fn branch(&self) -> &'a Branch {
        self.branch
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// The command that gives someone a ticket, or turns them away.
    pub fn issue(&self, service: ServiceId, class: Class) -> Command {
        Command::Issue { service, class, promise: self.offer(service, class) }
    }

    /// The command that gives a ticket to someone who has come for an appointment.
    pub fn check_in(&self, booking: BookingId, class: Class) -> Command {
        let promise =
            self.branch.booking(booking).and_then(|booking| match self.branch.is_on_time(booking, self.now) {
                true => self.promise_at(booking, class),
                false => self.offer(booking.service, class),
            });
        Command::CheckIn { booking, class, promise }
    }

    /// Simulates the line with that person in it.
    fn promise_at(&self, booking: &Booking, class: Class) -> Option<Promise> {
        let not_before = self.branch.hours.next_open(booking.at.max(self.now));
        let (mut next, promise) = (self.branch.clone(), Some(Promise::at(not_before)));
        if next.run(Command::CheckIn { booking: booking.id, class, promise }, self.now).is_err() {
            return promise;
        }
        let times = Forecast::new(&next, self.now).times(next.tickets.last()?)?;
        Some(Promise { not_before, ..times.map(|time| time.max(not_before)) })
    }

    /// The command that warns the holders who have just come to be at risk.
    pub fn warn(&self) -> Option<Command> {
        let tickets: Vec<_> = self.at_risk().filter(|ticket| !ticket.warned).map(|ticket| ticket.id).collect();
        (!tickets.is_empty()).then_some(Command::Warn(tickets))
    }

    /// The command by which a holder steps out for as long as the line now allows.
    pub fn step_out(&self, ticket: TicketId) -> Command {
        let fresh = self.branch.ticket(ticket).and_then(|ticket| self.times(ticket));
        Command::StepOut { ticket, until: fresh.map_or(Moment::default(), |fresh| fresh.not_before) }
    }

    /// What someone who came now would be promised, if they would be served.
    pub fn offer(&self, service: ServiceId, class: Class) -> Option<Promise> {
        let standing = self.newcomer(service, class, self.branch.tickets.len())?;
        let promise = self.promise(&standing);
        let wait = self.branch.hours.open_time(promise.expected) - self.branch.hours.open_time(self.now).max(0);
        let chance = if wait > LONG_WAIT { GOOD_CHANCE } else { FAIR_CHANCE };
        let is_firm = self.branch.settings.firm_times && class == Class::Ordinary;
        self.is_reached(&standing, self.simulation.for_admitting(), chance)
            .then(|| if is_firm { firm::firm(self.branch, standing.prospects, promise, self.now) } else { promise })
    }

    /// What they would be promised on the day of `hours`, behind the reservations and the holders who are at risk. This
    /// simulates that day on the spot.
    pub fn offer_on(&self, hours: Hours, service: ServiceId, class: Class) -> Option<Promise> {
        let is_left = |ticket: &Ticket| ticket.status != Status::Waiting || self.is_at_risk(ticket);
        let (mut next, opens) = (Branch::default(), hours.opens);
        next.apply(
            &self.branch.opening(hours, self.now, |it| self.branch.ticket(it.ticket).is_some_and(is_left)),
            opens,
        );
        next.settings.serve_all = false;
        Forecast::new(&next, next.hours.issues_from).offer(service, class)
    }

    /// A waiting ticket's times as they look now.
    pub fn times(&self, ticket: &Ticket) -> Option<Promise> {
        let standing = self.standing(ticket)?;
        let fresh = self.promise(&standing);
        // A firm time is as sure as it was, for as long as the line bears it out.
        let is_firm = |printed: &Promise| {
            self.branch.settings.firm_times && ticket.firm_from().is_some() && fresh.expected <= printed.probably_by
        };
        Some(match ticket.promise.filter(is_firm) {
            Some(printed) => Promise { unsure: printed.unsure || standing.prospects.is_unstaffed, ..fresh },
            None => fresh,
        })
    }

    /// Whether it is time for a holder who may have left to come back.
    pub fn is_time_to_return(&self, ticket: &Ticket) -> bool {
        let Some(standing) = self.standing(ticket).filter(|it| !it.prospects.is_unstaffed) else { return false };
        let was_told_long = ticket.promise.is_none_or(|promise| promise.expected.0 - ticket.arrived.0 > NOTICE);
        let may_have_left = was_told_long || ticket.held.is_some() || self.now.0 - ticket.arrived.0 > NOTICE;
        may_have_left && self.promise(&standing).expected.0 - self.now.0 <= NOTICE && !self.is_at_risk(ticket)
    }

    /// The waiting tickets that will probably not be reached today.
    pub fn at_risk(&self) -> impl Iterator<Item = &'a Ticket> {
        let is_possible = self.simulation.is_doubtful();
        let waiting = is_possible.then(|| self.branch.waiting_tickets());
        waiting.into_iter().flatten().filter(|ticket| self.is_at_risk(ticket))
    }

    pub fn is_at_risk(&self, ticket: &Ticket) -> bool {
        self.standing(ticket)
            .is_some_and(|standing| !self.is_reached(&standing, self.simulation.for_warning(), FAIR_CHANCE))
    }

    /// About how many more ordinary tickets for a service fit today, unless everyone is served.
    pub fn room(&self, service: ServiceId) -> Option<usize> {
        let last_call = self.branch.hours.open_time(self.branch.last_call(service)?);
        let standing = self.newcomer(service, Class::Ordinary, self.branch.tickets.len())?;
        let calls = self.simulation.for_admitting();
        if !self.is_reached(&standing, calls, FAIR_CHANCE) {
            return Some(0);
        }
        let Prospects { counters, service_seconds, senior_load, .. } = *standing.prospects;
        let seconds = ((last_call - standing.delay) as f64 - calls.mean(standing.row) as f64) / SECOND as f64;
        Some(1 + (seconds.max(0.0) * counters / service_seconds * (1.0 - senior_load).max(0.0)) as usize)
    }

    /// How many more people would be served today if one more counter opened now for a service.
    pub fn gain_of_one_counter(&self, service: ServiceId) -> usize {
        let hours = &self.branch.hours;
        let left = hours.open_time(hours.last_closing()) - hours.open_time(self.now.max(hours.opens));
        ((left / SECOND) as f64 / self.service_seconds(service)) as usize
    }

    /// The length of a service, in seconds, as learned for this hour.
    pub fn service_seconds(&self, service: ServiceId) -> f64 {
        let prospects = self.simulation.services.iter().find(|prospects| prospects.id == service);
        prospects.map_or(self.branch.settings.service_seconds.into(), |prospects| prospects.service_seconds)
    }

    fn standing(&self, ticket: &Ticket) -> Option<Standing<'_>> {
        if ticket.status != Status::Waiting {
            return None;
        }
        let row = self.simulation.rows.get(&ticket.id);
        let index = if row.is_some() { 0 } else { *self.branch.index_of.get(&ticket.id)? };
        let newcomer = self.newcomer(ticket.service, ticket.class, index)?;
        let (row, last_call) = (row.copied().unwrap_or(newcomer.row), self.branch.last_call_of(ticket));
        Some(Standing { row, last_call, appointment: ticket.appointment, ..newcomer })
    }

    /// Someone who came after the simulation was made, as the day's ticket number `index`.
    fn newcomer(&self, service: ServiceId, class: Class, index: usize) -> Option<Standing<'_>> {
        let (place, prospects) = self.simulation.services.iter().enumerate().find(|(_, it)| it.id == service)?;
        let since = self.branch.tickets.get(self.simulation.tickets..index).unwrap_or_default();
        let ahead =
            since.iter().filter(|it| it.service == service && it.class <= class && it.status == Status::Waiting);
        let share = if class == Class::Senior { 1.0 } else { (1.0 - prospects.senior_load).max(0.25) };
        let each = prospects.service_seconds * SECOND as f64 / (prospects.counters * share);
        let row = self.simulation.rows.len() + line_of(place, class);
        let (last_call, delay) = (self.branch.last_call(service), (ahead.count() as f64 * each) as i64);
        Some(Standing { prospects, row, class, last_call, appointment: None, delay })
    }

    fn is_reached(&self, standing: &Standing<'_>, calls: &Calls, chance: f64) -> bool {
        let in_time = |last_call: Moment| {
            let by = self.branch.hours.open_time(last_call) - standing.delay;
            self.now <= last_call && calls.chance_by(standing.row, by) >= chance && calls.mean(standing.row) <= by
        };
        standing.prospects.staffed_from.is_some() && standing.last_call.is_none_or(in_time)
    }

    /// The margins are measured in open time, so that no time falls in a break.
    fn promise(&self, standing: &Standing<'_>) -> Promise {
        let (hours, correction) = (&self.branch.hours, self.simulation.correction);
        let Spread { middle, below, above } = self.simulation.calls.spread(standing.row);
        let corrected = |margin: f64, by: i64| margin * (1.0 + by as f64 / CORRECTION_UNIT as f64);
        let from = hours
            .next_open(self.now.max(standing.prospects.staffed_from.max(standing.appointment).unwrap_or_default()));
        let at = |open_time: f64| hours.after_open_time(open_time as i64 + standing.delay).max(from);
        let earliest = at(middle - below * corrected(NOT_BEFORE, correction.early));
        let latest = at(middle + above * corrected(PROBABLY_BY, correction.late));

        let last_call = standing.last_call;
        let is_long_guess = hours.open_time(at(middle)) - hours.open_time(from) > standing.prospects.longest_known_wait;
        let is_wide = hours.open_time(latest) - hours.open_time(earliest) > WIDEST_PROMISE;
        let is_swayed =
            standing.prospects.is_swayed_by_seniors && standing.class == Class::Ordinary && latest > self.now;
        let is_unknown = is_long_guess || is_wide || is_swayed || standing.prospects.is_unstaffed;
        let unsure = is_unknown || last_call.is_some_and(|last| latest > last);

        // People read whole minutes, and each time is rounded to its safe side.
        let whole = |moment: i64| hours.next_open(Moment(moment - moment.rem_euclid(MINUTE)));
        let closing = last_call.map_or(Moment(i64::MAX), |last| hours.last_closing().max(last));
        let not_before = whole(last_call.map_or(earliest, |last| last.min(earliest)).0).max(from).min(closing);
        let probably_by = whole(latest.0.max(not_before.0 + SHORTEST_PROMISE) + MINUTE).min(closing);
        Promise {
            not_before,
            expected: at(middle).clamp(not_before, probably_by),
            probably_by,
            unsure,
            firm_from: None,
        }
    }
}
