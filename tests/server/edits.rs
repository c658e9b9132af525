//! A form that was opened earlier overwrites no newer save.

use serde_json::json;

use crate::app::App;
use crate::support::Client;
use crate::support::desks::{FILE, request};

const POLICY: &str = "category = [{ name = 'Labs', weight = 40 }, { name = 'Exams', weight = 60 }]";

fn with_places() -> (App, Client) {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    admin.open_branch();
    let course = json!({"slug": "course", "name": "A course", "term": "2027-1", "policy": POLICY});
    admin.post("/api/v1/courses", course).expect(201);
    admin.post("/api/v1/rounds/round/groups", json!({"course": "1000003", "group": "1", "seats": 5})).expect(204);
    (app, admin)
}

/// Two people open a page. One saves `theirs`, and the other then saves `mine`, which is another field.
#[track_caller]
fn both_edits_survive(admin: &Client, page: &str, theirs: (&str, &str), mine: (&str, &str)) {
    let [first, second] = [(); 2].map(|()| admin.get(page).expect(200).form_with(mine.0));
    first.set(theirs.0, theirs.1).send(admin).expect(303);

    let conflict = second.set(mine.0, mine.1).send(admin).expect(409).says("Meanwhile, someone changed this");
    let merged = conflict.form_with(mine.0);
    assert_eq!([merged.value(theirs.0).trim(), merged.value(mine.0)], [theirs.1, mine.1], "{page}");
    merged.send(admin).expect(303);

    let saved = admin.get(page).form_with(mine.0);
    assert_eq!([saved.value(theirs.0).trim(), saved.value(mine.0)], [theirs.1, mine.1], "{page}");
}

#[test]
fn a_conflict_shows_what_changed_and_keeps_what_was_typed() {
    let (_app, admin) = with_places();
    let service = json!({"code": "C", "name": "Caja", "service_minutes": 3, "counters": [1]});
    admin.json("PUT", "/api/v1/branches/branch/services", json!({"services": [service]})).expect(204);
    admin.get("/admin").form_with("name").set("name", "A university").send(&admin).expect(303);

    for (page, theirs, mine) in [
        ("/admin", ("language", "en"), ("name", "A bank")),
        ("/line/branch/settings", ("holidays", "2100-12-25"), ("notice", "Bring your id")),
        ("/line/branch/settings", ("is_public", "true"), ("calls", "4")),
        ("/line/branch/services", ("services[0].name", "Cajas"), ("services[0].service_minutes", "7")),
        ("/seats/round/settings", ("cap", "2"), ("offer_hours", "6")),
        ("/seats/round/questions", ("question0", "Why?"), ("privacy_notice", "Made up")),
        ("/seats/round/courses/0", ("department", "Maths"), ("title", "Calculus")),
        ("/seats/round/groups/0", ("seats", "9"), ("teacher", "Ruiz")),
        ("/grades/course/settings", ("name", "Physics"), ("term", "2027-2")),
        ("/grades/course/policy", ("drop-0", "1"), ("drop-1", "2")),
    ] {
        both_edits_survive(&admin, page, theirs, mine);
    }
}

#[test]
fn an_edit_does_not_land_on_the_row_that_took_anothers_place() {
    let (_app, admin) = with_places();
    let [first, second] = [(); 2].map(|()| admin.get("/grades/course/policy").form_with("drop-0"));
    first.set("name-0", "").set("weight-0", "").set("weight-1", "100").send(&admin).expect(303);

    let kept = second.set("drop-0", "1").send(&admin).expect(409).form_with("drop-0");

    assert_eq!(["name-0", "drop-0", "name-1"].map(|name| kept.value(name)), ["Labs", "1", "Exams"]);
}

#[test]
fn two_edits_of_one_value_are_shown_side_by_side() {
    let (_app, admin) = with_places();
    admin.post(FILE, request("1", 400)).expect(201);

    for (page, field, button, [theirs, mine]) in [
        ("/seats/round/courses/0", "seats", ("group", "0"), ["7", "8"]),
        ("/seats/round/requests/1", "weighted_sum", ("action", "confirm"), ["41", "42"]),
        ("/line/branch/office", "closes", ("change", "close-at"), ["22:00", "23:00"]),
    ] {
        let [first, second] = [(); 2].map(|()| admin.get(page).form_with(field).set(button.0, button.1));
        first.set(field, theirs).send(&admin).expect(303);
        let conflict = second.set(field, mine).send(&admin).expect(409).says(&format!("to “{theirs}"));
        assert_eq!(conflict.form_with(field).value(field), mine);
    }
}

#[test]
fn a_program_can_send_the_version_that_it_read() {
    let (_app, admin) = with_places();
    for (path, edits) in [
        ("/api/v1/rounds/round/settings", [json!({"cap": 1}), json!({"cap": 2})]),
        (
            "/api/v1/courses/course/policy",
            [json!({"toml": POLICY.replace("Labs", "Talleres")}), json!({"toml": POLICY})],
        ),
    ] {
        let program = admin.header("if-match", admin.get(path).header("etag"));
        let [first, second] = edits.map(|edit| program.json("PUT", path, edit).status);
        assert!(first < 300 && second == 412, "{path}: {first}, {second}");
    }
}
