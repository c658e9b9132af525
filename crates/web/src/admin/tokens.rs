//! API tokens. Each holds one role, and its secret is shown once.

use askama::Template;
use axum::extract::Path;
use ventanilla_files::words::Message;
use ventanilla_store::accounts::{self, Account, Grant, Kind, Role};
use ventanilla_store::{Tx, passes, places};

use crate::http::check::{self, Check};
use crate::http::{Access, Form, Page, Routes, Trouble, Visit};
use crate::people::SecretLink;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/tokens", Access::Admin, show).post("/admin/tokens", Access::Admin, submit).post(
        "/admin/tokens/{id}/revoke",
        Access::Admin,
        revoke,
    )
}

#[derive(Template)]
#[template(path = "admin/tokens.html")]
struct Tokens<'a> {
    v: &'a Visit,
    form: &'a Form,
    secret: Option<SecretLink>,
    tokens: Vec<(Account, Vec<String>)>,
    roles: Vec<(String, String)>,
}

/// What a token can be, each with its value in the form and its label. A professor's role needs a group, and is left
/// to the command line.
async fn choices(visit: &Visit) -> Result<Vec<(String, String, Grant)>, Trouble> {
    let label = |role: Role| visit.t_of("role", role.name());
    let mut choices = vec![("admin".to_owned(), label(Role::Admin).to_string(), Grant::ADMIN)];
    for place in places::all(&visit.app.store).await?.iter().filter(|place| place.archived_at.is_none()) {
        for role in Role::ALL.iter().copied().filter(|role| role.desk() == Some(place.desk) && *role != Role::Professor)
        {
            let value = format!("{}/{}", role.name(), place.slug);
            choices.push((value, format!("{} · {}", label(role), place.name), Grant::at(place.id, role)));
        }
    }
    Ok(choices)
}

async fn page(visit: &Visit, form: &Form, secret: Option<SecretLink>) -> Page {
    let roles = choices(visit).await?.into_iter().map(|(value, label, _)| (value, label)).collect();
    visit.form_page(
        &Tokens { v: visit, form, secret, tokens: super::with_roles(visit, Kind::Token).await?, roles },
        form,
    )
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit), None).await
}

async fn submit(visit: Visit, form: Form) -> Page {
    match create(&visit, &form).await {
        Ok(secret) => page(&visit, &Form::blank(&visit), Some(secret)).await,
        Err(trouble) => page(&visit, &form.refused(trouble)?, None).await,
    }
}

async fn create(visit: &Visit, form: &Form) -> Result<SecretLink, Trouble> {
    let mut check = Check::default();
    let name = check.field("name", check::name(form.value("name")));
    let choice = choices(visit).await?.into_iter().find(|(value, ..)| value == form.value("role"));
    let choice = check.field("role", choice.ok_or(Message::new("field-invalid")));
    let (name, (.., grant)) = check.finish(name.zip(choice))?;

    let create = async |tx: &mut Tx| accounts::create(tx, Kind::Token, &name, None, &grant).await;
    let token = visit.app.store.once(form.origin, create).await?;
    let secret = passes::replace(&visit.app.store, passes::Kind::Bearer, token).await?;
    Ok(SecretLink::new(visit, Message::new("tokens-secret").with("name", name), secret))
}

async fn revoke(visit: Visit, Path(id): Path<i64>) -> Page {
    super::disable(&visit, id).await?;
    visit.done("/admin/tokens", "token-revoked")
}
