//! Finding named columns, in English or Spanish and in any order, under whatever title rows come first.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::cell::Kind;
use super::{Cell, Column, Row, Sheet, Table};
use crate::Problem;
use crate::words::Message;
use crate::written::fold;

/// The header is among this many of a sheet's first rows that hold something.
pub const HEADER_SEARCH_ROWS: usize = 30;

/// Longer text is no column's name.
const MAX_NAME_BYTES: usize = 300;

/// What two spellings of a name have in common.
pub(super) fn key(name: &str) -> String {
    fold(name).replace(' ', "")
}

/// A title without the remark in brackets that may follow it.
fn without_remark(title: &str) -> &str {
    title.split(['(', '[']).next().unwrap_or_default()
}

/// Whether a person who types `name` means the column with this title.
pub fn is_title(name: &str, title: &str) -> bool {
    let name = key(name);
    !name.is_empty() && (name == key(title) || name == key(without_remark(title)))
}

/// A title that starts so is about something else than what it goes on to name, as `Tipo de documento` is.
const ABOUT_SOMETHING_ELSE: [&str; 12] =
    ["tipo", "type", "adjunte", "anexe", "suba", "attach", "upload", "lugar", "copia", "por", "why", "soporte"];

/// What a person has said about a file, in place of editing it.
#[derive(Clone, Debug, Default)]
pub struct Adjustments {
    /// By [`Title::name`], the [`Column::field`] that a column holds. Empty says that it holds none of them.
    pub columns: BTreeMap<String, String>,
    /// By the sheet's index, the row and the column, the text to read in place of a cell's.
    pub cells: BTreeMap<(usize, u32, u32), String>,
}

impl Adjustments {
    pub const NONE: &Self = &Self { columns: BTreeMap::new(), cells: BTreeMap::new() };
}

/// One heading of a table.
pub struct Title<'a> {
    pub cell: Cell<'a>,
    /// Its text, with a number after it if an earlier heading has the same.
    pub name: String,
    /// The column that it was taken for.
    pub field: Option<&'static str>,
    /// Whether a person said what it holds.
    pub is_picked: bool,
    pub(super) key: String,
    /// Folded, with a space at each end.
    pub(super) words: String,
    pub(super) settled: bool,
}

impl<'a> Title<'a> {
    fn all(row: Row<'a>) -> Vec<Self> {
        let mut seen = HashMap::<&str, usize>::new();
        let title = |cell: Cell<'a>| {
            let count = *seen.entry(cell.text()).and_modify(|count| *count += 1).or_insert(1);
            let name = if count == 1 { cell.text().to_owned() } else { format!("{} ({count})", cell.text()) };
            let words = if name.len() <= MAX_NAME_BYTES { fold(without_remark(cell.text())) } else { String::new() };
            let is_aside = words.split(' ').next().is_some_and(|first| ABOUT_SOMETHING_ELSE.contains(&first));
            let (key, words) = (words.replace(' ', ""), if is_aside { String::new() } else { format!(" {words} ") });
            Self { cell, name, field: None, is_picked: false, key, words, settled: false }
        };
        row.cells().map(title).collect()
    }
}

impl Table {
    /// The cells under `columns`, row by row, from each visible sheet that has them. Blank rows and repeats of the
    /// header are left out, and a cell merged down counts for each of its rows.
    pub fn records<'a, const N: usize>(
        &'a self,
        columns: &[Column; N],
    ) -> Result<impl Iterator<Item = Result<[Cell<'a>; N], Problem>> + use<'a, N>, Vec<Problem>> {
        let Headers { found, problems } = self.headers(columns, Adjustments::NONE);
        let records = found.into_iter().flat_map(Header::records).map(|(_, cells)| cells);
        if problems.is_empty() { Ok(records) } else { Err(problems) }
    }

    /// Where `columns` are in each visible sheet that has them.
    pub fn headers<'a>(&'a self, columns: &[Column], adjustments: &'a Adjustments) -> Headers<'a> {
        let visible = self.sheets().iter().enumerate().filter(|(_, sheet)| !sheet.is_hidden());
        let headers = visible.filter_map(|(index, sheet)| Header::find(index, sheet, columns, adjustments));
        let (mut found, partial): (Vec<_>, Vec<_>) = headers.map(Rc::new).partition(|header| header.missing == 0);
        if found.is_empty() {
            found.extend(partial.into_iter().min_by_key(|header| header.missing));
        }
        let mut problems: Vec<_> = found.iter().flat_map(|header| header.problems(columns)).collect();
        problems.extend(found.is_empty().then(|| Problem::new(self.place(), Message::new("table-empty"))));
        Headers { found, problems }
    }
}

