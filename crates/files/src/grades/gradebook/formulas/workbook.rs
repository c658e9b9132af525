//! A workbook's cells as its formulas see them.

use jiff::civil::{DateTime, date};
use ventanilla_rules::formula::{Expr, Value};
use ventanilla_rules::grades::Fraction;
use ventanilla_sheets::formula::{Area, Reference, in_a1, in_sheet};
use ventanilla_sheets::table::{self, Cell, Sheet, Table};

/// A sheet's position, a row and a column.
pub(crate) type Spot = (usize, u32, u32);

/// Spots are those of [`Workbook::sheet`], in which students are always rows.
#[derive(Clone, Copy)]
pub(crate) struct Workbook<'a> {
    pub(crate) table: &'a Table,
    /// The sheet whose students are side by side, if one is taken so.
    pub(crate) turned: Option<usize>,
}

impl<'a> Workbook<'a> {
    pub(crate) fn sheet(self, position: usize) -> &'a Sheet {
        let sheet = &self.table.sheets()[position];
        Some(sheet).filter(|_| self.turned == Some(position)).and_then(Sheet::transposed).unwrap_or(sheet)
    }

    /// Takes a row and a column in the file to those here, and back.
    pub(super) fn turn(self, (sheet, row, column): Spot) -> (u32, u32) {
        if self.turned == Some(sheet) { (column, row) } else { (row, column) }
    }

    /// The same for a reference.
    pub(super) fn turn_area(self, area: Area) -> Area {
        let is_turned = self.turned == Some(area.sheet);
        if is_turned { Area { first: area.first.transposed(), last: area.last.transposed(), ..area } } else { area }
    }

    pub(super) fn cell(self, (sheet, row, column): Spot) -> Cell<'a> {
        self.sheet(sheet).row(row).cell(column)
    }

    pub(super) fn stored_formula(self, spot: Spot) -> Option<table::Formula<'a>> {
        let (row, column) = self.turn(spot);
        self.table.sheets()[spot.0].formula(row, column)
    }

    pub(super) fn value(self, spot: Spot) -> Value {
        let (cell, (row, column)) = (self.cell(spot), self.turn(spot));
        let is_text = || self.stored_formula(spot).is_some();
        match value_of(cell) {
            Value::Blank if self.table.sheets()[spot.0].holds_spaces(row, column) => Value::Text(" ".into()),
            Value::Blank if is_text() => Value::Text("".into()),
            value => value,
        }
    }

    /// The formula of the cell at `spot`, as it would be if it were copied to `row`. Its references are the file's.
    pub(super) fn formula(self, spot: Spot, row: u32) -> Option<Expr<Reference>> {
        let stored = self.stored_formula(spot)?;
        let formula = in_sheet(stored.text, self.table, spot.0, stored.origin.0)?;
        Some(moved(formula, stored.origin, self.turn((spot.0, row, spot.2))))
    }

    /// The same as text, with its `=`.
    pub(super) fn formula_text(self, spot: Spot, row: u32) -> Option<String> {
        let stored = self.stored_formula(spot).filter(|stored| !stored.text.is_empty())?;
        if stored.origin == self.turn((spot.0, row, spot.2)) {
            return Some(format!("={}", stored.text));
        }
        Some(in_a1(&self.formula(spot, row)?, self.table, spot.0))
    }
}

pub(super) fn moved(formula: Expr<Reference>, from: (u32, u32), to: (u32, u32)) -> Expr<Reference> {
    if from == to {
        return formula;
    }
    formula.map(&mut |reference| match reference {
        Reference::Area(area) => Expr::Ref(Reference::Area(area.moved(from, to))),
        unknown => Expr::Ref(unknown.clone()),
    })
}

/// A percentage is a share of 1, and a date a number of days.
fn value_of(cell: Cell<'_>) -> Value {
    let days = |seconds: i64| Value::Number(&Fraction::from(seconds) / &86_400.into());
    match cell.value() {
        table::Value::Empty => Value::Blank,
        table::Value::Text(text) => Value::of_text(text.into()),
        table::Value::Number(number) => number.into(),
        table::Value::Percent(percent) => Value::Number(&Fraction::from(percent) / &100.into()),
        table::Value::Date(moment) => {
            // Excel counts a 29 February 1900 that never was.
            let epoch = date(1899, 12, if moment.date() < date(1900, 3, 1) { 31 } else { 30 });
            days(moment.duration_since(DateTime::from(epoch)).as_secs())
        }
        table::Value::Time(time) => days(time.duration_since(jiff::civil::Time::midnight()).as_secs()),
        table::Value::Error(error) => Value::error(error),
        table::Value::Uncomputed => Value::error("#N/A"),
    }
}
