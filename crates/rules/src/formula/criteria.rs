//! Counting and adding the cells that meet a criterion such as `">=3"` or `"NP"`.

use super::evaluate::{Function, Grid, holds};
use super::statistics::{mean, numbers, one, total};
use super::value::{Evaluated, Stop, WRONG_KIND, spelt_number};
use super::{Arithmetic, Operator, Unsupported, Value};
use crate::grades::Fraction;

pub(super) fn function(name: &str) -> Option<(usize, Function)> {
    use Function::Whole;
    Some(match name {
        "COUNTIF" | "COUNTIFS" => (2, Whole(|it, how| Ok(Value::from(meeting(&it[0], it, how)?.cells.len()).into()))),
        "SUMIF" => (2, Whole(|it, how| one(total(&by_one(it, how)?)?))),
        "AVERAGEIF" => (2, Whole(|it, how| one(mean(&by_one(it, how)?)?))),
        "SUMIFS" => (3, Whole(|it, how| one(total(&by_all(it, how)?)?))),
        "AVERAGEIFS" => (3, Whole(|it, how| one(mean(&by_all(it, how)?)?))),
        "MINIFS" => (3, Whole(|it, how| one(by_all(it, how)?.into_iter().min().unwrap_or_default()))),
        "MAXIFS" => (3, Whole(|it, how| one(by_all(it, how)?.into_iter().max().unwrap_or_default()))),
        _ => return None,
    })
}

/// Takes a range, a criterion, and the range to add if that is another.
fn by_one(arguments: &[Grid], arithmetic: Arithmetic) -> Evaluated<Vec<Fraction>> {
    numbers(&[meeting(arguments.get(2).unwrap_or(&arguments[0]), &arguments[..2], arithmetic)?])
}

/// Takes the range to add, then pairs of a range and a criterion.
fn by_all(arguments: &[Grid], arithmetic: Arithmetic) -> Evaluated<Vec<Fraction>> {
    numbers(&[meeting(&arguments[0], &arguments[1..], arithmetic)?])
}

/// The cells of `values` at whose position every pair's range meets its criterion.
fn meeting(values: &Grid, pairs: &[Grid], arithmetic: Arithmetic) -> Evaluated<Grid> {
    let mut kept = vec![true; values.cells.len()];
    for pair in pairs.chunks(2) {
        let [range, criterion] = pair else { return Err(WRONG_KIND) };
        if range.cells.len() != kept.len() || criterion.cells.len() != 1 {
            return Err(Stop::Unsupported(Unsupported::Function("COUNTIF, SUMIF".to_owned())));
        }
        let criterion = Criterion::new(criterion.first());
        kept.iter_mut().zip(&range.cells).for_each(|(kept, cell)| *kept &= criterion.accepts(cell, arithmetic));
    }
    let cells = values.cells.iter().zip(kept).filter(|(_, kept)| *kept).map(|(cell, _)| cell.clone()).collect();
    Ok(Grid { columns: 1, cells, is_cells: true })
}

struct Criterion {
    comparison: Operator,
    value: Value,
}

impl Criterion {
    fn new(written: &Value) -> Self {
        let Value::Text(text) = written else {
            let value = if *written == Value::Blank { Fraction::ZERO.into() } else { written.clone() };
            return Self { comparison: Operator::Equal, value };
        };
        let mut comparisons = Operator::SYMBOLS.iter().filter(|(_, operator)| operator.compares());
        let split = comparisons.find_map(|(symbol, operator)| Some((*operator, text.strip_prefix(symbol)?)));
        let (comparison, rest) = split.unwrap_or((Operator::Equal, text));
        Self { comparison, value: spelt_number(rest).map_or_else(|| Value::Text(rest.into()), Value::Number) }
    }

    fn accepts(&self, cell: &Value, arithmetic: Arithmetic) -> bool {
        let is_equal = || match (&self.value, cell) {
            (Value::Text(pattern), Value::Blank) => pattern.is_empty(),
            (Value::Text(pattern), Value::Text(text)) => fits(pattern, text),
            (value, cell) => value == cell,
        };
        match self.comparison {
            Operator::Equal => is_equal(),
            Operator::NotEqual => !is_equal(),
            comparison => cell.is_same_kind(&self.value) && holds(comparison, arithmetic.order(cell, &self.value)),
        }
    }
}

/// Whether `text` fits a pattern in which `*` is anything and `?` any one character, whatever the case.
fn fits(pattern: &str, text: &str) -> bool {
    let [pattern, text] = [pattern, text].map(|text| text.to_lowercase().chars().collect::<Vec<_>>());
    // After a mismatch, the last star takes one more character.
    let (mut at, mut read, mut last_star) = (0, 0, None);
    while read < text.len() {
        crate::budget::spend(1);
        match (pattern.get(at), last_star) {
            (Some('*'), _) => (at, last_star) = (at + 1, Some((at + 1, read))),
            (Some(wanted), _) if *wanted == '?' || *wanted == text[read] => (at, read) = (at + 1, read + 1),
            (_, Some((after, from))) => (at, read, last_star) = (after, from + 1, Some((after, from + 1))),
            (_, None) => return false,
        }
    }
    pattern[at..].iter().all(|wanted| *wanted == '*')
}