/// The headers of a table. If there are problems, they show what was understood, and no row can be read.
pub struct Headers<'a> {
    pub found: Vec<Rc<Header<'a>>>,
    pub problems: Vec<Problem>,
}

/// A row taken for the header.
pub struct Header<'a> {
    pub row: Row<'a>,
    pub titles: Vec<Title<'a>>,
    sheet: usize,
    adjustments: &'a Adjustments,
    /// For each column, the indexes of the titles that name it.
    named: Vec<Vec<usize>>,
    missing: usize,
}

impl<'a> Header<'a> {
    /// The first row with the most of the columns.
    fn find(index: usize, sheet: &'a Sheet, columns: &[Column], adjustments: &'a Adjustments) -> Option<Self> {
        let candidates = sheet.rows().take(HEADER_SEARCH_ROWS).map(|row| Self::at(index, row, columns, adjustments));
        // Where no row names a column, the widest is the one in which a person can pick them.
        let blind_width = |header: &Self| if header.named.iter().all(Vec::is_empty) { header.titles.len() } else { 0 };
        candidates.min_by_key(|header| {
            (
                header.missing,
                Reverse(header.named.iter().filter(|it| !it.is_empty()).count()),
                Reverse(blind_width(header)),
            )
        })
    }

    fn at(sheet: usize, row: Row<'a>, columns: &[Column], adjustments: &'a Adjustments) -> Self {
        let (mut titles, mut named) = (Title::all(row), vec![Vec::new(); columns.len()]);
        for (at, title) in titles.iter_mut().enumerate() {
            let Some(field) = adjustments.columns.get(&title.name) else { continue };
            (title.settled, title.is_picked) = (true, true);
            if let Some(column) = columns.iter().position(|column| column.field() == field) {
                named[column].push(at);
            }
        }
        for find in [Column::by_name, Column::by_fallback] {
            for (column, named) in columns.iter().zip(&mut named).filter(|(_, named)| named.is_empty()) {
                *named = find(column, &titles);
                named.truncate(if column.lenient { 1 } else { usize::MAX });
                named.iter().for_each(|at| titles[*at].settled = true);
            }
        }
        for (column, named) in columns.iter().zip(&named) {
            named.iter().for_each(|at| titles[*at].field = Some(column.field()));
        }
        let missing = columns.iter().zip(&named).filter(|(column, named)| column.required && named.is_empty()).count();
        Self { row, titles, sheet, adjustments, named, missing }
    }

