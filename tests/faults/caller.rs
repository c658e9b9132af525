//! A client that sends each write again, under the same key, until some server answers it.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::history::Exchange;
use crate::support::{Client, Database, Process, eventually};

/// Longer than a server takes to answer 503, and shorter than a frozen one keeps its lock.
const PATIENCE: Duration = Duration::from_secs(4);

pub(crate) struct Caller {
    pub(crate) client: Client,
    servers: Mutex<Vec<String>>,
    answered: AtomicUsize,
    unavailable: AtomicUsize,
}

impl Caller {
    pub(crate) fn new(database: &Database, servers: &[&Process]) -> Self {
        let client = Client::with_patience(&servers[0].url, PATIENCE).token(&database.admin_token());
        let caller = Self { client, servers: Mutex::default(), answered: 0.into(), unavailable: 0.into() };
        caller.go_to(servers);
        caller
    }

    pub(crate) fn go_to(&self, servers: &[&Process]) {
        *self.servers.lock().unwrap() = servers.iter().map(|server| server.url.clone()).collect();
    }

    /// Waits until this many more writes have been answered.
    #[track_caller]
    pub(crate) fn wait_for(&self, answers: usize) {
        let target = self.answered.load(Relaxed) + answers;
        eventually("answers", || (self.answered.load(Relaxed) >= target).then_some(()));
    }

    /// How many times a server has answered 503.
    pub(crate) fn unavailable(&self) -> usize {
        self.unavailable.load(Relaxed)
    }

    pub(crate) fn exchange(&self, path: &'static str, body: Value, key: String) -> Exchange {
        let asked = Instant::now();
        let reply = eventually("an answer", || {
            let server = fastrand::choice(self.servers.lock().unwrap().clone())?;
            let client = self.client.at(&server).key(&key);
            let reply = client.send("POST", path, "application/json", body.to_string()).ok()?;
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

    /// Runs `work` once for each of `clients`, all at once, and kills the server every few answers until they finish.
    pub(crate) fn under_kills<T: Send>(
        &self,
        database: &Database,
        mut server: Process,
        clients: usize,
        work: impl Fn(usize) -> Vec<T> + Sync,
    ) -> (Process, Vec<T>) {
        let (work, mut random, mut kills) = (&work, fastrand::Rng::with_seed(9), 0);
        thread::scope(|scope| {
            let clients: Vec<_> = (0..clients).map(|client| scope.spawn(move || work(client))).collect();
            loop {
                let (target, is_done) = (self.answered.load(Relaxed) + random.usize(1..30), || {
                    clients.iter().all(|client| client.is_finished())
                });
                eventually("answers", || (self.answered.load(Relaxed) >= target || is_done()).then_some(()));
                if is_done() {
                    break;
                }
                drop(server);
                self.go_to(&[]);
                server = Process::serve(database, &[]);
                self.go_to(&[&server]);
                kills += 1;
            }
            assert!(kills > 0, "the work ended before any kill");
            (server, clients.into_iter().flat_map(|client| client.join().unwrap()).collect())
        })
    }
}
