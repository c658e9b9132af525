//! `ventanilla grades init`

use std::io::Write;
use std::path::PathBuf;
use std::slice;

use ventanilla_files::Place;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::text::{Reader, TextCourse};

use super::inputs::Content;
use crate::console::{Console, Failure, Outcome};
use crate::streams::{Input, OutputArgs};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "FILE")]
    gradebook: PathBuf,

    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Outcome, Failure> {
    let words = console.words;
    let policy = match Content::of(Input::open(&args.gradebook, console)?)? {
        Content::Table(table) => PolicyFile::starter(&table, words)?,
        Content::Text(input) => {
            let usual = PolicyFile::usual(words.lang());
            let place = Place::file(&input.name);
            if let Ok(course) = TextCourse::new(&usual, words.lang(), &place) {
                Reader::new(&input.name, input.reader, &course).next_group()?;
            }
            usual
        }
    };
    let mut out = OutputArgs { format: None, output: args.output.clone() }.open(slice::from_ref(&args.gradebook))?;
    write!(out, "# {}\n\n{}", words.t("grades-init-heading"), policy.to_toml(words))?;
    out.flush()?;
    Ok(Outcome::Success)
}
