//! What a server does by itself. Every server does all of it, and each job is safe to do twice at once.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::sleep;
use tokio_util::task::TaskTracker;
use ventanilla_app::model::Channel;
use ventanilla_app::{AppResult, ErrorKind, demo, jobs};

use crate::health;
use crate::http::ServerState;
use crate::tls::Tls;

/// Also the longest that a live page waits to hear of another server's write.
const POLL: Duration = Duration::from_millis(200);

/// Someone who wrote is waiting for the answer.
const MESSAGES: Duration = Duration::from_millis(300);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);

pub(crate) fn start(server: &ServerState, tasks: &TaskTracker) {
    let every = |pause, name, job: TimedJob| tasks.spawn(repeat(server.clone(), name, pause, job));
    every(POLL, "rounds", |server| Box::pin(poll(server, "rounds", jobs::tick_rounds(&server.app))));
    every(POLL, "branches", |server| Box::pin(poll(server, "branches", jobs::tick_branches(&server.app))));
    every(Duration::from_secs(1), "mail", |server| Box::pin(send_mail(server)));
    every(Duration::from_secs(1), "holders", |server| Box::pin(ventanilla_app::line::messages::watch(&server.app)));
    every(MESSAGES, "sms", |server| Box::pin(crate::messages::send_due(server, Channel::Sms)));
    every(MESSAGES, "whatsapp", |server| Box::pin(crate::messages::send_due(server, Channel::WhatsApp)));
    every(Duration::from_secs(10), "courses", |server| Box::pin(jobs::tick_courses(&server.app)));
    every(Duration::from_secs(5), "tidy", |server| Box::pin(tidy(server)));
    if server.config.demo {
        every(Duration::from_secs(demo::LIVE_STEP_SECONDS as u64), "demo", |server| {
            Box::pin(demo::keep_busy(&server.app))
        });
    }
    every(Duration::from_secs(600), "retention", |server| Box::pin(jobs::sweep(&server.app)));
}

type TimedJob = fn(&ServerState) -> BoxFuture<'_, AppResult<()>>;

/// One place that fails for a reason of its own does not make the server stuck.
async fn poll(server: &ServerState, job: &'static str, tick: impl Future<Output = AppResult<()>>) -> AppResult<()> {
    let outcome = tick.await;
    if !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unavailable) {
        server.note_poll(job);
    }
    outcome
}

async fn send_mail(server: &ServerState) -> AppResult<()> {
    match &server.config.smtp {
        Some(smtp) => smtp.send_due(&server.app, &server.closing).await,
        None => Ok(()),
    }
}

async fn tidy(server: &ServerState) -> AppResult<()> {
    server.limits.forget_idle();
    health::tidy_metrics();
    if let Some(Err(cause)) = server.config.tls.as_ref().map(Tls::reload) {
        tracing::warn!(cause, "cannot read the certificate, so the last good one stays");
    }
    Ok(())
}

async fn repeat(server: ServerState, job: &'static str, pause: Duration, run: TimedJob) {
    while !server.closing.is_cancelled() {
        let pause = match run(&server).await {
            Ok(()) => pause,
            Err(error) => {
                tracing::warn!(job, cause = error.for_log(), "a job failed and will be tried again");
                PAUSE_AFTER_FAILURE
            }
        };
        server.closing.run_until_cancelled(sleep(pause)).await;
    }
}
