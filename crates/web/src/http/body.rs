//! Reading a request's body within limits of size and time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequestParts, Request};
use axum::http::{HeaderMap, StatusCode, header};
use futures_util::StreamExt;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout_at};
use ventanilla_files::words::Message;
use ventanilla_store::{Key, Origin};

use super::{Trouble, Visit};
use crate::app::App;

const KIB: usize = 1024;

/// What anyone may send, and how long they may take.
const SMALL: (usize, Duration) = (64 * KIB, Duration::from_secs(15));

/// What staff and tokens may send, a few at a time.
const LARGE: (usize, Duration) = (32 * KIB * KIB, Duration::from_secs(180));

/// Whether some of a request's body has yet to be read.
#[derive(Clone)]
pub(super) struct Unread(Arc<AtomicBool>);

impl Unread {
    pub(super) fn watch(request: &mut Request) -> Self {
        let unread = Self(Arc::new(AtomicBool::new(!request.body().is_end_stream())));
        request.extensions_mut().insert(unread.clone());
        unread
    }

    pub(super) fn remains(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub(super) struct Received {
    pub(super) visit: Visit,
    pub(super) headers: HeaderMap,
    pub(super) bytes: Vec<u8>,
    /// Held for as long as a large body is in memory.
    pub(super) room: Option<OwnedSemaphorePermit>,
}

impl Received {
    pub(super) async fn read(request: Request, app: &App) -> Result<Self, Trouble> {
        let (mut parts, body) = request.into_parts();
        let visit = Visit::from_request_parts(&mut parts, app).await?;
        let mut received = Self { visit, headers: parts.headers, bytes: Vec::new(), room: None };
        received.fill(body).await?;
        if let Some(Unread(remains)) = parts.extensions.get() {
            remains.store(false, Ordering::Relaxed);
        }
        Ok(received)
    }

    pub(super) fn header(&self, name: impl header::AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The origin of a write whose caller named it `name`. The same name from another caller or route is another key.
    pub(super) fn origin(&self, name: Option<&[u8]>, request: &[u8]) -> Origin {
        let visit = &self.visit;
        let key = name.map(|name| {
            let scope = format!("{:?} {:?} {} {}\n", visit.actor, visit.student(), visit.method, visit.uri);
            Key::new(&[scope.as_bytes(), name].concat(), request)
        });
        Origin { actor: visit.actor, key }
    }

    async fn fill(&mut self, body: Body) -> Result<(), Trouble> {
        let limit = if self.visit.viewer.account.is_some() { LARGE.0 } else { SMALL.0 };
        let too_large =
            || Trouble::new(StatusCode::PAYLOAD_TOO_LARGE, Message::new("trouble-too-large").with("kib", limit / KIB));
        let incomplete = || Trouble::new(StatusCode::REQUEST_TIMEOUT, Message::new("trouble-incomplete"));
        if self.header(header::CONTENT_LENGTH).and_then(|length| length.parse::<usize>().ok()) > Some(limit) {
            return Err(too_large());
        }

        let (started, mut chunks) = (Instant::now(), body.into_data_stream());
        loop {
            let deadline = started + if self.room.is_some() { LARGE.1 } else { SMALL.1 };
            let Some(chunk) = timeout_at(deadline, chunks.next()).await.map_err(|_| incomplete())? else {
                return Ok(());
            };
            self.bytes.extend_from_slice(&chunk.map_err(|_| incomplete())?);
            if self.bytes.len() > limit {
                return Err(too_large());
            }
            if self.bytes.len() > SMALL.0 && self.room.is_none() {
                self.room = Some(self.visit.app.limits.admit_large_body()?);
            }
        }
    }
}
