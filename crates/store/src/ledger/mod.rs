//! Append-only sequences of events, one for each round or branch, with their current state in memory.
//!
//! Each sequence has one writer, which takes all waiting writes and commits them together (`writer`). A write sees the
//! state and records events through a [`LedgerTransaction`]. Answers, reads and watchers only ever see committed state.

mod chain;
mod rewind;
mod transaction;
mod verify;
mod writer;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use chain::Recorded;
use chain::{Head, Loaded};
use futures_util::future::BoxFuture;
pub use rewind::{Rewound, ahead_of_clock, rewind};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{RwLock, RwLockReadGuard, watch};
use transaction::Batch;
pub use transaction::{Fork, LedgerTransaction};
use ventanilla_rules::ledger::{Moment, Sequence};
pub use verify::{Fault, Verification, verify};
use writer::Writer;

use crate::database::connect::Engine;
use crate::places::{self, Desk};
use crate::sql::sql;
use crate::{Error, PlaceId, Result, Store, WriteContext};

/// A sequence that nobody has used for this long leaves memory.
const IDLE: Duration = Duration::from_secs(30 * 60);

/// The sequences of one desk. `R` is what a write may be refused with.
pub struct Ledger<S, R> {
    store: Store,
    desk: Desk,
    shared_writer: Option<Arc<Writer<S, R>>>,
    open: Mutex<HashMap<PlaceId, InUse<S, R>>>,
}

struct InUse<S, R> {
    sequence: Arc<OpenSequence<S, R>>,
    since: Instant,
}

/// One sequence in memory.
struct OpenSequence<S, R> {
    store: Store,
    place: PlaceId,
    /// Locked for writing from the first decision of a batch until its commit. `None` must be loaded again.
    loaded: RwLock<Option<Loaded<S>>>,
    writer: Arc<Writer<S, R>>,
    /// The number of the last committed event that this process has seen.
    changes: watch::Sender<i64>,
}

