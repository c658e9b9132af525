//! A column whose figures come from another sheet.

use ventanilla_rules::formula::Value;

#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) sheet: usize,
    /// One for each student; 0 for a student who has none.
    pub(crate) rows: Vec<u32>,
    pub(crate) kind: LinkKind,
}

impl Link {
    /// Whether its columns are the students' own, with formulas to follow. A list of a few has just their marks.
    pub(crate) fn is_followed(&self) -> bool {
        let has_most = || self.rows.iter().filter(|row| **row > 0).count() * 10 >= self.rows.len() * 9;
        self.kind == LinkKind::Table || (self.kind == LinkKind::List && has_most())
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum LinkKind {
    /// A table of the same students.
    Table,
    /// Just wherever each student's formula points.
    Pointer,
    /// A list in which they are looked up. One who is not there has `#N/A`.
    List,
    /// No cells: what a search among other people gives each student, as one column.
    Searched(Vec<Value>),
}
