//! XLSX workbooks in which ids stay text.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::fs::File;
use std::io;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{Cell, Listing, Rows};

/// Excel allows 31 characters; the rest is room for a number that tells equal names apart.
const SHEET_NAME_CHARS: usize = 25;

const MAX_COLUMN_CHARS: usize = 80;

/// A workbook with one sheet for each listing.
pub fn workbook(listings: &[Listing<'_>]) -> io::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let mut names = HashSet::new();
    for (index, listing) in listings.iter().enumerate() {
        let mut name = sheet_name(&listing.name);
        while name.is_empty() || !names.insert(name.to_lowercase()) {
            name = format!("{name} {}", index + 1).trim().to_owned();
        }
        fill(workbook.add_worksheet(), &name, &listing.header, listing.rows.iter().map(Vec::as_slice))
            .map_err(io::Error::other)?;
    }
    workbook.save_to_buffer().map_err(io::Error::other)
}

/// A workbook of one sheet with `rows` under the listing's header. They wait in a temporary file, and not in memory.
pub fn write_long_workbook(out: &mut File, listing: &Listing<'_>, rows: Rows<'_>) -> io::Result<()> {
    let mut workbook = Workbook::new();
    let name = Some(sheet_name(&listing.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "1".to_owned());
    let sheet = workbook.add_worksheet_with_constant_memory().map_err(io::Error::other)?;
    fill(sheet, &name, &listing.header, rows).and_then(|()| workbook.save_to_writer(out)).map_err(io::Error::other)
}

fn sheet_name(wanted: &str) -> String {
    let allowed = |c: &char| !c.is_control() && !r"[]:*?/\'".contains(*c);
    wanted.chars().filter(allowed).take(SHEET_NAME_CHARS).collect::<String>().trim().to_owned()
}

fn fill<'a>(
    sheet: &mut Worksheet,
    name: &str,
    header: &[String],
    rows: impl Iterator<Item = impl Borrow<[Cell<'a>]>>,
) -> Result<(), XlsxError> {
    let text_format = Format::new().set_num_format("@");
    let mut widths: Vec<usize> = header.iter().map(|title| title.chars().count()).collect();
    sheet.set_name(name)?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, header, &Format::new().set_bold())?;
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(cells.borrow()) {
            let chars = match cell {
                Cell::Empty => continue,
                Cell::Text(text) => {
                    sheet.write_string_with_format(row, column, text.as_ref(), &text_format)?;
                    text.chars().count()
                }
                Cell::Number(number) => {
                    let format = Format::new().set_num_format(format!("{:.*}", usize::from(number.places()), 0.0));
                    sheet.write_number_with_format(row, column, number.to_f64(), &format)?;
                    number.to_string().len()
                }
            };
            if let Some(width) = widths.get_mut(usize::from(column)) {
                *width = chars.max(*width);
            }
        }
    }
    // The library's own autofit sees only the rows that are still in memory.
    for (column, chars) in (0..).zip(widths) {
        sheet.set_column_width(column, chars.min(MAX_COLUMN_CHARS) as f64 + 2.0)?;
    }
    Ok(())
}
