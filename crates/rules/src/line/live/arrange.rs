//! The commands that arrange a day: its opening, settings, services and hours.

use super::decide::{Decision, only_if};
use super::{
    Branch, Carried, Event, Hours, MAX_SERVICES, Promise, Refusal, Service, ServiceId, Settings, Status, Ticket,
};
use crate::ledger::Moment;

/// A time that no longer fits in its day is put this long before closing.
const BEFORE_CLOSING_SECONDS: i64 = 15 * 60;

impl Branch {
    pub(super) fn tick(&self, next: Hours, now: Moment) -> Decision {
        if now < self.hours.ends {
            return Ok(Vec::new());
        }
        if next.ends <= now {
            return Err(Refusal::HoursOutOfOrder);
        }
        Ok(vec![self.opening(sound(next)?, now, |_| true)])
    }

    /// The event that opens the day of `hours`, with those of the places owed that are `carried`.
    pub(super) fn opening(&self, hours: Hours, now: Moment, carried: impl Fn(&Carried) -> bool) -> Event {
        let fitted = |place: Carried| {
            let promise = place.promise.map(|promise| hours.fit(promise));
            Carried {
                promise,
                not_before: promise.map_or(place.not_before, |it| it.not_before.max(place.not_before)),
                ..place
            }
        };
        Event::DayOpened {
            settings: self.settings,
            carried: self.owed().filter(carried).map(fitted).collect(),
            experience: Box::new(self.experience(now)),
            last_ticket: self.last_ticket,
            bookings: self
                .bookings()
                .filter(|it| it.at >= self.hours.ends.max(now).min(hours.starts()))
                .copied()
                .collect(),
            last_booking: self.last_booking,
            unmatched: self.outages.still_unmatched(now),
            services: if self.has_named_services { self.services.clone() } else { Vec::new() },
            hours,
        }
    }

    pub(super) fn configure(&self, settings: Settings) -> Vec<Event> {
        let interrupted = self.counters.iter().skip(settings.counters.into()).filter_map(|counter| counter.ticket);
        let mut events: Vec<Event> = interrupted.map(|ticket| Event::CallUndone { ticket }).collect();
        events.extend(only_if(settings != self.settings, Event::SettingsChanged { settings }));
        if self.has_named_services {
            let mut services = self.services.clone();
            services[0].counters.extend((self.settings.counters..settings.counters).map(|before| before + 1));
            for service in &mut services {
                service.counters.retain(|counter| *counter <= settings.counters);
                service.main_at.retain(|counter| *counter <= settings.counters);
            }
            events.extend(only_if(services != self.services, Event::ServicesChanged { services }));
        }
        events
    }

    pub(super) fn change_services(&self, services: Vec<Service>) -> Decision {
        let is_sound = |(index, service): (usize, &Service)| {
            services[..index].iter().all(|other| other.id != service.id && other.code != service.code)
                && service.counters.iter().all(|counter| self.counter(*counter).is_some())
                && service.main_at.iter().all(|counter| service.is_served_by(*counter))
        };
        if !(1..=MAX_SERVICES).contains(&services.len()) || !services.iter().enumerate().all(is_sound) {
            return Err(Refusal::UnsoundServices);
        }
        if let Some(service) = self.stranded_by(&services) {
            return Err(Refusal::ServiceInUse(service));
        }
        Ok(only_if(services != self.services || !self.has_named_services, Event::ServicesChanged { services }))
    }

    /// A service that someone still needs, and that is not among `services`.
    pub fn stranded_by(&self, services: &[Service]) -> Option<ServiceId> {
        let is_live =
            |ticket: &&Ticket| matches!(ticket.status, Status::Waiting | Status::Reserved | Status::AtCounter(_));
        let booked = self.bookings().filter(|booking| booking.ticket.is_none()).map(|booking| booking.service);
        let mut needed = self.tickets.iter().filter(is_live).map(|ticket| ticket.service).chain(booked);
        needed.find(|needed| services.iter().all(|service| service.id != *needed))
    }

    pub(super) fn change_hours(&self, hours: Hours, now: Moment) -> Decision {
        let hours = sound(hours)?;
        if hours == self.hours {
            return Ok(Vec::new());
        }
        let retimed = self.retime(Status::Waiting, &self.hours, &hours, now);
        Ok([Event::HoursChanged { hours }].into_iter().chain(retimed).collect())
    }

    /// Each ticket in this state keeps the open time that it had left to wait, so that their order holds.
    fn retime(&self, status: Status, old: &Hours, new: &Hours, now: Moment) -> Vec<Event> {
        let closing = if self.settings.serve_all { new.ends } else { new.last_closing() };
        let is_fixed = |ticket: &Ticket| ticket.appointment.is_some() && old.is_same_day(new);
        let retimed = |ticket: &Ticket| {
            let from = |time| old.shift(time, new, now, closing.plus_seconds(-BEFORE_CLOSING_SECONDS));
            let promise = ticket.promise.map(|promise| {
                let moved = promise.map(from);
                Promise { probably_by: old.shift(promise.probably_by, new, now, closing).max(moved.expected), ..moved }
            });
            let not_before = from(ticket.not_before);
            let is_news = (not_before, promise) != (ticket.not_before, ticket.promise);
            is_news.then_some(Event::Retimed { ticket: ticket.id, not_before, promise })
        };
        self.tickets.iter().filter(|ticket| ticket.status == status && !is_fixed(ticket)).filter_map(retimed).collect()
    }

    pub(super) fn close(&self, now: Moment) -> Decision {
        if now < self.hours.starts().min(self.hours.issues_from) {
            return Err(Refusal::NotOpenToday);
        }
        let Hours { issues_from, opens, closes, .. } = self.hours;
        let [issues_from, opens, closes] = [issues_from, opens, closes].map(|moment| moment.min(now));
        self.change_hours(Hours { issues_from, opens, closes, ..self.hours.clone() }, now)
    }

    pub(super) fn move_reservations(&self, from: &Hours, to: Hours, now: Moment) -> Decision {
        Ok(if *from == to { Vec::new() } else { self.retime(Status::Reserved, from, &sound(to)?, now) })
    }
}

fn sound(hours: Hours) -> Result<Hours, Refusal> {
    Some(hours).filter(Hours::is_sound).ok_or(Refusal::HoursOutOfOrder)
}
