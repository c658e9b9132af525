//! Excel 97–2003 workbooks: the cell records of BIFF8, as [MS-XLS] describes them.
//!
//! A general reader such as calamine lays each sheet out as a full grid, copies a shared string into every cell that
//! uses it before any limit applies, and does not say which numbers are percentages.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use super::ReadFailure;
use super::biff::{Fields, Record, Records};
use super::builder::{Builder, MAX_SHEETS, SharedStrings};
use super::cell::Kind;
use super::formulas::DefinedName;
use super::numbers::Style;
use super::sheet::Merge;
use super::xls_formula::{Links, Tokens};

pub(super) const SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

const BIFF8: u16 = 0x0600;

const FORMULA: u16 = 0x0006;
const END: u16 = 0x000A;
const EXTERNAL_SHEETS: u16 = 0x0017;
const NAME: u16 = 0x0018;
const COMMENT: u16 = 0x001C;
const DATE_1904: u16 = 0x0022;
const EXTERNAL_NAME: u16 = 0x0023;
const FILE_PASS: u16 = 0x002F;
const OBJECT: u16 = 0x005D;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00BD;
const RICH_LABEL: u16 = 0x00D6;
const CELL_FORMAT: u16 = 0x00E0;
const MERGE_CELLS: u16 = 0x00E5;
const SHARED_STRINGS: u16 = 0x00FC;
const LABEL_SST: u16 = 0x00FD;
const LINKED_BOOK: u16 = 0x01AE;
const OBJECT_TEXT: u16 = 0x01B6;
const NUMBER: u16 = 0x0203;
const LABEL: u16 = 0x0204;
const BOOL_ERR: u16 = 0x0205;
const FORMULA_TEXT: u16 = 0x0207;
const ARRAY_FORMULA: u16 = 0x0221;
const RK: u16 = 0x027E;
const NUMBER_FORMAT: u16 = 0x041E;
const SHARED_FORMULA: u16 = 0x04BC;
const BEGIN: u16 = 0x0809;

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), ReadFailure> {
    let stream = workbook_stream(bytes)?;
    let workbook = Workbook::read(&stream)?;
    // Sheets that share their records would have them read many times over.
    let mut unread = stream.len();
    for tab in &workbook.tabs {
        builder.start_sheet(Some(&tab.name), tab.hidden)?;
        let rest = stream.get(tab.offset..).ok_or(ReadFailure::Damaged)?;
        let mut records = Records::new(&rest[..unread.min(rest.len())]);
        let mut formulas = Formulas::default();
        let mut cells = read_sheet(&mut records, &mut formulas, builder)?;
        unread -= records.bytes_read();
        cells.sort_by_key(|cell| (cell.row, cell.column));
        cells.iter().try_for_each(|cell| workbook.push(cell, builder))?;
        formulas.push(&workbook.links, builder)?;
    }
    for (name, (sheet, tokens)) in workbook.links.names.iter().zip(&workbook.definitions) {
        let sheet = workbook.links.sheets.get(usize::from(*sheet).wrapping_sub(1));
        let sheet = workbook.tabs.iter().position(|tab| Some(&tab.name) == sheet);
        let formula = tokens.text((0, 0), false, &workbook.links).unwrap_or_default();
        builder.define(DefinedName { name: name.clone(), sheet, formula });
    }
    Ok(())
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, ReadFailure> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| ReadFailure::Damaged)?;
    // An XLSX file with a password is wrapped in the same container.
    if container.exists("EncryptedPackage") {
        return Err(ReadFailure::Password);
    }
    let mut stream = Vec::new();
    let source = container.open_stream("Workbook").map_err(|_| ReadFailure::Format)?;
    source.take(bytes.len() as u64).read_to_end(&mut stream).map_err(|_| ReadFailure::Damaged)?;
    Ok(stream)
}

#[derive(Default)]
struct Workbook {
    tabs: Vec<Tab>,
    from_1904: bool,
    custom_formats: HashMap<u16, Style>,
    /// The number format of each cell format.
    cell_formats: Vec<u16>,
    strings: SharedStrings,
    links: Links,
    /// For each of the links' names, its sheet counted from 1, or 0, and its formula.
    definitions: Vec<(u16, Tokens)>,
}

struct Tab {
    name: String,
    hidden: bool,
    offset: usize,
}

