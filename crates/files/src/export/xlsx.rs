//! XLSX workbooks in which ids stay text.

use std::collections::HashSet;
use std::io;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{Cell, Listing};

/// Excel allows 31 characters; the rest is room for a number that tells equal names apart.
const SHEET_NAME_CHARS: usize = 25;

/// A workbook with one sheet for each listing.
pub fn workbook(listings: &[Listing<'_>]) -> io::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let mut names = HashSet::new();
    for (index, listing) in listings.iter().enumerate() {
        let mut name = sheet_name(&listing.name);
        while name.is_empty() || !names.insert(name.to_lowercase()) {
            name = format!("{name} {}", index + 1).trim().to_owned();
        }
        fill(workbook.add_worksheet(), &name, listing).map_err(io::Error::other)?;
    }
    workbook.save_to_buffer().map_err(io::Error::other)
}

fn sheet_name(wanted: &str) -> String {
    let allowed = |c: &char| !c.is_control() && !r"[]:*?/\'".contains(*c);
    wanted.chars().filter(allowed).take(SHEET_NAME_CHARS).collect::<String>().trim().to_owned()
}

fn fill(sheet: &mut Worksheet, name: &str, listing: &Listing<'_>) -> Result<(), XlsxError> {
    let text_format = Format::new().set_num_format("@");
    sheet.set_name(name)?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, &listing.header, &Format::new().set_bold())?;
    for (row, cells) in (1..).zip(&listing.rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Empty => continue,
                Cell::Text(text) => sheet.write_string_with_format(row, column, text.as_ref(), &text_format)?,
                Cell::Number(number) => {
                    let pattern = format!("{:.*}", usize::from(number.places()), 0.0);
                    sheet.write_number_with_format(
                        row,
                        column,
                        number.to_f64(),
                        &Format::new().set_num_format(pattern),
                    )?
                }
            };
        }
    }
    sheet.autofit();
    Ok(())
}
