//! The formulas of an XLS workbook, which are stored as tokens in postfix order, written out in A1 notation.

use super::biff::Fields;
use super::formulas::{column_letters, sheet_prefix};
use super::xls::error_name;

/// Excel allows 8,192 characters in a formula.
const MAX_BYTES: usize = 16 * 1024;

const OPERATORS: [&str; 15] = ["+", "-", "*", "/", "^", "&", "<", "<=", "=", ">=", ">", "<>", " ", ",", ":"];

/// A function's number, its name, and how many arguments it takes if that never varies.
#[rustfmt::skip]
const FUNCTIONS: [(u16, &str, usize); 70] = [
    (0, "COUNT", 0), (1, "IF", 0), (2, "ISNA", 1), (3, "ISERROR", 1), (4, "SUM", 0), (5, "AVERAGE", 0), (6, "MIN", 0),
    (7, "MAX", 0), (8, "ROW", 0), (10, "NA", 0), (12, "STDEV", 0), (20, "SQRT", 1), (24, "ABS", 1), (25, "INT", 1),
    (26, "SIGN", 1), (27, "ROUND", 2), (28, "LOOKUP", 0), (29, "INDEX", 0), (32, "LEN", 1), (33, "VALUE", 1),
    (34, "TRUE", 0), (35, "FALSE", 0), (36, "AND", 0), (37, "OR", 0), (38, "NOT", 1), (39, "MOD", 2), (64, "MATCH", 0),
    (76, "ROWS", 1), (77, "COLUMNS", 1), (78, "OFFSET", 0), (100, "CHOOSE", 0), (101, "HLOOKUP", 0),
    (102, "VLOOKUP", 0), (112, "LOWER", 1), (113, "UPPER", 1), (118, "TRIM", 1), (126, "ISERR", 1), (127, "ISTEXT", 1),
    (128, "ISNUMBER", 1), (129, "ISBLANK", 1), (131, "N", 1), (148, "INDIRECT", 0), (169, "COUNTA", 0),
    (183, "PRODUCT", 0), (190, "ISNONTEXT", 1), (193, "STDEVP", 0), (197, "TRUNC", 0), (198, "ISLOGICAL", 1),
    (212, "ROUNDUP", 2), (213, "ROUNDDOWN", 2), (216, "RANK", 0), (227, "MEDIAN", 0), (228, "SUMPRODUCT", 0),
    (285, "FLOOR", 2), (288, "CEILING", 2), (325, "LARGE", 2), (326, "SMALL", 2), (331, "TRIMMEAN", 2),
    (319, "GEOMEAN", 0), (320, "HARMEAN", 0), (336, "CONCATENATE", 0), (337, "POWER", 2), (344, "SUBTOTAL", 0),
 (345, "SUMIF", 0), (346, "COUNTIF", 2), (347, "COUNTBLANK", 1),
    (361, "AVERAGEA", 0), (362, "MAXA", 0), (363, "MINA", 0), (48, "TEXT", 2),
];

/// A function that Excel 97 lacked is called by name, which is then its first argument.
const BY_NAME: u16 = 255;

/// What tokens refer to by number.
#[derive(Default)]
pub(super) struct Links {
    /// Every sheet, charts and macros included.
    pub(super) sheets: Vec<String>,
    /// For each linked book, whether it is this one, and the names that it supplies.
    pub(super) books: Vec<(bool, Vec<String>)>,
    /// A book, and the first and last of its sheets.
    pub(super) spans: Vec<[u16; 3]>,
    pub(super) names: Vec<String>,
}

/// A formula's tokens, followed by the values of its array constants.
#[derive(Clone)]
pub(super) struct Tokens {
    bytes: Vec<u8>,
    length: usize,
}

impl Tokens {
    /// Takes the rest of a record, in which the tokens are the first `length` bytes.
    pub(super) fn new(fields: &Fields<'_>, length: u16) -> Self {
        Self { bytes: fields.rest().to_vec(), length: length.into() }
    }

