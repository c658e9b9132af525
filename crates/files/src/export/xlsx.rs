//! XLSX workbooks in which ids stay text, and numbers and dates can be computed with.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::io::{self, Seek, Write};

use jiff::civil::{Date, DateTime, date};
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{Cell, Listing};

/// Excel allows 31 characters; the rest is room for a number that tells equal names apart.
const SHEET_NAME_CHARS: usize = 25;
const MAX_COLUMN_CHARS: usize = 80;

/// Spreadsheets count days from here.
const EPOCH: Date = date(1899, 12, 30);

/// A workbook with one sheet for each listing.
pub fn workbook(listings: &[Listing<'_>]) -> io::Result<Vec<u8>> {
    let mut xlsx = Xlsx::default();
    for Listing { name, header, rows } in listings {
        let name = xlsx.free_name(name);
        fill(xlsx.workbook.add_worksheet(), &name, header, rows.iter().map(Vec::as_slice)).map_err(io::Error::other)?;
    }
    xlsx.workbook.save_to_buffer().map_err(io::Error::other)
}

/// A workbook that takes its rows one by one. They wait in a temporary file, and not in memory.
#[derive(Default)]
pub struct Xlsx {
    workbook: Workbook,
    names: HashSet<String>,
}

impl Xlsx {
    pub fn sheet<'a>(
        &mut self,
        name: &str,
        header: &[String],
        rows: &mut dyn Iterator<Item = Vec<Cell<'a>>>,
    ) -> io::Result<()> {
        let name = self.free_name(name);
        let sheet = self.workbook.add_worksheet_with_constant_memory();
        sheet.and_then(|sheet| fill(sheet, &name, header, rows)).map_err(io::Error::other)
    }

    pub fn save(mut self, out: impl Write + Seek + Send) -> io::Result<()> {
        self.workbook.save_to_writer(out).map_err(io::Error::other)
    }

    fn free_name(&mut self, wanted: &str) -> String {
        let allowed = |c: &char| !c.is_control() && !r"[]:*?/\'".contains(*c);
        let mut name = wanted.chars().filter(allowed).take(SHEET_NAME_CHARS).collect::<String>().trim().to_owned();
        let number = self.names.len() + 1;
        while name.is_empty() || !self.names.insert(name.to_lowercase()) {
            name = format!("{name} {number}").trim().to_owned();
        }
        name
    }
}

fn serial(time: DateTime) -> f64 {
    time.duration_since(EPOCH.into()).as_secs() as f64 / 86_400.0
}

fn fill<'a>(
    sheet: &mut Worksheet,
    name: &str,
    header: &[String],
    rows: impl Iterator<Item = impl Borrow<[Cell<'a>]>>,
) -> Result<(), XlsxError> {
    let [text, date, time, date_time] =
        ["@", "yyyy-mm-dd", "hh:mm", "yyyy-mm-dd hh:mm:ss"].map(|code| Format::new().set_num_format(code));
    let decimals = Vec::from_iter((0..=18).map(|places| Format::new().set_num_format(format!("{:.*}", places, 0.0))));
    let mut widths: Vec<usize> = header.iter().map(|title| title.chars().count()).collect();
    sheet.set_name(name)?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, header, &Format::new().set_bold())?;
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(cells.borrow()) {
            let mut number =
                |value: f64, format: &Format| sheet.write_number_with_format(row, column, value, format).map(drop);
            match cell {
                Cell::Empty => continue,
                Cell::Number(it) => number(it.to_f64(), &decimals[usize::from(it.places()).min(18)])?,
                Cell::Date(it) => number(serial((*it).into()), &date)?,
                Cell::Time(it) => number(serial(EPOCH.to_datetime(*it)), &time)?,
                Cell::DateTime(it) => number(serial(*it), &date_time)?,
                Cell::Text(it) => sheet.write_string_with_format(row, column, it.as_ref(), &text).map(drop)?,
            }
            if let Some(width) = widths.get_mut(usize::from(column)) {
                *width = cell.plain().chars().count().max(*width);
            }
        }
    }
    // The library's own autofit sees only the rows that are still in memory.
    for (column, chars) in (0..).zip(widths) {
        sheet.set_column_width(column, chars.min(MAX_COLUMN_CHARS) as f64 + 2.0)?;
    }
    Ok(())
}
