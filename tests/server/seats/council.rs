//! A proposal for the council.

use serde_json::{Value, json};

use super::{API, act, file, new_round, publish, set_seats, statuses};
use crate::app::App;
use crate::support::Client;

fn freeze(office: &Client) -> Value {
    let version = office.get(&format!("{API}/allocation")).json()["version"].clone();
    let proposal =
        json!({"version": version, "number": "12/2027", "date": "2027-02-03", "signers": "Ana Mora, Decana"});
    office.post(&format!("{API}/proposal"), proposal).expect(201).json()
}

fn two_for_one_seat(app: &App) -> Client {
    let office = new_round(app);
    set_seats(&office, "A", 1);
    set_seats(&office, "B", 2);
    file(&office, "1001", "A", "40");
    file(&office, "1002", "A", "35");
    office
}

#[test]
fn what_is_published_is_what_was_approved_and_later_requests_wait() {
    let app = App::start();
    let office = two_for_one_seat(&app);
    office
        .post(
            &format!("{API}/requests"),
            json!({"document": "1003", "course": "A", "pappi": "5", "answers": {"Aval": "No"}}),
        )
        .expect(201);
    office
        .post(&format!("{API}/requirements"), json!({"column": "Aval", "comparison": "!=", "value": ["No"]}))
        .expect(204);
    let link = freeze(&office)["link"].as_str().unwrap().to_owned();
    let record = office.get(&link).says("n.º 12/2027").says("03/02/2027").says("Decana").says("Cupos por asignatura");
    record.says("1001").says("Sin cupo").says("No cumplen").says("no dice «No»");
    app.stranger().get(&link).expect(200).hides("1001");

    file(&office, "1004", "A", "50");
    file(&office, "1005", "B", "50");
    act(&office, 4, "take", "").expect(303);
    act(&office, 4, "grant", "").expect(409).says("A proposal is with the council");
    act(&office, 4, "release", "").expect(303);
    let page = office.get("/seats/r/council").says("2 requests came later").hides("This has changed");
    page.form_with("proposal").set("action", "publish").send(&office).expect(303);
    assert_eq!(statuses(&office), ["granted", "unseated", "ineligible", "pending", "pending"]);
    publish(&office);
    assert_eq!(statuses(&office), ["granted", "unseated", "ineligible", "unseated", "granted"]);
    app.assert_sound();
}

#[test]
fn what_has_changed_is_shown_and_seats_that_are_gone_cannot_be_published() {
    let app = App::start();
    let office = two_for_one_seat(&app);
    let (code, publication) =
        (freeze(&office)["code"].as_str().unwrap().to_owned(), format!("{API}/proposal/publication"));
    set_seats(&office, "A", 0);
    office.get("/seats/r/council").says("free seats went from 1 to 0").says("can no longer all be given");
    office.post(&publication, json!({"proposal": 1})).expect(409);
    set_seats(&office, "A", 1);

    let second = freeze(&office)["code"].as_str().unwrap().to_owned();
    let status = |code: &str| app.stranger().get(&format!("/api/v1/records/{code}")).json()["status"].clone();
    office.post(&format!("{API}/proposal/discard"), json!({"proposal": 1})).expect(409);
    office.post(&format!("{API}/proposal/discard"), json!({"proposal": 2})).expect(204);
    assert_eq!([status(&code), status(&second)], ["superseded", "voided"]);

    freeze(&office);
    act(&office, 1, "withdraw", "").expect(303);
    office.post(&publication, json!({"proposal": 3})).expect(409);
    let proposal = office.get(&format!("{API}/proposal")).json();
    assert!(proposal["changes"][0].as_str().unwrap().starts_with("Request 1, A: it is now"));
    office.post(&publication, json!({"proposal": 3, "despite_changes": proposal["changes_version"]})).expect(204);
    super::await_status(&office, 2, "offered");
    app.assert_sound();
}
