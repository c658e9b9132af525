//! Many kiosks and counters at once, through the real binary: two servers on PostgreSQL, one on SQLite.

use std::collections::BTreeSet;
use std::thread;

use serde_json::{Value, json};

use super::description;
use crate::support::{Client, Database, Process, zone_near_noon};

const CLIENTS: usize = 12;
const EACH: usize = 15;

/// What each of the clients, spread over the servers, got from doing `work`.
fn at_once(clients: &[Client], work: impl Fn(usize, &Client) -> Vec<Value> + Sync) -> Vec<Value> {
    thread::scope(|scope| {
        let work = &work;
        let start = |index: usize| scope.spawn(move || work(index, &clients[index % clients.len()]));
        (0..CLIENTS).map(start).collect::<Vec<_>>().into_iter().flat_map(|it| it.join().unwrap()).collect()
    })
}

fn distinct(answers: &[Value], field: &str) -> BTreeSet<u64> {
    answers.iter().map(|answer| answer[field].as_u64().unwrap()).collect()
}

#[test]
fn no_number_repeats_nobody_is_called_twice_and_no_counter_holds_two() {
    let database = Database::new();
    let token = database.admin_token();
    let count = if database.url.starts_with("postgres") { 2 } else { 1 };
    let servers: Vec<Process> = (0..count).map(|_| Process::serve(&database, &[])).collect();
    let clients: Vec<Client> = servers.iter().map(|server| server.client().token(&token)).collect();
    let hours = json!({
        "time_zone": zone_near_noon(), "opens": "00:00", "closes": "24:00", "counters": 3, "service_minutes": 1,
    });
    clients[0].post("/api/v1/branches", description(hours)).expect(201);

    let issued = at_once(&clients, |index, client| {
        let class = json!({"class": if index % 3 == 0 { "senior" } else { "ordinary" }});
        (0..EACH).map(|_| client.post("/api/v1/branches/centro/tickets", class.clone()).expect(201).json()).collect()
    });
    // Four clients fight over each counter.
    let called = at_once(&clients, |index, client| {
        let path = format!("/api/v1/branches/centro/counters/{}/next", index % 3 + 1);
        let replies = std::iter::repeat_with(|| client.post(&path, json!({})));
        replies.take_while(|reply| reply.status != 204).map(|reply| reply.expect(200).json()).collect()
    });

    assert_eq!(distinct(&issued, "number"), (1..=(CLIENTS * EACH) as u64).collect());
    assert_eq!((called.len(), distinct(&called, "id")), (issued.len(), distinct(&issued, "id")));
    // Verification replays the history: each call was the next in line, and went to a free counter.
    database.run(&["verify"]);
}
