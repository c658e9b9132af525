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
use super::turn::Batch;
use super::{Open, Turn, lock};
use crate::once::Answers;
use crate::{Error, Origin, Result, Store};

/// Past this many waiting writes, a writer refuses more.
const MAX_WAITING: usize = 1024;

/// A database that says nothing for this long is taken to be gone.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);

/// A write, which answers in JSON so that a retry can be given the same.
type Write<S, R> = Box<dyn FnOnce(&mut Turn<'_, S>) -> Result<String, R> + Send>;
type Reply<R> = oneshot::Sender<Result<String, R>>;

pub(super) struct Writer<S, R> {
    store: Store,
    queue: Mutex<Queue<S, R>>,
}

struct Queue<S, R> {
    /// By place.
    shares: BTreeMap<i64, Share<S, R>>,
    waiting: usize,
    is_running: bool,
}

/// The writes that wait at one sequence.
struct Share<S, R> {
    sequence: Arc<Open<S, R>>,
    writes: Vec<(Origin, Write<S, R>)>,
    replies: Vec<Reply<R>>,
}

impl<S, R> Writer<S, R> {
    pub(super) fn new(store: &Store) -> Arc<Self> {
        let queue = Queue { shares: BTreeMap::new(), waiting: 0, is_running: false };
        Arc::new(Self { store: store.clone(), queue: Mutex::new(queue) })
    }
}

impl<S: Sequence, R: From<Error> + Send + 'static> Open<S, R> {
    pub(super) async fn submit(self: Arc<Self>, origin: Origin, write: Write<S, R>) -> Result<String, R> {
        let (reply, answer) = oneshot::channel();
        {
            let mut queue = lock(&self.writer.queue);
            if queue.waiting >= MAX_WAITING {
                return Err(Error::Busy.into());
            }
            queue.waiting += 1;
            let empty = || Share { sequence: self.clone(), writes: Vec::new(), replies: Vec::new() };
            let share = queue.shares.entry(self.place).or_insert_with(empty);
            share.writes.push((origin, write));
            share.replies.push(reply);
            if !mem::replace(&mut queue.is_running, true) {
                tokio::spawn(self.writer.clone().write_all());
            }
        }
        answer.await.unwrap_or_else(|_| Err(Error::Busy.into()))
    }

    async fn load(self: Arc<Self>) -> Result<()> {
        if self.loaded.try_read().is_ok_and(|loaded| loaded.is_some()) {
            return Ok(());
        }
        contained(async move { self.read(0, |_, _| ()).await }).await
    }
}

impl<S: Sequence, R: From<Error> + Send + 'static> Writer<S, R> {
    async fn write_all(self: Arc<Self>) {
        while let Some(shares) = self.take_waiting() {
            // Loading comes before the lock, so that other servers do not wait for a long history, and apart from the
            // commit, so that a broken one fails no other sequence's writes.
            let (mut ready, mut replies) = (Vec::new(), Vec::new());
            for mut share in shares.into_values() {
                match share.sequence.clone().load().await {
                    Ok(()) => {
                        replies.append(&mut share.replies);
                        ready.push(share);
                    }
                    Err(error) => answer(share.replies, Err(error)),
                }
            }
            if !ready.is_empty() {
                let writer = self.clone();
                answer(replies, contained(async move { writer.commit(ready).await }).await);
            }
        }
    }

    /// If nothing waits, the caller must stop, and the next write starts it again.
    fn take_waiting(&self) -> Option<BTreeMap<i64, Share<S, R>>> {
        let mut queue = lock(&self.queue);
        queue.is_running = mem::take(&mut queue.waiting) > 0;
        queue.is_running.then(|| mem::take(&mut queue.shares))
    }

    async fn commit(&self, shares: Vec<Share<S, R>>) -> Result<Vec<Result<String, R>>> {
        let keys = shares.iter().flat_map(|share| &share.writes).filter_map(|(origin, _)| origin.key).collect();
        let (sequences, writes): (Vec<_>, Vec<_>) = shares.into_iter().map(|it| (it.sequence, it.writes)).unzip();

        let mut tx = self.store.begin().await?;
        let mut heads = Vec::new();
        for sequence in &sequences {
            heads.push(Head::lock(&mut tx, sequence.place).await?);
        }
        let mut first_answers = Answers::load(&mut tx, keys).await?;

        let (mut answers, mut taken, mut changes_tables) = (Vec::new(), Vec::new(), false);
        for ((sequence, head), writes) in sequences.iter().zip(heads).zip(writes) {
            // The state goes back only after the commit. On any failure it stays out, to be loaded again when needed.
            let mut slot = sequence.loaded.write().await;
            let mut loaded = Loaded::catch_up(slot.take(), &head, sequence.place, (&mut tx).into()).await?;
            let mut batch = Batch::new(sequence.place, self.store.now());
            for (origin, write) in writes {
                let decide = || write(&mut batch.turn(&mut loaded, origin.actor));
                answers.push(first_answers.once(origin.key, tx.now(), decide));
            }
            changes_tables |= batch.has_statements();
            batch.save(&mut tx, &loaded).await?;
            taken.push((sequence, slot, loaded));
        }

        first_answers.save(&mut tx).await?;
        if changes_tables {
            tx.commit().await?;
        } else {
            tx.commit_quietly().await?;
        }

        for (sequence, mut slot, loaded) in taken {
            sequence.announce(loaded.head.number);
            *slot = Some(loaded);
        }
        Ok(answers)
    }
}

/// Runs `work` in a task of its own, so that a panic or a silent database fails it and no more.
async fn contained<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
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
