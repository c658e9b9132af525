//! The letters of a published allocation, on their way to a mail server on loopback that takes each at once.

#![allow(clippy::unwrap_used, reason = "a benchmark that goes wrong fails by panicking")]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use serde_json::json;
use support::smtp::{Shared, converse, listen};
use support::{Database, Process, eventually};

const ROUND: &str = "/api/v1/rounds/round";
const LETTERS: usize = 1000;

fn main() {
    let (database, script) = (Database::new(), Shared::default());
    let heard = script.clone();
    let smtp = format!("smtp://{}", listen(move |stream| converse(&stream, &heard)));
    let token = database.admin_token();
    let server = Process::serve(&database, &["--smtp-url", &smtp, "--mail-from", "office@example.org"]);
    let office = server.client().token(&token);
    office.open_round();

    let upload = |topic: &str, file: String| {
        office.upload(&format!("{ROUND}/files/{topic}"), &[], &[("file", "table.csv", file.as_bytes())]).expect(200);
    };
    let table = |header: &str, row: fn(usize) -> String| header.to_owned() + &String::from_iter((1..=LETTERS).map(row));
    upload("roster", table("document,email,credits,weighted_sum\n", |it| format!("{it},{it}@example.org,10,40\n")));
    upload("groups", format!("course,group,seats\nA,1,{}\n", LETTERS / 2));
    upload("requests", table("document,course,credits,weighted_sum\n", |it| format!("{it},A,10,40\n")));
    let version = office.get("/seats/round/allocation").between("name=\"version\" value=\"", "\"");
    office.post(&format!("{ROUND}/allocation"), json!({"version": version.parse::<u64>().unwrap()})).expect(204);

    let taken = || script.lock().unwrap().taken;
    let first = eventually("the first letter", || Some(taken()).filter(|count| *count > 0));
    let start = Instant::now();
    for count in (100..=LETTERS).step_by(100) {
        eventually("a hundred more", || (taken() >= count).then_some(()));
    }
    println!("mail: {:.0} letters a second", (LETTERS - first) as f64 / start.elapsed().as_secs_f64());
}
