//! Correcting the grades of students who did not appeal.

use serde_json::{Value, json};

use super::{Course, GROUP_1, GROUP_2, POLICY, api, hand_in, page};
use crate::support::Client;

fn students(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|change| change["document"].as_str().unwrap()).collect()
}

#[test]
fn one_step_raises_grades_and_never_lowers_one() {
    let course = Course::published();
    let form = course.raise_all().json();
    assert_eq!(students(&form["changes"]), ["A1", "B1"]);
    course.coordinator.post(&api("/corrections"), json!({"documents": ["A1"]})).expect(409).says("A1 is not among");

    course
        .professor("2")
        .get(&page("/corrections/1"))
        .expect(200)
        .says("78,00")
        .says("Coordinación del curso")
        .hides("Ana");
    course.student("B1").get(&page("")).says("changed from 66.00 to 78.00");
    assert_eq!(course.student("B2").get(&api("/audits/mine")).json()["grade"], "75.13");
    assert_eq!(course.app.outbox().iter().filter(|(_, subject, _)| subject.starts_with("Se corrigió")).count(), 2);
}

#[test]
fn lowering_takes_a_decision_and_a_reason_of_its_own() {
    let course = Course::published();
    course.coordinator.get(&page("/findings?student=B2")).expect(200).says("Lower the grade to 60.00");
    let correct = |client: &Client, document, reason| {
        client.form(&page("/findings"), &[("action", "correct"), ("document", document), ("reason", reason)])
    };
    correct(&course.coordinator, "B2", "").expect(422);
    correct(&course.coordinator, "B3", "None").expect(409);
    correct(&course.professor("2"), "B2", "Mistyped").expect(403);
    correct(&course.coordinator, "B2", "Mistyped").expect(303);

    assert_eq!(course.student("B2").get(&api("/audits/mine")).json()["grade"], "60.00");
    assert_eq!(students(&course.get("/corrections")["made"]), ["B2"]);
}

#[test]
fn those_who_appealed_are_left_out_of_the_one_step() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "No drop"})).expect(201);
    let pending = course.get("/corrections");
    assert_eq!((students(&pending["raises"]), students(&pending["singles"])), (vec!["B1"], vec!["B2"]));

    course.coordinator.post(&api("/appeals/1/decision"), json!({"outcome": "rejected", "reason": "No"})).expect(200);
    assert_eq!(students(&course.get("/corrections")["singles"]), ["A1", "B2"]);
}

#[test]
fn a_list_that_has_changed_since_it_was_looked_at_is_not_acted_on() {
    let course = Course::handed_in();
    let seen = course.get("/corrections")["last_audit"].clone();
    hand_in(&course.professor("2"), "grupo2.csv", &GROUP_2.replace("90,90", "99,99")).expect(201);

    course.coordinator.post(&api("/corrections"), json!({"documents": ["A1"], "last_audit": seen})).expect(409);
    assert_eq!(course.get("/corrections")["made"], json!([]));
}

fn grade(course: &Course, student: &str) -> Value {
    course.student(student).get(&api("/audits/mine")).expect(200).json()["grade"].clone()
}

