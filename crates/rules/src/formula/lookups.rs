//! Finding a value in a table.

use super::evaluate::{Function, Grid};
use std::ops::Range;

use super::numbers::{position, whole};
use super::value::{Evaluated, NO_SUCH_CELL, NOT_FOUND, Stop, WRONG_KIND};
use super::{Arithmetic, Unsupported, Value};
use crate::grades::Fraction;

pub(super) fn function(name: &str) -> Option<(usize, Function)> {
    use Function::Whole;
    Some(match name {
        "VLOOKUP" => (3, Whole(|it, arithmetic| in_table(it, column, arithmetic))),
        "HLOOKUP" => (3, Whole(|it, arithmetic| in_table(it, row, arithmetic))),
        "LOOKUP" => (2, Whole(in_sorted)),
        "XLOOKUP" => (3, Whole(in_list)),
        "MATCH" => (2, Whole(position_of)),
        "INDEX" => (2, Whole(index)),
        "TAKE" => (2, Whole(|it, _| part(it, |count, all| if count < 0 { all + count..all } else { 0..count }))),
        "DROP" => (2, Whole(|it, _| part(it, |count, all| if count < 0 { 0..all + count } else { count..all }))),
        "FILTER" => (2, Whole(filter)),
        _ => return None,
    })
}

#[derive(Clone, Copy)]
enum Search {
    Exact,
    /// The last key that is not above the wanted one, in keys that go up.
    Ascending,
    Descending,
}

fn find(wanted: &Value, keys: &[Value], search: Search, arithmetic: Arithmetic) -> Evaluated<usize> {
    let zero = Value::Number(Fraction::ZERO);
    let wanted = if *wanted.checked()? == Value::Blank { &zero } else { wanted };
    let mut keys = keys.iter().enumerate().filter(|(_, key)| key.is_same_kind(wanted));
    let found = match search {
        Search::Exact => keys.find(|(_, key)| wanted.order(key).is_eq()),
        Search::Ascending => keys.take_while(|(_, key)| arithmetic.order(wanted, key).is_ge()).last(),
        Search::Descending => keys.take_while(|(_, key)| arithmetic.order(wanted, key).is_le()).last(),
    };
    found.map(|(at, _)| at).ok_or(NOT_FOUND)
}

fn column(table: &Grid, at: usize) -> Vec<Value> {
    let cells = table.cells.iter().skip(at).step_by(table.columns.max(1));
    cells.filter(|_| at < table.columns).cloned().collect()
}

fn row(table: &Grid, at: usize) -> Vec<Value> {
    table.cells.chunks(table.columns.max(1)).nth(at).unwrap_or_default().to_vec()
}

fn cell(cells: &[Value], at: usize) -> Evaluated<Grid> {
    Ok(Grid { is_cells: true, ..cells.get(at).cloned().ok_or(NO_SUCH_CELL)?.into() })
}

fn in_table(arguments: &[Grid], line: fn(&Grid, usize) -> Vec<Value>, arithmetic: Arithmetic) -> Evaluated<Grid> {
    let is_sorted = arguments.get(3).map_or(Ok(true), |flag| flag.first().to_bool())?;
    let search = if is_sorted { Search::Ascending } else { Search::Exact };
    let found = find(arguments[0].first(), &line(&arguments[1], 0), search, arithmetic)?;
    cell(&line(&arguments[1], position(arguments[2].first())?), found)
}

fn in_sorted(arguments: &[Grid], arithmetic: Arithmetic) -> Evaluated<Grid> {
    let table = &arguments[1];
    let (keys, results) = match arguments.get(2) {
        Some(results) => (table.cells.clone(), results.cells.clone()),
        None if table.columns > table.rows() => (row(table, 0), row(table, table.rows().saturating_sub(1))),
        None => (column(table, 0), column(table, table.columns.saturating_sub(1))),
    };
    cell(&results, find(arguments[0].first(), &keys, Search::Ascending, arithmetic)?)
}

