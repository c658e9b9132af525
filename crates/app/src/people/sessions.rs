//! Sessions: the secret that someone holds between signing in and signing out.

use ventanilla_store::people::accounts::{Role, Scope};
use ventanilla_store::people::passes::{self, Holder, PassKind};
use ventanilla_store::places::Place;
use ventanilla_store::{AccountId, Tx};

use crate::{AppError, AppResult, Context};

/// As many as fit one cookie.
pub const MAX_STUDENT_SESSIONS: usize = 60;

/// A session that has just been opened.
pub struct Session {
    pub secret: String,
    /// Tells a student's or a screen's session from that of staff, for whom it is `None`.
    pub role: Option<Role>,
    pub holder: Holder,
    /// Where a student's or a screen's session holds.
    pub place: Option<Place>,
}

/// The kind of pass that is a session for this role.
pub(crate) fn kind_for(role: Option<Role>) -> PassKind {
    match role {
        Some(Role::Student) => PassKind::Student,
        Some(Role::Kiosk | Role::Display) => PassKind::Screen,
        _ => PassKind::Session,
    }
}

/// Commits `tx` with a new session in it.
pub async fn open(mut tx: Tx, holder: &Holder, role: Option<Role>, place: Option<Place>) -> AppResult<Session> {
    let secret = passes::issue(&mut tx, kind_for(role), holder).await?;
    // A crowd of students signing in must not keep emptying the caches.
    if role == Some(Role::Student) { tx.commit_keeping_caches().await } else { tx.commit().await }?;
    Ok(Session { secret, role, holder: holder.clone(), place })
}

pub(crate) async fn open_for_staff(tx: Tx, account: AccountId) -> AppResult<Session> {
    open(tx, &Holder::Account(account), None, None).await
}

pub async fn end(ctx: &Context, kind: PassKind, secrets: &[&str]) -> AppResult<()> {
    if secrets.is_empty() {
        return Ok(());
    }
    let mut tx = ctx.app.store.begin().await?;
    for secret in secrets {
        passes::redeem(&mut tx, kind, secret).await?;
    }
    Ok(tx.commit_keeping_caches().await?)
}

/// Whether the caller's sessions as a student are those of whoever has just signed in, and so may stay open.
pub fn is_same_student(ctx: &Context, session: &Session) -> bool {
    let Holder::Student { document, .. } = &session.holder else { return false };
    let mut held = ctx.viewer.grants().filter(|grant| grant.role == Role::Student).peekable();
    held.peek().is_some() && held.all(|grant| matches!(&grant.scope, Scope::Student(person) if person == document))
}

/// Whom a one-time link would let in. Looking does not spend it, since mail filters open every link.
pub async fn link_holder(ctx: &Context, kind: PassKind, secret: &str) -> AppResult<Holder> {
    passes::find(&ctx.app.store, kind, secret).await?.ok_or_else(AppError::link_spent)
}
