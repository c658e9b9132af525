//! Which grades that miss the method are mistakes, and which may follow a rule that the sheet does not state.

use super::*;

#[test]
fn a_grade_that_is_capped_for_a_failed_exam_is_left_unchecked() {
    let gradebook = class(20, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.0);
    let audited = Audited::of(run(&format!("{gradebook}C9999,4.5,4.5,4.5,4.5,4.5,4.5,0.5,0,2.50\n")));
    assert_eq!(audited.finds(STUDENTS + 1, &[]).groups[0]["unchecked"][0]["student"], "C9999");
}

#[test]
fn a_rule_that_the_sheet_does_not_state_accuses_nobody() {
    let gradebook = class(40, |quizzes, exams, _| 0.4 * mean(quizzes) + 0.3 * (exams[0] + exams[1]), 5.0, 0.0);
    // The second exam stands in for a missed one, and a near miss is raised to the pass mark.
    for row in ["4,4,4,4,4,0,4,0,4.00", "2.9,2.9,2.9,2.9,2.9,2.8,2.8,0,3.00"] {
        let audited = Audited::of(run(&format!("{gradebook}C9999,{row}\n"))).finds(STUDENTS + 1, &[]);
        assert_eq!(audited.groups[0]["unchecked"][0]["student"], "C9999");
    }
}

#[test]
fn a_remark_about_a_bonus_or_a_penalty_leaves_its_student_unchecked() {
    let gradebook = class(41, |quizzes, exams, _| 0.4 * mean(quizzes) + 0.6 * mean(&exams), 5.0, 0.43);
    let with = |remark: &str| {
        let row = |(at, line): (usize, &str)| match at {
            0 => format!("{line},Comentarios\n"),
            6 => format!("{line},{remark}\n"),
            _ => format!("{line},\n"),
        };
        Audited::of(run(&gradebook.lines().enumerate().map(row).collect::<String>()))
    };
    for remark in ["Bono por la exposición", "Se calificó sobre 4", "Handed in late", "+0.4 por el informe"] {
        assert_eq!(with(remark).finds(STUDENTS, &[]).groups[0]["unchecked"][0]["student"], "C2185");
    }
    with("Preguntó sobre el parcial").finds(STUDENTS, &["C2185"]);
}

#[test]
fn a_grade_with_no_marks_or_with_a_weight_that_one_classmate_shows_is_left_unchecked() {
    let gradebook = class(43, |quizzes, exams, _| quizzes.iter().sum::<f64>() + exams[0] + exams[1], 5.0, 0.0);
    let without_bonus = |line: &str| {
        let mut cells = Vec::from_iter(line.split(','));
        cells[8] = if cells[8] == "Bono" { "Bono" } else { "0" };
        cells.join(",") + "\n"
    };
    let gradebook: String = gradebook.lines().map(without_bonus).collect();
    let unchecked = |rows: &str| {
        let audited = Audited::of(run(&format!("{gradebook}C9997,,,,,,,,,0\n{rows}"))).finds(STUDENTS + 3, &[]);
        assert_eq!(audited.groups[0]["unchecked"][0]["student"], "C9999");
    };
    unchecked("C9998,3,3,3,3,3,3,3,0,21\nC9999,-,-,-,-,-,-,-,-,27.3\n");
    unchecked("C9998,3,3,3,3,3,3,3,1,22\nC9999,4,3,3,3,3,3,3,1,23.5\n");
}

#[test]
fn a_zero_that_no_classmate_has_may_have_been_skipped() {
    let gradebook = class(33, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.0);
    let audited = Audited::of(run(&format!("{gradebook}C9999,0,4,4,4,4,3,3,0,3.50\n"))).finds(STUDENTS + 1, &[]);
    assert_eq!(audited.groups[0]["unchecked"][0]["student"], "C9999");
}

