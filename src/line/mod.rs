//! `ventanilla line`

mod replay;

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;

use ventanilla_files::line::{Case, Cases, JsonCases, ScheduleCsv, write_table, write_text};
use ventanilla_rules::line::{Arrival, Crowd, Office};
use ventanilla_sheets::text::Lines;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::ClockTime;

use crate::console::{Console, Failure, Outcome};
use crate::streams::{Format, Input, Output, OutputArgs};

const MAX_COUNTERS: u16 = 999;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct LineArgs {
    #[command(subcommand)]
    command: Option<LineCommand>,

    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[arg(long, value_name = "N", default_value = "1", value_parser = counters)]
    counters: NonZeroU16,

    #[arg(long, value_name = "HH:MM", value_parser = str::parse::<ClockTime>)]
    opens: Option<ClockTime>,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Subcommand)]
enum LineCommand {
    #[command(alias = "ensayar")]
    Replay(replay::ReplayArgs),
}

pub(crate) fn run(args: LineArgs, console: &Console) -> Result<Outcome, Failure> {
    if let Some(LineCommand::Replay(args)) = args.command {
        return replay::run(args, console);
    }
    let mut out = args.output.open(&args.files)?;
    // The cases before a bad line are still answered.
    let answered = answer(&args, console, &mut out);
    out.finish_after(answered).map(|()| Outcome::Success)
}

fn answer(args: &LineArgs, console: &Console, out: &mut Output) -> Result<(), Failure> {
    match args.output.format() {
        Format::Text => each_case(args, console, |cases, case| {
            let mut crowd = Crowd::new(case.office);
            cases.read_arrivals(case, |person| crowd.add(person))?;
            write_text(out, &crowd, case.people)?;
            if cases.would_wait() {
                out.flush()?;
            }
            Ok(())
        }),
        Format::Table => each_whole_case(args, console, |number, office, people| {
            write_table(out, number, office, people, args.opens, console.words)?;
            out.flush()
        }),
        Format::Csv => {
            let mut csv = ScheduleCsv::new(out)?;
            let answered = each_whole_case(args, console, |number, office, people| csv.case(number, office, people));
            csv.flush()?;
            answered
        }
        Format::Json => {
            let mut json = JsonCases::new(out)?;
            let answered = each_whole_case(args, console, |number, office, people| json.case(number, office, people));
            json.finish()?;
            answered
        }
    }
}

/// Calls `answer` at the start of each case of each input. It must read the case's arrivals.
fn each_case(
    args: &LineArgs,
    console: &Console,
    mut answer: impl FnMut(&mut Cases<'_>, Case) -> Result<(), Failure>,
) -> Result<(), Failure> {
    for input in Input::each(&args.files, console) {
        let Input { name, reader } = input?;
        let mut cases = Cases::new(Lines::new(name, reader));
        while let Some(mut case) = cases.next_case()? {
            case.office = case.office.with_counters(args.counters);
            answer(&mut cases, case)?;
        }
    }
    Ok(())
}

/// Calls `answer` with each case's number, office and people.
fn each_whole_case(
    args: &LineArgs,
    console: &Console,
    mut answer: impl FnMut(usize, Office, &[Arrival]) -> io::Result<()>,
) -> Result<(), Failure> {
    let (mut number, mut people) = (0, Vec::new());
    each_case(args, console, |cases, case| {
        number += 1;
        people.clear();
        cases.read_arrivals(case, |person| people.push(person))?;
        Ok(answer(number, case.office, &people)?)
    })
}

fn counters(text: &str) -> Result<NonZeroU16, Message> {
    let count = text.trim().parse::<NonZeroU16>().ok().filter(|count| count.get() <= MAX_COUNTERS);
    count.ok_or(Message::new("line-expected-counters").with("most", MAX_COUNTERS))
}
