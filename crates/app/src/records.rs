//! Operations on all that is stored, across the desks.

use serde_json::{Map, Value};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::Branch;
use ventanilla_rules::seats::round::Round;
use ventanilla_store::ledger::{self, Verification};
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{PlaceId, Store, privacy};

use crate::{AppResult, Context, grades, rfc3339, seats};

/// Checks the history of every round and branch. It writes nothing, and so needs only the store.
pub async fn verify(store: &Store) -> ventanilla_store::Result<Vec<Verification>> {
    let mut verifications = ledger::verify::<Round>(store, Desk::Seats).await?;
    verifications.extend(ledger::verify::<Branch>(store, Desk::Line).await?);
    Ok(verifications)
}

/// Every record about a person, by table. It is empty if there are none.
pub async fn export_person(ctx: &Context, person: &PersonId) -> AppResult<Map<String, Value>> {
    let mut export = privacy::export(&ctx.app.store, person).await?;
    let marks = grades::privacy::marks(ctx, person).await?;
    if !marks.is_empty() {
        export.insert("marks".to_owned(), marks.into());
    }
    let rows = export.values_mut().filter_map(Value::as_array_mut).flatten().filter_map(Value::as_object_mut);
    for (column, value) in rows.flatten() {
        if let Some(moment) = value.as_i64().filter(|_| column == "at" || column.ends_with("_at")) {
            *value = rfc3339(Moment(moment)).into();
        }
    }
    Ok(export)
}

/// Erases a person's data, and says how many records that was. No seat can go to someone who has no name, so their
/// undecided requests are withdrawn first.
pub async fn erase_person(ctx: &Context, person: &PersonId) -> AppResult<u64> {
    seats::erasure::withdraw_all(ctx, person).await?;
    let mut tx = ctx.app.store.begin().await?;
    grades::privacy::note_erasure(ctx, &mut tx, person).await?;
    let records = privacy::erase(&mut tx, person).await?;
    tx.commit().await?;
    ctx.app.audits.clear();
    Ok(records)
}

/// An archived place takes no more writes, and its retention period starts.
pub async fn set_archived(ctx: &Context, place: PlaceId, archived: bool) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    places::set_archived(&mut tx, place, archived).await?;
    Ok(tx.commit().await?)
}
