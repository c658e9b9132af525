//! The one writer of a sequence: it takes all waiting writes, decides them in order and commits them together.
//!
//! On PostgreSQL each sequence has its own. SQLite commits one transaction at a time whoever asks, so there a desk's
//! sequences share a writer, and with it the wait for the disk.

use std::collections::BTreeMap;
use std::io;
use std::mem;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;
use ventanilla_rules::ledger::Sequence;

use super::chain::{Head, Loaded};
use super::transaction::Batch;
use super::{LedgerTransaction, OpenSequence, lock};
use crate::idempotency::StoredAnswers;
use crate::{Error, PlaceId, Result, Store, Tx, WriteContext, offload};

/// Past this many waiting writes, a writer refuses more.
const MAX_WAITING: usize = 1024;

/// A database that says nothing for this long is taken to be gone.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);

/// A write, which answers in JSON so that a retry can be given the same.
type Write<S, R> = Box<dyn FnOnce(&mut LedgerTransaction<'_, S>) -> Result<String, R> + Send>;
type Reply<R> = oneshot::Sender<Result<String, R>>;

pub(super) struct Writer<S, R> {
    store: Store,
    queue: Mutex<Queue<S, R>>,
}

struct Queue<S, R> {
    /// By place.
    pending: BTreeMap<PlaceId, PendingWrites<S, R>>,
    waiting: usize,
    is_running: bool,
}

/// The writes that wait at one sequence.
struct PendingWrites<S, R> {
    sequence: Arc<OpenSequence<S, R>>,
    writes: Vec<(WriteContext, Write<S, R>)>,
    replies: Vec<Reply<R>>,
}

impl<S, R> Writer<S, R> {
    pub(super) fn new(store: &Store) -> Arc<Self> {
        let queue = Queue { pending: BTreeMap::new(), waiting: 0, is_running: false };
        Arc::new(Self { store: store.clone(), queue: Mutex::new(queue) })
    }
}

impl<S: Sequence + Clone, R: From<Error> + Send + 'static> OpenSequence<S, R> {
    pub(super) async fn submit(self: Arc<Self>, write_ctx: WriteContext, write: Write<S, R>) -> Result<String, R> {
        let (reply, answer) = oneshot::channel();
        {
            let mut queue = lock(&self.writer.queue);
            if queue.waiting >= MAX_WAITING {
                return Err(Error::Busy.into());
            }
            queue.waiting += 1;
            let empty = || PendingWrites { sequence: self.clone(), writes: Vec::new(), replies: Vec::new() };
            let waiting = queue.pending.entry(self.place).or_insert_with(empty);
            waiting.writes.push((write_ctx, write));
            waiting.replies.push(reply);
            if !mem::replace(&mut queue.is_running, true) {
                tokio::spawn(self.writer.clone().write_all());
            }
        }
        answer.await.unwrap_or_else(|_| Err(Error::Busy.into()))
    }

    /// Loads the state, and copies it if a snapshot shares it.
    async fn prepare(self: Arc<Self>) -> Result<()> {
        let is_own = |loaded: &Loaded<S>| Arc::strong_count(&loaded.state) == 1;
        if self.loaded.try_read().is_ok_and(|loaded| loaded.as_ref().is_some_and(is_own)) {
            return Ok(());
        }
        let prepare = async move {
            if !self.with_loaded(0, is_own).await?
                && let Some(loaded) = &mut *self.loaded.write().await
            {
                offload::call(|| _ = Arc::make_mut(&mut loaded.state));
            }
            Ok(())
        };
        isolated(prepare).await
    }
}

