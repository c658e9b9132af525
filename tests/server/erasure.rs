//! Erasure finds a person however they came in, and they stay erased.

use std::fs;

use serde_json::json;
use ventanilla_store::places::Desk;

use crate::app::App;
use crate::support::Client;
use crate::support::desks::{FILE, SERVE, request};

/// Her cédula, her student number, her passport, her name, her address and her reason.
const TRACES: [&str; 7] = ["1020304050", "1.020.304.050", "B77123", "AX998877", "Zenaida", "zq77@", "quimioterapia"];

const ROSTER: &str = "documento,nombre,correo,créditos,suma ponderada,carné,pasaporte
1020304050,Zenaida Quiroz,zq77@example.org,10,45,B77123,AX998877
555000111,Luis Quiroz,luis@example.org,10,40,B10001,
Pasaporte 1020304050,Otto Berg,otto@example.org,10,40,,
";
const FORM: &str = "documento,nombre,correo,asignatura,motivo
CC 1.020.304.050,Zenaida Quiroz,zq77@example.org,1000003,Tengo quimioterapia
CC 1020304050,Zenaida Quiroz,,curso ¿?,Por la quimioterapia
Pasaporte AX998877,Zenaida,,curso ¿?,Otra quimioterapia
no recuerdo,Zenaida Quiroz,ZQ77@example.org,1000003,Sigo en quimioterapia
555000111,Luis Quiroz,luis@example.org,1000003,Trabajo
Pasaporte 1020304050,Otto Berg,,curso ¿?,Viajo
";
const GRADEBOOK: &str = "Carné,Nombre,Correo,Lab 1,Lab 2,Final grade
B77123,\"Quiroz, Zenaida\",zq77@example.org,70,80,65
B10001,Luis Quiroz,luis@example.org,60,60,60
B10002,Eva Mora,,90,80,85
";
const POLICY: &str =
    "category = [{ name = 'Labs', weight = 100 }]\nitem = [{ column = 'Lab 1', excused = ['B77123'] }]";

fn send_files(admin: &Client) {
    let passed = "documento,asignatura\n1.020.304.050,1000001\n555000111,1000001\n";
    let classes = "documento,horario\nCC 1020304050,Lu 7-9\n555000111,Lu 7-9\n";
    let text = "sobrecupo\n1020304050\n1000004\nMi quimioterapia\n10\n45\n";
    let files =
        [("roster", ROSTER), ("requests", FORM), ("passed", passed), ("timetables", classes), ("requests", text)];
    for (topic, file) in files {
        let path = format!("/api/v1/rounds/round/files/{topic}");
        admin.upload(&path, &[], &[("file", "file.csv", file.as_bytes())]).expect(200);
    }
    admin.upload("/api/v1/courses/c/gradebooks", &[], &[("file", "grupo1.csv", GRADEBOOK.as_bytes())]).expect(201);
    let list = [("file", "lista.csv", "Carné,Correo\nb77.123,zq77@example.org\nB10001,luis@example.org\n".as_bytes())];
    admin.upload_and_confirm("/grades/c/roster", &[], &list).expect(303);
}

/// The backup, and on SQLite the files of the running server.
fn everything_stored(app: &App) -> String {
    let files = fs::read_dir(app.database.folder()).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    let texts = files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    texts.chain([app.database.run(&["backup", "-"])]).collect::<String>().to_lowercase()
}

