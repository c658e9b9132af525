//! Names, documents and free text, kept beside the ledger under the number of what they describe.
//!
//! They are written with [`put_detail`](crate::ledger::LedgerTransaction::put_detail). A detail may be missing: its
//! owner may have had it erased.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sql::{Json, sql};
use crate::{PlaceId, Result, Store, Tx};

pub async fn get<T: DeserializeOwned + Send>(
    store: &Store,
    place: PlaceId,
    kind: &str,
    item: i64,
) -> Result<Option<T>> {
    Ok(many(store, place, kind, vec![item]).await?.remove(&item))
}

pub async fn many<T>(store: &Store, place: PlaceId, kind: &str, items: Vec<i64>) -> Result<HashMap<i64, T>>
where
    T: DeserializeOwned + Send,
{
    let select = sql("SELECT item, body FROM details WHERE place = $1 AND kind = $2 AND item").bind(place).bind(kind);
    Ok(select.among(items, store).await?.into_iter().map(|(item, Json(detail))| (item, detail)).collect())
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

/// For a detail that is nobody's, and follows from no event.
pub async fn put(tx: &mut Tx, place: PlaceId, kind: &str, item: i64, detail: &impl Serialize) -> Result<()> {
    let upsert = sql("INSERT INTO details (place, kind, item, body) VALUES ($1, $2, $3, $4)
        ON CONFLICT (place, kind, item) DO UPDATE SET body = $4");
    upsert.bind(place).bind(kind).bind(item).bind(Json(detail)).run(tx).await.map(drop)
}
