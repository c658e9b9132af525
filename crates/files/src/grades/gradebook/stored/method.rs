//! A sheet's formulas as they are stored: the method with the titles, and each student's evidence with their line.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Expr, Value};
use ventanilla_rules::grades::{
    Calculation, Cause, Course, Departure, FormulaRow, Formulas, Fraction, Item, Policy, Provisions, Step,
};

use super::transcript::{Entry, Line, Title};
use crate::formula::{over_titles, with_titles};
use crate::grades::evidence::WordList;
use crate::grades::gradebook::Layout;
use crate::grades::{CellEvidence, Group};

/// A column's place in the method. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Slot {
    /// The inputs come first, and then the steps.
    pub(super) position: usize,
    pub(super) name: String,
    /// A step's formula, in which `[3]` is the value at that position.
    pub(super) formula: Option<String>,
}

/// What the formulas show of one student. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LineFormulas {
    /// As a spreadsheet takes them, which is not always as they were meant.
    inputs: Vec<Entry>,
    stored: Option<Decimal>,
    pub(super) cell: String,
    pub(super) value: String,
    pub(super) formula: Option<String>,
    pub(super) departure: Option<StoredDeparture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredDeparture {
    pub(super) step: usize,
    cause: String,
    /// Over positions, and over titles.
    own: Option<String>,
    pub(super) own_titled: Option<String>,
    usual_formula: Option<String>,
    usual_rows: usize,
}

/// The slots of a layout's columns, by their position in it.
pub(super) fn slots(layout: &Layout<'_>) -> Option<HashMap<usize, Slot>> {
    let method = layout.formulas.as_ref()?;
    let inputs = method.course.items().iter().map(|item| (&item.name, None));
    let steps = method.steps().iter().map(|step| (&step.name, Some(written(&step.formula))));
    let slot = |(position, (name, formula)): (usize, (&String, _))| Slot { position, name: name.clone(), formula };
    Some(method.positions.iter().copied().zip(inputs.chain(steps).enumerate().map(slot)).collect())
}

/// Each step's name, and its formula over the names of what it reads.
pub(super) fn steps(titles: &[Title]) -> Vec<(&str, String)> {
    let mut slots: Vec<_> = titles.iter().filter_map(|title| title.slot.as_ref()).collect();
    slots.sort_by_key(|slot| slot.position);
    let name = |position: &usize| Expr::Ref(slots.get(*position).map_or("", |slot| &slot.name));
    let step = |slot: &Slot| Some(written(&numbered(slot.formula.as_ref()?, slot.position)?.map(&mut { name })));
    slots.iter().filter_map(|slot| Some((slot.name.as_str(), step(slot)?))).collect()
}

/// An empty cell of a range is written `[]`.
fn written<R: ToString>(formula: &Expr<R>) -> String {
    let mut blank = |part: &Expr<R>| matches!(part, Expr::Literal(Value::Blank)).then(|| Expr::Ref(String::new()));
    with_titles(&formula.rewrite(&mut blank, &mut |reference| Expr::Ref(reference.to_string())), String::as_str)
}

fn titled(text: &str) -> Option<Expr<String>> {
    let reference =
        |title: &String| if title.is_empty() { Expr::Literal(Value::Blank) } else { Expr::Ref(title.clone()) };
    Some(over_titles(text).ok()?.map(&mut { reference }))
}

/// Nothing unless it refers only to positions below `own`.
fn numbered(text: &str, own: usize) -> Option<Expr<usize>> {
    let formula = titled(text)?.map(&mut |position| Expr::Ref(position.parse().unwrap_or(usize::MAX)));
    formula.references().into_iter().all(|position| *position < own).then_some(formula)
}

