//! Finding named columns, in English or Spanish and in any order, under whatever title rows come first.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Cell, Row, Sheet, Table};
use crate::Problem;
use crate::words::Message;

/// The header is among this many of a sheet's first rows that hold something.
pub(crate) const HEADER_SEARCH_ROWS: usize = 30;

/// Longer text is no column's name.
const MAX_NAME_BYTES: usize = 300;

/// Lower-case words without accents or punctuation, one space apart: `numero de id` for ` Número_de  ID:`.
pub fn fold(text: &str) -> String {
    let spaced: String = unaccented(text).map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect();
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// In lower case.
pub(crate) fn unaccented(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase)
}

/// What two spellings of a name have in common.
fn key(name: &str) -> String {
    fold(name).replace(' ', "")
}

/// A column that a reader looks for.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    names: &'static [&'static str],
    required: bool,
}

impl Column {
    /// `names` are the English name, the Spanish name, then any others. If a table has several, one of the first two
    /// wins over the others. Case, accents, spaces, punctuation and a remark in brackets make no difference.
    pub const fn required(names: &'static [&'static str]) -> Self {
        assert!(names.len() >= 2, "a column has an English and a Spanish name");
        Self { names, required: true }
    }

    /// A column whose cells all read as empty if the table lacks it.
    pub const fn optional(names: &'static [&'static str]) -> Self {
        Self::required(names).or_absent()
    }

    /// The same column, made optional.
    pub(crate) const fn or_absent(self) -> Self {
        Self { required: false, ..self }
    }

    fn missing(&self) -> Message {
        Message::new("table-missing-column").with("english", self.names[0]).with("spanish", self.names[1])
    }

    /// The cells that bear this column's name, among cells with their keys.
    fn find<'a>(&self, titles: &[(Cell<'a>, String)]) -> Vec<Cell<'a>> {
        let bearing = |names: &[&str]| -> Vec<_> {
            let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
            titles.iter().filter(|(_, title)| keys.contains(title)).map(|(cell, _)| *cell).collect()
        };
        let (main, others) = self.names.split_at(2);
        Some(bearing(main)).filter(|cells| !cells.is_empty()).unwrap_or_else(|| bearing(others))
    }
}

impl Table {
    /// The cells under `columns`, row by row, from each visible sheet that has them. Blank rows and repeats of the
    /// header are left out, and a cell merged down counts for each of its rows.
    pub fn records<'a, const N: usize>(
        &'a self,
        columns: &[Column; N],
    ) -> Result<impl Iterator<Item = Result<[Cell<'a>; N], Problem>> + use<'a, N>, Vec<Problem>> {
        let visible = self.sheets().iter().filter(|sheet| !sheet.is_hidden());
        let (complete, partial): (Vec<_>, Vec<_>) =
            visible.filter_map(|sheet| Header::find(sheet, columns)).partition(|header| header.missing == 0);
        let problems: Vec<Problem> = match partial.iter().min_by_key(|header| header.missing) {
            _ if !complete.is_empty() => complete.iter().flat_map(|header| header.problems(columns)).collect(),
            Some(nearest) => nearest.problems(columns),
            None => vec![Problem::new(self.place(), Message::new("table-empty"))],
        };
        if problems.is_empty() { Ok(complete.into_iter().flat_map(Header::records)) } else { Err(problems) }
    }
}

/// A row taken for the header.
struct Header<'a, const N: usize> {
    row: Row<'a>,
    /// For each column, the cells that name it.
    titles: [Vec<Cell<'a>>; N],
    missing: usize,
}

impl<'a, const N: usize> Header<'a, N> {
    /// The first row with the most of the columns.
    fn find(sheet: &'a Sheet, columns: &[Column; N]) -> Option<Self> {
        let candidates = sheet.rows().take(HEADER_SEARCH_ROWS).map(|row| Self::at(row, columns));
        candidates
            .min_by_key(|header| (header.missing, Reverse(header.titles.iter().filter(|t| !t.is_empty()).count())))
    }

    fn at(row: Row<'a>, columns: &[Column; N]) -> Self {
        let named = |cell: Cell<'a>| (cell, key(cell.text().split(['(', '[']).next().unwrap_or_default()));
        let cells: Vec<_> = row.cells().filter(|cell| cell.text().len() <= MAX_NAME_BYTES).map(named).collect();
        let titles = columns.each_ref().map(|column| column.find(&cells));
        let missing = columns.iter().zip(&titles).filter(|(column, cells)| column.required && cells.is_empty());
        Self { row, missing: missing.count(), titles }
    }

    fn problems(&self, columns: &[Column; N]) -> Vec<Problem> {
        let problem = |(column, titles): (&Column, &Vec<Cell<'_>>)| match titles[..] {
            [] if column.required => {
                let found: Vec<_> = self.row.cells().map(Cell::text).collect();
                let problem = Problem::new(self.row.place(), column.missing());
                Some(problem.showing(&found.join(" | ")).fix(Message::new("table-missing-column-fix")))
            }
            [first, second, ..] => {
                let cause = Message::new("table-repeated-column").with("column", Problem::quote(second.text()));
                let problem = second.problem(cause.with("first", first.place().cell().unwrap_or_default()));
                Some(problem.fix(Message::new("table-repeated-column-fix")))
            }
            _ => None,
        };
        columns.iter().zip(&self.titles).filter_map(problem).collect()
    }

    fn records(self) -> impl Iterator<Item = Result<[Cell<'a>; N], Problem>> {
        let (header, sheet) = (self.row, self.row.sheet());
        let columns = self.titles.map(|titles| titles.first().map_or(0, |title| title.column()));
        let below = sheet.rows().skip_while(move |row| row.number() <= header.number());
        below.filter_map(move |row| {
            // In a text file, a stray delimiter shifts every value after it.
            if sheet.name().is_none() && row.width() > header.width() {
                let problem = row.cell(row.width()).problem(Message::new("table-extra-value"));
                return Some(Err(problem.fix(Message::new("table-extra-value-fix"))));
            }
            let mut cells = columns.map(|column| row.cell(column));
            let blank = cells.iter().all(|cell| cell.is_empty());
            if blank || cells.iter().all(|cell| cell.text() == header.cell(cell.column()).text()) {
                return None;
            }
            for cell in cells.iter_mut().filter(|cell| cell.is_empty()) {
                *cell = sheet.merged_down_to(cell.row(), cell.column()).unwrap_or(*cell);
            }
            Some(Ok(cells))
        })
    }
}
