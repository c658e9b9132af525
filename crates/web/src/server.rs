//! Accepting connections, and shutting down without dropping a write that was accepted.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use futures_util::future::BoxFuture;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{self, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;
use ventanilla_app::people::setup;
use ventanilla_app::{App, AppResult};
use ventanilla_store::Store;

use crate::http::ServerState;
use crate::{Config, demo, health, jobs};

const MAX_CONNECTIONS: u64 = 12_000;

/// Files that must stay available for the database and the mail server, however many clients come.
const RESERVED_FILES: u64 = 100;

/// How long a client may take to send a request's headers, and how long an idle connection stays open.
const HEADER_LIMIT: Duration = Duration::from_secs(20);
const MAX_HEADER_BYTES: usize = 32 * 1024;

/// A connection is asked to close at this age, and cut if it has not a while later. That frees one whose client has
/// stopped reading, which nothing else would notice.
const CONNECTION_AGE: Duration = Duration::from_secs(15 * 60);

const LINGER: Duration = Duration::from_secs(5);

/// How long requests in progress get to finish at shutdown.
const DRAIN_LIMIT: Duration = Duration::from_secs(4);

const FULL: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\ncontent-length: 0\r\nconnection: close\r\n\r\n";

/// A server that is ready to be given its listener.
pub struct Server {
    state: ServerState,
    router: Router,
}

impl Server {
    // Both futures are boxed here, so that the whole server is compiled in this crate and not again in its callers.
    #[inline(never)]
    pub fn prepare(store: Store, config: Config) -> BoxFuture<'static, AppResult<Self>> {
        Box::pin(Self::build(store, config))
    }

    /// Serves until `shutdown` completes, then lets the requests in progress finish.
    #[inline(never)]
    pub fn run(self, listener: TcpListener, shutdown: BoxFuture<'static, ()>) -> BoxFuture<'static, ()> {
        Box::pin(self.accept_until(listener, shutdown))
    }

    async fn build(store: Store, config: Config) -> AppResult<Self> {
        health::start_metrics();

        let state = ServerState::new(store, config).await?;
        if state.config.demo {
            demo::fill(&state).await?;
        }
        Ok(Self { router: crate::routes().into_router(&state)?, state })
    }

    /// A one-time link that creates the first administrator, if there is none yet.
    pub async fn setup_link(&self) -> AppResult<Option<String>> {
        setup::link(self.app()).await
    }

    pub fn app(&self) -> &App {
        &self.state.app
    }

    async fn accept_until(self, listener: TcpListener, mut shutdown: BoxFuture<'static, ()>) {
        let Self { state, router } = self;
        let connections = Arc::new(Semaphore::new(connection_limit()));
        let tasks = TaskTracker::new();
        jobs::start(&state, &tasks);

        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                () = &mut shutdown => break,
            };
            match (accepted, connections.clone().try_acquire_owned()) {
                (Ok((stream, peer)), Ok(permit)) => {
                    let serving = serve(stream, peer, router.clone(), state.closing.child_token());
                    tasks.spawn(async move {
                        serving.await;
                        drop(permit);
                    });
                }
                (Ok((mut stream, _)), Err(_)) => _ = timeout(Duration::from_millis(10), stream.write_all(FULL)).await,
                (Err(error), _) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(50)).await;
                }
            }
        }

        drop(listener);
        state.closing.cancel();
        tasks.close();
        let _ = timeout(DRAIN_LIMIT, tasks.wait()).await;
        let _ = timeout(Duration::from_millis(500), state.app.store.close()).await;
    }
}

/// Many systems start a process with room for only 1,024 open files, and allow it to ask for more.
fn connection_limit() -> usize {
    let wanted = MAX_CONNECTIONS + RESERVED_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    files.saturating_sub(RESERVED_FILES).max(16) as usize
}

async fn serve(mut stream: TcpStream, peer: SocketAddr, router: Router, closing: CancellationToken) {
    // Without this, a small live update can sit in the kernel for 40 ms.
    let _ = stream.set_nodelay(true);
    serve_http(&mut stream, peer, router, &closing).await;

    // Closing on unread bytes resets the connection, and a client whose upload was refused would never see why.
    closing.run_until_cancelled(timeout(LINGER, io::copy(&mut stream, &mut io::sink()))).await;
}

async fn serve_http(stream: &mut TcpStream, peer: SocketAddr, router: Router, closing: &CancellationToken) {
    let service = router.map_request(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        request
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_LIMIT)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));

    let mut connection = pin!(connection);
    tokio::select! {
        _ = &mut connection => return,
        () = closing.cancelled() => {}
        () = sleep(CONNECTION_AGE) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(CONNECTION_AGE, connection).await;
}