#[test]
fn a_text_that_the_whole_class_shares_excuses_no_grade() {
    let gradebook = class(31, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.43);
    let shared = gradebook.replace('\n', ",Jornada de la tarde\n").replacen("Jornada de la tarde", "Programa", 1);
    Audited::of(run(&shared)).finds(STUDENTS, &["C2185"]);
}

#[test]
fn an_excused_mark_is_no_finding_under_a_fitted_formula() {
    let gradebook = class(80, |quizzes, exams, _| 0.4 * mean(quizzes) + 0.5 * mean(&exams) + 0.5, 5.0, 0.0);
    let audited = Audited::of(run(&format!("{gradebook}C9999,4,4,EX,4,4,3,3,0,3.60\n"))).finds(STUDENTS + 1, &[]);
    assert_eq!(audited.groups[0]["unchecked"][0]["student"], "C9999");
}

#[test]
fn a_bonus_that_several_share_is_seen_through_the_rounding() {
    let gradebook = class(120, |quizzes, exams, _| 0.5 * mean(quizzes) + 0.5 * mean(&exams), 5.0, 0.0);
    let row = |(at, line): (usize, &str)| {
        let (start, grade) = line.rsplit_once(',').unwrap();
        let bonus = if [3, 11, 17].contains(&at) { 0.7 } else { 0.0 };
        grade.parse::<f64>().map_or(format!("{line}\n"), |grade| format!("{start},{:.1}\n", grade + bonus + 1e-9))
    };
    let rounded = gradebook.lines().enumerate().map(row).collect::<String>();
    assert_eq!(Audited::of(run(&rounded)).finds(STUDENTS, &[]).groups[0]["checked"], STUDENTS - 3);
}

/// The verdict on one more student in a class whose second exam is never above its first.
fn with_last(row: &str) -> (usize, bool) {
    let weighed = |[work, one, other]: [f64; 3]| {
        let [second, first] = [one.min(other), one.max(other)];
        vec![work, first, second, 0.2 * work + 0.3 * first + 0.5 * second]
    };
    let gradebook = sheet_of("Tareas,Parcial,Examen,Nota final", 100, weighed);
    let audited = Audited::of(run(&format!("{gradebook}C9999,{row}\n")));
    (audited.findings().len(), audited.groups[0]["checked"] == STUDENTS + 1)
}

#[test]
fn a_rule_that_gives_one_grade_and_touches_no_classmate_accuses_nobody() {
    // The exam replaces the midterm, and a mark counts as 30 at least.
    for row in ["94,40,90,90.8", "12,90,90,78"] {
        assert_eq!(with_last(row), (0, false), "{row}");
    }
    for row in ["94,40,90,85.8", "12,90,90,71"] {
        assert_eq!(with_last(row), (1, true), "{row}");
    }
}

#[test]
fn a_method_that_is_adopted_enforces_nothing_that_its_sheet_never_showed() {
    let adopt = |gradebook: String, rows: &str| {
        let policy = ventanilla(&["grades", "init", "-"], &gradebook).answer();
        with_policy(&policy, &format!("{gradebook}{rows}"), &["--format", "json"])
    };
    let means = || {
        let row = |[one, other, exam]: [f64; 3]| vec![one, other, exam, 0.0, 0.2 * (one + other) + 0.6 * exam];
        sheet_of("Quiz 1,Quiz 2,Examen,Extra,Nota final", 90, row) + "C9000,80,,60,0,68\n"
    };
    // A blank quiz is skipped, and no exam was missed.
    let audited = Audited::of(adopt(means(), "C9001,80,,50,0,46\nC9002,80,80,,0,32\nC9003,80,80,,0,80\n"));
    audited.finds(STUDENTS + 4, &["C9001"]).says("Not checked (1): C9003");
    adopt(means(), "C9001,80,80,80,5,85\n").refused(&["“Extra” holds numbers and belongs to no category"]);

    let curved = || sheet_of("Quiz 1,Quiz 2,Quiz 3,Nota final", 90, |it| [&it[..], &[mean(&it) + 5.0]].concat());
    let audited = Audited::of(adopt(curved(), "C9001,99,98,100,100\nC9002,89,88,90,100\n"));
    audited.finds(STUDENTS + 2, &["C9002"]).says("Not checked (1): C9001");
    Audited::of(adopt(curved(), "C9001,99,98,100,100\nC9002,98,98,98,103\n")).finds(STUDENTS + 2, &["C9001"]);
    Audited::of(adopt(curved(), "C9001,80,,60,75\n")).finds(STUDENTS + 1, &[]).says("Not checked (1): C9001");
    Audited::of(adopt(curved() + "C9000,60,,90,55\n", "C9001,80,,60,75\n")).finds(STUDENTS + 2, &["C9001"]);
}

