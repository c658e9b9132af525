//! The line desk on the web.
//! `pages` and `api` both call `ventanilla_app::line`, and read a branch through a `view::BranchView`.

mod api;
mod pages;
mod paths;
mod view;

use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::model::Role;

use crate::http::{Access, RequestContext, Routes};

const MANAGER: Access = Access::Roles(&[Role::Manager]);
const READERS: Access = Access::Roles(&[Role::Manager, Role::Observer]);
const STAFF: Access = Access::Roles(&[Role::Clerk, Role::Manager]);
const ISSUERS: Access = Access::Roles(&[Role::Kiosk, Role::Clerk, Role::Manager]);

pub(crate) fn routes() -> Routes {
    pages::routes().merge(api::routes())
}

/// Which of a branch's tabs a visitor is shown.
pub(crate) struct Tabs {
    pub(crate) manages: bool,
    pub(crate) reads: bool,
    pub(crate) serves: bool,
    pub(crate) has_appointments: bool,
}

impl Tabs {
    pub(crate) fn of(ctx: &RequestContext) -> Self {
        Self {
            manages: ctx.has_role(&[Role::Manager]),
            reads: ctx.has_role(&[Role::Manager, Role::Observer]),
            serves: ctx.has_role(&[Role::Clerk, Role::Manager]),
            has_appointments: BranchProfile::of(ctx)
                .is_ok_and(|profile| profile.services.iter().any(|it| it.has_had_appointments)),
        }
    }
}
