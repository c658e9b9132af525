//! Students whom a new version of their gradebook left out.

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::sql::{Db, insert};
use crate::{Actor, PlaceId, Result, Tx, from_row, named_enum, row};

named_enum! {
    pub enum OmissionState {
        Undecided = "undecided",
        Kept = "kept",
        Removed = "removed",
    }
}

#[derive(Clone, Debug)]
pub struct Omission {
    pub document: PersonId,
    /// The last that had them.
    pub gradebook: i64,
    pub state: OmissionState,
    pub actor: Actor,
    pub at: Moment,
}

from_row!(Omission { document, gradebook, state, actor, at });

/// Each takes the place of any other of the same student.
pub async fn put(tx: &mut Tx, place: PlaceId, omissions: impl Iterator<Item = Omission> + Send) -> Result<()> {
    let rows =
        omissions.map(|it| row![place, it.document.as_str(), &it.document, it.gradebook, it.state, it.actor, it.at]);
    let update = "ON CONFLICT (place, person) DO UPDATE SET gradebook = excluded.gradebook, state = excluded.state,
        actor = excluded.actor, at = excluded.at";
    insert(tx, &format!("omissions (place, {})", Omission::COLUMNS), update, rows.collect()).await
}

/// One student's, or everybody's.
pub async fn about<'a>(db: impl Into<Db<'a>>, place: PlaceId, student: Option<&PersonId>) -> Result<Vec<Omission>> {
    super::select_about(Omission::COLUMNS, "omissions", "person", place, student).all(db).await
}
