//! How well the line's promises hold on simulated days. It prints the tables of `docs/line-forecast.md`, and fails if a
//! target is missed. An argument sets another seed.

use std::env;
use std::f64::consts::TAU;
use std::iter;
use std::process::ExitCode;

use fastrand::Rng;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Comer, MINUTE, Promise, Settings, Visit, replay};

const PUBLISHED_SEED: u64 = 2027;

const COUNTERS: u16 = 4;
const SERVICE_MINUTES: f64 = 6.0;
const OPEN_MINUTES: f64 = 480.0;
const LOADS: [f64; 4] = [0.9, 1.0, 1.1, 1.25];
/// Each branch starts knowing nothing, and its first day counts like the others.
const BRANCHES: usize = 10;
const DAYS: usize = 20;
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
    load: f64,
    seniors: f64,
    /// People who come in the half hour before opening.
    crowd: usize,
    shape: Shape,
}

impl Day {
    fn comers(self, day: usize, random: &mut Rng) -> Vec<Comer> {
        let mut minutes: Vec<f64> = (0..self.crowd).map(|_| -30.0 * random.f64()).collect();
        let gap = SERVICE_MINUTES / f64::from(COUNTERS) / self.load;
        let mut now = gap * exponential(random);
        while now < OPEN_MINUTES {
            minutes.push(now);
            now += gap * exponential(random);
        }
        minutes.sort_by(f64::total_cmp);
        let comer = |minute: f64| Comer {
            day,
            arrival: (minute * MINUTE as f64) as i64,
            class: if random.f64() < self.seniors { Class::Senior } else { Class::Ordinary },
            duration: ((self.shape)(random) * SERVICE_MINUTES * MINUTE as f64) as i64,
        };
        minutes.into_iter().map(comer).collect()
    }
}

/// A ticket, with its times counted from its arrival.
#[derive(Clone, Copy)]
struct Ticket {
    day: usize,
    class: Class,
    not_before: i64,
    expected: i64,
    probably_by: i64,
    /// (People ahead + 1) × mean ÷ counters, from the opening at the earliest.
    usual: i64,
    wait: Option<i64>,
    until_closing: i64,
}

fn tickets(days: impl Iterator<Item = Day>, random: &mut Rng) -> Vec<Ticket> {
    let log: Vec<Comer> = days.enumerate().flat_map(|(number, day)| day.comers(number, random)).collect();
    let settings = Settings { counters: COUNTERS, service_seconds: SERVICE_MINUTES as u32 * 60, ..Settings::default() };
    let closes = OPEN_MINUTES as i64 * MINUTE;

    let (mut tickets, mut in_line) = (Vec::new(), Vec::<(usize, Visit)>::new());
    for (comer, visit) in log.iter().zip(replay(&log, settings, closes)) {
        let Some(Promise { not_before, expected, probably_by }) = visit.promise else { continue };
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
            usual: usual as i64 - comer.arrival.min(0),
            wait: visit.wait(),
            until_closing: closes - comer.arrival,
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

/// Prints a row of figures, and says whether they meet the targets. A ticket that was not reached is a missed
/// *probably by*, and is left out of the figures that need a call.
fn row<'a>(label: &str, tickets: impl IntoIterator<Item = &'a Ticket>, chosen: impl Fn(&Ticket) -> bool) -> bool {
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
    (85.0..=96.0).contains(&met) && ratio <= 0.7 && freed >= 60.0 && early <= 15.0
}

fn heading(title: &str) {
    let figures = "Tickets | *Probably by* met | Mean error | ÷ usual | Wait freed | Called early | Not reached";
    println!("\n| {title} | {figures} |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
}

fn ordinary_days(random: &mut Rng) -> bool {
    let mut runs = Vec::new();
    for (load, (name, shape)) in LOADS.into_iter().flat_map(|load| SHAPES.map(|shape| (load, shape))) {
        let day = Day { load, seniors: 0.3, crowd: 0, shape };
        let all = (0..BRANCHES).flat_map(|_| tickets([day; DAYS].into_iter(), random));
        runs.push((load, name, all.filter(|ticket| ticket.class == Class::Ordinary).collect::<Vec<_>>()));
    }
    let all = || runs.iter().flat_map(|run| &run.2);

    heading("Ordinary tickets");
    let met = row("Waited 15 minutes or more", all(), waited_long) & row("Were told so", all(), was_told_long);
    heading("Waited 15 minutes or more");
    for load in LOADS {
        row(&format!("Load {load}"), runs.iter().filter(|run| run.0 == load).flat_map(|run| &run.2), waited_long);
    }
    for (name, _) in SHAPES {
        row(&format!("Service {name}"), runs.iter().filter(|run| run.1 == name).flat_map(|run| &run.2), waited_long);
    }
    row("A branch's first day", all().filter(|ticket| ticket.day == 0), waited_long);
    met
}

fn pension_days(random: &mut Rng) {
    heading("Pension day");
    let pasts =
        [("after days like it", DAYS - 1, true), ("after ordinary days", DAYS - 1, false), ("first day", 0, false)];
    for (label, days_before, alike) in pasts {
        let mut last_days = Vec::new();
        for (_, shape) in SHAPES.into_iter().cycle().take(10 * BRANCHES) {
            let pension = Day { load: 1.0, seniors: 0.8, crowd: 60, shape };
            let before = if alike { pension } else { Day { seniors: 0.3, crowd: 0, ..pension } };
            let days = iter::repeat_n(before, days_before).chain([pension]);
            last_days.extend(tickets(days, random).into_iter().filter(|ticket| ticket.day == days_before));
        }
        for (name, class) in [("Seniors", Class::Senior), ("Ordinary", Class::Ordinary)] {
            row(&format!("{name}, {label}"), &last_days, |ticket| ticket.class == class && waited_long(ticket));
        }
    }
}

fn main() -> ExitCode {
    let mut random = Rng::with_seed(env::args().find_map(|argument| argument.parse().ok()).unwrap_or(PUBLISHED_SEED));
    let met = ordinary_days(&mut random);
    pension_days(&mut random);
    println!("\nThe targets are {}.", if met { "met" } else { "MISSED" });
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
