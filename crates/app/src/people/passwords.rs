//! Signing in with a password, and changing one.

use std::net::IpAddr;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{self, Account};
use ventanilla_store::{AccountId, Tx, WriteContext, jobs};

use super::attempts::{Attempt, PASSWORDS};
use super::authority;
use super::notices::PeopleNotice;
use super::sessions::{self, Session};
use crate::notice::Notice;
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
    let mut tx = ctx.app.store.begin().await?;
    let account = match account.filter(|_| is_right) {
        // The password may have been replaced while it was being checked.
        Some(account) if accounts::lock(&mut tx, account.id).await?.password == account.password => account,
        _ => return Err(attempt.failed(wrong)),
    };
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
    let mut tx = confirm(ctx, address, account, "current", current).await?;
    let witness = accounts::get(&mut tx, account.id).await?.witness;
    accounts::set_password(&mut tx, account.id, Some(&new_hash), witness).await?;
    let account = accounts::get(&mut tx, account.id).await?;
    authority::void_needless_invitations(&mut tx, &account).await?;
    sessions::open_for_staff(tx, account.id).await
}

/// Checks the account's password as typed in `field`, and gives a transaction to commit.
pub(super) async fn confirm(
    ctx: &Context,
    address: IpAddr,
    account: &Account,
    field: &str,
    typed: &str,
) -> AppResult<Tx> {
    let wrong = AppError::field(field, Message::new("password-wrong"));
    Ok(authenticate(ctx, address, account.email.as_deref().unwrap_or_default(), typed, wrong).await?.1)
}

pub(super) fn turned_off() -> AppError {
    AppError::new(ErrorKind::Forbidden, Message::new("passwords-off"))
}

fn must_be_on(ctx: &Context) -> AppResult<()> {
    if ctx.app.config.passwords_off { Err(turned_off()) } else { Ok(()) }
}
