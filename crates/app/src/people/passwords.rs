//! Signing in with a password, and choosing one.

use std::net::IpAddr;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use ventanilla_files::words::Message;
use ventanilla_store::accounts::{self, Account};
use ventanilla_store::passes::{self, Holder, Kind};
use ventanilla_store::{AccountId, Tx, WriteContext, jobs};

use super::attempts::{Attempt, PASSWORDS};
use super::notices::PeopleNotice;
use super::sessions::{self, Session};
use crate::mail::Notice;
use crate::{AppError, AppResult, Context, ErrorKind, check};

const MIN_CHARS: usize = 10;
const MAX_CHARS: usize = 256;

pub(crate) fn acceptable(typed: &str) -> Result<String, Message> {
    if (MIN_CHARS..=MAX_CHARS).contains(&typed.chars().count()) {
        Ok(typed.to_owned())
    } else {
        Err(Message::new("password-length").with("min", MIN_CHARS).with("max", MAX_CHARS))
    }
}

/// The hash of a new password, if it is acceptable.
pub async fn hash(ctx: &Context, typed: &str) -> AppResult<String> {
    let password = acceptable(typed).map_err(|fault| AppError::field("password", fault))?;
    let hash = ctx.app.passwords.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
    Ok(hash.map_err(AppError::internal)?.to_string())
}

pub async fn verify(ctx: &Context, account: Option<&Account>, typed: &str) -> AppResult<bool> {
    let stored = account.and_then(|account| PasswordHash::new(account.password.as_ref()?).ok());
    let typed = typed.to_owned();
    let verify = move || match stored {
        Some(stored) => Argon2::default().verify_password(typed.as_bytes(), &stored).is_ok(),
        // The same work for an unknown email, so that the time taken does not tell who has an account.
        None => {
            let _ = Argon2::default().hash_password(typed.as_bytes());
            false
        }
    };
    ctx.app.passwords.run(verify).await
}

/// Checks a password within the limits on guessing. It gives the account, and a transaction to commit.
async fn authenticate(
    ctx: &Context,
    address: IpAddr,
    email: &str,
    typed: &str,
    wrong: AppError,
) -> AppResult<(AccountId, Tx)> {
    must_be_on(ctx)?;
    let mut tx = ctx.app.store.begin().await?;
    let attempt = Attempt::begin(&mut tx, PASSWORDS, address, format!("staff {email}")).await?;
    tx.commit_keeping_caches().await?;
    let account = accounts::by_email(&ctx.app.store, email).await?;
    let is_right = verify(ctx, account.as_ref(), typed).await?;
    let Some(account) = account.filter(|_| is_right) else { return Err(attempt.failed(wrong)) };
    let mut tx = ctx.app.store.begin().await?;
    attempt.succeeded(&mut tx).await?;
    Ok((account.id, tx))
}

pub async fn sign_in(ctx: &Context, address: IpAddr, email: &str, password: &str) -> AppResult<Session> {
    let wrong = AppError::invalid(Message::new("sign-in-wrong"));
    let (account, tx) = authenticate(ctx, address, &email.trim().to_lowercase(), password, wrong).await?;
    sessions::open_for_staff(tx, account).await
}

/// Mails a link to choose a new password. The answer is the same whether or not the address has an account.
pub async fn forgot(ctx: &Context, write_ctx: WriteContext, address: IpAddr, email: &str) -> AppResult<()> {
    must_be_on(ctx)?;
    let email = check::email(email).map_err(|fault| AppError::field("email", fault))?;
    let queue = async |tx: &mut Tx| {
        Attempt::begin(tx, PASSWORDS, address, format!("reset {email}")).await?;
        let Some(account) = accounts::by_email(&mut *tx, &email).await? else { return Ok(()) };
        Ok(jobs::queue(tx, PeopleNotice::PasswordReset { account: account.id }.job(ctx, None)).await?)
    };
    ctx.app.store.idempotent(write_ctx, queue).await
}

/// Changes the caller's password. That ends all their sessions, so it gives a new one.
pub async fn change(ctx: &Context, address: IpAddr, current: &str, new: &str) -> AppResult<Session> {
    let account = ctx.viewer.account.as_ref().ok_or_else(AppError::forbidden)?;
    let new_hash = hash(ctx, new).await?;
    let wrong = AppError::field("current", Message::new("password-wrong"));
    let (_, mut tx) = authenticate(ctx, address, account.email.as_deref().unwrap_or_default(), current, wrong).await?;
    accounts::set_password(&mut tx, account.id, &new_hash).await?;
    sessions::open_for_staff(tx, account.id).await
}

/// A one-time link with which the account's owner chooses a new password.
pub async fn issue_link(ctx: &Context, account: &Account) -> AppResult<String> {
    issue(ctx, Kind::Invitation, account).await
}

/// The same from the command line, which is the way back in while passwords are turned off.
pub async fn issue_recovery_link(ctx: &Context, account: &Account) -> AppResult<String> {
    issue(ctx, Kind::Recovery, account).await
}

pub(super) async fn issue(ctx: &Context, kind: Kind, account: &Account) -> AppResult<String> {
    if account.kind != accounts::Kind::Staff || account.disabled_at.is_some() {
        return Err(AppError::not_found());
    }
    let mut tx = ctx.app.store.begin().await?;
    let secret = passes::issue(&mut tx, kind, &Holder::Account(account.id)).await?;
    tx.commit_keeping_caches().await?;
    Ok(ctx.app.url(&format!("/invitation/{secret}")))
}

/// The account whose link this is, and whether the link lets them choose a password.
pub async fn link_owner(ctx: &Context, secret: &str) -> AppResult<(Account, bool)> {
    let (kind, account) = find_link(ctx, secret).await?;
    Ok((account, kind == Kind::Recovery || must_be_on(ctx).is_ok()))
}

fn must_be_on(ctx: &Context) -> AppResult<()> {
    if ctx.app.config.passwords_off {
        Err(AppError::new(ErrorKind::Forbidden, Message::new("passwords-off")))
    } else {
        Ok(())
    }
}

async fn find_link(ctx: &Context, secret: &str) -> AppResult<(Kind, Account)> {
    for kind in [Kind::Invitation, Kind::PasswordReset, Kind::Recovery] {
        if let Some(Holder::Account(id)) = passes::find(&ctx.app.store, kind, secret).await? {
            return Ok((kind, accounts::get(&ctx.app.store, id).await?));
        }
    }
    Err(AppError::link_spent())
}

/// Spends the link, sets the password and signs its owner in.
pub async fn choose(ctx: &Context, secret: &str, password: &str) -> AppResult<Session> {
    let (kind, account) = find_link(ctx, secret).await?;
    if kind != Kind::Recovery {
        must_be_on(ctx)?;
    }
    let hash = hash(ctx, password).await?;
    let mut tx = ctx.app.store.begin().await?;
    passes::redeem(&mut tx, kind, secret).await?.ok_or_else(AppError::link_spent)?;
    accounts::set_password(&mut tx, account.id, &hash).await?;
    sessions::open_for_staff(tx, account.id).await
}
