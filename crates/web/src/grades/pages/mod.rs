//! The pages of the grades desk.

mod appeals;
mod audits;
mod check;
mod corrections;
mod new;
mod policy;
mod policy_form;
mod settings;
mod sheet;
mod student;
mod upload;

use std::borrow::Borrow;
use std::collections::HashMap;

use ventanilla_files::grades::report::STYLES;
use ventanilla_rules::Decimal;
use ventanilla_store::places::Desk;
use ventanilla_store::{Actor, accounts};

pub(super) use self::sheet::SheetView;
use crate::http::{Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    let assets = Routes::of(Desk::Grades)
        .asset("grades-audit.css", "text/css; charset=utf-8", STYLES)
        .script("grades-policy.js", include_str!("../../../assets/grades-policy.js"));
    let staff =
        [check::routes(), new::routes(), settings::routes(), policy::routes(), upload::routes(), audits::routes()];
    staff.into_iter().chain([student::routes(), appeals::routes(), corrections::routes()]).fold(assets, Routes::merge)
}

/// The names of the accounts, to say who did what.
struct Names(HashMap<i64, String>);

impl Names {
    async fn read(visit: &Visit) -> Result<Self, Trouble> {
        Ok(Self(accounts::names(&visit.app.store).await?))
    }

    /// Empty for a student, and for the server itself.
    fn of(&self, actor: &Actor) -> &str {
        let name = if let Actor::Account(id) = actor { self.0.get(id) } else { None };
        name.map_or("", String::as_str)
    }
}

impl Visit {
    /// A mark as it was typed, or the word for a blank.
    fn mark(&self, typed: &str) -> String {
        if typed.is_empty() { self.t("grades-mark-blank").to_string() } else { typed.to_owned() }
    }

    /// A grade that may be missing.
    fn grade(&self, grade: impl Borrow<Option<Decimal>>) -> String {
        grade.borrow().map_or("—".to_owned(), |grade| self.words.decimal(grade))
    }
}
