//! The grades desk on the web.
//!
//! `pages` and `api` are two faces of the same functions, which are in the modules beside them.

mod api;
mod appeals;
mod check;
mod corrections;
mod course;
mod demo;
mod evidence;
mod hand_in;
mod letters;
mod pages;
mod reading;
mod reports;
mod review;
mod roster;

use ventanilla_files::grades::same_group;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::accounts::Role;

pub(crate) use self::demo::demo;
use crate::http::{Access, Routes, Trouble, Visit};

const COORDINATOR: Access = Access::Roles(&[Role::Coordinator]);
const STAFF: Access = Access::Roles(&[Role::Coordinator, Role::Professor]);
const STUDENT: Access = Access::Roles(&[Role::Student]);

/// Staff come first, so that someone who is also signed in as a student acts under their own name.
const ANYONE_IN_COURSE: Access = Access::Roles(&[Role::Coordinator, Role::Professor, Role::Student]);

pub(crate) fn routes() -> Routes {
    pages::routes().merge(api::routes())
}

impl Visit {
    pub(crate) fn coordinates(&self) -> bool {
        self.may(&[Role::Coordinator])
    }

    fn teaches(&self) -> bool {
        self.may(&[Role::Coordinator, Role::Professor])
    }

    /// Whether the visitor is the coordinator, or this group's professor.
    fn oversees(&self, group: &str) -> bool {
        self.coordinates() || self.parts(Role::Professor).any(|own| same_group(own, group))
    }

    fn must_oversee(&self, group: &str) -> Result<(), Trouble> {
        if self.oversees(group) { Ok(()) } else { Err(Trouble::forbidden()) }
    }

    fn is_student(&self, document: &str) -> bool {
        self.student().is_some_and(|own| own.eq_ignore_ascii_case(document))
    }

    /// A moment as people here read it.
    fn when(&self, moment: &Moment) -> String {
        self.say(self.institution.time_zone.date_time(moment))
    }
}
