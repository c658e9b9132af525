//! Where slow work waits, so that it takes no more than its share of the cores and of the database's connections.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::timeout;
use ventanilla_store::PlaceId;

use crate::{AppError, AppResult};

/// Hashing a password or reading a workbook takes a core and tens of megabytes.
const BLOCKING_JOBS: usize = 2;
const BLOCKING_JOBS_WAITING: usize = 128;

const LONGEST_WAIT_FOR_A_TURN: Duration = Duration::from_secs(20);

/// Room for a few slow jobs at a time, and for a line of others.
pub(crate) struct Lane {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Lane {
    pub(crate) fn new() -> Self {
        Self { running: Arc::new(Semaphore::new(BLOCKING_JOBS)), waiting: Semaphore::new(BLOCKING_JOBS_WAITING) }
    }

    pub(crate) async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> AppResult<T> {
        let _waiting = self.waiting.try_acquire().map_err(|_| AppError::busy())?;
        let running = self.running.clone().acquire_owned().await.map_err(AppError::internal)?;
        let (done, result) = tokio::sync::oneshot::channel();
        // Boxed, so that the runtime's task is compiled once and not for each kind of work.
        let (_waiter, is_abandoned) = Waiter::new();
        let job: Box<dyn FnOnce() + Send> = Box::new(move || {
            let _running = running;
            let _ = ventanilla_rules::budget::unless(is_abandoned, work).map(|result| done.send(result));
        });
        tokio::task::spawn_blocking(job);
        result.await.map_err(|_| AppError::internal("a blocking job panicked"))
    }
}

tokio::task_local! {
    /// Closes when the client of this task has gone.
    static CLIENT: watch::Receiver<()>;
}

/// For a task that outlives its request. The sender stands for the client, and is dropped when that goes.
pub fn with_client<F: Future>(task: F) -> (watch::Sender<()>, impl Future<Output = F::Output>) {
    let (client, closes) = watch::channel(());
    (client, CLIENT.scope(closes, task))
}

/// Gives up work that changes nothing once nobody waits for it.
pub(crate) async fn unless_client_leaves<T>(work: impl Future<Output = AppResult<T>>) -> AppResult<T> {
    let Ok(mut client) = CLIENT.try_with(Clone::clone) else { return work.await };
    tokio::select! {
        biased;
        _ = client.changed() => Err(AppError::busy()),
        done = work => done,
    }
}

/// Raises its flag when whoever waits for a job has gone.
struct Waiter(Arc<AtomicBool>);

impl Waiter {
    fn new() -> (Self, Arc<AtomicBool>) {
        let flag = Arc::<AtomicBool>::default();
        (Self(flag.clone()), flag)
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs jobs one after another, always on the same thread. The allocator keeps freed memory by thread, so each job then
/// reuses what the last one held, and does not add to it.
pub(crate) struct Worker(mpsc::SyncSender<Box<dyn FnOnce() + Send>>);

impl Worker {
    /// Its thread ends when it is dropped.
    pub(crate) fn start() -> Self {
        let (jobs, waiting) = mpsc::sync_channel::<Box<dyn FnOnce() + Send>>(BLOCKING_JOBS_WAITING);
        thread::spawn(|| waiting.into_iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(job)))));
        Self(jobs)
    }

    pub(crate) async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> AppResult<T> {
        let (done, result) = tokio::sync::oneshot::channel();
        let job = move || {
            // Whoever asked may have given up while it waited.
            if !done.is_closed() {
                let _ = done.send(work());
            }
        };
        self.0.try_send(Box::new(job)).map_err(|_| AppError::busy())?;
        result.await.map_err(|_| AppError::internal("a blocking job panicked"))
    }
}

/// A queue for each place, so that a crowd at one holds up no other.
pub struct PlaceQueues {
    at_a_time: usize,
    queues: Mutex<HashMap<PlaceId, Arc<Semaphore>>>,
}

impl PlaceQueues {
    pub fn new(at_a_time: usize) -> Self {
        Self { at_a_time, queues: Mutex::default() }
    }

    pub async fn turn(&self, place: PlaceId) -> AppResult<OwnedSemaphorePermit> {
        let queue = {
            let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
            queues.entry(place).or_insert_with(|| Arc::new(Semaphore::new(self.at_a_time))).clone()
        };
        turn(&queue).await
    }
}

/// The turn lasts until the permit is dropped.
pub(crate) async fn turn(queue: &Arc<Semaphore>) -> AppResult<OwnedSemaphorePermit> {
    let turn = timeout(LONGEST_WAIT_FOR_A_TURN, queue.clone().acquire_owned()).await;
    turn.map_err(|_| AppError::busy())?.map_err(AppError::internal)
}

#[cfg(test)]
mod tests {
    use ventanilla_rules::budget;

    use super::*;

    #[tokio::test]
    async fn endless_work_frees_its_slot_when_the_client_of_a_spawned_task_leaves() {
        let (lane, (started, has_started)) = (Arc::new(Lane::new()), tokio::sync::oneshot::channel());
        let endless = move || started.send(()).map(|()| (0..u64::MAX).for_each(|_| budget::spend(1)));
        let own = lane.clone();
        let (client, task) = with_client(async move { unless_client_leaves(own.run(endless)).await.is_err() });
        let task = tokio::spawn(task);
        assert!(has_started.await.is_ok());

        drop(client);

        assert!(task.await.is_ok_and(|gave_up| gave_up));
        assert!(lane.running.acquire_many(BLOCKING_JOBS as u32).await.is_ok());
    }
}
