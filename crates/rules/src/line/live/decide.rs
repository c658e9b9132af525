//! What each command leads to.

use super::{
    BookingId, Branch, CallAloud, Counter, Event, Hours, MAX_TICKETS_A_DAY, OfflineTicket, Promise, Service, ServiceId,
    Settings, Stamp, Status, Ticket, TicketId,
};
use crate::ledger::Moment;
use crate::line::Class;

/// A ticket that misses a call after its time lets others by for this long, so that no counter idles on it.
const RECALL_SECONDS: i64 = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Opens `next` if the current day is over, and otherwise does nothing.
    Tick {
        next: Hours,
    },
    /// New counters serve the first service. Someone at a counter that is removed goes back to their place in line.
    Configure(Settings),
    Offer(Vec<Service>),
    /// Extends or shortens the current day.
    ChangeHours(Hours),
    /// Closes the current day now, unless it is yet to come.
    Close,
    /// The calendar has changed, and with it the hours of the next open day.
    MoveReservations {
        from: Hours,
        to: Hours,
    },
    /// The time zone has changed.
    ShiftBookings(Vec<(BookingId, Moment)>),
    StopIssuing,
    ResumeIssuing,

    /// With no promise, the forecast says that this person would not be served today.
    Issue {
        service: ServiceId,
        class: Class,
        promise: Option<Promise>,
    },
    /// The same at a kiosk's button. A press that has had its ticket gives nothing.
    Press {
        stamp: Stamp,
        service: ServiceId,
        class: Class,
        promise: Option<Promise>,
    },
    /// A screen could not reach the server during this time.
    EndOutage(super::Outage),
    Join(OfflineTicket),
    CallAloud(CallAloud),
    AbsentAloud {
        counter: u16,
        number: u32,
    },
    /// A ticket for the next open day. With no promise, that day is full too.
    Reserve {
        service: ServiceId,
        class: Class,
        promise: Option<Promise>,
    },
    /// `hours` are those of the appointment's day.
    Book {
        service: ServiceId,
        at: Moment,
        hours: Hours,
    },
    MoveBooking {
        booking: BookingId,
        at: Moment,
        hours: Hours,
    },
    CancelBooking(BookingId),
    CheckIn {
        booking: BookingId,
        class: Class,
        promise: Option<Promise>,
    },
    Warn(Vec<TicketId>),
    /// If the line has slipped, `until` may be later than the ticket's time, which then moves to it.
    StepOut {
        ticket: TicketId,
        until: Moment,
    },
    ComeBack(TicketId),
    GiveUp(TicketId),
    ChangeClass {
        ticket: TicketId,
        class: Class,
    },
    Reinstate(TicketId),

    /// Ends the counter's ticket and its pause, and calls the next ticket if there is one to call.
    Next(u16),
    /// Like `Next`, but calls this ticket, at any hour.
    CallTicket {
        counter: u16,
        ticket: TicketId,
    },
    CallAgain(u16),
    NotHere(u16),
    Done(u16),
    Transfer {
        counter: u16,
        service: ServiceId,
    },
    /// Ends the counter's ticket, and takes the counter out of the forecast until the clerk means to be back.
    Pause {
        counter: u16,
        until: Option<Moment>,
    },
    Resume(u16),
    /// Takes back the counter's last call, or else the end of its last ticket.
    Undo(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotIssuingYet,
    Closed,
    NextDayFull,
    TooManyTickets,
    HoursOutOfOrder,
    NoSuchTicket,
    NoSuchCounter,
    NoSuchService,
    /// A list of services is empty, too long or repeats one, or names a counter that the branch does not have.
    UnsoundServices,
    /// People hold tickets for a service that would be removed.
    ServiceInUse(ServiceId),
    SameService,
    NoSuchBooking,
    NoSuchSlot,
    SlotFull,
    /// The appointment is for another day.
    NotToday,
    CheckedIn,
    /// The current day is one that is yet to come.
    NotOpenToday,
    NotWaiting,
    /// The ticket's time has come, so it is too late to step out.
    TimeHasCome,
    NotLost,
    CounterEmpty,
    NothingToUndo,
}

pub(super) type Decision = Result<Vec<Event>, Refusal>;