#[test]
fn a_person_who_came_in_every_way_leaves_no_trace_and_no_file_brings_them_back() {
    let app = App::with_mail();
    let admin = app.admin();
    admin.open_round();
    admin.post("/api/v1/rounds", json!({"slug": "open", "name": "No roster"})).expect(201);
    admin.post("/api/v1/courses", json!({"slug": "c", "name": "C", "term": "2027-1", "policy": POLICY})).expect(201);
    admin.open_branch();
    send_files(&admin);

    let visit =
        [("document", "c.c. 1020304050"), ("name", "ZENAIDA QUIROZ"), ("email", "zq77@example.org"), ("course", "9")];
    let figures = [("credits", "10"), ("weighted_sum", "45"), ("reason", "La quimioterapia")];
    app.stranger().form("/seats/open", &[&visit[..], &figures].concat()).expect(303);
    admin.post(SERVE, json!({})).expect(200);
    admin.form("/seats/round/requests/1", &[("action", "deny"), ("reason", "Zenaida debe traer prueba")]).expect(303);

    admin
        .key("k")
        .post("/api/v1/courses/c/corrections", json!({"document": "B77123", "reason": "Zenaida tenía excusa"}))
        .expect(201);
    let until = ventanilla_app::rfc3339(app.store.now().plus_seconds(3600));
    admin.json("PUT", "/api/v1/courses/c/publication", json!({"appeals_until": until})).expect(200);
    let appeal = json!({"text": "Falté por quimioterapia"});
    app.student(Desk::Grades, "c", "B77123").key("k").post("/api/v1/courses/c/appeals", appeal).expect(201);

    let slots = json!({"slot_minutes": 30, "per_slot": 2});
    let service = json!({"code": "C", "name": "Caja", "service_minutes": 10, "counters": [1], "appointments": slots});
    admin.json("PUT", "/api/v1/branches/branch/services", json!({"services": [service]})).expect(204);
    let day = &ventanilla_app::rfc3339(app.store.now().plus_seconds(3 * 86_400))[..10];
    let slot = admin.get(&format!("/api/v1/branches/branch/slots?service=C&day={day}")).json()["slots"][5]["starts_at"]
        .clone();
    let booking = json!({"starts_at": slot, "document": "Pasaporte AX998877", "email": "zq77@example.org"});
    admin.key("k").post("/api/v1/branches/branch/appointments", booking).expect(201);

    admin.form("/admin/privacy", &[("document", " "), ("action", "export")]).expect(422);
    let export = admin.form("/admin/privacy", &[("document", "1020304050"), ("action", "export")]).expect(200);
    let export = export.says("Falté por quimioterapia").hides("Luis").hides("Otto").json();
    assert!(
        export["requests"].as_array().unwrap().iter().any(|it| it["course"] == "1000003" && it["status"] == "denied")
    );
    assert_eq!(export["set_aside"].as_array().unwrap().len(), 3);
    let stored = everything_stored(&app);
    assert!(TRACES.iter().all(|trace| stored.contains(&trace.to_lowercase()) || trace.contains('.')));

    admin.form("/admin/privacy", &[("document", "B77123"), ("action", "erase"), ("sure", "true")]).expect(303);
    for sends_again in [false, true] {
        sends_again.then(|| send_files(&admin));
        // Otto's passport has the number of her cédula.
        let stored =
            everything_stored(&app).replace("pasaporte1020304050", "otto").replace("pasaporte 1020304050", "otto");
        for trace in TRACES {
            let found =
                stored.find(&trace.to_lowercase()).map(|at| stored.chars().skip(at.saturating_sub(99)).take(200));
            assert!(found.is_none(), "{trace}: {}", String::from_iter(found.unwrap()));
        }
        assert!(["luis quiroz", "otto berg", "eva mora"].iter().all(|name| stored.contains(name)));
    }
    app.assert_sound();

    let roster = [("file", "file.csv", ROSTER.as_bytes())];
    admin.upload("/api/v1/rounds/round/files/roster", &[("readmit_erased", "true")], &roster).expect(200);
    admin.get("/seats/round/codes").says("Zenaida");
}

#[test]
fn relatives_who_share_an_address_are_named_and_left_alone() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    for (document, name) in [("5550001", "Ana Mora Paz"), ("5550002", "Eva Mora Paz")] {
        let mut filing = request(document, 400);
        (filing["name"], filing["email"]) = (name.into(), "casa@example.org".into());
        admin.post(FILE, filing).expect(201);
    }

    admin.form("/admin/privacy", &[("document", "5550001"), ("action", "erase")]).says("Eva Mora Paz (5550002), whose");
    app.database.run(&["person", "erase", "5550001"]);

    admin.post(SERVE, json!({})).expect(200).says("5550002");
}

#[test]
fn siblings_on_one_roster_are_two_people_and_each_has_their_own_rows_set_aside() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let roster = "documento,nombre,correo,pappi\n9100001,Luis Pérez,casa@example.org,4\n\
                  9100002,Luis Alberto Pérez,casa@example.org,4\n";
    let form = "documento,nombre,correo,asignatura,motivo\n9100002,Luis Alberto Pérez,casa@example.org,,Del hermano\n\
                910001,Luis Pérez,otro@example.org,,Suyo propio\n";
    for (topic, file) in [("roster", roster), ("requests", form)] {
        let path = format!("/api/v1/rounds/round/files/{topic}");
        admin.upload(&path, &[], &[("file", "file.csv", file.as_bytes())]).expect(200);
    }

    admin.form("/admin/privacy", &[("document", "9100001"), ("action", "erase")]).says("rows set aside from file.csv");
    app.database.run(&["person", "erase", "9100001"]);

    let stored = app.database.run(&["backup", "-"]);
    assert!(stored.contains("Del hermano") && stored.contains("9100002") && !stored.contains("Suyo propio"));
}

#[test]
fn a_task_that_the_registrar_would_lose_is_shown_first_and_then_closed() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    admin.post(FILE, request("5550001", 400)).expect(201);
    admin.post(SERVE, json!({})).expect(200);
    admin.form("/seats/round/requests/1", &[("action", "grant")]).expect(303);
    let erase = [("document", "5550001"), ("action", "erase"), ("sure", "true"), ("drop_registrar_tasks", "true")];

    admin.form("/admin/privacy", &erase[..3]).expect(200).says("has not yet entered their seat");
    admin.get("/seats/round/registrar").says("5550001");

    admin.form("/admin/privacy", &erase).expect(303);
    admin.get("/seats/round/registrar").hides("name=\"entered\"");
    app.assert_sound();
}
