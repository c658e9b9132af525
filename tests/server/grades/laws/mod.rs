//! What must hold of any gradebook: over seeded courses, and over every case.

mod made_up;
mod moved;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};

use self::made_up::{Course, Layout};
use crate::app::App;
use crate::support::Client;

/// By student, the right grade and the cause.
type Findings = BTreeMap<String, (f64, Value)>;

fn findings<'a>(groups: impl IntoIterator<Item = &'a Value>) -> Findings {
    let finding = |it: &Value| {
        (
            it["student"].as_str().unwrap().to_owned(),
            (it["correct"].as_str().unwrap().parse().unwrap(), it["cause"].clone()),
        )
    };
    groups.into_iter().flat_map(|group| group["findings"].as_array().unwrap()).map(finding).collect()
}

fn in_tenths(found: &Findings) -> BTreeMap<String, i64> {
    found.iter().map(|(student, (grade, _))| (student.clone(), (grade * 10.0).round() as i64)).collect()
}

/// What `ventanilla grades` prints for a gradebook.
#[track_caller]
fn command(before: &[&str], gradebook: &[u8], policy: Option<&str>) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("grupo1"), gradebook).unwrap();
    fs::write(folder.path().join("policy.toml"), policy.unwrap_or_default()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ventanilla"));
    command.current_dir(&folder).args(["--lang", "en", "grades"]).args(before).arg("grupo1");
    crate::support::succeed(command.args(policy.iter().flat_map(|_| ["--policy", "policy.toml"])))
}

#[track_caller]
fn audit(gradebook: &[u8], policy: Option<&str>) -> Findings {
    let report: Value = serde_json::from_str(&command(&["--format", "json"], gradebook, policy)).unwrap();
    findings(report["groups"].as_array().unwrap())
}

fn adopt(gradebook: &[u8]) -> String {
    command(&["init"], gradebook, None)
}

#[track_caller]
fn all_three_agree(admin: &Client, slug: &str, gradebook: &[u8], policy: &str) {
    let file = [("file", "grupo1", gradebook)];
    let quick = admin.upload("/api/v1/audits", &[], &file).expect(200).json();
    assert_eq!(findings(quick["groups"].as_array().unwrap()), audit(gradebook, None), "{slug}");

    admin.post("/api/v1/courses", json!({"slug": slug, "name": slug, "term": "1", "policy": policy})).expect(201);
    admin.upload(&format!("/api/v1/courses/{slug}/gradebooks"), &[], &file).expect(201);
    let stored = admin.get(&format!("/api/v1/courses/{slug}/audits")).json();
    let stored = findings(stored["audits"].as_array().unwrap().iter().map(|audit| &audit["result"]));
    assert_eq!(stored, audit(gradebook, Some(policy)), "{slug}");
}

/// The cases that can be audited, each with a short name.
fn cases() -> Vec<(String, Vec<u8>)> {
    let mut cases = Vec::new();
    for folder in ["audits", "workbooks", "shapes"] {
        let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder);
        let expected: Value = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
        let audited = expected.as_object().unwrap().iter().filter(|(_, it)| it["students"].is_u64());
        cases.extend(audited.map(|(file, _)| (file.replace('.', "-"), fs::read(folder.join(file)).unwrap())));
    }
    cases
}

#[test]
fn no_layout_changes_the_findings_and_a_consistent_sheet_has_none() {
    for seed in 0..25 {
        let mut rng = Rng::with_seed(seed);
        let right = Course::new(&mut rng);
        let planted = right.clone().with_two_mistakes(&mut rng);
        for course in [&planted, &planted, &right] {
            let layout = Layout::new(course, &mut rng);
            assert_eq!(in_tenths(&audit(&course.workbook(&layout), None)), course.wrong(), "seed {seed}: {layout:?}");
        }
    }
}

#[test]
fn the_rules_of_any_right_sheet_name_the_drop_that_another_group_lacks() {
    for seed in 100..115 {
        let mut rng = Rng::with_seed(seed);
        let right = Course::new(&mut rng);
        let (careless, own) = (right.clone().with_no_drop(), Layout::new(&right, &mut rng));
        assert_eq!(audit(&careless.workbook(&own), None), Findings::new(), "seed {seed}");
        for _ in 0..2 {
            let mut layout = Layout::new(&right, &mut rng);
            layout.titles = own.titles;
            let policy = adopt(&right.workbook(&layout));

            let found = audit(&careless.workbook(&own), Some(&policy));
            assert_eq!(in_tenths(&found), careless.wrong(), "seed {seed}: {layout:?}\n{policy}");
            assert!(found.values().all(|(_, cause)| cause == "no-drop"), "seed {seed}: {found:?}");
        }
    }
}

#[test]
fn moving_a_case_and_adding_a_footer_and_a_scratch_sheet_changes_no_finding() {
    for (name, gradebook) in cases() {
        let grades = |found: Findings| Vec::from_iter(found.into_iter().map(|(student, (grade, _))| (student, grade)));
        assert_eq!(grades(audit(&moved::workbook(&gradebook), None)), grades(audit(&gradebook, None)), "{name}");
    }
}

#[test]
fn the_command_the_quick_check_and_a_stored_course_agree() {
    let app = App::start();
    let seeded = (200..206).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let course = Course::new(&mut rng).with_two_mistakes(&mut rng);
        (format!("seed-{seed}"), course.workbook(&Layout::new(&course, &mut rng)))
    });
    let admin = app.admin();
    for (name, gradebook) in cases().into_iter().chain(seeded) {
        all_three_agree(&admin, &name, &gradebook, &adopt(&gradebook));
    }
}

#[test]
fn a_formula_counts_a_dash_and_a_word_alike_on_the_command_line_and_in_a_course() {
    let policy = "[grade]\nformula = 'SUM([Quiz #]) / COUNTA([Quiz #])'";
    let marks =
        "ID,Quiz 1,Quiz 2,Quiz 3,Final grade\nA1001,90,-,60,50\nA1002,N/A,30,60,30\nA1003,90,,60,75\nA1004,9,9,9,8\n";
    let app = App::start();
    app.admin().post("/api/v1/courses", json!({"slug": "c", "name": "C", "term": "1", "policy": policy})).expect(201);
    app.admin().upload("/api/v1/courses/c/gradebooks", &[], &[("file", "grupo1.csv", marks.as_bytes())]).expect(201);

    let stored = findings([&app.admin().get("/api/v1/courses/c/audits/1").json()["result"]]);
    assert_eq!(in_tenths(&stored), [("A1004".to_owned(), 90)].into());
    assert_eq!(stored, audit(marks.as_bytes(), Some(policy)));
}
