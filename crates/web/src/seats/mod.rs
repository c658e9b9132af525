//! The seats desk on the web.
//!
//! `pages` and `api` are two faces of the modules beside them, which do the work and write through a `Clerk`. A request
//! is shown everywhere as a `Card`.

mod actions;
mod api;
mod card;
mod clerk;
mod courses;
mod demo;
mod erasure;
mod filing;
mod listing;
mod notes;
mod pages;
mod plans;
mod refusals;
mod rounds;
mod search;
mod uploads;

use serde::{Deserialize, Deserializer};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, Round};
use ventanilla_store::Store;
use ventanilla_store::accounts::Role;
use ventanilla_store::ledger::{self, Audit, Ledger};
use ventanilla_store::places::Desk;

pub(crate) use demo::demo;
pub(crate) use erasure::withdraw_all;

use crate::http::{Access, Routes, Trouble, Visit};

pub(crate) type Rounds = Ledger<Round, Trouble>;

const OFFICE: Access = Access::Roles(&[Role::Officer]);

pub(crate) fn rounds(store: &Store) -> Rounds {
    Ledger::new(store, Desk::Seats)
}

pub(crate) fn routes() -> Routes {
    api::routes().merge(pages::routes())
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

/// Looks at the visit's round. Its writers wait meanwhile.
async fn read<T>(visit: &Visit, look: impl FnOnce(&Round, Moment) -> Result<T, Trouble>) -> Result<T, Trouble> {
    visit.app.rounds.read(visit.place().id, look).await?
}

/// A form sends an optional field that was left empty, where a program leaves it out.
fn unless_blank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.filter(|text| !text.trim().is_empty()))
}
