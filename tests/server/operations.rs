//! What an operator does: backups, upgrades, monitoring, erasure and retention.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::json;
use ventanilla_store::places::Desk;
use ventanilla_store::retention;

use crate::app::App;
use crate::support::desks::{FILE, ISSUE, SERVE, request};
use crate::support::{Database, Process, ventanilla};

#[track_caller]
fn refused(mut command: Command, cause: &str) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && stderr.contains(cause), "{stderr}");
}

/// A backup's lines in an order that no engine decides, without the checksum that depends on it.
fn contents(database: &Database) -> Vec<String> {
    let mut lines: Vec<_> = database.run(&["backup", "-"]).lines().map(str::to_owned).collect();
    lines.pop();
    lines.sort();
    lines
}

fn copy(from: &Database, to: Database) -> Database {
    let file = to.folder().join("backup.jsonl").display().to_string();
    from.run(&["backup", &file]);
    to.run(&["restore", &file]);
    to
}

#[test]
fn a_running_installation_moves_to_sqlite_and_back_whole() {
    let app = App::demo();
    let token = app.database.admin_token();
    app.admin().open_round();
    let filed = app.stranger().token(&token).key("k").post(FILE, request("0079", 400)).expect(201).json();

    let on_sqlite = copy(&app.database, Database::sqlite());
    let back = copy(&on_sqlite, Database::new());

    assert_eq!(contents(&back), contents(&on_sqlite));
    assert_eq!(back.run(&["verify"]), on_sqlite.run(&["verify"]));
    let server = Process::serve(&back, &[]);
    let program = server.client().token(&token);
    assert_eq!(program.key("k").post(FILE, request("0079", 400)).expect(201).json()["id"], filed["id"]);
    assert_eq!(program.post(SERVE, json!({})).expect(200).json()["document"], "0079");
}

#[test]
fn a_damaged_backup_restores_nothing_and_a_used_database_is_never_overwritten() {
    let (used, empty) = (Database::new(), Database::new());
    used.admin_token();
    let (backup, file) = (used.run(&["backup", "-"]), used.folder().join("backup.jsonl").display().to_string());

    for damaged in
        [backup.replace("\"API\"", "\"APE\""), backup[..backup.rfind('\n').unwrap()].to_owned(), String::new()]
    {
        fs::write(&file, damaged).unwrap();
        refused(ventanilla(&empty, &["restore", &file]), "damaged or cut short");
    }
    fs::write(&file, &backup).unwrap();
    refused(ventanilla(&used, &["restore", &file]), "already holds data");
    refused(ventanilla(&used, &["backup", &file]), "never replaces");
    empty.run(&["restore", &file]);
}

#[test]
fn a_database_from_a_newer_version_or_from_nowhere_is_refused() {
    let database = Database::new();
    refused(ventanilla(&database, &["verify"]), "no Ventanilla database");

    database.execute("UPDATE schema_version SET version = 999");

    refused(ventanilla(&database, &["serve", "--listen", "127.0.0.1:0"]), "newer Ventanilla");
    refused(ventanilla(&database, &["verify"]), "newer Ventanilla");
}

/// Every format that was ever released has a folder here, and none is ever changed.
#[test]
fn what_each_release_stored_still_opens_whole() {
    let releases: Vec<_> = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")).unwrap().collect();
    assert!(!releases.is_empty());
    for release in releases.into_iter().map(|entry| entry.unwrap().path()) {
        let (file, restored) = (Database::sqlite(), Database::new());
        fs::copy(release.join("ventanilla.db"), file.folder().join("test.db")).unwrap();
        restored.run(&["restore", release.join("backup.jsonl").to_str().unwrap()]);

        let expected = fs::read_to_string(release.join("pages.txt")).unwrap();
        for database in [file, restored] {
            let server = Process::serve(&database, &[]);
            let admin = server.client().token(&database.admin_token());
            for (path, text) in expected.lines().map(|line| line.split_once(' ').unwrap()) {
                admin.get(path).expect(200).says(text);
            }
            database.run(&["verify"]);
        }
    }
}

#[test]
fn one_persons_data_is_exported_and_erased_and_the_history_stays_sound() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    for (document, tenths) in [("5550001", 450), ("5550002", 400)] {
        admin.key(document).post(FILE, request(document, tenths)).expect(201);
    }

    let export = app.database.run(&["person", "export", "5550001"]);
    assert!(
        export.contains("Cruce de horario") && export.contains("A round") && !export.contains("5550002"),
        "{export}"
    );
    admin.form("/admin/privacy", &[("document", "5550001"), ("action", "erase")]).expect(200).says("is withdrawn");
    admin.form("/admin/privacy", &[("document", "5.550.001"), ("action", "erase"), ("sure", "true")]).expect(303);

    let everything = app.database.run(&["backup", "-"]);
    assert!(!everything.contains("5550001") && everything.contains("5550002"));
    admin.post(SERVE, json!({})).expect(200).says("5550002");
    app.assert_sound();
}

