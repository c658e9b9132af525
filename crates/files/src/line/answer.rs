//! Writing a case's schedule in each of the four formats.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::Serialize;
use ventanilla_rules::line::{Arrival, Class, Crowd, Office, Service};
use ventanilla_sheets::words::Words;
use ventanilla_sheets::written::ClockTime;

use super::class_name;
use crate::export::{Cell, Csv, Listing, write_columns};

/// Part of the text format, and so the same in every language.
const APOLOGY: &str = "Mil disculpas, regrese mañana\n";

/// Enough at once to pass by the output's buffer instead of being copied into it.
const APOLOGIES_AT_ONCE: usize = 4096;
static APOLOGIES: LazyLock<String> = LazyLock::new(|| APOLOGY.repeat(APOLOGIES_AT_ONCE));

/// In the order of service, the minute at which each service ends; then an apology for each of the other `people`.
pub fn write_text(out: &mut impl Write, crowd: &Crowd, people: u64) -> io::Result<()> {
    let mut left = people;
    for (_, service) in crowd.services() {
        out.write_all(itoa::Buffer::new().format(service.end).as_bytes())?;
        out.write_all(b"\n")?;
        left -= 1;
    }
    while left > 0 {
        let count = left.min(APOLOGIES_AT_ONCE as u64);
        out.write_all(&APOLOGIES.as_bytes()[..count as usize * APOLOGY.len()])?;
        left -= count;
    }
    Ok(())
}

/// One person's day. The fields are those of the CSV and the JSON.
#[derive(Serialize)]
struct Visit {
    person: usize,
    class: Class,
    arrival: u16,
    start: Option<u16>,
    end: Option<u16>,
    wait: Option<u16>,
    counter: Option<u16>,
    #[serde(skip)]
    turn: Option<u32>,
}

fn visits(office: Office, people: &[Arrival]) -> impl Iterator<Item = Visit> {
    let visit = |(index, (person, service)): (usize, (&Arrival, Option<Service>))| Visit {
        person: index + 1,
        class: person.class,
        arrival: person.minute,
        start: service.map(|service| service.start),
        end: service.map(|service| service.end),
        wait: service.map(|service| service.start - person.minute),
        counter: service.map(|service| service.counter),
        turn: service.map(|service| service.turn),
    };
    people.iter().zip(office.schedule(people)).enumerate().map(visit)
}

/// A case for people to read, in the order of service. With `opens`, times are those of the clock.
pub fn write_table(
    out: &mut impl Write,
    number: usize,
    office: Office,
    people: &[Arrival],
    opens: Option<ClockTime>,
    words: Words,
) -> io::Result<()> {
    let count = |value: u16| Cell::from(u32::from(value));
    let time = |minute: u16| opens.map_or(count(minute), |opens| opens.plus(minute).to_string().into());
    let classes = Class::ALL.map(|class| words.say(&class_name(class)));
    let sent_home = words.t("line-sent-home").to_string();

    let mut visits: Vec<Visit> = visits(office, people).collect();
    visits.sort_by_key(|visit| (visit.turn.unwrap_or(u32::MAX), visit.class, visit.arrival));
    let row = |visit: &Visit| {
        vec![
            visit.person.into(),
            classes[visit.class as usize].as_str().into(),
            time(visit.arrival),
            visit.start.map(time).into(),
            visit.end.map(time).into(),
            visit.wait.map(count).into(),
            visit.counter.map(count).into(),
            visit.turn.is_none().then_some(sent_home.as_str()).into(),
        ]
    };
    let titles = ["ticket", "class", "arrival", "start", "end", "wait", "counter"];
    let mut header: Vec<String> = titles.map(|title| words.t(format!("line-column-{title}")).to_string()).into();
    let served = visits.iter().filter(|visit| visit.turn.is_some()).count();
    if served < visits.len() {
        header.push(words.t("line-column-note").to_string());
    }

    let closes = match opens {
        Some(opens) => words.t("line-closes-at-clock").with("time", opens.plus(office.closes).to_string()),
        None => words.t("line-closes-at-minute").with("minute", office.closes),
    };
    let heading = words.t("line-case-heading").with("case", number).with("closes", closes);
    let heading = heading.with("counters", office.counters.get()).with("minutes", office.service_minutes.get());
    writeln!(out, "{}{heading}", if number > 1 { "\n" } else { "" })?;
    write_columns(out, &Listing { header, rows: visits.iter().map(row).collect(), ..Listing::default() }, words)?;
    writeln!(out, "{}", words.t("line-case-total").with("served", served).with("home", visits.len() - served))
}

/// One row a person, in input order.
pub struct ScheduleCsv<W: Write>(Csv<W>);

impl<W: Write> ScheduleCsv<W> {
    pub fn new(out: W) -> io::Result<Self> {
        Csv::new(out, &["case", "person", "class", "arrival", "start", "end", "wait", "counter"]).map(Self)
    }

    pub fn case(&mut self, number: usize, office: Office, people: &[Arrival]) -> io::Result<()> {
        let minutes = |value: Option<u16>| Cell::from(value.map(u32::from));
        for visit in visits(office, people) {
            self.0.row(&[
                number.into(),
                visit.person.into(),
                visit.class.code().into(),
                minutes(Some(visit.arrival)),
                minutes(visit.start),
                minutes(visit.end),
                minutes(visit.wait),
                minutes(visit.counter),
            ])?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// `{"cases": [...]}`, written a case at a time.
pub struct JsonCases<W: Write>(W);

#[derive(Serialize)]
struct JsonCase {
    case: usize,
    closes: u16,
    service_minutes: u16,
    counters: u16,
    people: Vec<Visit>,
}

impl<W: Write> JsonCases<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(b"{\"cases\":[")?;
        Ok(Self(out))
    }

    pub fn case(&mut self, number: usize, office: Office, people: &[Arrival]) -> io::Result<()> {
        self.0.write_all(if number > 1 { b",\n" } else { b"\n" })?;
        let case = JsonCase {
            case: number,
            closes: office.closes,
            service_minutes: office.service_minutes.get(),
            counters: office.counters.get(),
            people: visits(office, people).collect(),
        };
        Ok(serde_json::to_writer(&mut self.0, &case)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.write_all(b"\n]}\n")
    }
}
