//! Clients that file, serve, take tickets and call them without pause.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use serde_json::json;

use crate::caller::Caller;
use crate::history::{self, Exchange};
use crate::support::desks::{CALL, FILE, ISSUE, SERVE, request};
use crate::support::{Database, Process};

const CLIENTS: u64 = 8;

/// The crowd stops by itself after this many writes from each client.
const MAX_WRITES: u32 = 20_000;

pub(crate) struct Crowd {
    caller: Arc<Caller>,
    stop: Arc<AtomicBool>,
    clients: Vec<JoinHandle<Vec<Exchange>>>,
}

impl Crowd {
    pub(crate) fn start(database: &Database, servers: &[&Process]) -> Self {
        let (caller, stop) = (Arc::new(Caller::new(database, servers)), Arc::<AtomicBool>::default());
        caller.client.open_round();
        caller.client.open_branch();

        let spawn = |seed| {
            let (caller, stop) = (caller.clone(), stop.clone());
            thread::spawn(move || work(&caller, &stop, seed))
        };
        let crowd = Self { clients: (0..CLIENTS).map(spawn).collect(), caller, stop };
        crowd.wait_for(50);
        crowd
    }

    /// Stops, empties both queues, and checks every answer that anyone got.
    pub(crate) fn check(mut self, database: &Database) {
        self.stop.store(true, Relaxed);
        let mut exchanges: Vec<_> = self.clients.drain(..).flat_map(|client| client.join().unwrap()).collect();
        for path in [SERVE, CALL] {
            let take = |turn| self.exchange(path, json!({}), format!("last-{turn}"));
            exchanges.extend((0..CLIENTS as u32 * MAX_WRITES).map(take).take_while(|exchange| exchange.status == 200));
        }

        history::check(&exchanges);
        for first in exchanges.iter().filter(|exchange| exchange.status != 409).step_by(20) {
            let again = self.exchange(first.path, first.body.clone(), first.key.clone());
            assert_eq!((again.status, &again.answer["id"]), (first.status, &first.answer["id"]), "{first:?}");
        }
        database.run(&["verify"]);
        println!("{} answers checked, {} of 503", exchanges.len(), self.unavailable());
    }
}

impl Deref for Crowd {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

fn work(caller: &Caller, stop: &AtomicBool, seed: u64) -> Vec<Exchange> {
    let mut random = fastrand::Rng::with_seed(seed);
    let write = |turn| {
        let key = format!("{seed}-{turn}");
        let (path, body) = match random.u8(..20) {
            0..7 => (FILE, request(&key, random.u32(300..400))),
            7..13 => (SERVE, json!({})),
            13..17 => (ISSUE, json!({"class": if random.u8(..3) == 0 { "senior" } else { "ordinary" }})),
            _ => (CALL, json!({})),
        };
        caller.exchange(path, body, key)
    };
    (0..MAX_WRITES).take_while(|_| !stop.load(Relaxed)).map(write).collect()
}
