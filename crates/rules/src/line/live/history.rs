//! A branch's past, read back from its events, with each person counted once.

use std::collections::BTreeMap;

use super::outage::add_span;
use super::{Branch, Event, Hours, Outage, Service, TicketId, Visit};
use crate::ledger::{Moment, Sequence};

/// Takes events in order, from the opening of some day on.
#[derive(Default)]
pub struct History {
    branch: Branch,
    days: Vec<Day>,
    /// The day and the place in it of each visit that goes on into the current day.
    unfinished: BTreeMap<TicketId, (usize, usize)>,
}

/// One open day.
pub struct Day {
    pub hours: Hours,
    pub counters: u16,
    pub services: Vec<Service>,
    pub outages: Vec<Outage>,
    /// Those who joined the line on this day, with what became of them on this or a later one.
    pub visits: Vec<Visit>,
}

impl History {
    pub fn apply(&mut self, event: &Event, at: Moment) {
        if Branch::starts_afresh(event) {
            self.end_day(true);
        }
        if let Event::OutageEnded { from, until } = *event {
            for day in self.days.iter_mut().rev().take_while(|day| from < day.hours.ends) {
                add_span(&mut day.outages, &day.hours, Outage { from, until: until.unwrap_or(at) });
            }
        }
        self.branch.apply(event, at);
    }

    /// The day that is being read, as it stands.
    pub fn branch(&self) -> &Branch {
        &self.branch
    }

    /// Whether more may be learned of the first `days` days: someone is still owed a place, or the next day may yet
    /// tell of an outage.
    pub fn is_unfinished(&self, days: usize) -> bool {
        self.days.len() <= days || self.unfinished.values().any(|(day, _)| *day < days)
    }

    pub fn days(mut self) -> Vec<Day> {
        self.end_day(false);
        self.days
    }

    fn end_day(&mut self, is_over: bool) {
        let (branch, earlier) = (&self.branch, std::mem::take(&mut self.unfinished));
        if branch.hours == Hours::default() {
            return;
        }
        let mut visits = branch.visits();
        let mut note = |visit: &mut Visit, place| {
            if let Some(ticket) = visit.ticket.filter(|_| is_over && visit.is_waiting()) {
                visit.earlier_wait += (branch.hours.closes.0 - visit.arrived.max(branch.joined(ticket)).0).max(0);
                self.unfinished.insert(ticket, place);
            }
        };
        for (id, (day, index)) in earlier {
            if let Some(ticket) = branch.ticket(id) {
                let visit = &mut self.days[day].visits[index];
                visit.go_on(ticket);
                note(visit, (day, index));
            }
        }
        visits.iter_mut().enumerate().for_each(|(index, visit)| note(visit, (self.days.len(), index)));
        let (hours, services) = (branch.hours.clone(), branch.services.clone());
        self.days.push(Day {
            hours,
            counters: branch.settings.counters,
            services,
            outages: branch.outages.spans.clone(),
            visits,
        });
    }
}

impl Branch {
    fn joined(&self, ticket: TicketId) -> Moment {
        self.ticket(ticket).map_or(self.hours.opens, |ticket| ticket.arrived)
    }
}
