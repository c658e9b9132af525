//! All that differs between the two drivers when a query runs.
//!
//! The futures are boxed here, so that the drivers' code is compiled once and not again in every caller.

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::postgres::types::Oid;
use sqlx::postgres::{PgArgumentBuffer, PgRow, PgTypeInfo};
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Database, Encode, Postgres, Row, Sqlite, Type, TypeInfo, ValueRef};

use super::{Db, Query, Value};
use crate::database::connect::{Connection, Engine};
use crate::{Result, Tx};

/// SQLite's thread sleeps while its buffer of rows is full, and taking them one at a time would wake it for each.
const BURST: usize = 256;

type TakeRow<'a> = dyn FnMut(Vec<Value>) -> Result<()> + Send + 'a;
type Prepared<D> = sqlx::query::Query<'static, D, <D as Database>::Arguments>;

#[inline(never)]
pub(super) fn execute(query: Query, tx: &mut Tx) -> BoxFuture<'_, Result<u64>> {
    Box::pin(execute_query(query, tx))
}

#[inline(never)]
pub(super) fn script(text: String, tx: &mut Tx) -> BoxFuture<'_, Result<()>> {
    Box::pin(execute_script(text, tx))
}

#[inline(never)]
pub(super) fn fetch<'a>(query: Query, db: Db<'a>, take: &'a mut TakeRow<'a>) -> BoxFuture<'a, Result<()>> {
    Box::pin(fetch_rows(query, db, take))
}

async fn execute_query(query: Query, tx: &mut Tx) -> Result<u64> {
    let (deadlines, deadline) = (&tx.store.deadlines, tx.deadline);
    Ok(match tx.connection.get() {
        Connection::Sqlite(tx) => for_sqlite(query).execute(&mut **tx).await?.rows_affected(),
        Connection::Postgres(tx) => {
            deadlines.within(deadline, for_postgres(query).execute(&mut **tx)).await??.rows_affected()
        }
    })
}

async fn execute_script(text: String, tx: &mut Tx) -> Result<()> {
    let (deadlines, deadline) = (&tx.store.deadlines, tx.deadline);
    let script = sqlx::raw_sql(AssertSqlSafe(text));
    match tx.connection.get() {
        Connection::Sqlite(tx) => _ = script.execute(&mut **tx).await?,
        Connection::Postgres(tx) => _ = deadlines.within(deadline, script.execute(&mut **tx)).await??,
    }
    Ok(())
}

async fn fetch_rows(query: Query, db: Db<'_>, take: &mut TakeRow<'_>) -> Result<()> {
    let (deadlines, deadline) = match &db {
        Db::Store(store) => (store.deadlines.clone(), store.read_deadline()),
        Db::Tx(tx) => (tx.store.deadlines.clone(), tx.store.read_deadline().max(tx.deadline)),
    };
    macro_rules! drain {
        ($rows:expr, $read:ident) => {{
            let mut bursts = $rows.ready_chunks(BURST);
            while let Some(burst) = deadlines.within(deadline, bursts.next()).await? {
                for row in burst {
                    let row = row?;
                    take((0..row.len()).map(|index| $read(&row, index)).collect::<sqlx::Result<_>>()?)?;
                }
            }
        }};
    }

    match db {
        Db::Store(store) => match &*store.engine {
            Engine::Sqlite(pools) => drain!(for_sqlite(query).fetch(&pools.readers), from_sqlite),
            Engine::Postgres(pools) => drain!(for_postgres(query).fetch(&pools.readers), from_postgres),
        },
        Db::Tx(tx) => match tx.connection.get() {
            Connection::Sqlite(tx) => drain!(for_sqlite(query).fetch(&mut **tx), from_sqlite),
            Connection::Postgres(tx) => drain!(for_postgres(query).fetch(&mut **tx), from_postgres),
        },
    }
    Ok(())
}

fn for_sqlite(query: Query) -> Prepared<Sqlite> {
    query.values.into_iter().fold(sqlx::query(AssertSqlSafe(query.text)), |query, value| match value {
        Value::Null => query.bind(None::<i64>),
        Value::Int(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
        Value::Bytes(bytes) => query.bind(bytes),
    })
}

fn for_postgres(query: Query) -> Prepared<Postgres> {
    query.values.into_iter().fold(sqlx::query(AssertSqlSafe(query.text)), |query, value| match value {
        Value::Null => query.bind(UntypedNull),
        Value::Int(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
        Value::Bytes(bytes) => query.bind(bytes),
    })
}

fn from_sqlite(row: &SqliteRow, index: usize) -> sqlx::Result<Value> {
    let raw = row.try_get_raw(index)?;
    Ok(match raw.type_info().name() {
        _ if raw.is_null() => Value::Null,
        "TEXT" => Value::Text(row.try_get_unchecked(index)?),
        "BLOB" => Value::Bytes(row.try_get_unchecked(index)?),
        _ => Value::Int(row.try_get(index)?),
    })
}

fn from_postgres(row: &PgRow, index: usize) -> sqlx::Result<Value> {
    let raw = row.try_get_raw(index)?;
    Ok(match raw.type_info().name() {
        _ if raw.is_null() => Value::Null,
        "TEXT" => Value::Text(row.try_get(index)?),
        "BYTEA" => Value::Bytes(row.try_get(index)?),
        _ => Value::Int(row.try_get(index)?),
    })
}

/// A NULL whose type PostgreSQL works out from where it is used.
struct UntypedNull;

impl Type<Postgres> for UntypedNull {
    fn type_info() -> PgTypeInfo {
        PgTypeInfo::with_oid(Oid(0))
    }
}

impl Encode<'_, Postgres> for UntypedNull {
    fn encode_by_ref(&self, _: &mut PgArgumentBuffer) -> Result<IsNull, BoxDynError> {
        Ok(IsNull::Yes)
    }
}
