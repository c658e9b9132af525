//! The one writer of a sequence: it takes all waiting writes, decides them in order and commits them together.

use std::io;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;
use ventanilla_rules::ledger::Sequence;

use super::chain::{Head, Loaded};
use super::turn::Batch;
use super::{Open, Turn, lock};
use crate::once::Answers;
use crate::{Error, Origin, Result};

/// Past this many waiting writes, a sequence refuses more.
const MAX_WAITING: usize = 1024;

/// A database that says nothing for this long is taken to be gone.
const COMMIT_LIMIT: Duration = Duration::from_secs(60);

/// A write, which answers in JSON so that a retry can be given the same.
type Write<S, R> = Box<dyn FnOnce(&mut Turn<'_, S>) -> Result<String, R> + Send>;
type Reply<R> = oneshot::Sender<Result<String, R>>;

pub(super) struct Queue<S, R> {
    writes: Vec<(Origin, Write<S, R>)>,
    replies: Vec<Reply<R>>,
    has_writer: bool,
}

impl<S, R> Queue<S, R> {
    pub(super) fn new() -> Self {
        Self { writes: Vec::new(), replies: Vec::new(), has_writer: false }
    }
}

impl<S: Sequence, R: From<Error> + Send + 'static> Open<S, R> {
    pub(super) async fn submit(self: Arc<Self>, origin: Origin, write: Write<S, R>) -> Result<String, R> {
        let (reply, answer) = oneshot::channel();
        {
            let mut queue = lock(&self.queue);
            if queue.writes.len() >= MAX_WAITING {
                return Err(Error::Busy.into());
            }
            queue.writes.push((origin, write));
            queue.replies.push(reply);
            if !mem::replace(&mut queue.has_writer, true) {
                tokio::spawn(self.clone().write_all());
            }
        }
        answer.await.unwrap_or_else(|_| Err(Error::Busy.into()))
    }

    async fn write_all(self: Arc<Self>) {
        loop {
            let (writes, replies) = {
                let mut queue = lock(&self.queue);
                if queue.writes.is_empty() {
                    queue.has_writer = false;
                    return;
                }
                (mem::take(&mut queue.writes), mem::take(&mut queue.replies))
            };

            // In a task of its own, a write that panics fails its batch and no more.
            let sequence = self.clone();
            let committed =
                match tokio::spawn(async move { timeout(COMMIT_LIMIT, sequence.commit(writes)).await }).await {
                    Ok(Ok(committed)) => committed,
                    Ok(Err(elapsed)) => Err(io::Error::from(elapsed).into()),
                    Err(_) => Err(io::Error::other("a write panicked").into()),
                };

            // A caller that has stopped waiting needs no answer.
            match committed {
                Ok(answers) => replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer))),
                Err(error) => replies.into_iter().for_each(|reply| drop(reply.send(Err(error.clone().into())))),
            }
        }
    }

    async fn commit(&self, writes: Vec<(Origin, Write<S, R>)>) -> Result<Vec<Result<String, R>>> {
        // A long history is loaded before the lock is taken, so that other servers do not wait for it.
        self.read(0, |_, _| ()).await?;

        let mut tx = self.store.begin().await?;
        let head = Head::lock(&mut tx, self.place).await?;
        let mut first_answers =
            Answers::load(&mut tx, writes.iter().filter_map(|(origin, _)| origin.key).collect()).await?;

        // The state goes back only after the commit. On any failure it stays out, and is loaded again when next needed.
        let mut slot = self.loaded.write().await;
        let mut loaded = Loaded::catch_up(slot.take(), &head, self.place, (&mut tx).into()).await?;

        let now = self.store.now();
        let mut batch = Batch::new(self.place, now);
        let mut answers = Vec::with_capacity(writes.len());
        for (origin, write) in writes {
            if let Some(first) = origin.key.and_then(|key| first_answers.recall(&key)) {
                answers.push(first.map_err(R::from));
                continue;
            }
            let answer = write(&mut batch.turn(&mut loaded, origin.actor));
            if let (Some(key), Ok(answer)) = (origin.key, &answer) {
                first_answers.remember(key, answer, now);
            }
            answers.push(answer);
        }

        let changes_tables = batch.has_statements();
        batch.save(&mut tx, &loaded).await?;
        first_answers.save(&mut tx).await?;
        if changes_tables {
            tx.commit().await?;
        } else {
            tx.commit_quietly().await?;
        }

        self.announce(loaded.head.number);
        *slot = Some(loaded);
        Ok(answers)
    }
}
