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
    let audits = ventanilla_web::verify(&Store::open_existing(&args.database.url).await?).await?;
    let (words, causes) = (console.words, ventanilla_web::words(console.words.lang()));

    let mut report = String::new();
    for (place, fault) in audits.iter().filter_map(|audit| Some((&audit.place, audit.fault?))) {
        let line = words.t("verify-fault").with("place", format!("{}/{}", place.desk.name(), place.slug));
        report += &format!("{}\n", line.with("number", fault.number).with("cause", causes.t(fault.violation.0)));
    }
    let faulty = audits.iter().filter(|audit| audit.fault.is_some()).count();
    let events: i64 = audits.iter().map(|audit| audit.events).sum();
    let summary = words.t("verify-summary").with("faulty", faulty).with("places", audits.len()).with("events", events);

    // The exit status is the verdict, whether or not anyone reads the report.
    let _ = writeln!(io::stdout(), "{report}{summary}");
    Ok(if faulty == 0 { Outcome::Success } else { Outcome::Found })
}
