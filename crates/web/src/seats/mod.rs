//! The seats desk on the web.
//!
//! `rounds`, `filing` and `actions` do the work for both the pages and the API, through a `Clerk`. A request is shown
//! everywhere as a `Card`.

mod actions;
mod api;
mod card;
mod clerk;
mod filing;
mod notes;
mod refusals;
mod rounds;

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, Round};
use ventanilla_store::Store;
use ventanilla_store::accounts::Role;
use ventanilla_store::ledger::{self, Audit, Ledger};
use ventanilla_store::places::Desk;

use crate::demo::Door;
use crate::http::{Access, Routes, Trouble, Visit};

pub(crate) type Rounds = Ledger<Round, Trouble>;

const OFFICE: Access = Access::Roles(&[Role::Officer]);

pub(crate) fn rounds(store: &Store) -> Rounds {
    Ledger::new(store, Desk::Seats)
}

pub(crate) fn routes() -> Routes {
    api::routes()
}

/// Time alone has changed something at the visit's place.
pub(crate) async fn tick(visit: Visit) -> Result<(), Trouble> {
    clerk::write(&visit, visit.origin(), |clerk| {
        while !clerk.run(Command::Tick)?.is_empty() {}
        Ok(())
    })
    .await
}

pub(crate) async fn verify(store: &Store) -> ventanilla_store::Result<Vec<Audit>> {
    ledger::verify::<Round>(store, Desk::Seats).await
}

pub(crate) async fn demo(_visit: &Visit) -> Result<Vec<Door>, Trouble> {
    Ok(Vec::new())
}

/// Looks at the visit's round. Its writers wait meanwhile.
async fn read<T>(visit: &Visit, look: impl FnOnce(&Round, Moment) -> Result<T, Trouble>) -> Result<T, Trouble> {
    visit.app.rounds.read(visit.place().id, look).await?
}
