//! Keyed hashes of what was erased from a round or a course, to notice a file that would bring it back.

use std::collections::HashSet;

use crate::sql::{Db, insert, sql};
use crate::{PlaceId, Result, Tx, row};

pub async fn add(tx: &mut Tx, place: PlaceId, hashes: impl IntoIterator<Item = u64>) -> Result<()> {
    let rows = hashes.into_iter().map(|hash| row![place, hash.cast_signed()]).collect();
    insert(tx, "erased_students (place, pseudonym)", "ON CONFLICT DO NOTHING", rows).await
}

pub async fn all<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<HashSet<u64>> {
    let rows: Vec<(i64,)> = sql("SELECT pseudonym FROM erased_students WHERE place = $1").bind(place).all(db).await?;
    Ok(rows.into_iter().map(|(hash,)| hash.cast_unsigned()).collect())
}
