//! Appointments and transfers, while the server is killed again and again.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::caller::Caller;
use crate::on_both_databases;
use crate::support::desks::ISSUE;
use crate::support::{Database, Process};

const PER_SLOT: usize = 6;
const CLERKS: [(&str, &str); 3] = [
    ("/api/v1/branches/branch/counters/1/next", "/api/v1/branches/branch/counters/1/transfer"),
    ("/api/v1/branches/branch/counters/2/next", "/api/v1/branches/branch/counters/2/transfer"),
    ("/api/v1/branches/branch/counters/3/next", "/api/v1/branches/branch/counters/3/transfer"),
];
const CALL_TRANSFERRED: &str = "/api/v1/branches/branch/counters/4/next";

fn open_branch(database: &Database) -> (Process, Caller) {
    let server = Process::serve(database, &[]);
    let caller = Caller::new(database, &[&server]);
    caller.client.open_branch();
    let slots = json!({"slot_minutes": 30, "per_slot": PER_SLOT});
    let services = json!({"services": [
        {"code": "C", "name": "Caja", "service_minutes": 1, "counters": [1, 2, 3], "appointments": slots},
        {"code": "P", "name": "Plataforma", "service_minutes": 1, "counters": [4]},
    ]});
    caller.client.json("PUT", "/api/v1/branches/branch/services", services).expect(204);
    (server, caller)
}

#[test]
fn no_appointment_is_lost_or_doubled_and_no_slot_is_overbooked() {
    on_both_databases(|database| {
        let (server, caller) = open_branch(database);
        let last_slots = |server: &Process| {
            let slots = caller.client.at(&server.url).get("/api/v1/branches/branch/slots").expect(200).json();
            slots["slots"].as_array().unwrap().iter().rev().take(12).cloned().collect::<Vec<Value>>()
        };
        let slots = last_slots(&server);

        let (server, answers) = caller.under_kills(database, server, 4, |client| {
            let mut random = fastrand::Rng::with_seed(client as u64);
            let book = |turn| {
                let (key, slot) = (format!("{client}-{turn}"), random.choice(&slots).unwrap());
                let wanted = json!({"service": "C", "starts_at": slot["starts_at"], "document": key});
                caller.exchange("/api/v1/branches/branch/appointments", wanted, key)
            };
            (0..20).map(book).collect()
        });

        for slot in last_slots(&server) {
            let asked: Vec<_> = answers.iter().filter(|it| it.body["starts_at"] == slot["starts_at"]).collect();
            let booked = asked.iter().filter(|it| it.status == 201).map(|it| it.answer["id"].as_i64().unwrap());
            let (booked, refused) = (HashSet::<i64>::from_iter(booked), asked.iter().filter(|it| it.status == 409));
            assert_eq!(booked.len(), asked.len().min(PER_SLOT), "{slot}");
            assert_eq!((&slot["free"], refused.count()), (&json!(PER_SLOT - booked.len()), asked.len() - booked.len()));
        }
        database.run(&["verify"]);
    });
}

#[test]
fn a_transferred_ticket_waits_once_in_its_new_service_and_keeps_its_label_and_its_turn() {
    on_both_databases(|database| {
        let (server, caller) = open_branch(database);

        let (_server, mut transferred) = caller.under_kills(database, server, CLERKS.len(), |clerk| {
            let (next, transfer) = CLERKS[clerk];
            let serve = |turn| {
                let send = |path, body| caller.exchange(path, body, format!("{clerk}-{turn}"));
                assert_eq!(send(ISSUE, json!({"class": "ordinary", "service": "C"})).status, 201);
                let (called, moved) = (send(next, json!({})), send(transfer, json!({"service": "P"})));
                assert_eq!((called.status, moved.status, &moved.answer["id"]), (200, 200, &called.answer["id"]));
                (called.answer["number"].as_u64().unwrap(), called.answer["label"].clone())
            };
            (0..12).map(serve).collect()
        });

        let call = |turn| caller.exchange(CALL_TRANSFERRED, json!({}), format!("last-{turn}"));
        let called = (0..100).map(call).take_while(|it| it.status == 200);
        let called: Vec<_> =
            called.map(|it| (it.answer["number"].as_u64().unwrap(), it.answer["label"].clone())).collect();
        transferred.sort_by_key(|(number, _)| *number);
        assert_eq!(called, transferred);
        database.run(&["verify"]);
    });
}
