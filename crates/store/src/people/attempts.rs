//! Counting sign-in attempts in the database, so that a limit holds across servers and restarts.

use sha2::{Digest, Sha256};
use ventanilla_rules::ledger::Moment;

use crate::sql::sql;
use crate::{Result, Tx};

/// Attempts are counted for this long from the first one.
pub const WINDOW_SECONDS: i64 = 15 * 60;

/// Counts one attempt against the subject, and says how many it has in its window. Concurrent attempts on one subject
/// block on its row until the transaction ends.
pub async fn count(tx: &mut Tx, subject: &str) -> Result<i64> {
    count_within(tx, subject, WINDOW_SECONDS).await
}

/// The same, with a window of this many seconds.
pub async fn count_within(tx: &mut Tx, subject: &str, seconds: i64) -> Result<i64> {
    let upsert = sql("INSERT INTO attempts (key, count, expires_at) VALUES ($1, 1, $3) ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN attempts.expires_at > $2 THEN attempts.count + 1 ELSE 1 END,
        expires_at = CASE WHEN attempts.expires_at > $2 THEN attempts.expires_at ELSE $3 END
        RETURNING count");
    let upsert = upsert.bind(key(subject)).bind(tx.now()).bind(tx.now().plus_seconds(seconds));
    let (count,) = upsert.one(tx).await?;
    Ok(count)
}

/// Takes back one attempt, because it succeeded.
pub async fn refund(tx: &mut Tx, subject: &str) -> Result<()> {
    sql("UPDATE attempts SET count = count - 1 WHERE key = $1 AND count > 0").bind(key(subject)).run(tx).await.map(drop)
}

/// Keeps the subject's window open until then, or later if it already is.
pub async fn extend(tx: &mut Tx, subject: &str, until: Moment) -> Result<()> {
    let upsert = sql("INSERT INTO attempts (key, count, expires_at) VALUES ($1, 1, $2)
        ON CONFLICT (key) DO UPDATE SET expires_at = $2 WHERE attempts.expires_at < $2");
    upsert.bind(key(subject)).bind(until).run(tx).await.map(drop)
}

/// When the subject's window ends, if it has one.
pub async fn window_end(tx: &mut Tx, subject: &str) -> Result<Option<Moment>> {
    let select = sql("SELECT expires_at FROM attempts WHERE key = $1").bind(key(subject));
    Ok(select.optional(tx).await?.map(|(end,)| end))
}

fn key(subject: &str) -> [u8; 32] {
    Sha256::digest(subject).into()
}
