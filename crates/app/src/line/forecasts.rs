//! Reading a branch together with its shared simulation.

use std::sync::Arc;

use ventanilla_rules::line::live::{Branch, Forecast, Simulation};
use ventanilla_store::ledger::Watch;

use crate::{AppError, AppResult, Context};

pub async fn simulation(ctx: &Context) -> AppResult<Arc<Simulation>> {
    let place = ctx.place().id;
    ctx.app.forecasts.current(place, &ctx.app.branches.watch(place)).await
}

/// Looks at the branch and its forecast, with everything that any server has committed. Writers wait meanwhile.
pub async fn read<T>(ctx: &Context, see: impl FnOnce(Forecast<'_>) -> T) -> AppResult<T> {
    ctx.app.branches.read(ctx.place().id, |_, _| ()).await?;
    read_watched(ctx, &watch(ctx), see).await
}

/// Tells of each change to the branch that this server hears of.
pub fn watch(ctx: &Context) -> Watch<Branch, AppError> {
    ctx.app.branches.watch(ctx.place().id)
}

/// Like [`read`], with what this server has heard of. It does not ask the database.
pub async fn read_watched<T>(
    ctx: &Context,
    watch: &Watch<Branch, AppError>,
    see: impl FnOnce(Forecast<'_>) -> T,
) -> AppResult<T> {
    let simulation = ctx.app.forecasts.current(ctx.place().id, watch).await?;
    Ok(watch.read(|branch, now| see(Forecast::reading(branch, now, simulation))).await?)
}
