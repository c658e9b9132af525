//! Every member of staff. Administrators are invited here, and everyone else on the team page of their place.

use askama::Template;
use axum::extract::Path;
use ventanilla_store::accounts::{self, Account, Grant, Kind};

use crate::http::check::Check;
use crate::http::{Access, Form, Page, Routes, Trouble, Visit};
use crate::people::{self, Invitee, SecretLink};

pub(super) fn routes() -> Routes {
    Routes::shared()
        .get("/admin/staff", Access::Admin, show)
        .post("/admin/staff", Access::Admin, submit)
        .post("/admin/staff/{id}/link", Access::Admin, link)
        .post("/admin/staff/{id}/disable", Access::Admin, disable)
}

#[derive(Template)]
#[template(path = "admin/staff.html")]
struct Staff<'a> {
    v: &'a Visit,
    form: &'a Form,
    link: Option<SecretLink>,
    staff: Vec<(Account, Vec<String>)>,
}

async fn page(visit: &Visit, form: &Form, link: Option<SecretLink>) -> Page {
    visit.form_page(&Staff { v: visit, form, link, staff: super::with_roles(visit, Kind::Staff).await? }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit), None).await
}

async fn submit(visit: Visit, form: Form) -> Page {
    match invite(&visit, &form).await {
        Ok(None) => visit.done("/admin/staff", "role-added"),
        Ok(link) => page(&visit, &Form::blank(&visit), link).await,
        Err(trouble) => page(&visit, &form.refused(trouble)?, None).await,
    }
}

async fn invite(visit: &Visit, form: &Form) -> Result<Option<SecretLink>, Trouble> {
    let mut check = Check::default();
    let invitee = Invitee::check(&mut check, form);
    people::invite(visit, form, check.finish(invitee)?, Grant::ADMIN).await
}

async fn link(visit: Visit, Path(id): Path<i64>) -> Page {
    let account = accounts::get(&visit.app.store, id).await?;
    if account.kind != Kind::Staff || account.disabled_at.is_some() {
        return Err(Trouble::not_found());
    }
    page(&visit, &Form::blank(&visit), Some(people::password_link(&visit, &account).await?)).await
}

async fn disable(visit: Visit, Path(id): Path<i64>) -> Page {
    super::disable(&visit, id).await?;
    visit.done("/admin/staff", "staff-disabled")
}
