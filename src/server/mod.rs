//! The commands that need a database. Only these start an async runtime.

mod backup;
mod database;
mod password;
mod person;
mod serve;
mod services;
mod token;
mod verify;

use clap::Subcommand;

use crate::console::{Console, Failure, Outcome};

#[derive(Subcommand)]
pub(crate) enum Command {
    Serve(Box<serve::Args>),
    #[command(subcommand)]
    Token(token::Command),
    #[command(subcommand)]
    Password(password::Command),
    #[command(subcommand)]
    Person(person::Command),
    Verify(verify::Args),
    Rewind(verify::RewindArgs),
    Backup(backup::Args),
    Restore(backup::Args),
}

pub(crate) fn run(command: Command, console: &Console) -> Result<Outcome, Failure> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            Command::Serve(args) => serve::run(*args, console).await,
            Command::Token(command) => token::run(command).await,
            Command::Password(command) => password::run(command, console).await,
            Command::Person(command) => person::run(command, console).await,
            Command::Verify(args) => verify::run(args, console).await,
            Command::Rewind(args) => verify::rewind(args, console).await,
            Command::Backup(args) => backup::write(args, console).await,
            Command::Restore(args) => backup::restore(args, console).await,
        }
    });
    // Whatever is still running has nobody left to answer.
    runtime.shutdown_background();
    outcome
}
