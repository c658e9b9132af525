//! How each event changes a branch. An event that names an unknown ticket or counter changes nothing.

use super::experience::Learning;
use super::{Branch, Call, Carried, Counter, Event, Hold, Settings, Status, Ticket, TicketId};
use crate::ledger::Moment;
use crate::line::Class;

impl Branch {
    pub(super) fn change(&mut self, event: &Event, at: Moment) {
        match *event {
            Event::DayOpened { hours, settings, ref carried, ref experience, last_ticket } => {
                *self = Self { hours, last_ticket, learning: Learning::new(experience, at), ..Self::default() };
                self.adopt(settings);
                carried.iter().for_each(|ticket| self.carry(ticket));
            }
            Event::SettingsChanged { settings } => self.adopt(settings),
            Event::HoursChanged { hours } => self.hours = hours,
            Event::IssuingStopped => self.issuing_stopped = true,
            Event::IssuingResumed => self.issuing_stopped = false,

            Event::Issued { ticket, number, class, promise } => {
                self.hand_out(Ticket::new(ticket, number, class, at, Some(promise)), Status::Waiting);
                self.learning.arrival(class, at, self.hours, self.settings);
            }
            Event::Reserved { ticket, number, class, promise } => {
                self.hand_out(Ticket::new(ticket, number, class, at, Some(promise)), Status::Reserved);
            }
            Event::TurnedAway { class } => self.turned_away.push((class, at)),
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
                self.learn_changeover(ticket, counter, at);
                self.edit(ticket, |ticket| {
                    (ticket.status, ticket.called, ticket.left) = (Status::AtCounter(counter), Some(at), None);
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
            Event::CallUndone { ticket } => self.undo_call(ticket),
            Event::EndUndone { ticket, counter } => {
                self.learn_service(ticket, -1);
                self.edit(ticket, |ticket| (ticket.status, ticket.left) = (Status::AtCounter(counter), None));
                self.edit_counter(counter, |counter| (counter.previous, counter.paused) = (None, false));
            }
            Event::CounterPaused { counter } => self.edit_counter(counter, |counter| counter.paused = true),
            Event::CounterResumed { counter } => {
                self.edit_counter(counter, |counter| (counter.previous, counter.paused) = (None, false));
            }
        }
    }

    fn adopt(&mut self, settings: Settings) {
        self.settings = settings;
        self.counters.resize(settings.counters.into(), Counter::default());
    }

    fn carry(&mut self, carried: &Carried) {
        let ticket = Ticket::new(carried.ticket, carried.number, carried.class, self.hours.opens, carried.promise);
        self.add(Ticket { not_before: carried.not_before.max(self.hours.opens), status: Status::Waiting, ..ticket });
    }

    fn hand_out(&mut self, ticket: Ticket, status: Status) {
        (self.last_ticket, self.last_number) = (ticket.id, ticket.number);
        self.add(Ticket { status, ..ticket });
    }

    fn add(&mut self, ticket: Ticket) {
        let index = self.tickets.len();
        self.index_of.insert(ticket.id, index);
        self.numbers.insert(ticket.number);
        self.enter(index, ticket.id, ticket.class, ticket.status);
        self.tickets.push(ticket);
    }

    /// Every change to a ticket goes through here, which keeps the lines and the counters in step with its status.
    fn edit(&mut self, id: TicketId, change: impl FnOnce(&mut Ticket)) {
        let Some(&index) = self.index_of.get(&id) else { return };
        let ticket = &mut self.tickets[index];
        let before = (ticket.class, ticket.status);
        change(ticket);
        let after = (ticket.class, ticket.status);
        if before != after {
            self.leave(index, before.0, before.1);
            self.enter(index, id, after.0, after.1);
        }
    }

    fn enter(&mut self, index: usize, id: TicketId, class: Class, status: Status) {
        let line = &mut self.lines[class];
        match status {
            Status::Waiting => line.insert(line.partition_point(|other| *other < index), index),
            Status::AtCounter(counter) => self.edit_counter(counter, |counter| counter.ticket = Some(id)),
            Status::Reserved => self.reserved[class] += 1,
            Status::Served | Status::NoShow | Status::GaveUp => {}
        }
    }

    fn leave(&mut self, index: usize, class: Class, status: Status) {
        let line = &mut self.lines[class];
        match status {
            Status::Waiting => _ = line.remove(line.partition_point(|other| *other < index)),
            Status::AtCounter(counter) => self.edit_counter(counter, |counter| counter.ticket = None),
            Status::Reserved => self.reserved[class] -= 1,
            Status::Served | Status::NoShow | Status::GaveUp => {}
        }
    }

    fn edit_counter(&mut self, number: u16, change: impl FnOnce(&mut Counter)) {
        if let Some(counter) = usize::from(number).checked_sub(1).and_then(|index| self.counters.get_mut(index)) {
            change(counter);
        }
    }

    fn reinstate(&mut self, id: TicketId) {
        let day_ends = self.hours.ends;
        self.edit(id, |ticket| {
            let is_for_next_day = ticket.promise.is_some_and(|promise| promise.not_before >= day_ends);
            ticket.status = if is_for_next_day { Status::Reserved } else { Status::Waiting };
            (ticket.calls, ticket.held, ticket.left) = (0, None, None);
        });
    }

    fn announce(&mut self, id: TicketId, at: Moment, repeated: bool) {
        let Some(&Ticket { status: Status::AtCounter(counter), number, class, .. }) = self.ticket(id) else { return };
        self.calls.push(Call { ticket: id, number, class, counter, at, repeated });
        self.edit(id, |ticket| ticket.calls = ticket.calls.saturating_add((at >= ticket.not_before).into()));
    }

    fn let_go(&mut self, id: TicketId, status: Status, at: Moment) {
        if let Some(&Ticket { status: Status::AtCounter(counter), .. }) = self.ticket(id) {
            self.edit_counter(counter, |counter| counter.previous = Some((id, at)));
        }
        self.edit(id, |ticket| (ticket.status, ticket.left, ticket.held) = (status, Some(at), None));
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

    /// Counts a served ticket's duration, or with a `weight` of -1 takes it back.
    fn learn_service(&mut self, id: TicketId, weight: i64) {
        if let Some((called, duration)) = self.ticket(id).and_then(|ticket| ticket.called.zip(ticket.duration())) {
            self.learning.service(self.hours.hour_of(called), duration, weight, self.settings);
        }
    }

    /// A counter that stands empty while someone waits slows the line just as a longer service does.
    fn learn_changeover(&mut self, id: TicketId, counter: u16, at: Moment) {
        let free_since = self.counter(counter).and_then(|counter| counter.previous).map(|(_, left)| left);
        if let Some((since, ticket)) = free_since.zip(self.ticket(id))
            && ticket.held.is_none()
        {
            self.learning.changeover(self.hours.hour_of(at), at.0 - since.max(ticket.arrived).0, self.settings);
        }
    }
}
