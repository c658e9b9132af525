//! The rows between a sheet's students: groups' titles, repeated headers and rows that are set aside.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::budget;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Row};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;

use super::formulas::Signs;
use super::profile::Profile;
use super::rows::group_title_in;
use super::titles::header::{Header, weight};
use super::titles::heading::Heading;
use super::titles::labels::{TEST_STUDENTS, labels_other_row};

/// A sheet with more groups is taken to have one method.
const MAX_BLOCKS: usize = 40;
/// A stacked group with fewer students has no method of its own.
const SMALLEST_BLOCK: usize = 3;
/// Smaller groups in a column of groups may be teams, which share the class's method.
const SMALLEST_GROUP: usize = 6;

impl<'a> Profile<'a> {
    /// Notes the groups' titles, and says which rows with figures were set aside, unless formulas tell what they are.
    pub(super) fn read_other_rows(&mut self, signs: Option<&Signs>) {
        let (sheet, titles_end) = (self.sheet, self.header.rows.last().copied().unwrap_or(0));
        let mut students = self.students.iter().copied().peekable();
        // Whether a student has come since the last title or header.
        let mut in_block = false;
        let is_header =
            |row: &Row<'_>| self.header.is_repeated_in(*row) && self.students.binary_search(&row.number()).is_err();
        let headers =
            Vec::from_iter(sheet.rows().filter(|row| row.cells().len() > 2).filter(is_header).map(Row::number));
        self.clash = headers.iter().find_map(|&row| clash(&self.header, sheet.row(row)));
        let over_headers = if headers.last() > Some(&titles_end) { self.titles_over(&headers) } else { HashMap::new() };
        let heads_block = |row: Row<'a>| over_headers.get(&row.number()).copied();
        for row in sheet.rows() {
            if students.next_if_eq(&row.number()).is_some() {
                in_block = true;
            } else if let Some(title) = group_title_in(row)
                .or_else(|| heads_block(row).filter(|_| in_block || self.group_titles.is_empty()))
                .filter(|_| self.identity.group.is_none())
            {
                self.group_titles.push((row.number(), title));
                in_block = false;
            } else if row.number() > titles_end && self.header.is_repeated_in(row) {
                let is_unnamed =
                    std::mem::take(&mut in_block) && self.identity.group.is_none() && students.peek().is_some();
                self.warnings
                    .extend(is_unnamed.then(|| Problem::new(row.place(), Message::new("grades-header-repeated"))));
            } else if row.number() > titles_end {
                let is_told = signs.is_some_and(|it| it.summaries.contains(&row.number()) || it.weighs(row.number()));
                let skipped = self.skipped(row).filter(|_| !is_told);
                let is_next =
                    [row.number() - 1, row.number() + 1].iter().any(|it| self.students.binary_search(it).is_ok());
                self.may_lack_student |= skipped.is_some() && is_next && !self.identity.is_label(row);
                self.warnings.extend(skipped);
            }
        }
        // A title above the only table names the sheet, and no group within it.
        if self.group_titles.last().is_some_and(|(row, _)| *row < titles_end) {
            self.group_titles.clear();
        }
        if self.identity.sureness == 2 {
            self.continuation = self.continued_at(&headers[headers.partition_point(|row| *row <= titles_end)..]);
        }
    }

    fn skipped(&self, row: Row<'_>) -> Option<Problem> {
        let first = row.cells().find(|it| !self.identity.secrets.contains(&it.column()))?;
        let has_marks =
            self.figures.iter().any(|it| row.cell(it.heading.column).number().is_some_and(|it| it.units() != 0));
        let is_read =
            row.number() <= self.header.end && self.header.headings.iter().any(|it| it.max.or(it.share).is_some());
        let cause = match first.amount().is_some() && !self.identity.uses(first.column()) {
            true => Message::new("grades-nameless-row-skipped"),
            false => Message::new("grades-row-skipped").with("label", Problem::quote(first.text())),
        };
        (has_marks && !is_read && !TEST_STUDENTS.contains(&first.text())).then(|| Problem::new(row.place(), cause))
    }

    /// The first of these repeated headers under which most students have been listed before.
    fn continued_at(&self, headers: &[u32]) -> Option<Problem> {
        let person = |&row: &u32| (self.group(self.sheet.row(row)), self.keys(row));
        let start = |page: usize| {
            headers.get(page).map_or(self.students.len(), |header| self.students.partition_point(|row| row < header))
        };
        let mut listed = HashSet::new();
        let page = (0..headers.len()).find(|&page| {
            listed.extend(self.students[page.checked_sub(1).map_or(0, start)..start(page)].iter().map(person));
            let next = &self.students[start(page)..start(page + 1).min(start(page) * 2)];
            let again = next.iter().map(person).filter(|it| listed.contains(it)).count();
            again > 1 && again * 2 > next.len()
        })?;
        let problem = Problem::new(self.sheet.row(headers[page]).place(), Message::new("grades-table-continued"));
        Some(problem.fix(Message::new("grades-table-continued-fix")))
    }

