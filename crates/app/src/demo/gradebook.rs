//! The demo's made-up workbooks, with marks from 0 to 5 and a formula for each grade.

use crate::Upload;
use fastrand::Rng;
use rust_xlsxwriter::{Formula, Workbook, XlsxError};
use ventanilla_rules::Decimal;

pub(super) const POLICY: &str = r#"
category = [
    { name = "Talleres", weight = 30, columns = ["Taller #"], max = 5, drop = 1 },
    { name = "Parciales", weight = 40, columns = ["Parcial #"], max = 5 },
    { name = "Examen final", weight = 30, columns = ["Examen final"], max = 5 },
]
grade = { out_of = 5, decimals = 1 }
scale = { preset = "colombia" }
"#;

#[rustfmt::skip]
const TITLES: [&str; 10] = [
    "Código", "Nombre", "Taller 1", "Taller 2", "Taller 3", "Taller 4", "Parcial 1", "Parcial 2", "Examen final", "Definitiva",
];
const GROUP_SIZE: usize = 14;
const NAMES: [&str; 11] =
    ["Ana", "Luis", "Sofía", "Diego", "Valeria", "Andrés", "Camila", "Jorge", "Daniela", "Mateo", "Lucía"];
const SURNAMES: [&str; 13] = [
    "Mora", "Rojas", "Vargas", "Solís", "Araya", "Chaves", "Osorio", "Brenes", "Ulate", "Zúñiga", "Campos", "Prieto",
    "Lara",
];

/// Marks, in tenths, that pass only if the lowest of the first four is dropped.
const ON_THE_EDGE: [i64; 7] = [38, 35, 0, 36, 29, 31, 28];

pub(super) fn student_id(group: usize, student: usize) -> String {
    format!("C{group}{:04}", 1204 + 317 * student)
}

pub(super) fn name(group: usize, student: usize) -> String {
    format!("{} {}", NAMES[(student + 4 * group) % NAMES.len()], SURNAMES[(2 * student + 5 * group) % SURNAMES.len()])
}

/// The final grade's formula in a row, with or without the drop, and the value that a spreadsheet stores for it.
fn final_grade(row: u32, marks: [i64; 7], drops: bool) -> Formula {
    let (range, sum) = (format!("C{row}:F{row}"), marks[..4].iter().sum::<i64>());
    let (mean, twelfths) = match marks[..4].iter().min().filter(|_| drops) {
        Some(lowest) => (format!("(SUM({range})-MIN({range}))/3"), (sum - lowest) * 4),
        None => (format!("AVERAGE({range})"), sum * 3),
    };
    let tenths = (3 * twelfths + 24 * (marks[4] + marks[5]) + 36 * marks[6] + 60) / 120;
    Formula::new(format!("=ROUND(0.3*{mean}+0.4*AVERAGE(G{row}:H{row})+0.3*I{row},1)"))
        .set_result(Decimal::new(tenths, 1).to_string())
}

/// `drops` says whose formula drops their lowest mark.
pub(super) fn workbook(group: usize, drops: fn(usize) -> bool) -> Result<Upload, XlsxError> {
    let (mut book, mut rng) = (Workbook::new(), Rng::with_seed(group as u64));
    let sheet = book.add_worksheet().set_name("Notas")?.write_row(0, 0, TITLES)?;
    for (row, student) in (1..).zip(0..GROUP_SIZE) {
        let ability = rng.i64(27..45);
        let mut marks = [(); 7].map(|()| (ability + rng.i64(-9..=9)).min(50));
        marks[rng.usize(..4)] = rng.i64(0..=10);
        let marks = if (group, student) == (1, 0) { ON_THE_EDGE } else { marks };
        sheet.write_row(row, 0, [student_id(group, student), name(group, student)])?;
        sheet.write_row(row, 2, marks.map(|tenths| tenths as f64 / 10.0))?;
        sheet.write_formula(row, 9, final_grade(row + 1, marks, drops(student)))?;
    }
    Ok(Upload::new(&format!("grupo{group}.xlsx"), book.save_to_buffer()?))
}
