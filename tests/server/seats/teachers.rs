//! Teachers' answers, the last day, and officers of one department.

use ventanilla_store::people::accounts::{Grant, Role, Scope};
use ventanilla_store::places::Desk;

use super::*;

const GROUPS: &str =
    "course,group,meetings,teacher,teacher email,department\nA,1,,Rojas,rojas@example.org,Física\nB,1,,Cano,,Química\n";
const REQUESTS: &str = "document,name,course,pappi\n1,Ana,A,4.5\n2,Luis,A,4.4\n3,Eva,A,4.3\n4,Juan,B,5\n";

#[test]
fn a_teacher_s_answer_sets_the_seats_and_a_later_one_reaches_the_waiting_list() {
    let app = App::with_mail();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    super::upload_checked(&office, REQUESTS);
    office.get("/seats/r/office").says("Some teachers have not answered");
    office.form("/seats/r/teachers", &[]).expect(303);

    let (teacher, page) = (app.stranger(), office.get("/seats/r/teachers").between("data-text=\"", "\""));
    let [(recipient, _, body)] = &app.outbox()[..] else { panic!("only one teacher has an address") };
    assert!(recipient == "rojas@example.org" && body.contains(&page), "{body}");
    teacher.get(&page).says("3 eligible students want your group").hides("Ana").hides("4.5");
    teacher.get(&page.replace("/t/0/", "/t/1/")).expect(404);
    teacher.form(&page, &[("seats", "1")]).expect(303);
    office.get("/seats/r/teachers").says("Not answered: 1").hides("Rojas");
    upload(&office, "groups", "course,group,seats\nA,1,9");
    publish(&office);

    teacher.form(&page, &[("seats", "0")]).expect(422).says("already been given");
    teacher.form(&page, &[("seats", "2")]).expect(303);
    await_status(&office, 2, "offered");

    office
        .json("PUT", &format!("{API}/settings"), json!({"name": "x", "time_zone": "UTC", "last_day": "2020-01-01"}))
        .expect(204);
    teacher.form(&page, &[("seats", "3")]).expect(409);
    app.stranger().get(&link(&office, 3)).says("the round has ended");
    office.form("/seats/r/groups/0", &[("action", "relink")]).expect(303);
    teacher.get(&page).expect(404).says("replaced by a new one");
    app.assert_sound();
}

#[test]
fn an_officer_of_one_department_works_only_on_its_courses() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    upload(&office, "requests", REQUESTS);
    let officer = app.holding(&Grant {
        scope: Scope::Department("fisica".into()),
        ..Grant::at(app.place(Desk::Seats, "r"), Role::Department)
    });

    for page in ["requests", "serve", "export.csv?all=true"] {
        officer.get(&format!("/seats/r/{page}")).says("Ana").hides("Juan");
    }
    officer.get("/seats/r/teachers").says("Rojas").hides("Cano");
    for page in
        ["requests/4", "courses/1", "courses/1/step", "groups/1", "allocation", "uploads", "history", "team", "codes"]
    {
        officer.get(&format!("/seats/r/{page}")).expect(403);
    }
    act(&officer, 4, "take", "").expect(403);
    officer.form("/seats/r/courses/0", &[("group", "1"), ("seats", "9")]).expect(403);
    officer.form("/seats/r/registrar", &[("entered", "4")]).expect(403);
    officer.form("/seats/r/file", &[("document", "9"), ("course", "B"), ("pappi", "4")]).expect(403);
    assert_eq!(officer.form("/seats/r/office", &[]).location(), "/seats/r/requests/1");
}

#[test]
fn an_officer_whose_department_has_no_course_is_told_so() {
    let app = App::start();
    upload(&new_round(&app), "groups", GROUPS);
    let officer = app.holding(&Grant {
        scope: Scope::Department("Depto. de Física".into()),
        ..Grant::at(app.place(Desk::Seats, "r"), Role::Department)
    });

    officer.get("/seats/r/office").says("No course belongs to your department").hides("Upload the groups");
    officer.get("/seats/r/courses").says("No course belongs to your department");
}

#[test]
fn a_program_takes_a_round_from_its_files_to_the_registrar() {
    let app = App::with_mail();
    let office = new_round(&app);
    let send = |topic: &str, text: &str, fields: &[(&str, &str)]| {
        office.upload(&format!("{API}/files/{topic}"), fields, &[("file", "file.csv", text.as_bytes())])
    };
    let requests = "document,course,pappi,ok\n1,A,5,no\n2,A,4,yes\n3,Z,4,yes\n";
    send("groups", "course\nA", &[]).expect(422);
    assert_eq!(send("groups", GROUPS, &[]).expect(200).json()["new"], 2);
    send("requests", requests, &[("preview", "true")]).expect(200);
    assert_eq!(send("requests", requests, &[]).says("cell B4").json()["new"], 2);

    office.post(&format!("{API}/requirements"), json!({"column": "ok", "value": ["yes"]})).expect(204);
    office.post(&format!("{API}/teachers/mail"), json!({})).expect(204);
    let group = office.get(&format!("{API}/teachers")).json()["groups"][0].clone();
    assert_eq!((&group["wanting"], &group["answer"], app.outbox().len()), (&json!(1), &Value::Null, 1));
    app.stranger().form(group["link"].as_str().unwrap(), &[("seats", "2")]).expect(303);
    publish(&office);
    office.post(&format!("{API}/marks"), json!({"entered": [2]})).expect(204);

    assert_eq!(statuses(&office), ["ineligible", "granted"]);
    assert_eq!(request(&office, 2)["entered"], true);
}

#[test]
fn teachers_can_be_asked_before_any_student_has_filed() {
    let app = App::start();
    let office = new_round(&app);
    office.get("/seats/r/teachers").says("no groups yet");
    upload(&office, "groups", GROUPS);

    let page = office.get("/seats/r/teachers").between("data-text=\"", "\"");
    app.stranger().get(&page).says("no eligible student has asked");
}

#[test]
fn a_file_that_corrects_a_teachers_address_voids_the_link_that_was_mailed() {
    let app = App::with_mail();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    upload(&office, "requests", REQUESTS);
    office.form("/seats/r/teachers", &[]).expect(303);
    let page = office.get("/seats/r/teachers").between("data-text=\"", "\"");

    upload(&office, "groups", &GROUPS.replace("rojas@", "otra@"));

    app.stranger().get(&page).expect(404);
}
