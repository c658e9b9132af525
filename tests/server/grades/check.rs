//! The quick check.

use ventanilla_store::sql::sql;

use super::{Course, GROUP_1, HEADER, POLICY, hidden};

const EXAMPLE: &[u8] = include_bytes!("../../../examples/gradebooks/grupo3.csv");
const USUAL: [(&str, &str); 6] =
    [("weight-0", "30"), ("drop-0", "1"), ("weight-1", "20"), ("drop-1", "1"), ("weight-2", "50"), ("drop-2", "0")];

#[test]
fn the_report_and_its_downloads_come_with_nothing_stored() {
    let course = Course::empty();
    course.coordinator.get("/check").expect(200).says("Gradebooks");
    let files = [("file", "grupo3.csv", EXAMPLE), ("file", "roto.xlsx", b"PK\x03\x04")];
    let report = course.coordinator.upload("/check", &USUAL, &files).expect(200);
    let report = report.says("C35322").says("Mistake for some students").says("roto.xlsx: the workbook is damaged");

    let kept = hidden(&report, "kept-file");
    let fields = [&USUAL[..], &[("kept-file", kept[0].as_str()), ("download", "csv")]].concat();
    course
        .coordinator
        .upload("/check", &fields, &[])
        .expect(200)
        .says("3,C35322,Valeria Araya,67.39,68.97,1.58,no-drop");
    for table in ["gradebooks", "gradebook_rows", "members", "audits"] {
        let count = sql(format!("SELECT count(*) FROM {table}")).one::<(i64,)>(&course.app.store);
        assert_eq!(course.app.block_on(count).unwrap(), (0,), "{table}");
    }
}

#[test]
fn the_weights_shown_are_the_ones_applied() {
    let course = Course::empty();
    let check = |labs, quizzes| {
        let fields = [&[("weight-0", labs), ("weight-1", quizzes)], &USUAL[..]].concat();
        course.coordinator.upload("/check", &fields, &[("file", "grupo3.csv", EXAMPLE)])
    };
    check("20", "30").expect(200).says("Every group fits other weights");
    check("20", "20").expect(422).says("add up to 90").says("kept-file");
}

#[test]
fn the_api_takes_a_policy_recorded_grades_and_the_text_format() {
    let course = Course::empty();
    let marks = format!("{HEADER}{GROUP_1}");
    let files = [
        ("file", "grupo1.csv", marks.as_bytes()),
        ("policy", "policy.toml", POLICY.as_bytes()),
        ("reported", "acta.csv", b"ID,Nota\nA1,71\nA2,28\n"),
    ];
    let checked = course.coordinator.upload("/api/v1/audits", &[], &files).expect(200).says("A3 is not among").json();
    assert_eq!(checked["groups"][0]["findings"][0]["cause"], "digits-swapped");

    let text = [("file", "notas.txt", &include_bytes!("../../../examples/grades.txt")[..])];
    let checked = course.coordinator.upload("/api/v1/audits", &[], &text).expect(200).json();
    assert_eq!(checked["groups"][1]["verdict"], "whole-group");
    course
        .coordinator
        .upload("/api/v1/audits", &[], &[("file", "x.csv", b"\0\x01")])
        .expect(422)
        .says("not a spreadsheet");
}

#[test]
fn what_shows_only_across_files_is_named_as_on_the_command_line() {
    let course = Course::empty();
    let twice = [("file", "grupo3.csv", EXAMPLE), ("file", "Grupo 3.csv", EXAMPLE)];
    let checked = course.coordinator.upload("/api/v1/audits", &[], &twice).expect(200).json();
    assert_eq!(checked["groups"].as_array().unwrap().len(), 1);
    assert!(checked["problems"][0].as_str().unwrap().contains("grupo3.csv"), "{checked}");

    let repeated = include_str!("../../../examples/grades.txt").replace("C10233", "C10457");
    let checked = course.coordinator.upload("/api/v1/audits", &[], &[("file", "notas.txt", repeated.as_bytes())]);
    assert_eq!(checked.json()["groups"][0]["verdict"], "some-students");

    let marks = format!("{HEADER}{GROUP_1}");
    let policy = format!("{POLICY}\nitem = [{{ column = 'Lab 1', excused = ['Z9'] }}]");
    let files = [("file", "grupo1.csv", marks.as_bytes()), ("policy", "policy.toml", policy.as_bytes())];
    let checked = course.coordinator.upload("/api/v1/audits", &[], &files).expect(200).json();
    assert!(checked["warnings"][0].as_str().unwrap().contains("Z9"), "{checked}");
}

#[test]
fn a_file_that_is_no_gradebook_is_named_and_let_go() {
    let course = Course::empty();
    let files = [("file", "grupo3.csv", EXAMPLE), ("file", "programa.pdf", b"%PDF-1.4")];
    let report = course.coordinator.upload("/check", &USUAL, &files).expect(200).says("programa.pdf: it is empty, or");
    assert_eq!(hidden(&report, "kept-file").len(), 1);
    course.coordinator.upload("/check", &[], &files[1..]).expect(422).hides("number of groups").hides("Which method");
}
