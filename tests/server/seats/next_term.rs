//! Copying a round, and inviting its team.

use serde_json::json;
use ventanilla_app::model::Role;

use super::{API, GROUPS, ROSTER, new_round, upload};
use crate::app::App;

#[test]
fn an_officer_copies_their_round_with_its_rules_and_team_and_no_student() {
    let app = App::start();
    let admin = new_round(&app);
    let (officer, colleague) = (app.staff(Role::Officer, "r"), app.staff(Role::Officer, "r"));
    upload(&admin, "groups", GROUPS);
    upload(&admin, "roster", ROSTER);
    upload(&admin, "requests", "document,course,Aval\n001,B,Sí\n");
    admin.form("/seats/r/questions", &[("question0", "Aval"), ("options0", "Sí\nNo")]).expect(303);
    admin.post(&format!("{API}/requirements"), json!({"column": "Aval", "value": ["Sí"]})).expect(204);
    admin
        .json("PUT", &format!("{API}/settings"), json!({"cap": 2, "scale": "10", "last_day": "2999-01-01"}))
        .expect(204);

    officer.post(&format!("{API}/copy"), json!({"slug": "next", "name": "2027-2"})).expect(201);
    let settings = colleague.get("/api/v1/rounds/next/settings").expect(200).json();
    assert_eq!([&settings["cap"], &settings["scale"], &settings["last_day"]], [&json!(2), &json!("10"), &json!(null)]);
    officer.get("/seats/next/eligibility").says("“Aval” says “Sí”");
    officer.get("/seats/next/codes").hides("Ana");
    assert_eq!(officer.get("/api/v1/rounds/next/requests").json()["total"], 0);
    app.assert_sound();
}

#[test]
fn a_department_that_no_course_has_is_not_invited_unasked() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", "course,group,department\nA,1,Física\n");
    let invite = |part, is_new| {
        let fields = [
            ("name", "Ana"),
            ("email", "ana@example.org"),
            ("role", "department"),
            ("part", part),
            ("new_group", is_new),
        ];
        office.form("/seats/r/team", &fields)
    };
    invite("Fisca", "false").expect(422).says("departments are: Física");
    invite("FISICA", "false").expect(200).hides("No courses");
    invite("Química", "true");
    office.get("/seats/r/team").says("No courses");
}
