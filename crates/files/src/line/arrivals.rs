//! The table of arrivals: what `line replay` reads and a branch exports.

use std::collections::HashMap;
use std::io::{self, Write};

use jiff::civil::Date;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{
    Comer, DAY, Day, DayKindId, LONGEST_DAY, MAX_TICKETS_A_DAY, MINUTE, Service, ServiceId,
};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Column, Problems, Table};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{ClockTime, DateOrder, date_readings, duration, fold, time_of_day};

use crate::export::{self, Csv};

const DAYS: Column = Column::required(&["day", "día", "date", "fecha", "jornada"]);
const ARRIVALS: Column =
    Column::required(&["arrival", "llegada", "minute", "minuto", "time", "hora", "hora de llegada"]);
const CLASSES: Column = Column::required(&["class", "clase", "type", "tipo"]);
const DURATIONS: Column = Column::required(&["duration", "duración", "atención"]);
const SERVICES: Column = Column::required(&["service", "servicio", "trámite"]);
/// Where services are not told apart, `service` may be the title of the durations.
const DURATIONS_ALONE: Column = Column::required(&["duration", "duración", "service", "atención"]);

const KINDS: Column = Column::optional(&["kind", "tipo de día", "kind of day", "day kind", "day type"]);
const STARTS: Column = Column::required(&["start", "inicio", "start time", "hora de inicio", "inicio de atención"]);
const ENDS: Column = Column::required(&["end", "fin", "end time", "hora de fin", "fin de atención", "salida"]);
const MAX_KINDS: usize = 20;

/// One row's cells. Those of a column that the log lacks are `None` or empty.
struct Row<'a> {
    day: Option<Cell<'a>>,
    kind: Cell<'a>,
    arrival: Cell<'a>,
    class: Option<Cell<'a>>,
    length: Length<'a>,
    service: Option<Cell<'a>>,
}

enum Length<'a> {
    Given(Cell<'a>),
    Between(Cell<'a>, Cell<'a>),
}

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
    /// What was assumed.
    pub notes: Vec<Message>,
}

impl<'a> Arrivals<'a> {
    pub fn read(table: &'a Table, context: &LogContext<'_>) -> Result<Self, Vec<Problem>> {
        let usual = |[day, kind, arrival, class, duration]: [Cell<'a>; 5], service| Row {
            day: Some(day),
            kind,
            arrival,
            class: Some(class),
            length: Length::Given(duration),
            service,
        };
        let problems = if context.services.is_empty() {
            match table.records(&[DAYS, KINDS, ARRIVALS, CLASSES, DURATIONS_ALONE]) {
                Ok(records) => return Self::from_rows(records.map(|cells| Ok(usual(cells?, None))), context),
                Err(problems) => problems,
            }
        } else {
            match table.records(&[SERVICES, DAYS, KINDS, ARRIVALS, CLASSES, DURATIONS]) {
                Ok(records) => {
                    let rows = records.map(|cells| cells.map(|[service, cells @ ..]| usual(cells, Some(service))));
                    return Self::from_rows(rows, context);
                }
                Err(problems) => problems,
            }
        };
        Self::from_times(table, context).unwrap_or(Err(problems))
    }

    /// A hall's own log, with when each service started and ended. `None` if the table is no such thing.
    fn from_times(table: &'a Table, context: &LogContext<'_>) -> Option<Result<Self, Vec<Problem>>> {
        let services = if context.services.is_empty() { SERVICES.or_absent() } else { SERVICES };
        let columns = [DAYS.or_absent(), KINDS, ARRIVALS, CLASSES.or_absent(), STARTS, ENDS, services];
        let records: Vec<_> = table.records(&columns).ok()?.collect();
        let has = |column: usize| records.iter().flatten().any(|cells| !cells[column].is_empty());
        let (has_days, has_classes) = (has(0), has(3));
        let first_start = records.iter().flatten().filter_map(|cells| time_of_day(cells[4].text())).min();
        let assumed = first_start
            .filter(|_| context.opens.is_none())
            .map(|start| ClockTime::DAY_STARTS.plus((start / MINUTE / 30 * 30) as u16));
        let row = |[day, kind, arrival, class, start, end, service]: [Cell<'a>; 7]| Row {
            day: has_days.then_some(day),
            kind,
            arrival,
            class: has_classes.then_some(class),
            length: Length::Between(start, end),
            service: (!context.services.is_empty()).then_some(service),
        };
        let context = LogContext { opens: context.opens.or(assumed), ..*context };
        let mut notes = Vec::from_iter((!has_classes).then(|| Message::new("line-no-classes")));
        notes.extend(assumed.map(|opens| Message::new("line-opening-assumed").with("time", opens.to_string())));
        Some(
            Self::from_rows(records.into_iter().map(|cells| cells.map(row)), &context).map(|log| Self { notes, ..log }),
        )
    }

