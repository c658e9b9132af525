//! Working a formula out: operators, conditions, and the way to every other function.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::budget;

use super::value::{DIVISION_BY_ZERO, Evaluated, NOT_FOUND, Stop, WRONG_KIND};
use super::{Expr, Operator, Value, criteria, lookups, numbers, statistics};
use crate::grades::Fraction;

/// The most values that one formula may go through.
const MAX_WORK: usize = 200_000;
/// This much text counts as one more value.
const BYTES_A_VALUE: usize = 16;
const MAX_TEXT_BYTES: usize = 32 * 1024;

/// Why a formula could not be evaluated. A spreadsheet may well have a value for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// This function is unknown, or is not known with these arguments.
    Function(String),
    TooLarge,
}

/// How figures are rounded and compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Exact,
    /// Each figure is a billionth higher as it is rounded or compared. Binary floating point may come out so.
    Above,
    Below,
    /// Roundings do nothing, so that a small change in a mark shows in the result.
    Unrounded,
}

impl Arithmetic {
    pub(super) fn nudge(self, number: &Fraction) -> Fraction {
        let billionths = |count| Fraction::from(crate::Decimal::new(count, 9));
        match self {
            Self::Above => number + &billionths(1),
            Self::Below => number + &billionths(-1),
            Self::Exact | Self::Unrounded => number.clone(),
        }
    }

    pub(super) fn order(self, left: &Value, right: &Value) -> Ordering {
        match (self, left) {
            (Self::Above | Self::Below, Value::Number(number)) => Value::Number(self.nudge(number)).order(right),
            _ => left.order(right),
        }
    }
}

/// The value that a cell with this formula shows. Each reference is a position in `values`.
pub fn evaluate(formula: &Expr<usize>, values: &[Value], arithmetic: Arithmetic) -> Result<Value, Unsupported> {
    let grid = Evaluator { values, arithmetic, work: 0 }.grid(formula)?;
    Ok(match grid.cells.into_iter().next().unwrap_or_default() {
        Value::Blank => Fraction::ZERO.into(),
        value => value,
    })
}

/// An argument or a result: one value, or several in rows.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) columns: usize,
    pub(super) cells: Vec<Value>,
    /// Functions such as `SUM` pass over text in cells, but convert a value that is given to them directly.
    pub(super) is_cells: bool,
}

impl Grid {
    pub(super) fn rows(&self) -> usize {
        self.cells.len() / self.columns.max(1)
    }

    pub(super) fn first(&self) -> &Value {
        self.cells.first().unwrap_or(&Value::Blank)
    }

    /// A single row or column is repeated to fill a larger grid.
    fn at(&self, row: usize, column: usize) -> &Value {
        let (row, column) = (if self.rows() == 1 { 0 } else { row }, if self.columns == 1 { 0 } else { column });
        let cell = self.cells.get(row * self.columns + column).filter(|_| column < self.columns);
        cell.unwrap_or(&Value::Error(Value::NOT_AVAILABLE))
    }
}

impl From<Value> for Grid {
    fn from(value: Value) -> Self {
        Self { columns: 1, cells: vec![value], is_cells: false }
    }
}

/// How a function takes its arguments.
#[derive(Clone, Copy)]
pub(super) enum Function {
    /// One value each. Given ranges, it is applied to each cell.
    Each(fn(&[&Value], Arithmetic) -> Evaluated<Value>),
    Whole(fn(&[Grid], Arithmetic) -> Evaluated<Grid>),
}

/// A function, and the fewest arguments that it needs.
fn function(name: &str) -> Option<(usize, Function)> {
    let families = [logic, numbers::function, statistics::function, criteria::function, lookups::function];
    families.into_iter().find_map(|family| family(name))
}

