//! How well the line's promises hold on simulated days. It prints the tables of `docs/evidence.md`, and fails if a
//! target is missed. A number sets another seed, and `ordinary`, `pension`, `messages` or `plan` runs that part alone.

mod messages;
mod pension;
mod plan;

use std::env;
use std::f64::consts::TAU;
use std::process::ExitCode;

use fastrand::Rng;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{
    Break, Comer, DayKindId, MINUTE, Plan, Promise, Service, ServiceId, Settings, Visit, replay,
};

const PUBLISHED_SEED: u64 = 2027;

const COUNTERS: u16 = 4;
const SERVICE_MINUTES: f64 = 6.0;
const OPEN_MINUTES: f64 = 480.0;
const LOADS: [f64; 4] = [0.9, 1.0, 1.1, 1.25];
/// Each branch starts knowing nothing, and its first day counts like the others.
const BRANCHES: usize = 2;
const DAYS: usize = 20;
/// The targets for real days hold from the sixth on.
const LEARNING_DAYS: usize = 5;
const LONG_WAIT: i64 = 15 * MINUTE;

/// A way to draw a service time whose mean is 1.
type Shape = fn(&mut Rng) -> f64;

const SHAPES: [(&str, Shape); 5] = [
    ("fixed", |_| 1.0),
    ("Erlang-4", |random| (0..4).map(|_| exponential(random)).sum::<f64>() / 4.0),
    ("lognormal, CV 0.7", |random| lognormal(random, 0.7)),
    ("exponential", exponential),
    ("lognormal, CV 1.3", |random| lognormal(random, 1.3)),
];

fn exponential(random: &mut Rng) -> f64 {
    -(1.0 - random.f64()).ln()
}

fn lognormal(random: &mut Rng, variation: f64) -> f64 {
    let normal = (2.0 * exponential(random)).sqrt() * (TAU * random.f64()).cos();
    let variance = (variation * variation).ln_1p();
    (normal * variance.sqrt() - variance / 2.0).exp()
}

#[derive(Clone, Copy)]
struct Day {
    kind: DayKindId,
    load: f64,
    seniors: f64,
    /// People who come in the half hour before opening.
    crowd: usize,
    shape: Shape,
    /// The coefficient of variation, from hour to hour, of the seniors' rate. That of the pace is half as much.
    swing: f64,
    /// The share of people who want the second service.
    second_service: f64,
    /// How many have an appointment at each quarter of an hour, on average.
    booked: f64,
}

const USUAL: Day = Day {
    kind: DayKindId(0),
    load: 1.1,
    seniors: 0.3,
    crowd: 0,
    shape: exponential,
    swing: 0.0,
    second_service: 0.0,
    booked: 0.0,
};

impl Day {
    fn comers(self, day: usize, random: &mut Rng) -> Vec<Comer> {
        let mut comers = Vec::new();
        let mut come = |minute: f64, class, pace: f64, random: &mut Rng| {
            let duration = ((self.shape)(random) * pace * SERVICE_MINUTES * MINUTE as f64) as i64;
            let service = ServiceId((random.f64() < self.second_service).into());
            comers.push(Comer {
                day,
                kind: self.kind,
                arrival: (minute * MINUTE as f64) as i64,
                service,
                class,
                duration,
                appointment: None,
            });
        };
        for _ in 0..self.crowd {
            let class = if random.f64() < self.seniors { Class::Senior } else { Class::Ordinary };
            come(-30.0 * random.f64(), class, 1.0, random);
        }
        for hour in (0..OPEN_MINUTES as u32).step_by(60).map(f64::from) {
            let (pace, seniors) = (lognormal(random, self.swing / 2.0), self.seniors * lognormal(random, self.swing));
            for (class, share) in [(Class::Senior, seniors), (Class::Ordinary, 1.0 - self.seniors)] {
                let gap = SERVICE_MINUTES / f64::from(COUNTERS) / self.load / share;
                let mut minute = gap * exponential(random);
                while minute < 60.0 {
                    come(hour + minute, class, pace, random);
                    minute += gap * exponential(random);
                }
            }
        }
        for at in (0..OPEN_MINUTES as i64).step_by(15).map(|minute| minute * MINUTE).filter(|_| self.booked > 0.0) {
            for _ in 0..(self.booked + random.f64()) as usize {
                let (arrival, duration) =
                    (at - random.i64(0..15 * MINUTE), (self.shape)(random) * SERVICE_MINUTES * MINUTE as f64);
                let (service, class) = (ServiceId(0), Class::Ordinary);
                comers.push(Comer {
                    day,
                    kind: self.kind,
                    arrival,
                    service,
                    class,
                    duration: duration as i64,
                    appointment: Some(at),
                });
            }
        }
        comers.sort_by_key(|comer| comer.arrival);
        comers
    }
}

