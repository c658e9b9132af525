//! Staff sign in with an email and a password.

use askama::Template;
use serde::Deserialize;
use ventanilla_files::words::Message;
use ventanilla_store::accounts;
use ventanilla_store::passes::{self, Holder};

use super::{Attempt, let_in, password};
use crate::http::{Access, Cookie, Form, Page, Query, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/sign-in", Access::Public, show).post("/sign-in", Access::Public, submit).post(
        "/sign-out",
        Access::Public,
        sign_out,
    )
}

#[derive(Template)]
#[template(path = "people/sign_in.html")]
struct SignIn<'a> {
    v: &'a Visit,
    form: &'a Form,
}

#[derive(Deserialize)]
struct Destination {
    next: Option<String>,
}

fn page(visit: &Visit, form: &Form) -> Page {
    visit.form_page(&SignIn { v: visit, form }, form)
}

async fn show(visit: Visit, Query(destination): Query<Destination>) -> Page {
    page(&visit, &Form::blank(&visit).with("next", destination.next.unwrap_or_default()))
}

async fn submit(visit: Visit, form: Form) -> Page {
    sign_in(&visit, &form).await.or_else(|trouble| page(&visit, &form.refused(trouble)?))
}

async fn sign_in(visit: &Visit, form: &Form) -> Page {
    let email = form.value("email").trim().to_lowercase();
    let attempt = Attempt::begin(visit, format!("staff {email}")).await?;
    let account = accounts::by_email(&visit.app.store, &email).await?;
    let is_right = password::verify(visit, account.as_ref(), form.value("password")).await?;
    let account = account.filter(|_| is_right).ok_or_else(|| Trouble::invalid(Message::new("sign-in-wrong")))?;

    let next = Some(form.value("next")).filter(|next| is_local(next)).unwrap_or("/");
    let_in(visit, attempt.succeeded(visit).await?, Cookie::Staff, &Holder::Account(account.id), next).await
}

/// Browsers take `//host` and `/\host` for other sites.
fn is_local(path: &str) -> bool {
    path.starts_with('/') && !path.starts_with("//") && path.chars().all(|c| c.is_ascii_graphic() && c != '\\')
}

/// A paired screen stays paired.
async fn sign_out(visit: Visit) -> Page {
    let mut response = visit.done("/", "signed-out")?;
    for cookie in [Cookie::Staff, Cookie::Student] {
        if let Some(secret) = visit.credentials.cookie(cookie) {
            let mut tx = visit.app.store.begin().await?;
            passes::redeem(&mut tx, cookie.pass(), secret).await?;
            tx.commit().await?;
            cookie.set(&visit.app, &mut response, "");
        }
    }
    Ok(response)
}
