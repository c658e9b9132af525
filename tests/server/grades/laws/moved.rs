//! A workbook written again further down and to the right, with a footer and a scratch sheet.

use rust_xlsxwriter::{Format, Formula, Workbook};
use ventanilla_rules::formula::Expr;
use ventanilla_sheets::formula::{Area, Corner, Reference, in_a1, in_sheet};
use ventanilla_sheets::table::{Limits, Table, Value};

const DOWN: u32 = 3;
const RIGHT: u32 = 2;

fn moved(reference: &Reference, from: (u32, u32), to: (u32, u32)) -> Expr<Reference> {
    let Reference::Area(area) = reference else { return Expr::Ref(reference.clone()) };
    let area = area.moved(from, to);
    let corner =
        |it: Corner| Corner { row: (it.row + DOWN).min(1 << 20), column: (it.column + RIGHT).min(1 << 14), ..it };
    Expr::Ref(Reference::Area(Area { first: corner(area.first), last: corner(area.last), ..area }))
}

pub(super) fn workbook(bytes: &[u8]) -> Vec<u8> {
    let (table, mut book) = (Table::from_bytes("", bytes, Limits::FILE).unwrap(), Workbook::new());
    for (position, sheet) in table.sheets().iter().enumerate() {
        let copy = book.add_worksheet().set_name(sheet.name().unwrap_or("Notas")).unwrap();
        let at = |row: u32, column: u32| (row - 1 + DOWN, (column - 1 + RIGHT) as u16);
        for merge in sheet.merges() {
            let (first, last) = (at(merge.first_row, merge.first_column), at(merge.last_row, merge.last_column));
            copy.merge_range(first.0, first.1, last.0, last.1, "", &Format::new()).unwrap();
        }
        let (rows, columns) = sheet.size();
        for spot in (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column))) {
            let (cell, (row, column)) = (sheet.row(spot.0).cell(spot.1), at(spot.0, spot.1));
            let (number, format) = match cell.value() {
                Value::Number(number) => (Some(number.to_f64()), Format::new()),
                Value::Percent(percent) => (Some(percent.to_f64() / 100.0), Format::new().set_num_format("0.00%")),
                Value::Date(moment) if moment.year() == 1900 => {
                    let day = f64::from(moment.day_of_year())
                        + f64::from(i32::from(moment.hour()) * 60 + i32::from(moment.minute())) / 1440.0;
                    (Some(day), Format::new().set_num_format("dd/mm/yyyy"))
                }
                _ => (None, Format::new()),
            };
            let formula = sheet.formula(spot.0, spot.1).map(|stored| {
                let formula = in_sheet(stored.text, &table, position, stored.origin.0).unwrap();
                in_a1(&formula.map(&mut |it| moved(it, stored.origin, spot)), &table, position)
            });
            // An empty result would be written as 0.
            let shown = number.map_or(format!("{:1}", cell.text()), |number| number.to_string());
            match (formula, number) {
                (Some(formula), _) => {
                    copy.write_with_format(row, column, Formula::new(formula).set_result(shown), &format)
                }
                (None, Some(number)) => copy.write_with_format(row, column, number, &format),
                (None, None) => copy.write(row, column, cell.text()),
            }
            .unwrap();
        }
        copy.write(rows + DOWN + 3, RIGHT as u16, "Firma del docente").unwrap();
    }
    book.add_worksheet()
        .set_name("Borrador")
        .unwrap()
        .write_row_matrix(1, 1, [[3.5, 2.0, 7.0], [4.5, 2.0, 9.0]])
        .unwrap();
    book.save_to_buffer().unwrap()
}
