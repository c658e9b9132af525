//! Workbooks with formulas, in the ways that teachers grow them. Each must show the one grade that was typed over.

mod exceptions;
mod final_grade;
mod students;

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Table, TableColumn, Workbook, Worksheet};

use super::Desk;
use super::cases::Audited;
use crate::run::{Ran, ventanilla};

const STUDENTS: u32 = 12;
const TITLES: [&str; 6] = ["Código", "Nombre", "Taller", "Parcial", "Examen", "Cal"];
const USUAL: &str = "C#*0.2+D#*0.3+E#*0.5";
/// Rows and columns count from 0. The first row is left for a title.
const FIRST: u32 = 2;
const GRADE: u16 = 5;

fn marks(row: u32) -> [f64; 3] {
    [7, 11, 13].map(|step| f64::from(40 + row * step % 60))
}

fn weighed(row: u32, tenths: [f64; 3]) -> f64 {
    marks(row).iter().zip(tenths).map(|(mark, weight)| mark * weight).sum::<f64>() / 10.0
}

/// `#` stands for the formula's row.
fn compute(sheet: &mut Worksheet, (row, column): (u32, u16), formula: &str, result: f64) {
    let formula = Formula::new(formula.replace('#', &(row + 1).to_string())).set_result(result.to_string());
    sheet.write(row, column, formula).unwrap();
}

fn write_class(sheet: &mut Worksheet, first: u32, formula: &str, tenths: [f64; 3]) {
    sheet.write_row(first - 1, 0, TITLES).unwrap();
    for row in first..first + STUDENTS {
        let name = format!("Ana Mor{}", char::from(b'a' + (row % 26) as u8).to_string().repeat(1 + row as usize / 26));
        sheet.write_row(row, 0, [format!("C{}", 2000 + 37 * row), name]).unwrap();
        sheet.write_row(row, 2, marks(row)).unwrap();
        compute(sheet, (row, GRADE), formula, weighed(row, tenths));
    }
}

/// The grade of C2185 is typed too high.
fn audit(formula: &str, students: u32, more: impl FnOnce(&mut Worksheet)) -> Audited {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name("Notas").unwrap();
    write_class(sheet, FIRST, formula, [2.0, 3.0, 5.0]);
    sheet.write(5, GRADE, weighed(5, [2.0, 3.0, 5.0]) + 4.0).unwrap();
    more(sheet);
    for (title, column) in TITLES[2..5].iter().zip('C'..) {
        book.define_name(*title, &format!("=Notas!${column}$3:${column}${}", FIRST + STUDENTS)).unwrap();
    }
    run(&mut book).finds(students.into(), &["C2185"]).says("Reported grade: Cal")
}

fn ran(book: &mut Workbook, flags: &[&str]) -> Ran {
    let desk = Desk::new();
    let file = desk.file("a.xlsx", book.save_to_buffer().unwrap());
    ventanilla(&[&["grades", "--format", "json", &file], flags].concat(), "")
}

fn run(book: &mut Workbook) -> Audited {
    Audited::of(ran(book, &[]))
}

/// A class in a sheet of that name, with other titles for its marks and its grade.
fn add_class<'b>(book: &'b mut Workbook, name: &str, titles: [&str; 4]) -> &'b mut Worksheet {
    let sheet = book.add_worksheet().set_name(name).unwrap();
    write_class(sheet, FIRST, USUAL, [2.0, 3.0, 5.0]);
    sheet.write_row(FIRST - 1, 2, titles).unwrap()
}

#[test]
fn a_mean_of_no_marks_hands_its_weight_to_no_other_category() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Código", "Tareas", "Parcial 1", "Parcial 2", "Parciales", "Nota final"]).unwrap();
    for row in 1..=STUDENTS {
        let [work, first, second] = marks(row);
        sheet.write(row, 0, format!("C{}", 2000 + 37 * row)).unwrap().write(row, 1, work).unwrap();
        // Three sat no exam, and the teacher typed over the error or deleted it. The last one's grade is typed.
        let typed = [(4, 0.0), (5, 10.0), (6, 0.0)].into_iter().find(|it| it.0 == row).map(|it| it.1);
        let exams = typed.unwrap_or((first + second) / 2.0);
        if typed.is_some() {
            sheet.write(row, 4, Some(exams).filter(|_| row != 6)).unwrap();
        } else {
            sheet.write_row(row, 2, [first, second]).unwrap();
            compute(sheet, (row, 4), "AVERAGE(C#:D#)", exams);
        }
        compute(sheet, (row, 5), "B#*0.3+E#*0.7", (work * 3.0 + exams * 7.0) / 10.0);
    }
    sheet.write(6, 5, 99).unwrap();
    let audited = run(&mut book).finds(STUDENTS.into(), &["C2222"]).says("Not checked (1): C2185");
    assert_eq!(super::cases::figure(&audited.findings()["C2222"]["correct"]), marks(6)[0] * 3.0 / 10.0);
}

#[test]
fn factors_that_bring_marks_to_one_scale_are_no_odd_weights() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    write_class(sheet, FIRST, "C#*0.1+D#*0.5+E#*0.3", [1.0, 5.0, 3.0]);
    sheet.write_row(FIRST - 1, 2, ["Taller /200", "Parcial /100", "Examen /100"]).unwrap();
    assert!(!run(&mut book).finds(STUDENTS.into(), &[]).notes.contains("add up"));
}

#[test]
fn a_whole_column_stands_for_the_students_cell_in_it() {
    let as_table = |sheet: &mut Worksheet| {
        let table = Table::new().set_name("Curso").set_columns(&TITLES.map(|it| TableColumn::new().set_header(it)));
        sheet.add_table(FIRST - 1, 0, FIRST + STUDENTS - 1, GRADE, &table).unwrap();
    };
    for formula in [
        "Taller*0.2+Parcial*0.3+Examen*0.5",
        "ROUND(Curso[Taller]*20%+Curso[Parcial]*30%+Curso[Examen]/2,1)",
        "C:C*0.2+D:D*0.3+E#*0.5",
    ] {
        assert_eq!(audit(formula, STUDENTS, as_table).groups[0]["method"]["source"], "formulas", "{formula}");
    }
}

/// A workbook under the policy that `grades init` writes for it.
fn adopted(book: &mut Workbook) -> Audited {
    let desk = Desk::new();
    let policy = ventanilla(&["grades", "init", &desk.file("a.xlsx", book.save_to_buffer().unwrap())], "").answer();
    Audited::of(ran(book, &["--policy", &desk.file("a.toml", policy)]))
}

#[test]
fn a_formula_that_reads_an_empty_cell_can_be_adopted() {
    let mut book = Workbook::new();
    let sheet = add_class(&mut book, "Notas", ["Taller", "Parcial", "Examen", "Nota final"]);
    for row in FIRST..FIRST + STUDENTS {
        compute(sheet, (row, GRADE), "IF($H$1=0,C#*D#/100,E#/$H$1)", marks(row)[0] * marks(row)[1] / 100.0);
    }
    run(&mut book).says("Examen ÷ nothing");
    adopted(&mut book).finds(STUDENTS.into(), &[]).checks(STUDENTS.into());
}
