//! The `ventanilla` command: arguments in, terminal output and an exit status out.

mod arguments;
mod console;
mod grades;
mod help;
mod line;
mod manual;
mod seats;
mod server;
mod streams;

use std::process::ExitCode;

use arguments::Command;
use console::{Console, Failure, Outcome};

fn main() -> ExitCode {
    let console = Console::new(arguments::language());
    let result = arguments::parse(&console).and_then(|command| run(command, &console));
    console.exit_status(result)
}

fn run(command: Command, console: &Console) -> Result<Outcome, Failure> {
    match command {
        Command::Seats(args) => seats::run(args, console),
        Command::Grades(args) => grades::run(args, console),
        Command::Line(args) => line::run(args, console),
        Command::Server(command) => server::run(command, console),
        Command::Manual(args) => manual::run(args, console),
    }
}
