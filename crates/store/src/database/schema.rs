//! Which tables a database has, and bringing them up to date.

use super::postgres;
use crate::migrations::{FORMATS, Step};
use crate::sql::{script, sql};
use crate::{Error, Result, Tx};

pub(crate) const VERSION: i64 = FORMATS.len() as i64;

/// Any number that every Ventanilla process agrees on.
const MIGRATION_LOCK: i64 = 0x7665_6e74_616e_696c;

/// Every table that any migration creates, in that order, and so after those that it refers to. One that the database
/// lacks, because it is of a later format or was dropped, has no [`columns`].
pub(crate) fn tables() -> Vec<&'static str> {
    let mut tables = Vec::new();
    for step in FORMATS.iter().copied().flatten() {
        let Step::Sql(statements) = step else { continue };
        for name in statements.lines().filter_map(|line| line.strip_prefix("CREATE TABLE ")?.split(' ').next()) {
            if !tables.contains(&name) {
                tables.push(name);
            }
        }
    }
    tables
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
        postgres::must_be_utf8(tx).await?;
        tx.lift_timeouts().await?;
        script(tx, format!("SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")).await?;
    }
    let current = version(tx).await?;
    if current == 0 {
        run(tx, "CREATE TABLE schema_version (version BIGINT NOT NULL) STRICT; INSERT INTO schema_version VALUES (0)")
            .await?;
    }
    for version in current.max(0)..target {
        for step in FORMATS[version as usize] {
            match step {
                Step::Sql(statements) => run(tx, statements).await?,
                Step::Code(convert) => convert(tx).await?,
            }
        }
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
