//! Sums, means, counts and ranks.

use super::evaluate::{Function, Grid, divide, shown};
use super::numbers::{position, power, square_root};
use super::value::{Evaluated, NOT_FOUND, OUT_OF_RANGE, Stop, WRONG_KIND};
use super::{Arithmetic, Unsupported, Value};
use crate::grades::Fraction;

pub(super) fn function(name: &str) -> Option<(usize, Function)> {
    use Function::Whole;
    Some(match name {
        "SUM" => (1, Whole(|it, _| one(total(&numbers(it)?)?))),
        "AVERAGE" => (1, Whole(|it, _| one(mean(&numbers(it)?)?))),
        "AVERAGEA" => (1, Whole(|it, _| one(mean(&text_as_zero(it)?)?))),
        "AVERAGE.WEIGHTED" => (2, Whole(weighted_mean)),
        "HARMEAN" => (1, Whole(|it, _| harmonic_mean(&positive(it)?))),
        "GEOMEAN" => (1, Whole(|it, _| geometric_mean(positive(it)?))),
        "SUBTOTAL" => (2, Whole(subtotal)),
        "PRODUCT" => (1, Whole(|it, _| one(product(numbers(it)?)?))),
        "SUMPRODUCT" => (1, Whole(sum_of_products)),
        "MIN" => (1, Whole(|it, _| one(numbers(it)?.into_iter().min().unwrap_or_default()))),
        "MAX" => (1, Whole(|it, _| one(numbers(it)?.into_iter().max().unwrap_or_default()))),
        "MINA" => (1, Whole(|it, _| one(text_as_zero(it)?.into_iter().min().unwrap_or_default()))),
        "MAXA" => (1, Whole(|it, _| one(text_as_zero(it)?.into_iter().max().unwrap_or_default()))),
        "SMALL" => (2, Whole(|it, _| nth(&sorted(&it[..1])?, &it[1]))),
        "LARGE" => (2, Whole(|it, _| nth(&Vec::from_iter(sorted(&it[..1])?.into_iter().rev()), &it[1]))),
        "MEDIAN" => (1, Whole(|it, _| middle(it, |count| Ok(count.saturating_sub(1) / 2)))),
        "TRIMMEAN" => (2, Whole(|it, _| middle(&it[..1], |count| trimmed(count, it[1].first())))),
        "STDEV" | "STDEV.S" => (1, Whole(|it, _| deviation(&numbers(it)?, 1))),
        "STDEVP" | "STDEV.P" => (1, Whole(|it, _| deviation(&numbers(it)?, 0))),
        "RANK" | "RANK.EQ" => (2, Whole(rank)),
        "COUNT" => (1, Whole(|it, _| count(it, is_counted))),
        "COUNTA" => (1, Whole(|it, _| count(it, |_, cell| *cell != Value::Blank))),
        "COUNTBLANK" => (1, Whole(|it, _| count(it, |_, cell| cell.to_text().is_ok_and(|text| text.is_empty())))),
        "ROWS" => (1, Whole(|it, _| Ok(Value::from(it[0].rows()).into()))),
        "COLUMNS" => (1, Whole(|it, _| Ok(Value::from(it[0].columns).into()))),
        _ => return None,
    })
}

pub(super) fn one(number: Fraction) -> Evaluated<Grid> {
    Ok(Value::Number(number).into())
}

/// Many different divisors make a sum's digits grow without end.
pub(super) fn total(numbers: &[Fraction]) -> Evaluated<Fraction> {
    numbers.iter().try_fold(Fraction::ZERO, |sum, term| bounded(&sum + term))
}

fn bounded(number: Fraction) -> Evaluated<Fraction> {
    if number.is_huge() { Err(Stop::Unsupported(Unsupported::TooLarge)) } else { Ok(number) }
}

pub(super) fn mean(numbers: &[Fraction]) -> Evaluated<Fraction> {
    divide(&total(numbers)?, &(numbers.len() as i128).into())
}

/// Takes pairs of values and their weights.
fn weighted_mean(grids: &[Grid], arithmetic: Arithmetic) -> Evaluated<Grid> {
    let (mut sums, mut weights) = (Vec::new(), Vec::new());
    for pair in grids.chunks(2) {
        sums.push(sum_of_products(pair, arithmetic)?.first().to_number()?);
        weights.extend(numbers(pair.get(1..2).ok_or(NOT_FOUND)?)?);
    }
    one(divide(&total(&sums)?, &total(&weights)?)?)
}

fn positive(grids: &[Grid]) -> Evaluated<Vec<Fraction>> {
    Some(numbers(grids)?).filter(|all| all.iter().min() > Some(&Fraction::ZERO)).ok_or(OUT_OF_RANGE)
}

fn harmonic_mean(numbers: &[Fraction]) -> Evaluated<Grid> {
    let inverses: Vec<_> = numbers.iter().map(|number| &Fraction::from(1) / number).collect();
    one(divide(&1.into(), &mean(&inverses)?)?)
}

fn geometric_mean(numbers: Vec<Fraction>) -> Evaluated<Grid> {
    let root = divide(&1.into(), &(numbers.len() as i128).into())?;
    one(power(&product(numbers)?, &root)?)
}