#[test]
fn a_change_with_no_proven_cause_starts_unticked_and_its_form_states_no_guess() {
    let course = Course::published();

    hand_in(&course.coordinator, "grupo1.csv", &GROUP_1.replace("82.00", "75.33")).expect(201);
    let list = course.coordinator.get(&page("/corrections")).expect(200).says("Consistent with");
    list.says(r#"value="A1""#).says(r#"value="A2""#).hides(r#"value="A1" checked"#).hides(r#"value="A2" checked"#);
    assert_eq!(course.get("/corrections")["raises"][0]["caution"], "unproven");

    course.coordinator.form(&page("/corrections"), &[]).expect(422).says("Tick at least one");
    course.coordinator.form(&page("/corrections"), &[("documents", "A2"), ("documents", "B2")]).expect(409);
    course.coordinator.form(&page("/corrections"), &[("documents", "A2")]).expect(303);
    assert_eq!([grade(&course, "A1"), grade(&course, "A2")], ["64.00", "82.00"]);
    course.coordinator.get(&page("/corrections/1")).expect(200).says("A2").hides("Consistent").hides("dropped");
}

#[test]
fn a_group_that_is_mostly_wrong_for_no_reason_casts_doubt_on_the_policy() {
    let course = Course::empty();
    let rows = "C1,A,,90,81,77,93,29.13\nC2,B,,71,86,95,88,27.41\nC3,C,,83,92,74,79,21.87\nC4,D,,80,80,50,80,80\n";
    hand_in(&course.coordinator, "grupo3.csv", rows).expect(201);

    course.coordinator.get(&page("/office")).says("Check the rules: they do not match one group");
    course.coordinator.get(&page("/corrections")).says("Suspect the policy").says("C1").hides("checkbox");
    assert_eq!(course.get("/corrections")["suspect_groups"], json!(["3"]));
}

#[test]
fn a_justified_finding_leaves_the_counts_until_the_marks_change() {
    let course = Course::published();
    let (professor, justify) = (course.professor("1"), json!({"document": "a1", "reason": "Sanction <b>"}));
    course.professor("2").post(&api("/justifications"), justify.clone()).expect(403);
    professor.post(&api("/justifications"), json!({"document": "A1", "reason": "So", "action": "accept"})).expect(403);
    professor.post(&api("/justifications"), json!({"document": "A2", "reason": "Right already"})).expect(409);
    professor.post(&api("/justifications"), justify.clone()).expect(201).says("proposed");
    assert_eq!(course.get("/corrections")["raises"][0]["caution"], "proposed");
    course.student("A1").get(&page("")).hides("Sanction");
    course.coordinator.get(&page("/findings?student=A1")).says("Sanction").says("Accept as justified");

    course.coordinator.post(&api("/justifications"), justify).expect(201);
    professor.post(&api("/justifications"), json!({"document": "A1", "reason": "No", "action": "dismiss"})).expect(403);
    assert_eq!(students(&course.get("/corrections")["raises"]), ["B1"]);
    professor.get(&page("/office")).says("1 grade justified").hides("A1");
    course.coordinator.get(&page("/report?format=csv")).says("B1").hides("A1");
    course.student("A1").get(&page("")).says("Sanction").hides("<b>)").hides("your marks give");

    // Neither a classmate's mark nor another way of writing her own brings it back.
    hand_in(&professor, "grupo1.csv", &GROUP_1.replace("80,35", "80,36").replace("20,70", "20.0,70")).expect(201);
    assert_eq!(students(&course.get("/corrections")["raises"]), ["B1"]);
    // Her dropped lab does, although it changes neither grade.
    hand_in(&professor, "grupo1.csv", &GROUP_1.replace("20,70", "21,70")).expect(201);
    assert_eq!(students(&course.get("/corrections")["raises"]), ["A1", "B1"]);
    course.coordinator.get(&page("/justifications")).says("Lapsed").says("Sanction");
    assert_eq!(course.get("/justifications")["justifications"].as_array().unwrap().len(), 2);
}

#[test]
fn a_voided_correction_gives_the_grade_back_and_stays_on_its_form() {
    let course = Course::published();
    course.raise_all();
    let void = |body| course.coordinator.post(&api("/corrections/1/void"), body);
    void(json!({"reason": " "})).expect(422);
    void(json!({"reason": "She missed the exam", "document": "a1"})).expect(200);
    assert_eq!([grade(&course, "A1"), grade(&course, "B1")], ["64.00", "78.00"]);
    course.student("A1").get(&page("")).says("was voided").says("She missed the exam");
    assert!(course.app.outbox().iter().any(|(to, subject, _)| to == "ana@example.org" && subject.contains("anuló")));
    // It is not made again by default.

    course.coordinator.form(&page("/corrections/1/void"), &[("document", ""), ("reason", "Wrong rules")]).expect(303);
    void(json!({"reason": "Again"})).expect(409);
    assert_eq!(grade(&course, "B1"), "66.00");
    course.coordinator.get(&page("/corrections/1")).says("void-stamp").says("She missed the exam").says("Wrong rules");
    course.coordinator.post(&api("/corrections"), json!({"documents": ["B1"]})).expect(201);
}

#[test]
fn a_correction_follows_a_change_of_scale() {
    let course = Course::published();
    course.raise_all();
    let policy = format!(
        "grade = {{ out_of = 5, decimals = 1 }}\nscale.preset = 'colombia'\n{}",
        POLICY.replace(" }", ", max = 100 }")
    );
    course.coordinator.json("PUT", &api("/policy"), json!({"toml": policy})).expect(200);
    hand_in(&course.coordinator, "grupo2.csv", "B1,Raúl,,90,90,30,70,3.3\n").expect(201);

    assert_eq!(grade(&course, "B1"), "3.9");
    course.student("B1").get(&page("")).says("to 78.00 (out of 100)");
    assert_eq!(course.get("/corrections")["raises"], json!([]));
}

#[test]
fn nobody_is_told_of_a_correction_before_publication_and_a_missing_grade_is_listed() {
    let course = Course::handed_in();
    hand_in(&course.coordinator, "grupo1.csv", &GROUP_1.replace("62.00", "")).expect(201);
    course.raise_all();
    assert_eq!(course.app.outbox(), []);

    assert_eq!(students(&course.get("/corrections")["singles"]), ["A3", "B2"]);
    course.coordinator.get(&page("/findings?student=A3")).says("Give the grade 62.00");
    course.coordinator.post(&api("/corrections"), json!({"document": "A3", "reason": "Left blank"})).expect(201);
    assert_eq!(students(&course.get("/corrections")["singles"]), ["B2"]);
}

#[test]
fn a_correction_must_name_its_students() {
    let course = Course::published();
    let bodies = [
        json!({}),
        json!({"documnets": ["A1"]}),
        json!({"documents": null}),
        json!({"documents": []}),
        json!({"document": "A1", "reason": "No drop", "documents": ["B1"]}),
    ];
    for body in bodies {
        course.coordinator.post(&api("/corrections"), body).expect(422);
    }
    assert_eq!(course.get("/corrections")["made"], json!([]));

    course.raise_all();
    course.coordinator.post(&api("/corrections/1/void"), json!({"reason": "A slip", "document": ""})).expect(409);
    assert_eq!(course.get("/corrections")["voided"], json!([]));
}
