//! What a server does by itself. Every server does all of it, and each job is safe to do twice at once.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::task::TaskTracker;
use ventanilla_store::privacy;

use crate::app::App;
use crate::http::{Trouble, Visit};
use crate::{health, line, mail, seats};

/// Also the longest that a live page waits to hear of another server's write.
const POLL: Duration = Duration::from_millis(200);

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);

pub(crate) fn start(app: &App, tasks: &TaskTracker) {
    tasks.spawn(repeat(app.clone(), "rounds", POLL, |app| async move {
        tick_each(&app, app.rounds.poll().await?, seats::tick).await
    }));
    tasks.spawn(repeat(app.clone(), "branches", POLL, |app| async move {
        tick_each(&app, app.branches.poll().await?, line::tick).await
    }));
    tasks.spawn(repeat(app.clone(), "mail", Duration::from_secs(1), mail::send_due));
    tasks.spawn(repeat(app.clone(), "tidy", Duration::from_secs(5), |app| async move {
        app.limits.forget_idle();
        health::tidy_metrics();
        Ok(())
    }));
    tasks.spawn(repeat(app.clone(), "retention", Duration::from_secs(600), |app| async move {
        Ok(privacy::sweep(&app.store, app.institution().await?.retention_days).await?)
    }));
}

async fn repeat<F>(app: App, job: &'static str, pause: Duration, run: impl Fn(App) -> F)
where
    F: Future<Output = Result<(), Trouble>>,
{
    while !app.closing.is_cancelled() {
        let pause = match run(app.clone()).await {
            Ok(()) => pause,
            Err(trouble) => {
                tracing::warn!(job, cause = trouble.for_log(), "a job failed and will be tried again");
                PAUSE_AFTER_FAILURE
            }
        };
        app.closing.run_until_cancelled(sleep(pause)).await;
    }
}

/// A place that fails holds up no other.
async fn tick_each<F>(app: &App, due: Vec<i64>, tick: impl Fn(Visit) -> F) -> Result<(), Trouble>
where
    F: Future<Output = Result<(), Trouble>>,
{
    let mut outcome = Ok(());
    for place in due {
        let visit = Visit::by_system(app).await?.at(place).await?;
        outcome = tick(visit).await.and(outcome);
    }
    outcome
}
