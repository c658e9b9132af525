//! Sheets of values alone, whose method has to be fitted: seeded classes, graded by a naive model.

mod exceptions;
mod final_grade;
mod students;

use fastrand::Rng;
use rust_xlsxwriter::{Formula, Workbook};
use ventanilla_files::export::{Cell, Listing, workbook};

use super::cases::Audited;
use super::{Desk, with_policy};
use crate::run::{Ran, ventanilla};

const STUDENTS: u64 = 40;
const TITLES: &str = "Código,Quiz 1,Quiz 2,Quiz 3,Quiz 4,Quiz 5,Parcial 1,Parcial 2,Bono,Nota final";

/// Takes the quizzes from the lowest, the two exams and the bonus. All are out of 5.
type Method = fn(&[f64], [f64; 2], f64) -> f64;

fn mean(marks: &[f64]) -> f64 {
    marks.iter().sum::<f64>() / marks.len() as f64
}

/// The exams are written out of `exam_top`. With `slip`, the grade of C2185 is that much higher.
fn class(seed: u64, method: Method, exam_top: f64, slip: f64) -> String {
    let mut rng = Rng::with_seed(seed);
    let row = |student: u64| {
        let marks = [(); 7].map(|()| f64::from(rng.u8(15..=45)) / 10.0);
        let (mut quizzes, exams, bonus) = (marks[..5].to_vec(), [marks[5], marks[6]], f64::from(rng.u8(..5)) / 10.0);
        let written = [&quizzes[..], &exams.map(|exam| exam * exam_top / 5.0), &[bonus]].concat();
        quizzes.sort_by(f64::total_cmp);
        let grade = method(&quizzes, exams, bonus) + if student == 5 { slip } else { 0.0 };
        let written: String = written.iter().map(|mark| format!("{mark:.1},")).collect();
        format!("C{},{written}{:.2}\n", 2000 + 37 * student, grade + 1e-9)
    };
    format!("{TITLES}\n{}", (0..STUDENTS).map(row).collect::<String>())
}

fn run(gradebook: &str) -> Ran {
    ventanilla(&["grades", "--format", "json"], gradebook)
}

#[test]
fn a_usual_method_is_fitted_and_its_one_wrong_grade_is_found() {
    let methods: [(Method, f64); 5] = [
        (|quizzes, exams, _| 0.5 * mean(&quizzes[1..4]) + 0.5 * mean(&exams), 5.0),
        (|quizzes, exams, _| 0.3 * mean(quizzes) + 0.7 * mean(&exams), 100.0),
        (|quizzes, exams, bonus| 0.4 * mean(quizzes) + 0.6 * mean(&exams) + bonus, 100.0),
        (|quizzes, exams, _| 0.4 * mean(quizzes) + 0.6 * mean(&exams) + 0.25, 5.0),
        (|quizzes, exams, _| (quizzes.iter().sum::<f64>() + exams[0] + exams[1]) / 6.5, 5.0),
    ];
    for (seed, (method, exam_top)) in (0..).zip(methods) {
        for (slip, wrong) in [(0.0, &[][..]), (0.43, &["C2185"])] {
            let audited = Audited::of(run(&class(seed, method, exam_top, slip))).finds(STUDENTS, wrong);
            assert_eq!(audited.groups[0]["checked"], STUDENTS, "method {seed}");
        }
    }
}

#[test]
fn a_method_that_cannot_be_fitted_is_refused_and_accuses_nobody() {
    let methods: [Method; 3] = [
        |quizzes, [one, other], _| 0.4 * mean(quizzes) + 0.4 * one.max(other) + 0.2 * one.min(other),
        |quizzes, exams, _| (2.5 * (mean(quizzes) + mean(&exams))).sqrt(),
        |quizzes, exams, _| match (mean(quizzes) + mean(&exams)) / 10.0 {
            share @ ..0.6 => 1.0 + 5.0 * share,
            share => 4.0 + 7.5 * (share - 0.6),
        },
    ];
    for (seed, method) in (10..).zip(methods) {
        run(&class(seed, method, 5.0, 0.0)).refused(&["the method cannot be told"]);
    }
}

#[test]
fn stated_weights_hold_for_marks_on_two_scales() {
    let rows = [(2.9, 70.5), (5.0, 93.1), (4.3, 92.0), (3.9, 90.7), (2.7, 99.8), (2.0, 85.0), (2.2, 79.0), (4.9, 93.9)];
    let row = |(at, (quiz, task)): (usize, (f64, f64))| {
        format!("C{}7,{quiz},{task},{:.3}\n", 200 + at, 0.3 * quiz + 0.035 * task)
    };
    let rows: String = rows.into_iter().enumerate().map(row).collect();
    let audited = Audited::of(run(&format!("Código,Quices (30%),Talleres (70%),Final\n{rows}"))).finds(8, &[]);
    assert_eq!((&audited.groups[0]["method"]["source"], &audited.groups[0]["checked"]), (&"stated".into(), &8.into()));
}

