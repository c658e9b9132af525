//! What the caller may see and do in a course.

use std::collections::BTreeSet;

use ventanilla_files::grades::same_group;
use ventanilla_rules::PersonId;
use ventanilla_store::people::accounts::{Grant, Role, Scope};
use ventanilla_store::people::grants;
use ventanilla_store::sql::Db;
use ventanilla_store::{AccountId, PlaceId};

use crate::{AppError, AppResult, Context};

impl Context {
    /// The groups of which the caller is the professor.
    pub fn groups_taught(&self) -> impl Iterator<Item = &str> {
        self.scopes().filter_map(|scope| if let Scope::Group(group) = scope { Some(group.as_str()) } else { None })
    }

    pub fn coordinates(&self) -> bool {
        self.has_role(&[Role::Coordinator])
    }

    pub fn teaches(&self) -> bool {
        self.has_role(&[Role::Coordinator, Role::Professor])
    }

    /// Whether the visitor is the coordinator, or this group's professor.
    pub fn oversees(&self, group: &str) -> bool {
        self.coordinates() || self.groups_taught().any(|own| same_group(own, group))
    }

    pub fn must_oversee(&self, group: &str) -> AppResult<()> {
        if self.oversees(group) { Ok(()) } else { Err(AppError::forbidden()) }
    }

    pub fn is_student(&self, document: &PersonId) -> bool {
        self.student() == Some(document)
    }
}

/// Those whose role here is accepted, and is one that `is_wanted`.
pub(super) async fn team<'a>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    is_wanted: impl Fn(&Grant) -> bool,
) -> AppResult<BTreeSet<AccountId>> {
    let team = grants::at(db, place).await?.into_iter();
    Ok(team.filter(|held| !held.is_pending && is_wanted(&held.grant)).map(|held| held.account).collect())
}

pub(super) fn teaches(grant: &Grant, course: PlaceId, group: &str) -> bool {
    grant.role == Role::Professor && grant.place == Some(course) && same_group(group, grant.scope.text())
}
