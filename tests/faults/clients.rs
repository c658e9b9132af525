//! Clients that stall.

use std::io::{self, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::crowd::Crowd;
use crate::on_both_databases;
use crate::support::Process;

#[test]
fn clients_that_stall_or_never_read_hold_nobody_up_and_are_let_go() {
    on_both_databases(|database| {
        let server = Process::serve(database, &[]);
        let crowd = Crowd::start(database, &[&server]);
        let headers = format!("host: test\r\nauthorization: Bearer {}", database.admin_token());
        let stall = |start: &str| {
            [(); 40].map(|()| {
                let mut socket = TcpStream::connect(server.address()).unwrap();
                socket.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
                socket.write_all(start.as_bytes()).unwrap();
                socket
            })
        };

        let silent = stall("");
        let in_headers = stall("POST /api/v1/rounds HTTP/1.1\r\nhost: te");
        let in_body = stall(&format!("POST /api/v1/rounds HTTP/1.1\r\n{headers}\r\ncontent-length: 99\r\n\r\n{{"));
        let _deaf = stall(&format!("GET /line/branch/display/live HTTP/1.1\r\n{headers}\r\n\r\n"));
        crowd.wait_for(300);

        assert_eq!(crowd.unavailable(), 0);
        crowd.check(database);
        for socket in in_body {
            assert!(io::read_to_string(socket).unwrap().starts_with("HTTP/1.1 408"));
        }
        for socket in silent.into_iter().chain(in_headers) {
            io::read_to_string(socket).expect("the server closes the connection");
        }
    });
}
