//! Which departures from the usual formula are mistakes, and which may be meant.

use super::*;
use crate::grades::with_policy;

#[test]
fn a_curve_that_absent_students_go_without_is_in_no_correction() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Código", "Taller", "Parcial", "Con curva", "Menor", "Nota final"]).unwrap();
    for row in 1..=STUDENTS {
        let [work, exam, _] = marks(row);
        sheet.write(row, 0, format!("C{}", 2000 + 37 * row)).unwrap().write(row, 1, work).unwrap();
        if row == 5 {
            sheet.write(row, 4, 0).unwrap();
            compute(sheet, (row, 5), "B#+D#-E#/2", work);
        } else {
            sheet.write(row, 2, exam).unwrap();
            compute(sheet, (row, 3), "C#+16", exam + 16.0);
            compute(sheet, (row, 4), "MIN(B#,D#)", work.min(exam + 16.0));
            compute(sheet, (row, 5), "B#+D#-E#/2", work + exam + 16.0 - work.min(exam + 16.0) / 2.0);
        }
    }
    run(&mut book).finds(STUDENTS.into(), &[]).says("Not checked (1): C2185").says("D6: (empty)");
}

#[test]
fn a_bonus_column_that_several_grades_are_taken_from_accuses_nobody() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    write_class(sheet, FIRST, USUAL, [2.0, 3.0, 5.0]);
    sheet.write_row(FIRST - 1, GRADE, ["Promedio", "Con foro", "Con trivia", "Nota final"]).unwrap();
    for row in FIRST..FIRST + STUDENTS {
        let (grade, has_both) = (weighed(row, [2.0, 3.0, 5.0]), row % 3 == 0);
        if has_both {
            compute(sheet, (row, GRADE + 1), "F#+2", grade + 2.0);
            compute(sheet, (row, GRADE + 2), "G#+3", grade + 5.0);
        }
        let (formula, last) = if has_both { ("ROUND(H#,0)", grade + 5.0) } else { ("ROUND(F#,0)", grade) };
        compute(sheet, (row, GRADE + 3), formula, last.round());
    }
    run(&mut book).finds(STUDENTS.into(), &[]).checks(8);
}

#[test]
fn a_medical_leave_explains_a_formula_that_leaves_its_mark_out() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    write_class(sheet, FIRST, "SUM(C#:E#)", [10.0; 3]);
    sheet.write(5, 2, "Lic. médica").unwrap();
    compute(sheet, (5, GRADE), "SUM(D#:E#)*1.5", weighed(5, [0.0, 15.0, 15.0]));
    run(&mut book).finds(STUDENTS.into(), &[]).says("Not checked (1): C2185");
}

#[test]
fn an_exception_that_the_sheet_explains_is_left_unchecked() {
    type Exception = fn(&mut Worksheet, u32);
    let exceptions: [(&str, &[u32], Exception); 5] = [
        ("Habilitación", &[7, 9, 10], |sheet, row| drop(sheet.write_row(row, GRADE, [60, 72]))),
        ("Bono", &[7, 9, 10], |sheet, row| {
            sheet.write(row, 6, 3).unwrap();
            compute(sheet, (row, GRADE), &format!("{USUAL}+G#"), weighed(row, [2.0, 3.0, 5.0]) + 3.0);
        }),
        ("Nivel", &[7, 9, 11], |sheet, row| {
            sheet.write(row, 6, "posgrado").unwrap();
            compute(sheet, (row, GRADE), "C#*0.5+D#*0.3+E#*0.2", weighed(row, [5.0, 3.0, 2.0]));
        }),
        ("", &[7, 9, 10], |sheet, row| {
            compute(sheet.clear_cell(row, 4), (row, GRADE), "C#*0.4+D#*0.6", weighed(row, [4.0, 6.0, 0.0]));
        }),
        ("", &[7], |sheet, row| {
            compute(sheet.write(row, 2, "EX").unwrap(), (row, GRADE), "D#*0.4+E#*0.6", weighed(row, [0.0, 4.0, 6.0]));
        }),
    ];
    for (title, rows, exception) in exceptions {
        let audited = audit(USUAL, STUDENTS, |sheet| {
            sheet.write(FIRST - 1, 6, title).unwrap();
            rows.iter().for_each(|&row| exception(sheet, row));
        });
        assert_eq!(audited.groups[0]["checked"], STUDENTS as usize - rows.len(), "{title}");
    }
}