impl<S: Sequence + Clone, R: From<Error> + Send + 'static> Writer<S, R> {
    async fn write_all(self: Arc<Self>) {
        while let Some(sequences) = self.sequences_with_writes() {
            // This comes before the lock, so that nobody else waits for a long history or a copy, and apart from the
            // commit, so that a broken one fails no other sequence's writes.
            let mut ready = Vec::new();
            for sequence in sequences {
                match sequence.clone().prepare().await {
                    Ok(()) => ready.push(sequence.place),
                    Err(error) => answer(self.take(&[sequence.place]).1, Err(error)),
                }
            }
            if ready.is_empty() {
                continue;
            }

            // The writes are taken only now, so that those that came during the wait for the lock join the batch.
            let locked = isolated(lock_heads(self.store.clone(), ready.clone())).await;
            let (pending, replies) = self.take(&ready);
            let committed = async {
                let (tx, heads) = locked?;
                isolated(commit(tx, heads, pending)).await
            };
            answer(replies, committed.await);
        }
    }

    /// If there are none, the caller must stop, and the next write starts it again.
    fn sequences_with_writes(&self) -> Option<Vec<Arc<OpenSequence<S, R>>>> {
        let mut queue = lock(&self.queue);
        queue.is_running = queue.waiting > 0;
        queue.is_running.then(|| queue.pending.values().map(|waiting| waiting.sequence.clone()).collect())
    }

    /// What waits at these places, and where its answers go, in the same order.
    fn take(&self, places: &[PlaceId]) -> (Vec<PendingWrites<S, R>>, Vec<Reply<R>>) {
        let mut queue = lock(&self.queue);
        let mut pending: Vec<_> = places.iter().filter_map(|place| queue.pending.remove(place)).collect();
        let replies: Vec<_> = pending.iter_mut().flat_map(|waiting| mem::take(&mut waiting.replies)).collect();
        queue.waiting -= replies.len();
        (pending, replies)
    }
}

async fn lock_heads(store: Store, places: Vec<PlaceId>) -> Result<(Tx, Vec<(Head, String)>)> {
    let (mut tx, mut heads) = (store.begin().await?, Vec::new());
    for place in places {
        heads.push(Head::lock(&mut tx, place).await?);
    }
    Ok((tx, heads))
}

/// `heads` has the head and the settings of each sequence in `pending`.
async fn commit<S: Sequence + Clone, R: From<Error> + Send + 'static>(
    mut tx: Tx,
    heads: Vec<(Head, String)>,
    pending: Vec<PendingWrites<S, R>>,
) -> Result<Vec<Result<String, R>>> {
    let keys = pending.iter().flat_map(|waiting| &waiting.writes).filter_map(|(write_ctx, _)| write_ctx.key).collect();
    let (sequences, writes): (Vec<_>, Vec<_>) =
        pending.into_iter().map(|waiting| (waiting.sequence, waiting.writes)).unzip();
    let mut first_answers = StoredAnswers::load(&mut tx, keys).await?;

    let mut taken = Vec::new();
    for (sequence, (head, settings)) in sequences.iter().zip(heads) {
        // The state goes back only after the commit. On any failure it stays out, and is loaded again when next needed.
        let mut slot = sequence.loaded.write().await;
        let loaded = Loaded::catch_up(slot.take(), &head, sequence.place, (&mut tx).into()).await?;
        taken.push((slot, loaded, Batch::new(sequence.place, sequence.store.now(), settings)));
    }

    let (mut answers, now) = (Vec::new(), tx.now());
    offload::call(|| {
        for ((_, loaded, batch), writes) in taken.iter_mut().zip(writes) {
            for (write_ctx, write) in writes {
                let run = || write(&mut batch.transaction(loaded, write_ctx.actor));
                answers.push(first_answers.idempotent(write_ctx.key, now, run));
            }
        }
    });

    let changes_tables = taken.iter().any(|(.., batch)| batch.has_statements());
    let mut saved = Vec::new();
    for (slot, loaded, batch) in taken {
        batch.save(&mut tx, &loaded).await?;
        saved.push((slot, loaded));
    }
    first_answers.save(&mut tx).await?;
    if changes_tables {
        tx.commit().await?;
    } else {
        tx.commit_keeping_caches().await?;
    }

    for (sequence, (mut slot, loaded)) in sequences.iter().zip(saved) {
        sequence.announce(loaded.head.number);
        *slot = Some(loaded);
    }
    Ok(answers)
}

/// Runs `work` in a task of its own, so that a panic or a silent database fails it and no more.
async fn isolated<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    match tokio::spawn(timeout(SILENCE_LIMIT, work)).await {
        Ok(Ok(result)) => result,
        Ok(Err(elapsed)) => Err(io::Error::from(elapsed).into()),
        Err(_) => Err(io::Error::other("a write panicked").into()),
    }
}

/// A caller that has stopped waiting needs no answer.
fn answer<R: From<Error>>(replies: Vec<Reply<R>>, outcome: Result<Vec<Result<String, R>>>) {
    match outcome {
        Ok(answers) => replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer))),
        Err(error) => replies.into_iter().for_each(|reply| drop(reply.send(Err(error.clone().into())))),
    }
}
