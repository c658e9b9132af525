//! Who works at a round, a course or a branch. Whoever is in charge there decides.

use askama::Template;
use serde::Deserialize;
use ventanilla_files::words::Message;
use ventanilla_store::accounts::{self, Account, Grant, Kind, Role};
use ventanilla_store::places::Desk;

use super::{Invitee, SecretLink, invite};
use crate::http::check::{self, Check};
use crate::http::{Access, Form, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: &Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/team", desk.name()), Access::Roles(Role::in_charge_of(*desk)));
        Routes::of(*desk).get(&path, in_charge, show).post(&path, in_charge, submit).post(
            &format!("{path}/remove"),
            in_charge,
            remove,
        )
    };
    Desk::ALL.iter().map(of_desk).fold(Routes::shared(), Routes::merge)
}

#[derive(Template)]
#[template(path = "people/team.html")]
struct Team<'a> {
    v: &'a Visit,
    form: &'a Form,
    link: Option<SecretLink>,
    members: Vec<(Account, Grant)>,
    roles: Vec<(&'static str, String)>,
}

/// The accounts of one kind that hold a role at the visit's place, once for each role.
pub(super) async fn holders(visit: &Visit, kind: Kind) -> Result<Vec<(Account, Grant)>, Trouble> {
    let mut holders = Vec::new();
    for (account, grants) in accounts::all(&visit.app.store).await? {
        let here = grants.into_iter().filter(|grant| account.kind == kind && grant.place == Some(visit.place().id));
        holders.extend(here.map(|grant| (account.clone(), grant)));
    }
    Ok(holders)
}

async fn page(visit: &Visit, form: &Form, link: Option<SecretLink>) -> Page {
    let roles = Role::staff_of(visit.place().desk).iter().rev();
    let roles = roles.map(|role| (role.name(), visit.t_of("role", role.name()).to_string())).collect();
    visit.form_page(&Team { v: visit, form, link, members: holders(visit, Kind::Staff).await?, roles }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit), None).await
}

async fn submit(visit: Visit, form: Form) -> Page {
    match add(&visit, &form).await {
        Ok(None) => visit.done(&visit.path("/team"), "role-added"),
        Ok(link) => page(&visit, &Form::blank(&visit), link).await,
        Err(trouble) => page(&visit, &form.refused(trouble)?, None).await,
    }
}

async fn add(visit: &Visit, form: &Form) -> Result<Option<SecretLink>, Trouble> {
    let mut check = Check::default();
    let invitee = Invitee::check(&mut check, form);
    let role = Role::named(form.value("role")).filter(|role| Role::staff_of(visit.place().desk).contains(role));
    let role = check.field("role", role.ok_or(Message::new("field-invalid")));
    let part = check
        .field("part", if role == Some(Role::Professor) { check::name(form.value("part")) } else { Ok(String::new()) });
    let (invitee, (role, part)) = check.finish(invitee.zip(role.zip(part)))?;
    invite(visit, form, invitee, Grant { role, place: Some(visit.place().id), part }).await
}

#[derive(Deserialize)]
struct Removal {
    account: i64,
    role: Role,
    part: String,
}

async fn remove(visit: Visit, form: Form) -> Page {
    let Removal { account, role, part } = form.parse()?;
    let mut tx = visit.app.store.begin().await?;
    accounts::revoke(&mut tx, account, &Grant { role, place: Some(visit.place().id), part }).await?;
    tx.commit().await?;
    let removed_self = visit.viewer.account.as_ref().is_some_and(|own| own.id == account) && !visit.is_admin();
    visit.done(&if removed_self { "/".to_owned() } else { visit.path("/team") }, "role-removed")
}
