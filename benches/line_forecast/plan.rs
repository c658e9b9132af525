//! The counters that a branch is advised to open, tried on new days by a queue that shares no code with the advice.

use fastrand::Rng;
use ventanilla_rules::line::live::{Comer, HOUR, Hours, MINUTE, Plan, Settings, branch_after};

use super::{Day, SHAPES, USUAL, lognormal, plain};

const PAST_DAYS: usize = 10;
const TRIED_DAYS: usize = 200;
/// How many people come in each hour, against the day's mean.
const FLAT: [f64; 8] = [1.0; 8];
const PEAKED: [f64; 8] = [1.3, 1.6, 1.4, 0.9, 0.6, 0.7, 0.8, 0.7];

/// `day_swing` is the coefficient of variation of a whole day's arrivals.
fn comers(day: Day, number: usize, by_hour: [f64; 8], day_swing: f64, random: &mut Rng) -> Vec<Comer> {
    let load = 2.0 * day.load * lognormal(random, day_swing);
    let mut comers = Day { load, ..day }.comers(number, random);
    comers.retain(|it| it.arrival < 0 || 2.0 * random.f64() < by_hour[(it.arrival / HOUR) as usize]);
    comers
}

/// Whether nine waits in ten are within the limit. The last hour's counters stay until nobody waits.
fn is_good(day: &[Comer], counters: &[u16], limit: i64) -> bool {
    let mut busy_until = vec![0; counters.iter().copied().max().unwrap_or(0).into()];
    let (mut coming, mut waiting, mut long, mut now) = (day.iter().peekable(), Vec::<&Comer>::new(), 0, 0);
    while coming.peek().is_some() || !waiting.is_empty() {
        waiting.extend(std::iter::from_fn(|| coming.next_if(|comer| comer.arrival <= now)));
        let open = counters[((now / HOUR) as usize).min(counters.len() - 1)];
        for until in busy_until.iter_mut().take(open.into()).filter(|until| **until <= now) {
            let Some(first) = (0..waiting.len()).min_by_key(|at| waiting[*at].class) else { break };
            let comer = waiting.remove(first);
            long += usize::from(now - comer.arrival.max(0) > limit);
            *until = now + comer.duration;
        }
        let changes =
            busy_until.iter().copied().chain(coming.peek().map(|it| it.arrival)).chain([(now / HOUR + 1) * HOUR]);
        now = changes.filter(|at| *at > now).min().unwrap_or(now);
    }
    10 * long <= day.len()
}

pub(super) fn weeks(random: &mut Rng) -> bool {
    let pension = Day { load: 1.5, seniors: 0.7, crowd: 30, ..USUAL };
    let cases = [
        ("Steady", USUAL, FLAT, 0.0, 30),
        ("A morning peak", USUAL, PEAKED, 0.0, 30),
        ("A small branch, limit 15 min", Day { load: 0.45, ..USUAL }, PEAKED, 0.0, 15),
        ("A large branch, limit 20 min", Day { load: 3.0, ..USUAL }, FLAT, 0.0, 20),
        ("Days and hours vary", Day { swing: 0.3, ..USUAL }, PEAKED, 0.12, 30),
        ("Pension days", pension, PEAKED, 0.0, 30),
    ];
    println!("\n| Staffed as advised | Good days | Counter-hours ÷ fixed plan's |\n|---|--:|--:|");
    let mut are_met = true;
    for (label, day, by_hour, day_swing, limit_minutes) in cases {
        let (mut good, mut advised_hours, mut fixed_hours) = (0, 0, 0);
        for (_, shape) in SHAPES {
            let mut day = |number| comers(Day { shape, ..day }, number, by_hour, day_swing, random);
            let (log, tried) =
                (Vec::from_iter((0..PAST_DAYS).flat_map(&mut day)), Vec::from_iter((0..TRIED_DAYS).map(day)));
            let good_days = |counters: &[u16]| {
                tried.iter().filter(|it| is_good(it, counters, i64::from(limit_minutes) * MINUTE)).count()
            };
            let fixed = (1..).find(|counters| 10 * good_days(&[*counters]) >= 9 * TRIED_DAYS).unwrap_or(0);
            // Its past was one counter short.
            let branch =
                branch_after(&log, &Plan { settings: Settings { counters: fixed - 1, ..plain().settings }, ..plain() });
            let demand = branch.demand(&Hours { limit_minutes, ..branch.hours().clone() });
            let advice = Vec::from_iter(demand.iter().flat_map(|it| it.counters()).map(|(_, counters)| counters));
            good += good_days(&advice);
            (advised_hours, fixed_hours) = (advised_hours + advice.iter().sum::<u16>(), fixed_hours + 8 * fixed);
        }
        let (good, ratio) = (
            100.0 * good as f64 / (SHAPES.len() * TRIED_DAYS) as f64,
            f64::from(advised_hours) / f64::from(fixed_hours),
        );
        println!("| {label} | {good:.1} % | {ratio:.2} |");
        are_met &= good >= 90.0 && ratio <= 1.2;
    }
    are_met
}
