//! The seats desk. Every change to a round goes through a `RoundWriter`, and a request is shown as a `RequestView`.

pub mod access;
pub mod actions;
pub mod answers;
pub mod council;
mod council_paper;
pub mod documents;
pub(crate) mod erasure;
pub mod exports;
pub mod filing;
pub mod history;
pub(crate) mod letters;
pub mod listing;
pub mod lookalikes;
pub mod notes;
pub(crate) mod notices;
pub mod office_notes;
pub mod openings;
pub mod overview;
pub mod plans;
pub mod profile;
pub mod refusals;
pub mod request_view;
pub mod requirements;
pub mod screening;
pub mod search;
pub mod setup;
mod typed_figures;
pub mod uploads;
pub mod writer;

use std::sync::Arc;

use serde::{Deserialize, Deserializer};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::Round;

use crate::{AppResult, Context};

/// Reads this round. Its writers wait meanwhile.
pub async fn read<T>(ctx: &Context, read: impl FnOnce(&Round, Moment) -> AppResult<T>) -> AppResult<T> {
    ctx.app.rounds.read(ctx.place().id, read).await?
}

/// Tells of each change to the round that this server hears of.
pub fn watch(ctx: &Context) -> ventanilla_store::ledger::Watch<Round, crate::AppError> {
    ctx.app.rounds.watch(ctx.place().id)
}

/// This round as it is now, for work that goes through all of its requests. No writer waits.
pub async fn snapshot(ctx: &Context) -> AppResult<Arc<Round>> {
    Ok(ctx.app.rounds.snapshot(ctx.place().id).await?)
}

/// A form sends an optional field that was left empty, where a program leaves it out.
fn unless_blank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.filter(|text| !text.trim().is_empty()))
}
