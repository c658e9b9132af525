//! One person's data, exported or erased.
//!
//! A row is someone's if its `person` column holds their key. A new table with such a column is covered with no change here.

use std::collections::HashMap;

use serde_json::{Map, Value as JsonValue};
use ventanilla_rules::PersonId;

use crate::database::schema;
use crate::sql::{Value, sql};
use crate::{PlaceId, Result, Store, Tx, places};

/// Secrets that would sign someone in, and our own bookkeeping. They are erased, but not exported.
const UNEXPORTED_TABLES: [&str; 3] = ["passes", "jobs", "former_keys"];

/// A row that says who somebody is.
pub struct Mention {
    pub place: PlaceId,
    pub person: PersonId,
    /// `member`, `gradebook` or the kind of a detail.
    pub kind: String,
    pub name: String,
    pub email: Option<String>,
    /// JSON.
    pub body: String,
}

/// Hands over every member, gradebook row and personal detail, of every place.
pub async fn each_mention(store: &Store, mut take: impl FnMut(Mention) -> Result<()> + Send) -> Result<()> {
    let select = sql("SELECT place, document, person, 'member', name, email, facts FROM members
        UNION ALL SELECT place, document, person, 'gradebook', '', NULL, body FROM gradebook_rows
         UNION ALL SELECT place, document, person, 'enrolment', name, NULL, '{}' FROM enrolments
        UNION ALL SELECT place, document, person, kind, '', NULL, body FROM details WHERE person IS NOT NULL");
    let take = |(place, person, kind, name, email, body)| take(Mention { place, person, kind, name, email, body });
    select.each(&mut store.snapshot().await?, take).await
}

const PEOPLE: &str = "(SELECT place, person FROM members UNION ALL SELECT place, person FROM enrolments
    UNION ALL SELECT place, person FROM details WHERE person IS NOT NULL) AS people";

/// How many rows name somebody at a place. It falls with every erasure there.
pub async fn count_people<'a>(db: impl Into<crate::sql::Db<'a>>, place: PlaceId) -> Result<i64> {
    sql(format!("SELECT count(*) FROM {PEOPLE} WHERE place = $1")).bind(place).one(db).await.map(|(count,)| count)
}

/// Those that have one of these people, in an order that is always the same.
pub async fn places_of(tx: &mut Tx, ids: &[PersonId]) -> Result<std::collections::BTreeSet<PlaceId>> {
    let select = sql(format!("SELECT place FROM {PEOPLE} JOIN places ON id = place WHERE desk <> $1 AND person"));
    Ok(select.bind(places::DELETED).among(ids, tx).await?.into_iter().map(|(place,)| place).collect())
}

/// By place and present key, the key that a person had there before format 3.
pub async fn former_keys(store: &Store) -> Result<HashMap<(PlaceId, String), String>> {
    let rows: Vec<(PlaceId, String, String)> = sql("SELECT place, person, former FROM former_keys").all(store).await?;
    Ok(rows.into_iter().map(|(place, key, former)| ((place, key), former)).collect())
}

/// Every row that is stored under one of these ids, by table.
pub async fn export(store: &Store, ids: &[PersonId]) -> Result<Map<String, JsonValue>> {
    let mut tx = store.snapshot().await?;
    let place_names: HashMap<_, _> =
        places::all(&mut tx).await?.into_iter().map(|place| (place.id, place.name)).collect();
    let readable = |column: &str, value: Value| match value {
        Value::Int(id) if column == "place" => place_names.get(&PlaceId(id)).cloned().into(),
        Value::Int(number) => number.into(),
        Value::Text(text) if text.starts_with(['{', '[']) => {
            serde_json::from_str(&text).unwrap_or_else(|_| text.into())
        }
        Value::Text(text) => text.into(),
        Value::Bytes(bytes) => hex::encode(bytes).into(),
        Value::Null => JsonValue::Null,
    };

    let mut export = Map::new();
    for (table, mut columns) in personal_tables(&mut tx).await? {
        columns.retain(|column| column != "person");
        let select = sql(format!("SELECT {} FROM {table} WHERE person", schema::list(&columns)));
        let rows: Vec<Vec<Value>> = select.among(ids, &mut tx).await?;
        if !rows.is_empty() && !UNEXPORTED_TABLES.contains(&table) {
            let object = |row: Vec<Value>| -> Map<_, _> {
                columns.iter().zip(row).map(|(column, value)| (column.clone(), readable(column, value))).collect()
            };
            export.insert(table.to_owned(), rows.into_iter().map(object).collect());
        }
    }
    Ok(export)
}

/// Deletes every row that is stored under one of these ids, and says how many there were. Events are left alone.
pub async fn erase(tx: &mut Tx, ids: &[PersonId]) -> Result<u64> {
    let mut erased = 0;
    for (table, _) in personal_tables(tx).await?.into_iter().rev() {
        for id in ids {
            erased += sql(format!("DELETE FROM {table} WHERE person = $1")).bind(id).run(tx).await?;
        }
    }
    Ok(erased)
}

async fn personal_tables(tx: &mut Tx) -> Result<Vec<(&'static str, Vec<String>)>> {
    let mut tables = Vec::new();
    for table in schema::tables() {
        let columns = schema::columns(tx, table).await?;
        if columns.iter().any(|column| column == "person") {
            tables.push((table, columns));
        }
    }
    Ok(tables)
}
