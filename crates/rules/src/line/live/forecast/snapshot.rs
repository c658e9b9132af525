//! A copy of what a forecast needs from a branch. Taking it is quick, so the simulation can run with no lock held.

use super::estimates::Evidence;
use super::experience::Correction;
use crate::ledger::Moment;
use crate::line::Class;
use crate::line::live::{Booking, Branch, Hours, Pause, ServiceId, TicketId};

pub struct Snapshot {
    pub(super) now: Moment,
    pub(super) hours: Hours,
    pub(super) run_limit: Option<usize>,
    pub(super) correction: Correction,
    pub(super) services: Vec<Offered>,
    pub(super) counters: Vec<Staffed>,
    /// By service and class, and then first to last.
    pub(super) waiting: Vec<Waiter>,
    /// Today's appointments that have yet to check in: when each is due, and its line.
    pub(super) booked: Vec<(Moment, usize)>,
    /// How many events and tickets the day had had.
    pub(super) events: usize,
    pub(super) tickets: usize,
    /// The rank of someone who came now.
    pub(super) next_turn: i64,
}

pub(super) struct Offered {
    pub(super) id: ServiceId,
    pub(super) evidence: Evidence,
    pub(super) last_call: Option<Moment>,
}

#[derive(Clone)]
pub(super) struct Staffed {
    /// Each service's place in the snapshot, and whether it is the main one.
    pub(super) serves: Vec<(usize, bool)>,
    /// An unstaffed counter is on a pause with no end.
    pub(super) pause: Option<Pause>,
    pub(super) is_unstaffed: bool,
    /// The place of the service under way, and when it started.
    pub(super) serving: Option<(usize, Moment)>,
    pub(super) seniors_in_a_row: usize,
}

impl Staffed {
    pub(super) fn is_for(&self, service: usize) -> bool {
        self.serves.iter().any(|(served, _)| *served == service)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Waiter {
    pub(super) ticket: TicketId,
    pub(super) line: usize,
    /// Its rank.
    pub(super) arrival: i64,
    /// For a holder who is away, or early for an appointment.
    pub(super) back_at: Option<Moment>,
    /// The first firm time of it and of those behind it.
    pub(super) due: Option<Moment>,
}

/// The number of the line for a class of the service in this place.
#[inline]
pub(super) fn line_of(service: usize, class: Class) -> usize {
    2 * service + class as usize
}

impl Snapshot {
    pub fn of(branch: &Branch, now: Moment) -> Self {
        let services = branch.services.iter().map(|service| Offered {
            id: service.id,
            evidence: branch.evidence(service, now),
            last_call: branch.last_call(service.id),
        });
        let places = || branch.services.iter().enumerate();
        let staffing = branch.staffing(now);
        let counters = branch.counters().map(|(number, counter)| {
            let absence = staffing.unstaffed_for(number).map(|time| Pause { since: Moment(now.0 - time), until: None });
            let serves = places().filter(|(_, service)| service.is_served_by(number));
            let serving = counter.ticket.and_then(|ticket| branch.ticket(ticket));
            Staffed {
                serves: serves.map(|(place, service)| (place, service.main_at.contains(&number))).collect(),
                pause: counter.pause.or(absence),
                is_unstaffed: absence.is_some(),
                serving: serving
                    .and_then(|it| places().position(|(_, service)| service.id == it.service).zip(it.called)),
                seniors_in_a_row: branch.seniors_in_a_row(|service| service.is_served_by(number)),
            }
        });
        let mut waiting = Vec::new();
        for ((place, service), class) in places().flat_map(|service| Class::ALL.map(|class| (service, class))) {
            waiting.extend(branch.queue(service.id, class).map(|index| {
                let ticket = &branch.tickets[index];
                let back_at = ticket.callable_from().filter(|until| *until > now);
                let due = ticket
                    .firm_from()
                    .filter(|_| branch.settings.firm_times)
                    .map(|from| back_at.map_or(from, |back| back.max(from)));
                Waiter { ticket: ticket.id, line: line_of(place, class), arrival: branch.rank(index).0, back_at, due }
            }));
        }
        for index in (1..waiting.len()).rev() {
            let behind: Waiter = waiting[index];
            let waiter = &mut waiting[index - 1];
            waiter.due = waiter.due.into_iter().chain(behind.due.filter(|_| behind.line == waiter.line)).min();
        }
        let is_expected =
            |it: &&Booking| it.ticket.is_none() && it.at < branch.hours.closes && branch.is_on_time(it, now);
        let booked = branch.bookings().filter(is_expected).filter_map(|booking| {
            Some((booking.at, line_of(places().position(|(_, it)| it.id == booking.service)?, Class::Ordinary)))
        });
        Self {
            booked: booked.collect(),
            now,
            hours: branch.hours.clone(),
            run_limit: branch.run_limit(),
            correction: branch.learning.correction(branch.hours.kind),
            services: services.collect(),
            counters: counters.collect(),
            waiting,
            events: branch.events,
            tickets: branch.tickets.len(),
            next_turn: branch.last_turn.max(now.0) + 1,
        }
    }

    /// The counters that serve the service in this place.
    pub(super) fn counters_of(&self, service: usize) -> impl Iterator<Item = &Staffed> {
        self.counters.iter().filter(move |counter| counter.is_for(service))
    }
}
