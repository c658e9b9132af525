//! CSV and its kin, in any usual encoding and with any usual delimiter.
//!
//! The `csv` crate passes over blank lines and lets an unclosed quote swallow the rest of the file. Here rows keep
//! the numbers that a spreadsheet would give them, and such a quote is a problem.

use std::borrow::Cow;

use super::ReadFailure;
use super::builder::Builder;
use super::cell::Kind;
use crate::text::to_text;

/// On a tie the last wins, since the first are more often part of a value.
const DELIMITERS: [u8; 4] = *b",|;\t";
const SNIFFED_BYTES: usize = 64 * 1024;
const SNIFFED_ROWS: usize = 60;

/// Errors as English and Spanish spreadsheets export them.
const ERRORS: [&str; 14] = [
    "#REF!",
    "#DIV/0!",
    "#VALUE!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#N/A",
    "#ERROR!",
    "#¡REF!",
    "#¡DIV/0!",
    "#¡VALOR!",
    "#¿NOMBRE?",
    "#¡NUM!",
    "#N/D",
];

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), ReadFailure> {
    let text = table_text(bytes)?;
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let declared = declared_delimiter(text);
    let mut fields = Fields::new(text, declared.unwrap_or_else(|| sniff(text)));
    builder.start_sheet(None, false)?;
    while let Some(Field { row, column, text }) = fields.next_field()? {
        if row == 1 && declared.is_some() {
            continue;
        }
        let (kind, text) = match text.as_bytes().first() {
            Some(b'#') if ERRORS.contains(&&*text) => (Kind::Error, &*text),
            // `="007"` is how exports keep a spreadsheet from dropping leading zeros.
            Some(b'=') if let Some(inner) = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')) => {
                (Kind::Text, inner)
            }
            _ => (Kind::Text, &*text),
        };
        builder.push(row, column, kind, text)?;
    }
    Ok(())
}

/// Refuses a file that is not a table of text.
fn table_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadFailure> {
    let (text, is_malformed) = to_text(bytes);
    let start = text.trim_start_matches(['\u{FEFF}', ' ', '\r', '\n']).as_bytes();
    let starts_with = |mark: &str| start.get(..mark.len()).is_some_and(|s| s.eq_ignore_ascii_case(mark.as_bytes()));
    let other_format = ["%PDF", "{\\rtf"].into_iter().any(starts_with) || is_web_page(&text);
    if other_format || memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(ReadFailure::Format);
    }
    match is_malformed.then(|| text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER))).flatten() {
        Some(index) => Err(ReadFailure::Encoding { line: index as u64 + 1 }),
        None => Ok(text),
    }
}

/// Whether a text starts as HTML or XML does. Some systems export such pages under a spreadsheet's name.
pub fn is_web_page(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(SNIFFED_BYTES)].to_ascii_lowercase();
    let start = start.trim_start_matches(|c: char| c == '\u{FEFF}' || c.is_whitespace());
    let has_tag =
        |text: &str| ["<?xml", "<!doctype", "<html", "<table", "<tr>", "</"].iter().any(|tag| text.contains(tag));
    let is_markup = start.starts_with('<') || start.starts_with("mime-version:");
    (is_markup && has_tag(start)) || start.lines().any(|line| line.starts_with("<tr") || line.starts_with("<table"))
}

/// The delimiter that a first line such as `sep=;` names.
fn declared_delimiter(text: &str) -> Option<u8> {
    match text.strip_prefix('"').unwrap_or(text).as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..] => {
            Some(*delimiter).filter(|byte| *byte == b'\t' || byte.is_ascii_punctuation() && *byte != b'"')
        }
        _ => None,
    }
}

