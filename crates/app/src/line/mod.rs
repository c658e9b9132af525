//! The line desk. Every change to a branch goes through `writer`.

pub mod appointments;
pub mod branches;
pub mod calendar;
pub mod counters;
pub mod forecasts;
pub mod head_office;
pub mod history;
pub mod notices;
pub mod profile;
pub mod rehearsal;
pub mod services;
pub mod tickets;
pub mod writer;

use crate::{AppResult, Context};

/// The day is over at this branch. Every write turns the day first, so this one has nothing else to do.
pub async fn tick(ctx: &Context) -> AppResult<()> {
    writer::write(ctx, ctx.write_ctx(), |_, _| Ok(())).await
}
