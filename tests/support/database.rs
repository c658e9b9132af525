//! An empty database for one test.

use std::env;
use std::path::Path;

use tempfile::TempDir;
use tokio::runtime::Builder;
use ventanilla_store::sql::{script, sql};
use ventanilla_store::{Store, random};

pub(crate) struct Database {
    pub(crate) url: String,
    folder: TempDir,
}

impl Database {
    /// On the PostgreSQL server that `VENTANILLA_TEST_POSTGRES` names, if it is set. Otherwise SQLite.
    pub(crate) fn new() -> Self {
        env::var("VENTANILLA_TEST_POSTGRES").map_or_else(|_| Self::sqlite(), |server| Self::postgres(&server))
    }

    pub(crate) fn sqlite() -> Self {
        Self::sqlite_in(&env::temp_dir())
    }

    pub(crate) fn sqlite_in(parent: &Path) -> Self {
        let folder = TempDir::new_in(parent).unwrap();
        Self { url: format!("sqlite://{}", folder.path().join("test.db").display()), folder }
    }

    /// A schema of its own, which is far quicker to create than a database.
    pub(crate) fn postgres(server: &str) -> Self {
        let schema = format!("test_{}", random::id());
        execute(server, &format!("CREATE SCHEMA {schema}"));
        Self { url: format!("{server}?options[search_path]={schema}"), folder: TempDir::new().unwrap() }
    }

    /// A folder that lasts as long as the database.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs SQL behind the server's back.
    pub(crate) fn execute(&self, statements: &str) {
        execute(&self.url, statements);
    }

    /// Deletes every archived place, as if its retention had ended.
    pub(crate) fn sweep(&self) {
        with_store(&self.url, async |store| {
            ventanilla_store::retention::sweep(store, Some(store.now())).await.unwrap();
        });
    }

    /// How many rows a table has.
    pub(crate) fn count(&self, table: &str) -> i64 {
        with_store(&self.url, async |store| {
            let (rows,) = sql(format!("SELECT count(*) FROM {table}")).one(store).await.unwrap();
            rows
        })
    }
}

fn execute(url: &str, statements: &str) {
    with_store(url, async |store| {
        let mut tx = store.begin().await.unwrap();
        script(&mut tx, statements.to_owned()).await.unwrap();
        tx.commit().await.unwrap();
    });
}

fn with_store<T>(url: &str, work: impl AsyncFnOnce(&Store) -> T) -> T {
    Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        // An existing database is left in its format.
        let store = match Store::open_existing(url).await {
            Ok(store) => store,
            Err(_) => Store::open(url).await.unwrap(),
        };
        let answer = work(&store).await;
        store.close().await;
        answer
    })
}
