//! Several services, transfers and pauses.

use serde_json::{Value, json};
use ventanilla_store::people::accounts::Role;

use super::Branch;
use super::days::save_settings;
use crate::support::Reply;

impl Branch {
    pub(super) fn offer(&self, services: Value) -> Reply {
        self.visitor(Role::Manager).json("PUT", "/api/v1/branches/centro/services", json!({"services": services}))
    }

    pub(super) fn api(&self, route: &str, body: Value) -> Reply {
        self.visitor(Role::Clerk).post(&format!("/api/v1/branches/centro{route}"), body)
    }
}

fn service(code: &str, name: &str, counters: &[u16]) -> Value {
    json!({"code": code, "name": name, "service_minutes": 5, "counters": counters})
}

fn branch() -> Branch {
    let branch = Branch::open(json!({"counters": 2, "closes": "16:00"}));
    branch.offer(json!([service("C", "Caja", &[1]), service("P", "Pensiones", &[2])])).expect(204);
    branch
}

#[test]
fn a_ticket_is_called_for_its_service_and_keeps_its_label_and_arrival_when_transferred() {
    let branch = branch();
    let first = branch.ticket("ordinary");
    let second = branch.api("/tickets", json!({"class": "ordinary", "service": "P"})).expect(201).json();
    assert_eq!([&first["label"], &first["service"], &second["label"]], ["C1", "C", "P2"]);

    assert_eq!(branch.api("/counters/1/next", json!({})).json()["label"], "C1");
    branch.page("/display").says("Turno C 1, pase a la ventanilla 1").says("Caja");
    branch.api("/counters/1/transfer", json!({"service": "X"})).expect(422).says("C, P");
    branch.api("/counters/1/transfer", json!({"service": "P"})).expect(200);

    assert_eq!(branch.next(1), None);
    let called = branch.api("/counters/2/next", json!({})).json();
    assert_eq!([&called["label"], &called["service"]], ["C1", "P"]);
    branch.page("/arrivals.csv").says("served,P,C1");
    branch.app.assert_sound();
}

#[test]
fn tickets_from_before_there_were_services_wait_for_the_first() {
    let branch = Branch::open(json!({"counters": 2}));
    assert_eq!(branch.ticket("ordinary")["label"], "1");
    branch.page("/kiosk").hides("What have you come for");

    branch.offer(json!([service("C", "Caja", &[2]), service("P", "Pensiones", &[1])])).expect(204);

    branch.page("/kiosk").says("What have you come for");
    branch.offer(json!([service("P", "Pensiones", &[1])])).expect(409).says("tickets for Caja");
    assert_eq!([branch.next(1), branch.next(2)], [None, Some(1)]);
}

#[test]
fn wrong_services_are_all_named() {
    let wrong = json!([service("C", " ", &[1]), service("c", "Cuentas", &[3])]);
    let reply = branch().offer(wrong).expect(422);
    reply.says("services[0].name").says("services[1].code").says("no counter 3");
}

#[test]
fn the_manager_is_warned_of_a_service_with_nobody_and_moves_a_counter_to_it() {
    let branch = branch();
    branch.api("/tickets", json!({"class": "ordinary", "service": "P"})).expect(201);
    branch.send("/counters/2", &[("back_in", "30")]).expect(303);
    branch.page("/office").says("Nobody serves Pensiones");
    branch.page("/display").says("Pensiones: We are back at 08:30");

    let row = |row, code| {
        [("code", code), ("name", code), ("service_minutes", "2,5"), ("counters", "1")]
            .map(|(name, value)| (format!("services[{row}].{name}"), value))
    };
    let fields = [row(0, "C"), row(1, "P")].concat();
    branch
        .send("/services", &fields.iter().map(|(name, value)| (name.as_str(), *value)).collect::<Vec<_>>())
        .expect(303);

    branch.page("/office").hides("Nobody serves");
    assert_eq!(branch.next(1), Some(1));
}

#[test]
fn a_second_clerk_at_a_counter_is_warned() {
    let branch = branch();
    branch.visitor(Role::Clerk).get("/line/centro/counters/1").hides("also has this counter open");
    branch.page("/counters/1").says("also has this counter open");
    branch.at(8 * 60 + 2).page("/counters/1").hides("also has this counter open");
}

#[test]
fn a_clerk_whose_counter_is_removed_is_led_to_the_others() {
    let branch = branch();
    let (clerk, counter) = (branch.visitor(Role::Clerk), "/line/centro/counters/2");
    let mut updates = clerk.live(&format!("{counter}/live"));

    save_settings(&branch, &[("counters", "1")]).expect(303);

    updates.until("has removed this counter");
    assert_eq!(clerk.get(counter).location(), "/line/centro/counters");
    assert_eq!(clerk.form(counter, &[("key", "next")]).location(), "/line/centro/counters");
}

#[test]
fn a_service_left_with_no_counter_is_shown_to_the_manager_and_explained_at_the_kiosk() {
    let branch = branch();
    let kiosk = branch.visitor(Role::Kiosk);

    let saved = save_settings(&branch, &[("counters", "1")]).location();

    branch.app.admin().get(&saved).says("Nobody serves Pensiones").says("until a counter is ticked");
    let apology = kiosk.form("/line/centro/tickets", &[("class", "ordinary"), ("service", "P")]).location();
    kiosk.get(&apology).says("Nobody serves it for now");
}

#[test]
fn a_confirmation_names_a_ticket_by_its_label() {
    let branch = branch();
    branch.ticket("ordinary");
    branch.next(1);

    let page = branch.send("/counters/1", &[("transfer", "P")]).location();

    branch.visitor(Role::Clerk).get(&page).says("Ticket C1 went to another service");
}
