//! How long before their call holders are told to come back.

use fastrand::Rng;
use ventanilla_rules::line::live::{Comer, DayKindId, MINUTE, Plan, Settings, told_to_return};

use super::{Day, LOADS, SHAPES, USUAL, plain};

const DAYS: usize = 6;

pub(super) fn days(random: &mut Rng) -> bool {
    let pension = Day { kind: DayKindId(1), load: 1.0, seniors: 0.8, crowd: 60, ..USUAL };
    let cases = [
        ("Ordinary days", LOADS.map(|load| Day { load, ..USUAL }).to_vec(), false),
        ("Pension days", vec![pension], false),
        ("Pension days, with firm times", vec![pension], true),
    ];
    println!(
        "\n| Waited over half an hour | Tickets | Told 5 to 25 minutes before | Earlier | Later, or never |\n|---|--:|--:|--:|--:|"
    );
    let in_time = cases.map(|(label, days, firm_times)| {
        let (plan, mut counts) = (Plan { settings: Settings { firm_times, ..plain().settings }, ..plain() }, [0; 3]);
        for day in days.into_iter().flat_map(|day| SHAPES.map(|(_, shape)| Day { shape, ..day })) {
            let log: Vec<Comer> = (0..DAYS).flat_map(|number| day.comers(number, random)).collect();
            for (visit, told) in told_to_return(&log, &plan).into_iter().filter(|(it, _)| it.wait > Some(30 * MINUTE)) {
                let notice = visit.called.zip(told).map_or(0, |(called, told)| called.0 - told.0);
                counts[if notice < 5 * MINUTE { 2 } else { usize::from(notice > 25 * MINUTE) }] += 1;
            }
        }
        let all: i32 = counts.iter().sum();
        let [in_time, early, late] = counts.map(|count| 100.0 * f64::from(count) / f64::from(all));
        println!("| {label} | {all} | {in_time:.1} % | {early:.1} % | {late:.1} % |");
        in_time
    });
    in_time[0] >= 85.0
}
