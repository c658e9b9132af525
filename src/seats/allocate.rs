//! `ventanilla seats allocate`

use std::io::Write;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use ventanilla_files::Problem;
use ventanilla_files::seats::allocation::{Applicants, Catalog, Report, Section, read_tiers, read_timetables};
use ventanilla_files::table::{Limits, Table};
use ventanilla_files::words::Message;
use ventanilla_rules::seats::allocation::{allocate, check, what_if};

use crate::console::{Console, Failure, Outcome};
use crate::streams::{Format, Input, OutputArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, value_name = "FILE")]
    groups: PathBuf,

    #[arg(long, value_name = "FILE")]
    requests: PathBuf,

    #[arg(long, value_name = "FILE")]
    timetables: Option<PathBuf>,

    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    #[arg(long, value_name = "N")]
    max_seats: Option<NonZeroU32>,

    #[arg(long, conflicts_with = "what_if")]
    demand: bool,

    #[arg(long, value_name = "EXTRA-SEATS", value_parser = ExtraSeats::parse)]
    what_if: Vec<ExtraSeats>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    fn inputs(&self) -> Vec<PathBuf> {
        [&self.groups, &self.requests].into_iter().chain(&self.timetables).chain(&self.roster).cloned().collect()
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

    fn find(&self, catalog: &Catalog) -> Result<(usize, u32), Message> {
        Ok((catalog.group(catalog.course(&self.course)?, &self.group)?, self.seats))
    }
}

/// `earlier` holds the flags that came before the word `allocate`.
pub(crate) fn run(mut args: Args, earlier: OutputArgs, console: &Console) -> Result<Outcome, Failure> {
    args.output.format = args.output.format.or(earlier.format);
    args.output.output = args.output.output.or(earlier.output);
    if args.inputs().iter().filter(|path| *path == Path::new("-")).count() > 1 {
        return Err(Message::new("allocation-one-standard-input").into());
    }
    let tables = Tables::open(&args, console)?;
    let (catalog, mut applicants) = match tables.read(console) {
        Ok(round) => round,
        Err(problems) => {
            problems.iter().for_each(|problem| console.error(problem));
            return Ok(Outcome::BadInput);
        }
    };
    applicants.students.iter_mut().for_each(|student| student.cap = args.max_seats.map(NonZeroU32::get));

    let (groups, students) = (&catalog.groups, &applicants.students);
    let allocation = allocate(groups, students).map_err(|too_hard| applicants.problem(too_hard))?;
    if let Some(fault) = check(groups, students, &allocation.seats()).first() {
        return Err(Message::new("allocation-check-failed").with("fault", format!("{fault:?}")).into());
    }

    let changes;
    let sections: &[Section<'_>] = if !args.what_if.is_empty() {
        let extra = args.what_if.iter().map(|extra| extra.find(&catalog)).collect::<Result<Vec<_>, _>>()?;
        changes = what_if(groups, students, &allocation, &extra).map_err(|too_hard| applicants.problem(too_hard))?;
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
fn write<'a>(report: Report<'a>, sections: &[Section<'a>], args: &Args) -> Result<(), Failure> {
    let mut out = args.output.open(&args.inputs())?;
    match args.output.format() {
        _ if args.output.extension().as_deref() == Some("xlsx") => out.write_all(&report.workbook(sections)?),
        Format::Text => report.write_text(&mut out, sections[0]),
        Format::Table => report.write_table(&mut out, sections[0]),
        Format::Csv => report.write_csv(&mut out, sections[0]),
        Format::Json => report.write_json(&mut out, sections),
    }?;
    Ok(out.flush()?)
}

struct Tables {
    groups: Table,
    requests: Table,
    timetables: Option<Table>,
    roster: Option<Table>,
}

impl Tables {
    fn open(args: &Args, console: &Console) -> Result<Self, Problem> {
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
        })
    }

    /// The round, or the problems of all its tables.
    fn read(&self, console: &Console) -> Result<(Catalog, Applicants<'_>), Vec<Problem>> {
        let round = Applicants::read_round(&self.groups, &self.requests);
        let enrolments = self.timetables.as_ref().map_or(Ok(Vec::new()), read_timetables);
        let tiers = self.roster.as_ref().map_or(Ok(Vec::new()), read_tiers);
        let ((catalog, mut applicants), enrolments, tiers) = match (round, enrolments, tiers) {
            (Ok(round), Ok(enrolments), Ok(tiers)) => (round, enrolments, tiers),
            (round, enrolments, tiers) => {
                return Err([round.err(), enrolments.err(), tiers.err()].into_iter().flatten().flatten().collect());
            }
        };

        let warn = |id, table: &Table| console.note(&console.words.t(id).with("file", table.place().file).to_string());
        if applicants.lacks_groups {
            warn("allocation-no-groups-column", &self.requests);
        }
        let near = [
            (&self.timetables, applicants.near_matches(enrolments.iter().map(|enrolment| enrolment.document))),
            (&self.roster, applicants.near_matches(tiers.iter().map(|(document, _)| *document))),
        ];
        for (table, pairs) in near.iter().filter_map(|(table, pairs)| Some((table.as_ref()?, pairs))) {
            for (document, other) in pairs {
                let warning = console.words.t("allocation-near-match").with("file", table.place().file);
                console.note(&warning.with("document", document).with("other", other).to_string());
            }
        }
        let matches = [(&self.timetables, applicants.enrol(enrolments)), (&self.roster, applicants.prioritise(&tiers))];
        for table in matches.into_iter().filter(|(_, matched)| *matched == 0).flat_map(|(table, _)| table) {
            warn("allocation-nobody-matches", table);
        }
        Ok((catalog, applicants))
    }
}
