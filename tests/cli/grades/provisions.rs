//! The rules that real courses have, each with grades that were worked out by hand.

use super::cases::Audited;
use super::with_policy;

/// `table` has a line of titles, and then for each student `marks => grade`, perhaps followed by the outcome.
#[track_caller]
fn holds(policy: &str, table: &str) {
    let mut lines = table.trim().lines().map(str::trim);
    let mut gradebook = format!("ID,{},Nota final\n", lines.next().unwrap());
    let rows: Vec<_> = lines.map(|line| line.split_once(" => ").unwrap()).collect();
    for (at, (marks, _)) in rows.iter().enumerate() {
        // No row gives 2, so each becomes a finding that shows its correct grade.
        gradebook.push_str(&format!("A{at},{marks},2\n"));
    }
    let audited = Audited::of(with_policy(policy, &gradebook, &["--format", "json"]));
    let findings = audited.findings();
    for (at, (marks, expected)) in rows.into_iter().enumerate() {
        let finding = findings[format!("A{at}").as_str()];
        let (grade, outcome) = expected.split_once(' ').unwrap_or((expected, ""));
        assert_eq!(finding["correct"], grade, "{marks}");
        assert!(outcome.is_empty() || finding["correct_outcome"] == outcome, "{marks}: {finding}");
    }
}

#[test]
fn any_failure_is_recorded_as_five_and_an_absence_as_np() {
    let policy = "
        category = [{ name = 'Parcial', weight = 50, max = 10 }, { name = 'Examen', weight = 50, max = 10 }]
        condition = [{ below = 6, grade = 5 }, { column = 'Examen', missing = true, outcome = 'NP' }]
        words = { NP = 'blank' }
        grade = { out_of = 10, decimals = 0 }
        scale = { outcomes = { Acreditada = 6, NA = 0 } }";
    let table = "
        Parcial,Examen
        8,9 => 9 Acreditada
        5,6 => 6 Acreditada
        5,5.8 => 5 NA
        1,1 => 5 NA
        9,NP => 5 NP";
    holds(policy, table);
}

#[test]
fn points_become_a_mark_by_two_segments() {
    let policy = "
        category = [{ name = 'Prueba', weight = 100, max = 50, convert = { 0 = 1, 60 = 4, 100 = 7 } }]
        grade = { out_of = 7, lowest = 1, decimals = 1 }";
    let table = "
        Prueba
        0 => 1.0
        15 => 2.5
        30 => 4.0
        40 => 5.5
        50 => 7.0";
    holds(policy, table);
}

/// Unrounded, the first row's 3.95 and its exam would make 3.935, which fails.
#[test]
fn a_subtotal_is_rounded_and_a_good_one_exempts_from_the_exam() {
    let policy = "
        category = [
            { name = 'Control', weight = 35, max = 7 },
            { name = 'Certamen', weight = 35, max = 7 },
            { name = 'Examen', weight = 30, max = 7 },
        ]
        subtotal = [{ name = 'Presentación', categories = ['Control', 'Certamen'], step = 0.1 }]
        exemption = [{ category = 'Examen', from = 5.5 }]
        words = { Eximido = 'blank' }
        grade = { out_of = 7, lowest = 1, decimals = 1 }";
    let table = "
        Control,Certamen,Examen
        3.9,4.0,3.9 => 4.0
        5.4,5.5,Eximido => 5.5
        5.4,5.4, => 4.1
        6.0,6.0,4.0 => 5.4";
    holds(policy, table);
}

#[test]
fn a_missed_minimum_caps_the_grade_and_an_absence_is_the_lowest_mark() {
    let policy = "
        category = [{ name = 'Lab', weight = 30, max = 7 }, { name = 'Certamen', weight = 70, max = 7 }]
        condition = [{ category = 'Lab', below = 4, cap = 3.9 }]
        words = { NSP = 1 }
        grade = { out_of = 7, lowest = 1, decimals = 1 }";
    let table = "
        Lab 1,Lab 2,Certamen
        4,4,6 => 5.4
        4,3.8,6 => 3.9
        3,3,3 => 3.0
        7,NSP,5 => 4.7
        7,,5 => 4.7";
    holds(policy, table);
}

/// In the second row the midterm is the lower mark, but replacing the final gains 2.5 points and not 1.2.
#[test]
fn a_make_up_replaces_the_exam_that_it_helps_most_and_never_coursework() {
    let policy = "
        category = [
            { name = 'Práctica', weight = 30, max = 20 },
            { name = 'Parcial', weight = 20, max = 20 },
            { name = 'Examen', weight = 50, max = 20 },
        ]
        make_up = [{ column = 'Sustitutorio', replaces = ['Parcial', 'Examen'] }]
        grade = { out_of = 20, decimals = 1 }
        scale = { outcomes = { Aprobado = 10.5, Desaprobado = 0 } }";
    let table = "
        Práctica,Parcial,Examen,Sustitutorio
        10,10,11, => 10.5 Aprobado
        10,8,9,14 => 11.6 Aprobado
        10,4,13,14 => 12.3 Aprobado
        1,12,12,11 => 8.7 Desaprobado";
    holds(policy, table);
}

