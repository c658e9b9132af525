//! The final list, closing, and next term.

use serde_json::{Value, json};
use ventanilla_app::model::Role;

use super::{Course, GROUP_1, GROUP_2, POLICY, api, hand_in, page};

fn with_pass_mark() -> Course {
    let course = Course::published();
    let toml = format!("{POLICY}\nscale = {{ outcomes = {{ pass = 70, fail = 0 }} }}");
    course.coordinator.json("PUT", &api("/policy"), json!({"toml": toml})).expect(200);
    course
}

fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

#[test]
fn the_final_list_has_everybody_once_with_the_grade_that_stands() {
    let course = with_pass_mark();
    course.post("/corrections", json!({"documents": ["A1"]})).expect(201);
    course.post("/justifications", json!({"document": "B2", "reason": "A project"})).expect(201);
    hand_in(&course.coordinator, "grupo2.csv", &format!("{GROUP_2}a3,Eva,,55,61,99,50,62.00\n")).expect(201);

    let list = course.get("/final-list");
    assert_eq!(column(&list["students"], "document"), ["A1", "A2", "a3", "B2", "B3", "B1"]);
    assert_eq!(column(&list["students"], "grade"), ["71.00", "82.00", "62.00", "75.13", "80.00", "66.00"]);
    assert_eq!(column(&list["students"], "outcome"), ["pass", "pass", "fail", "pass", "pass", "fail"]);
    assert_eq!(column(&list["students"], "source")[..4], ["correction", "gradebook", "gradebook", "justified"]);
    assert_eq!(list["pending"], json!({"two-groups": 1, "undecided": 1}));
    assert_eq!(
        list["groups"][1],
        json!({"group": "2", "students": 4, "graded": 4, "pass_rate": "50.0", "mean": "70.783"})
    );

    let csv = course.coordinator.get(&page("/final-list.csv")).expect(200).text();
    assert_eq!(Vec::from_iter(csv.lines().skip(1).take(2)), ["A1,71.00", "A2,82.00"]);
    course.coordinator.get(&page("/final-list.xlsx")).expect(200);
    course.coordinator.get(&page("/final-list")).expect(200).says("Change-of-grade form 1").hides("<b>");
    assert_eq!(column(&course.professor("1").get(&api("/final-list")).json()["students"], "document"), ["A1", "A2"]);
    course.student("A1").get(&api("/final-list")).expect(403);
}

#[test]
fn the_registrars_list_names_who_is_missing_on_either_side() {
    let course = Course::handed_in();
    let list = "Carné;Nombre;Grupo\na1;Ana;Grupo 01\nA2;Luis;2\nA3;Eva;1\nB1;Raúl;2\nB2;Inés;2\nC9;Noé;2\n";
    let list =
        course.coordinator.upload(&api("/enrolled"), &[], &[("file", "list.csv", list.as_bytes())]).expect(200).json();

    assert_eq!(list["absent"], json!([{"document": "C9", "name": "Noé", "group": "2"}]));
    assert_eq!(
        [&course.final_line("B3")["doubts"], &course.final_line("A2")["doubts"]],
        [&json!(["not-enrolled"]), &json!(["other-group"])]
    );
    course.coordinator.get(&page("/final-list/enrolled")).expect(200).says("Noé").says("Olga").hides("Eva");
    course.professor("2").get(&api("/final-list")).hides("Noé");
    course.coordinator.upload(&api("/enrolled"), &[], &[("file", "list.csv", b"Carne,Nombre\n")]).expect(422);
    assert_eq!(course.coordinator.json("DELETE", &api("/enrolled"), json!({})).json()["absent"], json!([]));
}