#[test]
fn an_archived_round_takes_no_writes_and_is_deleted_whole_when_its_retention_ends() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    admin.open_branch();
    admin.post(FILE, request("5550001", 400)).expect(201);
    admin
        .form("/admin/places", &[("action", "archive"), ("place", &app.place(Desk::Seats, "round").to_string())])
        .expect(303);
    admin.post(SERVE, json!({})).expect(409).says("archived");
    let kept_after = |days: i64| {
        app.advance(days * 86_400);
        app.block_on(retention::sweep(&app.store, Some(app.store.now().plus_seconds(-30 * 86_400)))).unwrap();
        app.database.run(&["backup", "-"])
    };

    assert!(kept_after(29).contains("5550001"));
    let left = kept_after(2);

    assert!(!left.contains("5550001") && !left.contains("A round") && left.contains("A branch"));
    app.assert_sound();
}

#[test]
fn a_deletion_that_was_cut_short_shows_nothing_and_the_next_sweep_completes_it() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let rows: String = (0..4_500).map(|it| format!("{it:06},A,10,40\n")).collect();
    let file = format!("document,course,credits,weighted_sum\n{rows}");
    admin.upload("/api/v1/rounds/round/files/requests", &[], &[("file", "requests.csv", file.as_bytes())]).expect(200);
    admin.json("PUT", "/api/v1/rounds/round/archived", json!({"archived": true})).expect(204);
    app.advance(31 * 86_400);

    // This row makes the last write of the sweep fail.
    app.database
        .execute("CREATE TABLE obstacle (place BIGINT REFERENCES places); INSERT INTO obstacle SELECT id FROM places");
    app.block_on(retention::sweep(&app.store, Some(app.store.now().plus_seconds(-30 * 86_400)))).unwrap_err();
    assert!((1..4_500).contains(&app.database.count("events")));

    let admin = app.admin();
    admin.get("/api/v1/rounds/round").expect(404);
    admin.get("/admin/places").expect(200).hides("A round");
    app.assert_sound();
    admin.open_round();
    admin.post(FILE, request("5550001", 400)).expect(201);

    app.database.execute("DROP TABLE obstacle");
    app.block_on(retention::sweep(&app.store, None)).unwrap();

    assert_eq!(app.database.count("places"), 1);
    assert!(!app.database.run(&["backup", "-"]).contains("004499"));
    admin.post(SERVE, json!({})).expect(200).says("5550001");
}

#[test]
fn logs_and_metrics_name_routes_and_never_people_or_secrets() {
    let database = Database::new();
    let (token, log) = (database.admin_token(), database.folder().join("log"));
    let mut serve = ventanilla(&database, &["serve", "--listen", "127.0.0.1:0", "--log", "debug"]);
    let mut server = Process::start(serve.stderr(File::create(&log).unwrap()));
    let (setup, program) = (server.next_link(), server.client().token(&token));

    program.open_round();
    program.post(FILE, request("5550001", 400)).expect(201);
    server.client().get(&setup).expect(200);
    server.client().form("/sign-in", &[("email", "ana@example.org"), ("password", "her own password")]).expect(422);

    let metrics = program.get("/metrics").expect(200).says("ventanilla_request_seconds_count").text();
    let log = fs::read_to_string(log).unwrap();
    assert!(log.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()), "{log}");
    for text in [log, metrics] {
        assert!(text.contains("/api/v1/rounds/{slug}/requests") && text.contains("/setup/{secret}"), "{text}");
        for secret in [&token, setup.rsplit('/').next().unwrap(), "5550001", "Cruce", "ana@", "her own"] {
            assert!(!text.contains(secret), "{secret} is in {text}");
        }
    }
}

#[test]
fn the_demo_stays_on_this_machine_and_a_real_server_has_no_demo_doors() {
    let mut demo = Command::new(env!("CARGO_BIN_EXE_ventanilla"));
    demo.args(["serve", "--demo", "--listen", "0.0.0.0:0", "--lang", "en"]);
    refused(demo, "can only listen on");

    App::start().stranger().form("/demo/admin", &[]).expect(404);
}

#[test]
fn control_characters_reach_no_terminal() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let table = "document,course,credits,weighted sum,reason\n7,1000003,10,40,a\u{1B}[2J\u{9B}\u{202E}b\n";
    admin
        .upload_and_confirm("/seats/round/uploads/requests", &[], &[("requests", "r.csv", table.as_bytes())])
        .expect(303);

    let (json, csv) = (admin.get(&format!("{FILE}/1")), admin.get("/seats/round/export.csv?all=true"));
    assert_eq!(json.json()["reason"], "a\u{1B}[2J\u{9B}\u{202E}b");
    for text in [json.text(), csv.text(), app.database.run(&["person", "export", "7"])] {
        assert!(text.contains("[2J") && !text.contains(['\u{1B}', '\u{9B}', '\u{202E}']), "{text:?}");
    }
}

