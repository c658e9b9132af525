//! Bare HTTP/1.1. Thousands of clients share the machine with the server, and should take little of it.

#![allow(dead_code, reason = "each benchmark uses its own part of this module")]

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::support::Process;

pub(crate) struct Connection(BufReader<TcpStream>);

impl Connection {
    pub(crate) async fn open(server: &Process) -> Self {
        let stream = TcpStream::connect(server.address()).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    /// Opens the stream of the page at `path`, and reads its first update.
    pub(crate) async fn follow(server: &Process, path: &str) -> Self {
        let mut connection = Self::open(server).await;
        connection.send(format!("GET {path}/live HTTP/1.1\r\nhost: bench\r\n\r\n")).await;
        connection.next_update().await;
        connection
    }

    async fn send(&mut self, text: String) {
        self.0.write_all(text.as_bytes()).await.unwrap();
    }

    async fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.0.read_line(&mut line).await.unwrap() > 0, "the server closed the connection");
        line
    }

    /// The status, and whether there was a `Retry-After`.
    pub(crate) async fn post(&mut self, path: &str, headers: &str, body: &str) -> (u16, bool) {
        self.send(format!(
            "POST {path} HTTP/1.1\r\nhost: bench\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        ))
        .await;
        let status = self.line().await[9..12].parse().unwrap();
        let (mut length, mut retry_after) = (0, false);
        while let Some((name, value)) = self.line().await.split_once(':') {
            retry_after |= name == "retry-after";
            if name == "content-length" {
                length = value.trim().parse().unwrap();
            }
        }
        self.0.read_exact(&mut vec![0; length]).await.unwrap();
        (status, retry_after)
    }

    /// Reads to the end of the next event that is not a heartbeat.
    pub(crate) async fn next_update(&mut self) {
        while !self.line().await.starts_with("retry:") {}
        while self.line().await != "\n" {}
    }
}
