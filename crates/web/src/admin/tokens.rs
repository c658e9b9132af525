//! API tokens. Each holds one role, and its secret is shown once.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::check::{self, Check};
use ventanilla_app::model::{Account, AccountId, AccountKind, Grant, Role, Scope};
use ventanilla_app::people::tokens;
use ventanilla_sheets::words::Message;

use crate::http::{
    Access, BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, SecretLink,
    TableCell, TableRow,
};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/tokens", Access::Admin, show).post("/admin/tokens", Access::Admin, submit).post(
        "/admin/tokens/revoke",
        Access::Admin,
        revoke,
    )
}

#[derive(Template)]
#[template(path = "admin/tokens.html")]
struct TokensPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    secret: Option<SecretLink>,
    table: DataTable<'a>,
    roles: Vec<(String, String)>,
}

/// What a token can be, each with its value in the form and its label. A role that needs a group or a department
/// is left to the command line.
async fn choices(ctx: &RequestContext) -> AppResult<Vec<(String, String, Grant)>> {
    let label = |role: Role| ctx.t_of("role", role.name());
    let mut choices = Vec::new();
    for place in ctx.app.places().await?.iter().filter(|place| place.archived_at.is_none()) {
        let is_whole = |role: &Role| role.desk() == Some(place.desk) && Scope::of(*role, "") == Scope::Whole;
        for role in Role::ALL.iter().copied().filter(is_whole) {
            let value = format!("{}/{}", role.name(), place.slug);
            choices.push((value, format!("{} · {}", label(role), place.name), Grant::at(place.id, role)));
        }
    }
    choices.push(("admin".to_owned(), label(Role::Admin).to_string(), Grant::ADMIN));
    Ok(choices)
}

async fn page(ctx: &RequestContext, form: &Form, secret: Option<SecretLink>) -> HandlerResult {
    let mut roles = vec![(String::new(), ctx.t("tokens-choose-role").to_string())];
    roles.extend(choices(ctx).await?.into_iter().map(|(value, label, _)| (value, label)));
    let row = |(token, roles): (Account, Vec<(Role, String)>)| {
        let roles = TableCell::text(Vec::from_iter(roles.into_iter().map(|(_, role)| role)).join(", "));
        let created = TableCell::moment(token.created_at, ctx.say(ctx.institution.time_zone.date(token.created_at)));
        TableRow::new([TableCell::text(token.name), roles, created]).choice("token", token.id)
    };
    let table = DataTable::new(ctx, "tokens-title", ["label-name", "label-role", "label-created"].map(Heading::text))
        .when_empty("tokens-none")
        .bulk(BulkForm::new(
            "/admin/tokens/revoke".to_owned(),
            [BulkButton::new("revoke", "revoke").asking("tokens-confirm")],
        ))
        .rows(super::with_roles(ctx, AccountKind::Token).await?.into_iter().map(row));
    ctx.form_page(&TokensPage { ctx, form, secret, table, roles }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match create(&ctx, &form).await {
        Ok(None) => ctx.done("/admin/tokens", "token-exists"),
        Ok(secret) => page(&ctx, &Form::blank(&ctx), secret).await,
        Err(error) => page(&ctx, &form.refused(error)?, None).await,
    }
}

async fn create(ctx: &RequestContext, form: &Form) -> AppResult<Option<SecretLink>> {
    let mut check = Check::default();
    let name = check.field("name", check::name(form.value("name")));
    let choice = choices(ctx).await?.into_iter().find(|(value, ..)| value == form.value("role"));
    let choice = check.field("role", choice.ok_or(Message::new("field-invalid")));
    let (name, (.., grant)) = check.finish(name.zip(choice))?;

    let secret = tokens::create(ctx, form.write_ctx, &name, &grant).await?;
    Ok(secret.map(|secret| SecretLink::new(ctx, Message::new("tokens-secret").with("name", name), secret)))
}

async fn revoke(ctx: RequestContext, form: Form) -> HandlerResult {
    for id in form.chosen("token")? {
        tokens::revoke(&ctx, AccountId(id)).await?;
    }
    ctx.done("/admin/tokens", "token-revoked")
}
