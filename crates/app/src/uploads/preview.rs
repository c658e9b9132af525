//! What every preview says of a file: how its columns were taken, and what becomes of its rows.

use std::rc::Rc;

use serde::Serialize;
use utoipa::ToSchema;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Adjustments, Cell, Column, Header, Headers, Problems, Table};
use ventanilla_sheets::words::Message;

use crate::edits::Version;

/// A column's example is looked for in this many rows.
const EXAMPLE_ROWS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum RowKind {
    New,
    Changed,
    Unchanged,
}

impl RowKind {
    pub(crate) fn of<T: PartialEq>(before: Option<&T>, after: &T) -> Self {
        before.map_or(Self::New, |before| if before == after { Self::Unchanged } else { Self::Changed })
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
pub struct RowCounts {
    pub new: usize,
    pub changed: usize,
    pub unchanged: usize,
    pub faulty: usize,
}

impl RowCounts {
    pub(crate) fn add(&mut self, kind: RowKind) {
        *match kind {
            RowKind::New => &mut self.new,
            RowKind::Changed => &mut self.changed,
            RowKind::Unchanged => &mut self.unchanged,
        } += 1;
    }
}

/// A column of the file, and what it was taken for.
#[derive(Debug)]
pub struct PickedColumn {
    pub title: String,
    pub example: String,
    /// Empty if it is none of the columns that the reader looks for.
    pub field: &'static str,
}

#[derive(Debug, Default)]
pub struct ColumnPicks {
    pub columns: Vec<PickedColumn>,
    /// What a column may be said to hold.
    pub fields: Vec<&'static str>,
}

impl ColumnPicks {
    pub(crate) fn of(wanted: &[Column], headers: &[Rc<Header<'_>>]) -> Self {
        let mut columns = Vec::<PickedColumn>::new();
        for header in headers {
            let below =
                || header.row.sheet().rows().skip_while(|row| row.number() <= header.row.number()).take(EXAMPLE_ROWS);
            for title in &header.titles {
                if columns.iter().all(|column| column.title != title.name) {
                    let example = below().map(|row| row.cell(title.cell.column())).find(|cell| !cell.is_empty());
                    let example = example.map(|cell| Problem::quote(cell.text())).unwrap_or_default();
                    columns.push(PickedColumn {
                        title: title.name.clone(),
                        example,
                        field: title.field.unwrap_or_default(),
                    });
                }
            }
        }
        Self { columns, fields: wanted.iter().map(Column::field).collect() }
    }

    /// The titles of the columns that are none of those that the reader looks for.
    pub fn others(&self) -> String {
        let others = self.columns.iter().filter(|column| column.field.is_empty());
        others.map(|column| column.title.as_str()).collect::<Vec<_>>().join(" · ")
    }

    /// Differs if the columns are read otherwise, or if anything in `effects` does.
    pub(crate) fn fingerprint(&self, effects: impl Serialize) -> String {
        Version::of(&(Vec::from_iter(self.columns.iter().map(|column| column.field)), effects)).to_string()
    }
}

/// The preview of a list that is taken whole or not at all.
#[derive(Default)]
pub struct ListPreview {
    pub picks: ColumnPicks,
    pub counts: RowCounts,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Message>,
    /// The values that its rows would replace.
    pub(crate) replaced: Vec<String>,
}

impl ListPreview {
    /// Gives what `read` makes of each row, unless there are problems.
    pub(crate) fn read<'a, T, const N: usize>(
        table: &'a Table,
        (wanted, adjustments): (&[Column; N], &'a Adjustments),
        mut read: impl FnMut([Cell<'a>; N], &mut Problems) -> Option<T>,
    ) -> (Self, Vec<T>) {
        let Headers { found, problems } = table.headers(wanted, adjustments);
        let mut preview = Self { picks: ColumnPicks::of(wanted, &found), problems, ..Self::default() };
        if !preview.problems.is_empty() {
            return (preview, Vec::new());
        }
        let mut problems = Problems::default();
        let cells = found.into_iter().flat_map(Header::records);
        let rows: Vec<T> = cells.filter_map(|(_, cells)| read(problems.note(cells)?, &mut problems)).collect();
        let rows = problems.finish(rows).map_err(|problems| preview.problems = problems).unwrap_or_default();
        preview.counts.faulty = preview.problems.chunk_by(|one, next| one.place().line == next.place().line).count();
        (preview, rows)
    }

    pub fn fingerprint(&self) -> String {
        self.picks.fingerprint((self.counts, &self.replaced))
    }
}
