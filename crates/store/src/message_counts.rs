//! How many short messages were sent, and how many failed for each reason. Days are written like `2027-03-01`.

use crate::jobs::Channel;
use crate::sql::{Db, sql};
use crate::{PlaceId, Result, Tx};

pub async fn add(tx: &mut Tx, day: &str, place: Option<PlaceId>, channel: Channel, outcome: &str) -> Result<()> {
    let upsert = sql("INSERT INTO message_counts VALUES ($1, $2, $3, $4, 1)
        ON CONFLICT (day, place, channel, outcome) DO UPDATE SET count = message_counts.count + 1");
    upsert.bind(day).bind(place.unwrap_or(PlaceId(0))).bind(channel).bind(outcome).run(tx).await.map(drop)
}

/// A channel's outcomes from a day on.
pub async fn since<'a>(db: impl Into<Db<'a>>, day: &str, channel: Channel) -> Result<Vec<(String, i64)>> {
    let select = sql("SELECT outcome, CAST(sum(count) AS BIGINT) FROM message_counts WHERE day >= $1 AND channel = $2
        GROUP BY outcome ORDER BY 2 DESC, 1");
    select.bind(day).bind(channel).all(db).await
}

/// How many of a place's had an outcome on a day.
pub async fn on<'a>(db: impl Into<Db<'a>>, day: &str, place: PlaceId, outcome: &str) -> Result<i64> {
    let select = sql("SELECT count FROM message_counts WHERE day = $1 AND place = $2 AND outcome = $3");
    Ok(select.bind(day).bind(place).bind(outcome).all::<(i64,)>(db).await?.iter().map(|(count,)| count).sum())
}