impl Workbook {
    fn read(stream: &[u8]) -> Result<Self, ReadFailure> {
        let (mut workbook, mut records) = (Self::default(), Records::new(stream));
        loop {
            let Record { kind, mut fields } = records.next_record()?;
            match kind {
                BEGIN if fields.u16()? != BIFF8 => return Err(ReadFailure::Format),
                FILE_PASS => return Err(ReadFailure::Password),
                DATE_1904 => workbook.from_1904 = fields.u16()? == 1,
                NUMBER_FORMAT => {
                    let id = fields.u16()?;
                    workbook.custom_formats.insert(id, Style::of_code(&fields.text()?, workbook.from_1904));
                }
                CELL_FORMAT => workbook.cell_formats.push(fields.skip(2)?.u16()?),
                BOUND_SHEET if workbook.links.sheets.len() == MAX_SHEETS => return Err(ReadFailure::Sheets),
                BOUND_SHEET => {
                    let (offset, [state, sheet_kind, length]) = (fields.u32()? as usize, fields.bytes()?);
                    let tab = Tab { name: fields.characters(length.into())?, hidden: state & 3 != 0, offset };
                    workbook.links.sheets.push(tab.name.clone());
                    // The other kinds are charts and macros.
                    workbook.tabs.extend((sheet_kind == 0).then_some(tab));
                }
                SHARED_STRINGS => {
                    let count = fields.skip(4)?.u32()?;
                    for _ in 0..count {
                        if !fields.has_more() {
                            break;
                        }
                        workbook.strings.push(&fields.text()?);
                    }
                }
                END => return Ok(workbook),
                // A link that cannot be read costs only the formulas that use it.
                _ => drop(workbook.read_link(kind, &mut fields)),
            }
        }
    }

    fn read_link(&mut self, kind: u16, fields: &mut Fields<'_>) -> Result<(), ReadFailure> {
        match kind {
            LINKED_BOOK => self.links.books.push((fields.skip(2)?.u16()? == 0x0401, Vec::new())),
            EXTERNAL_NAME => {
                let [length] = fields.skip(6)?.bytes()?;
                self.links.books.last_mut().ok_or(ReadFailure::Damaged)?.1.push(fields.characters(length.into())?);
            }
            EXTERNAL_SHEETS => {
                for _ in 0..fields.u16()? {
                    self.links.spans.push([fields.u16()?, fields.u16()?, fields.u16()?]);
                }
            }
            NAME => {
                let ([length], tokens) = (fields.skip(3)?.bytes()?, fields.u16()?);
                let sheet = fields.skip(2)?.u16()?;
                self.links.names.push(fields.skip(4)?.characters(length.into())?);
                self.definitions.push((sheet, Tokens::new(fields, tokens)));
            }
            _ => {}
        }
        Ok(())
    }

    fn push(&self, cell: &SheetEntry, builder: &mut Builder) -> Result<(), ReadFailure> {
        let (row, column) = (u32::from(cell.row) + 1, u32::from(cell.column) + 1);
        match &cell.content {
            Content::Number(number) => {
                let id = self.cell_formats.get(usize::from(cell.format)).copied().unwrap_or(0);
                let style = self.custom_formats.get(&id).copied().unwrap_or(Style::built_in(id.into(), self.from_1904));
                builder.push_number(row, column, *number, style)
            }
            Content::Shared(index) => builder.push(row, column, Kind::Text, self.strings.get(*index as usize)?),
            Content::Text(text) => builder.push(row, column, Kind::Text, text),
            Content::Boolean(truth) => builder.push(row, column, Kind::Text, if *truth { "TRUE" } else { "FALSE" }),
            Content::Error(code) => builder.push(row, column, Kind::Error, error_name(*code)),
        }
    }
}

/// A cell, counted from 0. The records need not come in reading order.
struct SheetEntry {
    row: u16,
    column: u16,
    format: u16,
    content: Content,
}

enum Content {
    Number(f64),
    Shared(u32),
    Text(Box<str>),
    Boolean(bool),
    Error(u8),
}

/// A sheet's formulas, each by its cell counted from 0.
#[derive(Default)]
struct Formulas {
    cells: Vec<((u16, u16), Tokens)>,
    /// Those that several cells point at, and whether each is shared or an array formula.
    common: HashMap<(u16, u16), (Tokens, bool)>,
}

impl Formulas {
    /// A common formula follows the first cell that points at it.
    fn read_common(&mut self, kind: u16, fields: &mut Fields<'_>) -> Result<(), ReadFailure> {
        let length = fields.skip(if kind == SHARED_FORMULA { 8 } else { 12 })?.u16()?;
        let first = self.cells.last().and_then(|(_, tokens)| tokens.points_at());
        self.common.extend(first.map(|first| (first, (Tokens::new(fields, length), kind == SHARED_FORMULA))));
        Ok(())
    }

    fn push(&self, links: &Links, builder: &mut Builder) -> Result<(), ReadFailure> {
        for (cell, own) in &self.cells {
            let common = own.points_at().and_then(|first| self.common.get(&first));
            let (tokens, is_shared) = common.map_or((own, false), |(tokens, is_shared)| (tokens, *is_shared));
            let text = tokens.text(*cell, is_shared, links).unwrap_or_default();
            builder.push_formula((u32::from(cell.0) + 1, u32::from(cell.1) + 1), &text)?;
        }
        Ok(())
    }
}

/// A row and a column.
type Position = (u32, u32);

/// A comment is a drawing object, then that object's text, and last a record that ties the object to a cell.
#[derive(Default)]
struct Comments {
    last_object: u16,
    texts: HashMap<u16, String>,
}

