//! Excel 97–2003 workbooks, through calamine.

use std::io::Cursor;
use std::panic;

use calamine::{Data, Reader, SheetVisible, Xls, XlsError, XlsOptions};

use super::Refusal;
use super::builder::Builder;
use super::cell::Kind;
use super::numbers::Style;
use super::sheet::Merge;

pub(super) const SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// calamine lays each sheet out as a full grid, at 32 bytes a cell, so here the limit counts empty cells too.
const MAX_GRID_CELLS: u64 = 2_000_000;

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Refusal> {
    let mut workbook = open(bytes, builder.limits().cells.min(MAX_GRID_CELLS))?;
    let date = Style::Date { from_1904: workbook.has_1904_epoch() };
    for sheet in workbook.sheets_metadata().to_vec() {
        builder.start_sheet(Some(&sheet.name), sheet.visible != SheetVisible::Visible)?;
        let grid = workbook.worksheet_range(&sheet.name).map_err(|_| Refusal::Damaged)?;
        let (top, left) = grid.start().unwrap_or_default();
        for (row, column, data) in grid.used_cells() {
            let (row, column) = (top + row as u32 + 1, left + column as u32 + 1);
            match data {
                Data::Int(number) => builder.push_number(row, column, *number as f64, Style::Plain),
                Data::Float(number) => builder.push_number(row, column, *number, Style::Plain),
                Data::DateTime(moment) => builder.push_number(row, column, moment.as_f64(), date),
                Data::Error(error) => builder.push(row, column, Kind::Error, &error.to_string()),
                Data::Bool(truth) => builder.push(row, column, Kind::Text, if *truth { "TRUE" } else { "FALSE" }),
                other => builder.push(row, column, Kind::Text, &other.to_string()),
            }?;
        }
        for range in workbook.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default() {
            builder.merge(Merge {
                first_row: range.start.0 + 1,
                last_row: range.end.0 + 1,
                first_column: range.start.1 + 1,
                last_column: range.end.1 + 1,
            })?;
        }
    }
    Ok(())
}

fn open(bytes: &[u8], max_cells: u64) -> Result<Xls<Cursor<&[u8]>>, Refusal> {
    let mut options = XlsOptions::default();
    options.max_cells = max_cells as usize;
    // A damaged file must not take the server down, whatever it does to the library.
    match panic::catch_unwind(|| Xls::new_with_options(Cursor::new(bytes), options)) {
        Ok(Ok(workbook)) => Ok(workbook),
        Ok(Err(XlsError::Password)) => Err(Refusal::Password),
        Ok(Err(XlsError::CellLimitExceeded { .. })) => Err(Refusal::Cells(max_cells)),
        _ if is_encrypted_xlsx(bytes) => Err(Refusal::Password),
        _ => Err(Refusal::Damaged),
    }
}

/// An XLSX file with a password is wrapped in the same container as an XLS file.
fn is_encrypted_xlsx(bytes: &[u8]) -> bool {
    let stream_name: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    memchr::memmem::find(bytes, &stream_name).is_some()
}
