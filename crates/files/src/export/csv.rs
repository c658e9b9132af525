//! CSV in which no cell becomes a formula, or commands a terminal.

use std::io::{self, Write};

use ventanilla_sheets::text::printable_cell;

use super::{Cell, Listing};

/// Writes rows as they come: commas, decimal points, UTF-8 and LF, whatever the language.
pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(out: W, header: &[impl AsRef<str>]) -> io::Result<Self> {
        let mut csv = Self(csv::Writer::from_writer(out));
        csv.row(&header.iter().map(|title| title.as_ref().into()).collect::<Vec<_>>())?;
        Ok(csv)
    }

    /// A spreadsheet would run text that starts with `=`, `+`, `-` or `@`, so such text gets a leading apostrophe.
    pub fn row(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        for cell in cells {
            match cell {
                Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                    self.0.write_field(format!("'{}", printable_cell(text)))
                }
                Cell::Text(text) => self.0.write_field(printable_cell(text).as_bytes()),
                _ => self.0.write_field(cell.plain().as_bytes()),
            }
            .map_err(into_io)?;
        }
        self.0.write_record(None::<&[u8]>).map_err(into_io)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Listing<'_> {
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = Csv::new(out, &self.header)?;
        self.rows.iter().try_for_each(|row| csv.row(row))?;
        csv.flush()
    }
}

/// Keeps the kind of the error, by which a closed pipe is recognised.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
