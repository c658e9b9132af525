//! Kiosks and wall displays. Each is paired once by a link, and stays paired until its manager revokes it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{self, Account, Grant, Role};
use ventanilla_store::people::grants;
use ventanilla_store::people::passes::{self, Holder, PassKind};
use ventanilla_store::{AccountId, Actor, Tx, WriteContext, details, places};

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
    /// To within a minute.
    pub last_seen: Option<Moment>,
}

/// The kind of detail that says when a screen was last seen. Its item is the screen's account.
const SEEN: &str = "last-seen";
const NOTED_EVERY_SECONDS: i64 = 60;

impl Screen {
    /// Whether it was paired, and is off or cut off.
    pub fn is_silent(&self, now: Moment) -> bool {
        self.is_paired && self.last_seen.is_none_or(|seen| seen.plus_seconds(3 * NOTED_EVERY_SECONDS) < now)
    }
}

/// When this server last stored that it saw each screen.
#[derive(Default)]
pub(crate) struct Sightings(Mutex<HashMap<AccountId, Moment>>);

/// The work of noting that the caller was seen, if it is a screen and that is due.
pub fn sighting(ctx: &Context) -> Option<impl Future<Output = ()> + use<>> {
    let (Actor::Account(screen), None) = (ctx.actor, &ctx.viewer.account) else { return None };
    let (now, mut noted) = (ctx.now(), ctx.app.sightings.0.lock().unwrap_or_else(PoisonError::into_inner));
    if noted.get(&screen).is_some_and(|last| (*last..last.plus_seconds(NOTED_EVERY_SECONDS)).contains(&now)) {
        return None;
    }
    noted.insert(screen, now);
    let ctx = ctx.clone();
    Some(async move {
        let note = async {
            let mut tx = ctx.app.store.begin().await?;
            details::put(&mut tx, ctx.place().id, (SEEN, screen.0), None, &now).await?;
            tx.commit().await
        };
        if let Err(error) = note.await {
            tracing::warn!(cause = AppError::from(error).for_log(), "a screen's sighting was not stored");
        }
    })
}

pub async fn all(ctx: &Context) -> AppResult<Vec<Screen>> {
    let mut screens = Vec::new();
    for TeamMember { account, grant: Grant { role, .. }, .. } in
        staff::holders(ctx, accounts::AccountKind::Screen).await?
    {
        let is_paired = passes::is_held(&ctx.app.store, PassKind::Screen, account.id).await?;
        let last_seen = details::get(&ctx.app.store, ctx.place().id, SEEN, account.id.0).await?;
        screens.push(Screen { account, role, is_paired, last_seen });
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
