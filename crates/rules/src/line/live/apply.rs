//! How each event changes a branch. An event that names an unknown ticket or counter changes nothing.

use super::forecast::Learning;
use super::outage::add_span;
use super::{
    Booking, Branch, Call, Carried, Counter, Event, Hold, Hours, Label, Outage, Pause, Service, ServiceId, Settings,
    Status, Ticket, TicketId,
};
use crate::ledger::Moment;
use crate::line::Class;

/// Whoever takes a ticket for the next day this soon after a refusal is the one who was refused.
const DECIDING_SECONDS: i64 = 5 * 60;

impl Branch {
    pub(super) fn change(&mut self, event: &Event, at: Moment) {
        self.events += 1;
        if event.reshapes_the_line() {
            self.reshaped_at = self.events;
        }
        self.watch_counters(event, at);
        match *event {
            Event::DayOpened {
                ref hours,
                settings,
                ref carried,
                ref experience,
                last_ticket,
                ref services,
                ref bookings,
                last_booking,
                ref unmatched,
            } => {
                let learning = Learning::new(experience, at);
                *self = Self { hours: hours.clone(), last_ticket, last_booking, learning, ..Self::default() };
                self.adopt(settings);
                self.offer(services);
                (self.last_event_at, self.outages.unmatched) = (at, unmatched.clone());
                self.expect_usual_counters();
                bookings.iter().for_each(|booking| self.keep_booking(*booking));
                carried.iter().for_each(|ticket| self.carry(ticket));
            }
            Event::SettingsChanged { settings } => self.adopt(settings),
            Event::ServicesChanged { ref services } => self.offer(services),
            Event::HoursChanged { ref hours } => self.keep_hours(hours),
            Event::IssuingStopped => self.issuing_stopped = true,
            Event::IssuingResumed => self.issuing_stopped = false,

            Event::Issued { ticket, number, class, promise, service, appointment, stamp } => {
                self.stamps.extend(stamp.map(|stamp| (stamp, ticket)));
                let ticket = Ticket::new(ticket, self.label(service, number), (service, class), at, Some(promise));
                self.hand_out(Ticket { status: Status::Waiting, appointment, ..ticket });
                if appointment.is_none() {
                    self.learn_arrival(service, class, at);
                }
            }
            Event::Reserved { ticket, number, class, promise, service } => {
                self.forget_refusal(service, at);
                self.hand_out(Ticket::new(ticket, self.label(service, number), (service, class), at, Some(promise)));
            }
            Event::OutageEnded { from, until } => {
                add_span(&mut self.outages.spans, &self.hours, Outage { from, until: until.unwrap_or(at) });
            }
            Event::Joined { ticket, given } => self.apply_joined(ticket, given),
            Event::CalledAloud { ticket, call } => self.apply_call_aloud(ticket, call),
            Event::Booked { booking } => {
                self.last_booking = self.last_booking.max(booking.id);
                self.keep_booking(booking);
            }
            Event::BookingsShifted { ref times } => {
                for &(id, at) in times {
                    self.bookings.entry(id).and_modify(|it| (it.at, it.moves) = (at, it.moves.saturating_add(1)));
                }
            }
            Event::BookingCancelled { booking } => _ = self.bookings.remove(&booking),
            Event::CheckedIn { booking, ticket } => {
                self.bookings.entry(booking).and_modify(|booking| booking.ticket = Some(ticket));
            }
            Event::TurnedAway { class, service } => {
                self.turned_away.push((service, class, at));
                self.learn_refusal(service, at);
            }
            Event::Retimed { ticket, not_before, promise } => self.edit(ticket, |ticket| {
                ticket.moved_up |= not_before < ticket.not_before;
                let follows = |until| if until == ticket.not_before { not_before } else { until };
                ticket.held = ticket.held.map(|(hold, until)| (hold, follows(until)));
                (ticket.not_before, ticket.promise) = (not_before, promise);
            }),
            Event::Postponed { ticket, promise } => self.edit(ticket, |ticket| {
                (ticket.promise, ticket.not_before) = (Some(promise), ticket.not_before.max(promise.not_before));
            }),
            Event::Warned { ref tickets } => {
                tickets.iter().for_each(|id| self.edit(*id, |ticket| ticket.warned = true));
            }
            Event::SteppedOut { ticket, until } => self.edit(ticket, |ticket| {
                // Calls count from the ticket's time on, and that time is now ahead again.
                (ticket.not_before, ticket.calls) = (ticket.not_before.max(until), 0);
                ticket.held = Some((Hold::SteppedOut, until));
            }),
            Event::CameBack { ticket } => self.edit(ticket, |ticket| ticket.held = None),
            Event::GaveUp { ticket } => {
                self.edit(ticket, |ticket| (ticket.status, ticket.left) = (Status::GaveUp, None));
            }
            Event::ClassChanged { ticket, class } => self.edit(ticket, |ticket| ticket.class = class),
            Event::Reinstated { ticket } => self.reinstate(ticket),

            Event::Called { ticket, counter } | Event::CalledOutOfOrder { ticket, counter } => {
                self.learn_call(ticket, counter, at);
                self.edit(ticket, |ticket| {
                    (ticket.status, ticket.called, ticket.left) = (Status::AtCounter(counter), Some(at), None);
                    (ticket.counter, ticket.transferred_from) = (Some(counter), None);
                    ticket.first_called.get_or_insert(at);
                });
                self.announce(ticket, at, false);
            }
            Event::CalledAgain { ticket } => self.announce(ticket, at, true),
            Event::Unanswered { ticket, until } => {
                self.let_go(ticket, Status::Waiting, at);
                self.edit(ticket, |ticket| ticket.held = Some((Hold::Unanswered, until)));
            }
            Event::NoShow { ticket } => self.let_go(ticket, Status::NoShow, at),
            Event::Served { ticket } => {
                self.let_go(ticket, Status::Served, at);
                self.learn_service(ticket, 1);
            }
            Event::Transferred { ticket, service } => self.transfer(ticket, service, at),
            Event::CallUndone { ticket } => self.undo_call(ticket),
            Event::EndUndone { ticket, counter } => {
                self.undo_end(ticket, counter);
                self.resume(counter);
            }
            Event::CounterPaused { counter, until } => self.edit_counter(counter, |counter| {
                counter.pause = Some(Pause { since: counter.pause.map_or(at, |pause| pause.since), until });
            }),
            Event::CounterResumed { counter } => self.resume(counter),
        }
    }

