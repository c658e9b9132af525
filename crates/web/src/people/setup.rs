//! The one-time link that creates the first administrator.

use askama::Template;
use axum::extract::Path;
use ventanilla_store::accounts::{self, Grant};
use ventanilla_store::passes::{self, Holder, Kind};

use super::{let_in, password, spent_link};
use crate::app::App;
use crate::http::check::{self, Check};
use crate::http::{Access, Cookie, Form, Page, Routes, Trouble, Visit};
use crate::institution::Institution;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/setup/{secret}", Access::Public, show).post("/setup/{secret}", Access::Public, submit)
}

pub(crate) async fn setup_link(app: &App) -> ventanilla_store::Result<Option<String>> {
    if accounts::has_administrator(&app.store).await? {
        return Ok(None);
    }
    let mut tx = app.store.begin().await?;
    let secret = passes::issue(&mut tx, Kind::Setup, &Holder::Anyone).await?;
    tx.commit().await?;
    Ok(Some(app.config.public_url.join(&format!("/setup/{secret}"))))
}

#[derive(Template)]
#[template(path = "people/setup.html")]
struct Setup<'a> {
    v: &'a Visit,
    form: &'a Form,
}

fn page(visit: &Visit, form: &Form) -> Page {
    visit.form_page(&Setup { v: visit, form }, form)
}

async fn require_unspent(visit: &Visit, secret: &str) -> Result<(), Trouble> {
    passes::find(&visit.app.store, Kind::Setup, secret).await?.map(drop).ok_or_else(spent_link)
}

async fn show(visit: Visit, Path(secret): Path<String>) -> Page {
    require_unspent(&visit, &secret).await?;
    page(&visit, &Form::blank(&visit).with("time_zone", visit.institution.time_zone.name()))
}

async fn submit(visit: Visit, Path(secret): Path<String>, form: Form) -> Page {
    require_unspent(&visit, &secret).await?;
    set_up(&visit, &secret, &form).await.or_else(|trouble| page(&visit, &form.refused(trouble)?))
}

async fn set_up(visit: &Visit, secret: &str, form: &Form) -> Page {
    let mut check = Check::default();
    let institution = check.field("institution", check::name(form.value("institution")));
    let time_zone = check.field("time_zone", check::zone(form.value("time_zone")));
    let name = check.field("name", check::name(form.value("name")));
    let email = check.field("email", check::email(form.value("email")));
    check.field("password", password::acceptable(form.value("password")));
    let ((institution, time_zone), (name, email)) = check.finish(institution.zip(time_zone).zip(name.zip(email)))?;
    let hash = password::hash(visit, form).await?;

    let mut tx = visit.app.store.begin().await?;
    passes::redeem(&mut tx, Kind::Setup, secret).await?.ok_or_else(spent_link)?;
    passes::void_all(&mut tx, Kind::Setup).await?;
    let account = accounts::enrol(&mut tx, &name, &email, &Grant::ADMIN).await?.id;
    accounts::set_password(&mut tx, account, &hash).await?;
    let settings = Institution {
        name: institution,
        time_zone,
        lang: visit.words.lang(),
        ..Institution::clone(&visit.institution)
    };
    settings.save(&mut tx).await?;
    let_in(visit, tx, Cookie::Staff, &Holder::Account(account), "/?done=setup").await
}
