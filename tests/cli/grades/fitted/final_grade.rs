//! Which column is the final grade, and which are its marks.

use super::*;

#[test]
fn the_final_grade_is_told_from_its_copies_from_subtotals_and_with_no_titles() {
    let gradebook = class(30, |quizzes, exams, _| quizzes.iter().sum::<f64>() + exams[0] + exams[1], 5.0, 0.0);
    let with = |titles: &str, last: &dyn Fn(&[f64]) -> String| {
        let row = |line: &str| {
            let (id, figures) = line.split_once(',').unwrap();
            let figures: Vec<f64> = figures.split(',').map(|it| it.parse().unwrap()).collect();
            let marks: String = figures[..7].iter().map(|mark| format!("{mark},")).collect();
            format!("{}{marks}{}\n", if titles.is_empty() { String::new() } else { format!("{id},") }, last(&figures))
        };
        run(&format!("{titles}{}", gradebook.lines().skip(1).map(row).collect::<String>()))
    };
    let marks = TITLES.strip_suffix("Bono,Nota final").unwrap();

    let rescaled = with(&format!("{marks}Total,Total /5\n"), &|it| format!("{},{:.2}", it[8], it[8] / 7.0));
    Audited::of(rescaled).finds(STUDENTS, &[]).says("Reported grade: Total /5");
    Audited::of(with("", &|it| it[8].to_string())).finds(STUDENTS, &[]);
    let subtotal = with(&format!("{marks}Total quizzes\n"), &|it| format!("{:.1}", it[..5].iter().sum::<f64>()));
    subtotal.refused(&["the sheet has no final grade"]);
}

#[test]
fn a_total_is_not_audited_in_place_of_the_grade_that_follows_from_it() {
    let with_grade = |title: &str, grade: fn(f64) -> f64| {
        let row = |(at, line): (usize, &str)| {
            let total: f64 = line.rsplit(',').next().unwrap().parse().unwrap();
            format!("{line},{:.2}\n", grade(total) + if at == 5 { 0.43 } else { 0.0 })
        };
        let totals = class(50, |quizzes, exams, _| quizzes.iter().sum::<f64>() + exams[0] + exams[1], 5.0, 0.0);
        let rows: String = totals.lines().skip(1).enumerate().map(row).collect();
        run(&format!("{},{title}\n{rows}", TITLES.replace("Nota final", "Total")))
    };
    Audited::of(with_grade("%", |total| total / 0.35)).finds(STUDENTS, &["C2185"]);
    with_grade("Nota", |total| if total < 21.0 { 1.0 + total / 7.0 } else { 4.0 + (total - 21.0) * 3.0 / 7.0 })
        .refused(&["the method cannot be told"]);
}

#[test]
fn a_curved_grade_is_fitted_from_the_marks_and_not_from_the_raw_grade() {
    let raw = class(51, |quizzes, exams, _| 0.4 * mean(quizzes) + 0.6 * mean(&exams), 5.0, 0.0);
    let row = |(at, line): (usize, &str)| {
        let grade: f64 = line.rsplit(',').next().unwrap().parse().unwrap();
        format!("{line},{:.2}\n", grade + if at == 5 { 0.73 } else { 0.3 })
    };
    let rows: String = raw.lines().skip(1).enumerate().map(row).collect();
    let audited = Audited::of(run(&format!("{},wCurve\n{rows}", TITLES.replace("Nota final", "Raw Grade"))));
    audited.finds(STUDENTS, &["C2185"]).says("Reported grade: wCurve");
}

#[test]
fn a_mark_is_never_worked_back_from_the_totals_after_it() {
    let sheet = sheet_of("Diseño,Código limpio,Resultados,Total,Total/5", 10, |[design, code, results]| {
        vec![design, code, results, design + code + results, (design + code + results) / 6.0]
    });
    Audited::of(run(&sheet)).finds(STUDENTS, &[]).says("Reported grade: Total");
}

#[test]
fn a_grade_is_preferred_to_a_total_of_points_or_of_absences() {
    let mean_of = |marks: [f64; 3]| [&marks[..], &[mean(&marks)]].concat();
    let points = sheet_of("P1,P2,P3,Promedio,Total", 100, |marks| [mean_of(marks), vec![marks.iter().sum()]].concat());
    let absences = sheet_of("P1,P2,P3,Promedio,Feb,Mar,Abr,May,Jun,Total", 100, |marks| {
        let months = [marks[0] % 4.0, marks[1] % 3.0, marks[2] % 4.0, marks[0] % 3.0, marks[1] % 2.0];
        [&mean_of(marks), &months[..], &[months.iter().sum()]].concat()
    });
    let scaled = sheet_of("P1,P2,P3,Total,Promedio", 20, |marks| {
        [&marks[..], &[marks.iter().sum(), mean(&marks).round()]].concat()
    });
    for sheet in [points, absences, scaled] {
        Audited::of(run(&sheet)).finds(STUDENTS, &[]).says("Reported grade: Promedio");
    }
}