/// How many arguments a function takes, if it is known.
pub(super) fn arity(name: &str) -> Option<RangeInclusive<usize>> {
    let (fewest, function) = function(name)?;
    let most = match (name, function) {
        ("IFS" | "SWITCH" | "CHOOSE", _) => usize::MAX,
        ("XLOOKUP", _) => 6,
        ("VLOOKUP" | "HLOOKUP" | "INDEX", _) => 4,
        ("IF" | "LOOKUP" | "MATCH" | "RANK" | "RANK.EQ" | "SUMIF" | "AVERAGEIF" | "TAKE" | "DROP", _) => 3,
        _ if name.starts_with("CEILING") || name.starts_with("FLOOR") => 3,
        ("ROUND" | "ROUNDUP" | "ROUNDDOWN" | "TRUNC" | "SMALL" | "LARGE" | "TRIMMEAN" | "COUNTIF", _) => 2,
        (_, Function::Each(_)) => fewest,
        (_, Function::Whole(_)) => usize::MAX,
    };
    Some(fewest..=most)
}

struct Evaluator<'a> {
    values: &'a [Value],
    arithmetic: Arithmetic,
    work: usize,
}

impl Evaluator<'_> {
    fn grid(&mut self, formula: &Expr<usize>) -> Result<Grid, Unsupported> {
        self.spend(1)?;
        match formula {
            Expr::Literal(value) => self.taken(value).map(Grid::from),
            Expr::Ref(at) => Ok(Grid { is_cells: true, ..self.value(*at)?.into() }),
            Expr::Array { columns, cells } => self.array(*columns, cells),
            Expr::Negate(inner) => self.unary(inner, |number| &Fraction::ZERO - number),
            Expr::Percent(inner) => self.unary(inner, |number| number / &100.into()),
            Expr::Binary(operator, left, right) => {
                let (sides, arithmetic) = ([self.grid(left)?, self.grid(right)?], self.arithmetic);
                self.each(&sides, &|sides| binary(*operator, sides[0], sides[1], arithmetic))
            }
            Expr::Call(name, arguments) => self.call(name, arguments),
        }
    }

    fn value(&mut self, at: usize) -> Result<Value, Unsupported> {
        self.taken(self.values.get(at).unwrap_or(&Value::Blank))
    }

    #[inline]
    fn taken(&mut self, value: &Value) -> Result<Value, Unsupported> {
        if let Value::Text(text) = value {
            self.spend(text.len() / BYTES_A_VALUE)?;
        }
        Ok(value.clone())
    }

    fn array(&mut self, columns: usize, cells: &[Expr<usize>]) -> Result<Grid, Unsupported> {
        self.spend(cells.len())?;
        let mut value = |cell: &Expr<usize>| match cell {
            Expr::Ref(at) => self.value(*at),
            Expr::Literal(value) => self.taken(value),
            other => Ok(self.grid(other)?.first().clone()),
        };
        Ok(Grid { columns, cells: cells.iter().map(&mut value).collect::<Result<_, _>>()?, is_cells: true })
    }

    fn unary(&mut self, inner: &Expr<usize>, apply: fn(&Fraction) -> Fraction) -> Result<Grid, Unsupported> {
        let inner = self.grid(inner)?;
        self.each(&[inner], &|values| Ok(apply(&values[0].to_number()?).into()))
    }

    fn call(&mut self, name: &str, arguments: &[Expr<usize>]) -> Result<Grid, Unsupported> {
        let known = function(name).filter(|(fewest, _)| arguments.len() >= *fewest);
        let (_, function) = known.ok_or_else(|| Unsupported::Function(name.to_owned()))?;
        let mut grids = Vec::with_capacity(arguments.len());
        for argument in arguments {
            grids.push(self.grid(argument)?);
            // The branch is handed on as it is, so a blank cell stays one to `AVERAGE`.
            if let Some(branch) = chosen_branch(name, &grids).and_then(|at| arguments.get(at)) {
                return self.grid(branch);
            }
        }
        let arithmetic = self.arithmetic;
        match function {
            Function::Each(apply) => self.each(&grids, &|values| apply(values, arithmetic)),
            Function::Whole(apply) => match apply(&grids, arithmetic) {
                Ok(grid) => Ok(grid),
                Err(stop) => shown(Err(stop)).map(Grid::from),
            },
        }
    }

    fn each(&mut self, grids: &[Grid], apply: &dyn Fn(&[&Value]) -> Evaluated<Value>) -> Result<Grid, Unsupported> {
        let rows = grids.iter().map(Grid::rows).max().unwrap_or(1);
        let columns = grids.iter().map(|grid| grid.columns).max().unwrap_or(1);
        self.spend(rows * columns)?;
        let (mut cells, mut values) = (Vec::with_capacity(rows * columns), Vec::with_capacity(grids.len()));
        for at in 0..rows * columns {
            values.clear();
            values.extend(grids.iter().map(|grid| grid.at(at / columns, at % columns)));
            // Searching or joining texts costs what they are long.
            let text = |value: &&Value| if let Value::Text(text) = value { text.len() } else { 0 };
            self.spend(values.iter().map(text).sum::<usize>() / BYTES_A_VALUE)?;
            cells.push(shown(apply(&values))?);
        }
        Ok(Grid { columns, is_cells: cells.len() > 1, cells })
    }

    fn spend(&mut self, work: usize) -> Result<(), Unsupported> {
        budget::spend(work.min(MAX_WORK));
        self.work += work;
        if self.work > MAX_WORK { Err(Unsupported::TooLarge) } else { Ok(()) }
    }
}

