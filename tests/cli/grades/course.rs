//! Four professors' workbooks for one course. `course.json` has each student's true grade.

use super::cases::{Rules, audit, figure, read_json, run};

const FIRST: &str = "course/grupo1.xlsx";
const SECOND: &str = "course/notas finales grupo 2 (1).xlsx";
const THIRD: &str = "course/AL_2026-2_G3_Benavides.xlsx";
const FOURTH: &str = "course/Planilla Grupo 4.xlsx";

#[test]
fn with_no_policy_only_the_typed_grade_is_a_finding() {
    audit(FIRST, Rules::Own).finds(24, &[]);
    audit(SECOND, Rules::Own).finds(24, &[]).says("“T5” holds marks, and the final grade's formula never reaches it");
    audit(FOURTH, Rules::Own).finds(24, &[]);

    let third = audit(THIRD, Rules::Own).finds(24, &["1000003014"]);
    let finding = third.findings()["1000003014"];
    assert_eq!([&finding["reported"], &finding["correct"], &finding["cause"]], ["3.0", "2.6", "typed-over"]);
}

#[test]
fn the_groups_methods_are_set_side_by_side() {
    let table = run("course", Rules::Own, &["--format", "table"]).answer();
    let text = table.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in ["it does not count Tarea 5", "50 %, not 40 %", "Examen final 20 %, not 30 %"] {
        assert!(text.contains(part), "no {part:?} in:\n{table}");
    }
}

/// Asserts each group's findings, their cause, and that each is corrected to the true grade.
fn against_the_course(rules: Rules<'_>) {
    let truth = read_json("course.json");
    let groups =
        [(FIRST, 0, ""), (SECOND, 6, "same-item-dropped"), (THIRD, 1, "typed-over"), (FOURTH, 12, "wrong-weights")];
    for (case, wrong, cause) in groups {
        let audited = audit(case, rules);
        assert_eq!(audited.groups[0]["students"], 24, "{case}");
        assert_eq!(audited.findings().len(), wrong, "{case}");
        for (student, finding) in audited.findings() {
            assert!((figure(&finding["correct"]) - figure(&truth[student])).abs() < 0.001, "{case}: {finding}");
            assert_eq!(finding["cause"], cause, "{case}: {finding}");
        }
    }
}

#[test]
fn the_first_groups_method_fits_the_others() {
    against_the_course(Rules::InitOf(FIRST));
}

#[test]
fn a_policy_written_from_the_syllabus_fits_them_all() {
    against_the_course(Rules::File("course.toml"));
}
