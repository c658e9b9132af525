//! Whom a free counter calls. The branch and the forecast's simulation both decide by [`Precedence`].

use super::{Branch, Service, ServiceId, Ticket};
use crate::ledger::Moment;
use crate::line::Class;

/// Of the tickets that a counter could call, the least goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precedence {
    is_other_class: bool,
    is_walk_in: bool,
    is_side_service: bool,
    arrival: i64,
}

impl Precedence {
    /// `first` is the class whose turn it is, and `arrival` the ticket's `rank`.
    #[inline]
    pub(super) fn new(class: Class, first: Class, is_main_service: bool, arrival: i64) -> Self {
        Self { is_other_class: class != first, is_walk_in: arrival >= 0, is_side_service: !is_main_service, arrival }
    }
}

/// Appointments rank by their time, below zero, and so before every walk-in.
pub(super) fn appointment_rank(at: Moment) -> i64 {
    at.0.saturating_add(i64::MIN / 2)
}

/// Seniors, unless a counter's services have had their limit of them in a row.
#[inline]
pub(super) fn class_to_call(seniors_in_a_row: usize, limit: Option<usize>) -> Class {
    if limit.is_some_and(|limit| seniors_in_a_row >= limit) { Class::Ordinary } else { Class::Senior }
}

impl Branch {
    /// Orders the tickets of one service and class. A walk-in's is its place in the day's order of arrival.
    pub(super) fn rank(&self, index: usize) -> (i64, usize) {
        (self.tickets[index].appointment.map_or(index as i64, appointment_rank), index)
    }

    /// The ticket that a counter would call. It leaves out the services whose hours for calls are over.
    pub fn next_up(&self, counter: u16, now: Moment) -> Option<&Ticket> {
        let first = class_to_call(self.seniors_in_a_row(|service| service.is_served_by(counter)), self.run_limit());
        let services = self.services_of(counter).filter(|service| self.is_calling_for(service, now));
        let is_there = |ticket: &Ticket| ticket.hold(now).is_none() && ticket.appointment.is_none_or(|at| at <= now);
        let heads = services.flat_map(|service| Class::ALL.map(|class| (service, class))).filter_map(|(it, class)| {
            let index = self.queue(it.id, class).find(|index| is_there(&self.tickets[*index]))?;
            Some((Precedence::new(class, first, it.main_at.contains(&counter), self.rank(index).0), index))
        });
        heads.min().map(|(_, index)| &self.tickets[index])
    }

    /// How many of those who now wait for its service would be called before a ticket, if it waits.
    pub fn people_ahead(&self, ticket: &Ticket) -> Option<usize> {
        let index = self.index_of.get(&ticket.id)?;
        let place = self
            .queues
            .get(&(ticket.service, ticket.class))?
            .binary_search_by_key(&self.rank(*index), |other| self.rank(*other))
            .ok()?;
        Some(self.ahead_of(ticket.service, ticket.class, place))
    }

    /// How many go before someone who has `place` people of the same service and class ahead.
    fn ahead_of(&self, service: ServiceId, class: Class, place: usize) -> usize {
        let others = self.queue(service, class.other()).len();
        let in_a_row = self.seniors_in_a_row(|it| it.id == service);
        place
            + match (class, self.run_limit()) {
                (Class::Senior, None) => 0,
                (Class::Ordinary, None) => others,
                (Class::Senior, Some(run)) => others.min((place + in_a_row) / run),
                (Class::Ordinary, Some(run)) => others.min((place + 1) * run - in_a_row),
            }
    }

    pub(super) fn run_limit(&self) -> Option<usize> {
        self.settings.priority_run.map(|run| usize::from(run.get()))
    }

    /// How many of the latest calls for some services went to seniors, up to the limit.
    pub(super) fn seniors_in_a_row(&self, counts: impl Fn(&Service) -> bool) -> usize {
        let turns = self.calls.iter().rev().filter(|call| !call.repeated);
        let turns = turns.filter(|call| self.service(call.service).is_some_and(&counts));
        turns.take(self.run_limit().unwrap_or(0)).take_while(|call| call.class == Class::Senior).count()
    }
}
