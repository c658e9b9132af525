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
const COMMIT_LIMIT: Duration = Duration::from_secs(60);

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
    replies: Vec<(i64, Reply<R>)>,
    is_running: bool,
}

/// The writes that wait at one sequence.
struct Share<S, R> {
    sequence: Arc<Open<S, R>>,
    writes: Vec<(Origin, Write<S, R>)>,
}

impl<S, R> Writer<S, R> {
    pub(super) fn new(store: &Store) -> Arc<Self> {
        let queue = Queue { shares: BTreeMap::new(), replies: Vec::new(), is_running: false };
        Arc::new(Self { store: store.clone(), queue: Mutex::new(queue) })
    }
}

impl<S: Sequence, R: From<Error> + Send + 'static> Open<S, R> {
    pub(super) async fn submit(self: Arc<Self>, origin: Origin, write: Write<S, R>) -> Result<String, R> {
        // A history that cannot be loaded should fail no other sequence's writes. Waiting for a state that is locked,
        // though, would only miss the next batch.
        if self.loaded.try_read().is_ok_and(|loaded| loaded.is_none()) {
            self.read(0, |_, _| ()).await?;
        }

        let (reply, answer) = oneshot::channel();
        {
            let mut queue = lock(&self.writer.queue);
            if queue.replies.len() >= MAX_WAITING {
                return Err(Error::Busy.into());
            }
            let share = Share { sequence: self.clone(), writes: Vec::new() };
            queue.shares.entry(self.place).or_insert(share).writes.push((origin, write));
            queue.replies.push((self.place, reply));
            if !mem::replace(&mut queue.is_running, true) {
                tokio::spawn(self.writer.clone().write_all());
            }
        }
        answer.await.unwrap_or_else(|_| Err(Error::Busy.into()))
    }
}

impl<S: Sequence, R: From<Error> + Send + 'static> Writer<S, R> {
    async fn write_all(self: Arc<Self>) {
        loop {
            let (shares, mut replies) = {
                let mut queue = lock(&self.queue);
                if queue.replies.is_empty() {
                    queue.is_running = false;
                    return;
                }
                (mem::take(&mut queue.shares), mem::take(&mut queue.replies))
            };

            // In a task of its own, a write that panics fails its batch and no more.
            let writer = self.clone();
            let commit = async move { timeout(COMMIT_LIMIT, writer.commit(shares.into_values().collect())).await };
            let committed = match tokio::spawn(commit).await {
                Ok(Ok(committed)) => committed,
                Ok(Err(elapsed)) => Err(io::Error::from(elapsed).into()),
                Err(_) => Err(io::Error::other("a write panicked").into()),
            };

            // The answers come place by place. A caller that has stopped waiting needs none.
            replies.sort_by_key(|(place, _)| *place);
            let replies = replies.into_iter().map(|(_, reply)| reply);
            match committed {
                Ok(answers) => replies.zip(answers).for_each(|(reply, answer)| drop(reply.send(answer))),
                Err(error) => replies.for_each(|reply| drop(reply.send(Err(error.clone().into())))),
            }
        }
    }

    async fn commit(&self, shares: Vec<Share<S, R>>) -> Result<Vec<Result<String, R>>> {
        let keys = shares.iter().flat_map(|share| &share.writes).filter_map(|(origin, _)| origin.key).collect();
        let (sequences, writes): (Vec<_>, Vec<_>) = shares.into_iter().map(|it| (it.sequence, it.writes)).unzip();

        // A long history is loaded before the lock is taken, so that other servers do not wait for it.
        for sequence in &sequences {
            sequence.read(0, |_, _| ()).await?;
        }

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
