//! `ventanilla verify`

use std::io::{self, Write};

use ventanilla_store::Store;

use super::database::Database;
use crate::console::{Console, Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    database: Database,
}

pub(super) async fn run(args: Args, console: &Console) -> Result<Outcome, Failure> {
    let verifications = ventanilla_app::records::verify(&Store::open_existing(&args.database.url).await?).await?;
    let (words, causes) = (console.words, ventanilla_app::words(console.words.lang()));

    let mut report = String::new();
    for (place, fault) in verifications.iter().filter_map(|it| Some((&it.place, it.fault?))) {
        let line = words.t("verify-fault").with("place", format!("{}/{}", place.desk.name(), place.slug));
        report += &format!("{}\n", line.with("number", fault.number).with("cause", causes.t(fault.violation.0)));
    }
    let faulty = verifications.iter().filter(|it| it.fault.is_some()).count();
    let events: i64 = verifications.iter().map(|it| it.events).sum();
    let summary =
        words.t("verify-summary").with("faulty", faulty).with("places", verifications.len()).with("events", events);

    // The exit status is the verdict, whether or not anyone reads the report.
    let _ = writeln!(io::stdout(), "{report}{summary}");
    Ok(if faulty == 0 { Outcome::Success } else { Outcome::Found })
}
