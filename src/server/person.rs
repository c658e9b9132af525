//! `ventanilla person`

use std::io::{self, Write};

use ventanilla_app::{AppConfig, records};
use ventanilla_files::export::PrintableJson;
use ventanilla_files::words::Message;
use ventanilla_rules::PersonId;

use super::database::Database;
use crate::console::{Console, Failure, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Export(Args),
    Erase(Args),
}

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_name = "DOCUMENT")]
    document: String,

    #[command(flatten)]
    database: Database,
}

pub(super) async fn run(command: Command, console: &Console) -> Result<Outcome, Failure> {
    let (Command::Export(args) | Command::Erase(args)) = &command;
    let (ctx, person) = (args.database.context(AppConfig::default()).await?, PersonId::new(&args.document));
    let data = records::export_person(&ctx, &person).await?;
    if data.is_empty() {
        return Err(Message::new("person-unknown").into());
    }

    if let Command::Export(_) = command {
        PrintableJson(io::stdout()).write_all(format!("{:#}\n", serde_json::Value::from(data)).as_bytes())?;
    } else {
        let rows = records::erase_person(&ctx, &person).await?;
        console.note(&console.words.t("person-erased").with("count", rows).to_string());
    }
    ctx.app.store.close().await;
    Ok(Outcome::Success)
}
