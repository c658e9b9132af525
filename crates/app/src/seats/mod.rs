//! The seats desk. Every change to a round goes through a `RoundWriter`, and a request is shown as a `RequestView`.

pub mod access;
pub mod actions;
pub mod courses;
pub(crate) mod erasure;
pub mod exports;
pub mod filing;
pub mod listing;
pub mod notes;
pub mod notices;
pub mod overview;
pub mod plans;
pub mod refusals;
pub mod request_view;
pub mod rounds;
pub mod screening;
pub mod search;
pub mod settings;
pub mod teachers;
pub mod uploads;
pub mod writer;

use std::sync::Arc;

use serde::Deserialize;
use serde::Deserializer;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, Round};

use crate::{AppResult, Context};

/// Each may go through a course's whole line.
const TICKS_A_WRITE: usize = 200;

/// Time alone has changed something at this place.
pub async fn tick(ctx: &Context) -> AppResult<()> {
    writer::write(ctx, ctx.write_ctx(), |writer| {
        // Whatever is left stays due, for the next write.
        for _ in 0..TICKS_A_WRITE {
            if writer.run(Command::Tick)?.is_empty() {
                break;
            }
        }
        Ok(())
    })
    .await
}

/// Reads this round. Its writers wait meanwhile.
pub async fn read<T>(ctx: &Context, read: impl FnOnce(&Round, Moment) -> AppResult<T>) -> AppResult<T> {
    ctx.app.rounds.read(ctx.place().id, read).await?
}

/// This round as it is now, for work that goes through all of its requests. No writer waits.
pub async fn snapshot(ctx: &Context) -> AppResult<Arc<Round>> {
    Ok(ctx.app.rounds.snapshot(ctx.place().id).await?)
}

/// A form sends an optional field that was left empty, where a program leaves it out.
fn unless_blank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.filter(|text| !text.trim().is_empty()))
}
