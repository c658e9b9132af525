//! Seeded days of everything that people and staff can do, beside a naive model of the promise.

use std::collections::BTreeSet;
use std::num::NonZeroU8;

use fastrand::Rng;
use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::live::{Branch, Command, Event, Forecast, MINUTE, Settings, Status, TicketId};
use ventanilla_rules::line::{Arrival, Class, Office};

use crate::lobby::{Lobby, day};

const OPEN_MINUTES: i64 = 120;

/// What one person knows of their own ticket.
#[derive(Clone, Debug)]
struct Person {
    id: TicketId,
    class: Class,
    status: Status,
    time: Moment,
    left_alone_until: Moment,
    calls_after_time: u8,
    warned: bool,
}

/// Everybody in one list, in order of arrival, searched whole at each step.
struct Model {
    settings: Settings,
    people: Vec<Person>,
    seniors_in_a_row: u8,
}

impl Model {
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
        let fits = self.settings.serve_all || now.plus_seconds(self.settings.service_seconds.into()) <= hours.closes;
        let others_turn = self.settings.priority_run.is_some_and(|run| self.seniors_in_a_row >= run.get());
        let callable = |person: &&mut Person| person.status == Status::Waiting && person.left_alone_until <= now;
        let next = self.people.iter_mut().filter(callable).min_by_key(|it| (it.class == Class::Senior) == others_turn);
        if let Some(person) = next.filter(|_| fits && now >= hours.opens) {
            person.status = Status::AtCounter(counter);
            person.calls_after_time += u8::from(now >= person.time);
            self.seniors_in_a_row = if person.class == Class::Senior { self.seniors_in_a_row + 1 } else { 0 };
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
    fn hears(&mut self, event: &Event) {
        match *event {
            Event::Issued { ticket: id, class, promise, .. } | Event::Reserved { ticket: id, class, promise, .. } => {
                let status = if matches!(event, Event::Issued { .. }) { Status::Waiting } else { Status::Reserved };
                let (time, left_alone_until) = (promise.not_before, Moment(0));
                let person = Person { id, class, status, time, left_alone_until, calls_after_time: 0, warned: false };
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

    fn next_day(&mut self, opens: Moment) {
        self.people.retain(|it| {
            matches!(it.status, Status::Waiting | Status::Reserved) || it.status == Status::NoShow && it.warned
        });
        self.people.sort_by_key(|person| person.status == Status::Reserved);
        for person in &mut self.people {
            (person.status, person.time, person.warned) = (Status::Waiting, person.time.max(opens), false);
            (person.left_alone_until, person.calls_after_time) = (Moment(0), 0);
        }
        self.seniors_in_a_row = 0;
    }

    /// Picks something for someone to do, and does it in the model.
    fn act(&mut self, lobby: &Lobby, random: &mut Rng) -> Option<Command> {
        let (now, counter) = (lobby.now, random.u16(1..=self.settings.counters));
        let class = if random.u8(0..10) < 3 { Class::Senior } else { Class::Ordinary };
        let anyone = random.choice(&self.people).map(|person| person.id);
        Some(match random.u8(0..40) {
            0..12 => lobby.forecast().issue(class),
            12 => Forecast::reserve(&lobby.branch, class, day(lobby.branch.hours().ends.0 / (1440 * MINUTE), 120), now),
            13..15 => lobby.forecast().warn(),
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
                Command::Pause(counter)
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

fn random_settings(random: &mut Rng) -> Settings {
    Settings {
        counters: random.u16(1..=4),
        service_seconds: random.u32(120..400),
        priority_run: NonZeroU8::new(random.u8(0..4)),
        grace_seconds: random.u32(0..300),
        calls: random.u8(1..=3),
        serve_all: random.u8(0..4) == 0,
    }
}

#[test]
fn whole_days_follow_the_naive_model() {
    let mut kinds = BTreeSet::new();
    for seed in 0..25 {
        let mut random = Rng::with_seed(seed);
        let settings = random_settings(&mut random);
        let mut model = Model { settings, people: Vec::new(), seniors_in_a_row: 0 };
        let mut lobby = Lobby::open(settings, OPEN_MINUTES);
        for _ in 0..3 {
            lobby.at(-20);
            while lobby.now < lobby.minute(OPEN_MINUTES + 15) {
                lobby.now = lobby.now.plus_seconds(10 * random.i64(0..5));
                let Some(command) = model.act(&lobby, &mut random) else { continue };
                lobby.tries(command.clone()).iter().flatten().for_each(|event| model.hears(event));

                let ours = lobby.branch.tickets().iter().map(|ticket| (ticket.id, ticket.status, ticket.not_before));
                assert!(ours.eq(model.people.iter().map(|it| (it.id, it.status, it.time))), "seed {seed}: {command:?}");
            }
            let numbers: BTreeSet<u32> = lobby.branch.tickets().iter().map(|ticket| ticket.number).collect();
            assert_eq!(numbers.len(), model.people.len());
            assert_loads_alike(&lobby);
            lobby.next_day();
            model.next_day(lobby.now);
        }
        kinds.extend(lobby.history.iter().map(|(json, _)| json.split('"').nth(3).unwrap().to_owned()));
    }
    for kind in ["no_show", "unanswered", "reinstated", "turned_away", "warned", "reserved", "came_back"] {
        assert!(kinds.contains(kind), "the simulation never led to {kind}");
    }
}

/// The stored events from the last opening on give the very same state.
fn assert_loads_alike(lobby: &Lobby) {
    let events: Vec<(Event, Moment)> =
        lobby.history.iter().map(|(json, at)| (serde_json::from_str(json).unwrap(), *at)).collect();
    let mut loaded = Branch::default();
    for (event, at) in &events[events.iter().rposition(|(event, _)| Branch::starts_afresh(event)).unwrap()..] {
        loaded.apply(event, *at);
    }
    assert_eq!(format!("{loaded:?}"), format!("{:?}", lobby.branch));
}

#[test]
fn undo_and_exceptions_never_put_a_ticket_in_two_places() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut lobby = Lobby::open(random_settings(&mut random), OPEN_MINUTES);
        for _ in 0..400 {
            lobby.now = lobby.now.plus_seconds(30 * random.i64(0..2));
            let (counter, ticket) = (random.u16(1..=4), TicketId(random.i64(1..30)));
            let command = match random.u8(0..14) {
                0 => lobby.forecast().issue(Class::ALL[random.usize(0..2)]),
                1..3 => Command::Next(counter),
                3..5 => Command::NotHere(counter),
                5 => Command::Done(counter),
                6 => Command::CallTicket { counter, ticket },
                7 => Command::Reinstate(ticket),
                8 => Command::GiveUp(ticket),
                9 => Command::Configure(random_settings(&mut random)),
                10 => Command::Pause(counter),
                _ => Command::Undo(counter),
            };
            let _ = lobby.tries(command);

            let branch = &lobby.branch;
            for ticket in branch.tickets() {
                let mut holders = branch.counters().filter(|(_, counter)| counter.ticket == Some(ticket.id));
                let counter = if let Status::AtCounter(counter) = ticket.status { Some(counter) } else { None };
                assert_eq!((holders.next().map(|(number, _)| number), holders.count()), (counter, 0), "seed {seed}");
                assert_eq!(branch.place(ticket).is_some(), ticket.status == Status::Waiting, "seed {seed}");
            }
        }
    }
}

#[test]
fn with_fixed_services_and_no_refusals_the_live_rules_give_the_batch_schedule() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let (closes, length, counters) = (random.u16(1..90), random.u16(1..9), random.u16(1..4));
        let people: Vec<Arrival> = (0..random.usize(0..30))
            .map(|_| Arrival::new(random.u16(0..closes), Class::ALL[random.usize(0..2)]))
            .collect();
        let settings = Settings { counters, service_seconds: u32::from(length) * 60, ..Settings::default() };
        let mut lobby = Lobby::open(settings, closes.into());

        let (mut tickets, mut free_at) = (vec![TicketId(0); people.len()], vec![0; counters.into()]);
        for minute in 0..closes {
            lobby.at(minute.into());
            for (ticket, person) in tickets.iter_mut().zip(&people).filter(|(_, person)| person.minute == minute) {
                *ticket = lobby.ticket(person.class, minute.into());
            }
            for (counter, free_at) in (1..).zip(&mut free_at) {
                if *free_at <= minute && lobby.next(counter).is_some() {
                    *free_at = minute + length;
                }
            }
        }

        let office = Office::new(closes, length.try_into().unwrap()).with_counters(counters.try_into().unwrap());
        for (ticket, service) in tickets.iter().zip(office.schedule(&people)) {
            let start = service.map(|service| lobby.minute(service.start.into()));
            assert_eq!(lobby.branch.ticket(*ticket).unwrap().called, start);
        }
    }
}
