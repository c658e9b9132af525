//! Which column, in which sheet, is the final grade.

use super::*;

#[test]
fn grade_points_that_follow_the_final_grade_closely_do_not_take_its_place() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Código", "Taller", "Examen", "Nota final", "Puntos de beca"]).unwrap();
    for row in 1..=80 {
        let marks = [f64::from(20 + row), f64::from(20 + row + row % 3)];
        sheet.write(row, 0, format!("C{}", 2000 + 37 * row)).unwrap().write_row(row, 1, marks).unwrap();
        let grade = (marks[0] + marks[1]) / 2.0;
        compute(sheet, (row, 3), "(B#+C#)/2", grade);
        compute(sheet, (row, 4), "INT(D#/8)", (grade / 8.0).floor());
    }
    run(&mut book).finds(80, &[]).says("Reported grade: Nota final");
}

#[test]
fn subjects_in_sheets_of_their_own_are_each_checked() {
    let mut book = Workbook::new();
    add_class(&mut book, "Física", ["Física 1", "Física 2", "Física 3", "Promedio de Física"]);
    add_class(&mut book, "Química", ["Química 1", "Química 2", "Química 3", "Promedio de Química"]);
    run(&mut book).finds(2 * u64::from(STUDENTS), &[]);
}

#[test]
fn a_teachers_own_grade_is_preferred_to_a_platforms_total_and_a_subtotal_is_not() {
    let canvas = |title: &str, formula: &str, tenths: [f64; 3]| {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        write_class(sheet, FIRST, formula, tenths);
        sheet.write_row(FIRST - 1, GRADE, [title, "Current Score", "Final Score"]).unwrap();
        for row in FIRST..FIRST + STUDENTS {
            sheet.write_row(row, GRADE + 1, [weighed(row, [4.0, 4.0, 2.0]); 2]).unwrap();
        }
        run(&mut book).finds(STUDENTS.into(), &[])
    };
    canvas("Nota", USUAL, [2.0, 3.0, 5.0]).says("Reported grade: Nota");
    canvas("Acta", "H#/10", [0.4, 0.4, 0.2]).says("Reported grade: Acta");
    canvas("Puntos perdidos", "100-H#", [-4.0, -4.0, -2.0]).says("Reported grade: Final Score");
    canvas("Promedio", "(D#+E#)/2", [0.0, 5.0, 5.0]).says("Reported grade: Final Score");
}

#[test]
fn a_grade_that_is_named_for_one_kind_of_marks_is_no_final_grade() {
    for titles in [["Diagnóstico", "Rep. diag.", "Oral diag.", "Def Diag"], ["Lab 1", "Lab 2", "Lab 3", "Total labs"]]
    {
        let mut book = Workbook::new();
        let sheet = add_class(&mut book, "Hoja1", titles);
        sheet.write_column(FIRST, GRADE + 1, (0..STUDENTS).map(|row| 50 + row * 3)).unwrap();
        sheet.write(FIRST - 1, GRADE + 1, "Proyecto").unwrap();
        ran(&mut book, &[]).refused(&["the sheet has no final grade"]);
        Audited::of(ran(&mut book, &["--grade-column", titles[3]])).finds(STUDENTS.into(), &[]);
    }
}

#[test]
fn a_sheet_of_one_kind_of_marks_has_no_final_grade_beside_a_sheet_of_another() {
    let mut book = Workbook::new();
    add_class(&mut book, "Tareas", ["Tarea 1", "Tarea 2", "Tarea 3", "Promedio final"]);
    run(&mut book).finds(STUDENTS.into(), &[]);

    add_class(&mut book, "Parciales", ["Parcial 1", "Parcial 2", "Parcial 3", "Promedio"]);
    let refusal = "“Promedio final” looks like a subtotal: it leaves out the marks in the sheet “Parciales”";
    ran(&mut book, &[]).refused(&[refusal]);
    Audited::of(ran(&mut book, &["--sheet", "Tareas"])).finds(STUDENTS.into(), &[]);
}