/// The argument that a single condition or position, just evaluated, selects.
fn chosen_branch(name: &str, evaluated: &[Grid]) -> Option<usize> {
    match (name, evaluated) {
        ("IF", [test]) if test.cells.len() == 1 => Some(if test.first().to_bool().ok()? { 1 } else { 2 }),
        ("CHOOSE", [nth]) if nth.cells.len() == 1 => Some(numbers::position(nth.first()).ok()? + 1),
        _ => None,
    }
}

/// An error becomes a value, as in a cell.
pub(super) fn shown(outcome: Evaluated<Value>) -> Result<Value, Unsupported> {
    match outcome {
        Ok(Value::Number(number)) if number.is_huge() => Err(Unsupported::TooLarge),
        Ok(Value::Text(text)) if text.len() > MAX_TEXT_BYTES => Err(Unsupported::TooLarge),
        Ok(value) => Ok(value),
        Err(Stop::Error(error)) => Ok(Value::Error(error)),
        Err(Stop::Unsupported(why)) => Err(why),
    }
}

fn binary(operator: Operator, left: &Value, right: &Value, arithmetic: Arithmetic) -> Evaluated<Value> {
    if operator.compares() {
        return Ok(Value::Bool(holds(operator, arithmetic.order(left.checked()?, right.checked()?))));
    }
    if operator == Operator::Join {
        return Ok(Value::Text((left.to_text()? + &right.to_text()?).into()));
    }
    let (left, right) = (left.to_number()?, right.to_number()?);
    Ok(Value::Number(match operator {
        Operator::Add => &left + &right,
        Operator::Subtract => &left - &right,
        Operator::Multiply => &left * &right,
        Operator::Divide => divide(&left, &right)?,
        _ => numbers::power(&left, &right)?,
    }))
}

pub(super) fn divide(top: &Fraction, bottom: &Fraction) -> Evaluated<Fraction> {
    if bottom.is_zero() { Err(DIVISION_BY_ZERO) } else { Ok(top / bottom) }
}

/// Whether two values in this order satisfy a comparison.
pub(super) fn holds(comparison: Operator, order: Ordering) -> bool {
    match comparison {
        Operator::Less => order.is_lt(),
        Operator::LessOrEqual => order.is_le(),
        Operator::Greater => order.is_gt(),
        Operator::GreaterOrEqual => order.is_ge(),
        Operator::NotEqual => order.is_ne(),
        _ => order.is_eq(),
    }
}

