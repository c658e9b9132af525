//! Inviting staff, and who holds which role where.

use serde::Deserialize;
use ventanilla_files::words::Message;
use ventanilla_store::accounts::{self, Account, Grant, Role, Scope};
use ventanilla_store::{AccountId, Tx, WriteContext, jobs};

use super::notices::PeopleNotice;
use super::passwords;
use crate::check::{self, Check};
use crate::mail::Notice;
use crate::{AppError, AppResult, Context};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Invitee {
    pub name: String,
    pub email: String,
    /// At a place, one of its desk's roles. Elsewhere, the invitee becomes an administrator.
    pub role: String,
    /// A professor's group.
    pub part: String,
}

/// A new account, and the link with which its owner chooses a password.
pub struct Invitation {
    pub name: String,
    pub link: String,
}

/// Gives the person a role. Only if their account is new is there a link to hand over: otherwise whoever may invite to
/// one course could take over anyone's account.
pub async fn invite(ctx: &Context, write_ctx: WriteContext, invitee: Invitee) -> AppResult<Option<Invitation>> {
    let mut check = Check::default();
    let name = check.field("name", check::name(&invitee.name));
    let email = check.field("email", check::email(&invitee.email));
    let grant = read_grant(ctx, &mut check, &invitee);
    let ((name, email), grant) = check.finish(name.zip(email).zip(grant))?;

    let enrol = async |tx: &mut Tx| -> AppResult<Option<AccountId>> {
        let is_enabled = accounts::by_email(&mut *tx, &email).await?.map(|account| account.disabled_at.is_none());
        if is_enabled == Some(false) && !ctx.is_admin() {
            return Err(AppError::field("email", Message::new("invitation-disabled")));
        }
        let account = accounts::enrol(tx, &name, &email, &grant).await?.id;
        if is_enabled == Some(true) {
            return Ok(None);
        }
        jobs::queue(tx, PeopleNotice::Invitation { account }.job(ctx, None)).await?;
        Ok(Some(account))
    };
    let Some(account) = ctx.app.store.idempotent(write_ctx, enrol).await? else { return Ok(None) };
    let account = accounts::get(&ctx.app.store, account).await?;
    // The form may have been sent again after the person accepted.
    if account.password.is_some() {
        return Ok(None);
    }
    Ok(Some(Invitation { link: passwords::issue_link(ctx, &account).await?, name: account.name }))
}

fn read_grant(ctx: &Context, check: &mut Check, invitee: &Invitee) -> Option<Grant> {
    let Some(place) = &ctx.place else { return Some(Grant::ADMIN) };
    let role = Role::named(&invitee.role).filter(|role| Role::staff_of(place.desk).contains(role));
    let role = check.field("role", role.ok_or(Message::new("field-invalid")))?;
    let scope = match role {
        Role::Professor => Scope::Group(check.field("part", check::name(&invitee.part))?),
        _ => Scope::Whole,
    };
    Some(Grant { role, place: Some(place.id), scope })
}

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