#[test]
fn attendance_beside_the_marks_is_neither_the_grade_nor_missing_from_it() {
    for (most, total) in [(1, "T"), (8, "TF"), (8, "Total de faltas")] {
        audit(USUAL, STUDENTS, |sheet| {
            sheet.write_row(FIRST - 1, 6, ('a'..='p').map(|day| format!("Día {day}")).chain([total.into()])).unwrap();
            for row in FIRST..FIRST + STUDENTS {
                let days = Vec::from_iter((1..=16).map(|day| (row * day + row / 3 + day / 5) % (most + 1)));
                sheet.write_row(row, 6, days.clone()).unwrap();
                compute(sheet, (row, 22), "SUM(G#:V#)", days.iter().sum::<u32>().into());
            }
        });
    }
}

#[test]
fn what_is_worked_out_from_the_grade_is_not_taken_for_it() {
    type Helper = (&'static str, &'static str, fn(f64, &[f64]) -> f64);
    fn rank(own: f64, all: &[f64]) -> f64 {
        all.iter().filter(|it| **it > own).count() as f64 + 1.0
    }
    let helpers: [[Helper; 2]; 2] = [
        [("Lugar", "RANK(F#,F$3:F$14)", rank), ("Top", "G#/8", |own, all| rank(own, all) / 8.0)],
        [("Resta", "100-F#", |own, _| 100.0 - own), ("En III", "G#/0.25", |own, _| (100.0 - own) * 4.0)],
    ];
    let grade = |row: u32| weighed(row, [2.0, 3.0, 5.0]) + if row == 5 { 4.0 } else { 0.0 };
    let all = Vec::from_iter((FIRST..FIRST + STUDENTS).map(grade));
    for pair in helpers {
        audit(USUAL, STUDENTS, |sheet| {
            for ((title, formula, value), column) in pair.into_iter().zip(6..) {
                sheet.write(FIRST - 1, column, title).unwrap();
                (FIRST..FIRST + STUDENTS)
                    .for_each(|row| compute(sheet, (row, column), formula, value(grade(row), &all)));
            }
        });
    }
}

#[test]
fn an_untitled_subtotal_is_not_the_column_whose_title_is_its_letter() {
    audit("IF(G#>E#,G#+E#*0.5,E#*0.5+G#)", STUDENTS, |sheet| {
        sheet.write(FIRST - 1, 4, "G").unwrap();
        for row in FIRST..FIRST + STUDENTS {
            compute(sheet, (row, 6), "C#*0.2+D#*0.3+(C#>200)", weighed(row, [2.0, 3.0, 0.0]));
        }
    });
}

#[test]
fn a_grade_may_add_a_curve_that_falls_as_the_average_rises() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    write_class(sheet, FIRST, USUAL, [2.0, 3.0, 5.0]);
    sheet.write_row(FIRST - 1, 6, ["Curva", "Nota final"]).unwrap();
    for row in FIRST..FIRST + STUDENTS {
        let raw = weighed(row, [2.0, 3.0, 5.0]);
        compute(sheet, (row, 6), "(100-F#)/4", (100.0 - raw) / 4.0);
        compute(sheet, (row, 7), "F#+G#", raw + (100.0 - raw) / 4.0);
    }
    sheet.write(5, 7, 99).unwrap();
    run(&mut book).finds(STUDENTS.into(), &["C2185"]).says("Reported grade: Nota final");
}

#[test]
fn a_repeated_grade_that_was_raised_to_a_whole_number_is_named() {
    let mut book = Workbook::new();
    write_class(book.add_worksheet().set_name("Notas").unwrap(), FIRST, USUAL, [2.0, 3.0, 5.0]);
    let record = book.add_worksheet().set_name("Acta").unwrap().write_row(0, 0, ["Código", "Nota"]).unwrap();
    for row in FIRST..FIRST + STUDENTS {
        let grade = weighed(row, [2.0, 3.0, 5.0]);
        record.write(row - 1, 0, format!("C{}", 2000 + 37 * row)).unwrap();
        record.write(row - 1, 1, if row == 6 { grade.round() } else { grade }).unwrap();
    }
    run(&mut book).says("cell B6: this sheet repeats the final grades");
}

