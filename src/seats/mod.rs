//! `ventanilla seats`

mod allocate;

use std::path::PathBuf;

use ventanilla_files::seats::{Answers, Layout, Operation, Operations, Request};
use ventanilla_rules::seats::Queue;
use ventanilla_sheets::text::Lines;

use crate::console::{Console, Failure, Outcome};
use crate::streams::{Format, Input, Output, OutputArgs};

#[derive(clap::Args)]
pub(crate) struct SeatsArgs {
    #[command(subcommand)]
    command: Option<SeatsCommand>,

    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Subcommand)]
enum SeatsCommand {
    #[command(alias = "asignar")]
    Allocate(allocate::AllocateArgs),
}

pub(crate) fn run(args: SeatsArgs, console: &Console) -> Result<Outcome, Failure> {
    if let Some(SeatsCommand::Allocate(allocate)) = args.command {
        return allocate::run(allocate, args.output, console);
    }
    let layout = match args.output.format() {
        Format::Text => Layout::Text,
        Format::Table => Layout::Table(console.words),
        Format::Csv => Layout::Csv,
        Format::Json => Layout::Json,
    };
    let mut out = args.output.open(&args.files)?;
    let mut answers = Answers::start(&mut out, layout, args.output.is_terminal())?;
    let mut queue = Queue::default();

    let read = Input::each(&args.files, console).try_for_each(|input| answer(input?, &mut queue, &mut answers));
    // Answers already due are delivered even if the input turned out bad.
    let written = answers.finish(queue.len());
    // The process is about to end, and freeing the requests one by one would only delay that.
    std::mem::forget(queue);
    out.finish_after(read.and(written.map_err(Failure::Output)))?;
    Ok(Outcome::Success)
}

fn answer(input: Input, queue: &mut Queue<Request>, answers: &mut Answers<&mut Output>) -> Result<(), Failure> {
    let mut operations = Operations::new(Lines::new(input.name, input.reader));
    while let Some(operation) = operations.read(&mut || answers.flush().map_err(Failure::Output))? {
        match operation {
            Operation::File(standing, request) => queue.file(standing, request),
            Operation::Serve => answers.write(queue.serve().as_ref())?,
        }
    }
    // Opening the next input may wait too, if it is a pipe.
    Ok(answers.flush()?)
}
