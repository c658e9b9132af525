//! A naive model of a branch, which shares no code with the rules.

use fastrand::Rng;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, DAY, Event, Service, ServiceId, Settings, Status, TicketId};

use crate::lobby::{Lobby, day};

/// What one person knows of their own ticket.
#[derive(Clone, Debug)]
pub(crate) struct Person {
    pub(crate) id: TicketId,
    pub(crate) service: ServiceId,
    class: Class,
    pub(crate) status: Status,
    pub(crate) time: Moment,
    left_alone_until: Moment,
    calls_after_time: u8,
    warned: bool,
    /// Until its first call.
    firm_from: Option<Moment>,
    /// Today, and until its next call.
    was_transferred: bool,
}

/// Everybody in one list, in order of arrival, searched whole at each step.
pub(crate) struct Model {
    settings: Settings,
    services: Vec<Service>,
    pub(crate) people: Vec<Person>,
    /// The day's calls.
    calls: Vec<(ServiceId, Class)>,
}

impl Model {
    pub(crate) fn new(settings: Settings, services: Vec<Service>) -> Self {
        Self { settings, services, people: Vec::new(), calls: Vec::new() }
    }

    /// Whoever was due from then on is due that much later, but a quarter of an hour before closing at the latest.
    pub(crate) fn closes_between(&mut self, from: Moment, until: Moment, closes: Moment) {
        let latest = if self.settings.serve_all { Moment((closes.0 / DAY + 1) * DAY) } else { closes };
        let latest = latest.plus_seconds(-15 * 60);
        let later =
            |time: Moment| if time < from { time } else { Moment(time.0 + until.0 - from.0).min(latest).max(time) };
        for person in &mut self.people {
            (person.time, person.firm_from) = (later(person.time), person.firm_from.map(later));
        }
    }

    fn person(&mut self, id: TicketId) -> &mut Person {
        self.people.iter_mut().find(|person| person.id == id).unwrap()
    }

    fn at(&mut self, counter: u16) -> Option<&mut Person> {
        self.people.iter_mut().find(|person| person.status == Status::AtCounter(counter))
    }

    fn next(&mut self, counter: u16, lobby: &Lobby) {
        let (now, hours) = (lobby.now, lobby.branch.hours());
        if let Some(person) = self.at(counter) {
            person.status = Status::Served;
        }
        if now < hours.opens || hours.breaks.iter().any(|it| (it.from..it.until).contains(&now)) {
            return;
        }
        let service = |id: ServiceId| &self.services[usize::from(id.0)];
        let own_calls = self.calls.iter().rev().filter(|(id, _)| service(*id).counters.contains(&counter));
        let seniors_in_a_row = own_calls.take_while(|(_, class)| *class == Class::Senior).count();
        let others_turn = self.settings.priority_run.is_some_and(|run| seniors_in_a_row >= run.get().into());

        let mut callable: Vec<&mut Person> = self.people.iter_mut().filter(|it| it.status == Status::Waiting).collect();
        callable.retain(|it| it.left_alone_until <= now && service(it.service).counters.contains(&counter));
        let is_due = |it: &&&mut Person| it.class == Class::Ordinary && it.firm_from.is_some_and(|from| from <= now);
        let hurried: Vec<ServiceId> = callable.iter().filter(is_due).map(|it| it.service).collect();
        let is_hurried = |it: &Person| it.class == Class::Ordinary && hurried.contains(&it.service);
        callable.retain(|it| {
            let takes = if it.was_transferred { -15 * 60 } else { service(it.service).service_seconds.into() };
            self.settings.serve_all || now.plus_seconds(takes) <= hours.closes
        });
        callable.sort_by_key(|it| !service(it.service).main_at.contains(&counter) && !is_hurried(it));
        callable.sort_by_key(|it| (it.class == Class::Senior) == others_turn && !is_hurried(it));
        if let Some(person) = callable.first_mut() {
            (person.status, person.firm_from, person.was_transferred) = (Status::AtCounter(counter), None, false);
            person.calls_after_time += u8::from(now >= person.time);
            self.calls.push((person.service, person.class));
        }
    }

    fn not_here(&mut self, counter: u16, now: Moment) {
        let Settings { grace_seconds, calls, .. } = self.settings;
        let Some(person) = self.at(counter) else { return };
        let lost = now >= person.time.plus_seconds(grace_seconds.into()) && person.calls_after_time >= calls;
        person.status = if lost { Status::NoShow } else { Status::Waiting };
        person.left_alone_until = if now < person.time { person.time } else { now.plus_seconds(60) };
    }