#[test]
fn a_word_shows_what_a_blank_counts_as() {
    let class = sheet_of("Quiz 1,Quiz 2,Quiz 3,Nota", 90, |it| [&it[..], &[mean(&it)]].concat());
    Audited::of(run(&format!("{class}C9998,80,NP,60,70\nC9999,NP,50,60,55\n"))).checks(STUDENTS + 2);
}

#[test]
fn a_subtotal_with_no_marks_behind_it_accuses_nobody() {
    let row = |[a, b, exam]: [f64; 3]| vec![a, b, a.midpoint(b), exam, 0.2 * (a + b) + 0.6 * exam];
    let class = sheet_of("Quiz 1,Quiz 2,Prom. quices,Examen,Nota final", 90, row);
    Audited::of(run(&format!("{class}C9998,60,,30,50,42\nC9999,,,80,50,62\n"))).finds(STUDENTS + 2, &[]);
}

#[test]
fn a_sheet_with_no_blanks_has_the_method_of_one_that_skips_them() {
    let (desk, whole) = (Desk::new(), sheet_of("Quiz 1,Quiz 2,Quiz 3,Nota", 90, |it| [&it[..], &[mean(&it)]].concat()));
    let files = [desk.file("1.csv", &whole), desk.file("2.csv", format!("{whole}C9998,80,,60,70\nC9999,,,50,50\n"))];
    let report = ventanilla(&["grades", &files[0], &files[1]], "").stderr;
    assert!(report.contains("Groups 1 and 2") && report.contains("blanks are skipped"), "{report}");
    let policies = files.map(|file| ventanilla(&["grades", "init", &file], "").answer());
    assert!(policies[0].contains("\nblanks = \"unknown\"") && policies[1].contains("\nblanks = \"skip\""));
}

#[test]
fn a_blank_beside_zeros_does_not_show_what_it_counts_as() {
    let row = |[a, b, points]: [f64; 3]| vec![a, b, points / 10.0, a.midpoint(b) + points / 10.0];
    let class = sheet_of("Quiz 1,Quiz 2,Participación,Nota final", 90, row);
    Audited::of(run(&format!("{class}C9998,0,,3,3\nC9999,80,,5,85\n"))).finds(STUDENTS + 2, &[]);
}

#[test]
fn a_mean_that_skips_blanks_does_so_inside_a_sum() {
    let row = |[a, b, points]: [f64; 3]| vec![a, b, a.midpoint(b), points / 10.0, a.midpoint(b) + points / 10.0];
    let class = sheet_of("Ensayo,Álbum,Prom. sin participación,Participación,Nota final", 90, row);
    Audited::of(run(&format!("{class}C9998,60,,60,3,63\nC9999,,80,80,5,85\n")))
        .finds(STUDENTS + 2, &[])
        .checks(STUDENTS + 2);
}

#[test]
fn a_bonus_that_the_cap_hides_for_a_classmate_accuses_nobody() {
    let row = |[a, b, c]: [f64; 3]| vec![a, b, c, 0.0, a + b + c];
    let class = sheet_of("Tareas (30%),Quices (30%),Examen (40%),Puntos extra,Nota final", 30, row);
    Audited::of(run(&format!("{class}C9998,30,30,40,10,100\nC9999,20,20,30,5,75\n"))).finds(STUDENTS + 2, &[]);
}

