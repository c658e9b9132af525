//! Undoing the last import.

use serde_json::json;

use super::{API, GROUPS, ROSTER, file, new_round, publish, request, statuses, upload};
use crate::app::App;
use crate::support::{Client, Reply};

fn undo(office: &Client) -> Reply {
    office.post(&format!("{API}/undo"), json!({}))
}

#[test]
fn a_wrong_offer_leaves_nothing_behind() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    let teachers = || office.get(&format!("{API}/teachers")).json();
    let before = teachers();
    upload(&office, "groups", "course,group,seats,teacher\nCálculo,1,5,Cano\nB,7,3,Cano\nB,1,3,Cano\n");
    file(&office, "1", "MATH 131", "40");
    office
        .get("/seats/r/uploads")
        .form_with("import")
        .set("import", &office.get("/seats/r/uploads").between("name=\"import\" value=\"", "\""))
        .send(&office)
        .expect(303);
    assert_eq!(teachers()["groups"][2], before["groups"][2]);
    assert_eq!(teachers()["groups"].as_array().unwrap().len(), 3);
    office.get("/seats/r/courses").hides("courses/2");
    undo(&office).expect(409);

    upload(&office, "groups", "course,group,seats\nNEW,1,5\n");
    file(&office, "1", "NEW", "40");
    undo(&office).expect(409);
    app.assert_sound();
}

#[test]
fn wrong_requests_vanish_and_can_be_imported_again_until_they_are_decided() {
    let app = App::start();
    let office = new_round(&app);
    let requests = "document,name,course,average\n1,Ana,A,4\n2,Luis,A,x\n";
    upload(&office, "requests", requests);
    undo(&office).expect(204);
    assert_eq!(
        (office.get(&format!("{API}/requests")).json()["total"].clone(), app.database.count("details")),
        (json!(0), 0)
    );
    upload(&office, "requests", requests);
    assert_eq!(request(&office, 2)["name"], "Ana");
    publish(&office);
    undo(&office).expect(409);
    app.assert_sound();
}

#[test]
fn a_wrong_roster_timetable_or_record_gives_way_to_what_was_there() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", "course,group,seats,meetings,prerequisites\nA,1,1,Mon 9-11,Z100\n");
    file(&office, "001", "A", "30");
    let as_filed = request(&office, 1);
    for (topic, wrong) in [
        ("roster", ROSTER),
        ("passed", "document,course\n001,Y100\n"),
        ("timetables", "document,course,group,meetings\n001,A,2,Mon 9-11\n"),
    ] {
        upload(&office, topic, wrong);
        assert_ne!(request(&office, 1), as_filed);
        undo(&office).expect(204);
        assert_eq!(request(&office, 1), as_filed);
    }
    upload(&office, "roster", ROSTER);
    upload(&office, "roster", "document,average\n999,4\n");
    assert_eq!(statuses(&office), ["ineligible"]);
    undo(&office).expect(204);
    assert_eq!((statuses(&office), app.database.count("members")), (["pending".to_owned()], 4));
    app.assert_sound();
}

#[test]
fn undoing_keeps_waivers_replaced_codes_and_later_answers() {
    let app = App::start();
    let office = new_round(&app);
    let act = |body| office.post(&format!("{API}/requests/1/actions"), body);
    upload(&office, "groups", "course,group,seats,meetings,prerequisites\nA,1,1,,Z100\n");
    upload(&office, "roster", "document,name,average\n1,Ana,4\n2,Luis,3\n");
    upload(&office, "requests", "document,course,Aval\n1,A,Sí\n");
    upload(&office, "passed", "document,course\n1,Y100\n");
    act(json!({"action": "waive", "reason": "Lo autorizó el consejo"})).expect(200);
    upload(&office, "passed", "document,course\n1,Z100\n");
    undo(&office).expect(204);
    assert_eq!(request(&office, 1)["status"], "pending");

    office.post(&format!("{API}/codes"), json!({"document": "2"})).expect(204);
    let codes = office.get(&format!("{API}/codes")).json();
    upload(&office, "roster", "document,name,average\n1,Ana,4\n");
    undo(&office).expect(204);
    assert_eq!(
        (office.get(&format!("{API}/codes")).json(), app.database.count("details WHERE kind = 'replaced-codes'")),
        (codes, 1)
    );

    upload(&office, "roster", "document,name,average\n1,Ana,5\n2,Luis,3\n");
    act(json!({"action": "amend", "column": "Aval", "value": "No"})).expect(200);
    undo(&office).expect(409);
    app.assert_sound();
}
