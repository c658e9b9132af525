//! A sheet that stores only the cells that hold something: eight bytes each, plus their text.

use std::ops::Range;
use std::sync::OnceLock;

use super::cell::{Cell, Kind};
use super::formulas::StoredFormula;
use super::numbers;
use crate::Location;

/// One sheet of a workbook, or a whole text file. Rows and columns count from 1, as a spreadsheet shows them.
#[derive(Debug, Default)]
pub struct Sheet {
    pub(super) file: String,
    pub(super) name: Option<String>,
    pub(super) hidden: bool,
    /// The text of every cell, end to end.
    pub(super) text: String,
    pub(super) cells: Vec<StoredCell>,
    pub(super) rows: Vec<StoredRow>,
    /// Sorted by first column, then by first row.
    pub(super) merges: Vec<Merge>,
    /// In reading order.
    pub(super) formulas: Vec<StoredFormula>,
    pub(super) formula_text: String,
    /// The cells of a workbook that hold only spaces, in reading order.
    pub(super) spaces: Vec<(u32, u32)>,
    /// Each comment with its row and column, in reading order.
    pub(super) comments: Vec<((u32, u32), String)>,
    /// Whether its rows are the columns of the sheet in the file.
    pub(super) is_transposed: bool,
    pub(super) transposed: OnceLock<Option<Box<Self>>>,
    pub(super) thousands: OnceLock<Option<char>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StoredCell {
    /// Where its text ends. It starts where the text of the cell before it ends.
    pub(super) end: u32,
    pub(super) column: u16,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StoredRow {
    pub(super) number: u32,
    pub(super) first_cell: u32,
}

/// Cells shown as one, both ends included. The value is in the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Merge {
    pub first_row: u32,
    pub last_row: u32,
    pub first_column: u32,
    pub last_column: u32,
}

impl Merge {
    pub fn contains(&self, row: u32, column: u32) -> bool {
        (self.first_row..=self.last_row).contains(&row) && (self.first_column..=self.last_column).contains(&column)
    }
}

impl Sheet {
    /// `None` for a text file.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    pub fn place(&self) -> Location {
        Location { sheet: self.name.clone(), ..Location::file(&self.file) }
    }

