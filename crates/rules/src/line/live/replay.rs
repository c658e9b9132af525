//! Running a log of arrivals through the live rules and the forecast, with everybody present.

use std::collections::BTreeMap;

use super::{Branch, Command, DAY, Event, Forecast, Hours, Promise, Settings, TicketId, Visit};
use crate::ledger::Moment;
use crate::line::Class;

/// One row of the log. Times are milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comer {
    /// Days are replayed in ascending order, each having learned from those before.
    pub day: usize,
    /// Since opening, and up to a day before it.
    pub arrival: i64,
    pub class: Class,
    pub duration: i64,
}

/// Each comer's visit, in the order given. Its moments count from its day's opening, as does `closes`, which is at
/// most a day. Nobody's place is carried to the next day.
pub fn replay(log: &[Comer], settings: Settings, closes: i64) -> Vec<Visit> {
    let mut rows: Vec<usize> = (0..log.len()).collect();
    rows.sort_by_key(|&row| (log[row].day, log[row].arrival));

    let mut visits: Vec<Visit> =
        log.iter().map(|comer| Visit::turned_away(comer.class, Moment(comer.arrival))).collect();
    let mut rehearsal = Rehearsal { log, branch: Branch::default(), now: Moment(0), holders: BTreeMap::new() };
    rehearsal.run(Command::Configure(settings));
    for rows in rows.chunk_by(|&a, &b| log[a].day == log[b].day) {
        let opens = rehearsal.open_day(closes.clamp(0, DAY));
        rehearsal.work(rows, opens);
        for (id, row) in std::mem::take(&mut rehearsal.holders) {
            if let Some(ticket) = rehearsal.branch.ticket(id) {
                visits[row] = since(opens, ticket.into());
            }
            rehearsal.run(Command::GiveUp(id));
        }
    }
    visits
}

struct Rehearsal<'a> {
    log: &'a [Comer],
    branch: Branch,
    now: Moment,
    /// The row of each of today's tickets.
    holders: BTreeMap<TicketId, usize>,
}

impl Rehearsal<'_> {
    /// A refusal leaves things as they are, as it would at the branch.
    fn run(&mut self, command: Command) -> Option<Event> {
        self.branch.run(command, self.now).ok()?.pop()
    }

    fn open_day(&mut self, closes: i64) -> Moment {
        let eve = (self.now.max(self.branch.hours().ends).0 / DAY + 1) * DAY;
        let [issues_from, opens, closes, ends] = [0, DAY, DAY + closes, 2 * DAY].map(|after| Moment(eve + after));
        self.now = issues_from;
        self.run(Command::Tick { next: Hours { issues_from, opens, closes, ends } });
        opens
    }

    /// At each moment, services end first, then people come, and only then do free counters call.
    fn work(&mut self, rows: &[usize], opens: Moment) {
        let log = self.log;
        let mut comers = rows.iter().map(|&row| (Moment(opens.0 + log[row].arrival), row)).peekable();
        let mut busy_until: Vec<Option<Moment>> = vec![None; self.branch.settings().counters.into()];
        loop {
            let opening = (self.now < opens).then_some(opens);
            let changes = busy_until.iter().copied().chain([opening, comers.peek().map(|(arrives, _)| *arrives)]);
            let Some(next) = changes.flatten().min() else { return };
            self.now = next;

            for (counter, until) in (1..).zip(&mut busy_until) {
                if until.take_if(|until| *until <= next).is_some() {
                    self.run(Command::Done(counter));
                }
            }
            while let Some((_, row)) = comers.next_if(|(arrives, _)| *arrives <= next) {
                let issue = Forecast::new(&self.branch, next).issue(log[row].class);
                if let Some(Event::Issued { ticket, .. }) = self.run(issue) {
                    self.holders.insert(ticket, row);
                }
            }
            for (counter, until) in (1..).zip(&mut busy_until).filter(|(_, until)| until.is_none()) {
                let Some(Event::Called { ticket, .. }) = self.run(Command::Next(counter)) else { break };
                *until = Some(Moment(next.0 + log[self.holders[&ticket]].duration));
            }
        }
    }
}

fn since(opens: Moment, visit: Visit) -> Visit {
    let shift = |moment: Moment| Moment(moment.0 - opens.0);
    let promise = visit.promise.map(|promise| Promise {
        not_before: shift(promise.not_before),
        expected: shift(promise.expected),
        probably_by: shift(promise.probably_by),
    });
    Visit { arrived: shift(visit.arrived), promise, called: visit.called.map(shift), ..visit }
}