    fn adopt(&mut self, settings: Settings) {
        self.settings = settings;
        self.counters.resize(settings.counters.into(), Counter::default());
        if !self.has_named_services {
            let only =
                Service::new(ServiceId::default(), Service::UNNAMED, settings.service_seconds, 1..=settings.counters);
            self.services = vec![only];
        }
    }

    fn offer(&mut self, services: &[Service]) {
        if !services.is_empty() {
            (self.services, self.has_named_services) = (services.to_vec(), true);
        }
    }

    fn keep_booking(&mut self, booking: Booking) {
        let minutes = if booking.minutes > 0 { booking.minutes } else { self.slot_minutes(booking.service) };
        self.bookings.insert(booking.id, Booking { minutes, ..booking });
    }

    /// They count on the day that they join the line, and not as refused, however often they pressed.
    fn forget_refusal(&mut self, service: ServiceId, now: Moment) {
        let latest = self.turned_away.iter().rfind(|(wanted, ..)| *wanted == service).map(|(.., at)| *at);
        if let Some(latest) = latest.filter(|latest| now <= latest.plus_seconds(DECIDING_SECONDS)) {
            self.turned_away.retain(|(wanted, _, at)| {
                *wanted != service || at.plus_seconds(super::branch::SAME_PERSON_SECONDS) < latest
            });
        }
    }

    /// Tickets from earlier days arrive at the opening, wherever it moves.
    fn keep_hours(&mut self, hours: &Hours) {
        for ticket in self.tickets.iter_mut().filter(|ticket| ticket.first_called.is_none()) {
            if ticket.id <= self.last_carried || ticket.arrived < hours.starts().min(hours.issues_from) {
                ticket.arrived = hours.opens;
            }
        }
        self.hours = hours.clone();
    }

    fn carry(&mut self, carried: &Carried) {
        let Carried { ticket: id, number, class, promise, letters, moved_up, .. } = *carried;
        let line = (self.offered(carried.service), class);
        let ticket = Ticket::new(id, Label { letters, number }, line, self.hours.opens, promise);
        let (not_before, waited_before) = (carried.not_before.max(self.hours.opens), promise.is_none());
        self.last_carried = self.last_carried.max(id);
        self.last_turn += 1;
        self.add(Ticket {
            turn: self.last_turn,
            not_before,
            waited_before,
            moved_up,
            status: Status::Waiting,
            ..ticket
        });
    }

    pub(super) fn offered(&self, service: ServiceId) -> ServiceId {
        self.service(service).map_or(self.first_service(), |service| service.id)
    }

    pub(super) fn label(&self, service: ServiceId, number: u32) -> Label {
        let letters = self.service(service).filter(|_| self.services.len() > 1).map(Service::letters);
        Label { letters: letters.unwrap_or_default(), number }
    }

    fn hand_out(&mut self, ticket: Ticket) {
        (self.last_ticket, self.last_number) = (ticket.id, ticket.label.number);
        self.last_turn = ticket.arrived.0.max(self.last_turn + 1);
        self.add(Ticket { turn: self.last_turn, ..ticket });
    }

    pub(super) fn add(&mut self, ticket: Ticket) {
        let (index, Ticket { id, service, class, status, .. }) = (self.tickets.len(), &ticket);
        let (id, line, status) = (*id, (*service, *class), *status);
        self.index_of.insert(id, index);
        self.numbers.insert(ticket.label.number);
        self.tickets.push(ticket);
        self.enter(index, id, line, status);
    }

    fn place_in(&self, line: (ServiceId, Class), index: usize) -> usize {
        self.queues.get(&line).map_or(0, |queue| queue.partition_point(|other| self.rank(*other) < self.rank(index)))
    }

