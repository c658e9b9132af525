//! Seeded days of everything that people and staff can do, beside a naive model of the promise.

use std::collections::BTreeSet;
use std::num::NonZeroU8;

use fastrand::Rng;
use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::live::{
    Branch, Command, Event, History, Outcome, Promise, ServiceId, Settings, Status, Summary, TicketId,
};
use ventanilla_rules::line::{Arrival, Class, Office};

use crate::lobby::Lobby;
use crate::model::{Model, random_services};

const OPEN_MINUTES: i64 = 120;

fn random_settings(random: &mut Rng) -> Settings {
    Settings {
        counters: random.u16(1..=4),
        service_seconds: random.u32(120..400),
        priority_run: NonZeroU8::new(random.u8(0..4)),
        grace_seconds: random.u32(0..300),
        calls: random.u8(1..=3),
        serve_all: random.u8(0..4) == 0,
        firm_times: random.bool(),
    }
}

#[test]
fn whole_days_follow_the_naive_model() {
    let mut kinds = BTreeSet::new();
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let settings = random_settings(&mut random);
        let mut lobby = Lobby::open(settings, OPEN_MINUTES);
        if seed % 3 > 0 {
            lobby.does(Command::Offer(random_services(1 + seed as u16 % 3, settings.counters, &mut random)));
        }
        let mut model = Model::new(settings, lobby.branch.services().to_vec());
        for _ in 0..3 {
            if seed % 2 == 0 {
                lobby.closes_between(60, 75);
                model.closes_between(lobby.minute(60), lobby.minute(75), lobby.branch.hours().closes);
            }
            lobby.at(-20);
            while lobby.now < lobby.minute(OPEN_MINUTES + 15) {
                lobby.now = lobby.now.plus_seconds(10 * random.i64(0..5));
                let Some(command) = model.act(&lobby, &mut random) else { continue };
                lobby.tries(command.clone()).iter().flatten().for_each(|event| model.hears(event));

                let ours = lobby
                    .branch
                    .tickets()
                    .iter()
                    .map(|ticket| (ticket.id, ticket.service, ticket.status, ticket.not_before));
                assert!(
                    ours.eq(model.people.iter().map(|it| (it.id, it.service, it.status, it.time))),
                    "seed {seed}: {command:?}"
                );
            }
            let numbers: BTreeSet<u32> = lobby.branch.tickets().iter().map(|ticket| ticket.label.number).collect();
            assert_eq!(numbers.len(), model.people.len());
            assert_loads_alike(&lobby);
            lobby.next_day();
            model.next_day(lobby.now);
        }
        assert_each_counts_once(&lobby);
        kinds.extend(lobby.history.iter().map(|(json, _)| json.split('"').nth(3).unwrap().to_owned()));
    }
    for kind in ["no_show", "unanswered", "reinstated", "turned_away", "warned", "reserved", "came_back", "transferred"]
    {
        assert!(kinds.contains(kind), "the simulation never led to {kind}");
    }
}

fn assert_each_counts_once(lobby: &Lobby) {
    let mut history = History::default();
    lobby.history.iter().for_each(|(json, at)| history.apply(&serde_json::from_str(json).unwrap(), *at));
    let visits: Vec<_> = history.days().into_iter().flat_map(|day| day.visits).collect();
    let summary = Summary::of(&visits, lobby.now);

    let count = |kind: &str| lobby.history.iter().filter(|(json, _)| json.split('"').nth(3) == Some(kind)).count();
    assert_eq!(summary.came - summary.count(Outcome::TurnedAway), count("issued") + count("reserved"));
    assert!(summary.count(Outcome::TurnedAway) <= count("turned_away"));
    assert_eq!(summary.count(Outcome::Waiting), lobby.branch.tickets().len());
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
            let service = ServiceId(random.u16(0..2));
            let command = match random.u8(0..16) {
                0 => Command::Issue {
                    service,
                    class: Class::ALL[random.usize(0..2)],
                    promise: Some(Promise::at(lobby.now)),
                },
                1..3 => Command::Next(counter),
                3..5 => Command::NotHere(counter),
                5 => Command::Done(counter),
                6 => Command::CallTicket { counter, ticket },
                7 => Command::Reinstate(ticket),
                8 => Command::GiveUp(ticket),
                9 => Command::Configure(random_settings(&mut random)),
                10 => Command::Pause { counter, until: None },
                11 => Command::Transfer { counter, service },
                12 => Command::Offer(random_services(random.u16(1..=3), lobby.branch.settings().counters, &mut random)),
                _ => Command::Undo(counter),
            };
            let _ = lobby.tries(command);

            let branch = &lobby.branch;
            for ticket in branch.tickets() {
                let mut holders = branch.counters().filter(|(_, counter)| counter.ticket == Some(ticket.id));
                let counter = if let Status::AtCounter(counter) = ticket.status { Some(counter) } else { None };
                assert_eq!((holders.next().map(|(number, _)| number), holders.count()), (counter, 0), "seed {seed}");
                assert_eq!(
                    branch.people_ahead(ticket, lobby.now).is_some(),
                    ticket.status == Status::Waiting,
                    "seed {seed}"
                );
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
