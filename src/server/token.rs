//! `ventanilla token`

use std::io::{self, Write};

use ventanilla_app::ErrorKind;
use ventanilla_app::people::tokens;
use ventanilla_sheets::text::printable;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{self, AccountKind, Grant, Role, Scope};
use ventanilla_store::{AccountId, Store, places};

use super::database::{self, Database};
use crate::console::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum TokenCommand {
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
    id: AccountId,

    #[command(flatten)]
    database: Database,
}

pub(super) async fn run(command: TokenCommand) -> Result<Outcome, Failure> {
    match command {
        TokenCommand::Create(args) => create(args).await?,
        TokenCommand::List(database) => list(&Store::open_existing(&database.url).await?.migrated().await?).await?,
        TokenCommand::Revoke(args) => revoke(args).await?,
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
    let grant = Grant { role: args.role, place, scope: Scope::of(args.role, &args.group.unwrap_or_default()) };
    let ctx = database::context(store, String::new()).await?;
    let secret = tokens::create(&ctx, ctx.write_ctx(), &args.name, &grant).await?.unwrap_or_default();
    ctx.app.close().await;
    Ok(writeln!(io::stdout(), "{secret}")?)
}

async fn list(store: &Store) -> Result<(), Failure> {
    for (token, grants) in accounts::all(store).await?.iter().filter(|(account, _)| account.kind == AccountKind::Token)
    {
        for held in grants {
            writeln!(io::stdout(), "{}\t{}\t{}", token.id, held.grant.role.name(), printable(&token.name))?;
        }
    }
    Ok(())
}

async fn revoke(args: Revoke) -> Result<(), Failure> {
    match tokens::revoke(&args.database.context().await?, args.id).await {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Message::new("token-unknown").into()),
        revoked => Ok(revoked?),
    }
}
