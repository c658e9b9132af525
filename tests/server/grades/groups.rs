//! Which group a gradebook is, and mending what was handed in by mistake.

use serde_json::{Value, json};

use super::{Course, GROUP_1, GROUP_2, HEADER, api, hand_in, page};
use crate::support::Reply;

fn names(course: &Course) -> Vec<Value> {
    course.get("")["groups"].as_array().unwrap().iter().map(|it| it["group"].clone()).collect()
}

fn upload(course: &Course, path: &str, name: &str, rows: &str, fields: &[(&str, &str)]) -> Reply {
    course.coordinator.upload(path, fields, &[("file", name, format!("{HEADER}{rows}").as_bytes())])
}

#[test]
fn a_file_is_matched_to_a_group_by_its_students_or_else_asked_about() {
    let course = Course::handed_in();
    let (form, others) = (page("/gradebooks"), GROUP_2.replace('B', "C"));
    let preview = upload(&course, &form, "Notas Vargas.csv", &GROUP_2.replace("66.00", "78"), &[])
        .expect(200)
        .says("taken as group 2");
    course.coordinator.confirm(&form, &preview).expect(200);
    assert_eq!(course.get("/gradebooks/3")["group"], "2");

    course.coordinator.post(&api("/groups"), json!({"group": "3", "professor": "Luis Ruiz"})).expect(200);
    upload(&course, &form, "Notas Ruiz.csv", &others, &[]).expect(422).says("selected>Group 3 Luis Ruiz");
    upload(&course, &form, "grupo1.csv", GROUP_2, &[]).expect(422).says("selected>Group 2");
    upload(&course, &form, "grupo1.csv", &others, &[]).expect(422).says("Which group is grupo1.csv");
    upload(&course, &api("/gradebooks"), "Notas Ruiz.csv", &others, &[]).expect(422);
    upload(&course, &form, "Notas Ruiz.csv", &others, &[("group_of", r#"{"file":"Notas Ruiz.csv","group":"3"}"#)])
        .expect(200);
    assert_eq!(names(&course), ["1", "2", "3"]);
    upload(&course, &form, "x.csv", GROUP_1, &[("group", "3")]).expect(200).says("3 students are also in group 1");
}

#[test]
fn a_renamed_group_keeps_its_professor_appeals_and_forms() {
    let course = Course::published();
    let professor = course.professor("01");
    course.student("A2").post(&api("/appeals"), json!({"text": "Mine"})).expect(201);
    course.raise_all();
    let rename = |body| course.coordinator.json("PUT", &api("/groups/1"), body);
    rename(json!({"new_name": "2"})).expect(422).says("exists already");
    rename(json!({"new_name": "2", "merge": true})).expect(409).says("would be left with no grade");
    rename(json!({"new_name": "Grupo 7"})).expect(200);

    assert_eq!(names(&course), ["2", "7"]);
    professor.get(&page("/corrections/1")).expect(200).says("Grupo 1");
    for path in ["/appeals/1", "/audits/1"] {
        professor.get(&page(path)).expect(200).says("roup 7");
    }
    course.professor("1").get(&api("/appeals/1")).expect(403);
}

#[test]
fn a_group_made_by_mistake_is_merged_into_the_real_one() {
    let course = Course::empty();
    hand_in(&course.coordinator, "Notas Vargas.csv", GROUP_2).expect(201);
    let professor = course.professor("2");
    hand_in(&professor, "notas.csv", GROUP_2).expect(422).says("merge the two groups");
    upload(&course, &api("/gradebooks"), "grupo2.csv", &GROUP_2.replace("90,90", "90,91"), &[("group", "2")])
        .expect(201);

    let merge = [("action", "rename-group"), ("renamed", "Notas Vargas"), ("new_name", "2"), ("merge", "true")];
    course.coordinator.form(&page("/settings"), &merge).expect(303);
    course.coordinator.get(&page("/office")).hides("Not handed in").says("1 mark changed");
    hand_in(&professor, "notas.csv", GROUP_2).expect(201);
}

#[test]
fn an_upload_is_withdrawn_by_whoever_made_it_and_hides_no_change() {
    let course = Course::published();
    let (professor, reason) = (course.professor("1"), json!({"reason": "Wrong file"}));
    hand_in(&professor, "notas.csv", &GROUP_1.replace("64.00", "10")).expect(201);
    course.coordinator.post(&api("/gradebooks/1/withdrawal"), reason.clone()).expect(409);
    professor.form(&page("/audits/3/withdrawal"), &[("reason", "")]).expect(422);
    professor.form(&page("/audits/3/withdrawal"), &[("reason", "Wrong file")]).expect(303);
    assert_eq!(course.student("A1").get(&api("/audits/mine")).json()["grade"], "64.00");
    course.coordinator.get(&page("/audits/3")).says("withdrew this upload").says("Wrong file");

    professor.post(&api("/gradebooks/1/withdrawal"), reason.clone()).expect(403);
    course.coordinator.post(&api("/gradebooks/1/withdrawal"), reason.clone()).expect(200);
    course.student("A1").get(&api("/audits/mine")).expect(404);
    hand_in(&professor, "notas.csv", &GROUP_1.replace("20,70", "20,35")).expect(201);
    assert_eq!(course.get("/gradebooks/4")["changes"]["marks"][0]["before"], "70");

    course.coordinator.post(&api("/gradebooks/2/withdrawal"), reason).expect(200);
    course.coordinator.json("DELETE", &api("/groups/2"), json!({})).expect(200);
    assert_eq!(names(&course), ["1"]);
}

#[test]
fn a_mark_altered_while_its_student_was_left_out_shows_as_changed() {
    let course = Course::handed_in();
    hand_in(&course.coordinator, "grupo1.csv", GROUP_1.split_once('\n').unwrap().1).expect(201);
    hand_in(&course.coordinator, "grupo1.csv", &GROUP_1.replace("20,70", "20,35")).expect(201);

    let change = json!({"student": "A1", "name": "Ana <b>", "item": "Lab 2", "before": "70", "after": "35"});
    assert_eq!(course.get("/gradebooks/4")["changes"]["marks"], json!([change]));
    course.coordinator.get(&page("/office")).says("1 mark changed");
}

#[test]
fn a_professor_changes_their_own_choice_about_a_column() {
    let course = Course::empty();
    let (professor, sheet) = (course.professor("1"), format!("{}{GROUP_1}", HEADER.replace("Lab 3", "Taller")));
    let send = |fields| professor.upload(&api("/gradebooks"), fields, &[("file", "notas.csv", sheet.as_bytes())]);
    send(&[("assign", r#"{"column":"Taller","to":{"category":"Exams"}}"#)]).expect(201);
    professor.get(&page("/gradebooks")).says("Taller · Group 1").says("selected>Exams");

    let choice = json!({"group": "1", "column": "Taller", "to": {"category": "Labs"}});
    course.professor("2").json("PUT", &api("/columns"), choice.clone()).expect(403);
    professor.form(&page("/columns"), &[("choice", &choice.to_string())]).expect(303);
    send(&[]).expect(201);
    assert_eq!(course.get("/audits/2")["result"]["findings"][0]["correct"], "71.00");
    professor.json("PUT", &api("/columns"), json!({"group": "1", "column": "Taller", "to": null})).expect(200);
    send(&[]).expect(422);
}

#[test]
fn inviting_a_professor_registers_their_group_and_name_and_notices_a_slip() {
    let course = Course::empty();
    let invite = |name: &str, group, is_new| {
        let email = format!("{name}@example.org");
        let fields = [("name", name), ("email", &email), ("role", "professor"), ("part", group), ("new_group", is_new)];
        course.coordinator.form(&page("/team"), &fields)
    };
    invite("Vargas", "Grupo 1", "false").expect(200).hides("Grupo 1</span>");
    invite("Ruiz", "22", "false").expect(422).says("no group “22”");
    invite("Ruiz", "2", "true").expect(200);
    hand_in(&course.coordinator, "grupo1.csv", GROUP_1).expect(201);

    course.coordinator.get(&page("/office")).says("Not handed in").says("Ruiz");
    course.raise_all();
    course.coordinator.get(&page("/corrections/1")).says("Vargas");
}

#[test]
fn a_blank_does_not_erase_a_groups_professor() {
    let course = Course::handed_in();
    for professor in ["Marta Vargas", ""] {
        let fields = [("action", "group"), ("group", "1"), ("professor", professor)];
        course.coordinator.form(&page("/settings"), &fields).expect(303);
    }
    course.coordinator.get(&page("/settings")).says("Marta Vargas");
}
