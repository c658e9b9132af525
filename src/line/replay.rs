//! `ventanilla line replay`

use std::io::Write;
use std::num::NonZeroU8;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::slice;

use ventanilla_files::line::{Arrivals, MINUTES_A_DAY, Rehearsal};
use ventanilla_files::table::{Limits, Table};
use ventanilla_files::words::Message;
use ventanilla_rules::Decimal;
use ventanilla_rules::line::live::{SECOND, Settings};

use super::{MAX_COUNTERS, counters};
use crate::console::{Console, Failure, Outcome};
use crate::streams::{Format, Input, OutputArgs};

const MAX_STAFFINGS: usize = 50;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "FILE")]
    file: PathBuf,

    #[arg(long, value_name = "N|A..B", value_parser = staffings)]
    counters: RangeInclusive<u16>,

    #[arg(long, value_name = "MINUTES", value_parser = seconds)]
    closes: u32,

    #[arg(long = "service-minutes", id = "service_minutes", value_name = "MINUTES", value_parser = seconds)]
    service_seconds: u32,

    #[arg(long, value_name = "N", value_parser = run_length)]
    priority_run: Option<NonZeroU8>,

    #[arg(long)]
    serve_all: bool,

    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Outcome, Failure> {
    let Args { service_seconds, priority_run, serve_all, .. } = args;
    let input = Input::open(&args.file, console)?;
    let table = Table::read(&input.name, input.reader, Limits::FILE)?;
    let arrivals = match Arrivals::read(&table, i64::from(service_seconds) * SECOND) {
        Ok(arrivals) => arrivals,
        Err(problems) => {
            problems.iter().for_each(|problem| console.error(problem));
            return Ok(Outcome::BadInput);
        }
    };

    let staffing = |counters| Settings { counters, service_seconds, priority_run, serve_all, ..Settings::default() };
    let staffings = args.counters.map(staffing).collect();
    let rehearsal = Rehearsal { arrivals: &arrivals, staffings, closes: i64::from(args.closes) * SECOND };
    let mut out = args.output.open(slice::from_ref(&args.file))?;
    match args.output.format() {
        Format::Text | Format::Table => rehearsal.write_summary(&mut out, console.words),
        Format::Csv => rehearsal.write_csv(&mut out),
        Format::Json => rehearsal.write_json(&mut out),
    }?;
    out.flush()?;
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
    let seconds = seconds.ok().filter(|seconds| (1..=u32::from(MINUTES_A_DAY) * 60).contains(seconds));
    seconds.ok_or(Message::new("line-expected-minutes"))
}

fn run_length(text: &str) -> Result<NonZeroU8, Message> {
    text.trim().parse().map_err(|_| Message::new("line-expected-run"))
}
