//! The seats desk on the web. `pages` and `api` both call `ventanilla_app::seats`.

mod api;
mod pages;
pub(crate) mod paths;

use ventanilla_app::model::Role;

use crate::http::{Access, Routes};

/// For what concerns the whole round.
const OFFICE: Access = Access::Roles(&[Role::Officer]);

/// For what `app::seats::access` limits to an officer's own courses.
const ANY_OFFICER: Access = Access::Roles(&[Role::Officer, Role::Department]);

pub(crate) fn routes() -> Routes {
    pages::routes().merge(api::routes())
}
