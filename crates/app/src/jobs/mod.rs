//! What is done with nobody asking: queued jobs, and what time alone changes. Each is safe to do on two servers at once.

mod queue;

use ventanilla_store::retention;

use crate::{App, AppResult, Context, line, seats};

pub use queue::{compose, next_letter};

/// Moves on the rounds at which something has fallen due. One that fails holds up no other.
pub async fn tick_rounds(app: &App) -> AppResult<()> {
    let mut outcome = Ok(());
    for place in app.rounds.poll().await? {
        outcome = seats::tick(&Context::system(app).await?.at(place).await?).await.and(outcome);
    }
    outcome
}

/// The same for branches.
pub async fn tick_branches(app: &App) -> AppResult<()> {
    let mut outcome = Ok(());
    for place in app.branches.poll().await? {
        outcome = line::tick(&Context::system(app).await?.at(place).await?).await.and(outcome);
    }
    outcome
}

/// Deletes what has expired, and what is past its retention.
pub async fn sweep(app: &App) -> AppResult<()> {
    Ok(retention::sweep(&app.store, app.institution().await?.retention_days).await?)
}
