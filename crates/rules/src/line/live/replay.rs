//! Running a log of arrivals through the live rules and the forecast, with everybody present.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{
    Booking, BookingId, Branch, Break, Command, DAY, Event, Forecast, Hours, MINUTE, Service, ServiceId, Settings,
    Simulation, TicketId, Visit,
};
use crate::ledger::{Moment, Sequence};
use crate::line::Class;

/// That on which the clocks go back.
pub const LONGEST_DAY: i64 = DAY + super::HOUR;

/// One row of the log. Times are milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comer {
    /// Days are replayed in ascending order, each having learned from those before.
    pub day: usize,
    /// The same for all of a day's.
    pub kind: super::DayKindId,
    /// Since opening, and up to a day before it.
    pub arrival: i64,
    pub service: ServiceId,
    pub class: Class,
    pub duration: i64,
    /// The time of their appointment, since opening.
    pub appointment: Option<i64>,
}

/// The branch at which a log is replayed. Its moments count from each day's opening.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub settings: Settings,
    /// With none, every counter serves everyone. Counters beyond the settings' are left out.
    pub services: Vec<Service>,
    /// At most [`LONGEST_DAY`].
    pub closes: Moment,
    /// In order, and apart from one another.
    pub breaks: Vec<Break>,
}

/// Each comer's visit, in the order given, with moments that count from its day's opening. Nobody's place is carried to
/// the next day.
pub fn replay(log: &[Comer], plan: &Plan) -> Vec<Visit> {
    rehearse(log, plan, false).0
}

/// Each visit, with when its holder would have been told to come back.
pub fn told_to_return(log: &[Comer], plan: &Plan) -> Vec<(Visit, Option<Moment>)> {
    let (visits, rehearsal) = rehearse(log, plan, true);
    let told = rehearsal.told.unwrap_or_default();
    visits.into_iter().enumerate().map(|(row, visit)| (visit, told.get(&row).copied())).collect()
}

/// The branch on the day after the log, with all that it has learned.
pub fn branch_after(log: &[Comer], plan: &Plan) -> Branch {
    let mut rehearsal = rehearse(log, plan, false).1;
    rehearsal.open_day(plan, super::DayKindId::default());
    rehearsal.branch
}

fn rehearse<'a>(log: &'a [Comer], plan: &Plan, tells: bool) -> (Vec<Visit>, Rehearsal<'a>) {
    let mut rows: Vec<usize> = (0..log.len()).collect();
    rows.sort_by_key(|&row| (log[row].day, log[row].arrival));

    let mut visits: Vec<Visit> =
        log.iter().map(|comer| Visit::turned_away(comer.service, comer.class, Moment(comer.arrival))).collect();
    let mut rehearsal = Rehearsal {
        log,
        branch: Branch::default(),
        now: Moment(0),
        holders: BTreeMap::new(),
        simulation: None,
        told: tells.then(BTreeMap::new),
    };
    // Lowering the counters is what takes them from the services.
    rehearsal.run(Command::Configure(Settings { counters: u16::MAX, ..plan.settings }));
    rehearsal.run(Command::Offer(plan.services.clone()));
    rehearsal.run(Command::Configure(plan.settings));
    for rows in rows.chunk_by(|&a, &b| log[a].day == log[b].day) {
        let opens = rehearsal.open_day(plan, log[rows[0]].kind);
        rehearsal.work(rows, opens);
        for (id, row) in std::mem::take(&mut rehearsal.holders) {
            if let Some(ticket) = rehearsal.branch.ticket(id) {
                visits[row] = since(opens, ticket.into());
            }
            rehearsal.run(Command::GiveUp(id));
        }
    }
    (visits, rehearsal)
}

struct Rehearsal<'a> {
    log: &'a [Comer],
    branch: Branch,
    now: Moment,
    /// The row of each of today's tickets.
    holders: BTreeMap<TicketId, usize>,
    simulation: Option<Arc<Simulation>>,
    /// If holders are told to come back, when each row's was.
    told: Option<BTreeMap<usize, Moment>>,
}