    /// The rows that hold something, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        (0..self.rows.len()).map(|index| self.row_at(index))
    }

    /// Any row. A blank one has no cells.
    pub fn row(&self, number: u32) -> Row<'_> {
        match self.rows.binary_search_by_key(&number, |row| row.number) {
            Ok(index) => self.row_at(index),
            Err(_) => Row { sheet: self, number, first: 0, end: 0 },
        }
    }

    /// The last row and the last column that hold something.
    pub fn size(&self) -> (u32, u32) {
        (self.rows.last().map_or(0, |row| row.number), self.rows().map(Row::width).max().unwrap_or(0))
    }

    /// The separator of thousands, if the numbers typed in the sheet all show the other mark to be the decimal one.
    pub fn thousands(&self) -> Option<char> {
        *self.thousands.get_or_init(|| {
            let typed = self.rows().flat_map(Row::cells).filter(|cell| cell.kind == Kind::Text);
            let mut marks = typed.filter_map(|cell| numbers::decimal_mark(cell.text));
            let first = marks.next()?;
            marks.all(|mark| mark == first).then_some(if first == '.' { ',' } else { '.' })
        })
    }

    pub fn is_transposed(&self) -> bool {
        self.is_transposed
    }

    /// The same cells with rows for columns, for a table that has its records side by side. It has no formulas, and
    /// its cells' places are still those in the file.
    pub fn transposed(&self) -> Option<&Self> {
        self.transposed.get_or_init(|| self.transpose().map(Box::new)).as_deref()
    }

    fn transpose(&self) -> Option<Self> {
        let mut cells: Vec<_> = self.rows().flat_map(Row::cells).collect();
        cells.sort_unstable_by_key(|cell| (cell.column, cell.row));
        let mut sheet =
            Self { file: self.file.clone(), name: self.name.clone(), is_transposed: true, ..Self::default() };
        for cell in cells {
            sheet.append((cell.column, u16::try_from(cell.row).ok()?), cell.kind, cell.text);
        }
        let turned = |it: &Merge| Merge {
            first_row: it.first_column,
            last_row: it.last_column,
            first_column: it.first_row,
            last_column: it.last_row,
        };
        sheet.merges = self.merges.iter().map(turned).collect();
        sheet.sort_merges();
        sheet.comments = self.comments.iter().map(|((row, column), text)| ((*column, *row), text.clone())).collect();
        sheet.comments.sort();
        Some(sheet)
    }

    /// Cells must come in reading order.
    #[inline(always)]
    pub(super) fn append(&mut self, (row, column): (u32, u16), kind: Kind, text: &str) {
        if self.rows.last().is_none_or(|last| last.number != row) {
            self.rows.push(StoredRow { number: row, first_cell: self.cells.len() as u32 });
        }
        self.text.push_str(text);
        self.cells.push(StoredCell { end: self.text.len() as u32, column, kind });
    }

    pub(super) fn sort_merges(&mut self) {
        self.merges.sort_unstable_by_key(|merge| (merge.first_column, merge.first_row));
    }

    /// A cell, as the file has it.
    pub fn place_of(&self, row: u32, column: u32) -> Location {
        let (row, column) = if self.is_transposed { (column, row) } else { (row, column) };
        Location { column: Some(column), ..self.place().at_line(row.into()) }
    }

    pub fn merges(&self) -> &[Merge] {
        &self.merges
    }

    /// The cell above that was merged down over this spot.
    pub fn merged_down_to(&self, row: u32, column: u32) -> Option<Cell<'_>> {
        let before = self.merges.partition_point(|merge| (merge.first_column, merge.first_row) < (column, row));
        let merge = self.merges[..before].last()?;
        (merge.first_column == column && merge.last_row >= row).then(|| self.row(merge.first_row).cell(column))
    }

    fn row_at(&self, index: usize) -> Row<'_> {
        let StoredRow { number, first_cell } = self.rows[index];
        let end = self.rows.get(index + 1).map_or(self.cells.len() as u32, |next| next.first_cell);
        Row { sheet: self, number, first: first_cell, end }
    }

    #[inline]
    fn cell_at(&self, row: u32, index: usize) -> Cell<'_> {
        let StoredCell { column, kind, .. } = self.cells[index];
        Cell { sheet: self, row, column: column.into(), kind, text: &self.text[self.span(index)] }
    }

    /// Where a stored cell's text is.
    #[inline]
    pub(super) fn span(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.cells[before].end as usize)..self.cells[index].end as usize
    }
}

/// One row of a sheet.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    sheet: &'a Sheet,
    number: u32,
    first: u32,
    end: u32,
}

impl<'a> Row<'a> {
    pub fn number(self) -> u32 {
        self.number
    }

    pub fn sheet(self) -> &'a Sheet {
        self.sheet
    }

    pub fn place(self) -> Location {
        if self.sheet.is_transposed {
            self.sheet.place_of(self.number, 1)
        } else {
            self.sheet.place().at_line(self.number.into())
        }
    }

    /// The cells that hold something, from the left.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell<'a>> + DoubleEndedIterator + Clone {
        self.stored().map(move |index| self.sheet.cell_at(self.number, index))
    }

    /// The comments on its cells, each with its column.
    pub fn comments(self) -> impl Iterator<Item = (u32, &'a str)> {
        let all = &self.sheet.comments;
        let own = all[all.partition_point(|it| it.0.0 < self.number)..].iter();
        own.take_while(move |it| it.0.0 == self.number).map(|((_, column), text)| (*column, text.as_str()))
    }

    /// The last column that holds something, or 0.
    pub fn width(self) -> u32 {
        self.sheet.cells[self.stored()].last().map_or(0, |cell| cell.column.into())
    }

    /// Any cell, empty or not. Columns count from 1.
    #[inline(always)]
    pub fn cell(self, column: u32) -> Cell<'a> {
        let cells = &self.sheet.cells[self.stored()];
        // In a row with no gaps, a cell's index follows from its column.
        let guess = (column as usize).wrapping_sub(1);
        let found = match cells.get(guess) {
            Some(cell) if u32::from(cell.column) == column => Ok(guess),
            _ => cells.binary_search_by_key(&column, |cell| cell.column.into()),
        };
        match found {
            Ok(index) => self.sheet.cell_at(self.number, self.first as usize + index),
            Err(_) => Cell { sheet: self.sheet, row: self.number, column, kind: Kind::Empty, text: "" },
        }
    }

    fn stored(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}