impl LineFormulas {
    pub(super) fn of(group: &Group, student: usize) -> Option<Self> {
        let (formulas, cell) = (group.formulas.as_ref()?, group.cells.get(student)?);
        let row = &formulas.rows[student];
        let entry = |value: Value| match value {
            Value::Blank => Entry::Blank,
            Value::Number(number) => Entry::Points(number.to_digits()),
            Value::Text(text) => Entry::Word(text.to_string()),
            Value::Bool(truth) => Entry::Word(truth.to_string().to_uppercase()),
            Value::Error(error) => Entry::Word(error.to_owned()),
        };
        let departure = |departure: &Departure| StoredDeparture {
            step: departure.step,
            cause: departure.cause.code().to_owned(),
            own: departure.formula.as_ref().map(written),
            own_titled: cell.own.as_ref().map(written),
            usual_formula: cell.usual_formula.clone(),
            usual_rows: cell.usual_rows,
        };
        Some(Self {
            inputs: formulas.method.values(&row.marks).into_iter().map(entry).collect(),
            stored: row.stored,
            cell: cell.cell.clone(),
            value: cell.value.clone(),
            formula: cell.formula.clone(),
            departure: row.departure.as_ref().map(departure),
        })
    }

    pub(super) fn usual_formula(&self) -> Option<&str> {
        self.departure.as_ref()?.usual_formula.as_deref()
    }

    fn read(&self, inputs: usize, words: &mut WordList) -> (FormulaRow, CellEvidence) {
        let mut mark = |entry: &Entry| match entry {
            Entry::Points(points) => words.mark(&(*points).into()),
            Entry::Word(word) => words.mark(&Value::Text(word.as_str().into())),
            _ => words.mark(&Value::Blank),
        };
        let departure = |it: &StoredDeparture| Departure {
            step: it.step,
            cause: [Cause::TypedOver, Cause::StaleValue]
                .into_iter()
                .find(|cause| cause.code() == it.cause)
                .unwrap_or(Cause::DifferentFormula),
            formula: it.own.as_ref().and_then(|own| numbered(own, inputs + it.step)),
        };
        let stored = self.departure.as_ref();
        let evidence = CellEvidence {
            cell: self.cell.clone(),
            value: self.value.clone(),
            formula: self.formula.clone(),
            own: stored.and_then(|it| titled(it.own_titled.as_ref()?)),
            usual_formula: stored.and_then(|it| it.usual_formula.clone()),
            usual_rows: stored.map_or(0, |it| it.usual_rows),
        };
        (
            FormulaRow {
                marks: self.inputs.iter().map(&mut mark).collect(),
                stored: self.stored,
                departure: stored.map(departure),
            },
            evidence,
        )
    }
}

/// The stored formulas beside a course whose items are the titles at `items`.
pub(super) fn read(
    titles: &[Title],
    lines: &[Line],
    items: &[usize],
    scale: Fraction,
) -> Option<(Formulas, Vec<CellEvidence>)> {
    let mut slots: Vec<_> =
        titles.iter().enumerate().filter_map(|(at, title)| Some((at, title.slot.as_ref()?))).collect();
    slots.sort_by_key(|(_, slot)| slot.position);
    let (inputs, steps) = slots.split_at(slots.iter().position(|(_, slot)| slot.formula.is_some())?);
    let step = |(_, slot): &(usize, &Slot)| {
        Some(Step { name: slot.name.clone(), formula: numbered(slot.formula.as_ref()?, slot.position)? })
    };
    let calculation = Calculation { inputs: inputs.len(), steps: steps.iter().map(step).collect::<Option<_>>()? };

    let mut words = WordList::default();
    let is_sound = |it: &&LineFormulas| {
        it.inputs.len() == inputs.len() && it.departure.as_ref().is_none_or(|it| it.step < steps.len())
    };
    let rows = lines.iter().map(|line| Some(line.formulas.as_ref().filter(is_sound)?.read(inputs.len(), &mut words)));
    let (rows, cells) = rows.collect::<Option<_>>()?;
    let provisions = Provisions { calculation: Some(calculation), words: words.into_list(), ..Provisions::default() };
    let own_items = inputs.iter().map(|(_, slot)| Item::new(&slot.name, Item::NO_CATEGORY, 100.into())).collect();
    let method = Arc::new(Course::with_provisions(Policy::new(Vec::new()), own_items, provisions).ok()?);
    let items = inputs.iter().map(|(at, _)| items.iter().position(|item| item == at)).collect();
    Some((Formulas { method, items, scale, rows }, cells))
}
