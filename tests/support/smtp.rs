//! A scripted mail server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Default)]
pub(crate) struct Script {
    /// The start of a line, and what it is refused with.
    pub(crate) refusal: Option<(&'static str, &'static str)>,
    pub(crate) connections: usize,
    pub(crate) heard: Vec<String>,
    pub(crate) taken: usize,
}

pub(crate) type Shared = Arc<Mutex<Script>>;

/// Calls `serve` for each connection, and gives the address.
pub(crate) fn listen(serve: impl Fn(TcpStream) + Send + Sync + 'static) -> String {
    let (listener, serve) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(serve));
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let serve = serve.clone();
            thread::spawn(move || serve(stream));
        }
    });
    address
}

pub(crate) fn converse(mut stream: &TcpStream, script: &Shared) {
    script.lock().unwrap().connections += 1;
    let _ = stream.write_all(b"220 ready\r\n");
    let mut in_message = false;
    for line in BufReader::new(stream).lines().map_while(Result::ok) {
        let mut script = script.lock().unwrap();
        script.heard.push(line.clone());
        if in_message && line != "." {
            continue;
        }
        in_message = false;
        let reply = match (script.refusal.filter(|(start, _)| line.starts_with(start)), line.split(' ').next().unwrap())
        {
            (Some((_, refusal)), _) => refusal,
            (_, "EHLO") => "250-hello\r\n250 AUTH PLAIN XOAUTH2",
            (_, "AUTH") => "235 welcome",
            (_, "DATA") => {
                in_message = true;
                "354 go on"
            }
            (_, word) => {
                script.taken += usize::from(word == ".");
                "250 fine"
            }
        };
        let _ = stream.write_all(format!("{reply}\r\n").as_bytes());
    }
}
