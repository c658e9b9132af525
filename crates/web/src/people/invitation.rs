//! Inviting a member of staff, and the link with which they choose their password.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::Path;
use ventanilla_files::words::{Message, Words};
use ventanilla_store::accounts::{self, Account, Grant};
use ventanilla_store::passes::{self, Holder, Kind};
use ventanilla_store::{Tx, outbox};

use super::{let_in, password, spent_link};
use crate::http::check::{self, Check};
use crate::http::{Access, Cookie, Form, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    let path = "/invitation/{secret}";
    Routes::shared().get(path, Access::Public, show).post(path, Access::Public, submit)
}

/// A secret that is shown this once, to be copied.
#[derive(Template)]
#[template(path = "people/secret.html")]
pub(crate) struct SecretLink {
    words: Words,
    explanation: Message,
    secret: String,
}

impl HtmlSafe for SecretLink {}

impl SecretLink {
    pub(crate) fn new(visit: &Visit, explanation: Message, secret: String) -> Self {
        Self { words: visit.words, explanation, secret }
    }
}

pub(crate) struct Invitee {
    name: String,
    email: String,
}

impl Invitee {
    pub(crate) fn check(check: &mut Check, form: &Form) -> Option<Self> {
        let name = check.field("name", check::name(form.value("name")));
        let email = check.field("email", check::email(form.value("email")));
        Some(Self { name: name?, email: email? })
    }
}

/// Gives the person a role. Only if their account is new is there a link to hand over: otherwise whoever may invite to
/// one course could take over anyone's account.
pub(crate) async fn invite(
    visit: &Visit,
    form: &Form,
    invitee: Invitee,
    grant: Grant,
) -> Result<Option<SecretLink>, Trouble> {
    let enrol = async |tx: &mut Tx| -> Result<Option<i64>, Trouble> {
        let is_known = accounts::by_email(&mut *tx, &invitee.email).await?.map(|account| account.disabled_at.is_none());
        if is_known == Some(false) && !visit.is_admin() {
            return Err(Trouble::field("email", Message::new("invitation-disabled")));
        }
        let account = accounts::enrol(tx, &invitee.name, &invitee.email, &grant).await?;
        if is_known == Some(true) {
            return Ok(None);
        }
        let body = Message::new("invitation-mail")
            .with("name", &account.name)
            .with("link", issue(visit, tx, account.id).await?);
        let subject = Message::new("invitation-subject").with("institution", visit.institution.title());
        outbox::queue(tx, visit.letter(&invitee.email, None, &subject, &body)).await?;
        Ok(Some(account.id))
    };
    let Some(account) = visit.app.store.once(form.origin, enrol).await? else { return Ok(None) };

    let account = accounts::get(&visit.app.store, account).await?;
    // The form may have been sent again after the person accepted.
    if account.password.is_some() { Ok(None) } else { password_link(visit, &account).await.map(Some) }
}

/// A link with which the account's owner chooses a new password.
pub(crate) async fn password_link(visit: &Visit, account: &Account) -> Result<SecretLink, Trouble> {
    let mut tx = visit.app.store.begin().await?;
    let link = issue(visit, &mut tx, account.id).await?;
    tx.commit().await?;
    Ok(SecretLink::new(visit, Message::new("invitation-link").with("name", &account.name), link))
}

async fn issue(visit: &Visit, tx: &mut Tx, account: i64) -> Result<String, Trouble> {
    Ok(visit.app.config.public_url.invitation(&passes::issue(tx, Kind::Invitation, &Holder::Account(account)).await?))
}

#[derive(Template)]
#[template(path = "people/invitation.html")]
struct Invitation<'a> {
    v: &'a Visit,
    form: &'a Form,
    account: &'a Account,
}

async fn invited(visit: &Visit, secret: &str) -> Result<Account, Trouble> {
    let Some(Holder::Account(id)) = passes::find(&visit.app.store, Kind::Invitation, secret).await? else {
        return Err(spent_link());
    };
    Ok(accounts::get(&visit.app.store, id).await?)
}

async fn show(visit: Visit, Path(secret): Path<String>) -> Page {
    visit.page(&Invitation { v: &visit, form: &Form::blank(&visit), account: &invited(&visit, &secret).await? })
}

async fn submit(visit: Visit, Path(secret): Path<String>, form: Form) -> Page {
    let account = invited(&visit, &secret).await?;
    let hash = match password::hash(&visit, &form).await {
        Ok(hash) => hash,
        Err(trouble) => {
            let form = form.refused(trouble)?;
            return visit.form_page(&Invitation { v: &visit, form: &form, account: &account }, &form);
        }
    };

    let mut tx = visit.app.store.begin().await?;
    let holder = passes::redeem(&mut tx, Kind::Invitation, &secret).await?.ok_or_else(spent_link)?;
    accounts::set_password(&mut tx, account.id, &hash).await?;
    let_in(&visit, tx, Cookie::Staff, &holder, "/?done=password").await
}