#[test]
fn make_ups_are_exceptions_whichever_exam_they_replace_and_even_if_one_did_not_help() {
    let audited = audit(USUAL, STUDENTS, |sheet| {
        sheet.write(FIRST - 1, 6, "Recup").unwrap().write(3, 6, 20).unwrap();
        for (row, exam) in [(7, 1), (8, 1), (10, 2), (11, 2)] {
            let (formula, tenths) = (USUAL.replace(["", "D#", "E#"][exam], "G#"), [2.0, 3.0, 5.0]);
            let grade = weighed(row, tenths) + (99.0 - marks(row)[exam]) * tenths[exam] / 10.0;
            compute(sheet.write(row, 6, 99).unwrap(), (row, GRADE), &formula, grade);
        }
    });
    assert_eq!(audited.groups[0]["checked"], STUDENTS - 4);
}

#[test]
fn the_outcome_of_a_broken_formula_does_not_explain_it() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    write_class(sheet, FIRST, USUAL, [2.0, 3.0, 5.0]);
    sheet.write(FIRST - 1, 6, "Estado").unwrap();
    for row in FIRST..FIRST + STUDENTS {
        let is_broken = (11..14).contains(&row);
        if is_broken {
            compute(sheet, (row, GRADE), "C#*0.2+D#*0.3", weighed(row, [2.0, 3.0, 0.0]));
        }
        let outcome = Formula::new(format!("IF(F{}<45,\"Reprobado\",\"Aprobado\")", row + 1));
        sheet.write(row, 6, outcome.set_result(if is_broken { "Reprobado" } else { "Aprobado" })).unwrap();
    }
    run(&mut book).finds(STUDENTS.into(), &["C2407", "C2444", "C2481"]);
}

#[test]
fn an_exemption_that_a_formula_works_out_explains_another_formula() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    write_class(sheet, FIRST, USUAL, [2.0, 3.0, 5.0]);
    sheet.write_row(FIRST - 1, GRADE, ["Promedio", "Exento", "Oral", "Nota final"]).unwrap();
    for row in FIRST..FIRST + STUDENTS {
        let mean = weighed(row, [2.0, 3.0, 5.0]);
        let (word, formula, grade) =
            if mean > 78.0 { ("Sí", "F#", mean) } else { ("No", "F#*0.6+H#*0.4", mean * 0.6 + 20.0) };
        sheet.write(row, 6, Formula::new(format!("IF(F{}>78,\"Sí\",\"No\")", row + 1)).set_result(word)).unwrap();
        compute(sheet.write(row, 7, 50).unwrap(), (row, 8), formula, grade);
    }
    assert_eq!(run(&mut book).finds(STUDENTS.into(), &[]).groups[0]["checked"], STUDENTS - 3);
}

#[test]
fn a_policy_reads_its_own_sheet_saved_as_values_and_accuses_nobody_who_was_exempt() {
    let (desk, mut book) = (Desk::new(), Workbook::new());
    let sheet = book.add_worksheet();
    let titles = ["Código", "PC1", "PC2", "PP", "Examen", "Nota final"];
    sheet.write_row(0, 0, titles).unwrap();
    let mut values = titles.join(",");
    for row in 1..=STUDENTS {
        let ([one, other, exam], is_exempt) = (marks(row), row % 4 == 0);
        let mean = one.midpoint(other);
        let (formula, grade) =
            if is_exempt { ("D#", mean) } else { ("D#*0.6+E#*0.4", (mean * 6.0 + exam * 4.0) / 10.0) };
        let exam = Some(exam).filter(|_| !is_exempt);
        sheet.write(row, 0, format!("C{}", 2000 + row)).unwrap().write_row(row, 1, [one, other]).unwrap();
        sheet.write(row, 4, exam).unwrap();
        compute(sheet, (row, 3), "(B#+C#)/2", mean);
        compute(sheet, (row, 5), formula, grade);
        let exam = exam.map_or(String::new(), |it| it.to_string());
        values = format!("{values}\nC{},{one},{other},{mean},{exam},{grade}", 2000 + row);
    }
    let policy = ventanilla(&["grades", "init", &desk.file("a.xlsx", book.save_to_buffer().unwrap())], "").answer();
    let ran = with_policy(&policy, &values, &["--format", "json"]);
    Audited::of(ran).finds(STUDENTS.into(), &[]).checks(9);
}
