//! Servers that are killed, frozen or asked to stop.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::crowd::Crowd;
use crate::on_both_databases;
use crate::support::{Postgres, Process, eventually};

#[test]
fn kill_nine_under_load() {
    let kills = if env::var("VENTANILLA_FAULTS").is_ok_and(|length| length == "long") { 200 } else { 8 };
    on_both_databases(|database| {
        let mut random = fastrand::Rng::with_seed(9);
        let mut server = Process::serve(database, &[]);
        let crowd = Crowd::start(database, &[&server]);
        for _ in 0..kills {
            drop(server);
            crowd.go_to(&[]);
            server = Process::serve(database, &[]);
            crowd.go_to(&[&server]);
            crowd.wait_for(random.usize(1..30));
        }
        crowd.check(database);
    });
}

#[test]
fn three_servers_agree_and_one_is_killed() {
    let postgres = Postgres::start();
    let database = postgres.database();
    let [first, second, third] = [(); 3].map(|()| Process::serve(&database, &[]));
    let crowd = Crowd::start(&database, &[&first, &second, &third]);

    crowd.wait_for(400);
    assert_eq!(crowd.unavailable(), 0, "healthy servers got in each other's way");
    drop(third);
    crowd.go_to(&[&first, &second]);
    crowd.wait_for(200);

    crowd.check(&database);
}

#[test]
fn one_of_three_servers_is_frozen_while_it_holds_a_lock() {
    let postgres = Postgres::start();
    let database = postgres.database();
    let [first, second, frozen] = [(); 3].map(|()| Process::serve(&database, &[]));
    let crowd = Crowd::start(&database, &[&frozen]);
    let holding =
        "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction' AND backend_xid IS NOT NULL";
    eventually("the server to be caught with a lock", || {
        frozen.signal("CONT");
        crowd.wait_for(5);
        frozen.signal("STOP");
        thread::sleep(Duration::from_millis(200));
        (postgres.query(holding) != "0").then_some(())
    });

    crowd.go_to(&[&first, &second]);
    crowd.wait_for(200);
    frozen.signal("CONT");
    crowd.go_to(&[&frozen]);
    crowd.wait_for(100);

    crowd.check(&database);
}

#[test]
fn sigterm_finishes_accepted_writes_and_exits_with_streams_open() {
    on_both_databases(|database| {
        let mut server = Process::serve(database, &[]);
        let crowd = Crowd::start(database, &[&server]);
        let token = database.admin_token();
        let mut streams = [(); 20].map(|()| server.client().token(&token).live("/line/branch/display/live"));
        let body = r#"{"slug": "late", "name": "Half sent"}"#;
        let mut late = TcpStream::connect(server.address()).unwrap();
        let head = format!("authorization: Bearer {token}\r\nexpect: 100-continue\r\ncontent-length: {}", body.len());
        write!(late, "POST /api/v1/rounds HTTP/1.1\r\nhost: test\r\n{head}\r\n\r\n").unwrap();
        late.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

        let asked = Instant::now();
        server.signal("TERM");
        streams.iter_mut().for_each(|stream| stream.for_each(drop));
        late.write_all(body.as_bytes()).unwrap();

        assert!(std::io::read_to_string(late).unwrap().starts_with("HTTP/1.1 201"));
        assert!(server.wait().success());
        assert!(asked.elapsed() < Duration::from_secs(5), "took {:?}", asked.elapsed());
        let successor = Process::serve(database, &[]);
        crowd.go_to(&[&successor]);
        successor.client().get("/").says("Half sent");
        crowd.check(database);
    });
}
