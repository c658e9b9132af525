//! Uploaded files that wait for a confirmation. They arrive here encrypted, and no backup has them.

use ventanilla_rules::ledger::Moment;

use crate::sql::sql;
use crate::{AccountId, Result, Store, Tx};

pub(crate) const TABLE: &str = "pending_uploads";

pub async fn add(tx: &mut Tx, id: [u8; 32], account: AccountId, sealed: Vec<u8>, expires_at: Moment) -> Result<()> {
    let insert = sql("INSERT INTO pending_uploads (id, account, size, expires_at, sealed) VALUES ($1, $2, $3, $4, $5)");
    insert.bind(id).bind(account).bind(sealed.len() as i64).bind(expires_at).bind(sealed).run(tx).await.map(drop)
}

/// Deletes what has expired, and the account's oldest files until the rest take up at most `bytes`.
pub async fn trim(tx: &mut Tx, account: AccountId, bytes: i64) -> Result<()> {
    let delete = sql("DELETE FROM pending_uploads WHERE expires_at <= $1 OR id IN (SELECT id FROM
        (SELECT id, sum(size) OVER (ORDER BY expires_at DESC) AS total FROM pending_uploads WHERE account = $2) AS own
        WHERE total > $3)");
    delete.bind(tx.now()).bind(account).bind(bytes).run(tx).await.map(drop)
}

pub async fn get(store: &Store, id: [u8; 32], account: AccountId) -> Result<Option<Vec<u8>>> {
    let select = sql("SELECT sealed FROM pending_uploads WHERE id = $1 AND account = $2 AND expires_at > $3");
    Ok(select.bind(id).bind(account).bind(store.now()).optional(store).await?.map(|(sealed,)| sealed))
}

pub async fn renew(tx: &mut Tx, id: [u8; 32], expires_at: Moment) -> Result<()> {
    sql("UPDATE pending_uploads SET expires_at = $2 WHERE id = $1").bind(id).bind(expires_at).run(tx).await.map(drop)
}
