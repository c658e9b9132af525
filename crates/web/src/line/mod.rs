//! The line desk on the web.
//!
//! `scene` is how pages read a branch and `writing` is how they change it. Each screen has a module of its own.

mod api;
mod calendar;
mod chart;
mod counter;
mod demo;
mod display;
mod history;
mod issuing;
mod kiosk;
mod lookup;
mod new;
mod office;
mod phone;
mod profile;
mod report;
mod scene;
mod settings;
mod standing;
mod writing;

use ventanilla_rules::line::live::Branch;
use ventanilla_store::Store;
use ventanilla_store::accounts::Role;
use ventanilla_store::ledger::{self, Audit, Ledger};
use ventanilla_store::places::Desk;

pub(crate) use self::demo::demo;
use crate::http::{Access, Routes, Trouble, Visit};

pub(crate) type Branches = Ledger<Branch, Trouble>;

const MANAGER: Access = Access::Roles(&[Role::Manager]);
const STAFF: Access = Access::Roles(&[Role::Clerk, Role::Manager]);
const ISSUERS: Access = Access::Roles(&[Role::Kiosk, Role::Clerk, Role::Manager]);

pub(crate) fn branches(store: &Store) -> Branches {
    Ledger::new(store, Desk::Line)
}

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .script("line-kiosk.js", include_str!("../../assets/line-kiosk.js"))
        .script("line-sound.js", include_str!("../../assets/line-sound.js"))
        .script("line-offline.js", include_str!("../../assets/line-offline.js"))
        .merge(api::routes())
        .merge(counter::routes())
        .merge(display::routes())
        .merge(issuing::routes())
        .merge(kiosk::routes())
        .merge(lookup::routes())
        .merge(new::routes())
        .merge(office::routes())
        .merge(phone::routes())
        .merge(report::routes())
        .merge(settings::routes())
}

/// The day is over at the visit's branch. Every write turns the day first, so this one has nothing else to do.
pub(crate) async fn tick(visit: Visit) -> Result<(), Trouble> {
    writing::write(&visit, visit.origin(), |_, _| Ok(())).await
}

pub(crate) async fn verify(store: &Store) -> ventanilla_store::Result<Vec<Audit>> {
    ledger::verify::<Branch>(store, Desk::Line).await
}