impl Comments {
    fn read(&mut self, kind: u16, fields: &mut Fields<'_>) -> Result<Option<(Position, String)>, ReadFailure> {
        match kind {
            OBJECT => self.last_object = fields.skip(6)?.u16()?,
            OBJECT_TEXT => {
                let (length, rest) = (fields.skip(10)?.u16()?, fields.rest().len());
                self.texts.insert(self.last_object, fields.skip(rest)?.characters(length.into())?);
            }
            _ => {
                let cell = (u32::from(fields.u16()?) + 1, u32::from(fields.u16()?) + 1);
                return Ok(self.texts.remove(&fields.skip(2)?.u16()?).map(|text| (cell, text)));
            }
        }
        Ok(None)
    }
}

fn read_sheet(
    records: &mut Records<'_>,
    formulas: &mut Formulas,
    builder: &mut Builder,
) -> Result<Vec<SheetEntry>, ReadFailure> {
    let mut cells: Vec<SheetEntry> = Vec::new();
    // A chart inside the sheet has cell records of its own, between its own beginning and end.
    let mut depth = 0_u32;
    let mut comments = Comments::default();
    loop {
        let Record { kind, mut fields } = records.next_record()?;
        match kind {
            BEGIN => depth += 1,
            _ if depth == 0 => return Err(ReadFailure::Damaged),
            END if depth == 1 => return Ok(cells),
            END => depth -= 1,
            _ if depth > 1 => {}
            NUMBER | RK | LABEL_SST | LABEL | RICH_LABEL | BOOL_ERR | FORMULA => {
                let (row, column, format) = (fields.u16()?, fields.u16()?, fields.u16()?);
                cells.push(SheetEntry { row, column, format, content: content(kind, &mut fields)? });
                if kind == FORMULA {
                    let length = fields.skip(6).and_then(Fields::u16).unwrap_or(0);
                    formulas.cells.push(((row, column), Tokens::new(&fields, length)));
                }
            }
            SHARED_FORMULA | ARRAY_FORMULA => formulas.read_common(kind, &mut fields)?,
            FORMULA_TEXT => {
                cells.last_mut().ok_or(ReadFailure::Damaged)?.content = Content::Text(fields.text()?.into());
            }
            MUL_RK => {
                let (row, first) = (fields.u16()?, fields.u16()?);
                for column in (first..=u16::MAX).take(fields.rest().len() / 6) {
                    cells.push(SheetEntry { row, column, format: fields.u16()?, content: content(RK, &mut fields)? });
                }
            }
            OBJECT | OBJECT_TEXT | COMMENT => {
                // One that cannot be read costs only itself.
                if let Ok(Some((cell, text))) = comments.read(kind, &mut fields) {
                    builder.comment(cell, &text)?;
                }
            }
            MERGE_CELLS => {
                for _ in 0..fields.u16()? {
                    let mut next = || fields.u16().map(|index| u32::from(index) + 1);
                    let (first_row, last_row, first_column, last_column) = (next()?, next()?, next()?, next()?);
                    builder.merge(Merge { first_row, last_row, first_column, last_column })?;
                }
            }
            _ => {}
        }
        builder.expect(cells.len() as u64, 0)?;
    }
}

fn content(kind: u16, fields: &mut Fields<'_>) -> Result<Content, ReadFailure> {
    Ok(match kind {
        RK => Content::Number(packed_number(fields.u32()?)),
        LABEL_SST => Content::Shared(fields.u32()?),
        LABEL | RICH_LABEL => Content::Text(fields.text()?.into()),
        BOOL_ERR => match fields.bytes()? {
            [truth, 0] => Content::Boolean(truth != 0),
            [code, _] => Content::Error(code),
        },
        _ => match fields.bytes::<8>()? {
            [1, _, truth, .., 0xFF, 0xFF] if kind == FORMULA => Content::Boolean(truth != 0),
            [2, _, code, .., 0xFF, 0xFF] if kind == FORMULA => Content::Error(code),
            // Empty, unless a record with the formula's text follows.
            [.., 0xFF, 0xFF] if kind == FORMULA => Content::Text(Box::default()),
            number => Content::Number(f64::from_le_bytes(number)),
        },
    })
}

/// Thirty bits of an integer or of a float, and one bit each for which it is and whether it is in hundredths.
fn packed_number(bits: u32) -> f64 {
    let number = if bits & 2 == 0 { f64::from_bits(u64::from(bits & !3) << 32) } else { f64::from(bits as i32 >> 2) };
    if bits & 1 == 0 { number } else { number / 100.0 }
}

pub(super) fn error_name(code: u8) -> &'static str {
    match code {
        0x00 => "#NULL!",
        0x07 => "#DIV/0!",
        0x0F => "#VALUE!",
        0x17 => "#REF!",
        0x1D => "#NAME?",
        0x24 => "#NUM!",
        _ => "#N/A",
    }
}
