//! The seats desk on the web.

use ventanilla_rules::seats::round::Round;
use ventanilla_store::Store;
use ventanilla_store::ledger::{self, Audit, Ledger};
use ventanilla_store::places::Desk;

use crate::demo::Door;
use crate::http::{Routes, Trouble, Visit};

pub(crate) type Rounds = Ledger<Round, Trouble>;

pub(crate) fn rounds(store: &Store) -> Rounds {
    Ledger::new(store, Desk::Seats)
}

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Seats)
}

/// Time alone has changed something at the visit's place.
pub(crate) async fn tick(_visit: Visit) -> Result<(), Trouble> {
    Ok(())
}

pub(crate) async fn verify(store: &Store) -> ventanilla_store::Result<Vec<Audit>> {
    ledger::verify::<Round>(store, Desk::Seats).await
}

pub(crate) async fn demo(_visit: &Visit) -> Result<Vec<Door>, Trouble> {
    Ok(Vec::new())
}
