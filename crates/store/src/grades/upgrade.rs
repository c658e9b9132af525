//! Changing in place what an earlier format stored of a course.

use serde::Serialize;

use crate::sql::{Json, sql};
use crate::{PlaceId, Result, Store, Tx};

/// What the application has yet to do for some courses.
#[derive(Clone, Copy)]
pub enum Task {
    ConvertGradebooks,
    IssueRecords,
}

impl Task {
    fn table(self) -> &'static str {
        match self {
            Self::ConvertGradebooks => "courses_to_upgrade",
            Self::IssueRecords => "courses_without_records",
        }
    }

    pub async fn pending(self, store: &Store) -> Result<Vec<PlaceId>> {
        Ok(sql(format!("SELECT place FROM {}", self.table()))
            .all(store)
            .await?
            .into_iter()
            .map(|(place,)| place)
            .collect())
    }

    /// False if another process has done it meanwhile.
    pub async fn claim(self, tx: &mut Tx, place: PlaceId) -> Result<bool> {
        Ok(sql(format!("DELETE FROM {} WHERE place = $1", self.table())).bind(place).run(tx).await? > 0)
    }
}

/// Takes a row for each of those that [`rows`](super::rows) gave.
pub async fn rewrite_gradebook<H: Serialize, R: Serialize>(
    tx: &mut Tx,
    (place, number): (PlaceId, i64),
    headings: &H,
    rows: &[R],
) -> Result<()> {
    let update = sql("UPDATE gradebooks SET headings = $3 WHERE place = $1 AND number = $2");
    update.bind(place).bind(number).bind(Json(headings)).run(tx).await?;
    let select = sql("SELECT position FROM gradebook_rows WHERE place = $1 AND gradebook = $2 ORDER BY position");
    for ((position,), row) in select.bind(place).bind(number).all::<(i64,)>(&mut *tx).await?.into_iter().zip(rows) {
        let update = sql("UPDATE gradebook_rows SET body = $4 WHERE place = $1 AND gradebook = $2 AND position = $3");
        update.bind(place).bind(number).bind(position).bind(Json(row)).run(tx).await?;
    }
    Ok(())
}

/// Passes each form's reason and each ruling through `change`, with the id and the name of the student that it is about.
pub async fn rewrite_issued(tx: &mut Tx, place: PlaceId, change: impl Fn(&str, [&str; 2]) -> String) -> Result<()> {
    for (table, number, column) in [("corrections", "form", "reason"), ("appeals", "number", "ruling")] {
        let select = format!("SELECT {number}, document, name, {column} FROM {table} WHERE place = $1");
        for (key, id, name, text) in
            sql(select).bind(place).all::<(i64, String, String, Option<String>)>(&mut *tx).await?
        {
            let update =
                format!("UPDATE {table} SET {column} = $4 WHERE place = $1 AND {number} = $2 AND document = $3");
            let changed = text.map(|text| change(&text, [&id, &name]));
            sql(update).bind(place).bind(key).bind(&id).bind(changed).run(tx).await?;
        }
    }
    Ok(())
}
