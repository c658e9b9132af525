//! How many tickets a second the server issues across 50 branches, and how soon a call reaches the wall display.
//! It uses SQLite, or PostgreSQL if `VENTANILLA_TEST_POSTGRES` names one.

#![allow(clippy::unwrap_used, reason = "a wrong answer ends the benchmark")]

#[path = "../tests/support/mod.rs"]
mod support;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use support::{Client, Database, Process};

const BRANCHES: usize = 50;
const KIOSKS: usize = 50;
const WAITING: usize = 2000;
const FILLING_LIMIT: Duration = Duration::from_secs(30);

const STEADY_TICKETS_A_SECOND: u32 = 1000;
const CALLS: usize = 500;
const CALLING_LIMIT: Duration = Duration::from_secs(20);

struct Load {
    client: Client,
    issued: AtomicUsize,
}

impl Load {
    fn issue(&self) {
        let serial = self.issued.fetch_add(1, Ordering::Relaxed);
        let class = if serial % 7 < 2 { "senior" } else { "ordinary" };
        let path = format!("/api/v1/branches/b{}/tickets", serial % BRANCHES);
        self.client.post(&path, json!({"class": class})).expect(201);
    }

    fn issued(&self) -> usize {
        self.issued.load(Ordering::Relaxed)
    }

    /// Issues tickets as fast as they are answered, until this many wait at each branch.
    fn fill(&self, waiting: usize, limit: Duration) {
        let (before, start) = (self.issued(), Instant::now());
        thread::scope(|scope| {
            for _ in 0..KIOSKS {
                scope.spawn(|| {
                    while self.issued() < waiting * BRANCHES && start.elapsed() < limit {
                        self.issue();
                    }
                });
            }
        });
        let rate = (self.issued() - before) as f64 / start.elapsed().as_secs_f64();
        println!(
            "{rate:.0} tickets a second, from {} to {} waiting a branch",
            before / BRANCHES,
            self.issued() / BRANCHES
        );
    }

    /// One kiosk's share of the steady rate.
    fn trickle(&self, kiosk: usize, done: &AtomicBool) {
        let gap = Duration::from_secs(1) / STEADY_TICKETS_A_SECOND;
        let mut due = Instant::now() + gap * kiosk as u32;
        while !done.load(Ordering::Relaxed) && self.issued() < 2 * WAITING * BRANCHES {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            self.issue();
            due += gap * KIOSKS as u32;
        }
    }

    /// From sending "next" until the branch's display has that call, with every branch's display open.
    fn time_calls(&self) -> Vec<Duration> {
        let display = |branch| self.client.live(&format!("/line/b{branch}/display/live"));
        let (mut displays, start): (Vec<_>, _) = ((0..BRANCHES).map(display).collect(), Instant::now());
        let time_call = |call: usize| {
            let (branch, sent) = (call % BRANCHES, Instant::now());
            let called = self.client.post(&format!("/api/v1/branches/b{branch}/counters/1/next"), json!({}));
            displays[branch].until(&format!("data-call=\"{}-", called.expect(200).json()["id"]));
            sent.elapsed()
        };
        (0..CALLS).take_while(|_| start.elapsed() < CALLING_LIMIT).map(time_call).collect()
    }

    fn call_under_load(&self) -> usize {
        let (before, start, done) = (self.issued(), Instant::now(), &AtomicBool::new(false));
        let mut times = thread::scope(|scope| {
            (0..KIOSKS).for_each(|kiosk| drop(scope.spawn(move || self.trickle(kiosk, done))));
            let times = scope.spawn(|| self.time_calls()).join();
            done.store(true, Ordering::Relaxed);
            times.unwrap()
        });
        let rate = (self.issued() - before) as f64 / start.elapsed().as_secs_f64();
        times.sort();
        let [median, p99] = [50, 99].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
        println!("call to display beside {rate:.0} tickets a second: median {median:.1?}, 99th percentile {p99:.1?}");
        times.len()
    }
}

fn main() {
    let database = Database::new();
    let token = database.admin_token();
    let server = Process::serve(&database, &[]);
    let load = Load { client: server.client().token(&token), issued: AtomicUsize::new(0) };
    for branch in 0..BRANCHES {
        let branch = json!({
            "slug": format!("b{branch}"), "name": "Branch", "time_zone": support::zone_near_noon(),
            "opens": "00:00", "closes": "24:00", "counters": 20, "service_minutes": 1,
        });
        load.client.post("/api/v1/branches", branch).expect(201);
    }

    load.fill(WAITING * 9 / 10, FILLING_LIMIT);
    load.fill(WAITING, FILLING_LIMIT / 6);
    let called = load.call_under_load();
    println!("{:.0} MiB at the peak", server.mib("VmHWM"));

    let waiting = |branch| load.client.get(&format!("/api/v1/branches/b{branch}")).json()["waiting"].as_u64().unwrap();
    assert_eq!((0..BRANCHES).map(waiting).sum::<u64>(), (load.issued() - called) as u64);
    database.run(&["verify"]);
}
