//! The state of a branch, and what can be asked of it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::experience::Learning;
use super::{Carried, Command, Event, Hours, Refusal, Settings, Status, Ticket, TicketId, Visit};
use crate::ledger::{Moment, Sequence, Violation};
use crate::line::{Class, PerClass};

/// Bounds a branch's memory. People who are turned away count too.
pub const MAX_TICKETS_A_DAY: usize = 100_000;

/// One day at one branch. Outside opening days, it is the next one.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    pub(super) settings: Settings,
    pub(super) hours: Hours,
    pub(super) issuing_stopped: bool,
    /// In order of arrival.
    pub(super) tickets: Vec<Ticket>,
    pub(super) index_of: BTreeMap<TicketId, usize>,
    /// The waiting tickets, as ascending indexes of `tickets`.
    pub(super) lines: PerClass<VecDeque<usize>>,
    pub(super) reserved: PerClass<usize>,
    pub(super) turned_away: Vec<(Class, Moment)>,
    pub(super) numbers: BTreeSet<u32>,
    pub(super) last_number: u32,
    pub(super) last_ticket: TicketId,
    pub(super) counters: Vec<Counter>,
    pub(super) calls: Vec<Call>,
    pub(super) learning: Learning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    pub paused: bool,
    pub ticket: Option<TicketId>,
    /// The ticket that it last let go and when, while that can be undone.
    pub(super) previous: Option<(TicketId, Moment)>,
}

/// One announcement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub ticket: TicketId,
    pub number: u32,
    pub class: Class,
    pub counter: u16,
    pub at: Moment,
    pub repeated: bool,
}

impl Sequence for Branch {
    const RULE_VERSION: u16 = 1;

    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn decide(&self, command: Command, now: Moment) -> Result<Vec<Event>, Refusal> {
        self.events_for(command, now)
    }

    fn apply(&mut self, event: &Event, at: Moment) {
        self.change(event, at);
    }

    fn check(&self, event: &Event, at: Moment) -> Result<(), Violation> {
        self.audit(event, at)
    }

    fn due_at(&self) -> Option<Moment> {
        Some(self.hours.ends)
    }

    fn starts_afresh(event: &Event) -> bool {
        matches!(event, Event::DayOpened { .. })
    }
}

