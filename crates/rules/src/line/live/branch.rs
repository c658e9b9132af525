//! The state of a branch, and what can be asked of it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::forecast::Learning;
use super::{
    Booking, BookingId, Carried, Command, Event, Hours, Label, Refusal, Service, ServiceId, Settings, Status, Ticket,
    TicketId, Visit,
};
use crate::ledger::{Moment, Sequence, Violation};
use crate::line::{Class, PerClass};

/// Bounds a branch's memory. People who are turned away count too.
pub const MAX_TICKETS_A_DAY: usize = 100_000;

/// Someone who has an appointment or was transferred is still called for this long after closing.
const OVERTIME_SECONDS: i64 = 15 * 60;
/// Refusals this close together are taken for one person pressing again.
pub(super) const SAME_PERSON_SECONDS: i64 = 20;

/// One day at one branch. Outside opening days, it is the next one.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    pub(super) settings: Settings,
    /// Never empty once a day has opened.
    pub(super) services: Vec<Service>,
    /// Otherwise its one service follows the settings.
    pub(super) has_named_services: bool,
    pub(super) hours: Hours,
    pub(super) issuing_stopped: bool,
    /// In order of arrival.
    pub(super) tickets: Vec<Ticket>,
    pub(super) index_of: BTreeMap<TicketId, usize>,
    /// The waiting tickets, as indexes of `tickets`, in the order of `rank`.
    pub(super) queues: BTreeMap<(ServiceId, Class), VecDeque<usize>>,
    pub(super) reserved: usize,
    pub(super) turned_away: Vec<(ServiceId, Class, Moment)>,
    pub(super) numbers: BTreeSet<u32>,
    pub(super) last_number: u32,
    pub(super) last_ticket: TicketId,
    /// Tickets up to this one were given on earlier days.
    pub(super) last_carried: TicketId,
    pub(super) counters: Vec<Counter>,
    pub(super) bookings: BTreeMap<BookingId, Booking>,
    pub(super) last_booking: BookingId,
    pub(super) calls: Vec<Call>,
    pub(super) learning: Learning,
    /// How many events the day has had, and how many it had had at the last that reshaped the line.
    pub(super) events: usize,
    pub(super) reshaped_at: usize,
    pub(super) last_event_at: Moment,
    pub(super) last_turn: i64,
    pub(super) stamps: BTreeMap<super::Stamp, TicketId>,
    pub(super) outages: super::Outages,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    pub pause: Option<Pause>,
    pub ticket: Option<TicketId>,
    /// The ticket that it last let go and when, while that can be undone.
    pub(super) previous: Option<(TicketId, Moment)>,
    pub(super) attendance: super::staffing::Attendance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    pub since: Moment,
    /// When the clerk means to be back. The pause lasts until they are.
    pub until: Option<Moment>,
}

/// One announcement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub ticket: TicketId,
    pub label: Label,
    pub service: ServiceId,
    pub class: Class,
    pub counter: u16,
    pub at: Moment,
    pub repeated: bool,
}

impl Sequence for Branch {
    const RULE_VERSION: u16 = 3;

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

