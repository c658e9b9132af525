//! Where a group's method came from, and the cell that backs each student's grade.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ventanilla_rules::formula::{Expr, Value};
use ventanilla_rules::grades::{Course, Mark};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Cell;

use super::PolicyFile;

/// A method's weights are measured on this many students.
const TYPICAL: usize = 9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MethodSource {
    /// A policy.
    #[default]
    Given,
    /// The default course.
    Default,
    Formulas,
    /// Weights in the sheet's titles or in one of its rows.
    Stated,
    /// The simple method that reproduces most rows.
    Fitted,
}

impl MethodSource {
    pub fn code(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Default => "default",
            Self::Formulas => "formulas",
            Self::Stated => "stated",
            Self::Fitted => "fitted",
        }
    }
}

/// What a group was checked against.
#[derive(Clone, Debug, Default)]
pub struct Method {
    pub source: MethodSource,
    /// The sheet's own method, if that is what was used.
    pub own: Option<Arc<PolicyFile>>,
}

impl Method {
    pub(super) fn of(source: MethodSource) -> Self {
        Self { source, own: None }
    }
}

/// The cell in which a student's row departs from the method, or else that of their final grade.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellEvidence {
    /// Such as `Notas!H7`.
    pub cell: String,
    /// As it is shown.
    pub value: String,
    /// As the cell has it, with its `=`.
    pub formula: Option<String>,
    /// The same over titles. Only a cell that departs has this, and the rest.
    pub own: Option<Expr<String>>,
    /// What the cell would hold if it were like its classmates'.
    pub usual_formula: Option<String>,
    /// How many other rows have that.
    pub usual_rows: usize,
}

impl CellEvidence {
    pub(super) fn of(cell: Cell<'_>) -> Self {
        let sheet = cell.sheet().name().map(|name| format!("{name}!")).unwrap_or_default();
        Self {
            cell: sheet + &cell.place().cell().unwrap_or_default(),
            value: Problem::quote(cell.text()),
            ..Self::default()
        }
    }
}

/// The texts that [`Mark::Word`]s stand for.
#[derive(Default)]
pub(super) struct WordList {
    list: Vec<Arc<str>>,
    positions: HashMap<Arc<str>, u16>,
}

impl WordList {
    /// Past 65,535 different words, the rest share one.
    pub(super) fn mark(&mut self, value: &Value) -> Mark {
        let word: Arc<str> = match value {
            Value::Blank => return Mark::Blank,
            Value::Number(number) => return Mark::Points(number.to_digits()),
            Value::Text(text) => text.clone(),
            Value::Bool(truth) => truth.to_string().to_uppercase().into(),
            Value::Error(error) => (*error).into(),
        };
        let Ok(next) = u16::try_from(self.list.len()) else {
            return Mark::Word(self.positions.get(&word).copied().unwrap_or(u16::MAX));
        };
        let position = *self.positions.entry(word.clone()).or_insert(next);
        self.list.extend((position == next).then_some(word));
        Mark::Word(position)
    }

    pub(super) fn values(&self, marks: &[Mark]) -> Vec<Value> {
        marks.iter().map(|mark| mark.value(&self.list)).collect()
    }

    pub(super) fn into_list(self) -> Vec<Arc<str>> {
        self.list
    }
}

/// A few students with a mark in whatever most have one in, and good marks. Caps and minimums seldom touch them.
pub(super) fn typical<'a>(course: &Course, students: impl Iterator<Item = &'a [Mark]>) -> Vec<Vec<Value>> {
    let students: Vec<_> = students.take(200).collect();
    let has_points = |marks: &[Mark], item: usize| matches!(marks.get(item), Some(Mark::Points(_)));
    let is_usual = |item: usize| students.iter().filter(|marks| has_points(marks, item)).count() * 2 > students.len();
    let usual: Vec<_> = (0..course.items().len()).map(is_usual).collect();
    let oddities = |marks: &[Mark]| (0..usual.len()).filter(|&item| has_points(marks, item) != usual[item]).count();
    let fewest = students.iter().map(|marks| oddities(marks)).min();
    let mut plain: Vec<_> = students.into_iter().filter(|marks| Some(oddities(marks)) == fewest).collect();
    plain.sort_by_cached_key(|marks| std::cmp::Reverse(course.grade(marks)));
    let skipped = (plain.len() / 5).min(plain.len().saturating_sub(TYPICAL));
    plain.into_iter().skip(skipped).take(TYPICAL).map(|marks| course.formula_inputs(marks)).collect()
}