    /// The cell, counted from 0, whose shared or array formula this one only points at.
    pub(super) fn points_at(&self) -> Option<(u16, u16)> {
        let [0x01, a, b, c, d, ..] = self.bytes[..] else { return None };
        Some((u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])))
    }

    /// The formula as it reads in this cell, counted from 0. Nothing if it has a token that is not known here.
    pub(super) fn text(&self, cell: (u16, u16), is_shared: bool, links: &Links) -> Option<String> {
        let (tokens, constants) = self.bytes.split_at_checked(self.length)?;
        let (tokens, constants) = (Fields::of(tokens), Fields::of(constants));
        let mut writer = FormulaText { tokens, constants, cell, is_shared, links, stack: Vec::new() };
        let mut written = 0;
        while writer.tokens.has_more() {
            let part = writer.token()?;
            written = part.as_ref().map_or(written, String::len).max(written);
            writer.stack.extend(part);
            (written <= MAX_BYTES).then_some(())?;
        }
        writer.stack.pop().filter(|_| writer.stack.is_empty())
    }
}

struct FormulaText<'a> {
    tokens: Fields<'a>,
    constants: Fields<'a>,
    cell: (u16, u16),
    is_shared: bool,
    links: &'a Links,
    stack: Vec<String>,
}

impl FormulaText<'_> {
    /// The next token's text, with the operands that it takes. Some tokens have none.
    fn token(&mut self) -> Option<Option<String>> {
        let [byte] = self.tokens.bytes().ok()?;
        // Two bits say whether an operand is wanted as a reference, a value or an array.
        let token = if byte < 0x20 { byte } else { byte & 0x1F | 0x20 };
        Some(Some(match token {
            0x03..=0x11 => self.operands(2)?.join(OPERATORS[usize::from(token - 0x03)]),
            0x12 => format!("+{}", self.stack.pop()?),
            0x13 => format!("-{}", self.stack.pop()?),
            0x14 => format!("{}%", self.stack.pop()?),
            0x15 => format!("({})", self.stack.pop()?),
            0x16 => String::new(),
            0x17 => {
                let [length] = self.tokens.bytes().ok()?;
                quoted(&self.tokens.characters(length.into()).ok()?)
            }
            0x19 => return self.attribute(),
            0x1C => error_name(self.tokens.bytes::<1>().ok()?[0]).to_owned(),
            0x1D => truth(self.tokens.bytes::<1>().ok()?[0]),
            0x1E => self.word()?.to_string(),
            0x1F => f64::from_le_bytes(self.tokens.bytes().ok()?).to_string(),
            0x20 => self.tokens.skip(7).ok().map(drop).and_then(|()| self.array())?,
            0x21 => self.word().and_then(|number| self.call(number, None))?,
            0x22 => {
                let [count] = self.tokens.bytes().ok()?;
                self.word().and_then(|number| self.call(number & 0x7FFF, Some((count & 0x7F).into())))?
            }
            0x23 => self.links.names.get((self.tokens.u32().ok()? as usize).checked_sub(1)?)?.clone(),
            0x24 | 0x2C => self.reference(1, token == 0x2C)?,
            0x25 | 0x2D => self.reference(2, token == 0x2D)?,
            0x29 => return self.word().map(|_| None),
            0x2A | 0x2B | 0x3C | 0x3D => {
                let length = [(0x2A, 4), (0x2B, 8), (0x3C, 6), (0x3D, 10)].into_iter().find(|it| it.0 == token)?.1;
                self.tokens.skip(length).ok().map(|_| "#REF!".to_owned())?
            }
            0x39 => {
                let [book, ..] = *self.links.spans.get(usize::from(self.word()?))?;
                let position = (self.tokens.u32().ok()? as usize).checked_sub(1)?;
                let (is_own, names) = self.links.books.get(usize::from(book))?;
                if *is_own { &self.links.names } else { names }.get(position)?.clone()
            }
            0x3A | 0x3B => self.sheet()? + &self.reference(usize::from(token - 0x39), self.is_shared)?,
            _ => return None,
        }))
    }

    fn word(&mut self) -> Option<u16> {
        self.tokens.u16().ok()
    }

    fn operands(&mut self, count: usize) -> Option<Vec<String>> {
        Some(self.stack.split_off(self.stack.len().checked_sub(count)?))
    }

    /// Most attributes are jumps and spaces, but one is a `SUM` of a single argument.
    fn attribute(&mut self) -> Option<Option<String>> {
        let ([flags], data) = (self.tokens.bytes().ok()?, self.word()?);
        if flags & 0x04 != 0 {
            self.tokens.skip(2 * (usize::from(data) + 1)).ok()?;
        }
        if flags & 0x10 == 0 { Some(None) } else { self.call(4, Some(1)).map(Some) }
    }

    fn call(&mut self, number: u16, count: Option<usize>) -> Option<String> {
        let known = FUNCTIONS.iter().find(|(known, ..)| *known == number);
        let mut arguments = self.operands(count.or(known.map(|(.., count)| *count))?)?;
        let name = match known {
            Some((_, name, _)) => (*name).to_owned(),
            None if number == BY_NAME && !arguments.is_empty() => arguments.remove(0),
            None => format!("FUNCTION_{number}"),
        };
        Some(format!("{name}({})", arguments.join(",")))
    }

    fn sheet(&mut self) -> Option<String> {
        let [book, first, last] = *self.links.spans.get(usize::from(self.word()?))?;
        let is_one_of_ours = self.links.books.get(usize::from(book))?.0 && first == last;
        self.links.sheets.get(usize::from(first)).filter(|_| is_one_of_ours).map(|name| sheet_prefix(name))
    }

    /// A cell, or the two corners of a range. In a shared formula, what is relative is stored as an offset.
    fn reference(&mut self, corners: usize, by_offset: bool) -> Option<String> {
        let words = (0..2 * corners).map(|_| self.word()).collect::<Option<Vec<_>>>()?;
        let corner = |at: usize| {
            let (row, column) = (words[at], words[corners + at]);
            let (row_moves, column_moves) = (column & 0x8000 != 0, column & 0x4000 != 0);
            let row = if by_offset && row_moves { row.wrapping_add(self.cell.0) } else { row };
            let column = if by_offset && column_moves { column.wrapping_add(self.cell.1) } else { column } & 0xFF;
            let fixed = |moves: bool| if moves { "" } else { "$" };
            let letters = column_letters(u32::from(column) + 1);
            format!("{}{letters}{}{}", fixed(column_moves), fixed(row_moves), u32::from(row) + 1)
        };
        Some((0..corners).map(corner).collect::<Vec<_>>().join(":"))
    }

    fn array(&mut self) -> Option<String> {
        let ([last_column], last_row) = (self.constants.bytes().ok()?, self.constants.u16().ok()?);
        let mut row = |_| Some((0..=last_column).map(|_| self.constant()).collect::<Option<Vec<_>>>()?.join(","));
        Some(format!("{{{}}}", (0..=last_row).map(&mut row).collect::<Option<Vec<_>>>()?.join(";")))
    }

    fn constant(&mut self) -> Option<String> {
        let [kind] = self.constants.bytes().ok()?;
        if kind == 0x02 {
            return Some(quoted(&self.constants.text().ok()?));
        }
        let value = self.constants.bytes::<8>().ok()?;
        match kind {
            0x01 => Some(f64::from_le_bytes(value).to_string()),
            0x04 => Some(truth(value[0])),
            0x10 => Some(error_name(value[0]).to_owned()),
            _ => None,
        }
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn truth(byte: u8) -> String {
    if byte == 0 { "FALSE" } else { "TRUE" }.to_owned()
}