#[test]
fn a_sum_is_fitted_although_it_has_few_different_totals() {
    let mut rng = Rng::with_seed(42);
    let row = |student: u64| {
        let points = [(); 5].map(|()| rng.u8(..=2));
        let total = points.iter().sum::<u8>() + [(3, 2), (9, 3)].iter().find(|it| it.0 == student).map_or(0, |it| it.1);
        format!("C{},{}{total}\n", 2000 + 37 * student, points.map(|it| format!("{it},")).concat())
    };
    let gradebook = format!("ID,p1,p2,p3,p4,p5,Total\n{}", (0..18).map(row).collect::<String>());
    Audited::of(run(&gradebook)).finds(18, &["C2111", "C2333"]);
}

/// A class of `STUDENTS`, each with three seeded marks of up to `top` and the cells that `row` makes of them.
fn sheet_of(titles: &str, top: u8, row: impl Fn([f64; 3]) -> Vec<f64>) -> String {
    let mut rng = Rng::with_seed(7);
    let line = |student: u64| {
        let cells = row([(); 3].map(|()| f64::from(rng.u8(top / 3..=top))));
        format!("C{},{}\n", 2000 + 37 * student, Vec::from_iter(cells.iter().map(|it| format!("{it:.1}"))).join(","))
    };
    format!("Código,{titles}\n{}", (0..STUDENTS).map(line).collect::<String>())
}

#[test]
fn a_grade_may_be_the_sum_of_what_each_part_adds() {
    let sheet = sheet_of("Tareas,Foro,Examen,Por tareas,Por foro,Por examen,Nota", 82, |marks| {
        let parts = [marks[0] * 31.0 / 82.0, marks[1] * 22.0 / 79.0, marks[2] * 47.0 / 83.0].map(f64::round);
        [&marks[..], &parts, &[parts.iter().sum()]].concat()
    });
    Audited::of(run(&sheet)).finds(STUDENTS, &[]).checks(STUDENTS).says("Reported grade: Nota");
}

#[test]
fn a_grade_is_fitted_to_its_periods_and_each_period_to_its_marks() {
    let sheet = sheet_of("Quiz 1,Parcial 1,Corte 1,Quiz 2,Parcial 2,Corte 2,Definitiva", 100, |[one, two, three]| {
        let other = 35.0 + (one * 7.0 + two) % 60.0;
        let periods = [one * 0.25 + two * 0.75, three * 0.25 + other * 0.75].map(f64::round);
        vec![one, two, periods[0], three, other, periods[1], periods[0] * 0.4 + periods[1] * 0.6]
    });
    Audited::of(run(&format!("{sheet}C9999,80,80,50,80,80,80,68\n")))
        .finds(STUDENTS + 1, &[])
        .checks(STUDENTS + 1)
        .says("“Corte 1” is 50 here, but this student's marks give 80");
}

#[test]
fn a_share_is_followed_back_to_the_mark_of_its_name() {
    let sheet = |slip: f64| {
        sheet_of("Tareas,Proyecto,Examen,Tareas 20%,Proyecto 30%,Examen 50%,Nota", 100, |marks| {
            let shares = [marks[0] * 0.2, marks[1] * (0.3 - slip), marks[2] * 0.5];
            [&marks[..], &shares, &[shares.iter().sum()]].concat()
        })
    };
    let (right, wrong) = (sheet(0.0), sheet(0.1));
    let mixed = right.replace(right.lines().nth(6).unwrap(), wrong.lines().nth(6).unwrap());
    Audited::of(run(&mixed)).finds(STUDENTS, &["C2185"]);
}

#[test]
fn a_line_that_happens_to_give_three_bands_is_no_method() {
    let method: Method = |quizzes, exams, _| (0.3 * (mean(quizzes) + mean(&exams)) + 1.0).round();
    run(&class(100, method, 5.0, 0.0)).refused(&["the method cannot be told"]);
}

/// Three exams with their weights in the titles, and grades that follow `tenths` instead.
fn weighed_otherwise(tenths: [f64; 3]) -> String {
    let mut rng = Rng::with_seed(110);
    let row = |student: u64| {
        let [one, two, three] = [(); 3].map(|()| f64::from(rng.u8(15..=44)) / 10.0);
        let grade = (one * tenths[0] + two * tenths[1] + three * tenths[2]) / 10.0;
        format!("C{},{one},{two},{three},{:.2}\n", 2000 + 37 * student, grade + 1e-9)
    };
    format!(
        "Código,Parcial 1 (20%),Parcial 2 (20%),Parcial 3 (60%),Nota final\n{}",
        String::from_iter((0..STUDENTS).map(row))
    )
}

