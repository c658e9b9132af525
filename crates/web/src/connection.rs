//! One client's connection: HTTP/1.1, or over TLS also HTTP/2.

use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::server::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{self, AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

use crate::http::ServerState;

/// How long a client may take to send a handshake or a request's headers, and how long an idle
/// HTTP/1.1 connection stays open.
const HEADER_LIMIT: Duration = Duration::from_secs(20);
const MAX_HEADER_BYTES: usize = 32 * 1024;

/// A connection is asked to close at this age, and cut if it has not a while later. That frees one whose client has
/// stopped reading, which nothing else would notice.
const CONNECTION_AGE: Duration = Duration::from_secs(15 * 60);

const LINGER: Duration = Duration::from_secs(5);

const STREAMS_A_CONNECTION: u32 = 100;

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

pub(crate) async fn serve(stream: TcpStream, peer: SocketAddr, router: Router, server: ServerState) {
    // Without this, a small live update can sit in the kernel for 40 ms.
    let _ = stream.set_nodelay(true);
    let closing = server.closing.child_token();
    let Some((mut stream, is_http2)) = secure(stream, &server, &closing).await else { return };

    let has_asked = Arc::new(AtomicBool::new(false));
    let asked = has_asked.clone();
    let service = TowerToHyperService::new(router.map_request(move |mut request: Request<_>| {
        asked.store(true, Ordering::Relaxed);
        request.extensions_mut().insert(ConnectInfo(peer));
        request
    }));
    let io = TokioIo::new(&mut stream);
    if is_http2 {
        let mut builder = http2::Builder::new(TokioExecutor::new());
        builder.timer(TokioTimer::new()).keep_alive_interval(HEADER_LIMIT);
        builder.max_concurrent_streams(STREAMS_A_CONNECTION).max_header_list_size(MAX_HEADER_BYTES as u32);
        let connection = builder.serve_connection(io, service);
        // Boxed, so that HTTP/1.1 connections do not each hold room for it.
        Box::pin(run(connection, |it| it.graceful_shutdown(), &has_asked, &closing)).await;
    } else {
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(HEADER_LIMIT).max_buf_size(MAX_HEADER_BYTES);
        run(builder.serve_connection(io, service), |it| it.graceful_shutdown(), &has_asked, &closing).await;
        // Closing on unread bytes resets the connection, and a client whose upload was refused would never see why.
        closing.run_until_cancelled(timeout(LINGER, io::copy(&mut stream, &mut io::sink()))).await;
    }
}

/// The stream after any TLS handshake, and whether the client chose HTTP/2.
async fn secure(
    stream: TcpStream,
    server: &ServerState,
    closing: &CancellationToken,
) -> Option<(Box<dyn Stream>, bool)> {
    let Some(tls) = &server.config.tls else { return Some((Box::new(stream), false)) };
    let handshake = timeout(HEADER_LIMIT, Box::pin(tls.acceptor.accept(stream)));
    let stream = closing.run_until_cancelled(handshake).await?.ok()?.ok()?;
    let is_http2 = stream.get_ref().1.alpn_protocol() == Some(b"h2");
    Some((Box::new(stream), is_http2))
}

async fn run<C: Future>(
    connection: C,
    ask_to_close: fn(Pin<&mut C>),
    has_asked: &AtomicBool,
    closing: &CancellationToken,
) {
    let mut connection = pin!(connection);
    let never_asked = async {
        sleep(HEADER_LIMIT).await;
        !has_asked.load(Ordering::Relaxed)
    };
    tokio::select! {
        _ = &mut connection => return,
        true = never_asked => return,
        () = closing.cancelled() => {}
        () = sleep(CONNECTION_AGE) => {}
    }
    ask_to_close(connection.as_mut());
    let _ = timeout(CONNECTION_AGE, connection).await;
}
