//! `ventanilla line replay`

use std::num::NonZeroU8;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::slice;

use ventanilla_files::line::{Arrivals, LogContext, Rehearsal};
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{
    Break, LONGEST_DAY, MAX_SERVICES, MINUTE, Plan, SECOND, Service, ServiceId, Settings,
};
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::ClockTime;

use super::{MAX_COUNTERS, counters};
use crate::console::{Console, Failure, Outcome};
use crate::streams::{Format, Input, OutputArgs};

const MAX_STAFFINGS: usize = 50;

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    #[arg(value_name = "FILE")]
    file: PathBuf,

    #[arg(long, value_name = "N|A..B", value_parser = staffings)]
    counters: RangeInclusive<u16>,

    #[arg(long, value_name = "MINUTES", value_parser = closing)]
    closes: Time,

    #[arg(long = "service-minutes", id = "service_minutes", value_name = "MINUTES", value_parser = seconds)]
    service_seconds: u32,

    #[arg(long, value_name = "N", value_parser = run_length)]
    priority_run: Option<NonZeroU8>,

    #[arg(long)]
    serve_all: bool,

    #[arg(long)]
    firm_times: bool,

    #[arg(long, value_name = "HH:MM", value_parser = str::parse::<ClockTime>)]
    opens: Option<ClockTime>,

    #[arg(long = "break", id = "break", value_name = "FROM-TO")]
    breaks: Vec<String>,

    #[arg(long, value_name = "CODE=1,2,3", value_parser = assignment)]
    serves: Vec<(String, Vec<u16>)>,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy)]
enum Time {
    SecondsSinceOpening(u32),
    Clock(ClockTime),
}

impl ReplayArgs {
    fn plan(&self) -> Result<Plan, Message> {
        let Self { service_seconds, priority_run, serve_all, firm_times, .. } = *self;
        let settings = Settings { service_seconds, priority_run, serve_all, firm_times, ..Settings::default() };
        if let (Some(_), Time::SecondsSinceOpening(seconds @ ..=1440)) = (self.opens, self.closes) {
            return Err(Message::new("line-closes-unclear").with("number", seconds / 60));
        }
        let closes = Some(self.since_opening(self.closes)?).filter(|closes| closes.0 > 0);
        let closes = closes.ok_or(Message::new("line-closes-too-early"))?;
        Ok(Plan { settings, services: self.services()?, closes, breaks: self.breaks(closes)? })
    }

    fn since_opening(&self, time: Time) -> Result<Moment, Message> {
        match (time, self.opens) {
            (Time::SecondsSinceOpening(seconds), _) => Ok(Moment(i64::from(seconds) * SECOND)),
            (Time::Clock(time), Some(opens)) => {
                Ok(Moment((i64::from(time.minutes()) - i64::from(opens.minutes())) * MINUTE))
            }
            (Time::Clock(time), None) => Err(Message::new("line-needs-opens").with("time", time.to_string())),
        }
    }

    /// In order, with those that touch joined.
    fn breaks(&self, closes: Moment) -> Result<Vec<Break>, Message> {
        let mut breaks = Vec::new();
        for typed in &self.breaks {
            let [from, until] = span(typed, self.opens)?;
            let (from, until) = (self.since_opening(from)?, self.since_opening(until)?);
            if from.0 < 0 || until <= from || closes <= from {
                return Err(Message::new("line-break-outside-day"));
            }
            breaks.push(Break { from, until });
        }
        breaks.sort();
        breaks.dedup_by(|later, earlier| {
            let touches = later.from <= earlier.until;
            if touches {
                earlier.until = earlier.until.max(later.until);
            }
            touches
        });
        Ok(breaks)
    }

    fn services(&self) -> Result<Vec<Service>, Message> {
        let mut services: Vec<Service> = Vec::new();
        for (id, (code, counters)) in (0..).zip(&self.serves) {
            if services.len() == MAX_SERVICES || services.iter().any(|other| other.code.eq_ignore_ascii_case(code)) {
                return Err(Message::new("line-serves-once").with("most", MAX_SERVICES));
            }
            if let Some(counter) = counters.iter().find(|counter| *counter > self.counters.end()) {
                return Err(Message::new("line-serves-no-counter")
                    .with("counter", *counter)
                    .with("counters", *self.counters.end()));
            }
            services.push(Service::new(ServiceId(id), code, self.service_seconds, counters.iter().copied()));
        }
        Ok(services)
    }
}