impl Branch {
    /// Decides and applies, for a caller that keeps no ledger.
    pub fn run(&mut self, command: Command, now: Moment) -> Result<Vec<Event>, Refusal> {
        let events = self.decide(command, now)?;
        events.iter().for_each(|event| self.apply(event, now));
        Ok(events)
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn hours(&self) -> Hours {
        self.hours
    }

    pub fn is_issuing_stopped(&self) -> bool {
        self.issuing_stopped
    }

    /// The last moment at which a service can start and still end by closing, unless everyone is served.
    pub fn last_call(&self) -> Option<Moment> {
        (!self.settings.serve_all).then(|| self.hours.closes.plus_seconds(-i64::from(self.settings.service_seconds)))
    }

    /// Whether counters may call the next ticket.
    pub fn is_calling(&self, now: Moment) -> bool {
        now >= self.hours.opens && self.last_call().is_none_or(|last| now <= last)
    }

    /// The day's tickets in order of arrival, with those reserved for the next day.
    pub fn tickets(&self) -> &[Ticket] {
        &self.tickets
    }

    pub fn ticket(&self, id: TicketId) -> Option<&Ticket> {
        self.tickets.get(*self.index_of.get(&id)?)
    }

    pub fn ticket_numbered(&self, number: u32) -> Option<&Ticket> {
        self.tickets.iter().rfind(|ticket| ticket.number == number)
    }

    /// The waiting tickets of a class, first to last.
    pub fn line(&self, class: Class) -> impl DoubleEndedIterator<Item = &Ticket> + ExactSizeIterator {
        self.lines[class].iter().map(|&index| &self.tickets[index])
    }

    pub fn waiting(&self) -> PerClass<usize> {
        PerClass::from_fn(|class| self.lines[class].len())
    }

    /// How many hold a ticket for the next open day.
    pub fn reservations(&self) -> usize {
        self.reserved.senior + self.reserved.ordinary
    }

    /// How many of its class wait ahead of a ticket, if it waits.
    pub fn place(&self, ticket: &Ticket) -> Option<usize> {
        self.lines[ticket.class].binary_search(self.index_of.get(&ticket.id)?).ok()
    }

    /// How many of those now waiting would be called before a ticket, if it waits.
    pub fn people_ahead(&self, ticket: &Ticket) -> Option<usize> {
        Some(self.ahead_of(ticket.class, self.place(ticket)?, self.waiting()))
    }

    /// How many of `waiting` go before someone of `class` who has `place` people of that class ahead.
    pub(super) fn ahead_of(&self, class: Class, place: usize, waiting: PerClass<usize>) -> usize {
        let run = self.settings.priority_run.map(|run| usize::from(run.get()));
        place
            + match (class, run) {
                (Class::Senior, None) => 0,
                (Class::Ordinary, None) => waiting.senior,
                (Class::Senior, Some(run)) => waiting.ordinary.min((place + self.seniors_in_a_row(run)) / run),
                (Class::Ordinary, Some(run)) => waiting.senior.min((place + 1) * run - self.seniors_in_a_row(run)),
            }
    }

    /// How many of the latest calls went to seniors, up to `most`.
    fn seniors_in_a_row(&self, most: usize) -> usize {
        let turns = self.calls.iter().rev().filter(|call| !call.repeated);
        turns.take(most).take_while(|call| call.class == Class::Senior).count()
    }

    /// The ticket that the next free counter would call.
    pub fn next_up(&self, now: Moment) -> Option<&Ticket> {
        let first = |class| self.line(class).find(|ticket| ticket.hold(now).is_none());
        let run = self.settings.priority_run.map(|run| usize::from(run.get()));
        if run.is_some_and(|run| self.seniors_in_a_row(run) == run) {
            first(Class::Ordinary).or_else(|| first(Class::Senior))
        } else {
            first(Class::Senior).or_else(|| first(Class::Ordinary))
        }
    }

    /// Whether a ticket has had its time, the grace period and all its calls.
    pub fn may_be_no_show(&self, ticket: &Ticket, now: Moment) -> bool {
        now >= ticket.not_before.plus_seconds(self.settings.grace_seconds.into())
            && ticket.calls >= self.settings.calls.max(1)
    }

    /// Each counter with its number.
    pub fn counters(&self) -> impl Iterator<Item = (u16, &Counter)> {
        (1..=u16::MAX).zip(&self.counters)
    }

    /// Counters count from 1.
    pub fn counter(&self, number: u16) -> Option<&Counter> {
        self.counters.get(usize::from(number).checked_sub(1)?)
    }

    /// The day's announcements, oldest first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Everyone who came for today's line, in order of arrival.
    pub fn visits(&self) -> Vec<Visit> {
        let holders = self.tickets.iter().filter(|ticket| ticket.status != Status::Reserved).map(Visit::from);
        let others = self.turned_away.iter().map(|&(class, arrived)| Visit::turned_away(class, arrived));
        let mut visits: Vec<Visit> = holders.chain(others).collect();
        visits.sort_by_key(|visit| visit.arrived);
        visits
    }

    /// Who is owed a place on the next open day: first the holders who were not reached, then the reservations. A
    /// warned holder may have gone home on our word, so missing a call after all does not cost them that place.
    pub(super) fn owed(&self) -> impl Iterator<Item = Carried> {
        let unreached = |ticket: &&Ticket| match ticket.status {
            Status::Waiting => true,
            Status::NoShow => ticket.warned,
            _ => false,
        };
        let reserved = self.tickets.iter().filter(|ticket| ticket.status == Status::Reserved);
        self.tickets.iter().filter(unreached).chain(reserved).map(|ticket| Carried {
            ticket: ticket.id,
            number: ticket.number,
            class: ticket.class,
            not_before: ticket.not_before,
            promise: ticket.promise.filter(|_| ticket.status == Status::Reserved),
        })
    }
}
