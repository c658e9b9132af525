//! API tokens. Each holds one role, and its secret is shown once.

use ventanilla_store::accounts::{self, Grant};
use ventanilla_store::passes::{self, Kind};
use ventanilla_store::{AccountId, Tx, WriteContext};

use super::staff;
use crate::{AppError, AppResult, Context};

/// Gives the new token's secret.
pub async fn create(ctx: &Context, write_ctx: WriteContext, name: &str, grant: &Grant) -> AppResult<String> {
    let create = async |tx: &mut Tx| accounts::create(tx, accounts::Kind::Token, name, None, grant).await;
    let token = ctx.app.store.idempotent(write_ctx, create).await?;
    Ok(passes::replace(&ctx.app.store, Kind::Bearer, token).await?)
}

pub async fn revoke(ctx: &Context, token: AccountId) -> AppResult<()> {
    match accounts::get(&ctx.app.store, token).await?.kind {
        accounts::Kind::Token => staff::disable(ctx, token).await,
        _ => Err(AppError::not_found()),
    }
}
