//! Which rows are students.

use super::*;

#[test]
fn rows_of_statistics_are_told_by_their_figures_and_the_best_student_is_not_one() {
    let class = sheet_of("P1,P2,P3,Nota final", 100, |marks| [&marks[..], &[mean(&marks)]].concat());
    let column = |at: usize| class.lines().skip(1).map(move |line| line.split(',').nth(at).unwrap().parse().unwrap());
    let row = |label: &str, pick: fn(f64, f64) -> f64| {
        format!("{label}{}\n", (1..5).map(|at| format!(",{}", column(at).reduce(pick).unwrap())).collect::<String>())
    };
    let name = |(at, line): (usize, &str)| {
        format!("Ana Mo{}{},{}\n", ["", "ra"][at % 2], "s".repeat(at), line.split_once(',').unwrap().1)
    };
    let named =
        format!("Nombre,P1,P2,P3,Nota final\n{}", class.lines().skip(1).enumerate().map(name).collect::<String>());
    let (best, worst) = (row("Lo Mejor", f64::max), row("Lo Peor", f64::min));
    Audited::of(run(&format!("{named}{best}{worst}"))).finds(STUDENTS, &[]);
    assert_eq!(Audited::of(run(&format!("{named}{best}"))).groups[0]["students"], STUDENTS + 1);
}

#[test]
fn a_table_that_is_cut_in_two_over_several_pages_is_refused() {
    let gradebook = class(32, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.0);
    let paged = gradebook.replace("C2740", &format!("{TITLES}\nC2740"));
    Audited::of(run(&paged)).finds(STUDENTS, &[]);
    run(&paged.repeat(2)).refused(&["line 43: the same students come again"]);
}

#[test]
fn with_no_titles_the_first_row_is_a_student_too() {
    let gradebook = class(60, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.43);
    Audited::of(run(&gradebook.lines().skip(6).collect::<Vec<_>>().join("\n"))).finds(STUDENTS - 5, &["C2185"]);
}

#[test]
fn a_log_of_every_quiz_is_set_aside_and_a_repeated_header_is_no_student() {
    let gradebook = class(90, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.0);
    let name =
        |student: usize| format!("Ana {}{}", ["Mo", "Pa", "Ru", "So", "Ve"][student % 5], "az".repeat(1 + student / 5));
    let (mut book, titles) = (Workbook::new(), TITLES.replace("Código", "Nombre"));
    let sheet = book.add_worksheet().set_name("Notas").unwrap();
    sheet.write_row(0, 0, titles.split(',')).unwrap();
    sheet.write_row(21, 0, titles.replace("Quiz", "Control").split(',')).unwrap();
    for (student, line) in gradebook.lines().skip(1).enumerate() {
        let row = student as u32 + if student < 20 { 1 } else { 2 };
        sheet.write(row, 0, name(student)).unwrap();
        sheet.write_row(row, 1, line.split(',').skip(1).map(|it| it.parse::<f64>().unwrap())).unwrap();
    }
    let log = book.add_worksheet().set_name("Quices").unwrap();
    log.write_row(0, 0, ["Alumno", "Puntos", "Nota final"]).unwrap();
    for row in 1..=120_u32 {
        let (points, out_of) = (row * 7 % 11, if row > 100 { 10 } else { 20 });
        let grade = Formula::new(format!("B{}/{out_of}", row + 1))
            .set_result((f64::from(points) / f64::from(out_of)).to_string());
        log.write(row, 0, name(row as usize % 20) + " Gil")
            .unwrap()
            .write(row, 1, points)
            .unwrap()
            .write(row, 2, grade)
            .unwrap();
    }
    let desk = Desk::new();
    let ran = ventanilla(&["grades", "--format", "json", &desk.file("a.xlsx", book.save_to_buffer().unwrap())], "");
    Audited::of(ran).finds(STUDENTS, &[]).says("lists each student several times");
}

