//! Opening a database. The URL picks the engine here, once.

use std::fs::OpenOptions;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures_util::future::BoxFuture;
use sqlx::pool::PoolOptions;
use sqlx::postgres::PgConnection;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Database, Executor, Pool, Postgres, Sqlite, Transaction};
use tokio::time::timeout;
use ventanilla_rules::ledger::Moment;

use super::watchdog::{DatabaseFile, Deadlines, LONG_DEADLINE, QUERY_DEADLINE};
use super::{postgres, schema};
use crate::sql::sql;
use crate::{Clock, Error, Opaque, Result};

/// How long a query waits for a connection before the answer is "try again".
const CONNECTION_WAIT: Duration = Duration::from_secs(3);

const PING_WAIT: Duration = Duration::from_secs(1);

/// A frozen server loses its locks after the idle timeout; until then the others give up after the lock timeout.
const POSTGRES_TIMEOUTS: [(&str, &str); 2] = [("lock_timeout", "3s"), ("idle_in_transaction_session_timeout", "5s")];

/// Large tables are read by key. A plan that PostgreSQL made while one was nearly empty would go on scanning it
/// through the first morning's rush, and the price that it puts on a scan that cannot be avoided would set off its JIT.
const POSTGRES_PLANNING: [(&str, &str); 2] = [("enable_seqscan", "off"), ("jit", "off")];

/// An open database. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) engine: Opaque<Engine>,
    clock: Clock,
    revision: Arc<AtomicU64>,
    pub(crate) deadlines: Arc<Deadlines>,
    /// Only on SQLite.
    file: Option<Arc<DatabaseFile>>,
}

pub(crate) enum Engine {
    Sqlite(Pools<Sqlite>),
    Postgres(Pools<Postgres>),
}

/// Readers have their own connections, so that they never queue behind writers that wait for a lock.
pub(crate) struct Pools<D: Database> {
    pub(crate) readers: Pool<D>,
    pub(crate) writers: Pool<D>,
}

impl<D: Database> Pools<D> {
    async fn connect(
        options: <D::Connection as sqlx::Connection>::Options,
        readers: u32,
        writers: u32,
        pool: PoolOptions<D>,
    ) -> Result<Self> {
        let options = options.disable_statement_logging();
        // A pool retries until it times out and then hides the cause, so a first connection is made by hand.
        let first = timeout(QUERY_DEADLINE, options.connect()).await.map_err(io::Error::from)??;
        sqlx::Connection::close(first).await?;
        let pool = |size| {
            let pool = pool.clone().max_connections(size).acquire_timeout(CONNECTION_WAIT);
            // Only a connection that sat idle is worth a round trip to see whether it still works.
            let pool = pool.test_before_acquire(false).before_acquire(|connection, state| {
                Box::pin(async move {
                    if state.idle_for > Duration::from_secs(1) {
                        timeout(PING_WAIT, sqlx::Connection::ping(connection)).await.map_err(io::Error::from)??;
                    }
                    Ok(true)
                })
            });
            pool.connect_lazy_with(options.clone())
        };
        Ok(Self { readers: pool(readers), writers: pool(writers) })
    }

    async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

impl Store {
    /// Opens the database, creating it and bringing its tables up to date as needed.
    pub async fn open(url: &str) -> Result<Self> {
        Self::connect(url, true).await?.migrated().await
    }

    /// Brings the tables up to date.
    pub async fn migrated(self) -> Result<Self> {
        let mut tx = self.begin().await?;
        schema::migrate(&mut tx, schema::VERSION).await?;
        tx.commit().await?;
        Ok(self)
    }

    /// Opens a database that Ventanilla has used before, and changes nothing in it.
    pub async fn open_existing(url: &str) -> Result<Self> {
        let store = Self::connect(url, false).await?;
        match schema::version(&mut store.snapshot().await?).await? {
            0 => Err(Error::Missing),
            _ => Ok(store),
        }
    }

    #[inline(never)]
    pub(crate) fn connect(url: &str, create: bool) -> BoxFuture<'_, Result<Self>> {
        Box::pin(async move {
            let (deadlines, mut file) = (Arc::<Deadlines>::default(), None);
            let engine = match url.split_once(':') {
                Some(("sqlite", rest)) => {
                    let path = rest.trim_start_matches("//").split('?').next().unwrap_or_default();
                    let pools = sqlite(Path::new(path), create).await?;
                    file = Some(Arc::new(DatabaseFile::at(Path::new(path))?));
                    Engine::Sqlite(pools)
                }
                Some(("postgres" | "postgresql", _)) => {
                    let pools = Pools::connect(postgres::options(url)?, 8, 8, postgres_pool(deadlines.clone())).await;
                    Engine::Postgres(pools.map_err(postgres::explain_refusal)?)
                }
                _ => return Err(Error::BadUrl),
            };
            Ok(Self { engine: Opaque::new(engine), clock: Clock::default(), revision: Arc::default(), deadlines, file })
        })
    }

    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    /// Changes whenever this process commits anything outside the ledger, so a cache knows when to forget.
    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Acquire)
    }

    /// A transaction that may write. SQLite runs one at a time, so keep it short and begin no other inside it.
    #[inline(never)]
    pub fn begin(&self) -> BoxFuture<'_, Result<Tx>> {
        Box::pin(async move {
            let connection = match &*self.engine {
                Engine::Sqlite(pools) => Connection::Sqlite(pools.writers.begin_with("BEGIN IMMEDIATE").await?),
                Engine::Postgres(pools) => {
                    Connection::Postgres(self.deadlines.within(QUERY_DEADLINE, pools.writers.begin()).await??)
                }
            };
            Ok(self.transaction(connection))
        })
    }

    /// A transaction that sees the whole database as it was at one instant, and holds nobody up.
    #[inline(never)]
    pub fn snapshot(&self) -> BoxFuture<'_, Result<Tx>> {
        Box::pin(async move {
            let connection = match &*self.engine {
                Engine::Sqlite(pools) => Connection::Sqlite(pools.readers.begin().await?),
                Engine::Postgres(pools) => {
                    let begin = pools.readers.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
                    Connection::Postgres(self.deadlines.within(QUERY_DEADLINE, begin).await??)
                }
            };
            let mut tx = self.transaction(connection);
            tx.lift_timeouts().await?;
            // It only reads, and rows keep coming however large the table.
            tx.deadline = QUERY_DEADLINE;
            Ok(tx)
        })
    }

    fn transaction(&self, connection: Connection) -> Tx {
        Tx { connection: Box::new(connection), now: self.now(), store: self.clone(), deadline: QUERY_DEADLINE }
    }

    /// SQLite is never silent, only slow.
    pub(crate) fn read_deadline(&self) -> Duration {
        if self.file.is_some() { LONG_DEADLINE } else { QUERY_DEADLINE }
    }

    fn check_file(&self) -> Result<()> {
        self.file.as_ref().map_or(Ok(()), |file| file.must_be_in_place())
    }

    /// Whether the database answers.
    pub async fn ping(&self) -> Result<()> {
        self.check_file()?;
        sql("SELECT version FROM schema_version").one::<(i64,)>(self).await.map(drop)
    }

    /// Waits for the connections to close; SQLite then folds its write-ahead log into the file.
    pub async fn close(&self) {
        match &*self.engine {
            Engine::Sqlite(pools) => pools.close().await,
            Engine::Postgres(pools) => pools.close().await,
        }
    }
}

