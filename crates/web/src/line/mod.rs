//! The line desk on the web.
//! `pages` and `api` both call `ventanilla_app::line`, and read a branch through a `view::BranchView`.

mod api;
mod pages;
mod paths;
mod view;

use ventanilla_app::model::Role;

use crate::http::{Access, Routes};

const MANAGER: Access = Access::Roles(&[Role::Manager]);
const READERS: Access = Access::Roles(&[Role::Manager, Role::Observer]);
const STAFF: Access = Access::Roles(&[Role::Clerk, Role::Manager]);
const ISSUERS: Access = Access::Roles(&[Role::Kiosk, Role::Clerk, Role::Manager]);

pub(crate) fn routes() -> Routes {
    pages::routes().merge(api::routes())
}
