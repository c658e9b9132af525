//! Who holds which role where.

use std::collections::HashMap;

use ventanilla_files::grades::same_group;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{self, Account, Grant, Role, Scope};
use ventanilla_store::people::grants::{self, Held};
use ventanilla_store::{AccountId, Actor, Tx, WriteContext};

use super::authority;
use crate::{AppError, AppResult, Context};

pub struct TeamMember {
    pub account: Account,
    pub grant: Grant,
    /// They have not accepted their invitation yet.
    pub is_pending: bool,
}

/// The accounts of one kind that hold a role at this place, once for each role.
pub async fn holders(ctx: &Context, kind: accounts::AccountKind) -> AppResult<Vec<TeamMember>> {
    let mut holders = Vec::new();
    for (account, grants) in accounts::all(&ctx.app.store).await? {
        for held in grants.into_iter().filter(|held| account.kind == kind && held.grant.place == ctx.place_id()) {
            let is_pending = authority::is_awaited(&account, &held);
            holders.push(TeamMember { account: account.clone(), grant: held.grant, is_pending });
        }
    }
    Ok(holders)
}

/// The accounts of one kind that are in use, each with its roles.
pub async fn in_use(ctx: &Context, kind: accounts::AccountKind) -> AppResult<Vec<(Account, Vec<Held>)>> {
    let mut all = accounts::all(&ctx.app.store).await?;
    all.retain(|(account, _)| account.kind == kind && account.disabled_at.is_none());
    Ok(all)
}

/// The names of the accounts, to say who did what.
pub struct AccountNames(HashMap<AccountId, String>);

impl AccountNames {
    pub async fn read(ctx: &Context) -> AppResult<Self> {
        Ok(Self(accounts::names(&ctx.app.store).await?))
    }

    pub fn get(&self, account: AccountId) -> Option<&str> {
        self.0.get(&account).map(String::as_str)
    }

    /// Empty for a member of the public, and for the server itself.
    pub fn of(&self, actor: &Actor) -> &str {
        if let Actor::Account(id) = actor { self.get(*id).unwrap_or_default() } else { "" }
    }
}

/// Takes the role away, with any invitation to it.
pub async fn remove_role(
    ctx: &Context,
    write_ctx: WriteContext,
    id: AccountId,
    role: Role,
    scope: &str,
) -> AppResult<()> {
    let is_named = |grant: &Grant| match &grant.scope {
        Scope::Group(group) => same_group(group, scope),
        other => *other == Scope::of(role, scope),
    };
    let remove = async |tx: &mut Tx| {
        let (account, mut held) = (accounts::lock(tx, id).await?, grants::of(&mut *tx, id).await?);
        held.retain(|held| (held.grant.role, held.grant.place) == (role, ctx.place_id()) && is_named(&held.grant));
        if held.is_empty() {
            return Err(AppError::not_found());
        }
        for held in held {
            grants::revoke(tx, id, &held.grant).await?;
        }
        Ok(authority::void_needless_invitations(tx, &account).await?)
    };
    ctx.app.store.idempotent(write_ctx, remove).await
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
