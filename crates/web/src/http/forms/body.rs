//! Reading a request's body within limits of size and time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequestParts, Request};
use axum::http::{HeaderMap, StatusCode, header};
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, SemaphorePermit};
use tokio::time::{Instant, timeout_at};
use ventanilla_app::model::{IdempotencyKey, WriteContext};
use ventanilla_app::{AppError, AppResult, attachments};
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;

use crate::http::{HandlerResult, HttpError, RequestContext, ServerState};

const KIB: usize = 1024;

/// What anyone may send, and how long they may take.
const SMALL: (usize, Duration) = (64 * KIB, Duration::from_secs(15));

/// What staff and tokens may send.
const LARGE: (usize, Duration) = (32 * KIB * KIB, Duration::from_secs(180));

/// The most that WhatsApp delivers at once.
const BATCH: usize = 3 * KIB * KIB;
/// A form with attachments is read up to this size, so that its sender gets their text back.
const DISCARDED: usize = 128 * KIB * KIB;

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
    /// Why only its beginning was kept, where a form has its text.
    pub(crate) cut: Option<AppError>,
}

/// Large bodies take turns to be copied, parsed or hashed. Hundreds at once would fill the runtime's queue, and keep a
/// kiosk waiting at each step of its request. No turn is held while waiting for the network.
pub(super) async fn take_turn(server: &ServerState, length: usize) -> Option<SemaphorePermit<'_>> {
    if length <= SMALL.0 {
        return None;
    }
    let turn = server.limits.large_body_turns.acquire().await.ok();
    tokio::task::yield_now().await;
    turn
}

impl ReceivedBody {
    pub(crate) async fn read(request: Request, server: &ServerState) -> HandlerResult<Self> {
        let (mut parts, body) = request.into_parts();
        let ctx = RequestContext::from_request_parts(&mut parts, server).await?;
        let mut received = Self { ctx, headers: parts.headers, bytes: Vec::new(), permit: None, cut: None };
        received.fill(body, server).await?;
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

    fn make_room(&mut self) -> AppResult<()> {
        let admitted = self.permit.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
        let more = self.ctx.server.limits.admit_body_bytes(&self.ctx, self.bytes.len() - admitted)?;
        match &mut self.permit {
            Some(permit) => permit.merge(more),
            None => self.permit = Some(more),
        }
        Ok(())
    }

    async fn fill(&mut self, body: Body, server: &ServerState) -> HandlerResult<()> {
        let ctx = &self.ctx;
        let attaches = ctx.allowances.attachments
            && self.header(header::CONTENT_TYPE).is_some_and(|it| it.starts_with("multipart/"));
        // Only a request that its route admits has an actor or a student.
        let is_admitted =
            ctx.allowances.visitor || ctx.actor != ventanilla_app::model::Actor::Public || ctx.student().is_some();
        let kept = if (attaches && is_admitted) || ctx.viewer.account.is_some() {
            LARGE.0
        } else if ctx.allowances.batch {
            BATCH
        } else {
            SMALL.0
        };
        let limit = if attaches && !ctx.wants_json() { DISCARDED } else { kept };
        let too_large =
            || HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, Message::new("error-too-large").with("kib", kept / KIB));
        let incomplete = || HttpError::new(StatusCode::REQUEST_TIMEOUT, Message::new("error-incomplete"));
        if self.header(header::CONTENT_LENGTH).and_then(|length| length.parse::<usize>().ok()) > Some(limit) {
            return Err(too_large());
        }

        let (started, mut chunks, mut length) = (Instant::now(), body.into_data_stream(), 0);
        loop {
            let deadline = started + if length > SMALL.0 { LARGE.1 } else { SMALL.1 };
            let Some(chunk) = timeout_at(deadline, chunks.next()).await.map_err(|_| incomplete())? else {
                return Ok(());
            };
            let chunk = chunk.map_err(|_| incomplete())?;
            length += chunk.len();
            if length > limit {
                return Err(too_large());
            }
            let _turn = take_turn(server, length).await;
            self.bytes.extend_from_slice(&chunk);
            if self.cut.is_none() && length > SMALL.0 {
                let room = if length > kept { Err(attachments::too_much()) } else { self.make_room() };
                match room {
                    Err(why) if limit == DISCARDED => (self.cut, self.permit) = (Some(why), None),
                    room => room?,
                }
            }
            if self.cut.is_some() {
                self.bytes.truncate(SMALL.0);
                self.bytes.shrink_to_fit();
            }
        }
    }
}
