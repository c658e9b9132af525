//! What a cell holds, and how a spreadsheet converts and orders it.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Unsupported;
use crate::Decimal;
use crate::grades::Fraction;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Blank,
    Number(Fraction),
    Text(Arc<str>),
    Bool(bool),
    /// Such as `#DIV/0!`.
    Error(&'static str),
}

/// Why a part of a formula has no value.
pub(super) enum Stop {
    /// A spreadsheet shows this error, which `IFERROR` can catch.
    Error(&'static str),
    Unsupported(Unsupported),
}

pub(super) type Evaluated<T> = Result<T, Stop>;

pub(super) const DIVISION_BY_ZERO: Stop = Stop::Error("#DIV/0!");
pub(super) const WRONG_KIND: Stop = Stop::Error("#VALUE!");
pub(super) const OUT_OF_RANGE: Stop = Stop::Error("#NUM!");
pub(super) const NOT_FOUND: Stop = Stop::Error(Value::NOT_AVAILABLE);
pub(super) const NO_SUCH_CELL: Stop = Stop::Error("#REF!");

impl Value {
    pub const NOT_AVAILABLE: &'static str = "#N/A";

    /// The error with this name. One that is not known here counts as `#VALUE!`.
    pub fn error(name: &str) -> Self {
        let known = ["#DIV/0!", Self::NOT_AVAILABLE, "#NAME?", "#NULL!", "#NUM!", "#REF!"];
        Self::Error(known.into_iter().find(|known| *known == name).unwrap_or("#VALUE!"))
    }

    /// What a cell with this text holds. Readers give truth values and errors as text.
    pub fn of_text(text: Arc<str>) -> Self {
        match &*text {
            "TRUE" | "FALSE" => Self::Bool(&*text == "TRUE"),
            error if error.starts_with('#') && error.ends_with(['!', '?', 'A']) => Self::error(error),
            _ => Self::Text(text),
        }
    }

    pub fn as_number(&self) -> Option<&Fraction> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// Itself, unless it is an error.
    pub(super) fn checked(&self) -> Evaluated<&Self> {
        if let Self::Error(error) = self { Err(Stop::Error(error)) } else { Ok(self) }
    }

    /// As arithmetic takes it: a blank is 0, and text must spell a number.
    pub(super) fn to_number(&self) -> Evaluated<Fraction> {
        match self {
            Self::Blank => Ok(Fraction::ZERO),
            Self::Number(number) => Ok(number.clone()),
            Self::Bool(truth) => Ok(i64::from(*truth).into()),
            Self::Text(text) => spelt_number(text).ok_or(WRONG_KIND),
            Self::Error(error) => Err(Stop::Error(error)),
        }
    }

    pub(super) fn to_bool(&self) -> Evaluated<bool> {
        if let Self::Text(_) = self { Err(WRONG_KIND) } else { Ok(!self.to_number()?.is_zero()) }
    }

    pub(super) fn to_text(&self) -> Evaluated<String> {
        Ok(match self.checked()? {
            Self::Number(number) => number.to_short_decimal(9).to_string(),
            Self::Text(text) => text.to_string(),
            Self::Bool(truth) => truth.to_string().to_uppercase(),
            _ => String::new(),
        })
    }

    /// Numbers come before text, and text before truth values. A blank is the other side's zero, and case is ignored.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match value {
            Self::Blank | Self::Number(_) => 0,
            Self::Text(_) => 1,
            Self::Bool(_) => 2,
            Self::Error(_) => 3,
        };
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one.cmp(other),
            (Self::Text(one), Self::Text(other)) => lower(one).cmp(lower(other)),
            (Self::Bool(one), Self::Bool(other)) => one.cmp(other),
            (Self::Blank, Self::Number(number)) => Fraction::ZERO.cmp(number),
            (Self::Blank, Self::Text(text)) => "".cmp(text),
            (Self::Blank, Self::Bool(truth)) => false.cmp(truth),
            (Self::Number(_) | Self::Text(_) | Self::Bool(_), Self::Blank) => other.order(self).reverse(),
            _ => rank(self).cmp(&rank(other)),
        }
    }

    pub(super) fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

fn lower(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

pub(super) fn spelt_number(text: &str) -> Option<Fraction> {
    let (digits, per) = text.trim().strip_suffix('%').map_or((text, 1), |digits| (digits, 100));
    Some(&Fraction::from(digits.trim().parse::<Decimal>().ok()?) / &per.into())
}

impl From<Fraction> for Value {
    fn from(number: Fraction) -> Self {
        Self::Number(number)
    }
}

impl From<Decimal> for Value {
    fn from(number: Decimal) -> Self {
        Self::Number(number.into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number((count as i128).into())
    }
}
