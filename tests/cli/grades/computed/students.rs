//! Which rows are students, and of which group.

use super::*;

#[test]
fn a_nameless_row_with_some_of_the_maxima_is_no_student() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Código", "Quiz 1", "Quiz 2", "Taller", "Parcial", "Examen", "Quices", "Nota"]).unwrap();
    for row in 1..=STUDENTS + 1 {
        let marks = if row > STUDENTS { [100.0; 3] } else { marks(row) };
        if row > STUDENTS {
            sheet.write(row, 6, 100).unwrap();
        } else {
            sheet.write(row, 0, 1000 + row).unwrap().write_row(row, 1, [marks[1], marks[0]]).unwrap();
            compute(sheet, (row, 6), "(B#+C#)/2", (marks[0] + marks[1]) / 2.0);
        }
        sheet.write_row(row, 3, marks).unwrap();
        compute(sheet, (row, 7), "SUM(D#:G#)/4", (marks.iter().sum::<f64>() + (marks[0] + marks[1]) / 2.0) / 4.0);
    }
    run(&mut book).finds(STUDENTS.into(), &[]).says("row 14: this row holds figures but no id or name");
}

#[test]
fn deadlines_and_trials_below_the_class_are_no_students() {
    audit(USUAL, STUDENTS, |sheet| {
        let (row, day) = (FIRST + STUDENTS, ExcelDateTime::from_ymd(2026, 3, 2).unwrap());
        sheet.write(row, 1, "Entregar antes").unwrap();
        for column in 2..GRADE {
            sheet.write_with_format(row, column, &day, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
        }
        compute(sheet, (row, GRADE), USUAL, 46083.0);
    });
    audit(USUAL, STUDENTS, |sheet| {
        sheet.write(18, 1, "si Ana saca 90").unwrap().write_row(18, 2, [50, 60, 90]).unwrap();
        compute(sheet, (18, GRADE), "C#*0.4+D#*0.1+E#*0.5", 71.0);
    });
}

#[test]
fn any_title_over_a_repeated_header_names_a_group_with_its_own_method() {
    let audited = audit(USUAL, 2 * STUDENTS, |sheet| {
        sheet.write(0, 0, "2º ESO A").unwrap().write_column(15, 0, ["2º ESO B", "Profesora: Eva Paz"]).unwrap();
        write_class(sheet, 18, "C#*0.4+D#*0.4+E#*0.2", [4.0, 4.0, 2.0]);
    });
    assert_eq!(Vec::from_iter(audited.groups.iter().map(|it| &it["group"])), ["2º ESO A", "2º ESO B"]);
}

#[test]
fn a_few_students_with_more_marks_are_still_rows() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    let mark = |row: u32, column: u16| f64::from((row * 7 + u32::from(column).pow(2) * row) % 11);
    sheet.write_row(0, 0, ["Nombre", "T1", "T2", "T3", "T4", "T5", "T6", "T7", "T8", "Cal"]).unwrap();
    sheet.write_column(1, 0, ["Ana Mora", "Luis Soto", "Eva Ruiz", "Juan Paz", "Promedio"]).unwrap();
    for row in 1..=4 {
        sheet.write_row(row, 1, (1..=8).map(|column| mark(row, column))).unwrap();
        compute(sheet, (row, 9), "SUM(B#:I#)", (1..=8).map(|column| mark(row, column)).sum());
    }
    for (column, letter) in (1..=8).zip('B'..) {
        let mean = (1..=4).map(|row| mark(row, column)).sum::<f64>() / 4.0;
        compute(sheet, (5, column), &format!("AVERAGE({letter}2:{letter}5)"), mean);
    }
    sheet.write(2, 9, 79).unwrap();
    run(&mut book).finds(4, &["Luis Soto"]);
}

#[test]
fn neither_a_teachers_line_nor_a_student_who_left_names_a_group() {
    let groups = |lines: &[(u32, u16, &str)]| {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        [3, 18].into_iter().for_each(|first| write_class(sheet, first, USUAL, [2.0, 3.0, 5.0]));
        for &(row, column, text) in lines {
            sheet.write(row, column, text).unwrap();
        }
        Vec::from_iter(run(&mut book).groups.iter().map(|group| group["group"].as_str().unwrap().to_owned()))
    };
    let titled = [(0, 0, "Profesora: Eva"), (1, 0, "2º ESO A"), (15, 0, "Profesora: Eva"), (16, 0, "2º ESO B")];
    assert_eq!(groups(&titled), ["2º ESO A", "2º ESO B"]);
    assert_eq!(groups(&[(1, 0, "Física"), (15, 1, "Luis Soto")]).len(), 1);
}