/// The settings are made after connecting, so that they pass through a pooler.
fn postgres_pool(deadlines: Arc<Deadlines>) -> PoolOptions<Postgres> {
    let pool = PoolOptions::new().after_connect(|connection: &mut PgConnection, _| {
        let settings = POSTGRES_TIMEOUTS.iter().chain(&POSTGRES_PLANNING);
        let statements: String = settings.map(|(name, value)| format!("SET {name} = '{value}';")).collect();
        Box::pin(async move { connection.execute(AssertSqlSafe(statements)).await.map(drop) })
    });
    pool.after_release(move |_, _| {
        let may_be_silent = deadlines.was_just_missed();
        Box::pin(async move { if may_be_silent { Err(sqlx::Error::PoolTimedOut) } else { Ok(true) } })
    })
}

async fn sqlite(path: &Path, create: bool) -> Result<Pools<Sqlite>> {
    if path.as_os_str().is_empty() || path == Path::new(":memory:") {
        return Err(Error::BadUrl);
    }
    if !path.exists() {
        if !create {
            return Err(Error::Missing);
        }
        create_private(path)?;
    }
    let options = SqliteConnectOptions::new()
        .filename(path)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .pragma("secure_delete", "ON")
        // Or each insert of many rows would spill its undo log to a temporary file.
        .pragma("temp_store", "MEMORY")
        // Idempotency keys land on random pages, and a longer log writes each page back fewer times.
        .pragma("wal_autocheckpoint", "4000")
        .statement_cache_capacity(300)
        .row_buffer_size(1024);

    // Two processes that switch a new file to WAL at the same moment get "busy" at once, with no wait.
    for _ in 0..20 {
        if let Ok(pools) = Pools::connect(options.clone(), 4, 1, PoolOptions::new()).await {
            return Ok(pools);
        }
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
    Pools::connect(options, 4, 1, PoolOptions::new()).await
}

/// The file will hold personal data, so only its owner may read it.
fn create_private(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

/// An open transaction. Dropping it rolls it back.
pub struct Tx {
    pub(crate) connection: Box<dyn HeldConnection>,
    now: Moment,
    pub(crate) store: Store,
    /// For each statement, on PostgreSQL.
    pub(crate) deadline: Duration,
}

pub(crate) enum Connection {
    Sqlite(Transaction<'static, Sqlite>),
    Postgres(Transaction<'static, Postgres>),
}

/// Hides a connection from the compiler, as [`Opaque`] does a shared value.
pub(crate) trait HeldConnection: Send + Sync {
    fn get(&mut self) -> &mut Connection;
    fn take(self: Box<Self>) -> Connection;
}

impl HeldConnection for Connection {
    fn get(&mut self) -> &mut Connection {
        self
    }

    fn take(self: Box<Self>) -> Connection {
        *self
    }
}

impl Tx {
    /// When the transaction began.
    pub fn now(&self) -> Moment {
        self.now
    }

    pub async fn commit(self) -> Result<()> {
        let revision = self.store.revision.clone();
        let committed = self.commit_keeping_caches().await;
        revision.fetch_add(1, Ordering::Release);
        committed
    }

    /// Commits without changing [`Store::revision`], for writes that no cache holds.
    #[inline(never)]
    pub fn commit_keeping_caches(self) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move {
            match self.connection.take() {
                Connection::Sqlite(tx) => {
                    tx.commit().await?;
                    self.store.check_file()
                }
                Connection::Postgres(tx) => Ok(self.store.deadlines.within(self.deadline, tx.commit()).await??),
            }
        })
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(*self.store.engine, Engine::Postgres(_))
    }

    /// Lifts the timeouts, for migrations and backups.
    pub(crate) async fn lift_timeouts(&mut self) -> Result<()> {
        if self.is_postgres() {
            for (timeout, _) in POSTGRES_TIMEOUTS {
                sql(format!("SET LOCAL {timeout} = 0")).run(self).await?;
            }
        }
        self.deadline = LONG_DEADLINE;
        Ok(())
    }
}
