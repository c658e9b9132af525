//! Who holds which role where.

use ventanilla_files::words::Message;
use ventanilla_store::AccountId;
use ventanilla_store::accounts::{self, Account, Grant, Role, Scope};

use crate::{AppError, AppResult, Context};

/// The accounts of one kind that hold a role at this place, once for each role.
pub async fn holders(ctx: &Context, kind: accounts::Kind) -> AppResult<Vec<(Account, Grant)>> {
    let mut holders = Vec::new();
    for (account, grants) in accounts::all(&ctx.app.store).await? {
        let here = grants.into_iter().filter(|grant| account.kind == kind && grant.place == Some(ctx.place().id));
        holders.extend(here.map(|grant| (account.clone(), grant)));
    }
    Ok(holders)
}

pub async fn remove_role(ctx: &Context, account: AccountId, role: Role, scope: &str) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    accounts::revoke(&mut tx, account, &Grant { role, place: ctx.place_id(), scope: Scope::of(role, scope) }).await?;
    Ok(tx.commit().await?)
}

/// An administrator cannot disable their own account, so there is always one left.
pub async fn disable(ctx: &Context, account: AccountId) -> AppResult<()> {
    if ctx.viewer.account.as_ref().is_some_and(|own| own.id == account) {
        return Err(AppError::conflict(Message::new("staff-not-yourself")));
    }
    let mut tx = ctx.app.store.begin().await?;
    accounts::disable(&mut tx, account).await?;
    Ok(tx.commit().await?)
}
