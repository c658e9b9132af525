//! Choosing, checking and changing a password.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use askama::Template;
use ventanilla_files::words::Message;
use ventanilla_store::accounts::{self, Account};
use ventanilla_store::passes::Holder;

use super::{Attempt, let_in};
use crate::http::{Access, Cookie, Form, Page, Routes, Trouble, Visit};

const MIN_CHARS: usize = 10;
const MAX_CHARS: usize = 256;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/account", Access::Staff, show).post("/account", Access::Staff, submit)
}

pub(super) fn acceptable(typed: &str) -> Result<String, Message> {
    if (MIN_CHARS..=MAX_CHARS).contains(&typed.chars().count()) {
        Ok(typed.to_owned())
    } else {
        Err(Message::new("password-length").with("min", MIN_CHARS).with("max", MAX_CHARS))
    }
}

/// The hash of the form's `password`, if it is acceptable.
pub(super) async fn hash(visit: &Visit, form: &Form) -> Result<String, Trouble> {
    let password = acceptable(form.value("password")).map_err(|fault| Trouble::field("password", fault))?;
    let hash = visit.app.limits.heavy(move || Argon2::default().hash_password(password.as_bytes())).await?;
    Ok(hash.map_err(Trouble::internal)?.to_string())
}

pub(super) async fn verify(visit: &Visit, account: Option<&Account>, typed: &str) -> Result<bool, Trouble> {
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
    visit.app.limits.heavy(verify).await
}

#[derive(Template)]
#[template(path = "people/account.html")]
struct AccountPage<'a> {
    v: &'a Visit,
    form: &'a Form,
}

fn page(visit: &Visit, form: &Form) -> Page {
    visit.form_page(&AccountPage { v: visit, form }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit))
}

async fn submit(visit: Visit, form: Form) -> Page {
    change(&visit, &form).await.or_else(|trouble| page(&visit, &form.refused(trouble)?))
}

async fn change(visit: &Visit, form: &Form) -> Page {
    let account = visit.viewer.account.as_ref().ok_or_else(Trouble::forbidden)?;
    let new_hash = hash(visit, form).await?;
    let attempt = Attempt::begin(visit, format!("staff {}", account.email.as_deref().unwrap_or_default())).await?;
    if !verify(visit, Some(account), form.value("current")).await? {
        return Err(Trouble::field("current", Message::new("password-wrong")));
    }

    let mut tx = attempt.succeeded(visit).await?;
    accounts::set_password(&mut tx, account.id, &new_hash).await?;
    let_in(visit, tx, Cookie::Staff, &Holder::Account(account.id), "/account?done=password").await
}
