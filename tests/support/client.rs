//! A visitor: a browser with its cookies, or a program with its token. It follows no redirect by itself.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use ureq::http::{HeaderMap, Request};
use ureq::{Agent, BodyReader};

#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    base: String,
    headers: BTreeMap<String, String>,
    cookies: Arc<Mutex<BTreeMap<String, String>>>,
}

impl Client {
    /// Nobody in particular, who reads English.
    pub(crate) fn new(base: &str) -> Self {
        Self::with_patience(base, Duration::from_secs(120))
    }

    pub(crate) fn with_patience(base: &str, patience: Duration) -> Self {
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = config.timeout_global(Some(patience)).build().into();
        Self { agent, base: base.to_owned(), headers: BTreeMap::new(), cookies: Arc::default() }
            .header("accept-language", "en")
    }

    /// The same visitor, sending this header too.
    pub(crate) fn header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(name.to_owned(), value.to_owned());
        client
    }

    pub(crate) fn token(&self, token: &str) -> Self {
        self.header("authorization", &format!("Bearer {token}"))
    }

    pub(crate) fn key(&self, key: &str) -> Self {
        self.header("idempotency-key", key)
    }

    pub(crate) fn cookie(self, name: &str, value: &str) -> Self {
        self.cookies.lock().unwrap().insert(name.to_owned(), value.to_owned());
        self
    }

    /// The same visitor at another server.
    pub(crate) fn at(&self, base: &str) -> Self {
        Self { base: base.to_owned(), ..self.clone() }
    }

    #[track_caller]
    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "", Vec::new()).unwrap()
    }

    #[track_caller]
    pub(crate) fn post(&self, path: &str, json: Value) -> Reply {
        self.json("POST", path, json)
    }

    #[track_caller]
    pub(crate) fn json(&self, method: &str, path: &str, json: Value) -> Reply {
        self.send(method, path, "application/json", json.to_string()).unwrap()
    }

    #[track_caller]
    pub(crate) fn form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let encode = |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
        let pairs: Vec<_> = fields.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value))).collect();
        self.send("POST", path, "application/x-www-form-urlencoded", pairs.join("&")).unwrap()
    }

    /// A form with files, each given as its field, its name and its contents.
    #[track_caller]
    pub(crate) fn upload(&self, path: &str, fields: &[(&str, &str)], files: &[(&str, &str, &[u8])]) -> Reply {
        let (content_type, body) = Self::multipart(fields, files);
        self.send("POST", path, &content_type, body).unwrap()
    }

    /// A content type and a body.
    pub(crate) fn multipart(fields: &[(&str, &str)], files: &[(&str, &str, &[u8])]) -> (String, Vec<u8>) {
        let boundary = format!("boundary{}", fastrand::u64(..));
        let fields = fields.iter().map(|(name, value)| (format!("name=\"{name}\""), value.as_bytes()));
        let files = files.iter().map(|(name, file, bytes)| (format!("name=\"{name}\"; filename=\"{file}\""), *bytes));
        let mut body = Vec::new();
        for (disposition, bytes) in fields.chain(files) {
            body.extend(format!("--{boundary}\r\nContent-Disposition: form-data; {disposition}\r\n\r\n").bytes());
            body.extend([bytes, b"\r\n"].concat());
        }
        body.extend(format!("--{boundary}--\r\n").bytes());
        (format!("multipart/form-data; boundary={boundary}"), body)
    }

    /// Opens the stream of a live page.
    #[track_caller]
    pub(crate) fn live(&self, path: &str) -> Events {
        let response = self.agent.run(self.request("GET", path, "", Vec::new())).unwrap();
        assert_eq!(response.status(), 200, "{path}");
        Events(BufReader::new(response.into_body().into_reader()))
    }

    /// Fails only if no answer came. The body of a live stream is left unread.
    pub(crate) fn send(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        body: impl ureq::AsSendBody,
    ) -> Result<Reply, ureq::Error> {
        let (head, mut body) = self.agent.run(self.request(method, path, content_type, body))?.into_parts();
        for line in head.headers.get_all("set-cookie") {
            let (name, value) = line.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.lock().unwrap().insert(name.to_owned(), value.to_owned());
        }
        let is_stream = body.mime_type() == Some("text/event-stream");
        let bytes = if is_stream { Vec::new() } else { body.with_config().limit(u64::MAX).read_to_vec()? };
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, bytes })
    }

    fn request<B>(&self, method: &str, path: &str, content_type: &str, body: B) -> Request<B> {
        let url = if path.starts_with('/') { format!("{}{path}", self.base) } else { path.to_owned() };
        let cookies: Vec<_> =
            self.cookies.lock().unwrap().iter().map(|(name, value)| format!("{name}={value}")).collect();
        let cookies = cookies.join("; ");
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let headers = headers.chain([("cookie", cookies.as_str()), ("content-type", content_type)]);
        let add = |request: ureq::http::request::Builder, (name, value)| request.header(name, value);
        headers
            .filter(|(_, value)| !value.is_empty())
            .fold(Request::builder().method(method).uri(url), add)
            .body(body)
            .unwrap()
    }
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) bytes: Vec<u8>,
}

impl Reply {
    #[track_caller]
    pub(crate) fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub(crate) fn says(self, part: &str) -> Self {
        assert!(self.text().contains(part), "no {part:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub(crate) fn hides(self, part: &str) -> Self {
        assert!(!self.text().contains(part), "{part:?} is in:\n{}", self.text());
        self
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("not JSON ({}): {}", self.status, self.text()))
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Where a redirect goes.
    #[track_caller]
    pub(crate) fn location(self) -> String {
        self.expect(303).header("location").to_owned()
    }

    /// The text between the first `before` and the `after` that follows it.
    #[track_caller]
    pub(crate) fn between(&self, before: &str, after: &str) -> String {
        let text = self.text();
        let found = text.split_once(before).and_then(|(_, rest)| rest.split_once(after));
        found.unwrap_or_else(|| panic!("no {before:?} in:\n{text}")).0.to_owned()
    }
}

/// The updates of a live page, heartbeats left out. It ends when the server ends the stream.
pub(crate) struct Events(BufReader<BodyReader<'static>>);

impl Iterator for Events {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let mut lines = self.0.by_ref().lines().map_while(Result::ok);
        loop {
            let event: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
            if !event.first()?.starts_with("event:") {
                return Some(
                    event.iter().filter_map(|line| line.strip_prefix("data: ")).collect::<Vec<_>>().join("\n"),
                );
            }
        }
    }
}

impl Events {
    /// Reads on until an update holds `part`.
    #[track_caller]
    pub(crate) fn until(&mut self, part: &str) -> String {
        self.find(|html| html.contains(part)).unwrap_or_else(|| panic!("the stream ended without {part:?}"))
    }
}
