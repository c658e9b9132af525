//! Correcting the grades of students who did not appeal.

use serde_json::{Value, json};

use super::{Course, GROUP_2, api, hand_in, page};

fn students(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|change| change["document"].as_str().unwrap()).collect()
}

#[test]
fn one_step_raises_grades_and_never_lowers_one() {
    let course = Course::published();
    let form = course.coordinator.post(&api("/corrections"), json!({})).expect(201).json();
    assert_eq!(students(&form["changes"]), ["A1", "B1"]);
    course.coordinator.post(&api("/corrections"), json!({})).expect(409);

    course.professor("2").get(&page("/corrections/1")).expect(200).says("78.00").says("Course coordinator").hides("A1");
    course.student("B1").get(&page("")).says("changed from 66.00 to 78.00");
    assert_eq!(course.student("B2").get(&api("/audits/mine")).json()["grade"], "75.13");
    assert_eq!(course.app.outbox().iter().filter(|(_, subject, _)| subject.starts_with("Se corrigió")).count(), 2);
}

#[test]
fn lowering_takes_a_decision_and_a_reason_of_its_own() {
    let course = Course::published();
    course.coordinator.get(&page("/corrections")).expect(200).says("Lower the grade to 60.00");
    course.coordinator.form(&page("/corrections"), &[("document", "B2")]).expect(422);
    course.coordinator.form(&page("/corrections"), &[("document", "B3"), ("reason", "None")]).expect(409);
    course.coordinator.form(&page("/corrections"), &[("document", "B2"), ("reason", "Mistyped")]).expect(303);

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

    course.coordinator.post(&api("/corrections"), json!({"last_audit": seen})).expect(409);
    assert_eq!(course.get("/corrections")["made"], json!([]));
}
