//! A PostgreSQL that goes away. The server says 503, and recovers with no restart.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;

use crate::crowd::Crowd;
use crate::support::desks::{FILE, ISSUE, SERVE, request};
use crate::support::{Database, Postgres, Process, eventually};

#[test]
fn postgres_crashes_and_comes_back() {
    let postgres = Postgres::start();
    let database = postgres.database();
    let server = Process::serve(&database, &[]);
    let crowd = Crowd::start(&database, &[&server]);

    postgres.crash();
    server.client().get("/readyz").expect(503);
    server.client().get("/healthz").expect(200);
    eventually("a 503", || (crowd.unavailable() > 0).then_some(()));
    postgres.resume();
    crowd.wait_for(100);

    eventually("readiness", || (server.client().get("/readyz").status == 200).then_some(()));
    crowd.check(&database);
}

#[derive(Clone, Copy, Debug)]
enum Cut {
    /// The commit never arrives.
    Before,
    /// The commit happens, and the server never hears of it.
    After,
}

#[test]
fn the_connection_is_cut_during_a_commit() {
    let postgres = Postgres::start();
    let next_cut = Arc::new(Mutex::new(None));
    let database = Database::postgres(&format!(
        "postgres://postgres@127.0.0.1:{}/postgres",
        relay(postgres.port, next_cut.clone())
    ));
    let server = Process::serve(&database, &[]);
    let program = server.client().token(&database.admin_token());
    program.open_round();

    for (document, cut, committed) in [("1", Cut::Before, "0"), ("2", Cut::After, "1")] {
        let file = || program.key(document).post(FILE, request(document, 400));
        *next_cut.lock().unwrap() = Some(cut);
        file().expect(503);
        let schema = database.url.rsplit('=').next().unwrap();
        assert_eq!(
            postgres.query(&format!("SELECT count(*) FROM {schema}.details WHERE document = '{document}'")),
            committed
        );

        file().expect(201);

        assert_eq!(program.post(SERVE, json!({})).expect(200).json()["document"], document);
        program.post(SERVE, json!({})).expect(204);
    }
    database.run(&["verify"]);
}

/// Listens on the returned port, and passes everything on to PostgreSQL but for the commit that is to be cut.
fn relay(postgres: u16, next_cut: Arc<Mutex<Option<Cut>>>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let (server, next_cut) = (TcpStream::connect(("127.0.0.1", postgres)).unwrap(), next_cut.clone());
            let (mut from_server, mut to_client) = (server.try_clone().unwrap(), client.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut from_server, &mut to_client));
            thread::spawn(move || forward(client, server, &next_cut));
        }
    });
    port
}

fn forward(mut client: TcpStream, mut server: TcpStream, next_cut: &Mutex<Option<Cut>>) -> io::Result<()> {
    let mut buffer = [0; 1 << 16];
    loop {
        let length = client.read(&mut buffer)?;
        let is_commit = buffer[..length].windows(6).any(|word| word == b"COMMIT");
        match next_cut.lock().unwrap().take_if(|_| is_commit) {
            None if length > 0 => server.write_all(&buffer[..length])?,
            Some(Cut::After) => {
                client.shutdown(Shutdown::Both)?;
                return server.write_all(&buffer[..length]);
            }
            _ => return client.shutdown(Shutdown::Both).and(server.shutdown(Shutdown::Both)),
        }
    }
}

/// As in a failover: the connections stay open and say nothing, and later only new ones work.
#[test]
fn connections_that_go_silent_are_noticed_shown_and_replaced() {
    let (postgres, listener) = (Postgres::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("postgres://postgres@{}/postgres", listener.local_addr().unwrap());
    let (era, port) = (Arc::new(AtomicU8::new(0)), postgres.port);
    let current = era.clone();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let (server, born) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), current.load(Ordering::SeqCst));
            for (mut from, mut to) in [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)] {
                let current = current.clone();
                thread::spawn(move || {
                    let mut buffer = [0; 1 << 16];
                    while let Ok(length @ 1..) = from.read(&mut buffer) {
                        if born != SILENT && current.load(Ordering::SeqCst) == born {
                            let _ = to.write_all(&buffer[..length]);
                        }
                    }
                });
            }
        }
    });
    const SILENT: u8 = 1;
    let database = Database::postgres(&url);
    let server = Process::serve(&database, &[]);
    let admin = server.client().token(&database.admin_token());
    admin.open_branch();
    let ticket = admin.post(ISSUE, json!({"class": "senior"})).expect(201).json();
    let mut phone = server.client().live(&format!("{}/live", ticket["link"].as_str().unwrap()));
    phone.next().unwrap();

    era.store(SILENT, Ordering::SeqCst);
    admin.post(ISSUE, json!({"class": "senior"})).expect(503);
    phone.for_each(drop);
    server.client().get("/readyz").expect(503);

    era.store(SILENT + 1, Ordering::SeqCst);
    eventually("readiness", || (server.client().get("/readyz").status == 200).then_some(()));
    eventually("a write", || (admin.post(ISSUE, json!({"class": "senior"})).status == 201).then_some(()));
}
