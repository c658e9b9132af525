//! The grades desk on the web.
//! `pages` and `api` both call `ventanilla_app::grades`.

mod api;

mod forms;
mod pages;
mod paths;

use ventanilla_app::model::Role;

use crate::http::{Access, Routes};

const COORDINATOR: Access = Access::Roles(&[Role::Coordinator]);
const STAFF: Access = Access::Roles(&[Role::Coordinator, Role::Professor]);
const STUDENT: Access = Access::Roles(&[Role::Student]);

/// Staff come first, so that someone who is also signed in as a student acts under their own name.
const ANYONE_IN_COURSE: Access = Access::Roles(&[Role::Coordinator, Role::Professor, Role::Student]);

pub(crate) fn routes() -> Routes {
    pages::routes().merge(api::routes())
}