#[test]
fn grades_that_ignore_the_weights_in_their_titles_are_never_just_correct() {
    for tenths in [[10.0 / 3.0; 3], [2.0, 5.0, 3.0]] {
        let audited = Audited::of(run(&weighed_otherwise(tenths)));
        assert!(audited.findings().len() > 30, "{:?}", audited.groups[0]);
        assert_eq!(audited.groups[0]["method"]["source"], "stated");
    }
    for tenths in [[3.0, 3.0, 5.0], [2.0, 2.0, 0.0]] {
        Audited::of(run(&weighed_otherwise(tenths)))
            .finds(STUDENTS, &[])
            .says("the weights that the sheet states do not");
    }
}

#[test]
fn a_huge_and_nearly_empty_sheet_is_refused_before_any_method_is_sought() {
    let items: String = (1..=900).map(|item| format!("Quiz {item},")).collect();
    let rows: String = (0..100_000).map(|row| format!("C{row:07},80,7\n")).collect();
    run(&format!("ID,{items}Final grade\n{rows}")).refused(&["too many marks"]);
}

#[test]
fn an_exam_that_only_some_sit_is_weighed_with_the_mean_for_those_who_do() {
    let with = |mean: fn([f64; 3]) -> f64| {
        let row = |marks: [f64; 3]| {
            let (mean, exam) = (mean(marks), (marks[0] + marks[2] * 3.0) % 60.0 + 30.0);
            let (exam, grade) = if mean < 68.0 { (exam, 0.7 * mean + 0.3 * exam) } else { (-1.0, mean) };
            [&marks[..], &[mean, exam, grade]].concat()
        };
        let gradebook = sheet_of("P1,P2,P3,Promedio,Examen,Nota final", 100, row).replace("-1.0", "");
        let audited = Audited::of(run(&format!(
            "{gradebook}C9998,50,50,50,50,80,53\nC9999,81,81,81,81,,87\nC9997,60,60,60,60,,42\n"
        )));
        audited.finds(STUDENTS + 3, &["C9998", "C9999"]).says("Not checked (1): C9997")
    };
    assert!(!with(|marks| (mean(&marks) * 10.0).round() / 10.0).notes.contains("“Promedio” was taken"));
    with(|marks| (marks[0] * marks[1]).sqrt().round()).says("“Promedio” was taken as it is");
}

/// An export of Canvas, whose total weighs two categories, of which the first may drop marks. C2185's is too high.
fn canvas(items: [&str; 6], drop: usize, sis_id: impl Fn(u64) -> u64) -> Audited {
    let mut rng = Rng::with_seed(3);
    let row = |student: u64| {
        let marks = [30, 30, 30, 70, 70, 70].map(|max| f64::from(rng.u8(max / 3..=max)));
        let mut kept = marks[..3].to_vec();
        kept.sort_by(f64::total_cmp);
        let [work, exams] = [mean(&kept[drop..]) / 0.3, mean(&marks[3..]) / 0.7];
        let total = 0.35 * work + 0.65 * exams + if student == 5 { 4.3 } else { 0.0 };
        let marks = marks.map(|mark| format!("{mark},")).concat();
        format!("\"Mora, Ana\",C{},{},{marks}{work:.2},{exams:.2},{total:.2}\n", 2000 + 37 * student, sis_id(student))
    };
    let titles = format!("Student,SIS User ID,ID,{},Work Final Score,Exams Final Score,Final Score", items.join(","));
    let maxima = "Points Possible,,,30,30,30,70,70,70,(read only),(read only),(read only)";
    let audited = Audited::of(run(&format!("{titles}\n{maxima}\n{}", (0..STUDENTS).map(row).collect::<String>())));
    assert_eq!(audited.groups[0]["checked"], STUDENTS);
    audited.finds(STUDENTS, &["C2185"])
}

#[test]
fn a_column_with_no_maximum_does_not_keep_the_stated_ones_from_being_used() {
    canvas(["Lab 1", "Lab 2", "Lab 3", "Exam 1", "Exam 2", "Exam 3"], 0, |_| 666).says("Lab: Lab 1 /30, Lab 2");
}

#[test]
fn a_platforms_total_is_checked_against_its_categories_if_their_items_cannot_be_told() {
    let audited = canvas(["Essay", "Poster", "Debate", "Ethics", "Logic", "Law"], 1, |student| 90_000 + student);
    audited.says("“Work Final Score” was taken as it is");
}

