//! Every member of staff. Administrators are invited here, and everyone else on the team page of their place.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::model::{Account, AccountId, AccountKind};
use ventanilla_app::people::{invitations, links, staff};

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, SecretLink};
use crate::people::invitation_link;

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
    ctx: &'a RequestContext,
    form: &'a Form,
    link: Option<SecretLink>,
    staff: Vec<(Account, Vec<String>)>,
}

impl Staff<'_> {
    fn is_own(&self, account: &Account) -> bool {
        self.ctx.viewer.account.as_ref().is_some_and(|own| own.id == account.id)
    }
}

async fn page(ctx: &RequestContext, form: &Form, link: Option<SecretLink>) -> HandlerResult {
    ctx.form_page(&Staff { ctx, form, link, staff: super::with_roles(ctx, AccountKind::Staff).await? }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match invitations::invite(&ctx, form.write_ctx, form.parse()?).await {
        Ok(None) => ctx.done("/admin/staff", "role-added"),
        Ok(Some(invitation)) => page(&ctx, &Form::blank(&ctx), Some(invitation_link(&ctx, invitation))).await,
        Err(error) => page(&ctx, &form.refused(error)?, None).await,
    }
}

async fn link(ctx: RequestContext, Path(id): Path<AccountId>) -> HandlerResult {
    let invitation = links::for_new_password(&ctx, id).await?;
    page(&ctx, &Form::blank(&ctx), Some(invitation_link(&ctx, invitation))).await
}

async fn disable(ctx: RequestContext, Path(id): Path<AccountId>) -> HandlerResult {
    staff::disable(&ctx, id).await?;
    ctx.done("/admin/staff", "staff-disabled")
}
