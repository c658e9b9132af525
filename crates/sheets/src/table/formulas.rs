//! A workbook's formulas as it stored them, in A1 notation and without the `=`, and the names that they may use.

use std::ops::Range;

use super::sheet::{Merge, Sheet};

/// A cell's formula.
#[derive(Clone, Copy, Debug)]
pub struct Formula<'a> {
    /// Empty if the workbook's encoding of it is not known here.
    pub text: &'a str,
    /// The row and column for which it was written. Cells that share a formula move its references from there.
    pub origin: (u32, u32),
}

#[derive(Clone, Debug)]
pub(super) struct StoredFormula {
    pub(super) cell: (u32, u32),
    pub(super) origin: (u32, u32),
    pub(super) text: Range<u32>,
}

/// A name that stands for a formula, usually a reference.
#[derive(Clone, Debug)]
pub struct DefinedName {
    pub name: String,
    /// The sheet in which alone it holds, if not in all.
    pub sheet: Option<usize>,
    pub formula: String,
}

/// A range that formulas call by its name, and its columns by their titles.
#[derive(Clone, Debug)]
pub struct NamedTable {
    pub name: String,
    pub sheet: usize,
    /// With its rows of titles and of totals.
    pub area: Merge,
    pub header_rows: u32,
    pub total_rows: u32,
    pub columns: Vec<String>,
}

impl Sheet {
    pub fn has_formulas(&self) -> bool {
        !self.formulas.is_empty()
    }

    pub fn formula(&self, row: u32, column: u32) -> Option<Formula<'_>> {
        let at = self.formulas.binary_search_by_key(&(row, column), |formula| formula.cell).ok()?;
        let StoredFormula { origin, text, .. } = &self.formulas[at];
        Some(Formula { text: &self.formula_text[text.start as usize..text.end as usize], origin: *origin })
    }

    /// The row and column of each formula, in reading order.
    pub fn formula_cells(&self) -> impl Iterator<Item = (u32, u32)> {
        self.formulas.iter().map(|formula| formula.cell)
    }

    /// Whether a cell that reads as empty holds spaces, which are text to a formula.
    pub fn holds_spaces(&self, row: u32, column: u32) -> bool {
        self.spaces.binary_search(&(row, column)).is_ok()
    }
}

/// A column's letters, such as `AB`.
pub fn column_letters(mut column: u32) -> String {
    let mut letters = String::new();
    while column > 0 {
        letters.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    letters
}

/// A sheet's name as a formula has it before a reference.
pub fn sheet_prefix(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    if is_plain { format!("{name}!") } else { format!("'{}'!", name.replace('\'', "''")) }
}

/// An OpenDocument formula in A1 notation: `SUM(D6:G6,Pesos!$A$1)` for `of:=SUM([.D6:.G6];[$Pesos.$A$1])`.
pub(super) fn from_open_formula(stored: &str) -> String {
    let mut rest = stored.split_once('=').map_or(stored, |(_, formula)| formula);
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = rest.find(['"', '[', ';', '|']) {
        text.push_str(&rest[..at]);
        let (mark, after) = (rest.as_bytes()[at], &rest[at + 1..]);
        let inner = match mark {
            b'"' => after.split('"').next().unwrap_or(after),
            b'[' => outside_quotes(after, ']').next().unwrap_or(after),
            _ => "",
        };
        match mark {
            b'"' => text.extend(["\"", inner, "\""]),
            b'[' => text.push_str(&from_open_reference(inner)),
            b';' => text.push(','),
            _ => text.push(';'),
        }
        rest = if matches!(mark, b'"' | b'[') { after.get(inner.len() + 1..).unwrap_or("") } else { after };
    }
    text + rest
}

/// `Pesos!$A$1:$B$2` for `$Pesos.$A$1:.$B$2`.
pub(super) fn from_open_reference(stored: &str) -> String {
    if stored.contains("#REF!") {
        return "#REF!".to_owned();
    }
    let (mut prefix, mut cells) = (String::new(), Vec::new());
    for end in outside_quotes(stored, ':') {
        let (sheet, cell) = end.rsplit_once('.').unwrap_or(("", end));
        let sheet = sheet.trim_start_matches('$');
        let name = sheet.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(sheet);
        let own = if name.is_empty() { String::new() } else { sheet_prefix(&name.replace("''", "'")) };
        if cells.is_empty() {
            prefix = own;
        } else if !own.is_empty() && own != prefix {
            // A range over several sheets is left as something that no parser reads.
            return format!("[{stored}");
        }
        cells.push(cell);
    }
    prefix + &cells.join(":")
}

fn outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    text.split(move |c| {
        quoted ^= c == '\'';
        !quoted && c == separator
    })
}

#[cfg(test)]
mod tests {
    use super::from_open_formula;

    #[test]
    fn open_formulas_read_as_a1() {
        for (stored, a1) in [
            ("of:=SUM([.D6:.G6];[$Pesos.$A$1])/4", "SUM(D6:G6,Pesos!$A$1)/4"),
            ("of:=IF([.A1]=\"a;[b]\"\"\";1;[$'Hoja 1.5'.B2:.C3])", "IF(A1=\"a;[b]\"\"\",1,'Hoja 1.5'!B2:C3)"),
            ("of:=LOOKUP([.A1];{0;6|1;2})", "LOOKUP(A1,{0,6;1,2})"),
            ("of:=[.#REF!]+[.A1", "#REF!+A1"),
        ] {
            assert_eq!(from_open_formula(stored), a1);
        }
    }
}
