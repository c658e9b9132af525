//! A real mail server and a real reverse proxy.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::daemon::Daemon;
use crate::support::desks::{CALL, ISSUE};
use crate::support::{Client, Database, Postgres, Process, eventually, free_port, succeed, ventanilla};

#[test]
fn mail_waits_for_its_server_and_two_senders_deliver_each_letter_once() {
    let postgres = Postgres::start();
    let (database, port) = (postgres.database(), free_port());
    let smtp = ["--smtp-url", &format!("smtp://127.0.0.1:{port}"), "--mail-from", "Oficina <oficina@example.org>"];
    let servers = [(); 2].map(|()| Process::serve(&database, &smtp));
    let token = database.admin_token();
    let metrics = |server: &Process| server.client().token(&token).get("/metrics").text();

    for (person, server) in (0..12).zip(servers.iter().cycle()) {
        let form = [("name", "Ana\r\nBcc: spy@example.org"), ("email", &format!("ana{person}@example.org"))];
        server.client().token(&token).form("/admin/staff", &form).expect(200);
    }
    eventually("a failed attempt", || servers.iter().any(|server| metrics(server).contains("postponed")).then_some(()));

    let mailbox = database.folder().join("mailbox");
    let _mail_server = Daemon::mail_server(port, &mailbox);
    eventually("an empty outbox", || metrics(&servers[0]).contains("ventanilla_mail_waiting 0").then_some(()));

    let letters =
        fs::read_dir(mailbox.join("new")).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let letters: Vec<_> = letters.collect();
    assert_eq!(letters.len(), 12);
    for person in 0..12 {
        let letter =
            letters.iter().find(|letter| letter.contains(&format!("X-RcptTo: ana{person}@example.org\n"))).unwrap();
        assert!(letter.replace("=\n", "").contains("/invitation/") && !letter.contains("\nBcc:"), "{letter}");
    }
}

#[test]
fn behind_nginx_links_forms_streams_and_limits_work() {
    let (database, port, upstream) = (Database::sqlite(), free_port(), format!("127.0.0.1:{}", free_port()));
    let public = format!("http://127.0.0.1:{port}");
    let mut serve = ventanilla(&database, &["serve", "--listen", &upstream, "--public-url", &public, "--log", "error"]);
    let server = Process::start(serve.args(["--trusted-proxy", "127.0.0.1", "--anonymous-rate", "1"]));
    let _nginx = nginx(database.folder(), port, &upstream);
    let admin = Client::new(&public).token(&database.admin_token());
    assert_eq!(server.url, public);

    admin.open_branch();
    let form = [("name", "Entrada"), ("role", "kiosk")];
    admin.header("origin", &public).form("/line/branch/screens", &form).says(&format!("{public}/pair/"));

    let mut display = admin.live("/line/branch/display/live");
    let before = display.next().unwrap();
    admin.post(ISSUE, json!({"class": "senior"})).expect(201);
    admin.post(CALL, json!({})).expect(200);
    assert_ne!(display.next().unwrap(), before);

    let write_from = |address: &str, claiming: &str| {
        let mut curl = Command::new("curl");
        curl.args(["-s", "-o", "/dev/null", "-w", "%{http_code}", "--noproxy", "*", "-d", "", "--interface", address]);
        succeed(curl.args(["-H", &format!("X-Forwarded-For: {claiming}"), &format!("{public}/sign-out")]))
    };
    assert_eq!(write_from("127.0.0.2", "192.0.2.1"), "303");
    assert_eq!(write_from("127.0.0.2", "192.0.2.2"), "429", "a client cannot choose its own address");
    assert_eq!(write_from("127.0.0.3", "192.0.2.1"), "303", "and does not use up another's allowance");
}

/// With the very `location` block that the manual gives.
fn nginx(folder: &Path, port: u16, upstream: &str) -> Daemon {
    let manual = include_str!("../../docs/operations.md");
    let (_, location) = manual.split_once("location / {").unwrap();
    let location = location.split_once('}').unwrap().0.replace("127.0.0.1:8080", upstream);
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log off; server {{ listen 127.0.0.1:{port}; location / {{ {location} }} }} }}"
    );
    fs::write(folder.join("nginx.conf"), config).unwrap();
    Daemon::start(Command::new("nginx").args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder), port)
}

#[test]
fn the_server_runs_through_pgbouncer_in_session_mode() {
    let (postgres, port, folder) = (Postgres::start(), free_port(), tempfile::tempdir().unwrap());
    let config = format!(
        "[databases]\npostgres = host=127.0.0.1 port={} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = session\ndefault_pool_size = 50\n",
        postgres.port
    );
    fs::write(folder.path().join("pgbouncer.ini"), config).unwrap();
    let mut pgbouncer = Command::new("pgbouncer");
    let _pooler =
        Daemon::start(pgbouncer.args(["-q", "-u", "postgres"]).arg(folder.path().join("pgbouncer.ini")), port);
    let mut database = Database::sqlite();
    database.url = format!("postgres://postgres@127.0.0.1:{port}/postgres");

    let server = Process::serve(&database, &[]);
    let admin = server.client().token(&database.admin_token());
    admin.open_branch();
    admin.post(ISSUE, json!({"class": "senior"})).expect(201);
    admin.post(CALL, json!({})).expect(200);
    database.run(&["verify"]);
}
