//! The table of arrivals: what `line replay` reads and a branch exports.

use std::collections::HashMap;
use std::io::{self, Write};

use jiff::civil::Date;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Comer, DAY, MAX_TICKETS_A_DAY, MINUTE, Status, Visit};

use crate::Problem;
use crate::export::{self, Csv};
use crate::table::{Cell, Column, Problems, Table, fold};
use crate::words::Message;

const COLUMNS: [Column; 4] = [
    Column::required(&["day", "día", "date", "fecha", "jornada"]),
    Column::required(&["arrival", "llegada", "minute", "minuto"]),
    Column::required(&["class", "clase", "type", "tipo"]),
    Column::required(&["duration", "duración", "service", "atención"]),
];

/// A log of arrivals, in input order.
pub struct Arrivals<'a> {
    pub comers: Vec<Comer>,
    /// Each row's day and arrival, as written.
    pub(super) written: Vec<(&'a str, Decimal)>,
    pub(super) days: usize,
}

impl<'a> Arrivals<'a> {
    /// An empty duration, as for someone who was never served, reads as `usual_duration`.
    pub fn read(table: &'a Table, usual_duration: i64) -> Result<Self, Vec<Problem>> {
        let (mut comers, mut written, mut problems) = (Vec::new(), Vec::new(), Problems::default());
        let mut days = HashMap::<&str, Seen>::new();
        for record in table.records(&COLUMNS)? {
            let Some([day, arrival, class, duration]) = problems.note(record) else { continue };
            let row = (
                problems.note(day_name(day)),
                problems.note(minutes(arrival, -DAY, "line-want-arrival")),
                problems.note(class_in(class)),
                problems.note(duration_in(duration, usual_duration)),
            );
            let (Some(name), Some((minute, arrival)), Some(class), Some(duration)) = row else { continue };

            let order = days.len();
            let seen = days.entry(name).or_insert(Seen { order, people: 0 });
            seen.people += 1;
            if seen.people == MAX_TICKETS_A_DAY + 1 {
                problems.push(day.problem(Message::new("line-day-too-long").with("limit", MAX_TICKETS_A_DAY)));
            }
            comers.push(Comer { day: seen.order, arrival, class, duration });
            written.push((name, minute));
        }

        let chronological = chronological(&days);
        comers.iter_mut().for_each(|comer| comer.day = chronological[comer.day]);
        problems.finish(Self { comers, written, days: days.len() })
    }
}

struct Seen {
    /// Among the days, by first appearance.
    order: usize,
    people: usize,
}

/// Each day's place in time. Numbers and ISO dates sort; other names stay in the order in which they first appear.
fn chronological(days: &HashMap<&str, Seen>) -> Vec<usize> {
    let key = |name: &str| (name.parse::<Decimal>().ok(), name.parse::<Date>().ok());
    let sortable = days.keys().all(|name| key(name) != (None, None));
    let mut sorted: Vec<_> = days.iter().map(|(name, seen)| (sortable.then(|| key(name)), seen.order)).collect();
    sorted.sort();

    let mut places = vec![0; sorted.len()];
    sorted.iter().enumerate().for_each(|(place, (_, order))| places[*order] = place);
    places
}

fn day_name(cell: Cell<'_>) -> Result<&str, Problem> {
    Some(cell.free_text()?)
        .filter(|name| !name.is_empty())
        .ok_or_else(|| cell.unexpected(Message::new("line-want-day")))
}

fn class_in(cell: Cell<'_>) -> Result<Class, Problem> {
    match fold(cell.text()).as_str() {
        "senior" | "r" | "preferencial" | "preferente" | "prioritario" | "adulto mayor" | "mayor" => Ok(Class::Senior),
        "ordinary" | "m" | "general" | "ordinario" | "ordinaria" => Ok(Class::Ordinary),
        _ => Err(cell.unexpected(Message::new("line-want-class"))),
    }
}

fn duration_in(cell: Cell<'_>, usual: i64) -> Result<i64, Problem> {
    if cell.is_empty() { Ok(usual) } else { Ok(minutes(cell, 0, "line-want-duration")?.1) }
}

/// Minutes up to a day, as written and in milliseconds. They round up, so that nobody is called before they arrive.
fn minutes(cell: Cell<'_>, least: i64, wanted: &'static str) -> Result<(Decimal, i64), Problem> {
    let read = cell.number().and_then(|minutes| {
        let negated = -i128::from(minutes.units()) * i128::from(MINUTE);
        let milliseconds = i64::try_from(-negated.div_euclid(10_i128.pow(minutes.places().into()))).ok()?;
        (least..=DAY).contains(&milliseconds).then_some((minutes, milliseconds))
    });
    read.ok_or_else(|| cell.unexpected(Message::new(wanted)))
}

/// Milliseconds as minutes, rounded up to four decimals and with no zeros to spare.
pub(super) fn in_minutes(milliseconds: i64) -> Decimal {
    let (mut units, mut places) = (-(-milliseconds).div_euclid(MINUTE / 10_000), 4);
    while places > 0 && units % 10 == 0 {
        (units, places) = (units / 10, places - 1);
    }
    Decimal::new(units, places)
}

/// A branch's history as a table of arrivals, with what became of each person in columns that a replay ignores.
pub struct HistoryCsv<W: Write>(Csv<W>);

impl<W: Write> HistoryCsv<W> {
    pub fn new(out: W) -> io::Result<Self> {
        Csv::new(out, &["day", "arrival", "class", "duration", "not_before", "probably_by", "called", "outcome"])
            .map(Self)
    }

    pub fn day(&mut self, date: Date, opens: Moment, visits: &[Visit]) -> io::Result<()> {
        let date = date.to_string();
        let minute = |moment: Option<Moment>| export::Cell::from(moment.map(|at| in_minutes(at.0 - opens.0)));
        for visit in visits {
            let outcome = match visit.status {
                None => "turned-away",
                Some(Status::Waiting | Status::Reserved) => "waiting",
                Some(Status::AtCounter(_) | Status::Served) => "served",
                Some(Status::NoShow) => "no-show",
                Some(Status::GaveUp) => "gave-up",
            };
            self.0.row(&[
                date.as_str().into(),
                minute(Some(visit.arrived)),
                visit.class.code().into(),
                visit.duration.map(in_minutes).into(),
                minute(visit.promise.map(|promise| promise.not_before)),
                minute(visit.promise.map(|promise| promise.probably_by)),
                minute(visit.called),
                outcome.into(),
            ])?;
        }
        self.0.flush()
    }
}
