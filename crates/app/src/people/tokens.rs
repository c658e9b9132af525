//! API tokens. Each holds one role, and its secret is shown once.

use ventanilla_store::people::accounts::{self, Grant};
use ventanilla_store::people::passes::{self, Holder, PassKind};
use ventanilla_store::{AccountId, Tx, WriteContext};

use super::staff;
use crate::{AppError, AppResult, Context};

/// Gives the new token's secret. A repeat of the same write changes nothing and gives none: only its hash is stored.
pub async fn create(ctx: &Context, write_ctx: WriteContext, name: &str, grant: &Grant) -> AppResult<Option<String>> {
    let mut secret = None;
    let create = async |tx: &mut Tx| -> AppResult<AccountId> {
        let token = accounts::create(tx, accounts::AccountKind::Token, name, None, grant).await?;
        secret = Some(passes::issue(tx, PassKind::Bearer, &Holder::Account(token)).await?);
        Ok(token)
    };
    ctx.app.store.idempotent(write_ctx, create).await?;
    Ok(secret)
}

pub async fn revoke(ctx: &Context, token: AccountId) -> AppResult<()> {
    match accounts::get(&ctx.app.store, token).await?.kind {
        accounts::AccountKind::Token => staff::disable(ctx, token).await,
        _ => Err(AppError::not_found()),
    }
}