#[cfg(unix)]
#[test]
fn no_write_is_acknowledged_once_the_sqlite_file_is_deleted_or_replaced() {
    for is_replaced in [false, true] {
        let database = Database::sqlite();
        let server = Process::serve(&database, &[]);
        let admin = server.client().token(&database.admin_token());
        admin.open_round();
        let file = database.folder().join("test.db");
        fs::rename(&file, file.with_extension("old")).unwrap();
        if is_replaced {
            fs::copy(file.with_extension("old"), &file).unwrap();
        }
        admin.post(FILE, request("1", 400)).expect(503);
        admin.get("/readyz").expect(503);
    }
}

#[test]
fn a_wrong_mail_flag_is_explained_in_words() {
    for (url, from, words) in
        [("http://host", "a@example.org", "--smtp-url must"), ("smtp://127.0.0.1", "nobody", "--mail-from must")]
    {
        let output =
            ventanilla(&Database::sqlite(), &["serve", "--smtp-url", url, "--mail-from", from]).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains(words));
    }
}

#[test]
fn a_round_whose_settings_cannot_be_read_is_closed_to_everyone() {
    let app = App::start();
    app.admin().open_round();
    for settings in ["not JSON", "{}"] {
        app.database.execute(&format!("UPDATE places SET settings = '{settings}'"));
        let admin = app.admin();
        app.stranger().get("/seats/round").expect(500);
        admin.post(FILE, request("1", 400)).expect(500);
    }
}

#[test]
fn a_retention_period_names_what_it_will_delete_and_leaves_a_week_to_undo_it() {
    let app = App::start();
    app.admin().open_round();
    let archive = |body| app.admin().json("PUT", "/api/v1/rounds/round/archived", body);
    archive(json!({"archived": true})).expect(204);
    let places_after = |days: i64| {
        app.advance(days * 86_400);
        app.block_on(ventanilla_app::jobs::sweep(&app.operations)).unwrap();
        app.database.count("places")
    };
    assert_eq!(places_after(400), 1);

    let save = |extra: &[(&str, &str)]| {
        let fields =
            [("name", "U"), ("time_zone", "UTC"), ("language", "en"), ("seats", "true"), ("retention_days", "30")];
        app.admin().form("/admin", &[&fields, extra].concat())
    };
    save(&[]).expect(200).says("A round");
    assert_eq!(places_after(10), 1);
    save(&[("accept_deletion", "30")]).expect(303);
    assert_eq!(places_after(6), 1);

    archive(json!({"archived": false})).expect(204);
    archive(json!({"archived": true})).expect(409).says("deleted");
    archive(json!({"archived": true, "accept_deletion": true})).expect(204);
    assert_eq!([places_after(29), places_after(2)], [1, 0]);
}

#[test]
fn verify_finds_a_damaged_file_in_a_table_that_holds_no_events() {
    let database = Database::sqlite();
    database.admin_token();
    let rows = Vec::from_iter((0..2000).map(|number| format!("('filler {number}', '\"marker\"')")));
    database.execute(&format!("INSERT INTO settings VALUES {}", rows.join(",")));
    database.run(&["verify"]);

    let path = database.folder().join("test.db");
    let mut bytes = fs::read(&path).unwrap();
    let page = bytes.windows(6).rposition(|window| window == b"marker").unwrap() / 4096 * 4096;
    bytes[page..page + 4096].fill(0xFF);
    fs::write(&path, bytes).unwrap();

    let output = ventanilla(&database, &["verify"]).output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stdout).contains("damaged"),
        "{output:?}"
    );
}

#[test]
fn a_history_that_is_ahead_of_the_clock_is_reported_and_rewound() {
    let app = App::start();
    app.admin().open_round();
    app.admin().open_branch();
    app.admin().post(ISSUE, json!({"class": "ordinary"})).expect(201);
    app.advance(365 * 86_400);
    app.admin().post(ISSUE, json!({"class": "ordinary"})).expect(201);
    app.store.clock().reset();
    app.admin().post(FILE, request("1", 400)).expect(201);
    app.advance(365 * 86_400);
    app.admin().post(FILE, request("2", 450)).expect(201);
    let database = copy(&app.database, Database::new());

    let report = ventanilla(&database, &["verify"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&report.stdout).matches("ahead of the clock").count(), 2);
    let before = contents(&database);
    assert!(database.run(&["rewind"]).contains("present time: 1. Events that are removed: 0"));
    assert_eq!(contents(&database), before);

    database.run(&["rewind", "--apply"]);
    database.run(&["verify"]);
    let server = Process::serve(&database, &[]);
    let admin = server.client().token(&database.admin_token());
    assert_eq!(admin.post(SERVE, json!({})).expect(200).json()["document"], "2");
    assert_eq!(admin.post(ISSUE, json!({"class": "ordinary"})).expect(201).json()["number"], 2);
}

#[test]
fn a_password_link_has_the_address_at_which_the_server_last_started() {
    let app = App::start();
    crate::accounts::colleague(&app, "ana@example.org");

    assert!(
        app.database.run(&["password", "reset", "ana@example.org"]).starts_with(&format!("{}/invitation/", app.url))
    );
}
