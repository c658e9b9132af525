//! Deleting what has expired, and the places whose retention has ended.
//!
//! A place vanishes in one short write, and its rows then go a piece at a time. If a crash leaves some, the next sweep
//! goes on with them.

use ventanilla_rules::ledger::Moment;

use crate::database::watchdog::LONG_DEADLINE;
use crate::places::DELETED;
use crate::sql::{Query, Value, sql};
use crate::{PlaceId, Result, Store};

const ROWS_A_WRITE: i64 = 2_000;

/// The tables in which one place may have a great deal, each with the rest of its primary key and the rows of a write.
const LARGE_TABLES: [(&str, &str, i64); 6] = [
    ("details", "kind, item", ROWS_A_WRITE),
    ("members", "document", ROWS_A_WRITE),
    ("gradebook_rows", "gradebook, position", ROWS_A_WRITE),
    ("record_lines", "record, position", ROWS_A_WRITE),
    ("events", "number", ROWS_A_WRITE),
    ("attachments", "id", 1),
];

/// Deletes what has expired, and every place that was archived by `cutoff`.
pub async fn sweep(store: &Store, cutoff: Option<Moment>) -> Result<()> {
    let mut tx = store.begin().await?;
    for table in ["answers", "attempts", "passes", "undelivered", crate::uploads::TABLE] {
        sql(format!("DELETE FROM {table} WHERE expires_at <= $1")).bind(tx.now()).run(&mut tx).await?;
    }
    // A worker gets an hour to count those that expired unsent.
    sql("DELETE FROM jobs WHERE expires_at <= $1").bind(tx.now().plus_seconds(-3600)).run(&mut tx).await?;
    if let Some(cutoff) = cutoff {
        let hide = sql("UPDATE places SET desk = $1, slug = CAST(id AS TEXT) WHERE archived_at <= $2");
        hide.bind(DELETED).bind(cutoff).run(&mut tx).await?;
    }
    let deleted: Vec<(PlaceId,)> = sql("SELECT id FROM places WHERE desk = $1").bind(DELETED).all(&mut tx).await?;
    for (place,) in &deleted {
        // These would lead someone, or a worker, to a place that is no longer found.
        for table in ["grants", "passes", "jobs"] {
            sql(format!("DELETE FROM {table} WHERE place = $1")).bind(*place).run(&mut tx).await?;
        }
    }
    tx.commit().await?;

    for (place,) in deleted {
        for table in LARGE_TABLES {
            while delete_piece(store, place, table).await? {}
        }
        let mut tx = store.begin().await?;
        tx.deadline = LONG_DEADLINE;
        sql("DELETE FROM places WHERE id = $1").bind(place).run(&mut tx).await?;
        tx.commit_keeping_caches().await?;
    }
    store.empty_log().await
}

/// Deletes the place's first rows of a table, if it has enough for a whole piece, and says whether it had.
async fn delete_piece(store: &Store, place: PlaceId, (table, key, rows): (&str, &str, i64)) -> Result<bool> {
    let select = sql(format!("SELECT {key} FROM {table} WHERE place = $1 ORDER BY {key} LIMIT 1 OFFSET $2"));
    let Some(last) = select.bind(place).bind(rows - 1).optional::<Vec<Value>>(store).await? else {
        return Ok(false);
    };
    // Given a subquery in place of these values, SQLite would search by the key's first column alone.
    let bounds = ["$2", "$3"][..last.len()].join(", ");
    let delete = sql(format!("DELETE FROM {table} WHERE place = $1 AND ({key}) <= ({bounds})")).bind(place);
    let mut tx = store.begin().await?;
    last.into_iter().fold(delete, Query::bind).run(&mut tx).await?;
    tx.commit_keeping_caches().await?;
    Ok(true)
}
