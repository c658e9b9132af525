//! An HTTP server on loopback that stands in for a message gateway.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};

pub(crate) struct Asked {
    pub(crate) method: String,
    pub(crate) path: String,
    pub(crate) headers: HashMap<String, String>,
    pub(crate) body: String,
}

impl Asked {
    /// A parameter of the query, decoded.
    pub(crate) fn parameter(&self, name: &str) -> String {
        let value = self.path.split(['?', '&']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap();
        percent_encoding::percent_decode_str(&value.replace('+', " ")).decode_utf8().unwrap().into_owned()
    }
}

/// Gives its URL. `answer` gives a status and a body, or nothing to hang up.
pub(crate) fn serve(answer: impl Fn(Asked) -> Option<(u16, String)> + Send + Sync + 'static) -> String {
    let address = super::smtp::listen(move |mut stream| {
        let mut reader = BufReader::new(&stream);
        let head = Vec::from_iter((&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
        let [method, path, _] = Vec::from_iter(head[0].split(' ').map(str::to_owned)).try_into().unwrap();
        let headers: HashMap<_, _> = head
            .iter()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
            .collect();
        let mut body = String::new();
        reader
            .take(headers.get("content-length").map_or(0, |it| it.parse().unwrap()))
            .read_to_string(&mut body)
            .unwrap();
        if let Some((status, body)) = answer(Asked { method, path, headers, body }) {
            let _ = write!(
                stream,
                "HTTP/1.1 {status} X\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}",
                body.len()
            );
        }
    });
    format!("http://{address}")
}
