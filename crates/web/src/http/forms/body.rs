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
use ventanilla_app::model::{IdempotencyKey, WriteContext};
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;

use crate::http::{HandlerResult, HttpError, RequestContext, ServerState};

const KIB: usize = 1024;

/// What anyone may send, and how long they may take.
const SMALL: (usize, Duration) = (64 * KIB, Duration::from_secs(15));

/// What staff and tokens may send.
const LARGE: (usize, Duration) = (32 * KIB * KIB, Duration::from_secs(180));

/// Whether some of a request's body has yet to be read.
#[derive(Clone)]
pub(crate) struct UnreadBody(Arc<AtomicBool>);

impl UnreadBody {
    pub(crate) fn watch(request: &mut Request) -> Self {
        let unread = Self(Arc::new(AtomicBool::new(!request.body().is_end_stream())));
        request.extensions_mut().insert(unread.clone());
        unread
    }

    pub(crate) fn remains(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub(crate) struct ReceivedBody {
    pub(crate) ctx: RequestContext,
    pub(crate) headers: HeaderMap,
    pub(crate) bytes: Vec<u8>,
    /// One for each byte of a large body, held for as long as it is in memory.
    pub(crate) permit: Option<OwnedSemaphorePermit>,
}

impl ReceivedBody {
    pub(crate) async fn read(request: Request, server: &ServerState) -> HandlerResult<Self> {
        let (mut parts, body) = request.into_parts();
        let ctx = RequestContext::from_request_parts(&mut parts, server).await?;
        let mut received = Self { ctx, headers: parts.headers, bytes: Vec::new(), permit: None };
        received.fill(body).await?;
        if let Some(UnreadBody(remains)) = parts.extensions.get() {
            remains.store(false, Ordering::Relaxed);
        }
        Ok(received)
    }

    pub(crate) fn header(&self, name: impl header::AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// Who writes, and under the idempotency key `name` if they gave one. The same name from another caller or route is another key.
    pub(crate) fn write_ctx(&self, name: Option<&[u8]>, request: &[u8]) -> WriteContext {
        let ctx = &self.ctx;
        let key = name.map(|name| {
            let scope =
                format!("{:?} {:?} {} {}\n", ctx.actor, ctx.student().map(PersonId::as_str), ctx.method, ctx.uri);
            IdempotencyKey::new(&[scope.as_bytes(), name].concat(), request)
        });
        WriteContext { actor: ctx.actor, key }
    }

    async fn fill(&mut self, body: Body) -> HandlerResult<()> {
        let limit = if self.ctx.viewer.account.is_some() { LARGE.0 } else { SMALL.0 };
        let too_large =
            || HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, Message::new("error-too-large").with("kib", limit / KIB));
        let incomplete = || HttpError::new(StatusCode::REQUEST_TIMEOUT, Message::new("error-incomplete"));
        if self.header(header::CONTENT_LENGTH).and_then(|length| length.parse::<usize>().ok()) > Some(limit) {
            return Err(too_large());
        }

        let (started, mut chunks) = (Instant::now(), body.into_data_stream());
        loop {
            let deadline = started + if self.permit.is_some() { LARGE.1 } else { SMALL.1 };
            let Some(chunk) = timeout_at(deadline, chunks.next()).await.map_err(|_| incomplete())? else {
                return Ok(());
            };
            self.bytes.extend_from_slice(&chunk.map_err(|_| incomplete())?);
            if self.bytes.len() > limit {
                return Err(too_large());
            }
            if self.bytes.len() > SMALL.0 {
                let admitted = self.permit.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
                let more = self.ctx.server.limits.admit_body_bytes(self.bytes.len() - admitted)?;
                match &mut self.permit {
                    Some(permit) => permit.merge(more),
                    None => self.permit = Some(more),
                }
            }
        }
    }
}
