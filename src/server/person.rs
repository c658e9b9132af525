//! `ventanilla person`

use std::io::{self, Write};

use ventanilla_app::Context;
use ventanilla_app::privacy::Dossier;
use ventanilla_sheets::text::PrintableJson;
use ventanilla_sheets::words::Message;

use super::database::Database;
use crate::console::{Console, Failure, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum PersonCommand {
    Export(PersonArgs),
    Erase {
        #[command(flatten)]
        args: PersonArgs,
        #[arg(long)]
        preview: bool,
        #[arg(long)]
        drop_registrar_tasks: bool,
    },
}

#[derive(clap::Args)]
pub(crate) struct PersonArgs {
    #[arg(value_name = "DOCUMENT")]
    document: String,
    #[command(flatten)]
    database: Database,
}

pub(super) async fn run(command: PersonCommand, console: &Console) -> Result<Outcome, Failure> {
    let (PersonCommand::Export(args) | PersonCommand::Erase { args, .. }) = &command;
    let ctx = Context { words: ventanilla_app::words(console.words.lang()), ..args.database.context().await? };
    let dossier = Dossier::of(&ctx, &args.document).await?;

    if let PersonCommand::Erase { preview, drop_registrar_tasks, .. } = command {
        describe(&ctx, &dossier, console);
        if !preview {
            if !dossier.lost_tasks.is_empty() && !drop_registrar_tasks {
                return Err(Message::new("person-tasks-pending").into());
            }
            let rows = dossier.erase(&ctx, drop_registrar_tasks).await?;
            console.note(&console.words.t("person-erased").with("count", rows).to_string());
        }
    } else {
        let json = serde_json::Value::from(dossier.records);
        PrintableJson(io::stdout()).write_all(format!("{json:#}\n").as_bytes())?;
    }
    ctx.app.close().await;
    Ok(Outcome::Success)
}

fn describe(ctx: &Context, dossier: &Dossier, console: &Console) {
    dossier.who().iter().for_each(|person| console.note(person));
    for effect in dossier.effects.iter().chain(&dossier.lost_tasks).chain(&dossier.doubt()) {
        console.note(&ctx.say(effect));
    }
}
