//! The line desk on the web.

use ventanilla_rules::line::live::Branch;
use ventanilla_store::Store;
use ventanilla_store::ledger::{self, Audit, Ledger};
use ventanilla_store::places::Desk;

use crate::demo::Door;
use crate::http::{Routes, Trouble, Visit};

pub(crate) type Branches = Ledger<Branch, Trouble>;

pub(crate) fn branches(store: &Store) -> Branches {
    Ledger::new(store, Desk::Line)
}

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line)
}

/// Time alone has changed something at the visit's place.
pub(crate) async fn tick(_visit: Visit) -> Result<(), Trouble> {
    Ok(())
}

pub(crate) async fn verify(store: &Store) -> ventanilla_store::Result<Vec<Audit>> {
    ledger::verify::<Branch>(store, Desk::Line).await
}

pub(crate) async fn demo(_visit: &Visit) -> Result<Vec<Door>, Trouble> {
    Ok(Vec::new())
}
