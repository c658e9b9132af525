//! Kiosks and wall displays. Each is paired once by a link, and stays paired until its manager revokes it.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::model::{AccountId, Desk, PassKind, Role};
use ventanilla_app::people::screens::{self, ROLES, Screen};
use ventanilla_app::people::sessions;
use ventanilla_app::{AppError, ErrorKind};
use ventanilla_sheets::words::Message;

use super::enter;
use super::students::ConfirmLink;
use crate::http::{
    Access, BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, SecretLink,
    TableCell, TableRow, place_path,
};

pub(super) fn routes() -> Routes {
    let manager = Access::Roles(&[Role::Manager]);
    Routes::of(Desk::Line)
        .get("/line/{slug}/screens", manager, show)
        .post("/line/{slug}/screens", manager, submit)
        .post("/line/{slug}/screens/revoke", manager, revoke)
        .get("/pair/{secret}", Access::Public, show_link)
        .post("/pair/{secret}", Access::SignIn, pair)
}

#[derive(Template)]
#[template(path = "people/screens.html")]
struct Screens<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    link: Option<SecretLink>,
    table: DataTable<'a>,
    roles: [(&'static str, String); 2],
}

async fn page(ctx: &RequestContext, form: &Form, link: Option<SecretLink>) -> HandlerResult {
    let zone = ventanilla_app::line::profile::BranchProfile::of(ctx)?.calendar.time_zone;
    let row = |Screen { account, role, is_paired, last_seen }| {
        let seen = last_seen.map_or_else(TableCell::blank, |at| TableCell::moment(at, ctx.say(zone.date_time(at))));
        let name = TableCell::text(account.name).badge_if(!is_paired, "warn", ctx.t("screens-unpaired"));
        TableRow::new([name, TableCell::text(ctx.t_of("role", role.name())), seen]).choice("screen", account.id)
    };
    let mut screens = screens::all(ctx).await?;
    screens.sort_by_key(|screen| screen.is_paired);
    let table =
        DataTable::new(ctx, "screens-title", ["label-name", "screens-kind", "screens-last-seen"].map(Heading::text))
            .when_empty("screens-none")
            .bulk(BulkForm::new(
                ctx.path("/screens/revoke"),
                [BulkButton::new("revoke", "screens-unpair").asking("screens-confirm")],
            ))
            .rows(screens.into_iter().map(row));
    let roles = ROLES.map(|role| (role.name(), ctx.t_of("role", role.name()).to_string()));
    ctx.form_page(&Screens { ctx, form, link, table, roles }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match screens::add(&ctx, form.write_ctx, form.value("name"), form.value("role")).await {
        Ok((_, None)) => ctx.redirect(&ctx.path("/screens")),
        Ok((_, Some(link))) => {
            let link =
                SecretLink::new(&ctx, Message::new("screens-link").with("name", form.value("name").trim()), link);
            page(&ctx, &Form::blank(&ctx), Some(link)).await
        }
        Err(error) => page(&ctx, &form.refused(error)?, None).await,
    }
}

async fn revoke(ctx: RequestContext, form: Form) -> HandlerResult {
    for id in form.chosen("screen")? {
        screens::revoke(&ctx, AccountId(id)).await?;
    }
    ctx.done(&ctx.path("/screens"), "screen-revoked")
}

async fn show_link(ctx: RequestContext, Path(secret): Path<String>) -> HandlerResult {
    let is_paired = ctx.viewer.grants().any(|grant| ROLES.contains(&grant.role));
    match sessions::link_holder(&ctx, PassKind::Pairing, &secret).await {
        Ok(_) => ctx.page(&ConfirmLink { ctx: &ctx, topic: "pairing" }),
        // A screen may have its link as the browser's start page.
        Err(error) if is_paired && error.kind() == ErrorKind::LinkSpent => ctx.redirect("/"),
        Err(error) => Err(error.into()),
    }
}

async fn pair(ctx: RequestContext, Path(secret): Path<String>) -> HandlerResult {
    let session = screens::pair(&ctx, &secret).await?;
    let (branch, role) = session.place.as_ref().zip(session.role).ok_or_else(AppError::link_spent)?;
    enter(&ctx, &session, &format!("{}/{}", place_path(branch), role.name())).await
}
