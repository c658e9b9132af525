//! A kiosk and a monitor that keep asking while a job runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::Client;
use crate::support::desks::ISSUE;

const KIOSK_GAP: Duration = Duration::from_millis(200);
const HEALTH_GAP: Duration = Duration::from_millis(20);

/// What a job leaves for the server to do by itself must not stall a window either.
const AFTERMATH: Duration = Duration::from_secs(2);

const LONGEST_JOB: Duration = Duration::from_secs(600);

/// How long the job took, and the longest wait of each window.
pub(crate) struct Waits {
    pub(crate) job: Duration,
    pub(crate) kiosk: Duration,
    pub(crate) health: Duration,
}

/// Panics if a window gets no answer to what it asked.
pub(crate) fn watch<T>(client: &Client, job: impl FnOnce() -> T) -> (T, Waits) {
    let (done, start) = (AtomicBool::new(false), Instant::now());
    let longest_wait = |gap: Duration, ask: &dyn Fn()| {
        let mut longest = Duration::ZERO;
        while !done.load(Ordering::Relaxed) && start.elapsed() < LONGEST_JOB {
            let asked = Instant::now();
            ask();
            longest = longest.max(asked.elapsed());
            thread::sleep(gap.saturating_sub(asked.elapsed()));
        }
        longest
    };
    // With 10,000 people ahead, the right answer may be that the day is full.
    let take_ticket = || assert!(matches!(client.post(ISSUE, json!({"class": "ordinary"})).status, 201 | 409));
    thread::scope(|scope| {
        let kiosk = scope.spawn(|| longest_wait(KIOSK_GAP, &take_ticket));
        let health = scope.spawn(|| longest_wait(HEALTH_GAP, &|| drop(client.get("/healthz").expect(200))));
        let stop = Stop(&done);
        let (answer, job) = (job(), start.elapsed());
        thread::sleep(AFTERMATH);
        drop(stop);
        (answer, Waits { job, kiosk: kiosk.join().unwrap(), health: health.join().unwrap() })
    })
}

/// Stops the windows, also if the job panics.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