#[test]
fn three_terms_with_absences_and_a_second_exam() {
    let policy = "
        category = [
            { name = 'Corte 1', weight = 30, columns = ['Taller 1', 'Parcial 1'], max = 5 },
            { name = 'Corte 2', weight = 30, columns = ['Taller 2', 'Parcial 2'], max = 5 },
            { name = 'Corte 3', weight = 40, columns = ['Proyecto'], max = 5 },
        ]
        item = [{ column = 'Parcial #', weight = 3 }]
        condition = [{ column = 'Fallas', above = 6, grade = 0 }]
        second_exam = { column = 'Habilitación', from = 2, below = 3, pass = 3 }
        grade = { out_of = 5, decimals = 1 }
        scale = { preset = 'colombia' }";
    let table = "
        Taller 1,Parcial 1,Taller 2,Parcial 2,Proyecto,Fallas,Habilitación
        5,3,2,4,4,6, => 3.7
        5,3,2,4,4,7, => 0.0
        2,2,2,2,2,0,4.5 => 3.0
        2,2,2,2,3,0,2.9 => 2.4
        2,2,2,2,1.5,0,4.5 => 1.8";
    holds(policy, table);
}

#[test]
fn promotion_needs_a_minimum_in_each_midterm_and_attendance() {
    let policy = "
        category = [{ name = 'Parcial', weight = 100, max = 10 }]
        condition = [
            { column = 'Parcial #', below = 6, outcome = 'Regular' },
            { column = 'Asistencia', below = 75, outcome = 'Libre' },
        ]
        grade = { out_of = 10, decimals = 1 }
        scale = { outcomes = { 'Promoción' = 7, Regular = 0 } }";
    let table = "
        Parcial 1,Parcial 2,Asistencia
        6,8,75 => 7.0 Promoción
        10,5,90 => 7.5 Regular
        5,10,90 => 7.5 Regular
        9,9,74 => 9.0 Libre";
    holds(policy, table);
}

#[test]
fn a_second_exam_may_give_the_better_of_the_two() {
    let policy = "
        category = [{ name = 'Parcial', weight = 100 }]
        second_exam = { column = 'Extraordinario', from = 50, below = 70 }";
    let table = "
        Parcial,Extraordinario
        50,90 => 90.00
        60,40 => 60.00
        49,90 => 49.00
        70,90 => 70.00";
    holds(policy, table);
}

#[test]
fn a_second_exam_may_give_a_weighted_mix() {
    let policy = "
        category = [{ name = 'Parcial', weight = 100 }]
        second_exam = { column = 'Extraordinario', from = 50, below = 70, weight = 60 }";
    let table = "
        Parcial,Extraordinario
        50,90 => 74.00
        60,40 => 48.00
        60, => 60.00";
    holds(policy, table);
}

#[test]
fn a_formula_states_any_other_rule() {
    let policy = "
        step = [{ name = 'Mejores', formula = 'AVERAGE(LARGE([Quiz #], {1, 2}))' }]
        grade = { formula = 'MIN(100, [Mejores] * 40% + [Examen] * 60% + N([Bono]))' }";
    let table = "
        Quiz 1,Quiz 2,Quiz 3,Examen,Bono
        90,10,70,50, => 62.00
        100,100,0,95,5 => 100.00";
    holds(policy, table);
}

#[test]
fn the_workings_equations_are_true_on_a_scale_of_five() {
    let policy = "
        category = [{ name = 'Tarea', weight = 25, max = 5, drop = 1 }, { name = 'Examen', weight = 75, max = 5 }]
        grade = { out_of = 5, decimals = 1 }";
    let gradebook = "ID,Tarea 1,Tarea 2,Tarea 3,Tarea 4,Tarea 5,Examen,Nota final\nA,3,2.5,1,3.5,3,4.2,3.9\n";
    let working = with_policy(policy, gradebook, &["--explain", "A"]).answer().replace('\u{A0}', " ");
    for equation in ["12 ÷ 4 = 3; × 25 % = 0.75", "4.2 ÷ 1 = 4.2; × 75 % = 3.15", "Correct grade: 3.9"] {
        assert!(working.contains(equation), "no {equation:?} in:\n{working}");
    }
}
