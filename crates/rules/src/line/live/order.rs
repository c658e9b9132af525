//! Whom a free counter calls. The branch and the forecast's simulation both decide by [`Precedence`].

use std::collections::VecDeque;

use super::{Branch, Service, ServiceId, Status, Ticket};
use crate::ledger::Moment;
use crate::line::{Class, PerClass};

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

    /// For the head of a line in which a firm time has come. No walk-in who came later goes first.
    #[inline]
    pub(super) fn firm_if(self, is_due: bool) -> Self {
        Self {
            is_other_class: self.is_other_class && !is_due,
            is_side_service: self.is_side_service && !is_due,
            ..self
        }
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
        (self.tickets[index].appointment.map_or(self.tickets[index].turn, appointment_rank), index)
    }

    /// The ticket that a counter would call.
    pub fn next_up(&self, counter: u16, now: Moment) -> Option<&Ticket> {
        self.next_among(counter, now, |ticket| self.last_call_of(ticket))
    }

    pub(super) fn next_among(
        &self,
        counter: u16,
        now: Moment,
        last_call: impl Fn(&Ticket) -> Option<Moment>,
    ) -> Option<&Ticket> {
        let first = class_to_call(self.seniors_in_a_row(|service| service.is_served_by(counter)), self.run_limit());
        let services = self.services_of(counter).filter(|_| self.hours.next_open(now) == now);
        let is_there = |ticket: &Ticket| ticket.is_callable(now) && last_call(ticket).is_none_or(|last| now <= last);
        let heads = services.flat_map(|service| Class::ALL.map(|class| (service, class))).filter_map(|(it, class)| {
            let index = self.queue(it.id, class).find(|index| is_there(&self.tickets[*index]))?;
            let precedence = Precedence::new(class, first, it.main_at.contains(&counter), self.rank(index).0);
            Some((precedence.firm_if(self.last_due(it.id, class, now).is_some()), index))
        });
        heads.min().map(|(_, index)| &self.tickets[index])
    }

    /// The first `most` of those who wait for a counter, as it would call them if all were there and nobody else came.
    pub fn line_for(&self, counter: u16, most: usize) -> Vec<&Ticket> {
        let line = |class| {
            let keyed = |service: &Service| {
                let is_main = service.main_at.contains(&counter);
                self.queue(service.id, class)
                    .take(most)
                    .map(move |it| (Precedence::new(class, class, is_main, self.rank(it).0), it))
            };
            let mut line = Vec::from_iter(self.services_of(counter).flat_map(keyed));
            line.sort_unstable();
            line.into_iter().map(|(_, index)| &self.tickets[index])
        };
        let (mut lines, mut in_a_row) = (PerClass::from_fn(line), self.seniors_in_a_row(|it| it.is_served_by(counter)));
        let next = || {
            let first = class_to_call(in_a_row, self.run_limit());
            let ticket = lines[first].next().or_else(|| lines[first.other()].next())?;
            in_a_row = if ticket.class == Class::Senior { in_a_row + 1 } else { 0 };
            Some(ticket)
        };
        std::iter::from_fn(next).take(most).collect()
    }

    /// The last ticket of a line whose firm time has come. Those ahead of it hurry with it.
    fn last_due(&self, service: ServiceId, class: Class, now: Moment) -> Option<usize> {
        let is_due = |ticket: &Ticket| ticket.firm_from().is_some_and(|from| from <= now) && ticket.is_callable(now);
        let line =
            self.queues.get(&(service, class)).filter(|_| self.settings.firm_times && class == Class::Ordinary)?;
        line.iter().copied().rfind(|index| is_due(&self.tickets[*index]))
    }

    /// How many of those who now wait would be called before a ticket, at the working counter that has fewest such.
    pub fn people_ahead(&self, ticket: &Ticket, now: Moment) -> Option<usize> {
        let index = *self.index_of.get(&ticket.id).filter(|_| ticket.status == Status::Waiting)?;
        let counters = &self.service(ticket.service)?.counters;
        let at_any = || self.ahead_at(counters.first().copied().unwrap_or(0), index, now);
        if self.services.len() == 1 {
            return Some(at_any());
        }
        let staffing = self.staffing(now);
        let working = counters.iter().filter(|counter| staffing.is_working(**counter));
        Some(working.map(|counter| self.ahead_at(*counter, index, now)).min().unwrap_or_else(at_any))
    }

    fn ahead_at(&self, counter: u16, index: usize, now: Moment) -> usize {
        let ticket = &self.tickets[index];
        let is_here = |service: &Service| service.is_served_by(counter) || service.id == ticket.service;
        let key = |index: usize| {
            let Ticket { service, class, .. } = self.tickets[index];
            let is_main = self.service(service).is_some_and(|service| service.main_at.contains(&counter));
            (Precedence::new(class, class, is_main, self.rank(index).0), index)
        };
        let lines = |class| {
            self.services.iter().filter(|it| is_here(it)).filter_map(move |it| self.queues.get(&(it.id, class)))
        };
        let before =
            |class| lines(class).map(|line| line.partition_point(|other| key(*other) < key(index))).sum::<usize>();
        let (place, others) = (before(ticket.class), lines(ticket.class.other()).map(VecDeque::len).sum::<usize>());
        let in_a_row = self.seniors_in_a_row(is_here);
        let is_due =
            self.last_due(ticket.service, ticket.class, now).is_some_and(|last| self.rank(index) <= self.rank(last));
        let of_other_class = match (ticket.class, self.run_limit()) {
            _ if is_due => before(Class::Senior),
            (Class::Senior, None) => 0,
            (Class::Ordinary, None) => others,
            (Class::Senior, Some(run)) => others.min((place + in_a_row) / run),
            (Class::Ordinary, Some(run)) => others.min((place + 1) * run - in_a_row),
        };
        // Somebody else's firm time may have come.
        let is_passed =
            || ticket.is_callable(now) && self.next_up(counter, now).is_some_and(|next| next.id != ticket.id);
        Some(place + of_other_class).filter(|ahead| *ahead > 0).unwrap_or_else(|| is_passed().into())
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
