//! Names, documents and free text, kept beside the ledger under the number of what they describe.
//!
//! They are written with [`put_detail`](crate::ledger::LedgerTransaction::put_detail). A detail may be missing: its
//! owner may have had it erased.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;

use crate::sql::{Db, Json, Value, insert, sql};
use crate::{PlaceId, Result, Store, Tx, row};

pub async fn get<'a, T: DeserializeOwned + Send>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    kind: &str,
    item: i64,
) -> Result<Option<T>> {
    Ok(many(db, place, kind, vec![item]).await?.remove(&item))
}

pub async fn many<'a, T>(db: impl Into<Db<'a>>, place: PlaceId, kind: &str, items: Vec<i64>) -> Result<HashMap<i64, T>>
where
    T: DeserializeOwned + Send,
{
    let select = sql("SELECT item, body FROM details WHERE place = $1 AND kind = $2 AND item").bind(place).bind(kind);
    Ok(select.among(items, db).await?.into_iter().map(|(item, Json(detail))| (item, detail)).collect())
}

/// Hands over every detail of one kind, in the order of their items.
pub async fn each<T>(store: &Store, place: PlaceId, kind: &str, mut take: impl FnMut(i64, T) + Send) -> Result<()>
where
    T: DeserializeOwned,
{
    let select =
        sql("SELECT item, body FROM details WHERE place = $1 AND kind = $2 ORDER BY item").bind(place).bind(kind);
    let take = |(item, Json(detail))| {
        take(item, detail);
        Ok(())
    };
    select.each(store, take).await
}

pub async fn remove(tx: &mut Tx, place: PlaceId, kind: &str, item: i64) -> Result<u64> {
    sql("DELETE FROM details WHERE place = $1 AND kind = $2 AND item = $3")
        .bind(place)
        .bind(kind)
        .bind(item)
        .run(tx)
        .await
}

/// For a detail that follows from no event. With an `owner`, it is exported and erased with that person's data.
pub async fn put(
    tx: &mut Tx,
    place: PlaceId,
    (kind, item): (&str, i64),
    owner: Option<&PersonId>,
    detail: &impl Serialize,
) -> Result<()> {
    put_all(tx, vec![row![place, kind, item, owner.map(PersonId::as_str), owner, Json(detail)]]).await
}

pub(crate) async fn put_all(tx: &mut Tx, rows: Vec<Vec<Value>>) -> Result<()> {
    let replace =
        "ON CONFLICT (place, kind, item) DO UPDATE SET document = excluded.document, person = excluded.person,
        body = excluded.body";
    insert(tx, "details (place, kind, item, document, person, body)", replace, rows).await
}
