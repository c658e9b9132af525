//! Telling what a column is from its title.

use ventanilla_rules::grades::Blanks;

use super::heading::{Form, Heading};
use super::vocabulary::{
    BOOKKEEPING, GROUPS, IDS, MAKE_UPS, NAMES, REPORTED, SECOND_EXAMS, has_word, is_computed, rank,
};
use super::{Assigned, Role, Setup};
use crate::grades::policy::Pattern;
use crate::table::fold;

/// What a title says that its column is, and how surely.
pub(super) fn recognise(heading: &Heading, setup: Setup<'_>) -> (Role, usize) {
    if let Some(role) = assigned(heading, setup) {
        return (role, 0);
    }
    if matches!(heading.form, Form::MaxPoints | Form::Remark) {
        return (Role::Unseen, 1);
    }
    let (policy, name) = (setup.policy, heading.name.as_str());
    let matches = |pattern: &Pattern| heading.keys.iter().any(|key| pattern.matches(key));
    let named = [
        (&policy.id, Role::Id),
        (&policy.name, Role::Name),
        (&policy.group, Role::Group),
        (&policy.reported, Role::Reported),
    ];
    if let Some((_, role)) = named.iter().find(|(pattern, _)| pattern.as_ref().is_some_and(matches)) {
        return (*role, 0);
    }
    let item = |loose| match policy.categories_of(&heading.keys, loose)[..] {
        [] => None,
        [category] => Some(Role::Item(category)),
        _ => Some(Role::Ambiguous),
    };
    let heads_category = || policy.policy.categories.iter().any(|category| fold(&category.name) == name);

    if policy.ignore.iter().any(matches) {
        (Role::Ignored, 0)
    } else if policy.stand_ins().any(matches) {
        (Role::Read, 0)
    } else if let Some(role) = item(false) {
        (role, 1)
    } else if let Some(rank) = rank(IDS, name) {
        (Role::Id, rank + 1)
    } else if let Some(role) = canvas_total(heading, setup) {
        role
    } else if let Some(rank) = rank(REPORTED, name) {
        (Role::Reported, rank + 1)
    } else if NAMES.contains(&name) {
        (Role::Name, 1)
    } else if let Some(rank) = GROUPS.iter().position(|group| *group == name) {
        (Role::Group, rank + 1)
    } else if BOOKKEEPING.contains(&name) {
        (Role::Ignored, 1)
    } else if heading.form == Form::ReadOnly
        || is_computed(name)
        || (policy.has_usual_columns() && has_word(name, SECOND_EXAMS))
    {
        (Role::Subtotal, 1)
    } else if policy.has_usual_columns() && has_word(name, MAKE_UPS) {
        (Role::Unmatched, 1)
    } else {
        (item(true).unwrap_or(if heads_category() { Role::Subtotal } else { Role::Unmatched }), 1)
    }
}

/// Canvas's "Current Score" skips blanks, and its "Final Score" counts them as zero. Those that say "Unposted" also
/// count the marks that students cannot see yet, as the audit does. Its "Grade"s are the same on the course's scheme.
fn canvas_total(heading: &Heading, setup: Setup<'_>) -> Option<(Role, usize)> {
    let categories = &setup.policy.policy.categories;
    let skips = !categories.is_empty() && categories.iter().all(|category| category.blanks == Blanks::Skip);
    Some(match heading.name.as_str() {
        "override score" => (Role::Override, 1),
        "override grade" => (Role::Subtotal, 1),
        "final grade" if heading.form == Form::ReadOnly => (Role::Subtotal, 1),
        "unposted current score" | "current score" if skips => (Role::Reported, 1),
        "unposted final score" => (Role::Reported, 2),
        _ => return None,
    })
}

fn assigned(heading: &Heading, setup: Setup<'_>) -> Option<Role> {
    let assignment =
        setup.assignments.iter().rfind(|it| it.column == heading.label && !matches!(it.to, Assigned::Word(_)))?;
    Some(match &assignment.to {
        Assigned::Id => Role::Id,
        Assigned::Name => Role::Name,
        Assigned::Group => Role::Group,
        Assigned::Reported => Role::Reported,
        Assigned::Ignore => Role::Ignored,
        Assigned::Category(name) => Role::Item(setup.policy.category_once_named(name)?),
        Assigned::Word(_) => return None,
    })
}
