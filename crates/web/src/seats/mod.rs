//! The seats desk on the web. `pages` and `api` both call `ventanilla_app::seats`.

mod api;
mod pages;
mod paths;

use ventanilla_store::accounts::Role;

use crate::http::{Access, Routes};

const OFFICE: Access = Access::Roles(&[Role::Officer]);

pub(crate) fn routes() -> Routes {
    pages::routes().merge(api::routes())
}
