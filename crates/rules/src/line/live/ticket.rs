//! A ticket and its promise.

use serde::{Deserialize, Serialize};

use super::{Label, ServiceId, is_default};
use crate::ledger::Moment;
use crate::line::Class;

/// Tells a branch's tickets apart for good. The number that people see starts again each day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TicketId(pub i64);

/// The times given with a ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Promise {
    /// Until then, being away cannot cost the holder their place.
    pub not_before: Moment,
    /// The call is as likely to come before this as after.
    pub expected: Moment,
    /// The call comes by then nine times in ten.
    pub probably_by: Moment,
    /// The wait cannot be known, or may outlast the day. The ticket says so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unsure: bool,
    /// With firm times, from then on no senior who came later goes first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub firm_from: Option<Moment>,
}

impl Promise {
    /// For someone who will be called at `moment`.
    pub fn at(moment: Moment) -> Self {
        Self { not_before: moment, expected: moment, probably_by: moment, unsure: false, firm_from: None }
    }

    pub(super) fn map(self, moved: impl Fn(Moment) -> Moment) -> Self {
        let [not_before, expected, probably_by] = [self.not_before, self.expected, self.probably_by].map(&moved);
        Self { not_before, expected, probably_by, firm_from: self.firm_from.map(moved), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Waiting,
    AtCounter(u16),
    Served,
    NoShow,
    GaveUp,
    /// For the next open day.
    Reserved,
}

/// Why a waiting ticket is passed over for now. It keeps its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    SteppedOut,
    Unanswered,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub id: TicketId,
    pub label: Label,
    pub service: ServiceId,
    pub class: Class,
    pub status: Status,
    /// For a ticket from an earlier day, the opening.
    pub arrived: Moment,
    /// The time of the appointment that its holder came on time for. From then on it goes before walk-ins.
    pub appointment: Option<Moment>,
    /// It waited on an earlier day, and counts among that day's people.
    pub waited_before: bool,
    /// As printed. A ticket that was not reached on its own day has none for this one.
    pub promise: Option<Promise>,
    /// The promise's, or later. Within a day, it never moves earlier.
    pub not_before: Moment,
    /// The holder was told that closing would probably come first.
    pub warned: bool,
    /// It was for a later day, until a holiday was removed. Its holder may not know.
    pub moved_up: bool,
    pub first_called: Option<Moment>,
    /// When it last went to a counter.
    pub called: Option<Moment>,
    /// The counter that it last went to.
    pub counter: Option<u16>,
    /// When it last left a counter.
    pub left: Option<Moment>,
    /// Calls from its time on. Earlier ones cannot count against it.
    pub calls: u8,
    /// Its place in the order of arrival: that moment, or a small number for a ticket from an earlier day.
    pub(super) turn: i64,
    pub(super) held: Option<(Hold, Moment)>,
    /// The milliseconds that it spent at the counters that transferred it.
    pub(super) earlier_service: i64,
    /// The service that it left, until its next call, so that the transfer can be undone.
    pub(super) transferred_from: Option<ServiceId>,
}

impl Ticket {
    pub(super) fn new(
        id: TicketId,
        label: Label,
        (service, class): (ServiceId, Class),
        arrived: Moment,
        promise: Option<Promise>,
    ) -> Self {
        Self {
            id,
            label,
            service,
            class,
            status: Status::Reserved,
            arrived,
            appointment: None,
            waited_before: false,
            promise,
            not_before: promise.map_or(arrived, |promise| promise.not_before),
            warned: false,
            moved_up: false,
            first_called: None,
            called: None,
            counter: None,
            left: None,
            calls: 0,
            turn: 0,
            held: None,
            earlier_service: 0,
            transferred_from: None,
        }
    }

    /// Why counters pass over this ticket at `now`, if they do.
    pub fn hold(&self, now: Moment) -> Option<Hold> {
        self.held.filter(|(_, until)| now < *until && self.status == Status::Waiting).map(|(hold, _)| hold)
    }

    /// From when a counter may call it, if it waits.
    pub(super) fn callable_from(&self) -> Option<Moment> {
        self.held.map(|(_, until)| until).max(self.appointment)
    }

    pub fn is_callable(&self, now: Moment) -> bool {
        self.callable_from().is_none_or(|from| from <= now)
    }

    /// Whether missing its calls leaves it first for the next open day, since its holder may be away on our word.
    pub fn is_excused(&self) -> bool {
        self.warned || self.moved_up
    }

    /// A promise is about the first call.
    pub(super) fn firm_from(&self) -> Option<Moment> {
        self.promise?.firm_from.filter(|_| self.first_called.is_none() && self.class == Class::Ordinary)
    }

    /// From when its holder is waiting: someone who comes early for an appointment is not, until its time.
    pub fn waits_from(&self) -> Moment {
        self.appointment.map_or(self.arrived, |at| at.max(self.arrived))
    }

    /// Whether its holder, if not served today, goes first on the next open day.
    pub fn keeps_place(&self) -> bool {
        self.status == Status::Waiting || self.status == Status::NoShow && self.is_excused()
    }

    /// The milliseconds from its last call until it left that counter.
    pub(super) fn time_at_counter(&self) -> Option<i64> {
        Some(self.left?.0 - self.called?.0)
    }
}
