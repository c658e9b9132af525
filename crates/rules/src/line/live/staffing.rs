//! Which counters work. One that calls nobody while people wait for it is unstaffed, until it is used again.

use super::{Branch, Counter, Event, HOUR, MINUTE, SECOND, Service, Status};
use crate::ledger::Moment;
use crate::line::Class;

/// A free counter that lets people wait for this long is unstaffed.
const PATIENCE: i64 = 5 * MINUTE;
/// So is one that keeps a ticket for this long and for this many service times, while people wait.
const LONGEST_SERVICE: i64 = 45 * MINUTE;
const LONGEST_SERVICE_TIMES: i64 = 10;
/// A counter that is used this soon after opening was there for it.
const OPENING: i64 = 30 * MINUTE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Attendance {
    /// The open time for which people have waited for it since it was last used.
    ignored: i64,
    /// Whether it was there for today's opening, once that is known.
    pub(super) at_opening: Option<bool>,
}

impl Attendance {
    /// Of a counter that usually has nobody at opening.
    pub(super) const UNEXPECTED: Self = Self { ignored: HOUR, at_opening: None };
}

/// A branch's counters at one moment.
pub struct Staffing<'a> {
    branch: &'a Branch,
    /// For each counter, how long it has been unstaffed, if it is.
    unstaffed_for: Vec<Option<i64>>,
}

impl Staffing<'_> {
    pub(super) fn unstaffed_for(&self, counter: u16) -> Option<i64> {
        *self.unstaffed_for.get(usize::from(counter).checked_sub(1)?)?
    }

    pub fn is_unstaffed(&self, counter: u16) -> bool {
        self.unstaffed_for(counter).is_some()
    }

    /// Neither paused nor unstaffed.
    pub fn is_working(&self, counter: u16) -> bool {
        self.branch.counter(counter).is_some_and(|it| it.pause.is_none()) && !self.is_unstaffed(counter)
    }

    pub fn serves(&self, service: &Service) -> bool {
        service.counters.iter().any(|counter| self.is_working(*counter))
    }

    /// Whether all of a service's counters are unstaffed, so that nothing is known of its pace.
    pub fn is_silent(&self, service: super::ServiceId) -> bool {
        self.branch.service(service).is_some_and(|it| it.counters.iter().all(|counter| self.is_unstaffed(*counter)))
    }

    pub fn working(&self) -> usize {
        self.branch.counters().filter(|(number, _)| self.is_working(*number)).count()
    }

    /// The unstaffed counters for which someone waits.
    pub fn missed(&self) -> Vec<u16> {
        let is_awaited = |counter| self.branch.services_of(counter).any(|it| self.branch.waiting_for(it.id) > 0);
        self.branch
            .counters()
            .map(|(number, _)| number)
            .filter(|it| self.is_unstaffed(*it) && is_awaited(*it))
            .collect()
    }
}

impl Branch {
    pub fn staffing(&self, now: Moment) -> Staffing<'_> {
        let excess = |(counter, waited): (&Counter, i64)| {
            Some(counter.attendance.ignored + waited - self.patience(counter))
                .filter(|excess| *excess >= 0 && counter.pause.is_none())
        };
        Staffing { branch: self, unstaffed_for: self.counters.iter().zip(self.waited(now)).map(excess).collect() }
    }

    fn patience(&self, counter: &Counter) -> i64 {
        match counter.ticket.and_then(|ticket| self.service(self.ticket(ticket)?.service)) {
            Some(service) => LONGEST_SERVICE.max(LONGEST_SERVICE_TIMES * i64::from(service.service_seconds) * SECOND),
            None => PATIENCE,
        }
    }

    /// For each counter, the open time since the last event in which it could have called someone.
    fn waited(&self, now: Moment) -> Vec<i64> {
        let (mut waited, since) = (vec![0; self.counters.len()], self.last_event_at.max(self.hours.opens));
        for service in &self.services {
            let until = self.last_call(service.id).map_or(now, |last| last.min(now));
            let mut from = until;
            for ticket in Class::ALL.into_iter().flat_map(|class| self.line(service.id, class)) {
                from = from.min(ticket.callable_from().map_or(since, |back| back.max(since)));
                if from <= since {
                    break;
                }
            }
            let time = self.hours.open_time(until) - self.hours.open_time(from);
            for counter in &service.counters {
                waited.get_mut(usize::from(*counter).wrapping_sub(1)).into_iter().for_each(|it| *it = time.max(*it));
            }
        }
        waited
    }

    /// Before an event is applied: notes the time that has passed, and the counter that it shows to be in use.
    pub(super) fn watch_counters(&mut self, event: &Event, at: Moment) {
        let is_opening = self.last_event_at.0 <= self.hours.opens.0 + OPENING;
        if let Event::OutageEnded { until: None, .. } = event {
            // Nobody could call, so that silence says nothing.
            let present =
                self.counters.iter_mut().filter(|it| it.attendance.at_opening == Some(true) || it.previous.is_some());
            present.for_each(|counter| counter.attendance.ignored = 0);
        } else if at > self.last_event_at && self.waiting_tickets().next().is_some() {
            for (index, waited) in self.waited(at).into_iter().enumerate().filter(|(_, waited)| *waited > 0) {
                let is_missed =
                    self.counters[index].attendance.ignored + waited >= self.patience(&self.counters[index]);
                let attendance = &mut self.counters[index].attendance;
                attendance.ignored += waited;
                attendance.at_opening = attendance.at_opening.or((is_missed && is_opening).then_some(false));
            }
        }
        self.last_event_at = at;
        let Some(index) = self.counter_used_by(event).and_then(|number| usize::from(number).checked_sub(1)) else {
            return;
        };
        let Some(counter) = self.counters.get(index) else { return };
        if counter.attendance.ignored >= self.patience(counter) {
            self.reshaped_at = self.events;
        }
        let at_opening = (at.0 <= self.hours.opens.0 + OPENING).then_some(true).or(counter.attendance.at_opening);
        self.counters[index].attendance = Attendance { ignored: 0, at_opening };
    }

    fn counter_used_by(&self, event: &Event) -> Option<u16> {
        match *event {
            Event::Called { counter, .. }
            | Event::CalledOutOfOrder { counter, .. }
            | Event::EndUndone { counter, .. }
            | Event::CalledAloud { call: super::CallAloud { counter, .. }, .. }
            | Event::CounterResumed { counter } => Some(counter),
            Event::CalledAgain { ticket }
            | Event::Unanswered { ticket, .. }
            | Event::NoShow { ticket }
            | Event::Served { ticket }
            | Event::Transferred { ticket, .. }
            | Event::CallUndone { ticket } => match self.ticket(ticket)?.status {
                Status::AtCounter(counter) => Some(counter),
                _ => None,
            },
            _ => None,
        }
    }
}