fn in_list(arguments: &[Grid], arithmetic: Arithmetic) -> Evaluated<Grid> {
    let mode = arguments.get(4).map_or(Ok(Fraction::ZERO), |mode| mode.first().to_number())?;
    let is_sorted = arguments[1].cells.is_sorted_by(|one, next| one.order(next).is_le());
    let search = match mode.to_decimal(0).units() {
        0 => Search::Exact,
        -1 if is_sorted => Search::Ascending,
        _ => return Err(Stop::Unsupported(Unsupported::Function("XLOOKUP".to_owned()))),
    };
    let otherwise = arguments.get(3).filter(|otherwise| *otherwise.first() != Value::Blank);
    match find(arguments[0].first().checked()?, &arguments[1].cells, search, arithmetic) {
        Ok(found) => cell(&arguments[2].cells, found),
        Err(missing) => otherwise.cloned().ok_or(missing),
    }
}

fn position_of(arguments: &[Grid], arithmetic: Arithmetic) -> Evaluated<Grid> {
    let search = match arguments.get(2).map_or(Ok(1.into()), |mode| mode.first().to_number())? {
        mode if mode.is_zero() => Search::Exact,
        mode if mode > Fraction::ZERO => Search::Ascending,
        _ => Search::Descending,
    };
    Ok(Value::from(find(arguments[0].first(), &arguments[1].cells, search, arithmetic)? + 1).into())
}

/// The rows and the columns that `kept` leaves, given the count in the arguments and how many there are.
fn part(arguments: &[Grid], kept: fn(i64, i64) -> Range<i64>) -> Evaluated<Grid> {
    let table = &arguments[0];
    let along = |at: usize, all: usize| match arguments.get(at).map(Grid::first) {
        None | Some(Value::Blank) => Ok(0..all),
        Some(count) => {
            let kept = kept(whole(count)?.clamp(-(all as i64), all as i64), all as i64);
            if kept.is_empty() { Err(WRONG_KIND) } else { Ok(kept.start as usize..kept.end as usize) }
        }
    };
    let (rows, columns) = (along(1, table.rows())?, along(2, table.columns)?);
    let cells = rows.flat_map(|at| row(table, at).drain(columns.clone()).collect::<Vec<_>>()).collect();
    Ok(Grid { columns: columns.len(), cells, is_cells: true })
}

/// Of one row or one column.
fn filter(arguments: &[Grid], _: Arithmetic) -> Evaluated<Grid> {
    let (list, tests) = (&arguments[0], &arguments[1]);
    if arguments.len() > 2 || list.cells.len() != tests.cells.len() || list.rows().min(list.columns) > 1 {
        return Err(Stop::Unsupported(Unsupported::Function("FILTER".to_owned())));
    }
    let mut cells = Vec::new();
    for (cell, test) in list.cells.iter().zip(&tests.cells) {
        cells.extend(test.to_bool()?.then(|| cell.clone()));
    }
    if cells.is_empty() { Err(NOT_FOUND) } else { Ok(Grid { columns: cells.len(), cells, is_cells: true }) }
}

/// A position of 0 stands for the whole row or column.
fn index(arguments: &[Grid], _: Arithmetic) -> Evaluated<Grid> {
    let table = &arguments[0];
    let wanted = |at: usize| match arguments.get(at).map(Grid::first) {
        Some(value) if !value.to_number()?.is_zero() => position(value).map(Some),
        _ => Ok(None),
    };
    let whole = |columns, cells| Ok(Grid { columns, cells, is_cells: true });
    match (wanted(1)?, wanted(2)?) {
        (Some(down), Some(across)) => cell(&row(table, down), across),
        (Some(at), None) | (None, Some(at)) if table.rows() == 1 || table.columns == 1 => cell(&table.cells, at),
        (Some(down), None) if down < table.rows() => whole(table.columns, row(table, down)),
        (None, Some(across)) if across < table.columns => whole(1, column(table, across)),
        _ => Err(NO_SUCH_CELL),
    }
}
