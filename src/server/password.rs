//! `ventanilla password`

use std::io::{self, Write};

use ventanilla_app::AppConfig;
use ventanilla_app::people::passwords;
use ventanilla_files::words::Message;
use ventanilla_store::accounts;
use ventanilla_web::PublicUrl;

use super::database::Database;
use crate::console::{Console, Failure, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Reset {
        #[arg(value_name = "EMAIL")]
        email: String,

        #[arg(long, value_name = "URL", env = "VENTANILLA_PUBLIC_URL", default_value = "http://127.0.0.1:8080")]
        public_url: PublicUrl,

        #[command(flatten)]
        database: Database,
    },
}

/// Prints a link rather than take a password, which would end up in the shell's history.
pub(super) async fn run(command: Command, console: &Console) -> Result<Outcome, Failure> {
    let Command::Reset { email, public_url, database } = command;
    let ctx = database.context(AppConfig { public_url: public_url.join(""), ..AppConfig::default() }).await?;
    let account = accounts::by_email(&ctx.app.store, &email.trim().to_lowercase()).await?;
    let account = account.filter(|account| account.disabled_at.is_none());
    let account = account.ok_or(Message::new("password-no-account").with("email", &email))?;

    let link = passwords::issue_recovery_link(&ctx, &account).await?;

    console.note(&console.words.t("password-link").with("name", &account.name).to_string());
    writeln!(io::stdout(), "{link}")?;
    Ok(Outcome::Success)
}
