//! `ventanilla verify` and `ventanilla rewind`

use std::io::{self, Write};

use ventanilla_app::{rfc3339, storage};
use ventanilla_store::places::Place;
use ventanilla_store::{Error, Store, ledger};

use super::database::Database;
use crate::console::{Console, Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct VerifyArgs {
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Args)]
pub(crate) struct RewindArgs {
    #[arg(long)]
    apply: bool,
    #[command(flatten)]
    database: Database,
}

fn name(place: &Place) -> String {
    format!("{}/{}", place.desk.name(), place.slug)
}

pub(super) async fn run(args: VerifyArgs, console: &Console) -> Result<Outcome, Failure> {
    match verify(&args.database, console).await {
        Err(Error::Corrupt(cause)) => {
            let _ = writeln!(io::stdout(), "{}", console.words.t("verify-damaged").with("cause", cause));
            Ok(Outcome::Found)
        }
        outcome => Ok(outcome?),
    }
}

pub(super) async fn rewind(args: RewindArgs, console: &Console) -> Result<Outcome, Failure> {
    let (store, words) = (Store::open_existing(&args.database.url).await?.migrated().await?, console.words);
    let ahead = ledger::ahead_of_clock(&store).await?;
    for (place, last) in &ahead {
        let rewound = storage::rewind(&store, place, args.apply).await?;
        let line = words.t("rewind-place").with("place", name(place)).with("last", rfc3339(*last));
        writeln!(io::stdout(), "{}", line.with("kept", rewound.kept).with("removed", rewound.removed))?;
    }
    let ending = match (ahead.is_empty(), args.apply) {
        (true, _) => "rewind-needless",
        (false, true) => "rewind-done",
        (false, false) => "rewind-preview",
    };
    console.note(&words.t(ending).with("now", rfc3339(store.now())).to_string());
    store.close().await;
    Ok(Outcome::Success)
}

async fn verify(database: &Database, console: &Console) -> Result<Outcome, Error> {
    let store = Store::open_existing(&database.url).await?;
    let (verifications, ahead) = (storage::verify(&store).await?, ledger::ahead_of_clock(&store).await?);
    let (words, causes) = (console.words, ventanilla_app::words(console.words.lang()));

    let mut report = String::new();
    for (place, fault) in verifications.iter().filter_map(|it| Some((&it.place, it.fault?))) {
        let line = words.t("verify-fault").with("place", name(place));
        report += &format!("{}\n", line.with("number", fault.number).with("cause", causes.t(fault.violation.0)));
    }
    for (place, last) in &ahead {
        report += &format!("{}\n", words.t("verify-ahead").with("place", name(place)).with("last", rfc3339(*last)));
    }

    let records = ventanilla_app::records::verify(&store).await?;
    for (place, number, code) in &records.faults {
        let line = code
            .as_ref()
            .map_or(words.t("verify-record-missing"), |code| words.t("verify-record-altered").with("code", code));
        report += &format!("{}\n", line.with("place", name(place)).with("number", *number));
    }
    if records.count > 0 {
        report += &format!(
            "{}\n",
            words.t("verify-records").with("count", records.count).with("faulty", records.faults.len())
        );
    }

    let is_ahead = |id| ahead.iter().any(|(place, _)| place.id == id);
    let faulty = verifications.iter().filter(|it| it.fault.is_some() || is_ahead(it.place.id)).count();
    let events: i64 = verifications.iter().map(|it| it.events).sum();
    let summary =
        words.t("verify-summary").with("faulty", faulty).with("places", verifications.len()).with("events", events);

    // The exit status is the verdict, whether or not anyone reads the report.
    let _ = writeln!(io::stdout(), "{report}{summary}");
    Ok(if faulty == 0 && records.faults.is_empty() { Outcome::Success } else { Outcome::Found })
}