#[test]
fn numbers_under_the_titles_are_weights_only_if_the_grades_follow_them() {
    let numbered = |row: fn([f64; 3]) -> Vec<f64>| sheet_of("Lengua,Historia,Arte,Promedio\n,1,2,3,", 90, row);
    let source =
        |gradebook: String| Audited::of(run(&gradebook)).finds(STUDENTS, &[]).groups[0]["method"]["source"].clone();
    assert_eq!(source(numbered(|it| [&it[..], &[mean(&it)]].concat())), "fitted");
    assert_eq!(source(numbered(|[a, b, c]| vec![a, b, c, (a + 2.0 * b + 3.0 * c) / 6.0])), "stated");
    let near = sheet_of("Lengua,Historia,Arte,Promedio\n,1,2,3,", 10, |it| [&it[..], &[mean(&it).round()]].concat());
    assert_eq!(source(near), "fitted");
}

#[test]
fn a_mark_that_is_the_top_one_for_a_whole_good_class_is_no_copy_of_its_grades() {
    let row = |marks: [f64; 3]| {
        let marks = marks.map(|mark| 4.1 + mark / 100.0).map(|mark| (mark * 10.0).round() / 10.0);
        [&marks[..], &[5.0, (marks.iter().sum::<f64>() + 5.0) / 4.0 + 1e-9]].concat()
    };
    let class = sheet_of("SQL,Python,Redes,Git,Nota final", 90, row).replace(",5.0,", ",5,") + "C9999,4.5,2.5,1,0,2\n";
    Audited::of(run(&class)).finds(STUDENTS + 1, &[]).checks(STUDENTS + 1).says("Python, Redes, Git");
}

#[test]
fn no_subtotal_stands_in_for_a_final_grade_whose_title_is_run_together_or_split_or_tells_of_a_curve() {
    let row = |marks: [f64; 3]| [&marks[..], &[mean(&marks), marks.iter().product::<f64>().cbrt()]].concat();
    let split = format!(",Maqueta,Web,Java,Avance,Calificación\n{}", sheet_of("Nota,Nota,Nota,Nota,Final", 90, row));
    let whole = ["NotaTrabajo,NotaFinal", "Raw grade,With curve"]
        .map(|it| sheet_of(&format!("Ensayo,Foro,Examen,{it}"), 90, row));
    for gradebook in whole.into_iter().chain([split]) {
        run(&gradebook).refused(&["the method cannot be told"]);
    }
}

#[test]
fn marks_of_a_kind_may_be_apart_or_under_one_wider_title() {
    let gradebook = class(44, |quizzes, exams, _| 0.4 * mean(&quizzes[1..]) + 0.6 * mean(&exams), 5.0, 0.43);
    let by_date = |line: &str| [0, 1, 2, 6, 3, 4, 7, 5, 9].map(|at| line.split(',').nth(at).unwrap()).join(",") + "\n";
    let banded =
        ",Pruebas cortas,,,,,Exámenes,,Otros,\nCódigo,Ondas,Calor,Luz,Sonido,Óptica,Abril,Junio,Bono,Nota final";
    for gradebook in [gradebook.lines().map(by_date).collect(), gradebook.replace(TITLES, banded)] {
        Audited::of(run(&gradebook)).finds(STUDENTS, &["C2185"]).says("lowest is dropped");
    }
}

#[test]
fn an_unrounded_total_shows_the_method_of_a_few_rounded_and_capped_grades() {
    let mut rng = Rng::with_seed(5);
    let row = |student: u64| {
        let marks = [(); 6].map(|()| f64::from(rng.u8(50..=120)));
        let total =
            marks.iter().zip([0.05, 0.1, 0.15, 0.2, 0.22, 0.28]).map(|(mark, weight)| mark * weight).sum::<f64>();
        let grade = (total / 20.0).min(5.0) - if student == 5 { 0.9 } else { 0.0 };
        format!(
            "C{},{}{total:.2},{:.1}\n",
            2000 + 37 * student,
            marks.map(|it| format!("{it},")).concat(),
            grade + 1e-9
        )
    };
    let rows: String = (0..16).map(row).collect();
    let gradebook = format!("Código,Foro,Ensayo,Informe,Proyecto,Oral,Escrito,Acumulado,Definitiva\n{rows}");
    Audited::of(run(&gradebook)).finds(16, &["C2185"]).says("Reported grade: Definitiva");
}

#[test]
fn an_exam_called_final_under_a_wider_nota_is_a_mark() {
    let rows = sheet_of("Taller,Parcial,Final,Promedio", 90, |it| [&it[..], &[mean(&it)]].concat());
    for band in [",Nota,,,", ",Nota,Nota,Nota,"] {
        Audited::of(run(&format!("Curso{band}\n{rows}"))).finds(STUDENTS, &[]).says("Reported grade: Promedio");
    }
}
