//! The tables, and the migrations that make them. A released migration is never edited; a change is a new one.

use crate::sql::{script, sql};
use crate::{Error, Result, Tx, grades};

const MIGRATIONS: &[&str] =
    &[concat!(include_str!("../migrations/0001_core.sql"), include_str!("../migrations/0001_grades.sql"))];

pub(crate) const VERSION: i64 = MIGRATIONS.len() as i64;

/// Any number that every Ventanilla process agrees on.
const MIGRATION_LOCK: i64 = 0x7665_6e74_616e_696c;

const CORE_TABLES: &[&str] = &[
    "settings", "places", "events", "details", "answers", "accounts", "grants", "passes", "attempts", "members",
    "outbox",
];

/// Every table that holds data, each after those that it refers to.
pub(crate) fn tables() -> impl Iterator<Item = &'static str> + Send {
    [CORE_TABLES, grades::TABLES].concat().into_iter()
}

/// A table's columns in order, or none if there is no such table.
pub(crate) async fn columns(tx: &mut Tx, table: &str) -> Result<Vec<String>> {
    let query = if tx.is_postgres() {
        "SELECT column_name::text FROM information_schema.columns
         WHERE table_schema = current_schema() AND table_name = $1 ORDER BY ordinal_position"
    } else {
        "SELECT name FROM pragma_table_info($1) ORDER BY cid"
    };
    Ok(sql(query).bind(table).all(tx).await?.into_iter().map(|(name,)| name).collect())
}

/// How many migrations the database has had. One from a newer Ventanilla is refused.
pub(crate) async fn version(tx: &mut Tx) -> Result<i64> {
    if columns(tx, "schema_version").await?.is_empty() {
        return Ok(0);
    }
    let (found,) = sql("SELECT version FROM schema_version").one(tx).await?;
    known(found)
}

pub(crate) fn known(found: i64) -> Result<i64> {
    if found > VERSION { Err(Error::Newer { found, known: VERSION }) } else { Ok(found) }
}

/// Brings the tables up to version `target`. When two processes race, the second waits and finds nothing to do.
pub(crate) async fn migrate(tx: &mut Tx, target: i64) -> Result<()> {
    if tx.is_postgres() {
        tx.take_its_time().await?;
        script(tx, format!("SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")).await?;
    }
    let current = version(tx).await?;
    if current == 0 {
        run(tx, "CREATE TABLE schema_version (version BIGINT NOT NULL) STRICT; INSERT INTO schema_version VALUES (0)")
            .await?;
    }
    for version in current.max(0)..target {
        run(tx, MIGRATIONS[version as usize]).await?;
        sql("UPDATE schema_version SET version = $1").bind(version + 1).run(tx).await?;
    }
    Ok(())
}

async fn run(tx: &mut Tx, migration: &str) -> Result<()> {
    let text = if tx.is_postgres() {
        migration.replace(", WITHOUT ROWID", "").replace(") STRICT", ")")
    } else {
        migration.replace(" BIGINT", " INTEGER").replace(" BYTEA", " BLOB")
    };
    script(tx, text).await
}

/// Column names for a statement, quoted in case one is a keyword.
pub(crate) fn list(columns: &[String]) -> String {
    format!("\"{}\"", columns.join("\", \""))
}
