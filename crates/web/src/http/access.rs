//! Who may use a route.

use ventanilla_app::model::Role;

/// Who may use a route. An administrator may use them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Public,
    /// Public, with a rate that lets a whole campus in at once. It is open at an archived place too, where a student
    /// may still read what was decided.
    SignIn,
    /// Any member of staff who is signed in.
    Staff,
    Admin,

    /// Whoever holds one of these roles at the place that `{slug}` names, or anywhere if the path has no `{slug}`.
    Roles(&'static [Role]),
}

impl Access {
    pub(super) fn is_public(self) -> bool {
        matches!(self, Self::Public | Self::SignIn)
    }
}

/// What a few routes allow that the rest do not.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowances {
    /// A body as large as its attachments need, from whoever may use the route.
    pub(super) attachments: bool,
    /// The handler has let in a visitor who has no session, so their attachments are taken too.
    pub(super) visitor: bool,
    pub(super) archived_place: bool,
    /// A body as large as a webhook's batch, from anyone.
    pub(super) batch: bool,
}