impl Branch {
    pub(super) fn events_for(&self, command: Command, now: Moment) -> Decision {
        match command {
            Command::Tick { next } => self.tick(next, now),
            Command::Configure(settings) => Ok(self.configure(settings)),
            Command::Offer(services) => self.change_services(services),
            Command::ChangeHours(hours) => self.change_hours(hours, now),
            Command::Close => self.close(now),
            Command::MoveReservations { from, to } => self.move_reservations(&from, to, now),
            Command::ShiftBookings(times) => Ok(self.shift_bookings(times)),
            Command::StopIssuing => Ok(only_if(!self.issuing_stopped, Event::IssuingStopped)),
            Command::ResumeIssuing => Ok(only_if(self.issuing_stopped, Event::IssuingResumed)),

            Command::Issue { service, class, promise } => {
                self.issue(self.known_service(service)?, class, promise, false, now)
            }
            Command::Press { stamp, .. } if self.stamps.contains_key(&stamp) => Ok(Vec::new()),
            Command::Press { stamp: own, service, class, promise } => {
                let mut events = self.issue(self.known_service(service)?, class, promise, false, now)?;
                if let [Event::Issued { stamp, .. }] = &mut events[..] {
                    *stamp = Some(own);
                }
                Ok(events)
            }
            Command::EndOutage(outage) => Ok(self.note_outage(outage, now)),
            Command::Join(given) => self.join(given, now),
            Command::CallAloud(call) => self.call_aloud(call, now),
            Command::AbsentAloud { counter, number } => Ok(self.absent_aloud(counter, number)),
            Command::Reserve { service, class, promise } => {
                let (service, promise) = (self.known_service(service)?, promise.ok_or(Refusal::NextDayFull)?);
                let (ticket, number) = self.blank_ticket()?;
                Ok(vec![Event::Reserved { ticket, number, class, promise, service }])
            }
            Command::Book { service, at, hours } => self.book(self.known_service(service)?, at, &hours, now),
            Command::MoveBooking { booking, at, hours } => self.move_booking(booking, at, &hours, now),
            Command::CancelBooking(booking) => self.cancel_booking(booking),
            Command::CheckIn { booking, class, promise } => self.check_in(booking, class, promise, now),
            Command::Warn(mut tickets) => {
                tickets.retain(|id| self.waiting_ticket(*id).is_ok_and(|ticket| !ticket.warned));
                Ok(only_if(!tickets.is_empty(), Event::Warned { tickets }))
            }
            Command::StepOut { ticket, until } => match until.max(self.waiting_ticket(ticket)?.not_before) {
                until if until <= now => Err(Refusal::TimeHasCome),
                until => Ok(vec![Event::SteppedOut { ticket, until }]),
            },
            Command::ComeBack(ticket) => {
                Ok(only_if(self.waiting_ticket(ticket)?.hold(now).is_some(), Event::CameBack { ticket }))
            }
            Command::GiveUp(ticket) => match self.known(ticket)?.status {
                Status::Waiting | Status::Reserved => Ok(vec![Event::GaveUp { ticket }]),
                _ => Err(Refusal::NotWaiting),
            },
            Command::ChangeClass { ticket, class } => {
                Ok(only_if(self.known(ticket)?.class != class, Event::ClassChanged { ticket, class }))
            }
            Command::Reinstate(ticket) => match self.known(ticket)?.status {
                Status::NoShow | Status::GaveUp => Ok(vec![Event::Reinstated { ticket }]),
                _ => Err(Refusal::NotLost),
            },

            Command::Next(counter) => {
                let next = self.next_up(counter, now);
                self.call(counter, next.map(|ticket| Event::Called { ticket: ticket.id, counter }), now)
            }
            Command::CallTicket { counter, ticket } => {
                self.waiting_ticket(ticket)?;
                self.call(counter, Some(Event::CalledOutOfOrder { ticket, counter }), now)
            }
            Command::CallAgain(counter) => Ok(vec![Event::CalledAgain { ticket: self.ticket_at(counter)?.id }]),
            Command::NotHere(counter) => Ok(vec![self.not_here(self.ticket_at(counter)?, now)]),
            Command::Done(counter) => Ok(vec![Event::Served { ticket: self.ticket_at(counter)?.id }]),
            Command::Transfer { counter, service } => match (self.ticket_at(counter)?, self.known_service(service)?) {
                (ticket, service) if ticket.service == service => Err(Refusal::SameService),
                (ticket, service) => Ok(vec![Event::Transferred { ticket: ticket.id, service }]),
            },
            Command::Pause { counter, until } => {
                let state = self.known_counter(counter)?;
                let is_news = state.pause.is_none_or(|pause| pause.until != until);
                Ok(served(state).into_iter().chain(only_if(is_news, Event::CounterPaused { counter, until })).collect())
            }
            Command::Resume(counter) => {
                self.known_counter(counter)?;
                Ok(only_if(!self.staffing(now).is_working(counter), Event::CounterResumed { counter }))
            }
            Command::Undo(counter) => self.undo(counter),
        }
    }

