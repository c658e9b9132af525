//! Every member of staff. Administrators are invited here, and everyone else on the team page of their place.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::edits::Version;
use ventanilla_app::model::{Account, AccountId, AccountKind, Role};
use ventanilla_app::people::staff::{self, StaffDetails};
use ventanilla_app::people::{invitations, links};
use ventanilla_app::{AppError, AppResult};

use crate::http::{
    Access, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, SecretLink, TableCell, TableRow,
};
use crate::people::invitation_link;

/// The list names this many of a person's roles, and their own page all of them.
const ROLES_SHOWN: usize = 2;

pub(super) fn routes() -> Routes {
    Routes::shared()
        .get("/admin/staff", Access::Admin, show)
        .post("/admin/staff", Access::Admin, invite)
        .get("/admin/staff/{id}", Access::Admin, show_person)
        .post("/admin/staff/{id}", Access::Admin, correct)
        .post("/admin/staff/{id}/link", Access::Admin, link)
        .post("/admin/staff/{id}/demote", Access::Admin, demote)
        .post("/admin/staff/{id}/disable", Access::Admin, disable)
}

#[derive(Template)]
#[template(path = "admin/staff.html")]
struct StaffPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    link: Option<SecretLink>,
    table: DataTable<'a>,
}

async fn page(ctx: &RequestContext, form: &Form, link: Option<SecretLink>) -> HandlerResult {
    let mut staff = super::with_roles(ctx, AccountKind::Staff).await?;
    staff.sort_by_key(|(account, _)| !account.is_new());
    let row = |(account, roles): (Account, Vec<(Role, String)>)| {
        let name = TableCell::text(&account.name).link(format!("/admin/staff/{}", account.id));
        let mut named = Vec::from_iter(roles.iter().take(ROLES_SHOWN).map(|(_, role)| role.as_str()));
        named.extend((roles.len() > ROLES_SHOWN).then_some("…"));
        let name =
            name.badge_if(account.is_new(), "warn", ctx.t("staff-pending")).note(account.email.unwrap_or_default());
        TableRow::new([name, TableCell::text(named.join("; "))])
    };
    let table = DataTable::new(ctx, "staff-title", ["label-name", "label-role"].map(Heading::text));
    ctx.form_page(&StaffPage { ctx, form, link, table: table.rows(staff.into_iter().map(row)) }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None).await
}

async fn invite(ctx: RequestContext, form: Form) -> HandlerResult {
    match invitations::invite(&ctx, form.write_ctx, form.parse()?).await {
        Ok(None) => ctx.done("/admin/staff", "role-added"),
        Ok(Some(invitation)) => page(&ctx, &Form::blank(&ctx), Some(invitation_link(&ctx, invitation))).await,
        Err(error) => page(&ctx, &form.refused(error)?, None).await,
    }
}

#[derive(Template)]
#[template(path = "admin/person.html")]
struct PersonPage<'a> {
    ctx: &'a RequestContext,
    form: Form,
    link: Option<SecretLink>,
    account: Account,
    roles: Vec<(Role, String)>,
    is_own: bool,
}

impl<'a> PersonPage<'a> {
    async fn read(ctx: &'a RequestContext, id: AccountId) -> AppResult<Self> {
        let found = super::with_roles(ctx, AccountKind::Staff).await?.into_iter().find(|(account, _)| account.id == id);
        let (account, roles) = found.ok_or_else(AppError::not_found)?;
        let details = StaffDetails::of(&account);
        let form = Form::blank(ctx).showing(&details).editing(Version::of(&details));
        Ok(Self { ctx, form, link: None, account, roles, is_own: staff::is_own(ctx, id) })
    }

    fn is_administrator(&self) -> bool {
        self.roles.iter().any(|(role, _)| *role == Role::Admin)
    }
}

async fn show_person(ctx: RequestContext, Path(id): Path<AccountId>) -> HandlerResult {
    ctx.page(&PersonPage::read(&ctx, id).await?)
}

async fn correct(ctx: RequestContext, Path(id): Path<AccountId>, form: Form) -> HandlerResult {
    let corrected = staff::correct(&ctx, id, form.seen(), form.edit()).await;
    let mut page = PersonPage::read(&ctx, id).await?;
    match corrected {
        Ok(None) => return ctx.done(&format!("/admin/staff/{id}"), "saved"),
        Ok(Some(invitation)) => page.link = Some(invitation_link(&ctx, invitation)),
        Err(error) => page.form = form.refused_edit(error, page.form)?,
    }
    ctx.form_page(&page, &page.form)
}

async fn link(ctx: RequestContext, Path(id): Path<AccountId>) -> HandlerResult {
    let link = Some(invitation_link(&ctx, links::for_new_password(&ctx, id).await?));
    ctx.page(&PersonPage { link, ..PersonPage::read(&ctx, id).await? })
}

async fn demote(ctx: RequestContext, Path(id): Path<AccountId>) -> HandlerResult {
    staff::remove_administrator(&ctx, id).await?;
    ctx.done(&format!("/admin/staff/{id}"), "role-removed")
}

async fn disable(ctx: RequestContext, Path(id): Path<AccountId>) -> HandlerResult {
    staff::disable(&ctx, id).await?;
    ctx.done("/admin/staff", "staff-disabled")
}
