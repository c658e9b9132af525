//! What time alone changes. Each job is safe to do on two servers at once.

use ventanilla_store::{ledger, retention};

use crate::{App, AppResult, Context, Institution, line};

/// Moves on the rounds at which something has fallen due. One that fails holds up no other.
pub async fn tick_rounds(app: &App) -> AppResult<()> {
    let mut outcome = Ok(());
    for place in app.rounds.poll().await? {
        outcome = crate::seats::writer::tick(&Context::system(app).await?.at(place).await?).await.and(outcome);
    }
    outcome
}

/// The same for branches.
pub async fn tick_branches(app: &App) -> AppResult<()> {
    let mut outcome = Ok(());
    for place in app.branches.poll().await? {
        outcome = line::writer::tick(&Context::system(app).await?.at(place).await?).await.and(outcome);
    }
    outcome
}

/// The same for courses.
pub async fn tick_courses(app: &App) -> AppResult<()> {
    let mut outcome = Ok(());
    for place in
        app.places().await?.iter().filter(|it| it.desk == crate::model::Desk::Grades && it.archived_at.is_none())
    {
        outcome = crate::grades::term::hand_in_date::remind_if_due(app, place).await.and(outcome);
    }
    outcome
}

/// Deletes what has expired, and what is past its retention, once the clock can be believed.
pub async fn sweep(app: &App) -> AppResult<()> {
    for (place, _) in ledger::ahead_of_clock(&app.store).await? {
        let place = format!("{}/{}", place.desk.name(), place.slug);
        tracing::error!(place, "its history is ahead of the clock; if the clock is right, see `ventanilla rewind`");
    }
    if !app.store.clock().is_settled() {
        return Ok(());
    }
    let cutoff = Institution::load(&app.store).await?.deletion_cutoff(app.store.now());
    Ok(retention::sweep(&app.store, cutoff).await?)
}
