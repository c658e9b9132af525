//! Looking after SQLite's file. PostgreSQL looks after its own.

use super::connect::Engine;
use crate::sql::sql;
use crate::{Error, Result, Store};

impl Store {
    /// Rebuilds the file, since its pages keep stale copies of rows that were moved and later deleted. Writers wait.
    pub async fn compact(&self) -> Result<()> {
        // The copy that `VACUUM` builds is as large as the database, and must not be held in memory.
        let vacuumed = self.run_on_sqlite("PRAGMA temp_store = FILE; VACUUM").await;
        self.run_on_sqlite("PRAGMA temp_store = MEMORY").await?;
        vacuumed.and(self.empty_log().await)
    }

    /// The write-ahead log keeps earlier versions of pages. A long read, such as a backup, leaves it for the next call.
    pub(crate) async fn empty_log(&self) -> Result<()> {
        // Writers queue behind the checkpoint while it waits for readers, so it waits only briefly.
        self.run_on_sqlite("PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 5000")
            .await
    }

    /// Fails if SQLite finds its file damaged.
    pub async fn check_integrity(&self) -> Result<()> {
        let Engine::Sqlite(_) = *self.engine else { return Ok(()) };
        let (verdict,): (String,) = sql("PRAGMA integrity_check(1)").one(self).await?;
        if verdict == "ok" { Ok(()) } else { Err(Error::Corrupt(verdict.replace('\n', " "))) }
    }

    async fn run_on_sqlite(&self, statements: &'static str) -> Result<()> {
        if let Engine::Sqlite(pools) = &*self.engine {
            sqlx::raw_sql(statements).execute(&pools.writers).await?;
        }
        Ok(())
    }
}
