//! What a kiosk and the counters did while they could not reach the server, told afterwards.
//!
//! Screens report in any order, and may report twice. A call may therefore name a ticket that has yet to join.

use serde::{Deserialize, Serialize};

use super::decide::{Decision, only_if};
use super::{Branch, Call, DAY, Event, HOUR, MINUTE, Refusal, ServiceId, Status, Ticket, TicketId};
use crate::ledger::Moment;
use crate::line::Class;

/// Two screens' clocks may differ by this much.
const CLOCK_ERROR: i64 = 10 * MINUTE;
/// What a screen tells later than this is dropped.
pub const OLDEST_REPORT: i64 = 7 * DAY;
/// Bounds the event that opens a day.
const MAX_UNMATCHED: usize = 2_000;

/// Tells one press of a kiosk's button from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stamp(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub from: Moment,
    pub until: Moment,
}

impl Outage {
    pub fn overlaps(&self, from: Moment, until: Moment) -> bool {
        self.from < until && from < self.until
    }
}

/// A ticket that a kiosk gave by itself. This is stored in events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfflineTicket {
    pub stamp: Stamp,
    pub number: u32,
    pub service: ServiceId,
    pub class: Class,
    pub arrived: Moment,
}

/// Someone whom a clerk called aloud, and who came. This is stored in events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallAloud {
    pub number: u32,
    pub counter: u16,
    pub called: Moment,
    /// `None` while they are still at the counter.
    pub ended: Option<Moment>,
}

/// A ticket that two counters took. It counts for the one that called first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub ticket: TicketId,
    pub kept: u16,
    pub other: u16,
}

/// A day's outages, and what is left of them.
#[derive(Clone, Debug, Default)]
pub struct Outages {
    /// In order, and apart from one another.
    pub spans: Vec<Outage>,
    pub clashes: Vec<Clash>,
    /// Calls of numbers that no kiosk has told of, which may be slips.
    pub unmatched: Vec<CallAloud>,
}

impl Outages {
    pub(super) fn overlap(&self, from: Moment, until: Moment) -> bool {
        self.spans.iter().any(|outage| outage.overlaps(from, until))
    }

    pub(super) fn add(&mut self, mut new: Outage) {
        for old in Vec::from_iter(self.spans.extract_if(.., |old| old.from <= new.until && new.from <= old.until)) {
            new = Outage { from: new.from.min(old.from), until: new.until.max(old.until) };
        }
        self.spans.insert(self.spans.partition_point(|old| old.from < new.from), new);
    }

    pub(super) fn still_unmatched(&self, now: Moment) -> Vec<CallAloud> {
        self.unmatched.iter().filter(|call| now.0 - call.called.0 < OLDEST_REPORT).copied().collect()
    }
}

impl CallAloud {
    /// A number is used again each day, so the ticket must have been there by then.
    fn may_be_of(&self, number: u32, turn: i64) -> bool {
        self.number == number && turn <= self.called.0 + CLOCK_ERROR
    }
}

impl Branch {
    pub fn outages(&self) -> &Outages {
        &self.outages
    }

    /// The ticket that this press gave today.
    pub fn ticket_stamped(&self, stamp: Stamp) -> Option<&Ticket> {
        self.ticket(*self.stamps.get(&stamp)?)
    }

    pub(super) fn note_outage(&self, from: Moment, now: Moment) -> Vec<Event> {
        let from = from.max(self.hours.issues_from);
        only_if(from < now && from < self.hours.closes, Event::OutageEnded { from })
    }

    pub(super) fn join(&self, given: OfflineTicket, now: Moment) -> Decision {
        let given = OfflineTicket { arrived: given.arrived.min(now), service: self.offered(given.service), ..given };
        let pressed = self.ticket_stamped(given.stamp);
        if pressed.is_some_and(|ticket| ticket.label.number == given.number) {
            return Ok(Vec::new());
        }
        // The press did reach the server, and the ticket that it gave was never printed.
        let unprinted = pressed.filter(|ticket| ticket.status == Status::Waiting && ticket.first_called.is_none());
        let ticket = unprinted.map_or_else(|| self.blank_ticket().map(|(id, _)| id), |ticket| Ok(ticket.id))?;
        let calls = self.outages.unmatched.iter().filter(|call| call.may_be_of(given.number, given.arrived.0));
        let calls = calls.map(|call| Event::CalledAloud { ticket: Some(ticket), call: self.bounded(*call, now) });
        Ok([Event::Joined { ticket, given }].into_iter().chain(calls).collect())
    }