#[test]
fn closing_takes_a_reason_while_anything_is_pending_and_locks_the_course() {
    Course::empty().post("/closing", json!({"reason": "So"})).expect(409);
    let course = Course::published();
    course.post("/groups", json!({"group": "3"})).expect(200);
    course.student("A2").post(&api("/appeals"), json!({"text": "Mine"})).expect(201);
    let seen = course.coordinator.get(&page("/closing")).says("Group 3 has not handed in").says("1 appeal is open");
    seen.says("3 grades are still to be corrected");

    course.post("/closing", json!({})).expect(422);
    course.post("/closing", json!({"reason": "Late", "revision": 1})).expect(409);
    course.professor("1").post(&api("/closing"), json!({"reason": "Late"})).expect(403);
    let close = || course.coordinator.key("once").post(&api("/closing"), json!({"reason": "Late"})).expect(201).json();
    assert_eq!(close()["code"], close()["code"]);

    for refused in [
        course.post("/closing", json!({"reason": "Again"})),
        hand_in(&course.professor("1"), "grupo1.csv", GROUP_1),
        course.post("/corrections", json!({"documents": ["A1"]})),
        course.post("/justifications", json!({"document": "B2", "reason": "So"})),
        course.post("/appeals/1/decision", json!({"outcome": "rejected", "reason": "So"})),
        course.post("/groups", json!({"group": "4"})),
        course.post("/gradebooks/1/withdrawal", json!({"reason": "So"})),
        course.coordinator.json("PUT", &api("/policy"), json!({"toml": POLICY})),
        course.student("A1").post(&api("/appeals"), json!({"text": "Mine"})),
    ] {
        refused.expect(409).says("is closed");
    }
    course.student("A1").get(&page("")).says("64.00").hides("<textarea");

    course.post("/reopening", json!({"reason": " "})).expect(422);
    course.post("/reopening", json!({"reason": "Group 3 came"})).expect(200);
    course.post("/reopening", json!({"reason": "Twice"})).expect(409);
    course.raise_all();
    course.coordinator.get(&page("/closing")).says("Group 3 came");
}

#[test]
fn a_course_with_nothing_pending_closes_with_no_reason() {
    let course = Course::empty();
    hand_in(&course.coordinator, "grupo1.csv", GROUP_1).expect(201);
    course.raise_all();
    course.post("/closing", json!({})).expect(201);
    course.coordinator.get(&page("/final-list/sheets")).says("71,00").hides("Observaciones");
}

#[test]
fn a_coordinator_copies_their_course_with_its_team_and_no_student() {
    let course = Course::published();
    let professor = course.professor("1");
    let toml = format!("{POLICY}\nitem = [{{ column = 'Lab 1', excused = ['A3'] }}]");
    course.coordinator.json("PUT", &api("/policy"), json!({"toml": toml})).expect(200);
    let file = format!("{}{GROUP_1}", super::HEADER.replace("Email", "Extra"));
    let ignored = [("assign", r#"{"column": "Extra", "to": "ignore"}"#)];
    course.coordinator.upload(&api("/gradebooks"), &ignored, &[("file", "grupo1.csv", file.as_bytes())]).expect(201);
    course.post("/closing", json!({"reason": "So"})).expect(201);
    course.app.admin().json("PUT", &api("/archived"), json!({"archived": true})).expect(204);

    let new = json!({"slug": "next", "name": "Physics", "term": "2027-2"});
    professor.post(&api("/copy"), new.clone()).expect(403);
    let copy = course.post("/copy", new.clone()).expect(201).json();
    course.post("/copy", new).expect(409);

    assert_eq!(
        (column(&copy["groups"], "group"), &copy["closed_at"], &copy["appeals_until"]),
        (vec![json!("1"), json!("2")], &Value::Null, &Value::Null)
    );
    let get = |path: &str| course.coordinator.get(&format!("/api/v1/courses/next{path}")).expect(200);
    get("/policy").says("Labs").hides("A3");
    get("/columns").says("Extra");
    assert_eq!(get("/final-list").json()["students"], json!([]));
    course.coordinator.get("/grades/next/codes").expect(200).hides("Luis");
    professor.get("/api/v1/courses/next").expect(200);
    course.app.staff(Role::Coordinator, "next").get(&api("")).expect(403);
}

#[test]
fn professors_who_have_not_handed_in_are_told_the_date_and_reminded_once() {
    let course = Course::empty();
    hand_in(&course.coordinator, "grupo1.csv", GROUP_1).expect(201);
    let (_, late) = (course.professor("1"), course.professor("2"));
    let set =
        |by| course.coordinator.json("PUT", &api(""), json!({"name": "Physics", "term": "2027-1", "hand_in_by": by}));
    let subjects = || Vec::from_iter(course.app.outbox().into_iter().map(|(_, subject, _)| subject));
    let tick = || course.app.block_on(ventanilla_app::jobs::tick_courses(&course.app.operations)).unwrap();

    set("2027-01-01T00:00").expect(422);
    set("2027-01-20T12:00").expect(200);
    set("2027-01-20T12:00").expect(200);
    late.get(&page("/gradebooks")).says("due by");
    tick();
    assert_eq!(subjects(), ["Fecha de entrega de notas de Physics"]);

    course.app.advance(4 * 86_400);
    tick();
    tick();
    assert_eq!(subjects()[1..], ["Recordatorio: entrega de notas de Physics"]);
    hand_in(&course.app.admin(), "grupo2.csv", GROUP_2).expect(201);
    assert!(subjects().is_empty());
}
