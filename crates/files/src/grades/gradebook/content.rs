//! What a cell holds, whatever the policy.

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::Fraction;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{self, parse_number};
use ventanilla_sheets::written::fold;

use super::titles::heading::{Form, Heading};
use super::titles::vocabulary::{BLANKS, EXCUSED};

/// What a cell holds, whatever the policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CellContent {
    Blank,
    Excused,
    Points(Decimal),
    Percent(Decimal),
    /// The policy says what it counts as.
    Word(String),
    /// A word whose mark a person gave on handing it in.
    Given(Decimal),
}

impl CellContent {
    #[inline]
    pub(super) fn of_cell(cell: table::Cell<'_>, heading: &Heading) -> Self {
        match cell.figure() {
            Some(figure) if heading.form == Form::Percentage => Self::Percent(figure),
            Some(figure) => Self::Points(figure),
            None => Self::of_text(cell.text(), heading.form),
        }
    }

    pub(super) fn of_text(text: &str, form: Form) -> Self {
        let percent = || parse_number(text.strip_suffix('%')?.trim_end());
        match parse_number(text) {
            Some(figure) if form == Form::Percentage => Self::Percent(figure),
            Some(figure) => Self::Points(figure),
            None if text.is_empty() => Self::Blank,
            None if let Some(percent) = percent() => Self::Percent(percent),
            None => Self::Word(Problem::quote(text)),
        }
    }

    pub(super) fn of_value(value: Value) -> Self {
        match value {
            Value::Blank => Self::Blank,
            Value::Number(number) => Self::Points(number.to_digits()),
            Value::Text(text) => Self::Word(text.to_string()),
            Value::Bool(truth) => Self::Word(truth.to_string().to_uppercase()),
            Value::Error(error) => Self::Word(error.to_owned()),
        }
    }

    /// As a formula takes it.
    pub(super) fn value(&self) -> Value {
        match self {
            Self::Points(points) | Self::Given(points) => (*points).into(),
            Self::Word(word) => Value::of_text(word.as_str().into()),
            _ => Value::Blank,
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Points(points) | Self::Given(points) => points.to_string(),
            Self::Word(word) if word != Value::NOT_AVAILABLE => word.clone(),
            _ => String::new(),
        }
    }

    pub(super) fn shown(&self) -> String {
        match self {
            Self::Excused => "EX".to_owned(),
            Self::Percent(percent) => format!("{percent}%"),
            Self::Word(word) if BLANKS.contains(&word.as_str()) => String::new(),
            _ => self.text(),
        }
    }

    /// Whether nothing is lost if `typed` is not kept beside it. An id's leading zeros would be.
    pub(super) fn tells(&self, typed: &str) -> bool {
        match self {
            Self::Points(_) | Self::Percent(_) => !matches!(typed.as_bytes(), [b'0', b'0'..=b'9', ..]),
            _ => BLANKS.contains(&typed) || typed == self.shown(),
        }
    }

    /// As a category takes it: a dash is a blank, and some words excuse.
    pub(super) fn plain(self) -> Self {
        match self {
            Self::Word(word) if BLANKS.contains(&word.as_str()) => Self::Blank,
            Self::Word(word) if EXCUSED.contains(&fold(&word).as_str()) => Self::Excused,
            entry => entry,
        }
    }

    /// Points as a percentage of `possible`.
    pub(super) fn over(&self, possible: Decimal) -> Option<Self> {
        let (Self::Points(points), 1..) = (self, possible.units()) else { return None };
        Some(Self::Percent((&(&Fraction::from(*points) * &100.into()) / &possible.into()).to_short_decimal(9)))
    }
}
