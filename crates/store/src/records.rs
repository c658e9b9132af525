//! Papers as they were issued. Each line about a person is stored under their key.

use ventanilla_rules::PersonId;

use crate::sql::{Db, insert, sql};
use crate::{PlaceId, Result, Tx, from_row, named_enum, row};

named_enum! {
    pub enum RecordKind {
        FinalList = "final-list",
        ChangeForm = "change-form",
        Resolution = "resolution",
        Council = "council",
        Month = "month",
    }
}

#[derive(Clone, Debug)]
pub struct StoredRecord {
    pub place: PlaceId,
    /// Counts from 1 within the place, over all kinds.
    pub number: i64,
    pub kind: RecordKind,
    /// Its number among those of its kind.
    pub item: i64,
    pub code: String,
    pub head: String,
    pub state: String,
    pub seal: [u8; 32],
}

#[derive(Clone, Debug)]
pub struct StoredLine {
    pub position: i64,
    /// The key of whom it is about.
    pub person: Option<String>,
    pub body: String,
}

from_row!(StoredRecord { place, number, kind, item, code, head, state, seal });
from_row!(StoredLine { position, person, body });

pub async fn next_number(tx: &mut Tx, place: PlaceId) -> Result<i64> {
    let update = sql("UPDATE places SET last_record = last_record + 1 WHERE id = $1 RETURNING last_record");
    update.bind(place).one(tx).await.map(|(number,)| number)
}

pub async fn last_number(tx: &mut Tx, place: PlaceId) -> Result<i64> {
    sql("SELECT last_record FROM places WHERE id = $1").bind(place).one(tx).await.map(|(number,)| number)
}

pub async fn add(tx: &mut Tx, record: StoredRecord, lines: Vec<StoredLine>) -> Result<()> {
    let StoredRecord { place, number, kind, item, code, head, state, seal } = record;
    let row = row![place, number, kind, item, code, head, state, seal];
    insert(tx, &format!("records ({})", StoredRecord::COLUMNS), "", vec![row]).await?;
    let rows = lines.into_iter().map(|line| row![place, number, line.position, line.person, line.body]).collect();
    insert(tx, &format!("record_lines (place, record, {})", StoredLine::COLUMNS), "", rows).await
}

pub async fn save_state(tx: &mut Tx, record: &StoredRecord) -> Result<()> {
    let update = sql("UPDATE records SET state = $2, seal = $3 WHERE code = $1");
    update.bind(&record.code).bind(&record.state).bind(record.seal).run(tx).await.map(drop)
}

pub async fn with_code<'a>(db: impl Into<Db<'a>>, code: &str) -> Result<Option<StoredRecord>> {
    sql(format!("SELECT {} FROM records WHERE code = $1", StoredRecord::COLUMNS)).bind(code).optional(db).await
}

pub async fn find<'a>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    kind: RecordKind,
    item: i64,
) -> Result<Option<StoredRecord>> {
    let select = format!("SELECT {} FROM records WHERE place = $1 AND kind = $2 AND item = $3", StoredRecord::COLUMNS);
    sql(select).bind(place).bind(kind).bind(item).optional(db).await
}

/// Oldest first.
pub async fn at<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<Vec<StoredRecord>> {
    sql(format!("SELECT {} FROM records WHERE place = $1 ORDER BY number", StoredRecord::COLUMNS))
        .bind(place)
        .all(db)
        .await
}

/// The codes of those that have a line about one of these people.
pub async fn naming<'a>(db: impl Into<Db<'a>>, ids: &[PersonId]) -> Result<Vec<String>> {
    let select = sql(
        "SELECT code FROM record_lines JOIN records ON records.place = record_lines.place AND number = record WHERE person",
    );
    let mut codes: Vec<_> = select.among(ids, db).await?.into_iter().map(|(code,)| code).collect();
    codes.sort_unstable();
    codes.dedup();
    Ok(codes)
}

pub async fn lines<'a>(db: impl Into<Db<'a>>, record: &StoredRecord) -> Result<Vec<StoredLine>> {
    let select =
        format!("SELECT {} FROM record_lines WHERE place = $1 AND record = $2 ORDER BY position", StoredLine::COLUMNS);
    sql(select).bind(record.place).bind(record.number).all(db).await
}