#[test]
fn no_group_is_set_aside_for_having_several_rows_a_student_when_all_have() {
    let mut book = Workbook::new();
    for (group, first) in [("Grupo A", 2), ("Grupo B", 40)] {
        let sheet = book.add_worksheet().set_name(group).unwrap();
        write_class(sheet, first, USUAL, [2.0, 3.0, 5.0]);
        sheet.write(first - 1, GRADE, "Nota final").unwrap().clear_cell(first - 1, 0);
        for row in first..first + STUDENTS {
            sheet
                .clear_cell(row, 0)
                .write(row, 1, format!("Ana Mor{}", "a".repeat((first + row % 4) as usize)))
                .unwrap();
        }
    }
    let desk = Desk::new();
    let ran = ventanilla(&["grades", &desk.file("a.xlsx", book.save_to_buffer().unwrap())], "");
    assert!(ran.stderr.contains("Grupo B") && !ran.stderr.contains("set aside"), "{}", ran.stderr);
}

fn refuse(mut book: Workbook, cause: &str) {
    ran(&mut book, &[]).refused(&[cause]);
}

#[test]
fn a_table_that_is_cut_in_two_is_refused() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for first in [FIRST, FIRST + STUDENTS + 3] {
        write_class(sheet, first, USUAL, [2.0, 3.0, 5.0]);
        for (at, letter) in (0..STUDENTS).zip('a'..) {
            sheet.write_row(first + at, 0, [format!("C{}", 2000 + 37 * at), format!("Ana Mor{letter}")]).unwrap();
        }
    }
    refuse(book, "the same students come again under this header");
}

#[test]
fn a_row_of_class_averages_does_not_turn_the_exams_into_students() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Nome", "Prova 1", "Prova 2", "Prova 3", "Média"]).unwrap();
    for (row, letter) in (1..=STUDENTS).zip('a'..) {
        sheet.write(row, 0, format!("Ana Mor{letter}")).unwrap();
        sheet.write_row(row, 1, marks(row)[..2].to_vec()).unwrap();
    }
    sheet.write(STUDENTS + 2, 0, "Média").unwrap();
    for (at, letter) in [(0, 'B'), (1, 'C')] {
        let mean = (1..=STUDENTS).map(|row| marks(row)[at]).sum::<f64>() / f64::from(STUDENTS);
        compute(sheet, (STUDENTS + 2, 1 + at as u16), &format!("AVERAGE({letter}2:{letter}13)"), mean);
    }
    refuse(book, "no final grade");
}

#[test]
fn a_last_student_with_no_id_is_checked_and_a_row_that_may_be_one_is_not_passed_over() {
    let with = |name: &str, figures: [f64; 4]| {
        let mut book = Workbook::new();
        let sheet = add_class(&mut book, "Notas", ["Taller", "Parcial", "Examen", "Nota final"]);
        sheet.write(FIRST + STUDENTS, 1, name).unwrap().write_row(FIRST + STUDENTS, 2, figures).unwrap();
        book
    };
    run(&mut with("Puntaje Máximo Alcanzable", [100.0, 100.0, 100.0, 300.0])).finds(12, &[]);
    run(&mut with("", [30.0, 30.0, 40.0, 100.0])).finds(12, &[]);
    run(&mut with("Máximo Solano Ruiz", [100.0, 100.0, 100.0, 90.0])).finds(13, &["Máximo Solano Ruiz"]);

    let verdict = |mut book: Workbook| {
        let desk = Desk::new();
        ventanilla(&["grades", "--format", "table", &desk.file("a.xlsx", book.save_to_buffer().unwrap())], "").answer()
    };
    assert!(verdict(with("", [69.0, 77.0, 84.0, 50.0])).contains("with warnings"));
    assert!(!verdict(with("Máximo", [100.0; 4])).contains("with warnings"));
}

#[test]
fn two_hundred_groups_in_sheets_of_their_own_are_within_the_budget() {
    let mut book = Workbook::new();
    for group in 0..200 {
        let sheet = book.add_worksheet().set_name(format!("Grupo {group}")).unwrap();
        for block in 0..4 {
            write_class(sheet, FIRST + (group * 4 + 3 - block) * STUDENTS, USUAL, [2.0, 3.0, 5.0]);
        }
    }
    assert_eq!(run(&mut book).groups.len(), 200);
}

#[test]
fn a_count_of_each_grade_under_the_marks_holds_no_students() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    write_class(sheet, FIRST, USUAL, [2.0, 3.0, 5.0]);
    (FIRST - 1..FIRST + STUDENTS).for_each(|row| _ = sheet.clear_cell(row, 1));
    for (row, grade) in (FIRST + STUDENTS + 3..).zip((10..100).step_by(10)) {
        sheet.write(row, 2, grade).unwrap();
        compute(sheet, (row, 3), "COUNTIF($F$3:$F$14,C#)", 0.0);
    }
    run(&mut book).finds(STUDENTS.into(), &[]);
}
