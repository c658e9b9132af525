//! Computing for long inside an async task, without holding up the runtime's other tasks.
//!
//! Handing the runtime's worker to another thread costs some microseconds, so it is done for a batch of small writes and
//! not for each.

use std::future::poll_fn;
use std::pin::pin;

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::{block_in_place, spawn_blocking};

pub fn call<T>(work: impl FnOnce() -> T) -> T {
    let has_workers = Handle::try_current().is_ok_and(|it| it.runtime_flavor() == RuntimeFlavor::MultiThread);
    if has_workers { block_in_place(work) } else { work() }
}

/// For work that computes between its waits. No thread is held while it waits.
pub async fn future<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    poll_fn(|context| call(|| work.as_mut().poll(context))).await
}

/// Frees a large value on another thread. A whole round takes a tenth of a second.
pub(crate) fn discard(value: impl Send + 'static) {
    spawn_blocking(|| drop(value));
}
