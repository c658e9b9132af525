//! Noticing a database that has gone away without a word: a silent PostgreSQL connection, or a SQLite file that was
//! deleted or replaced.

use std::io;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::Result;

/// How long PostgreSQL may say nothing about a query.
pub(crate) const QUERY_DEADLINE: Duration = Duration::from_secs(10);
/// The same for migrations, backups and the deletion of whole places.
pub(crate) const LONG_DEADLINE: Duration = Duration::from_secs(30 * 60);
/// For this long after a missed deadline, connections are closed and not reused.
const DISTRUST: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Deadlines {
    last_missed: Mutex<Option<Instant>>,
}

impl Deadlines {
    pub(crate) async fn within<T>(&self, deadline: Duration, work: impl Future<Output = T>) -> Result<T> {
        // Pinned here, so that the miss is recorded before the work is dropped and its connection goes back.
        let mut work = pin!(work);
        tokio::time::timeout(deadline, &mut work).await.map_err(|_| {
            *self.last_missed.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
            io::Error::new(io::ErrorKind::TimedOut, "the database did not answer in time").into()
        })
    }

    /// The pool pings a connection that comes back, with no deadline, so a silent one would hold its slot for ever.
    pub(crate) fn was_just_missed(&self) -> bool {
        self.last_missed.lock().unwrap_or_else(PoisonError::into_inner).is_some_and(|at| at.elapsed() < DISTRUST)
    }
}

/// SQLite goes on writing to a file that has lost its name, and all of that is lost when it stops.
pub(crate) struct DatabaseFile {
    path: PathBuf,
    identity: (u64, u64),
}

impl DatabaseFile {
    pub(crate) fn at(path: &Path) -> io::Result<Self> {
        Ok(Self { path: std::path::absolute(path)?, identity: identity(path)? })
    }

    pub(crate) fn must_be_in_place(&self) -> Result<()> {
        if identity(&self.path).is_ok_and(|now| now == self.identity) {
            return Ok(());
        }
        Err(io::Error::other("the database file was deleted or replaced; restart the server").into())
    }
}

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().map(|file| (file.dev(), file.ino()))
}

/// Windows lets nobody delete or replace a file that is open.
#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<(u64, u64)> {
    path.metadata().map(|_| (0, 0))
}
