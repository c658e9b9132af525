//! A sheet's formulas as they are stored: the method with the titles, and each student's evidence with their line.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Expr;
use ventanilla_rules::grades::{
    Calculation, Cause, Course, Departure, FormulaRow, Formulas, Fraction, Item, Mark, Policy, Provisions, Step,
};
use ventanilla_sheets::formula::over_titles;

use crate::grades::CellEvidence;
use crate::grades::evidence::WordList;
use crate::grades::gradebook::Assigned;
use crate::grades::gradebook::content::CellContent;
use crate::grades::gradebook::formulas::SheetMethod;
use crate::grades::gradebook::stored::{Slot, Title, numbered, written};
use crate::grades::people::People;

/// What the formulas show of one student. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineFormulas {
    /// As a spreadsheet takes them, which is not always as they were meant.
    pub(super) inputs: Vec<CellContent>,
    stored: Option<Decimal>,
    pub(crate) cell: String,
    pub(crate) value: String,
    pub(crate) formula: Option<String>,
    pub(crate) departure: Option<StoredDeparture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredDeparture {
    pub(super) step: usize,
    cause: String,
    /// Over positions, and over titles.
    pub(super) own: Option<String>,
    pub(super) own_titled: Option<String>,
    usual_formula: Option<String>,
    usual_rows: usize,
    /// Whether it may be no fault of the sheet's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_unsure: bool,
}

/// The slots of a method's columns, by their position among those.
pub(crate) fn slots(method: &SheetMethod<'_>) -> HashMap<usize, Slot> {
    let inputs = method.course.items().iter().map(|item| (&item.name, None));
    let steps = method.calculation().steps.iter().map(|step| (&step.name, Some(written(&step.formula))));
    let slot = |(position, (name, formula)): (usize, (&String, _))| Slot { position, name: name.clone(), formula };
    method.positions.iter().copied().zip(inputs.chain(steps).enumerate().map(slot)).collect()
}

/// Each step's name, and its formula over the names of what it reads.
pub(super) fn steps(titles: &[Title]) -> Vec<(&str, String)> {
    let mut slots: Vec<_> = titles.iter().filter_map(|title| title.slot.as_ref()).collect();
    slots.sort_by_key(|slot| slot.position);
    let name = |position: &usize| Expr::Ref(slots.get(*position).map_or("", |slot| &slot.name));
    let step = |slot: &Slot| Some(written(&numbered(slot.formula.as_ref()?, slot.position)?.map(&mut { name })));
    slots.iter().filter_map(|slot| Some((slot.name.as_str(), step(slot)?))).collect()
}

impl LineFormulas {
    pub(crate) fn of(method: &SheetMethod<'_>, student: usize) -> Self {
        let (row, cell) = &method.rows[student];
        let departure = |departure: &Departure| StoredDeparture {
            step: departure.step,
            cause: departure.cause.code().to_owned(),
            own: departure.formula.as_ref().map(written),
            own_titled: cell.own.as_ref().map(written),
            usual_formula: cell.usual_formula.clone(),
            usual_rows: cell.usual_rows,
            is_unsure: !departure.is_sure,
        };
        let mut formulas = Self {
            inputs: (0..row.marks.len()).map(|input| Self::input(method, student, input)).collect(),
            stored: row.stored,
            cell: cell.cell.clone(),
            value: cell.value.clone(),
            formula: cell.formula.clone(),
            departure: row.departure.as_ref().map(departure),
        };
        formulas.strike(&method.people);
        formulas
    }

    /// A formula may name a student, and is shown to their classmates.
    pub(super) fn strike(&mut self, people: &People) {
        let of_departure = self.departure.iter_mut().flat_map(|it| [&mut it.usual_formula, &mut it.own_titled]);
        of_departure.chain([&mut self.formula]).flatten().for_each(|formula| people.strike_from_formula(formula));
    }

    pub(crate) fn input(method: &SheetMethod<'_>, student: usize, input: usize) -> CellContent {
        match method.rows[student].0.marks[input] {
            Mark::Points(points) => CellContent::Points(points),
            mark => CellContent::of_value(mark.value(&method.course.provisions().words)),
        }
    }