#[test]
fn a_final_grade_that_only_a_few_have_is_said_to_be_unchecked() {
    for title in ["Nota final", ""] {
        let resit = |sheet: &mut Worksheet| {
            sheet.write_row(FIRST - 1, GRADE + 1, ["Exame", title]).unwrap();
            sheet.write(7, GRADE + 1, 90).unwrap();
            compute(sheet, (7, GRADE + 2), "AVERAGE(F#:G#)", (weighed(7, [2.0, 3.0, 5.0]) + 90.0) / 2.0);
        };
        audit(USUAL, STUDENTS, resit).says("cell H8").says("has another grade for this student, which was not checked");
    }
}

#[test]
fn one_periods_sheet_is_refused_unless_its_titles_say_that_it_is_the_course() {
    let with = |name: &str, titles: [&str; 4], flags: &[&str]| {
        let mut book = Workbook::new();
        add_class(&mut book, name, titles);
        ran(&mut book, flags)
    };
    let titles = ["Taller", "Quiz", "Examen", "Promedio"];
    for name in ["Corte 1", "Primer parcial", "2do bimestre", "Unidad II", "I Trimestre"] {
        with(name, titles, &[]).refused(&[&format!("going by the name “{name}”, “Promedio” is the grade of one")]);
    }
    with("Corte 3", ["Taller", "Quiz", "Examen", "Definitiva del corte"], &[]).refused(&["the name “Corte 3”"]);
    let (desk, mut book) = (Desk::new(), Workbook::new());
    add_class(&mut book, "Corte 1", titles);
    let file = desk.file("a.xlsx", book.save_to_buffer().unwrap());
    let policy = desk.file("policy.toml", ventanilla(&["grades", "init", &file], "").answer());
    for ran in [
        with("Corte 1", titles, &["--policy", &policy]),
        with("Corte 1", titles, &["--grade-column", "Promedio"]),
        with("Corte 3", ["Corte 1", "Corte 2", "Corte 3", "Promedio"], &[]),
        with("Trimestre 3", ["Taller", "Quiz", "Examen", "Nota final"], &[]),
        with("Taller 1", titles, &[]),
        with("II periodo 2026", titles, &[]),
        with("Corte 3", ["Acumulado", "Quiz", "Examen", "Definitiva"], &[]),
    ] {
        Audited::of(ran).finds(STUDENTS.into(), &[]);
    }
}

#[test]
fn a_summary_of_periods_is_checked_and_not_the_periods_whatever_their_titles() {
    let mut book = Workbook::new();
    for period in ["Unidad 1", "Unidad 2"] {
        add_class(&mut book, period, ["Taller", "Quiz", "Examen", "Definitiva"]);
    }
    add_class(&mut book, "Resumen", ["Unidad 1", "Unidad 2", "Proyecto", "Final"]).write(5, GRADE, 15).unwrap();
    run(&mut book).finds(STUDENTS.into(), &["C2185"]);
}

#[test]
fn no_sheet_of_the_same_class_hides_a_refusal_or_a_subject() {
    let with = |name: &str| {
        let mut book = Workbook::new();
        add_class(&mut book, name, ["Taller", "Quiz", "Examen", "Promedio"]).write(5, GRADE, 15).unwrap();
        add_class(&mut book, "Física", ["Laboratorio", "Informe", "Prueba", "Promedio"]);
        ran(&mut book, &[])
    };
    with("I Bimestre").refused(&["the name “I Bimestre”"]);
    Audited::of(with("Laboratorio de Química")).finds(24, &["C2185"]);
}

