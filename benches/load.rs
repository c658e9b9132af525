//! The server under load, each figure beside its floor. It needs Linux, `sqlite3` and PostgreSQL with `pgbench`.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod connection;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, Instant};

use connection::Connection;
use serde_json::json;
use support::desks::{CALL, FILE, ISSUE, SERVE, request};
use support::{Database, Postgres, Process, succeed};
use tokio::task::JoinSet;
use tokio::time::timeout;

const RUN: Duration = Duration::from_secs(5);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let wanted =
        |name: &str| std::env::args().skip(1).find(|arg| !arg.starts_with('-')).is_none_or(|only| only == name);
    rlimit::increase_nofile_limit(20_000).unwrap();
    if wanted("sqlite") {
        filing_on_sqlite().await;
    }
    if wanted("postgres") {
        filing_on_postgres().await;
    }
    if wanted("live") {
        live_pages().await;
    }
    if wanted("overload") {
        past_capacity().await;
    }
}

async fn filing_on_sqlite() {
    const COMMITS: usize = 10_000;
    let database = Database::sqlite();
    let script = database.folder().join("floor.sql");
    let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (text TEXT);\n";
    fs::write(&script, setup.to_owned() + &"INSERT INTO rows VALUES ('one row');\n".repeat(COMMITS)).unwrap();
    let start = Instant::now();
    succeed(Command::new("sqlite3").arg(database.folder().join("floor.db")).stdin(File::open(script).unwrap()));
    let floor = COMMITS as f64 / start.elapsed().as_secs_f64();

    let rate = filing_rate(&database, &[Process::serve(&database, &[])]).await;
    println!(
        "SQLite: {rate:.0} requests/s from 64 clients; its own one-row commits {floor:.0}/s; {:.1}×",
        rate / floor
    );
}

async fn filing_on_postgres() {
    let postgres = Postgres::start();
    postgres.query("CREATE TABLE shared AS SELECT 0 AS count");
    let script = std::env::temp_dir().join(format!("ventanilla-pgbench-{}.sql", postgres.port));
    fs::write(&script, "UPDATE shared SET count = count + 1;").unwrap();
    let mut pgbench = postgres.tool("pgbench");
    let report = succeed(pgbench.args(["-n", "-c", "16", "-j", "2", "-T", "5", "-f"]).arg(&script).arg(postgres.url()));
    fs::remove_file(script).unwrap();
    let floor: f64 = report.split("tps = ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();

    let database = std::thread::scope(|scope| scope.spawn(|| postgres.database()).join().unwrap());
    let rate = filing_rate(&database, &[(); 2].map(|()| Process::serve(&database, &[]))).await;
    println!("PostgreSQL: {rate:.0} requests/s on two servers; pgbench on one row {floor:.0}/s; {:.1}×", rate / floor);
}

/// 64 clients file into one round, each request under a key of its own.
async fn filing_rate(database: &Database, servers: &[Process]) -> f64 {
    let token = database.admin_token();
    servers[0].client().token(&token).open_round();
    let (start, mut clients) = (Instant::now(), JoinSet::new());
    for (client, server) in (0..64).zip(servers.iter().cycle()) {
        let (mut connection, token) = (Connection::open(server).await, token.clone());
        clients.spawn(async move {
            let mut filed = 0;
            while start.elapsed() < RUN {
                let document = format!("{client}-{filed}");
                let headers = format!("authorization: Bearer {token}\r\nidempotency-key: {document}");
                let (status, _) = connection.post(FILE, &headers, &request(&document, filed % 500).to_string()).await;
                assert_eq!(status, 201);
                filed += 1;
            }
            filed
        });
    }
    let filed: u32 = clients.join_all().await.into_iter().sum();
    let rate = f64::from(filed) / start.elapsed().as_secs_f64();
    database.run(&["verify"]);
    rate
}

/// 5,000 people follow their own tickets, and one call moves them all up.
async fn live_pages() {
    let database = Database::sqlite();
    let server = Process::serve(&database, &[]);
    let staff = server.client().token(&database.admin_token());
    staff.open_branch();
    let ticket = || staff.post(ISSUE, json!({"class": "ordinary"})).expect(201).json();
    let tickets: Vec<_> = (0..5000).map(|_| ticket()["link"].as_str().unwrap().replace(&server.url, "")).collect();

    let mut pages = Vec::new();
    for path in tickets {
        pages.push(Connection::follow(&server, &path).await);
    }
    tokio::time::sleep(Duration::from_secs(1)).await;

    let (start, mut waiting) = (Instant::now(), JoinSet::new());
    staff.post(CALL, json!({})).expect(200);
    for mut page in pages {
        waiting.spawn(async move {
            page.next_update().await;
            page
        });
    }
    let pages = timeout(Duration::from_secs(30), waiting.join_all()).await.unwrap();
    let (millis, mib) = (start.elapsed().as_millis(), server.mib("VmHWM"));
    println!("live: {} pages all saw a call within {millis} ms; peak {mib:.0} MiB", pages.len());
}

/// 4,000 clients press one round's writer, which takes 1,024. The round is empty, so nothing but the load uses memory.
async fn past_capacity() {
    let database = Database::sqlite();
    let server = Process::serve(&database, &[]);
    let token = database.admin_token();
    server.client().token(&token).open_round();
    let mut connections = Vec::new();
    for _ in 0..4000 {
        connections.push(Connection::open(&server).await);
    }

    let (start, mut clients) = (Instant::now(), JoinSet::new());
    for (client, mut connection) in connections.into_iter().enumerate() {
        let token = token.clone();
        clients.spawn(async move {
            let (mut answered, mut refused) = (0, 0);
            while start.elapsed() < 8 * RUN {
                let headers = format!("authorization: Bearer {token}\r\nidempotency-key: {client}-{answered}");
                match connection.post(SERVE, &headers, "").await {
                    (204, _) => answered += 1,
                    (429 | 503, true) => refused += 1,
                    other => panic!("status and whether it had Retry-After: {other:?}"),
                }
            }
            (answered, refused)
        });
    }
    let mut memory = Vec::new();
    for _ in 0..8 {
        tokio::time::sleep(RUN - Duration::from_millis(100)).await;
        memory.push(server.mib("VmRSS").round());
    }
    let counts = clients.join_all().await;
    let (answered, refused): (u32, u32) = counts.iter().fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
    println!("overload: {answered} answered, {refused} refused with Retry-After; MiB every five seconds: {memory:?}");
}
