//! A grade as a chain of formulas, and checking a sheet's cells against it.

use super::{Cause, Fraction};
use crate::Decimal;
use crate::formula::{Arithmetic, Expr, Unsupported, Value, evaluate};

/// Formulas over a student's values. References count the `inputs` first and then the steps, and a step refers only to
/// what comes before it. The last step is the grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Calculation {
    pub inputs: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub name: String,
    pub formula: Expr<usize>,
}

/// What a student's cell has where most have a step's formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    UsualFormula,
    OtherFormula,
    Typed,
}

/// How a student's row compares with the method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// The grade is what the method gives, whatever the cells hold.
    Same,
    /// The grade is another, because of this step's cell.
    Departs(usize, Cause),
    /// This step's cell does not hold what the method gives, but that may be no fault of the sheet's.
    Unsure(usize),
}

impl Calculation {
    /// The inputs, followed by each step's value.
    pub fn run(&self, inputs: Vec<Value>, arithmetic: Arithmetic) -> Result<Vec<Value>, Unsupported> {
        self.run_adjusting(inputs, arithmetic, |_, value| value)
    }

    /// `adjust` may change each step's value before later steps use it.
    fn run_adjusting(
        &self,
        mut values: Vec<Value>,
        arithmetic: Arithmetic,
        adjust: impl Fn(usize, Value) -> Value,
    ) -> Result<Vec<Value>, Unsupported> {
        values.resize(self.inputs, Value::Blank);
        for step in &self.steps {
            values.push(adjust(values.len(), evaluate(&step.formula, &values, arithmetic)?));
        }
        Ok(values)
    }

    pub(super) fn result(&self, inputs: Vec<Value>, arithmetic: Arithmetic) -> Option<Fraction> {
        self.run(inputs, arithmetic).ok()?.last()?.as_number().cloned()
    }

    /// Takes what the sheet stored for each input and step, and how each step's cell is written.
    pub fn compare(&self, stored: &[Value], written: &[Written]) -> Comparison {
        let last = self.steps.len() - 1;
        let grade_agrees = |values: Result<Vec<Value>, _>| {
            values.is_ok_and(|values| agrees(&values[self.inputs + last], &stored[self.inputs + last], written[last]))
        };
        let inputs = || stored[..self.inputs].to_vec();
        if FLOATING_POINT.iter().any(|&arithmetic| grade_agrees(self.run(inputs(), arithmetic))) {
            return Comparison::Same;
        }

        let differs = |&step: &usize| !reproduces(&self.steps[step].formula, stored, self.inputs + step, written[step]);
        let differing: Vec<_> = (0..=last).filter(differs).collect();
        // The cells that agree are taken as stored: a subtotal may have been typed to fewer decimals.
        let with_only = |faulty: &[usize]| {
            self.run_adjusting(inputs(), Arithmetic::Exact, |at, value| {
                let step = at - self.inputs;
                let is_kept = faulty.contains(&step) || agrees(&value, &stored[at], written[step]);
                if is_kept { stored[at].clone() } else { value }
            })
        };
        if differing.is_empty() || grade_agrees(with_only(&[])) {
            return Comparison::Same;
        }
        if let Some(&step) = differing.iter().find(|&&step| !self.is_sure(step, stored, written[step])) {
            return Comparison::Unsure(step);
        }
        let grade_with = |faulty: &[usize]| with_only(faulty).ok()?.pop();
        let step =
            differing.iter().copied().find(|&step| grade_with(&[step]) != grade_with(&[])).unwrap_or(differing[0]);
        let cause = match written[step] {
            Written::UsualFormula => Cause::StaleValue,
            Written::OtherFormula => Cause::DifferentFormula,
            Written::Typed => Cause::TypedOver,
        };
        Comparison::Departs(step, cause)
    }

    /// Whether a cell that differs from its step is surely at fault. Spreadsheets disagree about text in arithmetic,
    /// and may be set to store values as they are shown.
    fn is_sure(&self, step: usize, stored: &[Value], written: Written) -> bool {
        let (formula, own) = (&self.steps[step].formula, &stored[self.inputs + step]);
        let Ok(value) = evaluate(formula, stored, Arithmetic::Exact) else { return false };
        if written != Written::UsualFormula {
            return !matches!(value, Value::Error(_));
        }
        let are_plain = formula.references().iter().all(|&&at| matches!(stored[at], Value::Number(_) | Value::Blank));
        let figures = value.as_number().zip(own.as_number());
        are_plain && figures.is_some_and(|(exact, stored)| !is_shortened(exact, stored, 0))
    }

    /// How much the value at `of` rises for each point that the `raised` values rise by their shares, for most of
    /// these students. With one value raised by 1, that is its weight.
    pub fn rate(&self, students: &[Vec<Value>], raised: &[(usize, Fraction)], of: usize) -> Option<Decimal> {
        let little = Fraction::from(Decimal::new(1, 6));
        let raise = |at: usize, value: Value| match (raised.iter().find(|(slot, _)| *slot == at), value) {
            (Some((_, share)), Value::Number(number)) => Value::Number(&number + &(share * &little)),
            (_, value) => value,
        };
        let rate = |inputs: &Vec<Value>| {
            let before = self.run(inputs.clone(), Arithmetic::Unrounded).ok()?;
            raised.iter().all(|(at, _)| before[*at].as_number().is_some()).then_some(())?;
            let higher = inputs.iter().cloned().enumerate().map(|(at, value)| raise(at, value)).collect();
            let after = self.run_adjusting(higher, Arithmetic::Unrounded, raise).ok()?;
            Some((&(after[of].as_number()? - before[of].as_number()?) / &little).to_short_decimal(4))
        };
        let mut rates: Vec<_> = students.iter().filter_map(rate).collect();
        rates.sort_unstable();
        let commonest = rates.chunk_by(|one, other| one == other).max_by_key(|same| same.len())?;
        (commonest.len() * 2 >= rates.len()).then_some(commonest[0])
    }
}

/// The ways in which a spreadsheet's binary arithmetic may round or compare a figure that is on a boundary.
const FLOATING_POINT: [Arithmetic; 3] = [Arithmetic::Exact, Arithmetic::Above, Arithmetic::Below];

/// Whether `formula`, over what a sheet stored, gives the value that it stored at `own`.
pub fn reproduces(formula: &Expr<usize>, stored: &[Value], own: usize, written: Written) -> bool {
    let gives = |&arithmetic| evaluate(formula, stored, arithmetic).is_ok_and(|it| agrees(&it, &stored[own], written));
    FLOATING_POINT.iter().any(gives)
}

/// A person who types a value may shorten it to a decimal or more.
fn agrees(exact: &Value, stored: &Value, written: Written) -> bool {
    match (exact, stored) {
        (Value::Number(exact), Value::Number(stored)) => {
            let noise = &exact.abs().max(1.into()) * &Decimal::new(1, 8).into();
            (exact - stored).abs() <= noise || (written != Written::UsualFormula && is_shortened(exact, stored, 1))
        }
        (Value::Error(_), Value::Error(_)) => true,
        (Value::Text(exact), Value::Text(stored)) => exact.trim() == stored.trim(),
        (Value::Text(exact), Value::Blank) => exact.trim().is_empty(),
        (exact, stored) => exact == stored,
    }
}

/// Whether `stored` is `exact` rounded to `fewest` decimals or more.
fn is_shortened(exact: &Fraction, stored: &Fraction, fewest: u8) -> bool {
    let places = stored.to_short_decimal(9).places().max(fewest);
    &(exact - stored).abs() * &2.into() <= Decimal::new(1, places).into()
}