#[test]
fn grades_without_their_marks_are_refused_as_such() {
    run(&sheet_of("Definitiva", 50, |marks| vec![marks[0] / 10.0])).refused(&["no marks to check them against"]);
}

#[test]
fn a_grade_is_not_fitted_to_a_capped_copy_or_to_one_mark_on_several_scales() {
    let capped = sheet_of("Tarea 1,Tarea 2,Tarea 3,Acumulado,Definitiva", 120, |[one, two, three]| {
        let total = (one * 0.31 + two.max(three) * 0.83).round();
        vec![one, two, three, total, (total / 20.0).min(5.0)]
    });
    run(&capped).refused(&["the method cannot be told"]);
    let one_mark = sheet_of("Puntos,Sobre 10,Sobre 20,Nota final", 80, |[points, ..]| {
        vec![points, points / 8.0, points / 4.0, (points / 6.0).round().min(10.0)]
    });
    run(&one_mark).refused(&["the method cannot be told"]);
}

#[test]
fn a_sheet_that_lists_the_final_grades_again_names_those_that_differ() {
    let gradebook = class(70, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.0);
    let sheet = |name: &str, text: &str, kept: &[usize]| {
        let mut rows =
            text.lines().map(|line| Vec::from_iter(kept.iter().map(|&at| line.split(',').nth(at).unwrap().to_owned())));
        let cell = |text: String| text.parse().map_or(Cell::from(text.clone()), Cell::Number);
        Listing {
            name: name.to_owned(),
            header: rows.next().unwrap(),
            rows: rows.map(|row| row.into_iter().map(cell).collect()).collect(),
        }
    };
    let copied = class(70, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.43);
    let book =
        workbook(&[sheet("Notas", &gradebook, &Vec::from_iter(0..10)), sheet("Acta", &copied, &[0, 9])]).unwrap();
    let desk = Desk::new();
    let ran = ventanilla(&["grades", "--format", "json", &desk.file("a.xlsx", book)], "");
    Audited::of(ran).finds(STUDENTS, &[]).says("cell B7: this sheet repeats the final grades");
}

#[test]
fn a_grade_called_like_its_marks_is_no_subtotal() {
    let sheet = weighed_otherwise([2.0, 3.0, 5.0]);
    let row = |(at, line): (usize, &str)| line.replacen(',', &format!(",{},", 80 + at * 7 % 20), 1) + "\n";
    let rows = String::from_iter(sheet.lines().skip(1).enumerate().map(row));
    Audited::of(run(&format!("Código,Asistencia,Nota 1,Nota 2,Nota 3,Nota\n{rows}"))).finds(STUDENTS, &[]);
}

#[test]
fn a_conduct_mark_with_few_values_does_not_follow_from_a_large_class_s_mean() {
    let mut rng = Rng::with_seed(3);
    let row = |student: u32| {
        let marks = [(); 3].map(|()| f64::from(rng.u8(40..=100)));
        format!(
            "C{},{},{},{},{:.1},{}\n",
            2000 + student * 7,
            marks[0],
            marks[1],
            marks[2],
            mean(&marks),
            rng.u8(4..=10)
        )
    };
    let gradebook = format!("Código,P1,P2,P3,Promedio,Nota conducta\n{}", (0..100).map(row).collect::<String>());
    Audited::of(run(&gradebook)).finds(100, &[]).says("Reported grade: Promedio");
}

#[test]
fn a_mean_gives_way_to_the_one_that_counts_a_second_exam() {
    let mut rng = Rng::with_seed(48);
    let row = |student: u64| {
        let [one, other, second] = [(); 3].map(|()| f64::from(rng.u8(10..=100)));
        let (mean, sits) = (one.midpoint(other), student.is_multiple_of(3));
        let (second, grade) = if sits { (second.to_string(), mean.midpoint(second)) } else { (String::new(), mean) };
        format!("C{},{one},{other},{mean},{second},{grade}\n", 2000 + 37 * student)
    };
    let gradebook = format!("Código,P1,P2,MediaParc,Final,MediaF\n{}", (0..STUDENTS).map(row).collect::<String>());
    Audited::of(run(&gradebook)).finds(STUDENTS, &[]).checks(STUDENTS).says("Reported grade: MediaF");
}
