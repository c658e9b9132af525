//! Sheets of values alone that state their weights, with subtotals and make-ups between the marks and the grade.

use fastrand::Rng;

use super::cases::Audited;
use crate::run::ventanilla;

const STUDENTS: u64 = 24;
/// The position of C2185.
const ODD: u64 = 5;

fn round(figure: f64, places: i32) -> f64 {
    (figure * 10_f64.powi(places) + 1e-6).round() / 10_f64.powi(places)
}

/// `cells` takes a student's position and four marks out of 5. A cell that is not a number is left blank.
fn audit(titles: &str, cells: impl Fn(u64, [f64; 4]) -> Vec<f64>) -> Audited {
    let mut rng = Rng::with_seed(7);
    let row = |student: u64| {
        let cells = cells(student, [(); 4].map(|()| f64::from(rng.u8(10..=50)) / 10.0));
        let cell = |it: &f64| if it.is_nan() { ",".to_owned() } else { format!(",{}", round(*it, 4)) };
        format!("C{}{}\n", 2000 + 37 * student, String::from_iter(cells.iter().map(cell)))
    };
    let gradebook = format!("Código,{titles}\n{}", String::from_iter((0..STUDENTS).map(row)));
    Audited::of(ventanilla(&["grades", "--format", "json"], gradebook))
}

#[track_caller]
fn assert_clean(audited: Audited) {
    assert!(!audited.notes.contains("warning"), "{}", audited.notes);
    assert_eq!(audited.finds(STUDENTS, &[]).groups[0]["checked"], STUDENTS);
}

#[test]
fn a_subtotal_is_followed_back_to_its_marks() {
    let titles = "Quiz 1,Quiz 2,Quiz 3,Promedio quices (40%),Examen (60%),Nota final";
    let class = |forgotten: &[u64]| {
        audit(titles, |student, [one, two, three, exam]| {
            let (sum, lowest) = (one + two + three, one.min(two).min(three));
            let mean = if forgotten.contains(&student) { sum / 3.0 } else { (sum - lowest) / 2.0 };
            vec![one, two, three, mean, exam, round(0.4 * mean + 0.6 * exam, 2)]
        })
    };
    assert_clean(class(&[]));
    let audited = class(&[ODD, 10, 20]).finds(STUDENTS, &["C2185", "C2370", "C2740"]);
    assert_eq!(audited.findings()["C2185"]["cause"], "no-drop");
}

#[test]
fn a_wrong_subtotal_that_was_rounded_early_is_named() {
    let titles = "Prueba 1 (30%),Prueba 2 (35%),Prueba 3 (35%),Presentación (60%),Examen (40%),Nota final";
    let class = |slip: f64, weight: f64| {
        audit(titles, |student, [one, two, three, exam]| {
            let own = round(0.3 * one + 0.35 * (two + three), 1) - if student == ODD { slip } else { 0.0 };
            vec![one, two, three, own, exam, round(weight * own + (1.0 - weight) * exam, 1)]
        })
    };
    assert_clean(class(0.0, 0.6));
    class(0.7, 0.6).finds(STUDENTS, &[]).says("cell E7: “Presentación” is");
    assert_eq!(class(0.0, 0.7).groups[0]["verdict"], "whole-group");
}

#[test]
fn a_column_that_holds_a_marks_share_is_held_to_its_title() {
    let class = |last: f64, stale: f64| {
        audit("Examen I,40%,Examen II,40%,Informe,20%,Definitiva", |student, [one, two, three, _]| {
            let now = if student == ODD { one - stale } else { one };
            vec![now, 0.4 * one, two, 0.4 * two, three, last * three, 0.4 * (one + two) + last * three]
        })
    };
    assert_clean(class(0.2, 0.0));
    class(0.2, 0.6).finds(STUDENTS, &["C2185"]);
    class(0.3, 0.0).says("the weights that the sheet states do not give");
}

#[test]
fn a_make_up_that_is_the_grade_accuses_nobody_and_hides_no_slip() {
    let titles = "Corte 1 (30%),Corte 2 (30%),Corte 3 (40%),Definitiva,Habilitación,Nota final";
    let audited = audit(titles, |student, [one, two, three, again]| {
        let first = round(0.3 * (one + two) + 0.4 * three, 1);
        let (again, grade) = if student % 3 == 0 { (again, again) } else { (f64::NAN, first) };
        vec![one, two, three, first, again, if student == ODD { 0.7 } else { grade }]
    });
    audited.finds(STUDENTS, &["C2185"]).says("Reported grade: Nota final");
}

#[test]
fn a_row_of_weights_states_them_and_a_bonus_does_not_contradict_them() {
    let audited =
        audit("Práctica,Trabajo,Examen,Calificación\nPonderación,20%,20%,60%", |_, [one, two, three, _]| {
            vec![one, two, three, round((one + two + three) / 3.0, 2)]
        });
    assert_eq!(audited.groups[0]["verdict"], "whole-group");
    assert_clean(audit("Parcial 1 (40%),Parcial 2 (60%),Bono,Nota final", |_, [one, two, bonus, _]| {
        vec![one, two, round(bonus / 10.0, 1), 0.4 * one + 0.6 * two + round(bonus / 10.0, 1)]
    }));
}

#[test]
fn slightly_different_weights_are_not_taken_for_early_rounding() {
    let titles = "Parcial 1 (25%),Parcial 2 (25%),Talleres (20%),Examen final (30%),Definitiva";
    let audited = audit(titles, |_, marks| {
        let [one, two, three, exam] = marks.map(|mark| round(2.5 + mark * 0.4, 1));
        vec![one, two, three, exam, round(0.2 * (one + two + three) + 0.4 * exam, 1)]
    });
    assert!(audited.findings().len() > 5 && !audited.notes.contains("not checked"), "{}", audited.notes);
}

#[test]
fn a_row_of_averages_is_no_row_of_weights() {
    let audited = audit("Taller,Parcial,Examen,Nota final\nPromedio,3.02,3.11,3.07,3.07", |_, [one, two, three, _]| {
        vec![one, two, three, round((one + two + three) / 3.0, 1)]
    });
    assert_eq!(audited.finds(STUDENTS, &[]).groups[0]["method"]["source"], "fitted");
}

#[test]
fn a_subtotal_with_a_cap_accuses_nobody() {
    audit("Taller 1,Taller 2,Talleres (40%),Examen (60%),Nota final", |student, [one, two, _, exam]| {
        let [one, two] = [one, two].map(|mark| if student % 8 == 0 { 3.0 } else { round(mark / 2.0, 1) });
        let sum = (one + two).min(5.0);
        vec![one, two, sum, exam, round(0.4 * sum + 0.6 * exam, 2)]
    })
    .finds(STUDENTS, &[]);
}

#[test]
fn a_subtotal_is_held_to_its_parts_weights_and_a_rescaled_mark_to_none() {
    let titles = "Prueba 1 (20%),Prueba 2 (20%),Prueba 3 (60%),Presentación (60%),Examen (40%),Nota final";
    audit(titles, |_, [one, two, three, exam]| {
        let mean = (one + two + three) / 3.0;
        vec![one, two, three, mean, exam, round(0.6 * mean + 0.4 * exam, 2)]
    })
    .says("the weights that the sheet states do not give");
    assert_clean(audit("Taller (40%),Puntos,Examen (60%),Nota final", |_, [task, exam, ..]| {
        vec![task, exam * 10.0, exam, 0.4 * task + 0.6 * exam]
    }));
}
