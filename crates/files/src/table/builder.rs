//! Collects cells from any format, under the limits.

use super::cell::{Kind, UNCOMPUTED};
use super::numbers::{self, Style};
use super::sheet::{Merge, Sheet, StoredCell, StoredRow};
use super::{Limits, Refusal};

pub(super) const MAX_SHEETS: usize = 1_000;
/// As many as a spreadsheet has.
pub(super) const MAX_COLUMNS: u32 = 16_384;

pub(super) struct Builder {
    file: String,
    limits: Limits,
    cells_left: u64,
    text_left: u64,
    sheets: Vec<Sheet>,
    /// The row and column of the last cell in the last sheet.
    last: (u32, u32),
    /// Reused for the text of each number.
    scratch: String,
}

impl Builder {
    pub(super) fn new(file: &str, limits: Limits) -> Self {
        Self {
            file: file.to_owned(),
            limits,
            // Sheets count their cells and their text in 32 bits.
            cells_left: limits.cells.min(u32::MAX.into()),
            text_left: limits.unpacked_bytes.min(u32::MAX.into()),
            sheets: Vec::new(),
            last: (0, 0),
            scratch: String::new(),
        }
    }

    pub(super) fn start_sheet(&mut self, name: Option<&str>, hidden: bool) -> Result<(), Refusal> {
        if self.sheets.len() == MAX_SHEETS {
            return Err(Refusal::Sheets);
        }
        let name = name.map(crate::Problem::quote);
        self.sheets.push(Sheet { file: self.file.clone(), name, hidden, ..Sheet::default() });
        self.last = (0, 0);
        Ok(())
    }

    /// Refuses at once what would pass the limits only after filling the memory.
    pub(super) fn expect(&self, cells: u64, text_bytes: u64) -> Result<(), Refusal> {
        if cells > self.cells_left {
            Err(Refusal::Cells(self.limits.cells))
        } else if text_bytes > self.text_left {
            Err(Refusal::UnpackedSize(self.limits.unpacked_bytes))
        } else {
            Ok(())
        }
    }

    /// Adds a cell, unless it holds only spaces. Cells must come in reading order.
    #[inline(always)]
    pub(super) fn push(&mut self, row: u32, column: u32, kind: Kind, text: &str) -> Result<(), Refusal> {
        let text = trim(text);
        if text.is_empty() {
            return Ok(());
        }
        if column > MAX_COLUMNS {
            return Err(Refusal::Columns);
        }
        self.expect(1, text.len() as u64)?;
        let in_order = row > 0 && column > 0 && (row, column) > self.last;
        let sheet = self.sheets.last_mut().filter(|_| in_order).ok_or(Refusal::Damaged)?;
        if row != self.last.0 {
            sheet.rows.push(StoredRow { number: row, first_cell: sheet.cells.len() as u32 });
        }
        sheet.text.push_str(text);
        sheet.cells.push(StoredCell { end: sheet.text.len() as u32, column: column as u16, kind });
        self.last = (row, column);
        self.cells_left -= 1;
        self.text_left -= text.len() as u64;
        Ok(())
    }

    /// Adds a number as its style shows it.
    pub(super) fn push_number(&mut self, row: u32, column: u32, number: f64, style: Style) -> Result<(), Refusal> {
        let mut text = std::mem::take(&mut self.scratch);
        let kind = numbers::render(number, style, &mut text);
        let pushed = self.push(row, column, kind, &text);
        self.scratch = text;
        pushed
    }

    /// Names the cell added last, within its sheet.
    pub(super) fn last_cell(&self) -> usize {
        self.sheets.last().map_or(0, |sheet| sheet.cells.len().saturating_sub(1))
    }

    /// Says that cells already added to this sheet are formulas whose values were only placeholders.
    pub(super) fn mark_uncomputed(&mut self, cells: &[usize]) {
        let Some(sheet) = self.sheets.last_mut() else { return };
        for &index in cells {
            let span = sheet.span(index);
            sheet.text.replace_range(span.clone(), &UNCOMPUTED.repeat(span.len()));
            sheet.cells[index].kind = Kind::Uncomputed;
        }
    }

    /// A merged range counts as one cell.
    pub(super) fn merge(&mut self, merge: Merge) -> Result<(), Refusal> {
        self.expect(1, 0)?;
        self.cells_left -= 1;
        let sane = (1..=merge.last_row).contains(&merge.first_row)
            && (1..=merge.last_column).contains(&merge.first_column)
            && merge.last_column <= MAX_COLUMNS;
        self.sheets.last_mut().filter(|_| sane).ok_or(Refusal::Damaged)?.merges.push(merge);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Vec<Sheet> {
        for sheet in &mut self.sheets {
            sheet.merges.sort_unstable_by_key(|merge| (merge.first_column, merge.first_row));
        }
        self.sheets
    }
}

/// The texts that a workbook stores once, and that its cells name by number.
#[derive(Default)]
pub(super) struct SharedStrings {
    text: String,
    ends: Vec<usize>,
}

impl SharedStrings {
    /// Trims here, or a text of nothing but spaces would be searched again for each cell and never charged.
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(trim(text));
        self.ends.push(self.text.len());
    }

    pub(super) fn get(&self, index: usize) -> Result<&str, Refusal> {
        let end = *self.ends.get(index).ok_or(Refusal::Damaged)?;
        Ok(&self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}

/// Drops spaces from both ends, and the invisible marks that come with pasted text.
#[inline]
pub(super) fn trim(text: &str) -> &str {
    let bytes = text.as_bytes();
    if bytes.first().is_some_and(u8::is_ascii_graphic) && bytes.last().is_some_and(u8::is_ascii_graphic) {
        return text;
    }
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}'))
}
