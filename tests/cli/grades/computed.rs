//! Ways to write one method in a workbook's formulas. Each must show the one grade that was typed over.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Table, TableColumn, Workbook, Worksheet};

use super::Desk;
use super::cases::Audited;
use crate::run::ventanilla;

const STUDENTS: u32 = 12;
const TITLES: [&str; 5] = ["Código", "Taller", "Parcial", "Examen", "Nota final"];

/// Grades are 20 %, 30 % and 50 % of the marks, by `formula` with its row for `#`. That of C2185 is typed too high.
fn audit(formula: &str, more: impl FnOnce(&mut Worksheet)) -> Audited {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name("Notas").unwrap();
    sheet.write_row(0, 0, TITLES).unwrap();
    for row in 1..=STUDENTS {
        let marks = [7, 11, 13].map(|step| 40 + row * step % 60);
        let grade = f64::from(2 * marks[0] + 3 * marks[1] + 5 * marks[2]) / 10.0;
        sheet.write(row, 0, format!("C{}", 2000 + 37 * row)).unwrap().write_row(row, 1, marks).unwrap();
        let formula = Formula::new(formula.replace('#', &(row + 1).to_string())).set_result(grade.to_string());
        if row == 5 { sheet.write(row, 4, grade + 4.0) } else { sheet.write(row, 4, formula) }.unwrap();
    }
    more(sheet);
    for (title, column) in TITLES[1..4].iter().zip('B'..) {
        book.define_name(*title, &format!("=Notas!${column}$2:${column}${}", STUDENTS + 1)).unwrap();
    }
    let desk = Desk::new();
    let ran = ventanilla(&["grades", "--format", "json", &desk.file("a.xlsx", book.save_to_buffer().unwrap())], "");
    Audited::of(ran).finds(STUDENTS.into(), &["C2185"])
}

#[test]
fn a_whole_column_stands_for_the_students_cell_in_it() {
    let as_table = |sheet: &mut Worksheet| {
        let table = Table::new().set_name("Curso").set_columns(&TITLES.map(|it| TableColumn::new().set_header(it)));
        sheet.add_table(0, 0, STUDENTS, 4, &table).unwrap();
    };
    for formula in [
        "Taller*0.2+Parcial*0.3+Examen*0.5",
        "ROUND(Curso[Taller]*20%+Curso[Parcial]*30%+Curso[Examen]/2,1)",
        "B:B*0.2+C:C*0.3+D#*0.5",
    ] {
        assert_eq!(audit(formula, as_table).groups[0]["method"]["source"], "formulas", "{formula}");
    }
}

#[test]
fn a_row_of_deadlines_with_the_formula_filled_down_is_no_student() {
    audit("B#*0.2+C#*0.3+D#*0.5", |sheet| {
        let (row, day) = (STUDENTS + 1, ExcelDateTime::from_ymd(2026, 3, 2).unwrap());
        sheet.write(row, 0, "Entregar antes").unwrap();
        for column in 1..4 {
            sheet.write_with_format(row, column, &day, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
        }
        sheet.write(row, 4, Formula::new("B14*0.2+C14*0.3+D14*0.5").set_result("46083")).unwrap();
    });
}
