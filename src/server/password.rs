//! `ventanilla password`

use std::io::{self, Write};

use ventanilla_app::AppConfig;
use ventanilla_app::people::links;
use ventanilla_sheets::words::Message;
use ventanilla_store::Store;
use ventanilla_store::people::accounts;
use ventanilla_web::PublicUrl;

use super::database::{self, Database};
use crate::console::{Console, Failure, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum PasswordCommand {
    Reset {
        #[arg(value_name = "EMAIL")]
        email: String,

        #[arg(long, value_name = "URL", env = "VENTANILLA_PUBLIC_URL")]
        public_url: Option<PublicUrl>,

        #[command(flatten)]
        database: Database,
    },
}

/// Prints a link rather than take a password, which would end up in the shell's history.
pub(super) async fn run(command: PasswordCommand, console: &Console) -> Result<Outcome, Failure> {
    let PasswordCommand::Reset { email, public_url, database } = command;
    let store = Store::open_existing(&database.url).await?.migrated().await?;
    let public_url = match public_url {
        Some(url) => url.join(""),
        None => AppConfig::last_public_url(&store).await?.ok_or(Message::new("password-no-address"))?,
    };
    let ctx = database::context(store.clone(), public_url).await?;
    let account = accounts::by_email(&store, &email.trim().to_lowercase()).await?;
    let account = account.filter(|account| account.disabled_at.is_none());
    let account = account.ok_or(Message::new("password-no-account").with("email", &email))?;

    let link = links::for_recovery(&ctx, account.id).await?;

    console.note(&console.words.t("password-link").with("name", &account.name).to_string());
    writeln!(io::stdout(), "{link}")?;
    Ok(Outcome::Success)
}