fn minute(minute: i64) -> Moment {
    Moment(minute * MINUTE)
}

fn plain() -> Plan {
    let settings = Settings { counters: COUNTERS, service_seconds: SERVICE_MINUTES as u32 * 60, ..Settings::default() };
    Plan { settings, closes: minute(OPEN_MINUTES as i64), ..Plan::default() }
}

/// A ticket, with its times counted from its arrival.
#[derive(Clone, Copy)]
struct Ticket {
    day: usize,
    class: Class,
    not_before: i64,
    expected: i64,
    probably_by: i64,
    unsure: bool,
    /// (People ahead + 1) × mean ÷ counters, from the opening at the earliest.
    usual: i64,
    wait: Option<i64>,
    until_closing: i64,
}

fn tickets(plan: &Plan, days: impl Iterator<Item = Day>, random: &mut Rng) -> Vec<Ticket> {
    let log: Vec<Comer> = days.enumerate().flat_map(|(number, day)| day.comers(number, random)).collect();
    let (mut tickets, mut in_line) = (Vec::new(), Vec::<(usize, Visit)>::new());
    for (comer, visit) in log.iter().zip(replay(&log, plan)) {
        let Some(Promise { not_before, expected, probably_by, unsure, .. }) =
            visit.promise.filter(|_| comer.appointment.is_none())
        else {
            continue;
        };
        in_line.retain(|(day, other)| *day == comer.day && other.called.is_none_or(|called| called > visit.arrived));
        let ahead = in_line.iter().filter(|(_, other)| other.class <= visit.class).count();
        in_line.push((comer.day, visit));
        let usual = (ahead + 1) as f64 * SERVICE_MINUTES / f64::from(COUNTERS) * MINUTE as f64;
        tickets.push(Ticket {
            day: comer.day,
            class: comer.class,
            not_before: not_before.0 - comer.arrival,
            expected: expected.0 - comer.arrival,
            probably_by: probably_by.0 - comer.arrival,
            unsure,
            usual: usual as i64 - comer.arrival.min(0),
            wait: visit.wait,
            until_closing: plan.closes.0 - comer.arrival,
        });
    }
    tickets
}

fn waited_long(ticket: &Ticket) -> bool {
    ticket.wait.unwrap_or(ticket.until_closing) >= LONG_WAIT
}

fn was_told_long(ticket: &Ticket) -> bool {
    ticket.expected >= LONG_WAIT
}

/// The percentages that have targets, and the error over the usual formula's.
struct Figures {
    met: f64,
    freed: f64,
    early: f64,
    ratio: f64,
}

impl Figures {
    fn hold(&self, least_freed: f64) -> bool {
        (85.0..=96.0).contains(&self.met) && self.freed >= least_freed && self.early <= 15.0
    }
}

/// Prints a row of figures. A ticket that was not reached is a missed
/// *probably by*, and is left out of the figures that need a call.
fn row<'a>(label: &str, tickets: impl IntoIterator<Item = &'a Ticket>, chosen: impl Fn(&Ticket) -> bool) -> Figures {
    let tickets: Vec<&Ticket> = tickets.into_iter().filter(|ticket| chosen(ticket)).collect();
    let sum = |of: fn(&Ticket, i64) -> i64| -> f64 {
        tickets.iter().filter_map(|ticket| Some(of(ticket, ticket.wait?) as f64)).sum()
    };
    let (all, called) = (tickets.len() as f64, sum(|_, _| 1));
    let met = 100.0 * sum(|ticket, wait| (wait <= ticket.probably_by).into()) / all;
    let error = sum(|ticket, wait| (wait - ticket.expected).abs());
    let ratio = error / sum(|ticket, wait| (wait - ticket.usual).abs());
    let freed = 100.0 * sum(|ticket, wait| ticket.not_before.min(wait)) / sum(|_, wait| wait);
    let early = 100.0 * sum(|ticket, wait| (wait < ticket.not_before).into()) / called;
    let (minutes, unreached) = (error / called / MINUTE as f64, 100.0 * (all - called) / all);
    print!("| {label} | {all} | {met:.1} % | {minutes:.1} min | {ratio:.2} ");
    println!("| {freed:.1} % | {early:.1} % | {unreached:.1} % |");
    Figures { met, freed, early, ratio }
}

