//! The conversions of format 2 that need code.

use std::collections::HashMap;

use serde_json::json;
use ventanilla_rules::PersonId;

use crate::sql::{Json, insert, script, sql};
use crate::{PlaceId, Result, Tx, row};

const PERSONAL_TABLES: [&str; 7] =
    ["details", "passes", "members", "gradebook_rows", "appeals", "appeal_steps", "corrections"];

/// The keys of format 2 kept their labels.
fn with_plain_key(document: &str) -> PersonId {
    PersonId::stored(document.to_owned(), PersonId::plain_form(document).into_owned())
}

/// Gives every personal row its key. Members of one place who would share a key are kept apart, each with their rows.
pub(super) async fn fill_person_keys(tx: &mut Tx) -> Result<()> {
    let mut members = HashMap::<(PlaceId, PersonId), usize>::new();
    for (place, document) in sql("SELECT place, document FROM members").all::<(PlaceId, String)>(&mut *tx).await? {
        *members.entry((place, with_plain_key(&document))).or_default() += 1;
    }
    let spellings =
        PERSONAL_TABLES.map(|table| format!("SELECT place, document FROM {table} WHERE document IS NOT NULL"));
    let spellings: Vec<(PlaceId, String)> = sql(spellings.join(" UNION ")).all(&mut *tx).await?;
    let with_key = |(place, document): (PlaceId, String)| {
        let person = with_plain_key(&document);
        let is_shared = members.get(&(place, person.clone())).is_some_and(|count| *count > 1);
        let person = if is_shared { PersonId::kept_apart(&document) } else { person };
        row![place, document, &person]
    };
    let keys = spellings.into_iter().map(with_key).collect();

    script(
        tx,
        "CREATE TABLE person_keys (place BIGINT, document TEXT, person TEXT, PRIMARY KEY (place, document))".into(),
    )
    .await?;
    insert(tx, "person_keys (place, document, person)", "", keys).await?;
    for table in PERSONAL_TABLES {
        let key = format!("SELECT person FROM person_keys WHERE place = {table}.place AND document = {table}.document");
        sql(format!("UPDATE {table} SET person = ({key}) WHERE document IS NOT NULL")).run(tx).await?;
    }
    script(tx, "DROP TABLE person_keys".into()).await
}

/// Letters that were waiting are already worded, and become jobs of the kind `letter`.
pub(super) async fn move_outbox_to_jobs(tx: &mut Tx) -> Result<()> {
    let select = sql("SELECT id, document, recipient, subject, body, due_at FROM outbox");
    let letters: Vec<(i64, Option<String>, String, String, String, i64)> = select.all(&mut *tx).await?;
    let mut jobs = Vec::new();
    for (id, document, recipient, subject, body, due_at) in letters {
        let letter = json!({"recipient": recipient, "subject": subject, "body": body});
        jobs.push(row![id, "letter", document.as_deref().map(with_plain_key).as_ref(), Json(letter), 1_i64, due_at]);
    }
    insert(tx, "jobs (id, kind, person, payload, priority, due_at)", "", jobs).await?;
    script(tx, "DROP TABLE outbox".into()).await
}
