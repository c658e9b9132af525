//! Values that belong to the whole installation.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sql::{Db, Json, sql};
use crate::{Result, Store, Tx, random};

pub async fn get<'a, T: DeserializeOwned + Send>(db: impl Into<Db<'a>>, name: &str) -> Result<Option<T>> {
    let row = sql("SELECT value FROM settings WHERE name = $1").bind(name).optional(db).await?;
    Ok(row.map(|(Json(value),)| value))
}

pub async fn set(tx: &mut Tx, name: &str, value: &impl Serialize) -> Result<()> {
    let upsert = sql("INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2");
    upsert.bind(name).bind(Json(value)).run(tx).await.map(drop)
}

/// The value as it is now. Other writers to it wait until the transaction ends.
pub async fn lock<T: DeserializeOwned + Send>(tx: &mut Tx, name: &str) -> Result<Option<T>> {
    let row = sql("UPDATE settings SET value = value WHERE name = $1 RETURNING value").bind(name).optional(tx).await?;
    Ok(row.map(|(Json(value),)| value))
}

/// The secret behind private links and access codes. The first server to ask creates it.
pub async fn signing_secret(store: &Store) -> Result<String> {
    let mut tx = store.begin().await?;
    let insert = sql("INSERT INTO settings (name, value) VALUES ('secret', $1) ON CONFLICT DO NOTHING");
    insert.bind(Json(random::secret())).run(&mut tx).await?;
    let (Json(secret),) = sql("SELECT value FROM settings WHERE name = 'secret'").one(&mut tx).await?;
    tx.commit().await?;
    Ok(secret)
}
