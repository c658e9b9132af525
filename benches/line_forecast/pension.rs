//! Pension days, with strict priority and with firm times.

use std::iter;

use fastrand::Rng;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{DayKindId, MINUTE, Plan, Settings};

use super::{Day, SHAPES, Ticket, USUAL, plain, tickets, waited_long};

const RUNS: usize = 20;
const ORDINARY_DAYS: usize = 6;

/// The last day's tickets of each run, after so many ordinary days and then so many like it.
fn last_days(pension: Day, [ordinary, alike]: [usize; 2], firm_times: bool, seed: u64) -> Vec<Ticket> {
    let plan = Plan { settings: Settings { firm_times, ..plain().settings }, ..plain() };
    let mut random = Rng::with_seed(seed);
    let run = |(_, shape)| {
        let usual = Day { load: 1.0, shape, ..USUAL };
        let days = iter::repeat_n(usual, ordinary).chain(iter::repeat_n(Day { shape, ..pension }, alike + 1));
        tickets(&plan, days, &mut random).into_iter().filter(|ticket| ticket.day == ordinary + alike)
    };
    SHAPES.into_iter().cycle().take(RUNS).flat_map(run).collect()
}

/// The percentage of the `among` that are so, and how many those are. With none, nothing has failed.
fn share(all: &[Ticket], among: impl Fn(&Ticket) -> bool, is_so: impl Fn(&Ticket) -> bool) -> (f64, usize) {
    let among = Vec::from_iter(all.iter().filter(|ticket| among(ticket)));
    let others = among.iter().filter(|ticket| !is_so(ticket)).count();
    (100.0 - 100.0 * others as f64 / among.len().max(1) as f64, among.len())
}

fn holds(ticket: &Ticket) -> bool {
    ticket.wait.is_some_and(|wait| wait <= ticket.probably_by)
}

/// Their mean wait in minutes, and how many were served in a day.
fn seniors(all: &[Ticket]) -> (f64, usize) {
    let waits = Vec::from_iter(all.iter().filter(|it| it.class == Class::Senior).filter_map(|it| it.wait));
    (waits.iter().sum::<i64>() as f64 / waits.len() as f64 / MINUTE as f64, waits.len() / RUNS)
}

pub(super) fn days(random: &mut Rng) -> bool {
    let heavy = Day { kind: DayKindId(1), load: 1.0, seniors: 0.8, crowd: 60, ..USUAL };
    let milder = Day { load: 1.05, seniors: 0.6, crowd: 25, ..heavy };
    let cases = [
        ("After five like it", heavy, [ORDINARY_DAYS, 5]),
        ("The first of its kind", heavy, [ORDINARY_DAYS, 0]),
        ("Not marked", Day { kind: DayKindId(0), ..heavy }, [ORDINARY_DAYS, 0]),
        ("A branch's first day", heavy, [0, 0]),
        ("Milder, after five like it", milder, [ORDINARY_DAYS, 5]),
        ("Milder, the first of its kind", milder, [ORDINARY_DAYS, 0]),
        ("Mild, after five like it", Day { seniors: 0.45, ..milder }, [ORDINARY_DAYS, 5]),
        ("Mild, the first of its kind", Day { seniors: 0.45, ..milder }, [ORDINARY_DAYS, 0]),
    ];
    println!(
        "\n| Pension day | Sure tickets | Met | Ordinary ones | Met | Firm: met | Sure | Seniors' wait, min | Seniors served |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let is_long = |ticket: &Ticket| ticket.class == Class::Ordinary && waited_long(ticket);
    let mut are_met = true;
    for (label, pension, past) in cases {
        let seed = random.u64(..);
        let [strict, firm] = [false, true].map(|firm_times| last_days(pension, past, firm_times, seed));
        let (met, sure) = share(&strict, |it| !it.unsure, holds);
        let (ordinary_met, ordinary) = share(&strict, |it| !it.unsure && is_long(it), holds);
        let [(firm_met, _), (firm_sure, _)] =
            [holds, |it: &Ticket| !it.unsure].map(|is_so| share(&firm, is_long, is_so));
        let [(wait, served), (firm_wait, firm_served)] = [&strict, &firm].map(|all| seniors(all));
        let ordinary_shown = if ordinary == 0 { "–".to_owned() } else { format!("{ordinary_met:.1} %") };
        print!("| {label} | {sure} | {met:.1} % | {ordinary} | {ordinary_shown} | {firm_met:.1} % | {firm_sure:.0} % ");
        println!("| {wait:.0} → {firm_wait:.0} | {served} → {firm_served} |");
        are_met &= met.min(ordinary_met) >= 80.0 && firm_met >= 92.0 && firm_sure > 50.0;
    }
    are_met
}