#[test]
fn a_repeated_header_that_gives_a_column_another_meaning_is_refused() {
    let first = weighed_otherwise([2.0, 2.0, 6.0]);
    for header in [
        "Parcial 3 (60%),Parcial 2 (20%),Parcial 1 (20%),Nota final",
        "Parcial 1 (30%),Parcial 2 (30%),Parcial 3 (40%),Nota final",
        "Parcial 1,Parcial 2,Parcial 3,Nota final\nPonderación,30%,30%,40%",
    ] {
        run(&format!("Grupo 1\n{first}Grupo 2\nCódigo,{header}\nC9001,4,3,2,3.40\n"))
            .refused(&["cell B4", "the header is repeated with"]);
    }
}

/// A class that goes by name alone, in which Ana Vega's grade is wrong, and then these rows.
fn named_class(rows: &str) -> Audited {
    let graded = sheet_of("Taller,Quiz,Parcial,Nota", 70, |[a, b, c]| vec![a, b, c, 0.3 * a + 0.2 * b + 0.5 * c]);
    let row = |(line, at): (&str, u8)| {
        format!("Luis Mor{}{},{}\n", char::from(b'a' + at % 26), char::from(b'a' + at / 26), &line[6..])
    };
    let class: String = graded.lines().skip(1).zip(0..).map(row).collect();
    Audited::of(run(&format!("Nombre,Taller,Quiz,Parcial,Nota\nAna Vega,50,50,50,58\n{class}{rows}\n")))
}

#[test]
fn a_footer_is_neither_a_student_nor_the_weights() {
    for footer in [
        "Moda,54,41,60,44",
        "% Aprobación,95,80,75,90",
        "Alumnos Reprobados,3,1,6,3",
        "Mínima aprobatoria,4,4,4,4",
        "Cuartil 3,60,61,58,63",
        "\nNotas Rojas,12,3,9,4",
        ",3,1,6,3",
    ] {
        let audited = named_class(footer).finds(STUDENTS + 1, &["Ana Vega"]);
        assert_eq!(audited.groups[0]["method"]["source"], "fitted", "{footer}");
    }
    named_class("Luis Peso Mayor,7,8,6,6.7").finds(STUDENTS + 2, &["Ana Vega"]);
    assert_eq!(named_class("Pesos,3,2,5,").finds(STUDENTS + 1, &["Ana Vega"]).groups[0]["method"]["source"], "stated");
}

#[test]
fn a_late_student_is_checked_after_an_empty_row_and_with_a_name_like_a_label() {
    let class = sheet_of("Taller,Quiz,Parcial,Nota", 70, |it| [&it[..], &[mean(&it)]].concat());
    let class = class.replacen("Código,", "Código,Nombre,", 1).replace("\nC", "\n#");
    let row = |line: &str| {
        line.strip_prefix('#').map_or(format!("{line}\n"), |it| format!("C{},Luis Mora,{}\n", &it[..4], &it[5..]))
    };
    let class: String = class.lines().map(row).collect();
    Audited::of(run(&format!("{class}\n,Camilo Zapata,50,50,50,64\n"))).finds(STUDENTS + 1, &["Camilo Zapata"]);
    Audited::of(run(&format!("{class}C9999,Máximo Mayor,50,50,50,64\n"))).finds(STUDENTS + 1, &["C9999"]);
}

#[test]
fn a_courses_details_are_not_the_titles_and_a_count_of_passes_is_no_student() {
    let class = sheet_of("Foro,Ensayo,Oral,Total", 90, |it| [&it[..], &[it.iter().sum()]].concat());
    let titled = format!("Curso: Cálculo,,Semestre: segundo\n\n{}", class.replace("Código", "Quién"));
    Audited::of(run(&titled)).finds(STUDENTS, &[]).says("Reported grade: Total");
    let named: String = class
        .lines()
        .skip(1)
        .zip('a'..)
        .map(|(row, at)| format!("Mora{},{}\n", u32::from(at) % 2, &row[1..]))
        .collect();
    let counted = format!("Apellido,Código,Foro,Ensayo,Oral,Total\n{named}\nAprobados,1200\nReprobados,3000\n");
    Audited::of(run(&counted.replace("Mora0", "Mora").replace("Mora1", "Rojas"))).finds(STUDENTS, &[]);
}
