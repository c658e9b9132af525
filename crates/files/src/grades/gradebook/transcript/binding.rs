//! What each of a transcript's columns is under a policy.

use ventanilla_sheets::written::fold;

use super::aliases;
use crate::grades::PolicyFile;
use crate::grades::gradebook::stored::{Held, Title};
use crate::grades::gradebook::titles::vocabulary::{MAKE_UPS, has_word};
use crate::grades::gradebook::{Assigned, Role};
use crate::grades::policy::Pattern;

pub(crate) struct Binding {
    /// Each column's, with those of the policy's titles that it plainly means.
    pub(super) keys: Vec<Vec<String>>,
    pub(crate) roles: Vec<Role>,
    /// Those titles, and the position of the column that each was taken for.
    pub(crate) aliases: Vec<(String, usize)>,
}

impl Binding {
    pub(crate) fn new(titles: &[Title], policy: &PolicyFile) -> Self {
        // The final grade is never one of the marks, whatever a policy calls those.
        let own_keys = |title: &Title| match title.held {
            Held::Reported => Vec::new(),
            _ if title.keys.is_empty() => title.heading().keys,
            _ => title.keys.clone(),
        };
        let mut keys: Vec<_> = titles.iter().map(own_keys).collect();
        let (aliases, read) = (aliases::add(&mut keys, titles, policy), policy.provision_columns());
        let of_marks = |at: usize| {
            let is_make_up = || policy.has_usual_columns() && has_word(&fold(&titles[at].name), MAKE_UPS);
            let exact = policy.categories_of(&keys[at], false);
            if exact.is_empty() && !is_make_up() { policy.categories_of(&keys[at], true) } else { exact }
        };
        let marks: Vec<_> = (0..titles.len())
            .map(|at| if titles[at].held == Held::Marks { of_marks(at) } else { Vec::new() })
            .collect();
        let role = |(at, title): (usize, &Title)| {
            let keys = &keys[at];
            // What was set aside, such as a subtotal, counts only where the policy names it in full.
            let names_it = |it: &Pattern| !it.is_loose() && title.is_named(keys, it);
            let is_wanted = |category: &usize| {
                policy.sources[*category].columns.iter().any(names_it)
                    && !(title.is_step() && marks.iter().flatten().any(|it| it == category))
            };
            let found = match &title.assigned {
                _ if title.held == Held::Reported => return Role::Reported,
                Some(Assigned::Category(name)) if let Some(category) = policy.category_once_named(name) => {
                    vec![category]
                }
                Some(Assigned::Ignore) => return Role::Ignored,
                _ if policy.ignore.iter().any(|pattern| pattern.fits(keys)) => return Role::Ignored,
                _ if policy.stand_ins().any(|pattern| pattern.fits(keys)) => return Role::Read,
                _ if title.held == Held::Other => (0..policy.sources.len()).filter(is_wanted).collect(),
                _ => marks[at].clone(),
            };
            match found[..] {
                [category] => Role::Item(category),
                [] if read.iter().any(|pattern| pattern.fits(keys)) => Role::Read,
                [] if title.held == Held::Other => Role::Subtotal,
                [] => Role::Unmatched,
                _ => Role::Ambiguous,
            }
        };
        let roles = titles.iter().enumerate().map(role).collect();
        Self { keys, roles, aliases }
    }
}
