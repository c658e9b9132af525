//! Appointments. The ledger holds each one's service and time; who booked it is kept beside the ledger.

use super::decide::Decision;
use super::{Booking, BookingId, Branch, Event, Hours, Promise, Refusal, ServiceId};
use crate::ledger::Moment;
use crate::line::Class;

/// Bounds the size of the event that opens a day, which carries every appointment to come.
pub const MAX_BOOKINGS: usize = 20_000;

impl Branch {
    /// Today's and those to come, in the order in which they were made.
    pub fn bookings(&self) -> impl Iterator<Item = &Booking> {
        self.bookings.values()
    }

    pub fn booking(&self, id: BookingId) -> Option<&Booking> {
        self.bookings.get(&id)
    }

    /// A service's slots that are still to come on the day of `hours`, each with its free places.
    pub fn slots(&self, service: ServiceId, hours: &Hours, now: Moment) -> Vec<(Moment, usize)> {
        let Some(slots) = self.service(service).and_then(|service| service.appointments) else { return Vec::new() };
        let that_day =
            self.bookings().filter(|it| it.service == service && (hours.opens..hours.closes).contains(&it.at));
        let taken: Vec<&Booking> = that_day.collect();
        let free = |start: Moment| {
            let within = taken.iter().filter(|booking| booking.overlaps(start, slots.length()));
            (start, usize::from(slots.per_slot.get()).saturating_sub(within.count()))
        };
        let is_in_time = |start: &Moment| self.last_call_on(hours, service).is_none_or(|last| *start <= last);
        slots.starts(hours).filter(|start| *start > now).filter(is_in_time).map(free).collect()
    }

    /// Whether someone who checked in now would still be called at their time. Nobody can check in during an outage, so
    /// one starts the grace period anew.
    pub fn is_on_time(&self, booking: &Booking, now: Moment) -> bool {
        let after = |time: Moment| time.plus_seconds(self.settings.grace_seconds.into());
        let extended = |by: Moment, it: &super::Outage| if it.from <= by { by.max(after(it.until)) } else { by };
        now <= self.outages.spans.iter().fold(after(booking.at), extended)
    }

    /// Whether its slot has a free place. One with no length was judged only by those that start in its slot.
    pub(super) fn has_place(&self, booking: &Booking) -> bool {
        self.service(booking.service).and_then(|service| service.appointments).is_some_and(|slots| {
            let others = self.bookings().filter(|it| it.service == booking.service && it.id != booking.id);
            let counts =
                |it: &&Booking| it.overlaps(booking.at, slots.length()) && (booking.minutes > 0 || it.at >= booking.at);
            others.filter(counts).count() < slots.per_slot.get().into()
        })
    }

    /// The length of a service's slots, or 0 if it has none.
    pub(super) fn slot_minutes(&self, service: ServiceId) -> u16 {
        self.service(service).and_then(|service| service.appointments).map_or(0, |slots| slots.minutes.get())
    }

    fn take_slot(&self, booking: Booking, hours: &Hours, now: Moment) -> Decision {
        let booking = Booking { minutes: self.slot_minutes(booking.service), ..booking };
        self.slots(booking.service, hours, now)
            .iter()
            .find(|(start, _)| *start == booking.at)
            .ok_or(Refusal::NoSuchSlot)?;
        if self.has_place(&booking) { Ok(vec![Event::Booked { booking }]) } else { Err(Refusal::SlotFull) }
    }

    pub(super) fn book(&self, service: ServiceId, at: Moment, hours: &Hours, now: Moment) -> Decision {
        let events = self.take_slot(Booking::new(BookingId(self.last_booking.0 + 1), service, at), hours, now)?;
        if self.bookings.len() < MAX_BOOKINGS { Ok(events) } else { Err(Refusal::SlotFull) }
    }

    pub(super) fn move_booking(&self, id: BookingId, at: Moment, hours: &Hours, now: Moment) -> Decision {
        let booking = *self.unused_booking(id)?;
        if booking.at == at {
            return Ok(Vec::new());
        }
        self.take_slot(Booking { at, moves: booking.moves.saturating_add(1), ..booking }, hours, now)
    }

    pub(super) fn shift_bookings(&self, mut times: Vec<(BookingId, Moment)>) -> Vec<Event> {
        times.retain(|(id, at)| self.unused_booking(*id).is_ok_and(|booking| booking.at != *at));
        super::decide::only_if(!times.is_empty(), Event::BookingsShifted { times })
    }

    pub(super) fn cancel_booking(&self, id: BookingId) -> Decision {
        Ok(vec![Event::BookingCancelled { booking: self.unused_booking(id)?.id }])
    }

    /// Someone on time has a place whatever the line is like. Someone late is a walk-in, and may be turned away.
    pub(super) fn check_in(&self, id: BookingId, class: Class, promise: Option<Promise>, now: Moment) -> Decision {
        let booking = self.unused_booking(id)?;
        if !(self.hours.starts()..self.hours.ends).contains(&booking.at) {
            return Err(Refusal::NotToday);
        }
        let is_on_time = self.is_on_time(booking, now);
        let mut events = self.issue(booking.service, class, promise, is_on_time, now)?;
        if let Some(Event::Issued { ticket, appointment, .. }) = events.last_mut() {
            *appointment = is_on_time.then_some(booking.at);
            let ticket = *ticket;
            events.push(Event::CheckedIn { booking: id, ticket });
        }
        Ok(events)
    }

    pub(super) fn unused_booking(&self, id: BookingId) -> Result<&Booking, Refusal> {
        let booking = self.booking(id).ok_or(Refusal::NoSuchBooking)?;
        if booking.ticket.is_none() { Ok(booking) } else { Err(Refusal::CheckedIn) }
    }
}