impl Rehearsal<'_> {
    /// A refusal leaves things as they are, as it would at the branch.
    fn run(&mut self, command: Command) -> Option<Event> {
        self.branch.run(command, self.now).ok()?.pop()
    }

    fn open_day(&mut self, plan: &Plan, kind: super::DayKindId) -> Moment {
        let eve = (self.now.max(self.branch.hours().ends).0 / DAY + 1) * DAY;
        let at = |since_opening: i64| Moment(eve + DAY + since_opening);
        let closes = plan.closes.0.clamp(0, LONGEST_DAY);
        let [issues_from, opens, closes, ends] = [-DAY, 0, closes, closes.max(DAY)].map(at);
        let breaks = plan.breaks.iter().map(|it| Break { from: at(it.from.0), until: at(it.until.0) }).collect();
        self.now = issues_from;
        self.run(Command::Tick { next: Hours { issues_from, opens, closes, ends, breaks, kind, limit_minutes: 0 } });
        opens
    }

    /// One simulation serves for as long as it would at the branch.
    fn issue(&mut self, row: usize) -> Option<TicketId> {
        let comer = self.log[row];
        let forecast = Forecast::sharing(&self.branch, self.now, self.simulation.take());
        let issue = match comer.appointment {
            Some(_) => forecast.check_in(BookingId(row as i64), comer.class),
            None => forecast.issue(self.service_of(comer), comer.class),
        };
        self.simulation = Some(forecast.simulation());
        match self.run(issue)? {
            Event::Issued { ticket, .. } | Event::CheckedIn { ticket, .. } => Some(ticket),
            _ => None,
        }
    }

    /// It looks once a minute, where a server looks every second.
    fn tell_until(&mut self, until: Moment, opens: Moment) {
        let Some(told) = &mut self.told else { return };
        let minutes = (self.now.0 / MINUTE + 1..).map(|minute| Moment(minute * MINUTE)).take_while(|now| *now <= until);
        for now in minutes.filter(|_| self.branch.waiting_tickets().next().is_some()) {
            let forecast = Forecast::new(&self.branch, now);
            for ticket in self.branch.waiting_tickets() {
                let row = self.holders[&ticket.id];
                if !told.contains_key(&row) && forecast.is_time_to_return(ticket) {
                    told.insert(row, Moment(now.0 - opens.0));
                }
            }
        }
    }

    fn service_of(&self, comer: Comer) -> ServiceId {
        if self.branch.has_named_services() { comer.service } else { self.branch.first_service() }
    }

    /// The log's appointments are taken as they are, whatever slots the services offer. It gives their times.
    fn book(&mut self, rows: &[usize], opens: Moment) -> BTreeSet<Moment> {
        for &row in rows {
            if let Some(at) = self.log[row].appointment.map(|at| Moment(opens.0 + at)) {
                let booking = Booking::new(BookingId(row as i64), self.service_of(self.log[row]), at);
                self.branch.apply(&Event::Booked { booking }, self.now);
            }
        }
        self.branch.bookings().map(|booking| booking.at).collect()
    }

    /// At each moment, services end first, then people come, and only then do free counters call.
    fn work(&mut self, rows: &[usize], opens: Moment) {
        let (log, appointments) = (self.log, self.book(rows, opens));
        let mut comers = rows.iter().map(|&row| (Moment(opens.0 + log[row].arrival), row)).peekable();
        let mut busy_until: Vec<Option<Moment>> = vec![None; self.branch.settings().counters.into()];
        loop {
            let opening = Some(self.branch.hours().next_open(self.now)).filter(|opening| *opening > self.now);
            let due = appointments.range(Moment(self.now.0 + 1)..).next().copied();
            let changes = busy_until.iter().copied().chain([opening, due, comers.peek().map(|(arrives, _)| *arrives)]);
            let Some(next) = changes.flatten().min() else { return };
            self.tell_until(next, opens);
            self.now = next;

            for (counter, until) in (1..).zip(&mut busy_until) {
                if until.take_if(|until| *until <= next).is_some() {
                    self.run(Command::Done(counter));
                }
            }
            while let Some((_, row)) = comers.next_if(|(arrives, _)| *arrives <= next) {
                if let Some(ticket) = self.issue(row) {
                    self.holders.insert(ticket, row);
                }
            }
            for (counter, until) in (1..).zip(&mut busy_until).filter(|(_, until)| until.is_none()) {
                let Some(Event::Called { ticket, .. }) = self.run(Command::Next(counter)) else { continue };
                *until = Some(Moment(next.0 + log[self.holders[&ticket]].duration));
            }
        }
    }
}

fn since(opens: Moment, visit: Visit) -> Visit {
    let shift = |moment: Moment| Moment(moment.0 - opens.0);
    let promise = visit.promise.map(|promise| promise.map(shift));
    let [first_called, called, ended] = [visit.first_called, visit.called, visit.ended].map(|it| it.map(shift));
    Visit {
        appointment: visit.appointment.map(shift),
        arrived: shift(visit.arrived),
        promise,
        first_called,
        called,
        ended,
        ..visit
    }
}
