//! Kiosks and wall displays. Each is paired once by a link, and stays paired until its manager revokes it.

use askama::Template;
use axum::extract::Path;
use ventanilla_files::words::Message;
use ventanilla_store::Tx;
use ventanilla_store::accounts::{self, Account, Grant, Role};
use ventanilla_store::passes::{self, Holder, Kind};
use ventanilla_store::places::{self, Desk};

use super::students::ConfirmLink;
use super::{SecretLink, let_in, spent_link, team};
use crate::http::check::{self, Check};
use crate::http::{Access, Form, Page, Routes, Trouble, Visit, path_of};

const ROLES: [Role; 2] = [Role::Kiosk, Role::Display];

pub(super) fn routes() -> Routes {
    let manager = Access::Roles(&[Role::Manager]);
    Routes::of(Desk::Line)
        .get("/line/{slug}/screens", manager, show)
        .post("/line/{slug}/screens", manager, submit)
        .post("/line/{slug}/screens/{id}/revoke", manager, revoke)
        .get("/pair/{secret}", Access::Public, show_link)
        .post("/pair/{secret}", Access::Public, pair)
}

#[derive(Template)]
#[template(path = "people/screens.html")]
struct Screens<'a> {
    v: &'a Visit,
    form: &'a Form,
    link: Option<SecretLink>,
    screens: Vec<Screen>,
    roles: [(&'static str, String); 2],
}

struct Screen {
    account: Account,
    role: Role,
    is_paired: bool,
}

async fn page(visit: &Visit, form: &Form, link: Option<SecretLink>) -> Page {
    let mut screens = Vec::new();
    for (account, Grant { role, .. }) in team::holders(visit, accounts::Kind::Screen).await? {
        let is_paired = passes::is_held(&visit.app.store, Kind::Screen, account.id).await?;
        screens.push(Screen { account, role, is_paired });
    }
    let roles = ROLES.map(|role| (role.name(), visit.t_of("role", role.name()).to_string()));
    visit.form_page(&Screens { v: visit, form, link, screens, roles }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit), None).await
}

async fn submit(visit: Visit, form: Form) -> Page {
    match add(&visit, &form).await {
        Ok(link) => page(&visit, &Form::blank(&visit), Some(link)).await,
        Err(trouble) => page(&visit, &form.refused(trouble)?, None).await,
    }
}

async fn add(visit: &Visit, form: &Form) -> Result<SecretLink, Trouble> {
    let mut check = Check::default();
    let name = check.field("name", check::name(form.value("name")));
    let role = Role::named(form.value("role")).filter(|role| ROLES.contains(role));
    let role = check.field("role", role.ok_or(Message::new("field-invalid")));
    let (name, role) = check.finish(name.zip(role))?;

    let grant = Grant::at(visit.place().id, role);
    let create = async |tx: &mut Tx| accounts::create(tx, accounts::Kind::Screen, &name, None, &grant).await;
    let screen = visit.app.store.once(form.origin, create).await?;

    let secret = passes::replace(&visit.app.store, Kind::Pairing, screen).await?;
    let link = visit.app.config.public_url.join(&format!("/pair/{secret}"));
    Ok(SecretLink::new(visit, Message::new("screens-link").with("name", name), link))
}

async fn revoke(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Page {
    if team::holders(&visit, accounts::Kind::Screen).await?.iter().any(|(screen, _)| screen.id == id) {
        let mut tx = visit.app.store.begin().await?;
        accounts::disable(&mut tx, id).await?;
        tx.commit().await?;
    }
    visit.done(&visit.path("/screens"), "screen-revoked")
}

async fn show_link(visit: Visit, Path(secret): Path<String>) -> Page {
    passes::find(&visit.app.store, Kind::Pairing, &secret).await?.ok_or_else(spent_link)?;
    visit.page(&ConfirmLink { v: &visit, topic: "pairing" })
}

async fn pair(visit: Visit, Path(secret): Path<String>) -> Page {
    let mut tx = visit.app.store.begin().await?;
    let Some(holder @ Holder::Account(screen)) = passes::redeem(&mut tx, Kind::Pairing, &secret).await? else {
        return Err(spent_link());
    };
    let Some(Grant { role, place: Some(branch), .. }) = accounts::grants(&mut tx, screen).await?.pop() else {
        return Err(spent_link());
    };
    let path = format!("{}/{}", path_of(&places::get(&mut tx, branch).await?), role.name());
    let_in(&visit, tx, role.into(), &holder, &path).await
}