/// The delimiter that splits the most rows, and splits them most evenly.
fn sniff(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SNIFFED_BYTES)];
    let mut rows = Vec::new();
    let mut quoted = false;
    let is_row_end = |c| {
        quoted ^= c == '"';
        !quoted && matches!(c, '\n' | '\r')
    };
    for row in sample.split(is_row_end).filter(|row| !row.is_empty()).take(SNIFFED_ROWS) {
        rows.push(count_delimiters(row.as_bytes()));
    }
    let score = |candidate: &usize| {
        let counts: Vec<usize> = rows.iter().map(|row| row[*candidate]).filter(|count| *count > 0).collect();
        let alike = counts.iter().map(|count| counts.iter().filter(|other| *other == count).count()).max();
        counts.len() + alike.unwrap_or(0)
    };
    (0..DELIMITERS.len()).filter(|candidate| score(candidate) > 0).max_by_key(score).map_or(b',', |i| DELIMITERS[i])
}

/// How often each delimiter occurs outside quotes. Commas do not count in a row where they all look decimal.
fn count_delimiters(row: &[u8]) -> [usize; DELIMITERS.len()] {
    let (mut counts, mut decimal_commas, mut quoted) = ([0; DELIMITERS.len()], 0, false);
    let is_digit = |index: usize| row.get(index).is_some_and(u8::is_ascii_digit);
    for (index, &byte) in row.iter().enumerate() {
        quoted ^= byte == b'"';
        if !quoted && let Some(candidate) = DELIMITERS.iter().position(|delimiter| *delimiter == byte) {
            counts[candidate] += 1;
            decimal_commas += usize::from(byte == b',' && is_digit(index.wrapping_sub(1)) && is_digit(index + 1));
        }
    }
    if counts[0] == decimal_commas && counts[1..].iter().any(|count| *count > 0) {
        counts[0] = 0;
    }
    counts
}

struct Field<'a> {
    row: u32,
    column: u32,
    text: Cow<'a, str>,
}

struct Fields<'a> {
    rest: &'a str,
    delimiter: u8,
    row: u32,
    column: u32,
}

impl<'a> Fields<'a> {
    fn new(text: &'a str, delimiter: u8) -> Self {
        Self { rest: text, delimiter, row: 1, column: 1 }
    }

    #[inline]
    fn next_field(&mut self) -> Result<Option<Field<'a>>, ReadFailure> {
        let (row, column) = (self.row, self.column);
        let text = match self.rest.as_bytes() {
            [] => return Ok(None),
            [b'"' | b' ', ..] if let Some(inner) = self.rest.trim_start_matches(' ').strip_prefix('"') => {
                self.quoted(inner).ok_or(ReadFailure::OpenQuote { row, column })?
            }
            _ => Cow::Borrowed(self.until_delimiter()),
        };
        let ending = match self.rest.as_bytes() {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            [b'\r', b'\r', b'\n', ..] => 3,
            _ => 1,
        };
        (self.row, self.column) = match self.rest.as_bytes().first() {
            Some(b'\r' | b'\n') => (row.saturating_add(1), 1),
            _ => (row, column.saturating_add(1)),
        };
        self.rest = &self.rest[ending..];
        Ok(Some(Field { row, column, text }))
    }

    fn until_delimiter(&mut self) -> &'a str {
        let is_end = |byte| byte == self.delimiter || byte == b'\n' || byte == b'\r';
        let (text, rest) = self.rest.split_at(self.rest.bytes().position(is_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        text
    }

    /// The field whose opening quote comes just before `inner`, if the quote closes.
    fn quoted(&mut self, inner: &'a str) -> Option<Cow<'a, str>> {
        let mut length = inner.find('"')?;
        while inner[length + 1..].starts_with('"') {
            length += 2 + inner[length + 2..].find('"')?;
        }
        let (text, start) = (&inner[..length], self.rest);
        self.rest = &inner[length + 1..];
        if self.until_delimiter().trim().is_empty() {
            return Some(if text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() });
        }
        // Text goes on after the quotes, as in `"Nacho" Pérez`. Over several lines, it is a stray quote that ate rows.
        (!text.contains(['\n', '\r'])).then(|| start[..start.len() - self.rest.len()].into())
    }
}