impl<S: Sequence + Clone, R: From<Error> + Send + 'static> Ledger<S, R> {
    pub fn new(store: &Store, desk: Desk) -> Self {
        let shared_writer = matches!(*store.engine, Engine::Sqlite(_)).then(|| Writer::new(store));
        Self { store: store.clone(), desk, shared_writer, open: Mutex::default() }
    }

    /// Creates a place together with its first events, and returns its id.
    pub async fn create(
        &self,
        write_ctx: WriteContext,
        slug: &str,
        name: &str,
        settings: serde_json::Value,
        first: impl FnOnce(&mut LedgerTransaction<'_, S>) -> Result<(), R> + Send,
    ) -> Result<PlaceId, R> {
        let create = async |tx: &mut crate::Tx| {
            let place = places::create(tx, self.desk, slug, name, &settings).await?.id;
            self.start(tx, place, write_ctx.actor, first).await.map(|()| place)
        };
        self.store.idempotent(write_ctx, create).await
    }

    /// Makes the first write of a place that `tx` has just created.
    pub async fn start(
        &self,
        tx: &mut crate::Tx,
        place: PlaceId,
        actor: crate::Actor,
        first: impl FnOnce(&mut LedgerTransaction<'_, S>) -> Result<(), R> + Send,
    ) -> Result<(), R> {
        let (mut loaded, settings) = (Loaded::<S>::after(0), places::lock(tx, place).await?.settings);
        let mut batch = Batch::new(place, tx.now(), settings);
        first(&mut batch.transaction(&mut loaded, actor))?;
        Ok(batch.save(tx, &loaded).await?)
    }

    /// Runs `write` under the sequence's lock, and answers once what it recorded is durable.
    ///
    /// If the idempotency key was used before, `write` does not run and its first answer comes back. That answer is kept
    /// for two days, so it should be an id rather than personal data or a secret. Events that `write` decided before
    /// it refused are committed all the same.
    pub async fn write<T: Serialize + DeserializeOwned>(
        &self,
        place: PlaceId,
        write_ctx: WriteContext,
        write: impl FnOnce(&mut LedgerTransaction<'_, S>) -> Result<T, R> + Send + 'static,
    ) -> Result<T, R> {
        let run = |tx: &mut LedgerTransaction<'_, S>| Ok(serde_json::to_string(&write(tx)?).map_err(Error::from)?);
        let answer = self.sequence(place).submit(write_ctx, Box::new(run)).await?;
        Ok(serde_json::from_str(&answer).map_err(Error::from)?)
    }

    /// Looks at the state, with everything that any server has committed. Writers wait meanwhile, so be brief.
    pub async fn read<T>(&self, place: PlaceId, read: impl FnOnce(&S, Moment) -> T) -> Result<T> {
        let sequence = self.sequence(place);
        sequence.read(self.last_number(place).await?, read).await
    }

    /// The same state, to look at for as long as needed. No writer waits, but the next one has to copy it.
    pub async fn snapshot(&self, place: PlaceId) -> Result<Arc<S>> {
        Ok(self.loaded(place).await?.state)
    }

    pub async fn fork(&self, place: PlaceId) -> Result<Fork<S>> {
        let settings = places::get(&self.store, place).await?.settings;
        Ok(Fork::new(self.loaded(place).await?, Batch::new(place, self.store.now(), settings)))
    }

    /// Follows a sequence as it changes.
    pub fn watch(&self, place: PlaceId) -> Watch<S, R> {
        let sequence = self.sequence(place);
        Watch { changes: sequence.changes.subscribe(), sequence }
    }

    /// Up to `limit` events, oldest first, from the one that follows number `after`.
    pub async fn history(&self, place: PlaceId, after: i64, limit: i64) -> Result<Vec<Recorded<S::Event>>> {
        chain::events(&self.store, place, after, limit).await?.iter().map(|stored| stored.parse()).collect()
    }

    /// The number of the last event.
    pub async fn last_number(&self, place: PlaceId) -> Result<i64> {
        Ok(Head::read(&self.store, place).await?.number)
    }

    /// To be called a few times a second. Tells watchers of other servers' writes, lets idle sequences go, and returns
    /// the places at which time alone has changed something, so that the desk can send each its tick.
    pub async fn poll(&self) -> Result<Vec<PlaceId>> {
        let heads = sql("SELECT id, last_number, due_at FROM places WHERE desk = $1 AND archived_at IS NULL");
        let heads: Vec<(PlaceId, i64, Option<Moment>)> = heads.bind(self.desk).all(&self.store).await?;

        let mut open = lock(&self.open);
        open.retain(|_, used| Arc::strong_count(&used.sequence) > 1 || used.since.elapsed() < IDLE);
        for (place, last, _) in &heads {
            if let Some(used) = open.get(place) {
                used.sequence.announce(*last);
            }
        }
        let now = self.store.now();
        let is_due = |due: Moment| due <= now && !self.store.clock().doubts(due);
        Ok(heads.into_iter().filter(|(.., due)| due.is_some_and(is_due)).map(|(place, ..)| place).collect())
    }

    async fn loaded(&self, place: PlaceId) -> Result<Loaded<S>> {
        let sequence = self.sequence(place);
        sequence.with_loaded(self.last_number(place).await?, Loaded::clone).await
    }

    fn sequence(&self, place: PlaceId) -> Arc<OpenSequence<S, R>> {
        let mut open = lock(&self.open);
        let used = open.entry(place).or_insert_with(|| {
            let writer = self.shared_writer.clone().unwrap_or_else(|| Writer::new(&self.store));
            InUse { sequence: OpenSequence::new(&self.store, place, writer), since: Instant::now() }
        });
        used.since = Instant::now();
        used.sequence.clone()
    }
}

impl<S: Sequence + Clone, R: Send + 'static> OpenSequence<S, R> {
    fn new(store: &Store, place: PlaceId, writer: Arc<Writer<S, R>>) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            place,
            loaded: RwLock::new(None),
            writer,
            changes: watch::Sender::new(0),
        })
    }

    async fn read<T>(&self, last: i64, read: impl FnOnce(&S, Moment) -> T) -> Result<T> {
        self.with_loaded(last, |loaded| read(&loaded.state, self.store.now().max(loaded.head.at))).await
    }

    /// Reads a state that holds at least the events up to number `last`.
    async fn with_loaded<T>(&self, last: i64, read: impl FnOnce(&Loaded<S>) -> T) -> Result<T> {
        self.caught_up(last).await?.as_ref().map(read).ok_or(Error::Busy)
    }

    fn caught_up(&self, last: i64) -> BoxFuture<'_, Result<RwLockReadGuard<'_, Option<Loaded<S>>>>> {
        let current = move |loaded: &Option<Loaded<S>>| loaded.as_ref().is_some_and(|it| it.head.number >= last);
        Box::pin(async move {
            let guard = self.loaded.read().await;
            if current(&guard) {
                return Ok(guard);
            }
            drop(guard);
            let mut exclusive = self.loaded.write().await;
            if !current(&exclusive) {
                let head = Head::read(&self.store, self.place).await?;
                *exclusive = Some(Loaded::catch_up(exclusive.take(), &head, self.place, (&self.store).into()).await?);
                self.announce(head.number);
            }
            Ok(exclusive.downgrade())
        })
    }

    fn announce(&self, last: i64) {
        self.changes.send_if_modified(|known| {
            let is_newer = last > *known;
            *known = last.max(*known);
            is_newer
        });
    }
}

/// Keeps a sequence in memory, and learns of its changes.
pub struct Watch<S, R> {
    sequence: Arc<OpenSequence<S, R>>,
    changes: watch::Receiver<i64>,
}

impl<S, R> Clone for Watch<S, R> {
    fn clone(&self) -> Self {
        Self { sequence: self.sequence.clone(), changes: self.changes.clone() }
    }
}

impl<S: Sequence + Clone, R: Send + 'static> Watch<S, R> {
    /// Waits for the next change. Several in a row count as one.
    pub async fn changed(&mut self) {
        // The sender lives in `sequence`, so it cannot be gone.
        let _ = self.changes.changed().await;
    }

    /// Makes [`changed`](Self::changed) wait for a change later than this moment.
    pub fn mark_seen(&mut self) {
        self.changes.mark_unchanged();
    }

    /// Looks at the state as of the last change heard of. Unlike [`Ledger::read`], this rarely asks the database.
    pub async fn read<T>(&self, read: impl FnOnce(&S, Moment) -> T) -> Result<T> {
        let last = *self.changes.borrow();
        self.sequence.read(last, read).await
    }
}

/// Nothing that is guarded here can be left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
