//! What a kiosk and the counters did while they could not reach the server, told afterwards.
//!
//! Screens report in any order, and may report twice. A call may therefore name a ticket that has yet to join.

use serde::{Deserialize, Serialize};

use super::decide::{Decision, only_if};
use super::{Branch, Call, DAY, Event, HOUR, MINUTE, Refusal, ServiceId, Status, Ticket, TicketId};
use crate::ledger::Moment;
use crate::line::Class;

/// A kiosk's clock and a counter's may differ by this much.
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

    /// Its part in a day, if it touched the open hours.
    fn on(&self, hours: &super::Hours) -> Option<Self> {
        let until = if self.until < hours.ends { self.until } else { hours.closes };
        Some(Self { from: self.from.max(hours.issues_from), until }).filter(|it| it.from < until.min(hours.closes))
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
    /// Those that the clerk typed, if any.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub letters: super::Letters,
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
    /// The report that made it known.
    call: CallAloud,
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

    pub(super) fn still_unmatched(&self, now: Moment) -> Vec<CallAloud> {
        self.unmatched.iter().filter(|call| now.0 - call.called.0 < OLDEST_REPORT).copied().collect()
    }
}

/// Adds an outage's part in the day of `hours` to that day's spans, which stay in order and apart from one another.
pub(super) fn add_span(spans: &mut Vec<Outage>, hours: &super::Hours, outage: Outage) {
    let Some(mut new) = outage.on(hours) else { return };
    for old in Vec::from_iter(spans.extract_if(.., |old| old.from <= new.until && new.from <= old.until)) {
        new = Outage { from: new.from.min(old.from), until: new.until.max(old.until) };
    }
    spans.insert(spans.partition_point(|old| old.from < new.from), new);
}

impl CallAloud {
    /// A number is used again each day, so the ticket must have been `there` by then.
    fn may_be_of(&self, label: super::Label, there: i64) -> bool {
        let is_lettered = ![self.letters, label.letters].contains(&super::Letters::default());
        self.number == label.number && (!is_lettered || self.letters == label.letters) && there <= self.called.0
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

    pub(super) fn note_outage(&self, told: Outage, now: Moment) -> Vec<Event> {
        let (from, until) = (told.from.max(Moment(now.0 - OLDEST_REPORT)), told.until.min(now));
        let matters = from < self.hours.starts().min(until) || Outage { from, until }.on(&self.hours).is_some();
        only_if(matters, Event::OutageEnded { from, until: Some(until).filter(|until| *until < now) })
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
        let (label, there) = (self.label(given.service, given.number), given.arrived.0 - CLOCK_ERROR);
        let calls = self.outages.unmatched.iter().filter(|call| call.may_be_of(label, there));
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
        let there = |it: &Ticket| if it.promise.is_some() { it.turn.min(it.arrived.0) } else { it.turn - CLOCK_ERROR };
        let Some(ticket) = self.tickets.iter().rfind(|ticket| call.may_be_of(ticket.label, there(ticket))) else {
            let is_same = |other: &CallAloud| {
                let key = |it: &CallAloud| (it.letters, it.number, it.counter, it.ended.is_some());
                key(other) == key(&call)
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

    /// Whoever the counter had when its link dropped did not come. They keep their place, unless another counter took them.
    pub(super) fn absent_aloud(&self, counter: u16, number: u32) -> Vec<Event> {
        let ticket = self.counter(counter).and_then(|counter| self.ticket(counter.ticket?));
        let Some(ticket) = ticket.filter(|it| it.label.number == number).map(|it| it.id) else { return Vec::new() };
        let others = self.outages.clashes.iter().filter(|it| it.ticket == ticket && it.call.counter != counter);
        let taken = others.map(|clash| Event::CalledAloud { ticket: Some(ticket), call: clash.call });
        [Event::CallUndone { ticket }].into_iter().chain(taken).collect()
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
        // The counter's list was older than a transfer, and the holder still needs the other service.
        let is_elsewhere = (ticket.transferred_from.is_some() || ticket.earlier_service > 0)
            && !self.services_of(call.counter).any(|service| service.id == ticket.service);
        let earlier = ticket.counter.zip(ticket.called).filter(|_| is_taken || is_elsewhere);
        let called = match earlier {
            Some((counter, called)) if counter == call.counter && is_taken => called,
            Some((counter, _)) if counter == call.counter => return,
            Some((kept, called)) if called <= call.called || is_elsewhere => {
                return self.outages.clashes.push(Clash { ticket: ticket.id, kept, other: call.counter, call });
            }
            Some((other, _)) => {
                self.outages.clashes.push(Clash { ticket: ticket.id, kept: call.counter, other, call });
                call.called
            }
            None if is_elsewhere => return,
            None => {
                self.outages.clashes.retain(|clash| clash.ticket != ticket.id);
                call.called
            }
        };
        let is_free = self.counter(call.counter).is_some_and(|it| it.ticket.is_none_or(|held| held == ticket.id));
        let left = call.ended.or((!is_free).then_some(called)).map(|left| left.max(called));
        // It was given and served on an earlier day, so it did not wait from today's opening.
        let is_earlier = ticket.id > self.last_carried && called < self.hours.starts();
        self.edit(ticket.id, |ticket| {
            ticket.arrived = if is_earlier { Moment(ticket.turn) } else { ticket.arrived };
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
