//! Aligned columns for people at a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;
use ventanilla_sheets::text::printable;
use ventanilla_sheets::words::Words;

use super::{Cell, Listing};

/// Writes the header, a rule and the rows. Columns of numbers align to the right.
pub(crate) fn write_columns(out: &mut impl Write, listing: &Listing<'_>, words: Words) -> io::Result<()> {
    let show = |cell: &Cell<'_>| printable(&cell.show(words)).into_owned();
    let header: Vec<String> = listing.header.iter().map(|title| printable(title).into_owned()).collect();
    let mut columns: Vec<Column> = header.iter().map(|title| Column { width: title.width(), numeric: false }).collect();
    for row in &listing.rows {
        for (column, cell) in columns.iter_mut().zip(row) {
            column.width = column.width.max(show(cell).width());
            column.numeric |= matches!(cell, Cell::Number(_));
        }
    }

    write_row(out, &columns, header.into_iter())?;
    write_row(out, &columns, columns.iter().map(|column| "─".repeat(column.width)))?;
    listing.rows.iter().try_for_each(|row| write_row(out, &columns, row.iter().map(show)))
}

struct Column {
    width: usize,
    numeric: bool,
}

fn write_row(out: &mut impl Write, columns: &[Column], texts: impl Iterator<Item = String>) -> io::Result<()> {
    let mut line = String::new();
    for (column, text) in columns.iter().zip(texts) {
        let padding = " ".repeat(column.width.saturating_sub(text.width()));
        let (left, right) = if column.numeric { (padding, text) } else { (text, padding) };
        line.extend([&left, &right, "  "]);
    }
    writeln!(out, "{}", line.trim_end())
}
