//! How long the server takes to show the report of twenty workbooks.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run has nothing better to do than panic")]

mod gradebooks;
#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use fastrand::Rng;
use serde_json::json;
use support::{Database, Process};

const FILES: usize = 20;
const RUNS: usize = 5;

fn median_ms(mut run: impl FnMut(usize)) -> f64 {
    let mut times = [(); RUNS].map(|()| 0.0);
    for (number, time) in times.iter_mut().enumerate() {
        let start = Instant::now();
        run(number);
        *time = start.elapsed().as_secs_f64() * 1000.0;
    }
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

fn main() {
    let database = Database::new();
    let token = database.admin_token();
    let server = Process::serve(&database, &[]);
    let client = server.client().token(&token);
    let weights = [("weight-0", "30"), ("drop-0", "1"), ("weight-1", "20"), ("drop-1", "1"), ("weight-2", "50")];

    for size in [25, 500] {
        let mut rng = Rng::with_seed(6);
        let book = |group| (format!("grupo{group}.xlsx"), gradebooks::spreadsheet(&mut rng, group, size).unwrap());
        let books: Vec<_> = (1..=FILES).map(book).collect();
        let files: Vec<_> = books.iter().map(|(name, bytes)| ("file", name.as_str(), &bytes[..])).collect();
        let students = FILES * size;

        let check = median_ms(|_| {
            client.upload("/check", &weights, &files).expect(200).says(&format!("<strong>{students}<"));
        });
        let course = median_ms(|run| {
            let slug = format!("course-{size}-{run}");
            client.post("/api/v1/courses", json!({"slug": slug, "name": "Made up", "term": "1"})).expect(201);
            client.upload(&format!("/grades/{slug}/gradebooks"), &[], &files).expect(200);
            client.get(&format!("/grades/{slug}/office")).expect(200).says("20 / 20").says("Mistake for some students");
        });
        println!("grades, {FILES} XLSX, {students} students: check {check:.0} ms, hand-in and overview {course:.0} ms");
    }
}
