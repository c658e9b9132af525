//! `ventanilla token`

use std::io::{self, Write};

use ventanilla_files::export::printable;
use ventanilla_files::words::Message;
use ventanilla_store::accounts::{self, Grant, Kind, Role};
use ventanilla_store::{Store, passes, places};

use super::database::Database;
use crate::console::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Create(Create),
    List(Database),
    Revoke(Revoke),
}

#[derive(clap::Args)]
pub(crate) struct Create {
    #[arg(long, value_name = "ROLE", value_parser = role)]
    role: Role,

    #[arg(long, value_name = "SLUG")]
    place: Option<String>,

    #[arg(long, value_name = "GROUP", required_if_eq("role", "professor"))]
    group: Option<String>,

    #[arg(long, value_name = "NAME", default_value = "API")]
    name: String,

    #[command(flatten)]
    database: Database,
}

#[derive(clap::Args)]
pub(crate) struct Revoke {
    #[arg(value_name = "ID")]
    id: i64,

    #[command(flatten)]
    database: Database,
}

pub(super) async fn run(command: Command) -> Result<Outcome, Failure> {
    match command {
        Command::Create(args) => create(args).await?,
        Command::List(database) => list(&Store::open_existing(&database.url).await?).await?,
        Command::Revoke(args) => revoke(&Store::open_existing(&args.database.url).await?, args.id).await?,
    }
    Ok(Outcome::Success)
}

fn role(name: &str) -> Result<Role, Message> {
    Role::named(name).filter(|role| *role != Role::Student).ok_or(Message::new("token-bad-role"))
}

async fn create(args: Create) -> Result<(), Failure> {
    let store = Store::open(&args.database.url).await?;
    let place = match (args.role.desk(), &args.place) {
        (None, None) => None,
        (Some(desk), Some(slug)) => {
            Some(places::find(&store, desk, slug).await?.ok_or(Message::new("token-no-place").with("place", slug))?.id)
        }
        _ => return Err(Message::new("token-place-needed").into()),
    };
    let part = args.group.filter(|_| args.role == Role::Professor).unwrap_or_default();

    let mut tx = store.begin().await?;
    let token =
        accounts::create(&mut tx, Kind::Token, &args.name, None, &Grant { role: args.role, place, part }).await?;
    let secret = passes::issue(&mut tx, passes::Kind::Bearer, &passes::Holder::Account(token)).await?;
    tx.commit().await?;
    store.close().await;
    Ok(writeln!(io::stdout(), "{secret}")?)
}

async fn list(store: &Store) -> Result<(), Failure> {
    for (token, grants) in accounts::all(store).await?.iter().filter(|(account, _)| account.kind == Kind::Token) {
        for grant in grants {
            writeln!(io::stdout(), "{}\t{}\t{}", token.id, grant.role.name(), printable(&token.name))?;
        }
    }
    Ok(())
}

async fn revoke(store: &Store, id: i64) -> Result<(), Failure> {
    if !accounts::all(store).await?.iter().any(|(account, _)| account.id == id && account.kind == Kind::Token) {
        return Err(Message::new("token-unknown").into());
    }
    let mut tx = store.begin().await?;
    accounts::disable(&mut tx, id).await?;
    Ok(tx.commit().await?)
}