#[test]
fn a_typed_rounding_of_the_grade_that_differs_for_one_student_is_named() {
    let rounded = |sheet: &mut Worksheet| {
        sheet.write(FIRST - 1, GRADE + 1, "Boleta").unwrap();
        let grade = |row| {
            weighed(row, [2.0, 3.0, 5.0]).round()
                + [(5, 4.0), (8, 9.0)].iter().find(|it| it.0 == row).map_or(0.0, |it| it.1)
        };
        sheet.write_column(FIRST, GRADE + 1, (FIRST..FIRST + STUDENTS).map(grade)).unwrap();
    };
    assert!(!audit(USUAL, STUDENTS, rounded).says("cell G9").notes.contains("more like it"));
}

#[test]
fn a_lone_test_is_checked_as_a_test_and_several_stand_in_for_no_final_grade() {
    let (mut book, questions) = (Workbook::new(), ["Pregunta 1", "Pregunta 2", "Pregunta 3", "Nota"]);
    add_class(&mut book, "Marzo", questions);
    run(&mut book).finds(STUDENTS.into(), &[]).says("“Nota” looks like one test's grade, and not the course's");

    add_class(&mut book, "Mayo", questions);
    ran(&mut book, &[]).refused(&["“Nota” looks like one test's grade"]);

    add_class(&mut book, "Tarea 1", ["Ejercicio 1", "Ejercicio 2", "Ejercicio 3", "Nota"]);
    ran(&mut book, &[]).refused(&["one test"]);

    add_class(&mut book, "Acta", ["Parcial 1", "Parcial 2", "Proyecto", "Nota final"]);
    run(&mut book).finds(STUDENTS.into(), &[]).says("Reported grade: Nota final");
}

#[test]
fn a_mean_of_workshops_is_no_final_grade_if_everybodys_exam_comes_next() {
    let with = |next: &str| {
        let mut book = Workbook::new();
        let sheet = add_class(&mut book, "Notas", ["PC 1", "PC 2", "PC 3", "Promedio"]);
        sheet.write(FIRST - 1, GRADE + 1, next).unwrap();
        sheet.write_column(FIRST, GRADE + 1, (0..STUDENTS).map(|row| 50 + row * 17 % 40)).unwrap();
        ran(&mut book, &[])
    };
    with("Examen 1").refused(&["the sheet has no final grade"]);
    for next in ["Examen diagnóstico", "Tareas entregadas"] {
        Audited::of(with(next)).finds(STUDENTS.into(), &[]).says("Reported grade: Promedio");
    }
}

#[test]
fn a_sheet_that_is_named_for_a_mark_of_another_is_set_aside() {
    let mut book = Workbook::new();
    add_class(&mut book, "Notas", ["Controles", "Solemne", "Examen", "Promedio"]);
    add_class(&mut book, "Puntaje solemne", ["Álgebra", "Límites", "Series", "Nota"]).write(5, GRADE, 99).unwrap();
    run(&mut book).finds(STUDENTS.into(), &[]).says("sheet “Puntaje solemne”: the sheet was set aside");
}