/// Conditions, tests of a value's kind, and the little that is known of text.
fn logic(name: &str) -> Option<(usize, Function)> {
    use Function::{Each, Whole};
    Some(match name {
        "TRUE" => (0, Each(|_, _| Ok(Value::Bool(true)))),
        "FALSE" => (0, Each(|_, _| Ok(Value::Bool(false)))),
        "NA" => (0, Each(|_, _| Err(NOT_FOUND))),
        "NOT" => (1, Each(|it, _| Ok(Value::Bool(!it[0].to_bool()?)))),
        "AND" => (1, Whole(|it, _| Ok(Value::Bool(!truths(it)?.contains(&false)).into()))),
        "OR" => (1, Whole(|it, _| Ok(Value::Bool(truths(it)?.contains(&true)).into()))),
        "IF" => (2, Each(|it, _| Ok(it.get(if it[0].to_bool()? { 1 } else { 2 }).map_or(Value::Bool(false), own)))),
        "IFS" => (2, Each(|it, _| first_case(it, Value::to_bool))),
        "SWITCH" => (3, Each(|it, _| first_case(&it[1..], |case| Ok(it[0].checked()?.order(case).is_eq())))),
        "CHOOSE" => (2, Each(|it, _| it.get(numbers::position(it[0])? + 1).map(own).ok_or(WRONG_KIND))),
        "IFERROR" => (2, Each(|it, _| Ok(it[usize::from(it[0].checked().is_err())].clone()))),
        "IFNA" => (2, Each(|it, _| Ok(it[usize::from(is_not_available(it[0]))].clone()))),
        "ISBLANK" => (1, Each(|it, _| Ok(Value::Bool(*it[0] == Value::Blank)))),
        "ISNUMBER" => (1, Each(|it, _| Ok(Value::Bool(it[0].as_number().is_some())))),
        "ISTEXT" => (1, Each(|it, _| Ok(Value::Bool(matches!(it[0], Value::Text(_)))))),
        "ISNONTEXT" => (1, Each(|it, _| Ok(Value::Bool(!matches!(it[0], Value::Text(_)))))),
        "ISLOGICAL" => (1, Each(|it, _| Ok(Value::Bool(matches!(it[0], Value::Bool(_)))))),
        "ISERROR" => (1, Each(|it, _| Ok(Value::Bool(it[0].checked().is_err())))),
        "ISERR" => (1, Each(|it, _| Ok(Value::Bool(it[0].checked().is_err() && !is_not_available(it[0]))))),
        "ISNA" => (1, Each(|it, _| Ok(Value::Bool(is_not_available(it[0]))))),
        "UPPER" => (1, Each(|it, _| Ok(Value::Text(it[0].to_text()?.to_uppercase().into())))),
        "LOWER" => (1, Each(|it, _| Ok(Value::Text(it[0].to_text()?.to_lowercase().into())))),
        "TRIM" => (1, Each(|it, _| Ok(Value::Text(it[0].to_text()?.trim().into())))),
        "LEN" => (1, Each(|it, _| Ok(it[0].to_text()?.chars().count().into()))),
        "CONCAT" | "CONCATENATE" => (1, Whole(joined)),
        _ => return None,
    })
}

fn own(value: &&Value) -> Value {
    (*value).clone()
}

fn is_not_available(value: &Value) -> bool {
    *value == Value::Error(Value::NOT_AVAILABLE)
}

fn joined(grids: &[Grid], _: Arithmetic) -> Evaluated<Grid> {
    let texts = grids.iter().flat_map(|grid| &grid.cells).map(Value::to_text);
    Ok(shown(Ok(Value::Text(texts.collect::<Evaluated<String>>()?.into()))).map_err(Stop::Unsupported)?.into())
}

/// Takes pairs of a test and a result, and perhaps a last result for when no test passes.
fn first_case(cases: &[&Value], passes: impl Fn(&Value) -> Evaluated<bool>) -> Evaluated<Value> {
    for case in cases.chunks(2) {
        if case.len() == 1 || passes(case[0])? {
            return Ok(case[case.len() - 1].clone());
        }
    }
    Err(NOT_FOUND)
}

fn truths(grids: &[Grid]) -> Evaluated<Vec<bool>> {
    let counts = |grid: &Grid, cell: &Value| !grid.is_cells || !matches!(cell, Value::Blank | Value::Text(_));
    let cells = grids.iter().flat_map(|grid| grid.cells.iter().filter(move |cell| counts(grid, cell)));
    let truths = cells.map(Value::to_bool).collect::<Evaluated<Vec<_>>>()?;
    if truths.is_empty() { Err(WRONG_KIND) } else { Ok(truths) }
}
