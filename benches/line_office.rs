//! How long a year of one branch takes to read for a report, and what the head office's page costs with 200 branches.
//! It calls the operations behind those pages on SQLite, with a clock that it sets. All of its people are made up.

#![allow(clippy::unwrap_used, reason = "a wrong answer ends the benchmark")]

use std::time::Instant;

use ventanilla_app::line::branches;
use ventanilla_app::line::calendar::{Calendar, Opening};
use ventanilla_app::line::head_office::{BranchOverview, branches_of};
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::reports::history;
use ventanilla_app::line::writer::write;
use ventanilla_app::{AppConfig, Context, Zone};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, DAY, HOUR, Promise, ServiceId, Settings, Summary};
use ventanilla_store::Store;

const DAYS: i64 = 300;
const TICKETS_A_DAY: usize = 400;
const BRANCHES: usize = 200;
const WAITING: usize = 20;
/// The page is drawn this many times a minute.
const DRAWS: u32 = 2;

async fn branch(ctx: &Context, slug: &str) -> Context {
    let opening = Opening::new("08:00".parse().unwrap(), "16:00".parse().unwrap()).unwrap();
    let profile = BranchProfile::new(Calendar::new(Zone::default(), [Some(opening); 7]));
    let settings = Settings { counters: 4, ..Settings::default() };
    ctx.at(branches::open(ctx, ctx.write_ctx(), slug, slug, profile, settings).await.unwrap()).await.unwrap()
}

async fn work(ctx: &Context, served: usize, waiting: usize) {
    let people = write(ctx, ctx.write_ctx(), move |tx, _| {
        for person in 0..served + waiting {
            let class = if person % 3 == 0 { Class::Senior } else { Class::Ordinary };
            tx.decide(Command::Issue { service: ServiceId(0), class, promise: Some(Promise::at(tx.now())) })?;
            if person < served {
                tx.decide(Command::Next(1))?;
            }
        }
        Ok(())
    });
    people.await.unwrap();
}

async fn measure(url: &str) {
    let store = Store::open(url).await.unwrap();
    let app = ventanilla_app::storage::open(store.clone(), AppConfig::new(ventanilla_web::path_to)).await.unwrap();
    let morning = |day: i64| store.clock().set(Moment((20_000 + day) * DAY + 9 * HOUR));
    let ctx = Context::system(&app).await.unwrap();
    morning(0);
    let old = branch(&ctx, "old").await;
    for day in 0..DAYS {
        morning(day);
        work(&old, TICKETS_A_DAY, 0).await;
    }
    let start = Instant::now();
    let past = history::read(&old, None, None).await.unwrap();
    let came = Summary::of(past.visits().map(|(_, visit)| visit), store.now()).came;
    println!("{came} tickets of {DAYS} days read and totalled in {:.2?}", start.elapsed());

    for number in 1..BRANCHES {
        work(&branch(&ctx, &format!("b{number}")).await, 0, WAITING).await;
    }
    let start = Instant::now();
    for branch in branches_of(&ctx, &[]).await.unwrap() {
        assert!(BranchOverview::of(&branch).await.unwrap().is_open);
    }
    println!("{BRANCHES} branches, an hour after opening: {:.2?} a minute", start.elapsed() * DRAWS);
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    tokio::runtime::Runtime::new()
        .unwrap()
        .block_on(measure(&format!("sqlite://{}", folder.path().join("bench.db").display())));
}