    /// The heading that was taken for a column.
    pub fn title(&self, column: &Column) -> Option<&Title<'a>> {
        self.titles.iter().find(|title| title.field == Some(column.field()))
    }

    /// That the header lacks a column, showing those that it has.
    pub fn lacks(&self, cause: Message) -> Problem {
        let found: Vec<_> = self.row.cells().map(Cell::text).collect();
        Problem::new(self.row.place(), cause).showing(&found.join(" | ")).fix(Message::new("table-missing-column-fix"))
    }

    fn problems(&self, columns: &[Column]) -> Vec<Problem> {
        let problem = |(column, named): (&Column, &Vec<usize>)| match named[..] {
            [] if column.required => Some(self.lacks(column.missing())),
            [first, second, ..] => {
                let (first, second) = (self.titles[first].cell, self.titles[second].cell);
                let cause = Message::new("table-repeated-column").with("column", Problem::quote(second.text()));
                let problem = second.problem(cause.with("first", first.place().cell().unwrap_or_default()));
                Some(problem.fix(Message::new("table-repeated-column-fix")))
            }
            _ => None,
        };
        columns.iter().zip(&self.named).filter_map(problem).collect()
    }

    /// Each row below, with its cells under the `N` columns that the header was found for.
    pub fn records<const N: usize>(
        self: Rc<Self>,
    ) -> impl Iterator<Item = (Record<'a>, Result<[Cell<'a>; N], Problem>)> {
        let (header, sheet) = (self.row, self.row.sheet());
        let columns: [u32; N] =
            from_fn(|at| self.named[at].first().map_or(0, |title| self.titles[*title].cell.column()));
        let below = sheet.rows().skip_while(move |row| row.number() <= header.number());
        below.filter_map(move |row| {
            let record = Record { header: Rc::clone(&self), row };
            // In a text file, a stray delimiter shifts every value after it.
            if sheet.name().is_none() && row.width() > header.width() {
                let problem = row.cell(row.width()).problem(Message::new("table-extra-value"));
                return Some((record, Err(problem.fix(Message::new("table-extra-value-fix")))));
            }
            let cells = columns.map(|column| row.cell(column));
            let blank = cells.iter().all(|cell| cell.is_empty());
            if blank || cells.iter().all(|cell| cell.text() == header.cell(cell.column()).text()) {
                return None;
            }
            let cells = cells.map(|cell| record.as_read(cell));
            Some((record, Ok(cells)))
        })
    }
}

/// A row under a header.
#[derive(Clone)]
pub struct Record<'a> {
    header: Rc<Header<'a>>,
    row: Row<'a>,
}

impl<'a> Record<'a> {
    /// The index of its sheet, and its row there.
    pub fn position(&self) -> (usize, u32) {
        (self.header.sheet, self.row.number())
    }

    /// Its cell under the column with this [`Column::field`], if the table has that.
    pub fn cell(&self, field: &str) -> Option<Cell<'a>> {
        let title = self.header.titles.iter().find(|title| title.field == Some(field))?;
        Some(self.as_read(self.row.cell(title.cell.column())))
    }

    /// Its cell under each heading.
    pub fn cells(&self) -> impl Iterator<Item = (&Title<'a>, Cell<'a>)> {
        self.header.titles.iter().map(|title| (title, self.as_read(self.row.cell(title.cell.column()))))
    }

    /// The heading and the text of each cell that holds something, as the file has it.
    pub fn original(&self) -> Vec<(String, String)> {
        let cells = self.header.titles.iter().map(|title| (title, self.unadjusted(self.row.cell(title.cell.column()))));
        cells
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(title, cell)| (title.name.clone(), cell.text().to_owned()))
            .collect()
    }

    /// The heading and the text of each cell that holds something, under no column that the reader looked for.
    pub fn others(&self) -> Vec<(String, String)> {
        let others = self.cells().filter(|(title, cell)| title.field.is_none() && !cell.is_empty());
        others.map(|(title, cell)| (title.name.clone(), cell.text().to_owned())).collect()
    }

    #[inline]
    fn as_read(&self, cell: Cell<'a>) -> Cell<'a> {
        match self.header.adjustments.cells.get(&(self.header.sheet, cell.row, cell.column)).map(|text| text.trim()) {
            Some(text) => Cell { text, kind: if text.is_empty() { Kind::Empty } else { Kind::Text }, ..cell },
            None => self.unadjusted(cell),
        }
    }

    #[inline]
    fn unadjusted(&self, cell: Cell<'a>) -> Cell<'a> {
        let merged =
            (cell.is_empty() && !cell.is_absent()).then(|| self.row.sheet().merged_down_to(cell.row, cell.column));
        merged.flatten().unwrap_or(cell)
    }
}