    fn from_rows(
        records: impl Iterator<Item = Result<Row<'a>, Problem>>,
        context: &LogContext<'_>,
    ) -> Result<Self, Vec<Problem>> {
        let mut kinds = Vec::new();
        let (mut comers, mut written, mut problems) = (Vec::new(), Vec::new(), Problems::default());
        let mut days = HashMap::<&str, Seen>::new();
        for record in records {
            let Some(Row { day, kind, arrival, class, length, service }) = problems.note(record) else { continue };
            let day_cell = day.unwrap_or(arrival);
            if context.opens.is_none() && time_of_day(arrival.text()).is_some() {
                let cause = Message::new("line-clock-without-opening").with("found", Problem::quote(arrival.text()));
                return Err(vec![arrival.problem(cause).fix(Message::new("line-clock-without-opening-fix"))]);
            }
            let row = (
                problems.note(day.map_or(Ok(date_part(arrival.text()).unwrap_or("1")), day_name)),
                problems.note(arrival_in(arrival, context.opens)),
                problems.note(class.map_or(Ok(Class::Ordinary), class_in)),
                problems.note(length.milliseconds(context.usual_duration)),
                problems.note(service.map_or(Ok(ServiceId::default()), |cell| service_in(cell, context.services))),
            );
            let (Some(name), Some((minute, arrival)), Some(class), Some(duration), Some(service)) = row else {
                continue;
            };

            let order = days.len();
            let seen = days.entry(name).or_insert(Seen { order, people: 0, kind: None });
            problems.note(seen.take_kind(kind, &mut kinds));
            seen.people += 1;
            if seen.people == MAX_TICKETS_A_DAY + 1 {
                problems.push(day_cell.problem(Message::new("line-day-too-long").with("limit", MAX_TICKETS_A_DAY)));
            }
            comers.push(Comer {
                day: seen.order,
                kind: DayKindId::default(),
                arrival,
                service,
                class,
                duration,
                appointment: None,
            });
            written.push((name, minute));
        }

        let chronological = chronological(&days);
        for (comer, (name, _)) in comers.iter_mut().zip(&written) {
            (comer.day, comer.kind) = (chronological[comer.day], days[name].kind.unwrap_or_default());
        }
        problems.finish(Self { comers, written, days: days.len(), notes: Vec::new() })
    }
}

struct Seen {
    /// Among the days, by first appearance.
    order: usize,
    people: usize,
    kind: Option<DayKindId>,
}

impl Seen {
    /// Any one row of a day may give its kind. `names` are those of the kinds after the ordinary one.
    fn take_kind(&mut self, cell: Cell<'_>, names: &mut Vec<String>) -> Result<(), Problem> {
        let name = fold(cell.text());
        let id = match name.as_str() {
            "" => return Ok(()),
            "ordinary" | "normal" | "ordinario" => 0,
            _ => 1 + names.iter().position(|known| *known == name).unwrap_or(names.len()),
        };
        if id > MAX_KINDS {
            return Err(cell.problem(Message::new("line-many-kinds").with("limit", MAX_KINDS)));
        }
        names.extend((id > names.len()).then_some(name));
        let kind = DayKindId(id as u16);
        if *self.kind.get_or_insert(kind) == kind { Ok(()) } else { Err(cell.problem(Message::new("line-two-kinds"))) }
    }
}

impl Length<'_> {
    /// Someone who was never served would have taken the `usual` time.
    fn milliseconds(&self, usual: i64) -> Result<i64, Problem> {
        let (start, end) = match *self {
            Self::Given(cell) => return duration_in(cell, usual),
            Self::Between(start, end) => (start, end),
        };
        if start.is_empty() || end.is_empty() {
            return Ok(usual);
        }
        let time = |cell: Cell<'_>| {
            time_of_day(cell.text()).map_or_else(|| Ok(minutes(cell, -DAY, "line-want-arrival")?.1), Ok)
        };
        let midnight = if date_part(start.text()) == date_part(end.text()) { 0 } else { DAY };
        let length = time(end)? + midnight - time(start)?;
        if (0..=DAY).contains(&length) { Ok(length) } else { Err(end.problem(Message::new("line-ends-before-start"))) }
    }
}

/// `2027-03-01` of `2027-03-01 08:00:15`.
fn date_part(text: &str) -> Option<&str> {
    Some(text.split_once([' ', 'T'])?.0).filter(|date| date_readings(date).is_some())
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
        (least..=LONGEST_DAY).contains(&milliseconds).then_some((minutes, milliseconds))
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
            "kind",
        ];
        Csv::new(out, &header).map(Self)
    }

    /// `code_of` also knows the services that the day no longer had at its end.
    pub fn day<'a>(
        &mut self,
        date: Date,
        day: &Day,
        kind: &str,
        code_of: impl Fn(ServiceId) -> &'a str,
    ) -> io::Result<()> {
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
                kind.into(),
            ])?;
        }
        self.0.flush()
    }
}