    fn outlives_its_day(event: &Event) -> bool {
        matches!(
            event,
            Event::Booked { .. }
                | Event::BookingsShifted { .. }
                | Event::BookingCancelled { .. }
                | Event::ServicesChanged { .. }
                | Event::SettingsChanged { .. }
        )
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

    pub fn hours(&self) -> &Hours {
        &self.hours
    }

    pub fn is_issuing_stopped(&self) -> bool {
        self.issuing_stopped
    }

    pub fn services(&self) -> &[Service] {
        &self.services
    }

    pub fn has_named_services(&self) -> bool {
        self.has_named_services
    }

    pub fn service(&self, id: ServiceId) -> Option<&Service> {
        self.services.iter().find(|service| service.id == id)
    }

    /// The service of a ticket that names none, or one that is no longer offered.
    pub fn first_service(&self) -> ServiceId {
        self.services.first().map(|service| service.id).unwrap_or_default()
    }

    pub fn services_of(&self, counter: u16) -> impl Iterator<Item = &Service> {
        self.services.iter().filter(move |service| service.is_served_by(counter))
    }

    /// When calls go on again, if a break or the announced pauses of all their counters have stopped these services.
    pub fn resumes_at(&self, services: &[Service], now: Moment) -> Option<Moment> {
        let staffing = self.staffing(now);
        let numbers = services.iter().flat_map(|service| &service.counters).filter(|it| !staffing.is_unstaffed(**it));
        let counters = numbers.filter_map(|number| self.counter(*number));
        let back = counters.filter_map(|counter| counter.pause.map_or(Some(now), |pause| pause.until)).min();
        let resumes = self.hours.next_open(back.unwrap_or(now).max(now));
        (self.hours.opens <= now && now < resumes && resumes < self.hours.closes).then_some(resumes)
    }

    /// The last moment at which a service can start and still end by closing, unless everyone is served.
    pub fn last_call(&self, service: ServiceId) -> Option<Moment> {
        self.last_call_on(&self.hours, service)
    }

    /// Later than its service's, for someone who was already promised a counter.
    pub fn last_call_of(&self, ticket: &Ticket) -> Option<Moment> {
        let is_owed =
            ticket.transferred_from.is_some() || ticket.appointment.is_some_and(|at| at < self.hours.last_closing());
        if is_owed { self.last_transfer() } else { self.last_call(ticket.service) }
    }

    /// The last call for those, unless everyone is served.
    pub fn last_transfer(&self) -> Option<Moment> {
        self.last_call(self.first_service()).map(|_| self.hours.last_closing().plus_seconds(OVERTIME_SECONDS))
    }

    /// Whether it waits, and will not be called again today.
    pub fn is_past_last_call(&self, ticket: &Ticket, now: Moment) -> bool {
        ticket.status == Status::Waiting && self.last_call_of(ticket).is_some_and(|last| now > last)
    }

    /// Whether counters may call anyone.
    pub fn is_calling(&self, now: Moment) -> bool {
        self.services.iter().any(|service| self.is_calling_for(service, now))
            || self.hours.next_open(now) == now && self.waiting_tickets().any(|it| !self.is_past_last_call(it, now))
    }

    /// Whether the last that happened at the kiosk is that someone was refused, a moment ago.
    pub fn has_just_turned_away(&self, now: Moment) -> bool {
        self.turned_away.last().is_some_and(|(_, _, at)| {
            now <= at.plus_seconds(SAME_PERSON_SECONDS) && self.tickets.last().is_none_or(|last| last.arrived <= *at)
        })
    }

    /// Whether it has ever issued a ticket.
    pub fn is_in_use(&self) -> bool {
        self.last_ticket != TicketId::default()
    }

    pub(super) fn last_call_on(&self, hours: &Hours, service: ServiceId) -> Option<Moment> {
        let seconds = self.service(service).map_or(self.settings.service_seconds, |service| service.service_seconds);
        (!self.settings.serve_all || hours.opens == hours.closes)
            .then(|| hours.last_closing().plus_seconds(-i64::from(seconds)))
    }

    /// Whether counters may call the next ticket of a service.
    pub fn is_calling_for(&self, service: &Service, now: Moment) -> bool {
        self.hours.next_open(now) == now && self.last_call(service.id).is_none_or(|last| now <= last)
    }

    /// The day's tickets in order of arrival, with those reserved for the next day.
    pub fn tickets(&self) -> &[Ticket] {
        &self.tickets
    }

    pub fn ticket(&self, id: TicketId) -> Option<&Ticket> {
        self.tickets.get(*self.index_of.get(&id)?)
    }

    /// The ticket of a typed label, such as `C12`, `c-12` or just `12`.
    pub fn ticket_labelled(&self, typed: &str) -> Option<&Ticket> {
        let number = Label::number_in(typed)?;
        self.tickets.iter().rfind(|ticket| ticket.label.number == number)
    }

    /// The waiting tickets of a service and class, first to last.
    pub fn line(&self, service: ServiceId, class: Class) -> impl ExactSizeIterator<Item = &Ticket> {
        self.queue(service, class).map(|index| &self.tickets[index])
    }

    pub(super) fn queue(&self, service: ServiceId, class: Class) -> impl ExactSizeIterator<Item = usize> {
        self.queues.get(&(service, class)).map(VecDeque::iter).unwrap_or_default().copied()
    }

    /// All waiting tickets, by service and class.
    pub fn waiting_tickets(&self) -> impl Iterator<Item = &Ticket> {
        self.queues.values().flatten().map(|index| &self.tickets[*index])
    }

    pub fn waiting(&self) -> PerClass<usize> {
        PerClass::from_fn(|class| self.services.iter().map(|service| self.queue(service.id, class).len()).sum())
    }

    pub fn waiting_for(&self, service: ServiceId) -> usize {
        Class::ALL.into_iter().map(|class| self.queue(service, class).len()).sum()
    }

    /// How many hold a ticket for the next open day.
    pub fn reservations(&self) -> usize {
        self.reserved
    }

    /// Whether a ticket has had its time, the grace period and all its calls. An outage starts the grace period anew.
    pub fn may_be_no_show(&self, ticket: &Ticket, now: Moment) -> bool {
        let outage = self.outages.spans.last().map(|outage| outage.until).filter(|until| ticket.arrived <= *until);
        now >= ticket.not_before.max(outage.unwrap_or_default()).plus_seconds(self.settings.grace_seconds.into())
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

    /// Everyone who joined the line today, in order of arrival.
    pub fn visits(&self) -> Vec<Visit> {
        let holders = self.tickets.iter().filter(|ticket| ticket.status != Status::Reserved && !ticket.waited_before);
        let others = self.turned_away.iter().map(|&(service, class, at)| Visit::turned_away(service, class, at));
        let mut visits: Vec<Visit> = holders.map(Visit::from).chain(others).collect();
        visits.iter_mut().for_each(|visit| visit.limit_minutes = self.hours.limit_minutes);
        visits.sort_by_key(|visit| visit.arrived);
        visits
    }

    /// Who is owed a place on the next open day: first the holders who were not reached, then the reservations.
    pub(super) fn owed(&self) -> impl Iterator<Item = Carried> {
        let reserved = self.tickets.iter().filter(|ticket| ticket.status == Status::Reserved);
        let mut unreached = Vec::from_iter(self.tickets.iter().filter(|ticket| ticket.keeps_place()));
        unreached.sort_by_key(|ticket| ticket.turn);
        unreached.into_iter().chain(reserved).map(|ticket| Carried {
            ticket: ticket.id,
            number: ticket.label.number,
            class: ticket.class,
            not_before: ticket.not_before,
            promise: ticket.promise.filter(|_| ticket.status == Status::Reserved),
            service: ticket.service,
            letters: ticket.label.letters,
            moved_up: ticket.moved_up && ticket.status == Status::Reserved,
        })
    }
}
