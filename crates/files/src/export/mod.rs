//! Writing rows for a terminal, a CSV file or a workbook, so that users' text stays text in each.

mod columns;
mod csv;
mod xlsx;

use std::borrow::Cow;

use jiff::civil::{Date, DateTime, Time};
use ventanilla_sheets::words::Words;

use ventanilla_rules::Decimal;

pub(crate) use self::columns::write_columns;
pub use self::csv::Csv;
pub use self::xlsx::{Xlsx, workbook};

/// One value in a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    /// Stays text even if it looks like a number or a formula.
    Text(Cow<'a, str>),
    Number(Decimal),
    Date(Date),
    /// To the minute.
    Time(Time),
    DateTime(DateTime),
}

impl Cell<'_> {
    /// For a page or a terminal.
    pub fn show(&self, words: Words) -> Cow<'_, str> {
        if let Self::Number(number) = self { words.decimal(number).into() } else { self.plain() }
    }

    /// The same in every language.
    pub fn plain(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Date(date) => date.to_string().into(),
            Self::Time(time) => time.strftime("%H:%M").to_string().into(),
            Self::DateTime(time) => time.strftime("%Y-%m-%d %H:%M:%S").to_string().into(),
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Decimal> for Cell<'_> {
    fn from(number: Decimal) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Cell<'_> {
    fn from(count: u32) -> Self {
        Self::Number(i64::from(count).into())
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Number(i64::try_from(count).unwrap_or(i64::MAX).into())
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Rows under a header.
#[derive(Clone, Debug, Default)]
pub struct Listing<'a> {
    /// Names the sheet in a workbook.
    pub name: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell<'a>>>,
}
