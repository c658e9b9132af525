//! Who was erased from a course, by pseudonym alone.

use std::collections::HashSet;

use crate::sql::{Db, insert, sql};
use crate::{PlaceId, Result, Tx, row};

pub async fn add(tx: &mut Tx, place: PlaceId, pseudonym: u64) -> Result<()> {
    let rows = vec![row![place, pseudonym.cast_signed()]];
    insert(tx, "erased_students (place, pseudonym)", "ON CONFLICT DO NOTHING", rows).await
}

pub async fn all<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<HashSet<u64>> {
    let rows: Vec<(i64,)> = sql("SELECT pseudonym FROM erased_students WHERE place = $1").bind(place).all(db).await?;
    Ok(rows.into_iter().map(|(pseudonym,)| pseudonym.cast_unsigned()).collect())
}
