//! `ventanilla grades`

use std::io::{self, Write};
use std::path::PathBuf;

use crate::console::{Console, Failure, Outcome};
use crate::streams::{Input, OutputArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: Args, console: &Console) -> Result<Outcome, Failure> {
    let mut out = args.output.open(&args.files)?;
    for input in Input::each(&args.files, console) {
        io::copy(&mut input?.reader, &mut out)?;
    }
    out.flush()?;
    Ok(Outcome::Success)
}
