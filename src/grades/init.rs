//! `ventanilla grades init`

use std::io::Write;
use std::path::PathBuf;
use std::slice;

use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::Starter;
use ventanilla_files::grades::policy::Pattern;
use ventanilla_files::grades::text::{Reader, TextCourse};
use ventanilla_sheets::Location;
use ventanilla_sheets::text::printable;
use ventanilla_sheets::words::Message;

use super::inputs::Content;
use crate::console::{Console, Failure, Outcome};
use crate::streams::{Input, OutputArgs};

#[derive(clap::Args)]
pub(super) struct InitArgs {
    #[arg(value_name = "FILE")]
    gradebook: PathBuf,

    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    #[arg(long, value_name = "NAME")]
    grade_column: Option<String>,
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &InitArgs, console: &Console) -> Result<Outcome, Failure> {
    let words = console.words;
    let Starter { policy, notes } = match Content::of(Input::open(&args.gradebook, console)?)? {
        Content::Table(table) => {
            let (sheets, reported) = (
                args.sheet.iter().map(|name| Pattern::new(name)).collect(),
                args.grade_column.as_deref().map(Pattern::new),
            );
            let usual = PolicyFile { sheets, reported, ..PolicyFile::usual(words.lang()) };
            ventanilla_files::grades::bounded(&table.place(), table.cells(), || Starter::of(&table, &usual, words))??
        }
        Content::Text(input) => {
            let usual = PolicyFile::usual(words.lang());
            let place = Location::file(&input.name);
            if let Ok(course) = TextCourse::new(&usual, words.lang(), &place) {
                Reader::new(&input.name, input.reader, &course).next_group()?;
            }
            Starter { policy: usual, notes: vec![Message::new("grades-init-from-default")] }
        }
    };
    let mut out = OutputArgs { format: None, output: args.output.clone() }.open(slice::from_ref(&args.gradebook))?;
    writeln!(out, "# {}", words.t("grades-init-heading"))?;
    notes.iter().try_for_each(|note| writeln!(out, "# {}", printable(&words.say(note)).replace('\n', " ")))?;
    write!(out, "\n{}", policy.to_toml(words))?;
    out.finish()?;
    Ok(Outcome::Success)
}
