//! Saying how a sheet's columns were understood, so that nothing is guessed silently.

use ventanilla_rules::grades::Policy;
use ventanilla_sheets::words::Words;

use super::{Column, Layout, Role};

impl Layout<'_> {
    /// Each role that some column has, with those columns' titles.
    pub fn understood(&self, policy: &Policy, words: Words) -> Vec<(String, String)> {
        let policy = self.method.own.as_ref().map_or(policy, |own| &own.policy);
        let categories = (0..policy.categories.len()).map(Role::Item);
        let roles = [Role::Id, Role::Name, Role::Group].into_iter().chain(categories);
        let describe = |role: Role| {
            let mut columns: Vec<_> = self.with_role(role).collect();
            columns.sort_by_key(|column| self.profile.identity.ids.iter().position(|id| *id == column.heading.column));
            let titles: Vec<_> = columns.into_iter().map(|column| self.shown_title(column)).collect();
            (!titles.is_empty()).then(|| (role.name(policy, words), titles.join(", ")))
        };
        roles
            .chain([Role::Read, Role::Reported, Role::Override, Role::Subtotal, Role::Ignored])
            .filter_map(describe)
            .collect()
    }

    fn shown_title(&self, Column { heading, role, alias, .. }: &Column) -> String {
        let is_repeated = self.columns.iter().filter(|other| other.heading.title == heading.title).count() > 1;
        let title = if is_repeated { heading.full_title() } else { heading.title.clone() };
        match heading.max {
            _ if let Some(alias) = alias => format!("{title} → {alias}"),
            _ if title.is_empty() => heading.label.clone(),
            Some(max) if matches!(role, Role::Item(_) | Role::Reported) => format!("{title} /{max}"),
            _ => title,
        }
    }
}

impl Role {
    pub fn name(self, policy: &Policy, words: Words) -> String {
        let phrase = match self {
            Self::Item(category) => return policy.categories[category].name.clone(),
            Self::Id => words.t("grades-role-id"),
            Self::Name => words.t("grades-role-name"),
            Self::Group => words.t("grades-role-group"),
            Self::Reported => words.t("grades-role-reported"),
            Self::Read => words.t("grades-role-read"),

            Self::Override => words.t("grades-role-override"),
            Self::Subtotal => words.t("grades-role-subtotal"),
            Self::Ignored | Self::Unseen => words.t("grades-role-ignored"),
            Self::Unmatched | Self::Ambiguous => words.t("grades-role-unknown"),
        };
        phrase.to_string()
    }
}
