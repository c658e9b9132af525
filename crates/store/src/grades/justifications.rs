//! Findings that were proposed or accepted as justified. Entries are only ever added.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::{Decimal, PersonId};

use super::select_about;
use crate::sql::{Db, insert};
use crate::{Actor, PlaceId, Result, Tx, from_row, named_enum, row};

named_enum! {
    pub enum JustificationState {
        Proposed = "proposed",
        Accepted = "accepted",
        Dismissed = "dismissed",
    }
}

#[derive(Clone, Debug)]
pub struct Justification {
    /// Counts from 1 for each student.
    pub position: i64,
    pub document: PersonId,
    pub name: String,
    pub group_name: String,
    pub state: JustificationState,
    /// The student's marks at the time, to tell whether they have changed.
    pub marks: String,
    /// The grade that the student had, if any.
    pub grade: Option<Decimal>,
    /// What the audit gave.
    pub computed: Decimal,
    pub reason: String,
    pub actor: Actor,
    pub at: Moment,
}

from_row!(Justification { position, document, name, group_name, state, marks, grade, computed, reason, actor, at });

pub async fn add(tx: &mut Tx, place: PlaceId, entry: Justification) -> Result<()> {
    let Justification { position, document, name, group_name, state, marks, grade, computed, reason, actor, at } =
        entry;
    let mut row = row![place, position, document.as_str(), &document, name, group_name];
    row.extend(row![state, marks, grade, computed, reason, actor, at]);
    insert(tx, &format!("justifications (place, {})", Justification::COLUMNS), "", vec![row]).await
}

/// One student's, or everybody's. Each student's are together, oldest first.
pub async fn about<'a>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    student: Option<&PersonId>,
) -> Result<Vec<Justification>> {
    select_about(Justification::COLUMNS, "justifications", "person, position", place, student).all(db).await
}
