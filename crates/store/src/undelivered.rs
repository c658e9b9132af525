//! Letters that were given up on, kept for the office that sent them.

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::sql::sql;
use crate::{PlaceId, Result, Store, Tx, from_row, jobs};

/// Places' ids are positive, and the institution's own letters have none.
const AT_PLACE: &str = "coalesce(place, 0) = $1";

pub struct Undelivered {
    pub id: i64,
    pub recipient: String,
    pub subject: String,
    pub failure: String,
    pub at: Moment,
}

from_row!(Undelivered { id, recipient, subject, failure, at });

/// Replaces the job of the same id. `person` is the recipient, with whose data the letter is erased.
pub async fn add(tx: &mut Tx, letter: &Undelivered, person: Option<&PersonId>, expires_at: Moment) -> Result<()> {
    let Undelivered { id, recipient, subject, failure, at } = letter;
    let insert = sql("INSERT INTO undelivered
        SELECT id, kind, place, coalesce(person, $2), payload, priority, $3, $4, $5, $6, $7 FROM jobs WHERE id = $1");
    insert
        .bind(*id)
        .bind(person)
        .bind(recipient)
        .bind(subject)
        .bind(failure)
        .bind(*at)
        .bind(expires_at)
        .run(tx)
        .await?;
    jobs::remove(tx, *id).await
}

/// The newest first.
pub async fn all(store: &Store, place: Option<PlaceId>) -> Result<Vec<Undelivered>> {
    let select = format!("SELECT {} FROM undelivered WHERE {AT_PLACE} ORDER BY at DESC, id", Undelivered::COLUMNS);
    sql(select).bind(place.unwrap_or(PlaceId(0))).all(store).await
}

/// How many each place has, by its id.
pub async fn counts(store: &Store) -> Result<Vec<(PlaceId, i64)>> {
    sql("SELECT place, count(*) FROM undelivered WHERE place IS NOT NULL GROUP BY place").all(store).await
}

pub async fn queue_again(tx: &mut Tx, place: Option<PlaceId>, id: i64) -> Result<()> {
    let insert = sql(format!(
        "INSERT INTO jobs (id, kind, place, person, payload, priority, due_at)
        SELECT id, kind, place, person, payload, priority, $3 FROM undelivered WHERE {AT_PLACE} AND id = $2
        ON CONFLICT DO NOTHING"
    ));
    insert.bind(place.unwrap_or(PlaceId(0))).bind(id).bind(tx.now()).run(tx).await?;
    remove(tx, place, id).await
}

pub async fn remove(tx: &mut Tx, place: Option<PlaceId>, id: i64) -> Result<()> {
    let delete = sql(format!("DELETE FROM undelivered WHERE {AT_PLACE} AND id = $2"));
    delete.bind(place.unwrap_or(PlaceId(0))).bind(id).run(tx).await.map(drop)
}
