//! What a second grader was asked in an appeal, and what they answered.

use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;

use super::appeals::Appeal;
use crate::sql::{Db, Json, insert, sql};
use crate::{PlaceId, Result, Tx, from_row, row};

#[derive(Clone, Debug)]
pub struct SecondGrading {
    /// Counts from 1 within the appeal.
    pub position: i64,
    pub grader: String,
    pub email: Option<String>,
    pub item: String,
    /// What the mark is out of.
    pub top: Decimal,
    pub instructions: String,
    /// The ids of those that the grader may open.
    pub attachments: Json<Vec<i64>>,
    pub at: Moment,
    pub mark: Option<Decimal>,
    pub comment: String,
    pub answered_at: Option<Moment>,
}

from_row!(SecondGrading {
    position,
    grader,
    email,
    item,
    top,
    instructions,
    attachments,
    at,
    mark,
    comment,
    answered_at
});

/// Adds it, or saves its answer.
pub async fn put(tx: &mut Tx, place: PlaceId, appeal: &Appeal, it: SecondGrading) -> Result<()> {
    let mut row = row![place, appeal.number, &appeal.document, it.position, it.grader, it.email, it.item, it.top];
    row.extend(row![it.instructions, it.attachments, it.at, it.mark, it.comment, it.answered_at]);
    let update = "ON CONFLICT (place, appeal, position) DO UPDATE SET mark = excluded.mark, comment = excluded.comment,
        answered_at = excluded.answered_at";
    insert(tx, &format!("second_gradings (place, appeal, person, {})", SecondGrading::COLUMNS), update, vec![row]).await
}

/// Oldest first.
pub async fn of<'a>(db: impl Into<Db<'a>>, place: PlaceId, appeal: i64) -> Result<Vec<SecondGrading>> {
    let select = format!(
        "SELECT {} FROM second_gradings WHERE place = $1 AND appeal = $2 ORDER BY position",
        SecondGrading::COLUMNS
    );
    sql(select).bind(place).bind(appeal).all(db).await
}