#[test]
fn the_weakest_students_grade_may_be_a_floor() {
    let gradebook = class(43, |quizzes, exams, _| 0.4 * mean(quizzes) + 0.6 * mean(&exams), 5.0, 0.0);
    let with = |grade: &str| {
        let rows = "C9998,0,4,4,4,4,0,3,0,2.18\nC9997,0,4,4,4,4,3,0,0,2.18\nC9999,1,0,0,0,0,0.5,0.5,0";
        Audited::of(run(&format!("{gradebook}{rows},{grade}\n")))
    };
    with("1.00").finds(STUDENTS + 3, &[]);
    with("1.38").finds(STUDENTS + 3, &["C9999"]);
}

#[test]
fn odd_weights_that_only_a_fit_would_choose_accuse_nobody() {
    let gradebook =
        class(45, |quizzes, [one, other], _| (41.0 * mean(quizzes) + 17.0 * one + 29.0 * other) / 83.0, 5.0, 0.43);
    Audited::of(run(&gradebook)).finds(STUDENTS, &[]).says("): C2185");
}

#[test]
fn a_grade_is_never_fitted_to_itself_before_or_after_a_curve() {
    let row = |marks: [f64; 3]| {
        let raw = marks.iter().product::<f64>().cbrt().round();
        [&marks[..], &[raw, raw + 3.0]].concat()
    };
    for titles in ["Raw grade,With curve", "Nota final,Estimado"] {
        run(&sheet_of(&format!("Ensayo,Foro,Examen,{titles}"), 90, row)).refused(&["the method cannot be told"]);
    }
}

#[test]
fn columns_with_one_title_are_told_apart_in_a_policy() {
    let gradebook = sheet_of("P1 (teoría),P1 (práctica),P2,Nota final", 90, |it| [&it[..], &[mean(&it)]].concat());
    let policy = ventanilla(&["grades", "init", "-"], &gradebook).answer();
    Audited::of(with_policy(&policy, &gradebook, &["--format", "json"])).finds(STUDENTS, &[]).checks(STUDENTS);
}

#[test]
fn a_bonus_that_is_larger_than_any_that_counts_in_full_may_have_a_cap() {
    let gradebook = class(46, |quizzes, exams, bonus| 0.4 * mean(quizzes) + 0.6 * mean(&exams) + bonus, 5.0, 0.0);
    let audited = Audited::of(run(&format!("{gradebook}C9999,3,3,3,3,3,3,3,0.9,3.50\n")));
    audited.finds(STUDENTS + 1, &[]).says("Not checked (1): C9999");
}

#[test]
fn a_make_up_under_a_curve_accuses_nobody() {
    // Where nearly all have one mark for the project, a fit takes it for points that all get.
    for lowest_project in [0.0, 96.0] {
        let mut rng = Rng::with_seed(47);
        let row = |student: u64| {
            let [one, other, project] = [0.0, 0.0, lowest_project].map(|it| f64::from(rng.u8(30..=100)).max(it));
            let gains = [0.25 * (95.0 - one), 0.25 * (95.0 - other), 0.5 * (95.0 - project), 0.0];
            let (make_up, gain) =
                if student.is_multiple_of(5) { ("95", gains.into_iter().fold(0.0, f64::max)) } else { ("", 0.0) };
            let total = 0.25 * (one + other) + 0.5 * project + gain;
            format!("C{},{one},{other},{project},{make_up},{total:.2},{:.2}\n", 2000 + 37 * student, total + 3.0)
        };
        let rows: String = (0..STUDENTS).map(row).collect();
        let ran = run(&format!("Código,Foro,Ensayo,Proyecto,Recuperación,Promedio,Nota final\n{rows}"));
        assert!(!ran.stdout.contains("\"difference\""), "{}", ran.stdout);
    }
}