fn heading(title: &str) {
    let figures = "Tickets | *Probably by* met | Mean error | ÷ usual | Wait freed | Called early | Not reached";
    println!("\n| {title} | {figures} |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
}

fn ordinary_days(random: &mut Rng) -> bool {
    let mut runs = Vec::new();
    for (load, (name, shape)) in LOADS.into_iter().flat_map(|load| SHAPES.map(|shape| (load, shape))) {
        let day = Day { load, shape, ..USUAL };
        let all = (0..BRANCHES).flat_map(|_| tickets(&plain(), [day; DAYS].into_iter(), random));
        runs.push((load, name, all.filter(|ticket| ticket.class == Class::Ordinary).collect::<Vec<_>>()));
    }
    let all = || runs.iter().flat_map(|run| &run.2);

    heading("Ordinary tickets");
    let rows = [row("Waited 15 minutes or more", all(), waited_long), row("Were told so", all(), was_told_long)];
    row("Were told so, and not that it was unsure", all(), |ticket| was_told_long(ticket) && !ticket.unsure);
    heading("Waited 15 minutes or more");
    for load in LOADS {
        row(&format!("Load {load}"), runs.iter().filter(|run| run.0 == load).flat_map(|run| &run.2), waited_long);
    }
    for (name, _) in SHAPES {
        row(&format!("Service {name}"), runs.iter().filter(|run| run.1 == name).flat_map(|run| &run.2), waited_long);
    }
    row("A branch's first day", all().filter(|ticket| ticket.day == 0), waited_long);
    rows.iter().all(|figures| figures.hold(60.0) && figures.ratio <= 0.7)
}

fn real_days(random: &mut Rng) -> bool {
    let service = |id, code, counters| Service::new(ServiceId(id), code, SERVICE_MINUTES as u32 * 60, counters);
    let lunch = Plan { breaks: vec![Break { from: minute(240), until: minute(300) }], ..plain() };
    let shared = Plan { services: vec![service(0, "C", 1..=3), service(1, "P", 3..=4)], ..plain() };
    let limited = Plan { settings: Settings { priority_run: 2.try_into().ok(), ..plain().settings }, ..plain() };
    let kinds = [
        ("Pace and seniors change by the hour", plain(), Day { swing: 0.4, ..USUAL }),
        ("A lunch break", lunch, Day { load: 0.95, ..USUAL }),
        ("Two services share a counter", shared, Day { second_service: 0.35, ..USUAL }),
        ("Walk-ins, with a third of the capacity booked", plain(), Day { load: 0.75, booked: 10.0 / 3.0, ..USUAL }),
        ("Two seniors in a row at most", limited, Day { seniors: 0.5, ..USUAL }),
    ];
    heading("Told 15 minutes or more");
    let holds = kinds.map(|(label, plan, day)| {
        let branches = SHAPES.into_iter().cycle().take(SHAPES.len() * BRANCHES);
        let all: Vec<Ticket> =
            branches.flat_map(|(_, shape)| tickets(&plan, [Day { shape, ..day }; DAYS].into_iter(), random)).collect();
        row(label, &all, |it| it.class == Class::Ordinary && it.day >= LEARNING_DAYS && was_told_long(it)).hold(55.0)
    });
    // The last kind has no target of its own.
    !holds[..holds.len() - 1].contains(&false)
}

fn main() -> ExitCode {
    let seed = env::args().find_map(|argument| argument.parse().ok()).unwrap_or(PUBLISHED_SEED);
    let mut random = Rng::with_seed(seed);
    let is_asked = |part: &str| env::args().any(|argument| argument == part);
    let runs = |part| is_asked(part) || !["ordinary", "pension", "plan", "messages"].into_iter().any(is_asked);
    let met = (!runs("ordinary") || ordinary_days(&mut random) & real_days(&mut random))
        & (!runs("pension") || pension::days(&mut Rng::with_seed(seed)))
        & (!runs("messages") || messages::days(&mut Rng::with_seed(seed)))
        & (!runs("plan") || plan::weeks(&mut Rng::with_seed(seed)));
    println!("\nThe targets are {}.", if met { "met" } else { "MISSED" });
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
