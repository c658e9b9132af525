//! `ventanilla grades`

mod answer;
mod init;
mod inputs;
mod reading;

use std::io::Read;
use std::path::{Path, PathBuf};

use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::{ReportedGrades, Setup};
use ventanilla_files::grades::policy::{MAX_POLICY_BYTES, Pattern};
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::{Location, Problem};

use self::answer::Answer;
use self::reading::Reading;
use crate::console::{Console, Failure, Outcome};
use crate::streams::{Input, OutputArgs};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct GradesArgs {
    #[command(subcommand)]
    command: Option<GradesCommand>,

    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[arg(short, long, value_name = "FILE")]
    policy: Option<PathBuf>,

    #[arg(long, value_name = "FILE")]
    reported: Option<PathBuf>,

    #[arg(long, value_name = "NAME")]
    sheet: Vec<String>,

    #[arg(long, value_name = "NAME")]
    grade_column: Option<String>,
    #[arg(long, value_name = "ID")]
    explain: Option<String>,

    #[arg(long)]
    check: bool,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Subcommand)]
enum GradesCommand {
    Init(init::InitArgs),
}

pub(crate) fn run(args: GradesArgs, console: &Console) -> Result<Outcome, Failure> {
    if let Some(GradesCommand::Init(args)) = args.command {
        return init::run(&args, console);
    }
    Answer::admit(&args)?;
    let (policy, registry) = match read_settings(&args, console) {
        Ok(settings) => settings,
        Err(problems) => {
            problems.iter().for_each(|problem| console.error(problem));
            return Ok(Outcome::BadInput);
        }
    };

    let files = inputs::list(&args)?;
    let all_inputs: Vec<_> = files.iter().chain(&args.policy).chain(&args.reported).cloned().collect();
    let mut out = args.output.open(&all_inputs)?;
    let answer = Answer::new(&args, &mut out, &policy, console.words)?;
    let setup = Setup { needs_reported: args.explain.is_none(), ..Setup::new(&policy, args.policy.is_some()) };
    let mut reading = Reading::new(setup, registry, answer, console);
    for input in Input::each(&files, console) {
        reading.read(input)?;
    }
    let (outcome, held_back) = reading.finish()?;
    out.finish()?;
    held_back.iter().for_each(|note| console.note(note));
    Ok(if outcome == Outcome::Found && !args.check { Outcome::Success } else { outcome })
}

fn read_settings(args: &GradesArgs, console: &Console) -> Result<(PolicyFile, Option<ReportedGrades>), Vec<Problem>> {
    let mut policy = match &args.policy {
        Some(path) => read_policy(path, console)?,
        None => PolicyFile::usual(console.words.lang()),
    };
    if !args.sheet.is_empty() {
        policy.sheets = args.sheet.iter().map(|name| Pattern::new(name)).collect();
    }
    policy.reported = args.grade_column.as_deref().map(Pattern::new).or(policy.reported);
    let registry = args.reported.as_deref().map(|path| {
        let table = Input::open(path, console).and_then(|input| Table::read(&input.name, input.reader, Limits::FILE));
        ReportedGrades::read(&table.map_err(|problem| vec![problem])?, &policy)
    });
    let registry = registry.transpose()?;
    Ok((policy, registry))
}

fn read_policy(path: &Path, console: &Console) -> Result<PolicyFile, Vec<Problem>> {
    let input = Input::open(path, console).map_err(|problem| vec![problem])?;
    let mut bytes = Vec::new();
    let read = input.reader.take(MAX_POLICY_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| vec![Problem::from_io(Location::file(&input.name), &error)])?;
    PolicyFile::from_toml(&input.name, &bytes)
}
