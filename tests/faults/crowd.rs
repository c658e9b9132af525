//! Clients that file, serve, take tickets and call them without pause, and retry under the same key until answered.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::history::{self, Exchange};
use crate::support::desks::{CALL, FILE, ISSUE, SERVE, request};
use crate::support::{Client, Database, Process, eventually};

const CLIENTS: u64 = 8;

/// Longer than a server takes to answer 503, and shorter than a frozen one keeps its lock.
const PATIENCE: Duration = Duration::from_secs(4);

/// The crowd stops by itself after this many writes from each client.
const MAX_WRITES: u32 = 20_000;

pub(crate) struct Crowd {
    shared: Arc<Shared>,
    clients: Vec<JoinHandle<Vec<Exchange>>>,
}

struct Shared {
    client: Client,
    servers: Mutex<Vec<String>>,
    stop: AtomicBool,
    answered: AtomicUsize,
    unavailable: AtomicUsize,
}

impl Crowd {
    pub(crate) fn start(database: &Database, servers: &[&Process]) -> Self {
        let client = Client::with_patience(&servers[0].url, PATIENCE).token(&database.admin_token());
        client.open_round();
        client.open_branch();
        let (stop, answered, unavailable) = Default::default();
        let servers = Mutex::new(servers.iter().map(|server| server.url.clone()).collect());
        let shared = Arc::new(Shared { client, servers, stop, answered, unavailable });

        let spawn = |seed| {
            let shared = shared.clone();
            thread::spawn(move || shared.work(seed))
        };
        let crowd = Self { clients: (0..CLIENTS).map(spawn).collect(), shared };
        crowd.wait_for(50);
        crowd
    }

    pub(crate) fn go_to(&self, servers: &[&Process]) {
        *self.shared.servers.lock().unwrap() = servers.iter().map(|server| server.url.clone()).collect();
    }

    /// Waits until this many more writes have been answered.
    #[track_caller]
    pub(crate) fn wait_for(&self, answers: usize) {
        let target = self.shared.answered.load(Relaxed) + answers;
        eventually("answers", || (self.shared.answered.load(Relaxed) >= target).then_some(()));
    }

    /// How many times a server has answered 503.
    pub(crate) fn unavailable(&self) -> usize {
        self.shared.unavailable.load(Relaxed)
    }

    /// Stops, empties both queues, and checks every answer that anyone got.
    pub(crate) fn check(mut self, database: &Database) {
        self.shared.stop.store(true, Relaxed);
        let mut exchanges: Vec<_> = self.clients.drain(..).flat_map(|client| client.join().unwrap()).collect();
        for path in [SERVE, CALL] {
            let take = |turn| self.shared.exchange(path, json!({}), format!("last-{turn}"));
            exchanges.extend((0..CLIENTS as u32 * MAX_WRITES).map(take).take_while(|exchange| exchange.status == 200));
        }

        history::check(&exchanges);
        for first in exchanges.iter().filter(|exchange| exchange.status != 409).step_by(20) {
            let again = self.shared.exchange(first.path, first.body.clone(), first.key.clone());
            assert_eq!((again.status, &again.answer["id"]), (first.status, &first.answer["id"]), "{first:?}");
        }
        database.run(&["verify"]);
        println!("{} answers checked, {} of 503", exchanges.len(), self.unavailable());
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.shared.stop.store(true, Relaxed);
    }
}

impl Shared {
    fn work(&self, seed: u64) -> Vec<Exchange> {
        let mut random = fastrand::Rng::with_seed(seed);
        let write = |turn| {
            let key = format!("{seed}-{turn}");
            let (path, body) = match random.u8(..20) {
                0..7 => (FILE, request(&key, random.u32(300..400))),
                7..13 => (SERVE, json!({})),
                13..17 => (ISSUE, json!({"class": if random.u8(..3) == 0 { "senior" } else { "ordinary" }})),
                _ => (CALL, json!({})),
            };
            self.exchange(path, body, key)
        };
        (0..MAX_WRITES).take_while(|_| !self.stop.load(Relaxed)).map(write).collect()
    }

    fn exchange(&self, path: &'static str, body: Value, key: String) -> Exchange {
        let asked = Instant::now();
        let reply = eventually("an answer", || {
            let server = fastrand::choice(self.servers.lock().unwrap().clone())?;
            let reply = self
                .client
                .at(&server)
                .key(&key)
                .send("POST", path, "application/json", body.to_string().into())
                .ok()?;
            if reply.status == 503 {
                assert!(!reply.header("retry-after").is_empty());
                self.unavailable.fetch_add(1, Relaxed);
                return None;
            }
            Some(reply)
        });
        self.answered.fetch_add(1, Relaxed);
        let answer = if reply.status == 204 { Value::Null } else { reply.json() };
        Exchange { path, key, body, status: reply.status, answer, asked, answered: Instant::now() }
    }
}
