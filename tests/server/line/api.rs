//! The fixed routes.

use serde_json::json;
use ventanilla_store::people::accounts::Role;

use super::{Branch, description};

#[test]
fn seniors_are_called_first_then_order_of_arrival() {
    let branch = Branch::open(json!({"counters": 2}));
    let tickets = ["ordinary", "ordinary", "senior"].map(|class| branch.ticket(class));
    assert_eq!(tickets.each_ref().map(|ticket| ticket["number"].as_u64().unwrap()), [1, 2, 3]);
    assert!(tickets[0]["not_before"].as_str().unwrap().starts_with("2024-03-29T07:00:"), "{}", tickets[0]);
    assert!(tickets[0]["probably_by"].as_str() > tickets[0]["not_before"].as_str());

    assert_eq!([1, 2, 1, 1].map(|counter| branch.next(counter)), [Some(3), Some(1), Some(2), None]);
    branch.app.assert_sound();
}

#[test]
fn a_ticket_that_does_not_fit_today_is_refused_while_a_senior_still_fits() {
    let branch = Branch::open(json!({"closes": "09:05"}));
    (0..6).for_each(|_| drop(branch.ticket("ordinary")));

    branch.ask("ordinary").expect(409).says("come back tomorrow");
    branch.ticket("senior");
    branch.at(9 * 60 + 5).ask("senior").expect(409);
}

#[test]
fn tickets_start_before_opening_and_calls_at_opening() {
    let branch = Branch::open(json!({"opens": "10:00", "closes": "24:00"}));
    branch.ask("senior").expect(409).says("not being issued yet");

    assert_eq!(branch.at(9 * 60 + 30).ticket("senior")["not_before"], "2024-03-29T09:00:00Z");
    branch.app.admin().post("/api/v1/branches/centro/counters/1/next", json!({})).expect(204);
    assert_eq!(branch.at(10 * 60).next(1), Some(1));
}

#[test]
fn a_paused_counter_makes_the_promise_later() {
    let [with_both, with_one] = [false, true].map(|pause| {
        let branch = Branch::open(json!({"counters": 2, "closes": "20:00"}));
        (0..8).for_each(|_| drop(branch.ticket("ordinary")));
        if pause {
            branch.app.admin().post("/api/v1/branches/centro/counters/2/pause", json!({})).expect(204);
        }
        branch.ticket("ordinary")
    });
    assert!(with_one["not_before"].as_str() > with_both["not_before"].as_str(), "{with_one} {with_both}");
}

#[test]
fn a_retry_under_one_key_takes_one_ticket_and_makes_one_call() {
    let branch = Branch::open(json!({}));
    let clerk = branch.visitor(Role::Clerk);
    let twice = |path: &str, key, body: serde_json::Value| {
        [(); 2].map(|()| clerk.key(key).post(&format!("/api/v1/branches/centro{path}"), body.clone()).json())
    };

    let tickets = twice("/tickets", "a", json!({"class": "senior"}));
    branch.ticket("senior");
    let calls = twice("/counters/1/next", "b", json!({}));

    assert_eq!((&tickets[0], &calls[0]), (&tickets[1], &calls[1]));
    assert_eq!(clerk.get("/api/v1/branches/centro").json()["waiting"], 1);
}

#[test]
fn bad_requests_name_their_fields() {
    let branch = Branch::open(json!({}));
    let admin = branch.app.admin();
    let faults = |changes| {
        let problem = admin.post("/api/v1/branches", description(changes)).expect(422).json();
        problem["errors"].as_array().unwrap().iter().map(|fault| fault["place"].clone()).collect::<Vec<_>>()
    };

    assert_eq!(
        faults(json!({"time_zone": "Mars", "opens": "8:75", "counters": 0})),
        ["time_zone", "opens", "counters"]
    );
    assert_eq!(faults(json!({"closes": "07:00", "open_days": [8]})), ["open_days", "closes"]);
    assert_eq!(faults(json!({"service_minutes": 2.5})), ["service_minutes"]);
    admin.post("/api/v1/branches", description(json!({}))).expect(409);
    branch.ask("vip").expect(422).says("class");
    for counter in ["0", "2", "x"] {
        admin.post(&format!("/api/v1/branches/centro/counters/{counter}/next"), json!({})).expect(404);
    }
}

#[test]
fn a_number_that_cannot_be_read_is_refused_with_the_reason() {
    let branch = Branch::open(json!({}));
    let pause = |minutes: i64| branch.api("/counters/1/pause", json!({"minutes": minutes})).expect(422);
    pause(-5).says("with no sign");
    pause(99_999_999_999).says("too large");
}
