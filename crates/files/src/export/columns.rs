//! Aligned columns for people at a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Cell, Listing};
use crate::words::Words;

/// Text that cannot command a terminal: control characters and changes of writing direction are shown, not obeyed.
pub fn printable(text: &str) -> Cow<'_, str> {
    let commands = |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(commands) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            c if commands(c) => shown.extend(c.escape_default()),
            c => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// Writes the header, a rule and the rows. Columns of numbers align to the right.
pub(crate) fn write_columns(out: &mut impl Write, listing: &Listing<'_>, words: Words) -> io::Result<()> {
    let show = |cell: &Cell<'_>| match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) => printable(text).into_owned(),
        Cell::Number(number) => words.decimal(number),
    };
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