/// Along a row, hidden cells count like any other, so 101 is 1.
fn subtotal(grids: &[Grid], arithmetic: Arithmetic) -> Evaluated<Grid> {
    const NAMES: [&str; 9] = ["AVERAGE", "COUNT", "COUNTA", "MAX", "MIN", "PRODUCT", "STDEV", "STDEVP", "SUM"];
    match NAMES.get(position(grids[0].first())? % 100).and_then(|name| function(name)) {
        Some((_, Function::Whole(apply))) => apply(&grids[1..], arithmetic),
        _ => Err(Stop::Unsupported(Unsupported::Function("SUBTOTAL".to_owned()))),
    }
}

/// The numbers in cells, and whatever was given directly.
pub(super) fn numbers(grids: &[Grid]) -> Evaluated<Vec<Fraction>> {
    let counts = |grid: &Grid, cell: &Value| !grid.is_cells || matches!(cell, Value::Number(_) | Value::Error(_));
    let cells = grids.iter().flat_map(|grid| grid.cells.iter().filter(move |cell| counts(grid, cell)));
    cells.map(Value::to_number).collect()
}

fn text_as_zero(grids: &[Grid]) -> Evaluated<Vec<Fraction>> {
    let filled = grids.iter().flat_map(|grid| &grid.cells).filter(|cell| **cell != Value::Blank);
    filled.map(|cell| if let Value::Text(_) = cell { Ok(Fraction::ZERO) } else { cell.to_number() }).collect()
}

fn sorted(grids: &[Grid]) -> Evaluated<Vec<Fraction>> {
    let mut numbers = numbers(grids)?;
    numbers.sort();
    Ok(numbers)
}

fn is_counted(grid: &Grid, cell: &Value) -> bool {
    if grid.is_cells { cell.as_number().is_some() } else { cell.to_number().is_ok() }
}

fn count(grids: &[Grid], counts: fn(&Grid, &Value) -> bool) -> Evaluated<Grid> {
    let each = grids.iter().map(|grid| grid.cells.iter().filter(|cell| counts(grid, cell)).count());
    Ok(Value::from(each.sum::<usize>()).into())
}

fn product(factors: Vec<Fraction>) -> Evaluated<Fraction> {
    let mut factors = factors.into_iter();
    let first = factors.next().unwrap_or_default();
    factors.try_fold(first, |product, factor| bounded(&product * &factor))
}

fn sum_of_products(grids: &[Grid], _: Arithmetic) -> Evaluated<Grid> {
    let size = |grid: &Grid| (grid.columns, grid.cells.len());
    if grids.iter().any(|grid| size(grid) != size(&grids[0])) {
        return Err(WRONG_KIND);
    }
    let factor = |grid: &Grid, at: usize| Ok(grid.cells[at].checked()?.as_number().cloned().unwrap_or_default());
    let term = |at| product(grids.iter().map(|grid| factor(grid, at)).collect::<Evaluated<_>>()?);
    one(total(&(0..grids[0].cells.len()).map(term).collect::<Evaluated<Vec<_>>>()?)?)
}

/// Several `positions`, as in `SMALL(range, {1,2})`, give several numbers.
fn nth(numbers: &[Fraction], positions: &Grid) -> Evaluated<Grid> {
    let pick = |wanted: &Value| {
        wanted.to_number()?;
        position(wanted).ok().and_then(|at| numbers.get(at)).cloned().map(Value::Number).ok_or(OUT_OF_RANGE)
    };
    // A position that is not there is an error of that element alone.
    let cells = positions.cells.iter().map(|wanted| shown(pick(wanted)).map_err(Stop::Unsupported));
    Ok(Grid { cells: cells.collect::<Evaluated<_>>()?, ..positions.clone() })
}

/// The mean of what is left once `cut` numbers are taken from each end.
fn middle(grids: &[Grid], cut: impl Fn(usize) -> Evaluated<usize>) -> Evaluated<Grid> {
    let numbers = sorted(grids)?;
    let cut = cut(numbers.len())?;
    let kept = numbers.get(cut..numbers.len().saturating_sub(cut)).filter(|kept| !kept.is_empty());
    one(mean(kept.ok_or(OUT_OF_RANGE)?)?)
}

fn trimmed(count: usize, share: &Value) -> Evaluated<usize> {
    let each_end = &(&share.to_number()? * &(count as i128).into()) / &2.into();
    usize::try_from(each_end.floor().to_decimal(0).units()).map_err(|_| OUT_OF_RANGE)
}

fn deviation(numbers: &[Fraction], fewer: i128) -> Evaluated<Grid> {
    let mean = mean(numbers)?;
    let squares = total(&numbers.iter().map(|number| number - &mean).map(|gap| &gap * &gap).collect::<Vec<_>>())?;
    one(square_root(&divide(&squares, &(numbers.len() as i128 - fewer).into())?)?)
}

fn rank(arguments: &[Grid], _: Arithmetic) -> Evaluated<Grid> {
    let (own, others) = (arguments[0].first().to_number()?, numbers(&arguments[1..2])?);
    let ascending = arguments.get(2).map_or(Ok(false), |order| order.first().to_bool())?;
    let ahead = others.iter().filter(|other| if ascending { **other < own } else { **other > own }).count();
    if others.contains(&own) { Ok(Value::from(ahead + 1).into()) } else { Err(NOT_FOUND) }
}
