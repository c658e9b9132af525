//! A branch driven by the minute, whose every event is checked and stored as the ledger would.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{
    Branch, Break, Command, DAY, Event, Forecast, HOUR, Hours, MINUTE, Promise, Refusal, Service, ServiceId, Settings,
    Status, Ticket, TicketId,
};

pub(crate) const FIRST: ServiceId = ServiceId(0);
pub(crate) const SECOND: ServiceId = ServiceId(1);

pub(crate) struct Lobby {
    pub(crate) branch: Branch,
    pub(crate) now: Moment,
    pub(crate) history: Vec<(String, Moment)>,
}

/// Day `number`, which opens at 08:00 and issues tickets from 07:00.
pub(crate) fn day(number: i64, open_minutes: i64) -> Hours {
    let opens = number * DAY + 8 * HOUR;
    let [issues_from, opens, closes, ends] = [opens - HOUR, opens, opens + open_minutes * MINUTE, (number + 1) * DAY];
    Hours {
        issues_from: Moment(issues_from),
        opens: Moment(opens),
        closes: Moment(closes),
        ends: Moment(ends),
        ..Hours::default()
    }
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
        let hours = self.branch.hours().clone();
        self.now = self.now.max(hours.ends);
        self.does(Command::Tick { next: day(self.now.0 / DAY, (hours.closes.0 - hours.opens.0) / MINUTE) });
        self.at(0);
    }

    /// Services C, P and so on, of five minutes, with these counters.
    pub(crate) fn offer(&mut self, counters: &[&[u16]]) {
        let services = (0..).zip(["C", "P", "T"]).zip(counters);
        self.does(Command::Offer(
            services.map(|((id, code), at)| Service::new(ServiceId(id), code, 300, at.to_vec())).collect(),
        ));
    }

    pub(crate) fn closes_between(&mut self, from: i64, until: i64) {
        let breaks = vec![Break { from: self.minute(from), until: self.minute(until) }];
        self.does(Command::ChangeHours(Hours { breaks, ..self.branch.hours().clone() }));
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
        self.ticket_for(FIRST, class, not_before)
    }

    pub(crate) fn ticket_for(&mut self, service: ServiceId, class: Class, not_before: i64) -> TicketId {
        let promise = Some(Promise::at(self.minute(not_before)));
        ticket_of(self.does(Command::Issue { service, class, promise })).unwrap()
    }

    /// A ticket with the forecast's times, unless the kiosk refuses.
    pub(crate) fn comes(&mut self, class: Class) -> Option<TicketId> {
        ticket_of(self.tries(self.forecast().issue(FIRST, class)).ok()?.pop())
    }

    /// The command that gives a ticket for the day of `hours`.
    pub(crate) fn reservation(&self, service: ServiceId, class: Class, hours: Hours) -> Command {
        Command::Reserve { service, class, promise: self.forecast().offer_on(hours, service, class) }
    }

    pub(crate) fn warn(&mut self) {
        if let Some(warning) = self.forecast().warn() {
            self.does(warning);
        }
    }

    pub(crate) fn get(&self, ticket: TicketId) -> &Ticket {
        self.branch.ticket(ticket).unwrap()
    }

    pub(crate) fn next(&mut self, counter: u16) -> Option<TicketId> {
        ticket_of(self.does(Command::Next(counter)))
    }

    pub(crate) fn forecast(&self) -> Forecast<'_> {
        Forecast::new(&self.branch, self.now)
    }

    pub(crate) fn status(&self, ticket: TicketId) -> Status {
        self.get(ticket).status
    }
}

pub(crate) fn ticket_of(event: Option<Event>) -> Option<TicketId> {
    match event? {
        Event::Issued { ticket, .. } | Event::Reserved { ticket, .. } | Event::Called { ticket, .. } => Some(ticket),
        _ => None,
    }
}
