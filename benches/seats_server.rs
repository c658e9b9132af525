//! The server with 200,000 requests pending in one course: start-up, memory, and one client's latency over loopback.

#![allow(clippy::unwrap_used, reason = "a benchmark that goes wrong fails by panicking")]

#[path = "../tests/support/mod.rs"]
mod support;

use std::fmt::Write;
use std::time::Instant;

use fastrand::Rng;
use serde_json::json;
use support::{Client, Database, Process};

const PENDING: usize = 200_000;
const A_FILE: usize = 50_000;
const SAMPLES: usize = 1000;
const CREDITS: u32 = 2000;
const SUM_TENTHS: u32 = CREDITS * 50;
const ROUND: &str = "/api/v1/rounds/bench";

fn main() {
    let (database, mut random) = (Database::new(), Rng::with_seed(4));
    let token = database.admin_token();

    let server = Process::serve(&database, &[]);
    let office = server.client().token(&token);
    office.post("/api/v1/rounds", json!({"slug": "bench", "name": "Benchmark"})).expect(201);
    println!("seats server, empty: {:.0} MiB", server.mib("VmHWM"));
    let mut tenths = import(&office, &mut random);
    drop(server);

    let started = Instant::now();
    let server = Process::serve(&database, &[]);
    let office = server.client().token(&token);
    office.get(&format!("{ROUND}/requests/1")).expect(200);
    println!("seats server, {PENDING} pending: first answer {:.2} s after start", started.elapsed().as_secs_f64());

    let mut links = Vec::new();
    measure("filing", |_| {
        let sum = random.u32(..=SUM_TENTHS);
        let (document, weighted_sum) = (tenths.len().to_string(), decimal(sum));
        let request = json!({"document": document, "course": "A", "credits": CREDITS, "weighted_sum": weighted_sum});
        let filed = office.post(&format!("{ROUND}/requests"), request).expect(201).json();
        links.push(filed["link"].as_str().unwrap().to_owned());
        tenths.push(sum);
    });

    // All have the same credits, so the rule's order is a stable sort by the sum.
    let mut order: Vec<usize> = (1..=tenths.len()).collect();
    order.sort_by_key(|id| std::cmp::Reverse(tenths[id - 1]));
    let mut positions = vec![0; order.len() + 1];
    order.iter().enumerate().for_each(|(ahead, id)| positions[*id] = ahead + 1);

    let student = server.client();
    measure("a student's page with its position", |sample| {
        student.get(&links[sample]).says(&format!("id=\"position\">{}<", positions[PENDING + sample + 1]));
    });
    measure("serving", |sample| {
        assert_eq!(office.post(&format!("{ROUND}/next"), json!({})).json()["id"], order[sample]);
    });
    println!("seats server, {PENDING} pending: {:.0} MiB at the peak", server.mib("VmHWM"));
    drop(server);
    database.run(&["verify"]);
}

fn decimal(tenths: u32) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// Uploads the pending requests, and gives each one's weighted sum in tenths.
fn import(office: &Client, random: &mut Rng) -> Vec<u32> {
    let tenths: Vec<u32> = (0..PENDING).map(|_| random.u32(..=SUM_TENTHS)).collect();
    for first in (0..PENDING).step_by(A_FILE) {
        let mut text = String::new();
        for (document, sum) in tenths.iter().enumerate().skip(first).take(A_FILE) {
            writeln!(text, "sobrecupo\n{document}\nA\nMe falta para graduarme\n{CREDITS}\n{}", decimal(*sum)).unwrap();
        }
        let path = "/seats/bench/uploads/requests";
        office.upload_and_confirm(path, &[], &[("requests", "requests.txt", text.as_bytes())]).expect(303);
    }
    tenths
}

fn measure(what: &str, mut once: impl FnMut(usize)) {
    let time = |sample| {
        let start = Instant::now();
        once(sample);
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..SAMPLES).map(time).collect();
    times.sort_by(f64::total_cmp);
    let (median, p99) = (times[SAMPLES / 2], times[SAMPLES * 99 / 100]);
    println!("seats server, {what}: median {median:.2} ms, 99th percentile {p99:.2} ms");
}
