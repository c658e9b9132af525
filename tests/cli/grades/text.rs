//! The text format.

use super::{json, marks, with_policy};
use crate::run::ventanilla;

const CASE: &str = include_str!("case.txt");
const ANSWER: &str = "Grupo 1:\nB18019 55.27 57.54\n\nGrupo 2:\nB50908 67.37 70.19\nB68901 70.04 72.51\n";

#[test]
fn the_answer_is_the_same_in_any_language_and_however_the_input_is_saved() {
    let utf16: Vec<u8> = format!("\u{FEFF}{CASE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        CASE.to_owned(),
        format!("\u{FEFF}{}", CASE.replace('\n', "\r\n")),
        CASE.replace('.', ",").replace(' ', "\t"),
        CASE.trim_end().replace("\nB", "\n  B"),
        CASE.replace("2\n\n1 3\n", "2 1\n3 "),
        CASE.replace(" 90 ", " 90.000 ").replace("55.27", "55.265"),
    ];
    for input in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        let ran = ventanilla(&["notas", "--lang", "es"], &input);
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (0, ANSWER, ""));
    }
}

#[test]
fn an_exact_half_goes_up() {
    // The labs give exactly 0.045, which is a little less as a float.
    let input = format!("1 7 1\nA {}{}0.04\n", "0.15 ".repeat(10), "0 ".repeat(13));
    assert_eq!(ventanilla(&["grades"], input).answer(), "Grupo 7:\nA 0.04 0.05\n");
}

#[test]
fn check_exits_with_1_only_if_a_grade_is_wrong() {
    let correct = ventanilla(&["grades", "--check"], format!("2\n9 1\nA {} 82.18\n4 0\n", marks(1, " ")));
    assert_eq!(correct.answer(), "Grupo 9:\n\nGrupo 4:\n");
    assert_eq!(ventanilla(&["grades", "--check"], CASE).status, 1);
    assert_eq!(ventanilla(&["grades", "--check", "--format", "json"], CASE).status, 1);
}

#[test]
fn json_names_causes_and_verdicts() {
    let groups = &json(ventanilla(&["grades", "--format", "json"], CASE))["groups"];

    assert_eq!([&groups[0]["verdict"], &groups[1]["verdict"]], ["some-students", "whole-group"]);
    assert_eq!((&groups[1]["group"], &groups[1]["students"]), (&"2".into(), &2.into()));
    let finding = &groups[1]["findings"][0];
    let fields = ["student", "reported", "correct", "cause", "reported_outcome", "correct_outcome"];
    assert_eq!(fields.map(|field| &finding[field]), ["B50908", "67.37", "70.19", "no-drop", "second-exam", "pass"]);
    assert_eq!(groups[0]["findings"][0]["correct_outcome"], "second-exam");
}

#[test]
fn bad_input_is_named_by_line_after_the_answers_already_due() {
    for (from, to, parts) in [
        ("37 100 90", "37 90", ["line 9", "25 values", "24"]),
        ("37 100 90", "37 100 1 90", ["line 9", "25 values", "26"]),
        ("37 100 90", "37 101 90", ["line 9", "101 for Lab 2", "maximum, 100"]),
        ("37 100 90", "37 1o0 90", ["line 9", "mark for Lab 2", "“1o0”"]),
        ("37 100 90", "37 -1 90", ["line 9", "mark for Lab 2", "“-1”"]),
        ("2 2 ", "2 4000000000", ["line 10", "4000000000 students", "after 2"]),
        ("2 2 ", "2 1", ["line 10", "end of the input", "B68901"]),
    ] {
        let ran = ventanilla(&["grades"], CASE.replace(from, to)).refused(&parts);
        assert!(ran.stdout.starts_with("Grupo 1:\nB18019 55.27 57.54\n") && ANSWER.starts_with(&ran.stdout), "{to}");
    }
}

#[test]
fn what_is_no_gradebook_is_refused() {
    ventanilla(&["grades"], "").refused(&["number of groups", "ended"]);
    ventanilla(&["grades"], "two\n").refused(&["line 1", "number of groups", "“two”"]);
    ventanilla(&["grades"], b"\x7FELF\x02\x01\0\0\0").refused(&["binary"]);
    ventanilla(&["grades"], "7".repeat(300_000)).refused(&["line 1", "limit"]);
}

#[test]
fn a_policy_changes_the_weights() {
    let policy = "category = [{ name = 'Labs', weight = 0 }, { name = 'Quizzes', weight = 0 }, \
                  { name = 'Exams', weight = 100, drop = 1 }]";
    let input = format!("1 1 2\nA {} 1\nB {} 86\n", marks(0, " "), marks(1, " "));

    assert_eq!(with_policy(policy, &input, &[]).answer(), "Grupo 1:\nA 1.00 85.00\n");
    with_policy(&policy.replace("Labs", "Essays"), &input, &[]).refused(&["Lab 1", "one category"]);
}
