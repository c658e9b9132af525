//! `ventanilla seats allocate`

use std::io::Write;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use ventanilla_files::seats::allocation::{Applicants, Catalog, Inputs, Report, Requirement, Section};
use ventanilla_files::seats::fields;
use ventanilla_rules::seats::Scale;
use ventanilla_rules::seats::allocation::{allocate, check, what_if};
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Problem, ProblemKind};

use crate::console::{Console, Failure, Outcome};
use crate::streams::{Format, Input, OutputArgs};

#[derive(clap::Args)]
pub(crate) struct AllocateArgs {
    #[arg(long, value_name = "FILE")]
    groups: PathBuf,

    #[arg(long, value_name = "FILE")]
    requests: PathBuf,

    #[arg(long, value_name = "FILE")]
    timetables: Option<PathBuf>,

    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    #[arg(long, value_name = "FILE")]
    passed: Option<PathBuf>,

    #[arg(long, value_name = "REQUIREMENT", value_parser = Requirement::parse)]
    require: Vec<Requirement>,
    #[arg(long, value_name = "CONDITION", value_parser = Requirement::parse)]
    tier: Vec<Requirement>,
    #[arg(long, value_name = "TOP", value_parser = fields::scale, default_value = "5")]
    scale: Scale,

    #[arg(long, value_name = "N")]
    max_seats: Option<NonZeroU32>,

    #[arg(long, conflicts_with = "what_if")]
    demand: bool,

    #[arg(long, value_name = "EXTRA-SEATS", value_parser = ExtraSeats::parse)]
    what_if: Vec<ExtraSeats>,

    #[command(flatten)]
    output: OutputArgs,
}

impl AllocateArgs {
    fn inputs(&self) -> Vec<PathBuf> {
        let optional = [&self.timetables, &self.roster, &self.passed].into_iter().flatten();
        [&self.groups, &self.requests].into_iter().chain(optional).cloned().collect()
    }
}

/// `COURSE:GROUP+N`
#[derive(Clone)]
struct ExtraSeats {
    course: String,
    group: String,
    seats: u32,
}

impl ExtraSeats {
    fn parse(text: &str) -> Result<Self, Message> {
        let parsed = text.rsplit_once('+').and_then(|(name, seats)| {
            let (course, group) = name.rsplit_once(':')?;
            Some(Self { course: course.to_owned(), group: group.to_owned(), seats: seats.parse().ok()? })
        });
        parsed.ok_or_else(|| Message::new("allocation-want-extra-seats"))
    }

    fn find(&self, catalog: &Catalog) -> Result<Vec<(usize, u32)>, Message> {
        let groups = catalog.groups_called(catalog.course(&self.course)?, &self.group)?;
        Ok(groups.into_iter().map(|group| (group, self.seats)).collect())
    }
}

/// `earlier` holds the flags that came before the word `allocate`.
pub(crate) fn run(mut args: AllocateArgs, earlier: OutputArgs, console: &Console) -> Result<Outcome, Failure> {
    args.output.format = args.output.format.or(earlier.format);
    args.output.output = args.output.output.or(earlier.output);
    if args.inputs().iter().filter(|path| *path == Path::new("-")).count() > 1 {
        return Err(Message::new("allocation-one-standard-input").into());
    }
    let tables = Tables::open(&args, console)?;
    let mut requirements = Vec::new();
    args.require.iter().cloned().for_each(|requirement| requirement.add_to(&mut requirements));
    let (catalog, mut applicants) = match Applicants::read(tables.inputs(&requirements, &args)) {
        Ok(round) => round,
        Err(problems) => {
            problems.iter().for_each(|problem| console.error(problem));
            if problems.iter().any(|problem| problem.is(ProblemKind::AboveScale)) {
                console.note(&console.words.say(&Message::new("allocation-other-scale")));
            }
            return Ok(Outcome::BadInput);
        }
    };
    let warn = |warning: &Message| console.note(&console.words.say(warning));
    applicants.warnings.iter().for_each(warn);

    applicants.students.iter_mut().for_each(|student| student.cap = args.max_seats.map(NonZeroU32::get));

    let (groups, students) = (&catalog.groups, &applicants.students);
    let allocation = allocate(groups, students);
    if let Some(fault) = check(groups, students, &allocation.outcomes).first() {
        return Err(Message::new("allocation-check-failed").with("fault", format!("{fault:?}")).into());
    }
    for (person, outcomes) in applicants.people.iter().zip(&allocation.outcomes) {
        if outcomes.iter().any(|outcome| outcome.unsettled) {
            warn(&Message::new("allocation-too-hard").with("document", &person.document));
        }
    }

    let changes;
    let sections: &[Section<'_>] = if !args.what_if.is_empty() {
        let extra = args.what_if.iter().map(|extra| extra.find(&catalog)).collect::<Result<Vec<_>, _>>()?;
        changes = what_if(groups, students, &allocation, &extra.concat());
        &[Section::Changes(&changes)]
    } else if args.demand {
        &[Section::Demand]
    } else {
        &[Section::Allocation, Section::Demand]
    };
    let report = Report { catalog: &catalog, applicants: &applicants, allocation: &allocation, words: console.words };
    write(report, sections, &args)?;
    // Freeing every request, one by one, would take a tenth of the run.
    std::mem::forget((applicants, allocation));
    Ok(Outcome::Success)
}

/// A format with room for one table gets the first of the sections.
fn write<'a>(report: Report<'a>, sections: &[Section<'a>], args: &AllocateArgs) -> Result<(), Failure> {
    let mut out = args.output.open(&args.inputs())?;
    match args.output.format() {
        _ if args.output.extension().as_deref() == Some("xlsx") => out.write_all(&report.workbook(sections)?),
        Format::Text => report.write_text(&mut out, sections[0]),
        Format::Table => report.write_table(&mut out, sections[0]),
        Format::Csv => report.write_csv(&mut out, sections[0]),
        Format::Json => report.write_json(&mut out, sections),
    }?;
    Ok(out.finish()?)
}

struct Tables {
    groups: Table,
    requests: Table,
    timetables: Option<Table>,
    roster: Option<Table>,
    passed: Option<Table>,
}

impl Tables {
    fn open(args: &AllocateArgs, console: &Console) -> Result<Self, Problem> {
        let open = |path: &Path| {
            if path != Path::new("-") {
                return Table::open(path, Limits::FILE);
            }
            Input::open(path, console).and_then(|input| Table::read(&input.name, input.reader, Limits::FILE))
        };
        Ok(Self {
            groups: open(&args.groups)?,
            requests: open(&args.requests)?,
            timetables: args.timetables.as_deref().map(open).transpose()?,
            roster: args.roster.as_deref().map(open).transpose()?,
            passed: args.passed.as_deref().map(open).transpose()?,
        })
    }

    fn inputs<'a>(&'a self, requirements: &'a [Requirement], args: &'a AllocateArgs) -> Inputs<'a> {
        let [timetables, roster, passed] = [&self.timetables, &self.roster, &self.passed].map(Option::as_ref);
        Inputs {
            groups: &self.groups,
            requests: &self.requests,
            timetables,
            roster,
            passed,
            requirements,
            tiers: &args.tier,
            scale: args.scale,
        }
    }
}
