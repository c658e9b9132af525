//! A transcript's columns and their formulas, as they are stored.

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Expr;
use ventanilla_sheets::formula::{over_titles, with_titles};

use super::Assigned;
use super::titles::heading::Heading;
use crate::grades::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Held {
    Marks,
    Reported,
    Other,
}

/// A column of figures. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub label: String,
    /// The label without a platform's additions.
    pub name: String,
    pub max: Option<Decimal>,
    /// What it was taken for when it was handed in.
    pub held: Held,
    /// What a person said that it is.
    pub assigned: Option<Assigned>,
    /// What a policy's patterns are matched against. Format 1 did not store them.
    #[serde(default)]
    pub(super) keys: Vec<String>,
    /// Whether it was in no category, and only a provision read it.
    #[serde(default)]
    pub(super) is_uncategorised: bool,
    /// Its place in the sheet's formulas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) slot: Option<Slot>,
}

impl Title {
    pub(super) fn new(name: &str, held: Held) -> Self {
        let (label, keys) = (name.to_owned(), Heading::new(0, 0, name, None).keys);
        Self { name: label.clone(), label, max: None, held, assigned: None, keys, is_uncategorised: false, slot: None }
    }

    /// Whether a pattern fits it, if it goes by these keys. `Tareas #` does not fit a subtotal called `Tareas 15%`.
    pub(super) fn is_named(&self, keys: &[String], pattern: &Pattern) -> bool {
        pattern.fits(if self.held == Held::Other && pattern.is_open() {
            keys.get(..1).unwrap_or_default()
        } else {
            keys
        })
    }

    pub(super) fn is_step(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.formula.is_some())
    }

    /// Its position among what the sheet's formulas read, if it is typed.
    pub(super) fn input(&self) -> Option<usize> {
        self.slot.as_ref().filter(|slot| slot.formula.is_none()).map(|slot| slot.position)
    }

    /// As the reader of a policy's patterns wants it.
    pub(super) fn heading(&self) -> Heading {
        let is_linked = self.keys.iter().any(|key| key.find('$') > Some(0));
        let heading = Heading::new(
            0,
            0,
            self.label.split_once('!').filter(|_| is_linked).map_or(&self.label, |(_, own)| own),
            None,
        );
        if self.keys.is_empty() { heading } else { Heading { keys: self.keys.clone(), ..heading } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id,
    Name,
    Group,
    /// Marks in the category at this position.
    Item(usize),
    /// Read by a formula or another provision, and in no category.
    Read,
    Reported,
    /// Where it is filled in, it takes the place of the reported grade.
    Override,
    /// Computed from other columns. The audit works from the marks, so it is not used.
    Subtotal,
    Ignored,
    /// Passwords, platforms' extra columns for an item, and columns with nothing in them.
    Unseen,
    /// Numbers that belong to no category.
    Unmatched,
    Ambiguous,
}

/// A column's place in the method. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slot {
    /// The inputs come first, and then the steps.
    pub(super) position: usize,
    pub(super) name: String,
    /// A step's formula, in which `[3]` is the value at that position.
    pub(super) formula: Option<String>,
}

pub(super) fn written<R: ToString>(formula: &Expr<R>) -> String {
    with_titles(&formula.map(&mut |reference| Expr::Ref(reference.to_string())), String::as_str)
}

/// Nothing unless it refers only to positions below `own`.
pub(super) fn numbered(text: &str, own: usize) -> Option<Expr<usize>> {
    let formula = over_titles(text).ok()?.map(&mut |position| Expr::Ref(position.parse().unwrap_or(usize::MAX)));
    formula.references().into_iter().all(|position| *position < own).then_some(formula)
}

/// Whether a formula is short enough to be read again.
pub(super) fn can_be_stored(formula: &Expr<usize>) -> bool {
    formula.terms() < 200 || numbered(&written(formula), usize::MAX).is_some()
}
