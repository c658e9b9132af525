//! Accepting connections, and shutting down without dropping a write that was accepted.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use futures_util::future::BoxFuture;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;
use ventanilla_app::people::setup;
use ventanilla_app::{App, AppResult};

use crate::http::ServerState;
use crate::{Config, connection, health, jobs};

/// Well over the live pages that a server takes, so that they alone never keep a request out.
const MAX_CONNECTIONS: u64 = 14_000;

/// Files that must stay available for the database and the mail server, however many clients come.
const RESERVED_FILES: u64 = 100;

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
    pub fn prepare(app: App, config: Config) -> BoxFuture<'static, AppResult<Self>> {
        Box::pin(Self::build(app, config))
    }

    /// Serves until `shutdown` completes, then lets the requests in progress finish.
    #[inline(never)]
    pub fn run(self, listener: TcpListener, shutdown: BoxFuture<'static, ()>) -> BoxFuture<'static, ()> {
        Box::pin(self.accept_until(listener, shutdown))
    }

    async fn build(app: App, config: Config) -> AppResult<Self> {
        health::start_metrics();

        let state = ServerState::new(app, config);
        state.app.remember_public_url().await?;
        if state.config.demo {
            let logins = ventanilla_app::demo::fill(&state.app).await?;
            state.demo_logins.get_or_init(|| logins);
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
                    let serving = connection::serve(stream, peer, router.clone(), state.clone());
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
        let _ = timeout(Duration::from_millis(500), state.app.close()).await;
    }
}

/// Many systems start a process with room for only 1,024 open files, and allow it to ask for more.
fn connection_limit() -> usize {
    let wanted = MAX_CONNECTIONS + RESERVED_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    files.saturating_sub(RESERVED_FILES).max(16) as usize
}
