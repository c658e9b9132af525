//! A branch driven by the minute, whose every event is checked and stored as the ledger would.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{
    Branch, Command, DAY, Event, Forecast, HOUR, Hours, MINUTE, Promise, Refusal, Settings, Status, TicketId,
};

pub(crate) struct Lobby {
    pub(crate) branch: Branch,
    pub(crate) now: Moment,
    pub(crate) history: Vec<(String, Moment)>,
}

/// Day `number`, which opens at 08:00 and issues tickets from 07:00.
pub(crate) fn day(number: i64, open_minutes: i64) -> Hours {
    let opens = number * DAY + 8 * HOUR;
    let [issues_from, opens, closes, ends] = [opens - HOUR, opens, opens + open_minutes * MINUTE, (number + 1) * DAY];
    Hours { issues_from: Moment(issues_from), opens: Moment(opens), closes: Moment(closes), ends: Moment(ends) }
}

impl Lobby {
    /// At the opening of day 0.
    pub(crate) fn open(settings: Settings, open_minutes: i64) -> Self {
        let mut lobby = Self { branch: Branch::default(), now: Moment(0), history: Vec::new() };
        lobby.does(Command::Configure(settings));
        lobby.does(Command::Tick { next: day(0, open_minutes) });
        lobby.at(0);
        lobby
    }

    /// Lets midnight pass, up to the opening of the next day.
    pub(crate) fn next_day(&mut self) {
        let hours = self.branch.hours();
        self.now = self.now.max(hours.ends);
        self.does(Command::Tick { next: day(self.now.0 / DAY, (hours.closes.0 - hours.opens.0) / MINUTE) });
        self.at(0);
    }

    pub(crate) fn minute(&self, minute: i64) -> Moment {
        Moment(self.branch.hours().opens.0 + minute * MINUTE)
    }

    pub(crate) fn at(&mut self, minute: i64) -> &mut Self {
        self.now = self.minute(minute);
        self
    }

    #[track_caller]
    pub(crate) fn tries(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let events = self.branch.decide(command, self.now)?;
        for event in &events {
            assert_eq!(self.branch.check(event, self.now), Ok(()), "{event:?}");
            self.branch.apply(event, self.now);
            self.history.push((serde_json::to_string(event).unwrap(), self.now));
        }
        Ok(events)
    }

    /// The command's last event.
    #[track_caller]
    pub(crate) fn does(&mut self, command: Command) -> Option<Event> {
        self.tries(command).unwrap().pop()
    }

    /// A ticket whose time is minute `not_before`.
    pub(crate) fn ticket(&mut self, class: Class, not_before: i64) -> TicketId {
        let promise = Some(Promise::at(self.minute(not_before)));
        ticket_of(self.does(Command::Issue { class, promise })).unwrap()
    }

    /// A ticket with the forecast's times, unless the kiosk refuses.
    pub(crate) fn comes(&mut self, class: Class) -> Option<TicketId> {
        ticket_of(self.tries(self.forecast().issue(class)).ok()?.pop())
    }

    pub(crate) fn next(&mut self, counter: u16) -> Option<TicketId> {
        ticket_of(self.does(Command::Next(counter)))
    }

    pub(crate) fn forecast(&self) -> Forecast<'_> {
        Forecast::new(&self.branch, self.now)
    }

    pub(crate) fn status(&self, ticket: TicketId) -> Status {
        self.branch.ticket(ticket).unwrap().status
    }
}

pub(crate) fn ticket_of(event: Option<Event>) -> Option<TicketId> {
    match event? {
        Event::Issued { ticket, .. } | Event::Reserved { ticket, .. } | Event::Called { ticket, .. } => Some(ticket),
        _ => None,
    }
}
