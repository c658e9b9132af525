//! The evaluator against the values that LibreOffice stored. `oracles/function_workbook.py` writes the workbook.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use std::collections::BTreeSet;

use ventanilla_rules::formula::{Arithmetic, Expr, Value, evaluate};
use ventanilla_sheets::formula::{Reference, in_sheet, over_titles};
use ventanilla_sheets::table::{self, Cell, Limits, Table};

/// Those that LibreOffice 7.4 lacks, with the values that their makers document.
const NEWER: [(&str, &str); 7] = [
    ("XLOOKUP(2, {1,2,3}, {10,20,30})", "20"),
    ("XLOOKUP(9, {1,2,3}, {10,20,30}, 7)", "7"),
    ("XLOOKUP(2.5, {1,2,3}, {10,20,30}, 0, -1)", "20"),
    ("SUM(TAKE({1,2,4,8}, 1, -2))", "12"),
    ("SUM(DROP({1,2,4,8}, 0, 1))", "14"),
    ("SUM(FILTER({1,2,4,8}, {1,2,4,8} > 1.5))", "14"),
    ("AVERAGE.WEIGHTED({2,5}, {2,1})", "3"),
];

fn value(cell: Cell<'_>) -> Value {
    match cell.value() {
        table::Value::Number(number) => number.into(),
        table::Value::Date(moment) => {
            usize::try_from(moment.duration_since(jiff::civil::date(1899, 12, 30).into()).as_hours() / 24)
                .unwrap()
                .into()
        }
        table::Value::Error(error) => Value::error(error),
        table::Value::Empty => Value::Blank,
        _ => Value::of_text(cell.text().into()),
    }
}

fn figure(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(truth) => Some(u8::from(*truth).into()),
        _ => value.as_number().map(|number| number.to_digits().to_f64()),
    }
}

fn note_functions<R>(formula: &Expr<R>, tried: &mut BTreeSet<String>) {
    formula.walk(&mut |part| tried.extend(if let Expr::Call(name, _) = part { Some(name.clone()) } else { None }));
}

/// The names in the evaluator's tables of functions.
fn known_functions() -> BTreeSet<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/src/formula")).unwrap();
    let source: String = folder.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let is_known = |name: &&str| Expr::<()>::Call((*name).to_owned(), Vec::new()).unknown_function().is_none();
    source.split('"').filter(is_known).map(str::to_owned).collect()
}

#[test]
fn every_function_gives_what_a_spreadsheet_does() {
    let table = Table::from_bytes("t", include_bytes!("fixtures/functions.xlsx"), Limits::FILE).unwrap();
    let (sheet, mut tried, mut differing) = (&table.sheets()[0], BTreeSet::new(), Vec::new());
    let (rows, columns) = sheet.size();
    for (row, column) in (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column))) {
        let Some(stored) = sheet.formula(row, column) else { continue };
        let mut values = Vec::new();
        let formula = in_sheet(stored.text, &table, 0, row).unwrap().map(&mut |reference| {
            let Reference::Area(area) = reference else { panic!("{reference:?} in {}", stored.text) };
            let (across, first) = (area.first.column..=area.last.column, values.len());
            for row in area.first.row..=area.last.row {
                values.extend(across.clone().map(|column| value(sheet.row(row).cell(column))));
            }
            let cells = (first..values.len()).map(Expr::Ref).collect();
            if area.is_cell() { Expr::Ref(first) } else { Expr::Array { columns: across.count(), cells } }
        });
        note_functions(&formula, &mut tried);
        let (ours, theirs) =
            (evaluate(&formula, &values, Arithmetic::Exact).unwrap(), value(sheet.row(row).cell(column)));
        let agree = match (figure(&ours), figure(&theirs)) {
            (Some(ours), Some(theirs)) => (ours - theirs).abs() < 1e-7,
            // LibreOffice has its own codes for some errors.
            _ => ours == theirs || matches!((&ours, &theirs), (Value::Error("#NUM!"), Value::Error(_))),
        };
        differing.extend((!agree).then(|| format!("{}: {ours:?}, not {theirs:?}", stored.text)));
    }
    assert_eq!(differing, [""; 0]);

    for (text, expected) in NEWER {
        let formula = over_titles(text).unwrap().map(&mut |_| Expr::Ref(0));
        note_functions(&formula, &mut tried);
        assert_eq!(figure(&evaluate(&formula, &[], Arithmetic::Exact).unwrap()), expected.parse().ok(), "{text}");
    }
    assert_eq!(Vec::from_iter(known_functions().difference(&tried)), [""; 0]);
}
