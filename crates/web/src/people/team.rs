//! Who works at a round, a course or a branch. Whoever is in charge there decides.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::people::staff;
use ventanilla_store::AccountId;
use ventanilla_store::accounts::{Account, Grant, Kind, Role};
use ventanilla_store::places::Desk;

use super::invitation_link;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, SecretLink};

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
    ctx: &'a RequestContext,
    form: &'a Form,
    link: Option<SecretLink>,
    members: Vec<(Account, Grant)>,
    roles: Vec<(&'static str, String)>,
}

async fn page(ctx: &RequestContext, form: &Form, link: Option<SecretLink>) -> HandlerResult {
    let roles = Role::staff_of(ctx.place().desk).iter().rev();
    let roles = roles.map(|role| (role.name(), ctx.t_of("role", role.name()).to_string())).collect();
    ctx.form_page(&Team { ctx, form, link, members: staff::holders(ctx, Kind::Staff).await?, roles }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match staff::invite(&ctx, form.write_ctx, form.parse()?).await {
        Ok(None) => ctx.done(&ctx.path("/team"), "role-added"),
        Ok(Some(invitation)) => page(&ctx, &Form::blank(&ctx), Some(invitation_link(&ctx, invitation))).await,
        Err(error) => page(&ctx, &form.refused(error)?, None).await,
    }
}

#[derive(Deserialize)]
struct Removal {
    account: AccountId,
    role: Role,
    part: String,
}

async fn remove(ctx: RequestContext, form: Form) -> HandlerResult {
    let Removal { account, role, part } = form.parse()?;
    staff::remove_role(&ctx, account, role, &part).await?;
    let removed_self = ctx.viewer.account.as_ref().is_some_and(|own| own.id == account) && !ctx.is_admin();
    ctx.done(&if removed_self { "/".to_owned() } else { ctx.path("/team") }, "role-removed")
}