    pub(super) fn issue(
        &self,
        service: ServiceId,
        class: Class,
        promise: Option<Promise>,
        is_expected: bool,
        now: Moment,
    ) -> Decision {
        if now < self.hours.issues_from {
            return Err(Refusal::NotIssuingYet);
        }
        if now >= self.hours.last_closing() {
            return Err(Refusal::Closed);
        }
        let (ticket, number) = self.blank_ticket()?;
        Ok(vec![match promise {
            Some(promise) if is_expected || !self.issuing_stopped => {
                Event::Issued { ticket, number, class, promise, service, appointment: None, stamp: None }
            }
            _ => Event::TurnedAway { class, service },
        }])
    }

    pub(super) fn blank_ticket(&self) -> Result<(TicketId, u32), Refusal> {
        let has_room = self.tickets.len() + self.turned_away.len() < MAX_TICKETS_A_DAY;
        let number = (self.last_number + 1..=u32::MAX).find(|number| !self.numbers.contains(number));
        Ok((TicketId(self.last_ticket.0 + 1), number.filter(|_| has_room).ok_or(Refusal::TooManyTickets)?))
    }

    fn call(&self, counter: u16, call: Option<Event>, now: Moment) -> Decision {
        let state = self.known_counter(counter)?;
        // With nobody to call, nothing else would show that the counter is staffed.
        let is_back = state.pause.is_some() || call.is_none() && self.staffing(now).is_unstaffed(counter);
        let resumed = is_back.then_some(Event::CounterResumed { counter });
        Ok([served(state), resumed, call].into_iter().flatten().collect())
    }

    fn not_here(&self, ticket: &Ticket, now: Moment) -> Event {
        if self.may_be_no_show(ticket, now) {
            return Event::NoShow { ticket: ticket.id };
        }
        let until = if now < ticket.not_before { ticket.not_before } else { now.plus_seconds(RECALL_SECONDS) };
        Event::Unanswered { ticket: ticket.id, until }
    }

    fn undo(&self, counter: u16) -> Decision {
        let state = self.known_counter(counter)?;
        let current = state.ticket.and_then(|ticket| self.ticket(ticket));
        // One press of "next" both ends a ticket and calls another, so one "undo" takes back both.
        let previous = state.previous.filter(|(ticket, left)| {
            current.is_none_or(|current| current.called == Some(*left))
                && self.ticket(*ticket).is_some_and(|ticket| ticket.left == Some(*left))
        });
        let events = [
            current.map(|ticket| Event::CallUndone { ticket: ticket.id }),
            previous.map(|(ticket, _)| Event::EndUndone { ticket, counter }),
        ];
        Some(Vec::from_iter(events.into_iter().flatten())).filter(|all| !all.is_empty()).ok_or(Refusal::NothingToUndo)
    }

    fn known(&self, ticket: TicketId) -> Result<&Ticket, Refusal> {
        self.ticket(ticket).ok_or(Refusal::NoSuchTicket)
    }

    fn waiting_ticket(&self, ticket: TicketId) -> Result<&Ticket, Refusal> {
        Some(self.known(ticket)?).filter(|ticket| ticket.status == Status::Waiting).ok_or(Refusal::NotWaiting)
    }

    fn known_service(&self, service: ServiceId) -> Result<ServiceId, Refusal> {
        self.service(service).map(|service| service.id).ok_or(Refusal::NoSuchService)
    }

    fn known_counter(&self, counter: u16) -> Result<&Counter, Refusal> {
        self.counter(counter).ok_or(Refusal::NoSuchCounter)
    }

    fn ticket_at(&self, counter: u16) -> Result<&Ticket, Refusal> {
        self.known(self.known_counter(counter)?.ticket.ok_or(Refusal::CounterEmpty)?)
    }
}

fn served(counter: &Counter) -> Option<Event> {
    counter.ticket.map(|ticket| Event::Served { ticket })
}

pub(super) fn only_if(changes_something: bool, event: Event) -> Vec<Event> {
    Vec::from_iter(changes_something.then_some(event))
}
