//! Each heavy job at a tenth of its size and in full, on both databases, while another office's kiosk goes on working.
//!
//! It needs Linux and PostgreSQL. Words after `--` choose jobs and databases by name. It fails if a window stalls.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

#[path = "../campus/mod.rs"]
mod campus;
#[path = "../connection/mod.rs"]
mod connection;
#[path = "../gradebooks/mod.rs"]
mod gradebooks;
mod grades;
mod line;
mod seats;
#[path = "../../tests/support/mod.rs"]
mod support;
mod windows;

use std::net::TcpListener;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use support::{Client, Database, Postgres, Process};
use windows::Waits;

const KIOSK_LIMIT: Duration = Duration::from_secs(1);
const DISPLAY_LIMIT: Duration = Duration::from_millis(100);
const HEALTH_LIMIT: Duration = Duration::from_millis(100);

/// The work to be timed. If it makes calls, it gives the 99th percentile of their time to reach the display.
type Work = Box<dyn FnOnce(&Office<'_>) -> Option<Duration>>;

/// Sets up what a job of this size needs.
type Prepare = fn(&Office<'_>, usize) -> Work;

const JOBS: [(&str, usize, Prepare); 15] = [
    ("wide-csv", 300_000, grades::wide_csv),
    ("hand-in-together", 200, grades::hand_in_together),
    ("hand-in-one-by-one", 200, grades::hand_in_one_by_one),
    ("professors", 20, grades::professors_at_once),
    ("photographs", 200, grades::photographs),
    ("closing", 200, grades::closing),
    ("roster", 60_000, seats::roster),
    ("import", 200_000, seats::import),
    ("publish", 300_000, seats::publish),
    ("csv-exports", 200_000, seats::csv_exports),
    ("xlsx-exports", 200_000, seats::xlsx_exports),
    ("retention", 200_000, seats::retention),
    ("offers", 50_000, seats::offers),
    ("hard-timetables", 20, seats::hard_timetables),
    ("phones", 10_000, line::phones),
];

struct Office<'a> {
    database: &'a Database,
    server: Process,
    admin: Client,
}

impl<'a> Office<'a> {
    /// `mail` never answers. With it, the server queues every letter that a real one would.
    fn open(database: &'a Database, mail: &TcpListener) -> Self {
        let smtp = format!("smtp://{}", mail.local_addr().unwrap());
        let token = database.admin_token();
        let server = Process::serve(database, &["--smtp-url", &smtp, "--mail-from", "office@example.org"]);
        let admin = Client::with_patience(&server.url, Duration::from_secs(600)).token(&token);
        Self { database, server, admin }
    }
}

/// Runs `work` for each item, all at once.
fn at_once<T: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    let work = &work;
    thread::scope(|scope| items.into_iter().for_each(|item| drop(scope.spawn(move || work(item)))));
}

fn main() -> ExitCode {
    rlimit::increase_nofile_limit(20_000).unwrap();
    let words: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let chosen = |names: Vec<&'static str>| {
        let named: Vec<_> = names.iter().copied().filter(|name| words.iter().any(|word| word == name)).collect();
        if named.is_empty() { names } else { named }
    };
    let (jobs, mut stalled) = (chosen(JOBS.map(|(name, ..)| name).into()), false);
    for engine in chosen(vec!["sqlite", "postgres"]) {
        for (name, size, prepare) in JOBS.into_iter().filter(|(name, ..)| jobs.contains(name)) {
            for size in [size / 10, size] {
                // A new server for each, so that no table has been analysed.
                let postgres = (engine == "postgres").then(Postgres::start);
                let database = postgres.as_ref().map_or_else(Database::sqlite, Postgres::database);
                print!("{engine}, {name}, {size}: ");
                stalled |= !run(&database, prepare, size);
            }
        }
    }
    if stalled { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Says whether the windows kept within their limits.
fn run(database: &Database, prepare: Prepare, size: usize) -> bool {
    let mail = TcpListener::bind("127.0.0.1:0").unwrap();
    let office = Office::open(database, &mail);
    office.admin.open_branch();
    let work = prepare(&office, size);
    drop(office);

    // The peak memory of a new process is the job's alone, and it also has to load the round or the branch.
    let office = Office::open(database, &mail);
    let (display, Waits { job, kiosk, health }) = windows::watch(&office.admin, || work(&office));
    let is_kept = kiosk <= KIOSK_LIMIT && health <= HEALTH_LIMIT && display.is_none_or(|it| it <= DISPLAY_LIMIT);
    println!(
        "{:.2} s, {:.0} MiB; longest wait of the kiosk {} ms, of /healthz {} ms{}{}",
        job.as_secs_f64(),
        office.server.mib("VmHWM"),
        kiosk.as_millis(),
        health.as_millis(),
        display.map_or(String::new(), |it| format!(", of the display {} ms", it.as_millis())),
        if is_kept { "" } else { "  STALLED" },
    );
    drop(office);
    database.run(&["verify"]);
    is_kept
}