    /// With no time to come, and with an end if it cannot still be going on.
    fn bounded(&self, call: CallAloud, now: Moment) -> CallAloud {
        let called = call.called.min(now);
        let is_over = now.0 - called.0 > HOUR || called < self.hours.starts();
        let usual_end = is_over.then(|| called.plus_seconds(self.settings.service_seconds.into()));
        CallAloud { called, ended: call.ended.or(usual_end).map(|ended| ended.clamp(called, now)), ..call }
    }

    pub(super) fn call_aloud(&self, call: CallAloud, now: Moment) -> Decision {
        let call = self.bounded(call, now);
        let Some(ticket) = self.tickets.iter().rfind(|ticket| call.may_be_of(ticket.label.number, ticket.turn)) else {
            let is_same = |other: &CallAloud| {
                (other.number, other.counter, other.ended.is_some())
                    == (call.number, call.counter, call.ended.is_some())
            };
            if self.outages.unmatched.len() >= MAX_UNMATCHED {
                return Err(Refusal::TooManyTickets);
            }
            return Ok(only_if(!self.outages.unmatched.iter().any(is_same), Event::CalledAloud { ticket: None, call }));
        };
        let is_settled = |clash: &Clash| clash.ticket == ticket.id && clash.other == call.counter;
        let is_known = match ticket.status {
            Status::AtCounter(counter) if counter == call.counter => call.ended.is_none(),
            Status::Served if ticket.counter == Some(call.counter) => true,
            // The counter let it go in another way, and its page never showed that.
            _ if ticket.counter == Some(call.counter) && ticket.left >= Some(call.called) => true,
            _ => self.outages.clashes.iter().any(is_settled),
        };
        Ok(only_if(!is_known, Event::CalledAloud { ticket: Some(ticket.id), call }))
    }

    /// Whoever the counter had when its link dropped did not come, and keeps their place.
    pub(super) fn absent_aloud(&self, counter: u16, number: u32) -> Vec<Event> {
        let ticket = self.counter(counter).and_then(|counter| self.ticket(counter.ticket?));
        Vec::from_iter(ticket.filter(|it| it.label.number == number).map(|it| Event::CallUndone { ticket: it.id }))
    }

    pub(super) fn apply_joined(&mut self, id: TicketId, given: OfflineTicket) {
        let OfflineTicket { stamp, number, service, class, arrived } = given;
        let label = self.label(service, number);
        self.stamps.insert(stamp, id);
        if self.ticket(id).is_some() {
            self.numbers.insert(number);
            return self.edit(id, |ticket| (ticket.label, ticket.promise) = (label, None));
        }
        // One from an earlier day goes before today's, and waits from the opening.
        let waits_from = if arrived < self.hours.starts() { self.hours.opens } else { arrived };
        self.last_ticket = self.last_ticket.max(id);
        self.add(Ticket {
            status: Status::Waiting,
            turn: arrived.0.max(0),
            ..Ticket::new(id, label, (service, class), waits_from, None)
        });
    }

    pub(super) fn apply_call_aloud(&mut self, id: Option<TicketId>, call: CallAloud) {
        self.outages.unmatched.retain(|other| (other.number, other.counter) != (call.number, call.counter));
        let Some(ticket) = id.and_then(|id| self.ticket(id)).cloned() else { return self.outages.unmatched.push(call) };
        let is_taken = matches!(ticket.status, Status::Served | Status::AtCounter(_));
        let earlier = ticket.counter.zip(ticket.called).filter(|_| is_taken);
        let called = match earlier {
            Some((counter, called)) if counter == call.counter => called,
            Some((kept, called)) if called <= call.called => {
                return self.outages.clashes.push(Clash { ticket: ticket.id, kept, other: call.counter });
            }
            Some((other, _)) => {
                self.outages.clashes.push(Clash { ticket: ticket.id, kept: call.counter, other });
                call.called
            }
            None => call.called,
        };
        let is_free = self.counter(call.counter).is_some_and(|it| it.ticket.is_none_or(|held| held == ticket.id));
        let left = call.ended.or((!is_free).then_some(called)).map(|left| left.max(called));
        self.edit(ticket.id, |ticket| {
            ticket.status = if left.is_some() { Status::Served } else { Status::AtCounter(call.counter) };
            (ticket.counter, ticket.called, ticket.left, ticket.held) = (Some(call.counter), Some(called), left, None);
            (ticket.first_called, ticket.transferred_from) =
                (Some(ticket.first_called.map_or(called, |first| first.min(called))), None);
        });
        if left.is_none() {
            let Ticket { id, label, service, class, .. } = ticket;
            self.calls.push(Call {
                ticket: id,
                label,
                service,
                class,
                counter: call.counter,
                at: called,
                repeated: false,
            });
            self.resume(call.counter);
        }
    }
}