    /// Hears only of what the forecast chose: times, and who is warned.
    pub(crate) fn hears(&mut self, event: &Event) {
        match *event {
            Event::Issued { ticket: id, class, promise, service, .. }
            | Event::Reserved { ticket: id, class, promise, service, .. } => {
                let status = if matches!(event, Event::Issued { .. }) { Status::Waiting } else { Status::Reserved };
                let (time, left_alone_until) = (promise.not_before, Moment(0));
                let person = Person {
                    id,
                    service,
                    class,
                    status,
                    time,
                    left_alone_until,
                    calls_after_time: 0,
                    warned: false,
                    firm_from: promise.firm_from,
                    was_transferred: false,
                };
                self.people.push(person);
            }
            Event::SteppedOut { ticket, until } => {
                let person = self.person(ticket);
                assert!(until >= person.time);
                (person.time, person.left_alone_until, person.calls_after_time) = (until, until, 0);
            }
            Event::Warned { ref tickets } => tickets.iter().for_each(|id| self.person(*id).warned = true),
            _ => {}
        }
    }

    pub(crate) fn next_day(&mut self, opens: Moment) {
        self.people.retain(|it| {
            matches!(it.status, Status::Waiting | Status::Reserved) || it.status == Status::NoShow && it.warned
        });
        self.people.sort_by_key(|person| person.status == Status::Reserved);
        for person in &mut self.people {
            (person.firm_from, person.was_transferred) =
                (person.firm_from.filter(|_| person.status == Status::Reserved), false);
            (person.status, person.time, person.warned) = (Status::Waiting, person.time.max(opens), false);
            (person.left_alone_until, person.calls_after_time) = (Moment(0), 0);
        }
        self.calls.clear();
    }

    /// Picks something for someone to do, and does it in the model.
    pub(crate) fn act(&mut self, lobby: &Lobby, random: &mut Rng) -> Option<Command> {
        let (now, counter) = (lobby.now, random.u16(1..=self.settings.counters));
        let class = if random.u8(0..10) < 3 { Class::Senior } else { Class::Ordinary };
        let anyone = random.choice(&self.people).map(|person| person.id);
        let service = random.choice(&self.services)?.id;
        Some(match random.u8(0..44) {
            0..12 => lobby.forecast().issue(service, class),
            12 => lobby.reservation(service, class, day(lobby.branch.hours().ends.0 / DAY, 120)),
            13..15 => lobby.forecast().warn()?,
            15..19 => lobby.forecast().step_out(anyone?),
            19..28 => {
                self.next(counter, lobby);
                Command::Next(counter)
            }
            28..33 => {
                self.not_here(counter, now);
                Command::NotHere(counter)
            }
            33..35 => {
                let person = self.at(counter)?;
                person.calls_after_time += u8::from(now >= person.time);
                Command::CallAgain(counter)
            }
            35 => {
                self.at(counter).into_iter().for_each(|person| person.status = Status::Served);
                Command::Pause { counter, until: random.bool().then_some(now.plus_seconds(600)) }
            }
            40..43 => {
                let person = self.at(counter).filter(|person| person.service != service)?;
                (person.service, person.status, person.calls_after_time) = (service, Status::Waiting, 0);
                person.was_transferred = true;
                Command::Transfer { counter, service }
            }
            43 if self.services.len() > 1 => {
                self.services = random_services(self.services.len() as u16, self.settings.counters, random);
                Command::Offer(self.services.clone())
            }
            choice => self.person(anyone?).acts(choice, class)?,
        })
    }
}

impl Person {
    fn acts(&mut self, choice: u8, class: Class) -> Option<Command> {
        Some(match (choice, self.status) {
            (36, _) => {
                self.class = class;
                Command::ChangeClass { ticket: self.id, class }
            }
            (37, Status::Waiting) => {
                self.status = Status::GaveUp;
                Command::GiveUp(self.id)
            }
            (_, Status::Waiting) => {
                self.left_alone_until = Moment(0);
                Command::ComeBack(self.id)
            }
            (_, Status::NoShow | Status::GaveUp) => {
                (self.status, self.calls_after_time, self.left_alone_until) = (Status::Waiting, 0, Moment(0));
                Command::Reinstate(self.id)
            }
            _ => return None,
        })
    }
}

/// One to three services, each with any of the counters or none.
pub(crate) fn random_services(count: u16, counters: u16, random: &mut Rng) -> Vec<Service> {
    let mut service = |id: u16| {
        let at: Vec<u16> = (1..=counters).filter(|_| random.u8(0..4) > 0).collect();
        let main_at = at.iter().copied().filter(|counter| (counter + id).is_multiple_of(4)).collect();
        Service { main_at, ..Service::new(ServiceId(id), ["C", "P", "T"][usize::from(id)], random.u32(120..400), at) }
    };
    (0..count).map(&mut service).collect()
}
