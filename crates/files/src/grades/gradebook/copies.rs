//! Finding one sheet's column in another sheet of the same students.

use std::cell::OnceCell;
use std::collections::HashMap;

use ventanilla_rules::budget;

use super::content::CellContent;
use super::figures::FigureColumn;
use super::profile::{Profile, spread};
use super::titles::heading::Heading;

/// This many of the other sheet's students are sampled first. If none is found, that sheet is another class's.
const PROBES: usize = 3;

pub(super) struct Copies<'c, 'a> {
    profile: &'c Profile<'a>,
    /// By any id or name.
    rows: OnceCell<HashMap<String, u32>>,
}

impl<'c, 'a> Copies<'c, 'a> {
    pub(super) fn of(profile: &'c Profile<'a>) -> Self {
        Self { profile, rows: OnceCell::new() }
    }

    /// Whether one of these `columns` of the `other` sheet has the figures of this sheet's `column`, on some scale.
    pub(super) fn are_among<'o>(
        &self,
        column: u32,
        other: &Profile<'_>,
        mut columns: impl Iterator<Item = &'o FigureColumn>,
    ) -> bool {
        if spread(&other.students, PROBES).all(|row| self.own_row(other, row).is_none()) {
            return false;
        }
        let untitled = Heading::default();
        let content = |row: u32| CellContent::of_cell(self.profile.sheet.row(row).cell(column), &untitled);
        let own = other.sample().into_iter().map(|row| self.own_row(other, row).map_or(CellContent::Blank, content));
        let own = FigureColumn::new(&untitled, own);
        budget::spend(other.figures.len() * own.figures.len());
        columns.any(|it| it.rescales(&own))
    }

    fn own_row(&self, other: &Profile<'_>, row: u32) -> Option<u32> {
        let keys = |&row: &u32| {
            budget::spend(20);
            self.profile.keys(row).into_iter().map(move |key| (key, row))
        };
        let rows = self.rows.get_or_init(|| self.profile.students.iter().flat_map(keys).collect());
        budget::spend(20);
        other.keys(row).iter().find_map(|key| rows.get(key).copied())
    }
}
