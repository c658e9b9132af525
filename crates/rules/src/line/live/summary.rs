//! What became of the people who came, one by one and in total.

use super::{Label, Promise, ServiceId, Status, Ticket, TicketId};
use crate::ledger::Moment;
use crate::line::Class;

/// Everyone who came has exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Or at a counter now.
    Served,
    /// Today, or with a place kept for the next open day.
    Waiting,
    NoShow,
    GaveUp,
    /// With no ticket.
    TurnedAway,
}

impl Outcome {
    pub const ALL: [Self; 5] = [Self::Served, Self::Waiting, Self::NoShow, Self::GaveUp, Self::TurnedAway];

    /// The name in CSV and JSON.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Served => "served",
            Self::Waiting => "waiting",
            Self::NoShow => "no-show",
            Self::GaveUp => "gave-up",
            Self::TurnedAway => "turned-away",
        }
    }
}

/// One person's coming. Lengths of time are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub ticket: Option<TicketId>,
    pub label: Label,
    /// The last, if the ticket was transferred.
    pub service: ServiceId,
    pub class: Class,
    pub arrived: Moment,
    pub appointment: Option<Moment>,
    pub outcome: Outcome,
    pub promise: Option<Promise>,
    /// Answered or not. This is the call that the promise is about.
    pub first_called: Option<Moment>,
    /// The call at which they were served, and its counter.
    pub called: Option<Moment>,
    pub counter: Option<u16>,
    /// When they left their last counter.
    pub ended: Option<Moment>,
    /// At all their counters together.
    pub duration: Option<i64>,
    /// Until they were served. Nights and the time at a counter that transferred them do not count.
    pub wait: Option<i64>,
    /// That of the day on which they came, if it is known.
    pub limit_minutes: u32,
    /// On the days that ended before they were served.
    pub(super) earlier_wait: i64,
}

impl Visit {
    pub(super) fn turned_away(service: ServiceId, class: Class, arrived: Moment) -> Self {
        Self {
            ticket: None,
            label: Label::default(),
            service,
            class,
            arrived,
            appointment: None,
            outcome: Outcome::TurnedAway,
            promise: None,
            first_called: None,
            called: None,
            counter: None,
            ended: None,
            duration: None,
            wait: None,
            limit_minutes: 0,
            earlier_wait: 0,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.outcome == Outcome::Waiting
    }

    /// Adds what happened to the ticket on a later day.
    pub(super) fn go_on(&mut self, ticket: &Ticket) {
        let later = Self::from(ticket);
        // A call in an outage may be told on a later day than it was made.
        let until_called = later.called.map_or(0, |called| (called.0 - self.arrived.0).max(0));
        *self = Self {
            arrived: self.arrived,
            appointment: self.appointment,
            promise: self.promise,
            first_called: self.first_called.or(later.first_called),
            wait: later.wait.map(|wait| (wait + self.earlier_wait).min(until_called)),
            limit_minutes: self.limit_minutes,
            earlier_wait: self.earlier_wait,
            ..later
        };
    }
}

impl From<&Ticket> for Visit {
    fn from(ticket: &Ticket) -> Self {
        let outcome = match ticket.status {
            Status::AtCounter(_) | Status::Served => Outcome::Served,
            Status::GaveUp => Outcome::GaveUp,
            Status::NoShow if !ticket.keeps_place() => Outcome::NoShow,
            Status::Waiting | Status::Reserved | Status::NoShow => Outcome::Waiting,
        };
        let called = ticket.called.filter(|_| outcome == Outcome::Served);
        Self {
            ticket: Some(ticket.id),
            label: ticket.label,
            appointment: ticket.appointment,
            outcome,
            promise: ticket.promise,
            first_called: ticket.first_called,
            called,
            counter: called.and(ticket.counter),
            ended: ticket.left.filter(|_| outcome != Outcome::Waiting),
            duration: called.and(ticket.time_at_counter()).map(|last| last + ticket.earlier_service),
            wait: called.map(|called| (called.0 - ticket.waits_from().0 - ticket.earlier_service).max(0)),
            ..Self::turned_away(ticket.service, ticket.class, ticket.arrived)
        }
    }
}

/// Totals over some visits. Waits are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub came: usize,
    outcomes: [usize; Outcome::ALL.len()],
    /// Tickets whose *probably by* can be judged: they were called, or that time has passed.
    pub promises: usize,
    /// Those of them that were called by that time.
    pub kept: usize,
    /// Tickets called before their *not before*.
    pub called_early: usize,
    /// Waits longer than their day's limit, which is for the caller to know and count.
    pub over_limit: usize,
    /// Of everyone who was served, ascending.
    waits: Vec<i64>,
}

impl Summary {
    /// The totals as they stand at `now`.
    pub fn of<'a>(visits: impl IntoIterator<Item = &'a Visit>, now: Moment) -> Self {
        let mut summary = Self::default();
        for visit in visits {
            summary.came += 1;
            summary.outcomes[visit.outcome as usize] += 1;
            summary.waits.extend(visit.wait);
            if let Some(promise) = visit.promise {
                let called = visit.first_called;
                summary.promises += usize::from(called.is_some() || visit.is_waiting() && now > promise.probably_by);
                summary.kept += usize::from(called.is_some_and(|called| called <= promise.probably_by));
                summary.called_early += usize::from(called.is_some_and(|called| called < promise.not_before));
            }
        }
        summary.waits.sort_unstable();
        summary
    }

    /// Takes in the visits of another.
    pub fn add(&mut self, other: &Self) {
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(own, more)| *own += more);
        (self.came, self.promises, self.kept) =
            (self.came + other.came, self.promises + other.promises, self.kept + other.kept);
        (self.called_early, self.over_limit) =
            (self.called_early + other.called_early, self.over_limit + other.over_limit);
        self.waits.extend(&other.waits);
        self.waits.sort();
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.outcomes[outcome as usize]
    }

    pub fn mean_wait(&self) -> Option<i64> {
        self.waits.iter().sum::<i64>().checked_div(self.waits.len() as i64)
    }

    /// The wait that `percent` of those served did not exceed.
    pub fn wait_percentile(&self, percent: usize) -> Option<i64> {
        self.waits.get((self.waits.len() * percent).div_ceil(100).checked_sub(1)?).copied()
    }
}
