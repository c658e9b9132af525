//! Writes to several sequences at once, and `ventanilla verify` against histories that were tampered with.

use std::thread;

use serde_json::json;

use crate::app::App;
use crate::support::desks::{FILE, SERVE, request};
use crate::support::ventanilla;

/// The exit status and the report, after `tampering` with a round of five requests of which one was served.
fn verify_after(tampering: &str) -> (i32, String) {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    for student in 1..=5 {
        admin.post(FILE, request(&student.to_string(), 300 + student)).expect(201);
    }
    admin.post(SERVE, json!({})).expect(200);

    app.database.execute(tampering);
    let output = ventanilla(&app.database, &["verify"]).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn an_untouched_history_is_sound() {
    let (status, report) = verify_after("DELETE FROM details");
    assert!(status == 0 && report.starts_with("The histories are sound"), "{report}");
}

#[test]
fn an_edited_removed_or_reordered_event_is_found() {
    let swap = "UPDATE events SET number = -number WHERE number IN (3, 4); UPDATE events SET number = 7 + number WHERE number < 0";
    for (tampering, finding) in [
        ("UPDATE events SET body = replace(body, '3030', '4990')", "was edited"),
        ("UPDATE events SET at = at + 1 WHERE number = 3", "event 3: the event was edited"),
        ("UPDATE events SET actor = 0 WHERE number = 3", "event 3: the event was edited"),
        ("DELETE FROM events WHERE number = 3", "event 3: the event is missing"),
        ("DELETE FROM events WHERE number = (SELECT max(number) FROM events)", "the event is missing"),
        ("DELETE FROM events", "event 1: the event is missing"),
        (swap, "event 3: the event was edited or moved"),
        ("UPDATE places SET last_number = last_number - 1", "not the one recorded as last"),
    ] {
        let (status, report) = verify_after(tampering);
        assert!(status == 1 && report.starts_with("seats/round") && report.contains(finding), "{tampering}: {report}");
    }
}

#[test]
fn writes_to_several_rounds_at_once_each_get_their_own_answer() {
    let app = App::start();
    let admin = &app.admin();
    let file = |round: u32, student: u32| {
        let (path, document) = (format!("/api/v1/rounds/r{round}/requests"), format!("{round}-{student}"));
        let id = admin.key(&document).post(&path, request(&document, 300)).expect(201).json()["id"].clone();
        assert_eq!(admin.get(&format!("{path}/{id}")).json()["document"], document);
    };
    for round in 0..4 {
        admin.post("/api/v1/rounds", json!({"slug": format!("r{round}"), "name": "Round"})).expect(201);
    }
    thread::scope(|scope| {
        for client in 0..12 {
            scope.spawn(move || (0..12).for_each(|turn| file((client + turn) % 4, client * 100 + turn)));
        }
    });
    app.assert_sound();
}

#[test]
fn a_round_that_cannot_be_loaded_fails_no_other_round_s_writes() {
    let app = App::start();
    let admin = &app.admin();
    admin.open_round();
    admin.post("/api/v1/rounds", json!({"slug": "broken", "name": "Round"})).expect(201);
    app.database.execute("UPDATE places SET last_number = last_number + 1 WHERE slug = 'broken'");

    thread::scope(|scope| {
        for (path, status) in [(FILE, 201), ("/api/v1/rounds/broken/requests", 500)].repeat(3) {
            scope.spawn(move || (0..20).for_each(|_| drop(admin.post(path, request("1", 300)).expect(status))));
        }
    });
}
