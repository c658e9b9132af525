//! Files that are attached to a case. Each is stored under the key of the person whose case it is.

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::sql::{Db, insert, sql};
use crate::{Actor, PlaceId, Result, Tx, from_row, row};

#[derive(Clone, Debug)]
pub struct Attachment {
    pub id: i64,
    pub name: String,
    pub media_type: String,
    pub size: i64,
    pub actor: Actor,
    pub at: Moment,
}

from_row!(Attachment { id, name, media_type, size, actor, at });

/// `matter` names the case within its place, such as `appeal/3`.
pub async fn add(
    tx: &mut Tx,
    place: PlaceId,
    matter: &str,
    owner: &PersonId,
    file: Attachment,
    bytes: Vec<u8>,
) -> Result<()> {
    let Attachment { id, name, media_type, size, actor, at } = file;
    let row = row![place, matter, owner, id, name, media_type, size, actor, at, bytes];
    insert(tx, &format!("attachments (place, matter, person, {}, bytes)", Attachment::COLUMNS), "", vec![row]).await
}

/// Oldest first.
pub async fn of<'a>(db: impl Into<Db<'a>>, place: PlaceId, matter: &str) -> Result<Vec<Attachment>> {
    let select = format!("SELECT {} FROM attachments WHERE place = $1 AND matter = $2", Attachment::COLUMNS);
    let mut files: Vec<Attachment> = sql(select).bind(place).bind(matter).all(db).await?;
    files.sort_by(|one, other| (one.at, &one.name).cmp(&(other.at, &other.name)));
    Ok(files)
}

pub async fn bytes<'a>(db: impl Into<Db<'a>>, place: PlaceId, id: i64) -> Result<Vec<u8>> {
    sql("SELECT bytes FROM attachments WHERE place = $1 AND id = $2")
        .bind(place)
        .bind(id)
        .one(db)
        .await
        .map(|(bytes,)| bytes)
}

/// Of all the place's files.
pub async fn total_size(tx: &mut Tx, place: PlaceId) -> Result<i64> {
    let select = sql("SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM attachments WHERE place = $1").bind(place);
    select.one(tx).await.map(|(size,)| size)
}

pub async fn remove(tx: &mut Tx, place: PlaceId, id: i64) -> Result<()> {
    sql("DELETE FROM attachments WHERE place = $1 AND id = $2").bind(place).bind(id).run(tx).await.map(drop)
}

pub async fn set_owner(tx: &mut Tx, place: PlaceId, matter: &str, owner: &PersonId) -> Result<()> {
    let update = sql("UPDATE attachments SET person = $3 WHERE place = $1 AND matter = $2");
    update.bind(place).bind(matter).bind(owner).run(tx).await.map(drop)
}