    /// The lone texts above these headers, by row. One that comes twice is the teacher's or the page's, and a name right
    /// under a student is that of one who left.
    fn titles_over(&self, headers: &[u32]) -> HashMap<u32, &'a str> {
        let is_student = |row: Row<'_>| {
            self.identity.has_persons_name(row) && self.students.binary_search(&(row.number() - 1)).is_ok()
        };
        let above = headers.iter().flat_map(|row| row.saturating_sub(2).max(1)..*row).map(|row| self.sheet.row(row));
        let lone = above.filter(|row| row.cells().len() == 1 && !is_student(*row));
        let cells = lone.filter_map(|row| row.cells().find(|it| !self.identity.secrets.contains(&it.column())));
        let mut titles = HashMap::from_iter(cells.map(|cell| (cell.row(), cell.text())));
        let mut seen = HashSet::new();
        let twice = HashSet::<&str>::from_iter(titles.values().copied().filter(|text| !seen.insert(*text)));
        titles.retain(|_, text| text.contains(char::is_alphabetic) && !twice.contains(text));
        titles
    }

    /// The group that a student's own cell names, or the one that it is merged with, or the title above them.
    pub(super) fn group(&self, row: Row<'a>) -> Option<&'a str> {
        let Some(column) = self.identity.group else {
            return self.group_titles.iter().rfind(|(above, _)| *above < row.number()).map(|(_, title)| *title);
        };
        let merged =
            || self.sheet.merged_down_to(row.number(), column).map(|cell| cell.text()).filter(|it| !it.is_empty());
        Some(row.cell(column).text()).filter(|text| !text.is_empty()).or_else(merged).map(bare_group)
    }

    /// The students of each group that may have formulas of its own, or else all of them together.
    pub(super) fn blocks(&self) -> Vec<Vec<u32>> {
        let mut blocks = Vec::<(Option<&str>, Vec<u32>)>::new();
        for &student in &self.students {
            let group = self.group(self.sheet.row(student));
            match blocks.iter().rposition(|block| block.0 == group) {
                Some(at) => blocks[at].1.push(student),
                None if blocks.len() == MAX_BLOCKS => return vec![self.students.clone()],
                None => blocks.push((group, vec![student])),
            }
        }
        let is_no_group = |(name, students): &(Option<&str>, Vec<u32>)| match self.identity.group {
            Some(_) => students.len() < SMALLEST_GROUP || name.is_none(),
            None => students.len() < SMALLEST_BLOCK,
        };
        if blocks.iter().any(is_no_group) {
            vec![self.students.clone()]
        } else {
            blocks.into_iter().map(|it| it.1).collect()
        }
    }
}

/// A title in this repeated header that is another column's in the first, or has another weight or maximum, in itself or in
/// the row below.
fn clash(header: &Header, row: Row<'_>) -> Option<Problem> {
    let clashes = |cell: &Cell<'_>| {
        let Some(first) = header.headings.get(cell.column() as usize - 1) else { return false };
        let above = |number: &u32| row.sheet().row(*number).cell(cell.column()).text() == cell.text();
        if header.rows.iter().any(above) {
            return false;
        }
        budget::spend(header.headings.len());
        let own = Heading::new(0, 0, cell.text(), None);
        (own.name != first.name && header.headings.iter().any(|other| other.name == own.name))
            || own.share.is_some_and(|share| ![first.share, first.band_share].contains(&Some(share)))
            || own.max.is_some_and(|max| first.max != Some(max))
    };
    let below = row.sheet().row(row.number() + 1);
    let is_reweighed = |cell: &Cell<'_>| {
        let first = header.headings.get(cell.column() as usize - 1).and_then(|it| it.share);
        first.zip(weight(*cell)).is_some_and(|(first, own)| first != own)
    };
    let reweighed =
        || below.cells().find(is_reweighed).filter(|_| below.cells().take(1).any(|it| labels_other_row(it.text())));
    let cell = row.cells().find(clashes).or_else(reweighed)?;
    let cause = Message::new("grades-header-differs").with("column", Problem::quote(cell.text()));
    Some(cell.problem(cause).fix(Message::new("grades-header-differs-fix")))
}
