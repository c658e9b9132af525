//! How long the server takes to show the report of twenty workbooks, and to show a class its grades.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run has nothing better to do than panic")]

mod gradebooks;
#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};
use support::{Client, Database, Process};

const FILES: usize = 20;
const RUNS: usize = 5;
const VISITORS: usize = 500;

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

    for size in [25, 500] {
        let mut rng = Rng::with_seed(6);
        let book = |group| (format!("grupo{group}.xlsx"), gradebooks::spreadsheet(&mut rng, group, size).unwrap());
        let books: Vec<_> = (1..=FILES).map(book).collect();
        let files: Vec<_> = books.iter().map(|(name, bytes)| ("file", name.as_str(), &bytes[..])).collect();
        let students = FILES * size;

        let check = median_ms(|_| {
            client.upload("/check", &[], &files).expect(200).says(&format!("<strong>{students}<"));
        });
        let (slug, mut previews) = (|run| format!("course-{size}-{run}"), Vec::new());
        let preview = median_ms(|run| {
            client.post("/api/v1/courses", json!({"slug": slug(run), "name": "Made up", "term": "1"})).expect(201);
            previews.push(client.upload(&format!("/grades/{}/gradebooks", slug(run)), &[], &files).expect(200));
        });
        let course = median_ms(|run| {
            client.confirm(&format!("/grades/{}/gradebooks", slug(run)), &previews[run]).expect(200);
            let overview = client.get(&format!("/grades/{}/office", slug(run)));
            overview.expect(200).says(" of 20").says("Mistake for some students");
        });
        println!(
            "grades, {FILES} XLSX, {students} students: check {check:.0} ms, preview {preview:.0} ms, \
             hand-in and overview {course:.0} ms"
        );
    }
    for size in [VISITORS, 10 * VISITORS] {
        open_grades(&server, &client, size);
    }
}

/// `VISITORS` students of one group of `size` sign in, and then open their grades one after another.
fn open_grades(server: &Process, admin: &Client, size: usize) {
    let (slug, book) = (format!("class-{size}"), gradebooks::spreadsheet(&mut Rng::with_seed(7), 1, size).unwrap());
    let (api, page) = (format!("/api/v1/courses/{slug}"), format!("/grades/{slug}"));
    admin.post("/api/v1/courses", json!({"slug": slug, "name": "Made up", "term": "1"})).expect(201);
    admin.upload(&format!("{api}/gradebooks"), &[], &[("file", "grupo1.xlsx", &book)]).expect(201);
    admin.json("PUT", &format!("{api}/publication"), json!({"appeals_until": "2099-01-01T00:00:00Z"})).expect(200);
    let codes = admin.get(&format!("{api}/codes")).expect(200).json();
    let sign_in = |card: &Value| {
        let (student, fields) =
            (server.client(), ["document", "code"].map(|name| (name, card[name].as_str().unwrap())));
        student.form(&format!("{page}/sign-in"), &fields).expect(303);
        student
    };
    let students: Vec<_> = codes["codes"].as_array().unwrap().iter().take(VISITORS).map(sign_in).collect();

    let start = Instant::now();
    students.iter().for_each(|student| drop(student.get(&page).expect(200).says("own-grade")));
    let each = start.elapsed().as_secs_f64() * 1000.0 / VISITORS as f64;
    println!("grades, {VISITORS} of {size} students open their grade: {each:.1} ms each");
}
