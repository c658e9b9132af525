//! Rounds, courses and branches: what roles are limited to, and what is deleted whole at the end of retention.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::ledger::Moment;

use crate::sql::{Db, Json, sql};
use crate::{Error, PlaceId, Result, Tx, from_row, named_enum};

named_enum! {
    pub enum Desk {
        Seats = "seats",
        Grades = "grades",
        Line = "line",
    }
}

/// The desk of a place whose rows are being [deleted](crate::retention). Nothing here finds such a place.
pub(crate) const DELETED: &str = "deleted";

/// A round, a course or a branch.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: PlaceId,
    pub desk: Desk,
    pub slug: String,
    pub name: String,
    pub(crate) settings: String,
    pub created_at: Moment,
    /// An archived place takes no more writes.
    pub archived_at: Option<Moment>,
    /// These two are empty where the institution's hold.
    pub address: String,
    pub telephone: String,
}

from_row!(Place { id, desk, slug, name, settings, created_at, archived_at, address, telephone });

impl Place {
    /// What the desk keeps about this place outside the ledger.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.settings)?)
    }
}

/// Fails with [`Error::Taken`] if the desk already has that slug.
pub async fn create(tx: &mut Tx, desk: Desk, slug: &str, name: &str, settings: &impl Serialize) -> Result<Place> {
    let insert = format!(
        "INSERT INTO places (id, desk, slug, name, settings, created_at) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT DO NOTHING RETURNING {}",
        Place::COLUMNS
    );
    let insert =
        sql(insert).bind(PlaceId::random()).bind(desk).bind(slug).bind(name).bind(Json(settings)).bind(tx.now());
    insert.optional(tx).await?.ok_or(Error::Taken)
}

/// Saves the name and the settings of a place that this transaction has [locked](lock).
pub async fn update(tx: &mut Tx, id: PlaceId, name: &str, settings: &impl Serialize) -> Result<()> {
    let update = sql("UPDATE places SET name = $2, settings = $3 WHERE id = $1");
    update.bind(id).bind(name).bind(Json(settings)).run(tx).await.map(drop)
}

/// The place as it is now. Other writers to it wait until the transaction ends.
pub async fn lock(tx: &mut Tx, id: PlaceId) -> Result<Place> {
    let lock = format!("UPDATE places SET name = name WHERE id = $1 AND desk <> $2 RETURNING {}", Place::COLUMNS);
    sql(lock).bind(id).bind(DELETED).one(tx).await
}

pub async fn set_contact(tx: &mut Tx, id: PlaceId, address: &str, telephone: &str) -> Result<()> {
    let update = sql("UPDATE places SET address = $2, telephone = $3 WHERE id = $1");
    update.bind(id).bind(address).bind(telephone).run(tx).await.map(drop)
}

pub async fn set_archived(tx: &mut Tx, id: PlaceId, archived: bool) -> Result<()> {
    let when = archived.then(|| tx.now());
    sql("UPDATE places SET archived_at = $2 WHERE id = $1").bind(id).bind(when).run(tx).await.map(drop)
}

pub async fn get<'a>(db: impl Into<Db<'a>>, id: PlaceId) -> Result<Place> {
    let select = format!("SELECT {} FROM places WHERE id = $1 AND desk <> $2", Place::COLUMNS);
    sql(select).bind(id).bind(DELETED).one(db).await
}

pub async fn find<'a>(db: impl Into<Db<'a>>, desk: Desk, slug: &str) -> Result<Option<Place>> {
    let select = format!("SELECT {} FROM places WHERE desk = $1 AND slug = $2", Place::COLUMNS);
    sql(select).bind(desk).bind(slug).optional(db).await
}

/// Newest first.
pub async fn all<'a>(db: impl Into<Db<'a>>) -> Result<Vec<Place>> {
    let select = format!("SELECT {} FROM places WHERE desk <> $1 ORDER BY created_at DESC, slug", Place::COLUMNS);
    sql(select).bind(DELETED).all(db).await
}
