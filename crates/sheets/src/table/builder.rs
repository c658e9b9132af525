//! Collects cells from any format, under the limits.

use super::cell::{Kind, UNCOMPUTED};
use super::formulas::{DefinedName, NamedTable, StoredFormula};
use super::numbers::{self, Style};
use super::sheet::{Merge, Sheet};
use super::{Limits, ReadFailure, Table};

pub(super) const MAX_SHEETS: usize = 1_000;
/// As many as a spreadsheet has.
pub(super) const MAX_COLUMNS: u32 = 16_384;

/// The most defined names and named tables that are kept. Formulas that use others are not understood.
const MAX_NAMES: usize = 5_000;

pub(super) struct Builder {
    file: String,
    limits: Limits,
    cells_left: u64,
    text_left: u64,
    formulas: u64,
    sheets: Vec<Sheet>,
    names: Vec<DefinedName>,
    named_tables: Vec<NamedTable>,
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
            formulas: 0,
            sheets: Vec::new(),
            names: Vec::new(),
            named_tables: Vec::new(),
            last: (0, 0),
            scratch: String::new(),
        }
    }

    pub(super) fn start_sheet(&mut self, name: Option<&str>, hidden: bool) -> Result<(), ReadFailure> {
        if self.sheets.len() == MAX_SHEETS {
            return Err(ReadFailure::Sheets);
        }
        let name = name.map(crate::Problem::quote);
        self.sheets.push(Sheet { file: self.file.clone(), name, hidden, ..Sheet::default() });
        self.last = (0, 0);
        Ok(())
    }

    /// Refuses at once what would pass the limits only after filling the memory.
    pub(super) fn expect(&self, cells: u64, text_bytes: u64) -> Result<(), ReadFailure> {
        if cells > self.cells_left {
            Err(ReadFailure::Cells(self.limits.cells))
        } else if text_bytes > self.text_left {
            Err(ReadFailure::UnpackedSize(self.limits.unpacked_bytes))
        } else {
            Ok(())
        }
    }

    /// Adds a cell, unless it holds only spaces. Cells must come in reading order.
    #[inline(always)]
    pub(super) fn push(&mut self, row: u32, column: u32, kind: Kind, text: &str) -> Result<(), ReadFailure> {
        let (whole, text) = (text, trim(text));
        if text.is_empty() {
            return if whole.is_empty() { Ok(()) } else { self.push_spaces(row, column) };
        }
        if column > MAX_COLUMNS {
            return Err(ReadFailure::Columns);
        }
        self.expect(1, text.len() as u64)?;
        let in_order = row > 0 && column > 0 && (row, column) > self.last;
        let sheet = self.sheets.last_mut().filter(|_| in_order).ok_or(ReadFailure::Damaged)?;
        sheet.append((row, column as u16), kind, text);
        self.last = (row, column);
        self.cells_left -= 1;
        self.text_left -= text.len() as u64;
        Ok(())
    }

    #[cold]
    fn push_spaces(&mut self, row: u32, column: u32) -> Result<(), ReadFailure> {
        // Only a workbook has formulas to tell spaces from nothing.
        if let Some(sheet) = self.sheets.last_mut().filter(|sheet| sheet.name.is_some()) {
            sheet.spaces.push((row, column));
            self.charge(0)?;
        }
        Ok(())
    }

    /// Counts something that is kept beside the cells as one more of them.
    fn charge(&mut self, text_bytes: usize) -> Result<(), ReadFailure> {
        self.expect(1, text_bytes as u64)?;
        (self.cells_left, self.text_left) = (self.cells_left - 1, self.text_left - text_bytes as u64);
        Ok(())
    }

    /// Adds a cell's formula, and gives what other cells need to share it.
    pub(super) fn push_formula(&mut self, cell: (u32, u32), text: &str) -> Result<StoredFormula, ReadFailure> {
        self.expect(1, text.len() as u64)?;
        self.text_left -= text.len() as u64;
        let all = &mut self.sheets.last_mut().ok_or(ReadFailure::Damaged)?.formula_text;
        let start = all.len() as u32;
        all.push_str(text);
        let formula = StoredFormula { cell, origin: cell, text: start..all.len() as u32 };
        self.share_formula(cell, &formula).map(|()| formula)
    }

    pub(super) fn share_formula(&mut self, cell: (u32, u32), shared: &StoredFormula) -> Result<(), ReadFailure> {
        let formulas = &mut self.sheets.last_mut().ok_or(ReadFailure::Damaged)?.formulas;
        formulas.push(StoredFormula { cell, ..shared.clone() });
        // Formulas that give empty text fill no cell, so they have a limit of their own.
        self.formulas += 1;
        if self.formulas > self.limits.cells { Err(ReadFailure::Cells(self.limits.cells)) } else { Ok(()) }
    }

    pub(super) fn define(&mut self, name: DefinedName) {
        self.names.extend(Some(name).filter(|_| self.names.len() < MAX_NAMES));
    }

    pub(super) fn name_table(&mut self, table: NamedTable) {
        self.named_tables.extend(Some(table).filter(|_| self.named_tables.len() < MAX_NAMES));
    }

    /// Adds a number as its style shows it.
    pub(super) fn push_number(&mut self, row: u32, column: u32, number: f64, style: Style) -> Result<(), ReadFailure> {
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

    /// Keeps the start of a cell's comment, which counts as one cell.
    pub(super) fn comment(&mut self, cell: (u32, u32), text: &str) -> Result<(), ReadFailure> {
        let text = crate::Problem::quote(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        self.charge(text.len())?;
        self.sheets.last_mut().ok_or(ReadFailure::Damaged)?.comments.push((cell, text));
        Ok(())
    }

    /// A merged range counts as one cell.
    pub(super) fn merge(&mut self, merge: Merge) -> Result<(), ReadFailure> {
        self.charge(0)?;
        let sane = (1..=merge.last_row).contains(&merge.first_row)
            && (1..=merge.last_column).contains(&merge.first_column)
            && merge.last_column <= MAX_COLUMNS;
        self.sheets.last_mut().filter(|_| sane).ok_or(ReadFailure::Damaged)?.merges.push(merge);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Table {
        for sheet in &mut self.sheets {
            sheet.sort_merges();
            sheet.formulas.sort_by_key(|formula| formula.cell);
            sheet.spaces.sort_unstable();
            sheet.comments.sort();
        }
        let Self { file: name, sheets, names, named_tables, limits, .. } = self;
        Table { name, sheets, names, named_tables, limits }
    }
}

/// The texts that a workbook stores once, and that its cells name by number.
#[derive(Default)]
pub(super) struct SharedStrings {
    text: String,
    ends: Vec<usize>,
}

impl SharedStrings {
    /// Trims here, or a long run of spaces would be searched again for each cell.
    pub(super) fn push(&mut self, text: &str) {
        let trimmed = trim(text);
        self.text.push_str(if trimmed.is_empty() && !text.is_empty() { " " } else { trimmed });
        self.ends.push(self.text.len());
    }

    pub(super) fn get(&self, index: usize) -> Result<&str, ReadFailure> {
        let end = *self.ends.get(index).ok_or(ReadFailure::Damaged)?;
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
