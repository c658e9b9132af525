//! Computing for long inside an async task, without holding up the runtime's other tasks.
//!
//! Each function hands the runtime's worker to another thread meanwhile. That costs some microseconds, so the paths that
//! run thousands of times a second do not use it.

use std::future::poll_fn;
use std::pin::pin;

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::block_in_place;

pub fn call<T>(work: impl FnOnce() -> T) -> T {
    let has_workers = Handle::try_current().is_ok_and(|it| it.runtime_flavor() == RuntimeFlavor::MultiThread);
    if has_workers { block_in_place(work) } else { work() }
}

/// For work that computes between its waits. No thread is held while it waits.
pub async fn future<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    poll_fn(|context| call(|| work.as_mut().poll(context))).await
}
