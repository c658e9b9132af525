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
pub(crate) enum ServerCommand {
    Serve(Box<serve::ServeArgs>),
    #[command(subcommand)]
    Token(token::TokenCommand),
    #[command(subcommand)]
    Password(password::PasswordCommand),
    #[command(subcommand)]
    Person(person::PersonCommand),
    Verify(verify::VerifyArgs),
    Rewind(verify::RewindArgs),
    Backup(backup::BackupArgs),
    Restore(backup::BackupArgs),
}

pub(crate) fn run(command: ServerCommand, console: &Console) -> Result<Outcome, Failure> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            ServerCommand::Serve(args) => serve::run(*args, console).await,
            ServerCommand::Token(command) => token::run(command).await,
            ServerCommand::Password(command) => password::run(command, console).await,
            ServerCommand::Person(command) => person::run(command, console).await,
            ServerCommand::Verify(args) => verify::run(args, console).await,
            ServerCommand::Rewind(args) => verify::rewind(args, console).await,
            ServerCommand::Backup(args) => backup::write(args, console).await,
            ServerCommand::Restore(args) => backup::restore(args, console).await,
        }
    });
    // Whatever is still running has nobody left to answer.
    runtime.shutdown_background();
    outcome
}