    pub(super) fn usual_formula(&self) -> Option<&str> {
        self.departure.as_ref()?.usual_formula.as_deref()
    }
}

/// The formulas that a transcript's titles hold.
pub(super) struct StoredMethod {
    pub(super) calculation: Calculation,
    /// The position of each input's title and then of each step's, and that of the last alone.
    pub(super) titles: Vec<usize>,
    pub(super) last: usize,
    words: WordList,
}

impl StoredMethod {
    pub(super) fn of(titles: &[Title]) -> Option<Self> {
        let mut slots: Vec<_> =
            titles.iter().enumerate().filter_map(|(at, title)| Some((at, title.slot.as_ref()?))).collect();
        slots.sort_by_key(|(_, slot)| slot.position);
        let inputs = slots.iter().position(|(_, slot)| slot.formula.is_some())?;
        let step = |(_, slot): &(usize, &Slot)| {
            Some(Step { name: slot.name.clone(), formula: numbered(slot.formula.as_ref()?, slot.position)? })
        };
        let calculation = Calculation { inputs, steps: slots[inputs..].iter().map(step).collect::<Option<_>>()? };
        let titles: Vec<_> = slots.iter().map(|(at, _)| *at).collect();
        Some(Self { calculation, last: *titles.last()?, titles, words: WordList::default() })
    }

    pub(super) fn read(&mut self, line: LineFormulas) -> Option<(FormulaRow, CellEvidence)> {
        let (LineFormulas { inputs, stored, cell, value, formula, departure }, calculation) = (line, &self.calculation);
        (inputs.len() == calculation.inputs && departure.as_ref().is_none_or(|it| it.step < calculation.steps.len()))
            .then_some(())?;
        let mut evidence = CellEvidence { cell, value, formula, ..CellEvidence::default() };
        let departure = departure.map(|it| {
            evidence.own = it.own_titled.and_then(|own| over_titles(&own).ok());
            (evidence.usual_formula, evidence.usual_rows) = (it.usual_formula, it.usual_rows);
            let cause = [Cause::TypedOver, Cause::StaleValue].into_iter().find(|cause| cause.code() == it.cause);
            let formula = it.own.and_then(|own| numbered(&own, calculation.inputs + it.step));
            Departure {
                step: it.step,
                cause: cause.unwrap_or(Cause::DifferentFormula),
                formula,
                is_sure: !it.is_unsure,
            }
        });
        let mark = |entry: &CellContent| {
            if let CellContent::Points(points) = entry {
                Mark::Points(*points)
            } else {
                self.words.mark(&entry.value())
            }
        };
        Some((FormulaRow { marks: inputs.iter().map(mark).collect(), stored, departure }, evidence))
    }

    /// With no rows as yet, beside a course whose items are the titles at `items`.
    pub(super) fn beside<'r>(
        self,
        titles: &[Title],
        items: &[usize],
        rows: impl Iterator<Item = &'r FormulaRow> + Clone,
        scale: Fraction,
    ) -> Option<Formulas> {
        let name = |input: usize| titles[self.titles[input]].slot.as_ref().map_or("", |slot| &slot.name).to_owned();
        let is_used = |&input: &usize| {
            titles[self.titles[input]].assigned != Some(Assigned::Name)
                && rows.clone().any(|row| matches!(row.marks[input], Mark::Points(_)))
        };
        let unread = self
            .calculation
            .needed(|slot| items.contains(&self.titles[slot]))
            .into_iter()
            .filter(is_used)
            .map(name)
            .collect();
        let inputs = 0..self.calculation.inputs;
        let own_items = inputs.clone().map(|input| Item::new(name(input), Item::NO_CATEGORY, 100.into())).collect();
        let items = inputs.map(|input| items.iter().position(|item| *item == self.titles[input])).collect();
        let provisions =
            Provisions { calculation: Some(self.calculation), words: self.words.into_list(), ..Provisions::default() };
        let method = Arc::new(Course::with_provisions(Policy::new(Vec::new()), own_items, provisions).ok()?);
        Some(Formulas { method, items, scale, rows: Vec::new(), unread })
    }
}
