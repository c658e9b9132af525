//! Reading a branch together with its shared simulation.

use std::sync::Arc;

use ventanilla_rules::line::live::{Forecast, Simulation};

use crate::{AppResult, Context};

pub async fn simulation(ctx: &Context) -> AppResult<Arc<Simulation>> {
    let place = ctx.place().id;
    ctx.app.forecasts.current(place, &ctx.app.branches.watch(place)).await
}

/// Looks at the branch and its forecast, with everything that any server has committed. Writers wait meanwhile.
pub async fn read<T>(ctx: &Context, see: impl FnOnce(Forecast<'_>) -> T) -> AppResult<T> {
    let (branches, place) = (&ctx.app.branches, ctx.place().id);
    branches.read(place, |_, _| ()).await?;
    let simulation = simulation(ctx).await?;
    Ok(branches.watch(place).read(|branch, now| see(Forecast::reading(branch, now, simulation))).await?)
}