pub(super) fn run(args: ReplayArgs, console: &Console) -> Result<Outcome, Failure> {
    let plan = args.plan()?;
    let usual_duration = i64::from(args.service_seconds) * SECOND;
    let context = LogContext { usual_duration, opens: args.opens, services: &plan.services };
    let input = Input::open(&args.file, console)?;
    let table = Table::read(&input.name, input.reader, Limits::FILE)?;
    let arrivals = match Arrivals::read(&table, &context) {
        Ok(arrivals) => arrivals,
        Err(problems) => {
            problems.iter().for_each(|problem| console.error(problem));
            return Ok(Outcome::BadInput);
        }
    };

    arrivals.notes.iter().for_each(|note| console.note(&console.words.say(note)));
    let rehearsal = Rehearsal { arrivals: &arrivals, plan, counters: args.counters };
    let mut out = args.output.open(slice::from_ref(&args.file))?;
    match args.output.format() {
        Format::Text | Format::Table => rehearsal.write_summary(&mut out, console.words),
        Format::Csv => rehearsal.write_csv(&mut out),
        Format::Json => rehearsal.write_json(&mut out),
    }?;
    out.finish()?;
    Ok(Outcome::Success)
}

/// `4`, or `3..6` with both ends included.
fn staffings(text: &str) -> Result<RangeInclusive<u16>, Message> {
    let (fewest, most) = text.split_once("..").unwrap_or((text, text));
    let range = counters(fewest).ok().zip(counters(most).ok()).map(|(fewest, most)| fewest.get()..=most.get());
    let range = range.filter(|range| (1..=MAX_STAFFINGS).contains(&range.len()));
    range.ok_or(Message::new("line-expected-range").with("most", MAX_COUNTERS).with("widest", MAX_STAFFINGS))
}

/// Minutes, which may have decimals, to the nearest second.
fn seconds(minutes: &str) -> Result<u32, Message> {
    let seconds = minutes.trim().parse::<Decimal>().map(|minutes| (minutes.to_f64() * 60.0).round() as u32);
    let seconds = seconds.ok().filter(|seconds| (1..=(LONGEST_DAY / SECOND) as u32).contains(seconds));
    seconds.ok_or(Message::new("line-expected-minutes"))
}

fn closing(text: &str) -> Result<Time, Message> {
    if text.contains(|c: char| c == ':' || c.is_alphabetic()) {
        text.parse().map(Time::Clock)
    } else {
        seconds(text).map(Time::SecondsSinceOpening)
    }
}

/// `240-300` in minutes or, with the time of opening, as a branch's settings take it: `12:00-13:00` or `1-2`.
fn span(text: &str, opens: Option<ClockTime>) -> Result<[Time; 2], Message> {
    let is_minutes = |end: &str| end.trim().parse::<Decimal>().is_ok_and(|it| it.units() == 0 || it > 24.into());
    let on_the_clock = opens.filter(|_| !text.split(['-', '–']).any(is_minutes));
    if let Some(&[from, until]) = on_the_clock.and_then(|opens| ClockTime::ends_of_spans(text, opens)).as_deref() {
        return Ok([from, until].map(Time::Clock));
    }
    let time = |text: &str| if text.trim() == "0" { Some(Time::SecondsSinceOpening(0)) } else { closing(text).ok() };
    let times = text.split_once(['-', '–']).and_then(|(from, until)| Some([time(from)?, time(until)?]));
    times.ok_or(Message::new("line-expected-break"))
}

/// `C=1,2,3`.
fn assignment(text: &str) -> Result<(String, Vec<u16>), Message> {
    let read = || {
        let (code, numbers) = text.rsplit_once('=').filter(|(code, _)| !code.trim().is_empty())?;
        let numbers = numbers.split(',').map(|number| Some(counters(number).ok()?.get())).collect::<Option<_>>()?;
        Some((code.trim().to_owned(), numbers))
    };
    read().ok_or(Message::new("line-expected-serves"))
}

fn run_length(text: &str) -> Result<NonZeroU8, Message> {
    text.trim().parse().map_err(|_| Message::new("line-expected-run"))
}
