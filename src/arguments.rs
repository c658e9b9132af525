//! The shape of the command line. Its wording is in `locales/`, and `help` puts the two together.

use std::env;

use clap::{CommandFactory, Parser, Subcommand};
use ventanilla_sheets::words::Lang;

use crate::console::{Console, Failure};
use crate::{grades, help, line, manual, seats, server};

#[derive(Parser)]
#[command(name = "ventanilla", bin_name = "ventanilla", version)]
pub(crate) struct Arguments {
    // Read early by `language`, so that help and argument errors are translated too.
    #[arg(long, global = true, value_name = "es|en", value_parser = ["es", "en"], ignore_case = true)]
    lang: Option<String>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(alias = "sobrecupos")]
    Seats(seats::SeatsArgs),
    #[command(alias = "notas")]
    Grades(grades::GradesArgs),
    #[command(alias = "turnos")]
    Line(line::LineArgs),
    #[command(flatten)]
    Server(server::ServerCommand),
    Manual(manual::ManualArgs),
}

/// The command to run. The translations are loaded only if there is help or an error to show.
pub(crate) fn parse(console: &Console) -> Result<Command, Failure> {
    match Arguments::try_parse() {
        Ok(arguments) => Ok(arguments.command),
        Err(error) => Err(help::explain(error, Arguments::command(), console.words)),
    }
}

/// The language asked for with `--lang`, else the locale's, else Spanish.
pub(crate) fn language() -> Lang {
    let arguments: Vec<String> = env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect();
    let flag = arguments.iter().enumerate().take_while(|(_, argument)| *argument != "--").find_map(|(at, argument)| {
        match argument.strip_prefix("--lang")? {
            "" => arguments.get(at + 1).map(String::as_str),
            joined => joined.strip_prefix('='),
        }
    });
    flag.and_then(Lang::from_tag).or_else(|| Lang::from_tag(&sys_locale::get_locale()?)).unwrap_or_default()
}