    /// Every change to a ticket goes through here, which keeps the lines and the counters in step with its status.
    pub(super) fn edit(&mut self, id: TicketId, change: impl FnOnce(&mut Ticket)) {
        let Some(&index) = self.index_of.get(&id) else { return };
        let ticket = &mut self.tickets[index];
        let before = ((ticket.service, ticket.class), ticket.status);
        change(ticket);
        let after = ((ticket.service, ticket.class), ticket.status);
        if before != after {
            self.leave(index, before.0, before.1);
            self.enter(index, id, after.0, after.1);
        }
    }

    fn enter(&mut self, index: usize, id: TicketId, line: (ServiceId, Class), status: Status) {
        let place = self.place_in(line, index);
        let line = self.queues.entry(line).or_default();
        match status {
            Status::Waiting => line.insert(place, index),
            Status::AtCounter(counter) => self.edit_counter(counter, |counter| counter.ticket = Some(id)),
            Status::Reserved => self.reserved += 1,
            Status::Served | Status::NoShow | Status::GaveUp => {}
        }
    }

    fn leave(&mut self, index: usize, line: (ServiceId, Class), status: Status) {
        let place = self.place_in(line, index);
        let line = self.queues.entry(line).or_default();
        match status {
            Status::Waiting => _ = line.remove(place),
            Status::AtCounter(counter) => self.edit_counter(counter, |counter| counter.ticket = None),
            Status::Reserved => self.reserved -= 1,
            Status::Served | Status::NoShow | Status::GaveUp => {}
        }
    }

    fn edit_counter(&mut self, number: u16, change: impl FnOnce(&mut Counter)) {
        if let Some(counter) = usize::from(number).checked_sub(1).and_then(|index| self.counters.get_mut(index)) {
            change(counter);
        }
    }

    pub(super) fn resume(&mut self, counter: u16) {
        self.edit_counter(counter, |counter| (counter.previous, counter.pause) = (None, None));
    }

    fn reinstate(&mut self, id: TicketId) {
        let Some(service) = self.ticket(id).map(|ticket| self.offered(ticket.service)) else { return };
        let day_ends = self.hours.ends;
        self.edit(id, |ticket| {
            ticket.service = service;
            let is_for_next_day = ticket.promise.is_some_and(|promise| promise.not_before >= day_ends);
            ticket.status = if is_for_next_day { Status::Reserved } else { Status::Waiting };
            (ticket.calls, ticket.held, ticket.left) = (0, None, None);
        });
    }

    fn announce(&mut self, id: TicketId, at: Moment, repeated: bool) {
        let Some(&Ticket { status: Status::AtCounter(counter), label, service, class, .. }) = self.ticket(id) else {
            return;
        };
        self.calls.push(Call { ticket: id, label, service, class, counter, at, repeated });
        self.edit(id, |ticket| ticket.calls = ticket.calls.saturating_add((at >= ticket.not_before).into()));
    }

    fn let_go(&mut self, id: TicketId, status: Status, at: Moment) {
        if let Some(&Ticket { status: Status::AtCounter(counter), .. }) = self.ticket(id) {
            self.edit_counter(counter, |counter| counter.previous = Some((id, at)));
        }
        self.edit(id, |ticket| (ticket.status, ticket.left, ticket.held) = (status, Some(at), None));
    }

    fn transfer(&mut self, id: TicketId, service: ServiceId, at: Moment) {
        self.let_go(id, Status::Waiting, at);
        self.learn_service(id, 1);
        self.edit(id, |ticket| {
            ticket.earlier_service += ticket.time_at_counter().unwrap_or(0);
            (ticket.transferred_from, ticket.service, ticket.calls) = (Some(ticket.service), service, 0);
        });
    }

    fn undo_end(&mut self, id: TicketId, counter: u16) {
        let Some(&Ticket { status, transferred_from, .. }) = self.ticket(id) else { return };
        if let Some(service) = transferred_from.map(|service| self.offered(service)) {
            self.edit(id, |ticket| {
                ticket.earlier_service -= ticket.time_at_counter().unwrap_or(0);
                (ticket.service, ticket.transferred_from) = (service, None);
            });
        }
        if status == Status::Served || transferred_from.is_some() {
            self.learn_service(id, -1);
        }
        let Some(service) = self.ticket(id).map(|ticket| self.offered(ticket.service)) else { return };
        self.edit(id, |ticket| {
            (ticket.status, ticket.service, ticket.left) = (Status::AtCounter(counter), service, None);
        });
    }

    fn undo_call(&mut self, id: TicketId) {
        let first = self.calls.iter().rposition(|call| call.ticket == id && !call.repeated).unwrap_or(self.calls.len());
        let undone: Vec<Call> = self.calls.extract_if(first.., |call| call.ticket == id).collect();
        self.edit(id, |ticket| {
            let counted = undone.iter().filter(|call| call.at >= ticket.not_before).count();
            ticket.calls = usize::from(ticket.calls).saturating_sub(counted) as u8;
            ticket.first_called = ticket.first_called.filter(|first| Some(*first) != ticket.called);
            (ticket.status, ticket.called) = (Status::Waiting, None);
        });
    }
}
