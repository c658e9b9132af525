//! The routes that other programs use.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;
use std::{fs, thread};

use fastrand::Rng;
use serde_json::json;

use super::{API, file, new_round, request};
use crate::app::App;
use crate::support::{Client, Reply, eventually};

fn next(office: &Client, round: &str) -> Reply {
    office.send("POST", &format!("{round}/next"), "", Vec::new()).unwrap()
}

#[test]
fn the_server_and_the_command_line_serve_one_sequence_alike() {
    let app = App::start();
    let admin = app.admin();
    for seed in 0..4 {
        admin.post("/api/v1/rounds", json!({"slug": format!("r{seed}"), "name": "Round"})).expect(201);
        let (round, mut random) = (format!("/api/v1/rounds/r{seed}"), Rng::with_seed(seed));
        let (mut input, mut served) = (String::new(), String::new());
        for step in 0..80 {
            if random.u8(..5) < 2 {
                input.push_str("atender\n");
                let reply = next(&admin, &round);
                let field = |name: &str| reply.json()[name].as_str().unwrap().to_owned();
                served += &match reply.status {
                    204 => "Todos tienen cupo\n".to_owned(),
                    _ => format!("{},{},{}\n", field("document"), field("reason"), field("course")),
                };
                continue;
            }
            let (document, course) = (format!("00{}", random.u8(..9)), random.u8(..3).to_string());
            let reason = [String::new(), "atender".to_owned(), format!(" año, {step} ")][random.usize(..3)].clone();
            let credits = random.u32(1..4) * 5;
            let tenths = credits * random.u32(200..203) / 5;
            let sum = format!("{}.{}", tenths / 10, tenths % 10);
            writeln!(input, "sobrecupo\n{document}\n{course}\n{reason}\n{credits}\n{sum}").unwrap();
            let body = json!({
                "document": document, "course": course, "reason": reason, "credits": credits, "weighted_sum": sum,
            });
            admin.post(&format!("{round}/requests"), body).expect(201);
        }
        let path = app.database.folder().join("operations.txt");
        fs::write(&path, input).unwrap();
        let printed = Command::new(env!("CARGO_BIN_EXE_ventanilla")).arg("seats").arg(path).output().unwrap().stdout;
        assert_eq!(served, String::from_utf8(printed).unwrap());
    }
    app.assert_sound();
}

#[test]
fn officers_at_once_never_get_the_same_request_and_none_is_stranded() {
    let app = App::start();
    let admin = new_round(&app);
    (0..24).for_each(|student| drop(file(&admin, &student.to_string(), "A", "40")));

    let taken: Vec<u64> = thread::scope(|scope| {
        let take_six = || [(); 6].map(|()| next(&admin, API).expect(200).json()["id"].as_u64().unwrap());
        [(); 4].map(|()| scope.spawn(take_six)).into_iter().flat_map(|officer| officer.join().unwrap()).collect()
    });
    assert_eq!(BTreeSet::from_iter(taken), (1..=24).collect());

    app.advance(10 * 60);
    next(&admin, API).expect(204);
    app.advance(6 * 60);
    eventually("the claims to end", || (request(&admin, 24)["status"] == "pending").then_some(()));
    assert_eq!(next(&admin, API).json()["id"], 1);
    app.assert_sound();
}

#[test]
fn a_retry_under_the_same_key_happens_once() {
    let app = App::start();
    let admin = new_round(&app);
    assert_eq!(file(&admin.key("a"), "1", "A", "40"), file(&admin.key("a"), "1", "A", "40"));
    assert_eq!(file(&admin, "2", "A", "30")["id"], 2);
    assert_eq!(next(&admin.key("b"), API).json(), next(&admin.key("b"), API).json());
    assert_eq!(request(&admin, 2)["status"], "pending");
}

#[test]
fn a_bad_request_names_every_wrong_field() {
    let app = App::start();
    let admin = new_round(&app);
    let wrong = |body| -> Vec<String> {
        let problem = admin.post(&format!("{API}/requests"), body).expect(422).json();
        problem["errors"].as_array().unwrap().iter().map(|error| error["place"].as_str().unwrap().into()).collect()
    };

    let all = json!({"document": "1,2", "course": "a,b", "reason": "\0", "credits": 10, "weighted_sum": "50.1"});
    assert_eq!(wrong(all), ["document", "course", "reason", "weighted_sum"]);
    assert_eq!(wrong(json!({"document": "1", "course": "A", "credits": 0, "weighted_sum": "0"})), ["credits"]);
    assert_eq!(wrong(json!({"document": "1", "course": "A", "credits": 10, "weighted_sum": 40.2})), ["weighted_sum"]);
    admin.post("/api/v1/rounds", json!({"slug": "r", "name": "Again"})).expect(409);
    admin.get(&format!("{API}/requests/1")).expect(404);
}

#[test]
fn first_term_students_go_last_unless_the_round_lends_them_a_pappi() {
    let app = App::start();
    let admin = new_round(&app);
    admin.post(&format!("{API}/requests"), json!({"document": "1", "course": "A", "first_term": true})).expect(201);
    file(&admin, "2", "A", "30");
    assert_eq!(request(&admin, 1)["position"], 2);

    let settings = json!({"name": "2027-1", "time_zone": "America/Bogota", "first_term_pappi": "3.5"});
    admin.json("PUT", &format!("{API}/settings"), settings).expect(204);

    assert_eq!((&request(&admin, 1)["position"], &request(&admin, 1)["pappi"]), (&json!(1), &json!("3.500")));
}
