//! Who holds which role where.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ventanilla_files::grades::same_group;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{self, Account, Grant, Role, Scope};
use ventanilla_store::people::grants::{self, Held};
use ventanilla_store::people::passes::{self, PassKind};
use ventanilla_store::{AccountId, Actor, Tx, WriteContext, jobs};

use super::authority::{self, Authority};
use super::links::{self, Invitation};
use super::notices::PeopleNotice;
use crate::check::{self, Check};
use crate::edits::{Edit, Seen, Version};
use crate::notice::Notice;
use crate::{AppError, AppResult, Context, Institution};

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

/// One role that an account holds at this place.
#[derive(Serialize, Deserialize)]
pub struct HeldRole {
    pub account: AccountId,
    pub role: Role,
    pub scope: String,
}

/// Takes the roles away, with any invitation to them.
pub async fn remove_roles(ctx: &Context, write_ctx: WriteContext, roles: &[HeldRole]) -> AppResult<()> {
    let remove = async |tx: &mut Tx| {
        for &HeldRole { account: id, role, ref scope } in roles {
            let is_named = |grant: &Grant| match &grant.scope {
                Scope::Group(group) => same_group(group, scope),
                other => *other == Scope::of(role, scope),
            };
            let (account, mut held) = (accounts::lock(tx, id).await?, grants::of(&mut *tx, id).await?);
            held.retain(|held| (held.grant.role, held.grant.place) == (role, ctx.place_id()) && is_named(&held.grant));
            if held.is_empty() {
                return Err(AppError::not_found());
            }
            for held in held {
                grants::revoke(tx, id, &held.grant).await?;
            }
            authority::void_needless_invitations(tx, &account).await?;
        }
        Ok(())
    };
    ctx.app.store.idempotent(write_ctx, remove).await
}

pub async fn disable(ctx: &Context, account: AccountId) -> AppResult<()> {
    let mut tx = begin_demotion(ctx, account).await?;
    accounts::disable(&mut tx, account).await?;
    Ok(tx.commit().await?)
}

/// The account keeps its other roles.
pub async fn remove_administrator(ctx: &Context, id: AccountId) -> AppResult<()> {
    let mut tx = begin_demotion(ctx, id).await?;
    let account = accounts::lock(&mut tx, id).await?;
    grants::revoke(&mut tx, id, &Grant::ADMIN).await?;
    authority::void_needless_invitations(&mut tx, &account).await?;
    Ok(tx.commit().await?)
}

/// There is always one administrator left: nobody demotes themselves, and two cannot demote each other at once.
async fn begin_demotion(ctx: &Context, account: AccountId) -> AppResult<Tx> {
    if is_own(ctx, account) {
        return Err(AppError::conflict(Message::new("staff-not-yourself")));
    }
    let mut tx = ctx.app.store.begin().await?;
    Institution::lock(&mut tx).await?;
    if Authority::of(&mut tx, authority::caller(ctx)).await?.is_total() { Ok(tx) } else { Err(AppError::forbidden()) }
}

pub fn is_own(ctx: &Context, account: AccountId) -> bool {
    ctx.viewer.account.as_ref().is_some_and(|own| own.id == account)
}

#[derive(Serialize, Deserialize)]
pub struct StaffDetails {
    name: String,
    email: String,
}

impl StaffDetails {
    pub fn of(account: &Account) -> Self {
        Self { name: account.name.clone(), email: account.email.clone().unwrap_or_default() }
    }
}

/// Whoever had the wrong address may have got in with it. So another person's new address shuts the account out, and
/// gives a new invitation.
pub async fn correct(
    ctx: &Context,
    id: AccountId,
    seen: Seen,
    edit: impl Edit<StaffDetails>,
) -> AppResult<Option<Invitation>> {
    let mut tx = ctx.app.store.begin().await?;
    let account = accounts::lock(&mut tx, id).await?;
    if account.kind != accounts::AccountKind::Staff || account.disabled_at.is_some() {
        return Err(AppError::not_found());
    }
    seen.must_be(&Version::of(&StaffDetails::of(&account)))?;
    let (input, mut check) = (edit(StaffDetails::of(&account))?, Check::default());
    let details = check.field("name", check::name(&input.name)).zip(check.field("email", check::email(&input.email)));
    let (name, email) = check.finish(details)?;
    match accounts::set_details(&mut tx, id, &name, &email).await {
        Err(ventanilla_store::Error::Taken) => return Err(AppError::field("email", Message::new("staff-email-taken"))),
        saved => saved?,
    }

    let mut invitation = None;
    if account.email.as_ref() != Some(&email) {
        if is_own(ctx, id) {
            passes::void_links(&mut tx, id).await?;
        } else {
            accounts::shut_out(&mut tx, id).await?;
            jobs::queue(&mut tx, PeopleNotice::Invitation { account: id }.job(ctx, None)).await?;
            let link = links::issue_in(ctx, &mut tx, PassKind::Invitation, id, authority::caller(ctx)).await?;
            invitation = Some(Invitation { name, email, link });
        }
    }
    tx.commit().await?;
    Ok(invitation)
}
