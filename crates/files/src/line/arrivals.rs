//! The table of arrivals: what `line replay` reads and a branch exports.

use std::collections::HashMap;
use std::io::{self, Write};

use jiff::civil::Date;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Comer, DAY, Day, MAX_TICKETS_A_DAY, MINUTE, Service, ServiceId};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Column, Problems, Table};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{ClockTime, duration, fold, time_of_day};
use ventanilla_sheets::written::{DateOrder, date_readings};

use crate::export::{self, Csv};

const DAYS: Column = Column::required(&["day", "día", "date", "fecha", "jornada"]);
const ARRIVALS: Column =
    Column::required(&["arrival", "llegada", "minute", "minuto", "time", "hora", "hora de llegada"]);
const CLASSES: Column = Column::required(&["class", "clase", "type", "tipo"]);
const DURATIONS: Column = Column::required(&["duration", "duración", "atención"]);
const SERVICES: Column = Column::required(&["service", "servicio", "trámite"]);
/// Where services are not told apart, `service` may be the title of the durations.
const DURATIONS_ALONE: Column = Column::required(&["duration", "duración", "service", "atención"]);

/// What a log leaves unsaid.
pub struct LogContext<'a> {
    /// In milliseconds. An empty duration, as for someone who was never served, reads as this.
    pub usual_duration: i64,
    /// What times of day count from.
    pub opens: Option<ClockTime>,
    /// With none, the log needs no column of services.
    pub services: &'a [Service],
}

/// A log of arrivals, in input order.
pub struct Arrivals<'a> {
    pub comers: Vec<Comer>,
    /// Each row's day and arrival, as written.
    pub(super) written: Vec<(&'a str, Decimal)>,
    pub(super) days: usize,
}

impl<'a> Arrivals<'a> {
    pub fn read(table: &'a Table, context: &LogContext<'_>) -> Result<Self, Vec<Problem>> {
        if context.services.is_empty() {
            let records = table.records(&[DAYS, ARRIVALS, CLASSES, DURATIONS_ALONE])?;
            Self::from_records(records.map(|cells| Ok((cells?, None))), context)
        } else {
            let records = table.records(&[SERVICES, DAYS, ARRIVALS, CLASSES, DURATIONS])?;
            Self::from_records(records.map(|cells| cells.map(|[service, cells @ ..]| (cells, Some(service)))), context)
        }
    }

    fn from_records(
        records: impl Iterator<Item = Result<([Cell<'a>; 4], Option<Cell<'a>>), Problem>>,
        context: &LogContext<'_>,
    ) -> Result<Self, Vec<Problem>> {
        let (mut comers, mut written, mut problems) = (Vec::new(), Vec::new(), Problems::default());
        let mut days = HashMap::<&str, Seen>::new();
        for record in records {
            let Some(([day, arrival, class, duration], service)) = problems.note(record) else { continue };
            if context.opens.is_none() && time_of_day(arrival.text()).is_some() {
                let cause = Message::new("line-clock-without-opening").with("found", Problem::quote(arrival.text()));
                return Err(vec![arrival.problem(cause).fix(Message::new("line-clock-without-opening-fix"))]);
            }
            let row = (
                problems.note(day_name(day)),
                problems.note(arrival_in(arrival, context.opens)),
                problems.note(class_in(class)),
                problems.note(duration_in(duration, context.usual_duration)),
                problems.note(service.map_or(Ok(ServiceId::default()), |cell| service_in(cell, context.services))),
            );
            let (Some(name), Some((minute, arrival)), Some(class), Some(duration), Some(service)) = row else {
                continue;
            };

            let order = days.len();
            let seen = days.entry(name).or_insert(Seen { order, people: 0 });
            seen.people += 1;
            if seen.people == MAX_TICKETS_A_DAY + 1 {
                problems.push(day.problem(Message::new("line-day-too-long").with("limit", MAX_TICKETS_A_DAY)));
            }
            comers.push(Comer { day: seen.order, arrival, service, class, duration, appointment: None });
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

/// Each day's place in time. Numbers and dates sort; other names stay in the order in which they first appear.
fn chronological(days: &HashMap<&str, Seen>) -> Vec<usize> {
    let readings = |name: &str| date_readings(name).unwrap_or_default();
    let order = DateOrder::of(&Vec::from_iter(days.keys().map(|name| readings(name))));
    let key = |name: &str| (name.parse::<Decimal>().ok(), order.choose(readings(name)).ok().flatten());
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

fn service_in(cell: Cell<'_>, services: &[Service]) -> Result<ServiceId, Problem> {
    let is_named = |service: &&Service| service.code == cell.text() || fold(&service.code) == fold(cell.text());
    services.iter().find(is_named).map(|service| service.id).ok_or_else(|| {
        let codes: Vec<&str> = services.iter().map(|service| service.code.as_str()).collect();
        cell.unexpected(Message::new("line-want-service").with("codes", Problem::quote(&codes.join(", "))))
    })
}

/// In minutes since opening, and in milliseconds.
fn arrival_in(cell: Cell<'_>, opens: Option<ClockTime>) -> Result<(Decimal, i64), Problem> {
    match time_of_day(cell.text()).zip(opens).map(|(time, opens)| time - i64::from(opens.minutes()) * MINUTE) {
        Some(arrival) => Ok((in_minutes(arrival), arrival)),
        None => minutes(cell, -DAY, "line-want-arrival"),
    }
}

fn duration_in(cell: Cell<'_>, usual: i64) -> Result<i64, Problem> {
    let known = if cell.is_empty() { Some(usual) } else { duration(cell.text()) };
    known.map_or_else(|| Ok(minutes(cell, 0, "line-want-duration")?.1), Ok)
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
        let header = [
            "day",
            "arrival",
            "class",
            "duration",
            "not_before",
            "probably_by",
            "called",
            "outcome",
            "service",
            "label",
        ];
        Csv::new(out, &header).map(Self)
    }

    /// `code_of` also knows the services that the day no longer had at its end.
    pub fn day<'a>(&mut self, date: Date, day: &Day, code_of: impl Fn(ServiceId) -> &'a str) -> io::Result<()> {
        let date = date.to_string();
        let minute = |moment: Option<Moment>| export::Cell::from(moment.map(|at| in_minutes(at.0 - day.hours.opens.0)));
        for visit in &day.visits {
            self.0.row(&[
                date.as_str().into(),
                minute(Some(visit.arrived)),
                visit.class.code().into(),
                visit.duration.map(|duration| in_minutes(duration.min(DAY))).into(),
                minute(visit.promise.map(|promise| promise.not_before)),
                minute(visit.promise.map(|promise| promise.probably_by)),
                minute(visit.called),
                visit.outcome.code().into(),
                code_of(visit.service).into(),
                visit.ticket.map(|_| visit.label.to_string()).unwrap_or_default().into(),
            ])?;
        }
        self.0.flush()
    }
}
