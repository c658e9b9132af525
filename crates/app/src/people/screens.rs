//! Kiosks and wall displays. Each is paired once by a link, and stays paired until its manager revokes it.

use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{self, Account, Grant, Role};
use ventanilla_store::people::grants;
use ventanilla_store::people::passes::{self, Holder, PassKind};
use ventanilla_store::{AccountId, Tx, WriteContext, places};

use super::authority::{self, Authority};
use super::sessions::{self, Session};
use super::staff::{self, TeamMember};
use crate::check::{self, Check};
use crate::{AppError, AppResult, Context, Destination};

pub const ROLES: [Role; 2] = [Role::Kiosk, Role::Display];

pub struct Screen {
    pub account: Account,
    pub role: Role,
    pub is_paired: bool,
}

pub async fn all(ctx: &Context) -> AppResult<Vec<Screen>> {
    let mut screens = Vec::new();
    for TeamMember { account, grant: Grant { role, .. }, .. } in
        staff::holders(ctx, accounts::AccountKind::Screen).await?
    {
        let is_paired = passes::is_held(&ctx.app.store, PassKind::Screen, account.id).await?;
        screens.push(Screen { account, role, is_paired });
    }
    Ok(screens)
}

/// Adds a screen to this branch, and gives the link that pairs it.
pub async fn add(
    ctx: &Context,
    write_ctx: WriteContext,
    name: &str,
    role: &str,
) -> AppResult<(AccountId, Option<String>)> {
    let mut check = Check::default();
    let name = check.field("name", check::name(name));
    let role = Role::named(role).filter(|role| ROLES.contains(role));
    let role = check.field("role", role.ok_or(Message::new("field-invalid")));
    let (name, role) = check.finish(name.zip(role))?;

    let grant = Grant::at(ctx.place().id, role);
    let create = async |tx: &mut Tx| accounts::create(tx, accounts::AccountKind::Screen, &name, None, &grant).await;
    let screen = ctx.app.store.idempotent(write_ctx, create).await?;
    // The write may be a repeat, after the screen was paired or revoked.
    let is_revoked = accounts::get(&ctx.app.store, screen).await?.disabled_at.is_some();
    if is_revoked || passes::is_held(&ctx.app.store, PassKind::Screen, screen).await? {
        return Ok((screen, None));
    }
    let mut tx = ctx.app.store.begin().await?;
    let secret =
        passes::issue_before(&mut tx, PassKind::Pairing, &Holder::Account(screen), authority::caller(ctx)).await?;
    tx.commit().await?;
    Ok((screen, Some(ctx.link_to(&Destination::Pairing { secret }))))
}

pub async fn revoke(ctx: &Context, id: AccountId) -> AppResult<()> {
    let is_here =
        staff::holders(ctx, accounts::AccountKind::Screen).await?.iter().any(|screen| screen.account.id == id);
    if is_here {
        return staff::disable(ctx, id).await;
    }
    // Revoking a screen twice is no mistake, but naming another branch's is.
    let account = accounts::get(&ctx.app.store, id).await?;
    if account.kind == accounts::AccountKind::Screen && account.disabled_at.is_some() {
        Ok(())
    } else {
        Err(AppError::not_found())
    }
}

/// Spends a pairing link.
pub async fn pair(ctx: &Context, secret: &str) -> AppResult<Session> {
    let mut tx = ctx.app.store.begin().await?;
    let (screen, witness) =
        passes::find_link(&mut tx, PassKind::Pairing, secret).await?.ok_or_else(AppError::link_spent)?;
    let authority = Authority::of(&mut tx, witness).await?;
    let grant = grants::accepted(&mut tx, screen).await?.pop().filter(|grant| authority.covers(grant));
    let (Some(holder), Some(Grant { role, place: Some(branch), .. })) =
        (passes::redeem(&mut tx, PassKind::Pairing, secret).await?, grant)
    else {
        return Err(AppError::link_spent());
    };
    passes::void_of(&mut tx, screen).await?;
    let branch = places::get(&mut tx, branch).await?;
    sessions::open(tx, &holder, Some(role), Some(branch)).await
}