#[test]
fn a_mean_is_not_checked_while_the_final_grade_waits_for_an_exam() {
    let mut book = Workbook::new();
    let sheet = add_class(&mut book, "Notas", ["P1", "P2", "P3", "Promedio"]);
    sheet.write_row(FIRST - 1, GRADE + 1, ["Examen", "N. Final"]).unwrap();
    for row in FIRST..FIRST + STUDENTS {
        let formula = format!(r#"IF(G{0}="","",F{0}*0.6+G{0}*0.4)"#, row + 1);
        sheet.write(row, GRADE + 2, Formula::new(formula).set_result(" ")).unwrap();
    }
    ran(&mut book, &[]).refused(&["Reported grade: N. Final"]);
}

#[test]
fn a_share_of_the_activities_done_is_no_grade_although_it_reads_more_marks() {
    let counted = |sheet: &mut Worksheet| {
        sheet.write_row(FIRST - 1, GRADE + 1, ["Foro", "Repaso", "% realizadas"]).unwrap();
        for row in FIRST..FIRST + STUDENTS {
            let own = [marks(row)[1], marks(row)[0]];
            sheet.write_row(row, GRADE + 1, own).unwrap();
            let passed = marks(row).iter().chain(&own).map(|mark| f64::from(u8::from(*mark > 60.0))).sum::<f64>();
            compute(sheet, (row, GRADE + 3), r#"(COUNTIF(C#:E#,">60")+COUNTIF(G#:H#,">60"))*20"#, passed * 20.0);
        }
    };
    audit(USUAL, STUDENTS, counted);
}

#[test]
fn a_register_of_attendance_is_no_group() {
    for (name, titles) in
        [("Hoja2", ["Asistencias", "Faltas", "Clases", "Total"]), ("Faltas", ["Marzo", "Abril", "Mayo", "Total"])]
    {
        let mut book = Workbook::new();
        add_class(&mut book, "Notas", ["Taller", "Parcial", "Examen", "Promedio"]);
        add_class(&mut book, name, titles).write(5, GRADE, 99).unwrap();
        run(&mut book).finds(STUDENTS.into(), &[]).says(&format!("sheet “{name}”: the sheet was set aside"));
    }
}

/// Types the usual grade in place of each student's last mark, as if copied from another sheet.
fn count_copied_grades(sheet: &mut Worksheet) {
    for row in FIRST..FIRST + STUDENTS {
        let ([one, other, _], copied) = (marks(row), weighed(row, [2.0, 3.0, 5.0]));
        sheet.write(row, 4, copied).unwrap();
        compute(sheet, (row, GRADE), USUAL, 0.2 * one + 0.3 * other + 0.5 * copied);
    }
}

/// Gives each student the marks and the grade of the row that is `factor` times as far down.
fn change_marks(sheet: &mut Worksheet, factor: u32) {
    for row in FIRST..FIRST + STUDENTS {
        sheet.write_row(row, 2, marks(row * factor)).unwrap();
        compute(sheet, (row, GRADE), USUAL, weighed(row * factor, [2.0, 3.0, 5.0]));
    }
}

#[test]
fn a_sheet_whose_grades_were_copied_into_a_mark_of_another_is_set_aside() {
    let mut book = Workbook::new();
    add_class(&mut book, "Rúbrica", ["Diseño", "Código fuente", "Defensa", "Total"]);
    count_copied_grades(add_class(&mut book, "Curso", ["Foro", "Ensayo", "Prototipo", "Promedio"]));
    for audited in [run(&mut book), adopted(&mut book)] {
        audited.finds(STUDENTS.into(), &[]).says("sheet “Rúbrica”: the sheet was set aside");
    }
}

#[test]
fn a_rubric_is_set_aside_whatever_it_calls_its_total_and_a_subject_is_not() {
    let groups = |marks_of_part: [&str; 3], marks_of_whole: [&str; 3]| {
        let mut book = Workbook::new();
        add_class(&mut book, "Física", [marks_of_part[0], marks_of_part[1], marks_of_part[2], "Nota final"]);
        let whole =
            add_class(&mut book, "Resumen", [marks_of_whole[0], marks_of_whole[1], marks_of_whole[2], "Nota final"]);
        count_copied_grades(whole);
        run(&mut book).groups.len()
    };
    assert_eq!(groups(["Diseño", "Formato", "Defensa"], ["Parcial 1", "Parcial 2", "Prototipo"]), 1);
    assert_eq!(groups(["Parcial 1", "Parcial 2", "Prototipo"], ["Lengua", "Historia", "Física"]), 2);
}

#[test]
fn another_subject_or_group_is_checked_although_its_grade_is_less_surely_titled() {
    let groups = |name: Option<&str>, titles: [&str; 4], shift: u32| {
        let mut book = Workbook::new();
        add_class(&mut book, "Mañana", ["Taller", "Parcial", "Examen", "Nota final"]);
        let other = add_class(&mut book, "Tarde", titles);
        change_marks(other, shift);
        for row in FIRST..FIRST + STUDENTS {
            name.into_iter().for_each(|name| _ = other.write(row, 1, format!("{name}{}", "s".repeat(row as usize))));
        }
        run(&mut book).groups.len()
    };
    let exams = ["Taller", "Parcial", "Examen", "Promedio"];
    assert_eq!([groups(None, exams, 7), groups(None, exams, 1)], [2, 1], "another subject, and then scratch work");
    assert_eq!(groups(Some("Luis Roja"), ["Foro", "Ensayo", "Oral", "Promedio"], 7), 2, "others with the same ids");
}

#[test]
fn a_typed_rounding_of_the_final_grade_is_the_reported_one_and_an_adjustment_by_hand_is_not() {
    let with = |title: &str| {
        let mut book = Workbook::new();
        let sheet = add_class(&mut book, "Notas", ["Taller", "Parcial", "Examen", "Nota final"]);
        sheet.write(FIRST - 1, 6, title).unwrap();
        for row in FIRST..FIRST + STUDENTS {
            sheet.write(row, 6, if row == 5 { 97.0 } else { weighed(row, [2.0, 3.0, 5.0]).round() }).unwrap();
        }
        run(&mut book)
    };
    with("Redondeo").finds(STUDENTS.into(), &["C2185"]).says("Reported grade: Redondeo");
    with("Nota ajustada").finds(STUDENTS.into(), &[]).says("“Nota ajustada” has another grade for this student");
}

#[test]
fn a_formula_that_only_rounds_a_typed_grade_is_checked_against_the_marks() {
    for title in ["Redondeada", "Oficial", "Acta"] {
        let mut book = Workbook::new();
        let sheet =
            add_class(&mut book, "Notas", ["Taller (20%)", "Parcial (30%)", "Examen final (50%)", "Nota final"]);
        sheet.write(FIRST - 1, 6, title).unwrap();
        for row in FIRST..FIRST + STUDENTS {
            let grade = weighed(row, [2.0, 3.0, 5.0]) + if row == 5 { 9.0 } else { 0.0 };
            sheet.write(row, GRADE, grade).unwrap();
            compute(sheet, (row, 6), "ROUND(F#,0)", grade.round());
        }
        run(&mut book).finds(STUDENTS.into(), &["C2185"]);
    }
}

#[test]
fn a_backup_with_other_marks_is_set_aside() {
    let mut book = Workbook::new();
    add_class(&mut book, "Notas", ["Taller", "Parcial", "Examen", "Nota final"]);
    change_marks(add_class(&mut book, "Respaldo", ["Taller", "Parcial", "Examen", "Total"]), 7);
    run(&mut book).finds(STUDENTS.into(), &[]).says("sheet “Respaldo”: the sheet was set aside");
}

#[test]
fn a_grade_that_alone_has_or_lacks_the_format_of_a_percentage_is_right() {
    for are_percentages in [true, false] {
        let mut book = Workbook::new();
        let sheet = add_class(&mut book, "Notas", ["Taller", "Parcial", "Examen", "Nota final"]);
        let divisor = if are_percentages { 100.0 } else { 1.0 };
        for row in FIRST..FIRST + STUDENTS {
            compute(sheet, (row, GRADE), &format!("({USUAL})/{divisor}"), weighed(row, [2.0, 3.0, 5.0]) / divisor);
            if are_percentages != (row == 5) {
                sheet.set_cell_format(row, GRADE, &Format::new().set_num_format("0.0%")).unwrap();
            }
        }
        run(&mut book).finds(STUDENTS.into(), &[]).checks(STUDENTS.into());
    }
}

#[test]
fn means_beside_a_mark_for_attendance_are_a_course() {
    let mut book = Workbook::new();
    add_class(&mut book, "Notas", ["Promedio 1", "Promedio 2", "Asistencia", "Promedio"]).write(5, GRADE, 99).unwrap();
    run(&mut book).finds(STUDENTS.into(), &["C2185"]);
}
