//! One person's data, exported or erased.
//!
//! A row is someone's if its `person` column holds their key. A new table with such a column is covered with no change here.

use std::collections::HashMap;

use serde_json::{Map, Value as JsonValue};
use ventanilla_rules::PersonId;

use crate::sql::{Value, sql};
use crate::{PlaceId, Result, Store, Tx, places, schema};

/// These may hold secrets that would sign someone in. They are erased, but not exported.
const SECRET_TABLES: [&str; 2] = ["passes", "jobs"];

/// Their key, or the one that this spelling has wherever it was kept apart from another.
const THEIRS: &str = "person IN ($1, $2)";

/// Every row about the person with this id, by table.
pub async fn export(store: &Store, person: &PersonId) -> Result<Map<String, JsonValue>> {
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
        let select = sql(format!("SELECT {} FROM {table} WHERE {THEIRS}", schema::list(&columns)))
            .bind(person)
            .bind(&PersonId::kept_apart(person.as_str()));
        let rows: Vec<Vec<Value>> = select.all(&mut tx).await?;
        if !rows.is_empty() && !SECRET_TABLES.contains(&table) {
            let object = |row: Vec<Value>| -> Map<_, _> {
                columns.iter().zip(row).map(|(column, value)| (column.clone(), readable(column, value))).collect()
            };
            export.insert(table.to_owned(), rows.into_iter().map(object).collect());
        }
    }
    Ok(export)
}

/// Deletes every row about the person with this id, and says how many there were. Events are left alone.
pub async fn erase(tx: &mut Tx, person: &PersonId) -> Result<u64> {
    let mut erased = 0;
    for (table, _) in personal_tables(tx).await?.into_iter().rev() {
        erased += sql(format!("DELETE FROM {table} WHERE {THEIRS}"))
            .bind(person)
            .bind(&PersonId::kept_apart(person.as_str()))
            .run(tx)
            .await?;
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
