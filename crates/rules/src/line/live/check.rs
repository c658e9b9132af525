//! The guarantees that every stored history must keep.

use super::{Branch, Carried, Event, Status, Ticket, TicketId};
use crate::ledger::{Moment, Violation};

type Verdict = Result<(), Violation>;

const WRONG_STATE: Violation = Violation("line-violation-state");
const NO_SERVICE: Violation = Violation("line-violation-service");

impl Branch {
    pub(super) fn audit(&self, event: &Event, at: Moment) -> Verdict {
        match *event {
            Event::DayOpened { ref carried, last_ticket, .. } => {
                require(at >= self.hours.ends && last_ticket >= self.last_ticket, Violation("line-violation-day"))?;
                require(self.honours_places(carried), Violation("line-violation-carried"))
            }
            Event::Issued { ticket, number, service, .. } | Event::Reserved { ticket, number, service, .. } => {
                require(self.service(service).is_some(), NO_SERVICE)?;
                let is_new = ticket > self.last_ticket && !self.numbers.contains(&number);
                require(is_new, Violation("line-violation-number"))
            }
            Event::OutageEnded { from, until } => require([from, until.unwrap_or(at), at].is_sorted(), WRONG_STATE),
            Event::Joined { ticket, given } => {
                let pressed = self.ticket_stamped(given.stamp);
                let is_new = ticket > self.last_ticket || pressed.is_some_and(|it| it.id == ticket && waits(it.status));
                require(
                    is_new && pressed.is_none_or(|it| it.label.number != given.number),
                    Violation("line-violation-number"),
                )
            }
            Event::CalledAloud { ticket, call } => require(
                ticket.is_none_or(|id| self.ticket(id).is_some_and(|it| it.label.number == call.number)),
                WRONG_STATE,
            ),
            Event::Called { ticket, counter } => {
                self.may_take(ticket, counter)?;
                // Rules before the third called nobody past their service's last call.
                let is_it = |next: Option<&Ticket>| next.is_some_and(|next| next.id == ticket);
                let is_next =
                    is_it(self.next_up(counter, at))
                        || is_it(self.next_among(counter, at, |it| {
                            self.last_call(it.service).filter(|_| !self.settings.serve_all)
                        }));
                require(is_next, Violation("line-violation-order"))
            }
            Event::ServicesChanged { ref services } => require(self.stranded_by(services).is_none(), NO_SERVICE),
            Event::Transferred { ticket, service } => {
                self.being(ticket, is_at_counter)?;
                require(self.service(service).is_some(), NO_SERVICE)
            }
            Event::Postponed { ticket, promise } => {
                let ticket = self.ticket(ticket).ok_or(WRONG_STATE)?;
                require(
                    ticket.promise.is_some_and(|old| promise.not_before >= old.not_before),
                    Violation("line-violation-time"),
                )
            }
            Event::Retimed { ticket, not_before, .. } => {
                let old = self.ticket(ticket).ok_or(WRONG_STATE)?.not_before;
                require(not_before >= old || old >= self.hours.ends, Violation("line-violation-time"))
            }
            Event::Booked { booking } => require(self.has_place(&booking), Violation("line-violation-slot")),
            Event::BookingsShifted { ref times } => {
                require(times.iter().all(|(id, _)| self.unused_booking(*id).is_ok()), WRONG_STATE)
            }
            Event::BookingCancelled { booking } | Event::CheckedIn { booking, .. } => {
                require(self.unused_booking(booking).is_ok(), WRONG_STATE)
            }
            Event::CalledOutOfOrder { ticket, counter } => self.may_take(ticket, counter),
            Event::SteppedOut { ticket, until } => keeps_time(self.being(ticket, waits)?, until),
            Event::Unanswered { ticket, until } => keeps_time(self.being(ticket, is_at_counter)?, until),
            Event::NoShow { ticket } => {
                let ticket = self.being(ticket, is_at_counter)?;
                require(self.may_be_no_show(ticket, at), Violation("line-violation-no-show"))
            }
            Event::CalledAgain { ticket } | Event::Served { ticket } | Event::CallUndone { ticket } => {
                self.being(ticket, is_at_counter).map(drop)
            }
            Event::EndUndone { ticket, counter } => {
                self.being(ticket, |status| !is_at_counter(status))?;
                self.is_free(counter)
            }
            Event::CameBack { ticket } => self.being(ticket, waits).map(drop),
            Event::GaveUp { ticket } => {
                self.being(ticket, |status| matches!(status, Status::Waiting | Status::Reserved)).map(drop)
            }
            Event::Reinstated { ticket } => {
                self.being(ticket, |status| matches!(status, Status::NoShow | Status::GaveUp)).map(drop)
            }
            Event::SettingsChanged { .. }
            | Event::HoursChanged { .. }
            | Event::IssuingStopped
            | Event::IssuingResumed
            | Event::TurnedAway { .. }
            | Event::Warned { .. }
            | Event::ClassChanged { .. }
            | Event::CounterPaused { .. }
            | Event::CounterResumed { .. } => Ok(()),
        }
    }

    /// Whether everyone who is owed a place has it, in order and with no earlier time.
    fn honours_places(&self, carried: &[Carried]) -> bool {
        let mut given = carried.iter();
        self.owed().all(|owed| given.any(|place| place.ticket == owed.ticket && place.not_before >= owed.not_before))
    }

    fn may_take(&self, ticket: TicketId, counter: u16) -> Verdict {
        self.being(ticket, waits).map_err(|_| Violation("line-violation-twice"))?;
        self.is_free(counter)
    }

    fn is_free(&self, counter: u16) -> Verdict {
        let is_free = self.counter(counter).is_some_and(|counter| counter.ticket.is_none());
        require(is_free, Violation("line-violation-counter"))
    }

    fn being(&self, ticket: TicketId, fits: fn(Status) -> bool) -> Result<&Ticket, Violation> {
        self.ticket(ticket).filter(|ticket| fits(ticket.status)).ok_or(WRONG_STATE)
    }
}

fn waits(status: Status) -> bool {
    status == Status::Waiting
}

fn is_at_counter(status: Status) -> bool {
    matches!(status, Status::AtCounter(_))
}

fn keeps_time(ticket: &Ticket, until: Moment) -> Verdict {
    require(until >= ticket.not_before, Violation("line-violation-time"))
}

fn require(holds: bool, otherwise: Violation) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}
