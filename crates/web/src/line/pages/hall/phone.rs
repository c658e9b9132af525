//! A holder's own page, reached by the ticket's QR code with no account.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::line::tickets::{self, HolderAction};
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::line::live::TicketId;

use super::ticket_view::TicketView;
use crate::http::{Access, Form, HandlerResult, Pace, RequestContext, Routes};
use crate::line::paths;
use crate::line::view::{BranchView, html, read, stream};

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/t/{id}/{key}", Access::Public, show)
        .post("/line/{slug}/t/{id}/{key}", Access::Public, submit)
        .get("/line/{slug}/t/{id}/{key}/live", Access::Public, live)
}

type Link = Path<(String, TicketId, String)>;

fn ticket_of(ctx: &RequestContext, Path((_, ticket, key)): Link) -> AppResult<TicketId> {
    tickets::opens(ctx, ticket, &key).then_some(ticket).ok_or_else(AppError::not_found)
}

/// The action whose button was pressed.
pub(crate) fn holder_action(form: &Form) -> AppResult<HolderAction> {
    #[derive(Deserialize)]
    struct Sent {
        errand: HolderAction,
    }
    Ok(form.parse::<Sent>()?.errand)
}

#[derive(Template)]
#[template(path = "line/hall/phone.html", blocks = ["live"])]
struct Phone<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    path: String,
    /// `None` once the ticket's day is over.
    ticket_view: Option<TicketView<'a>>,
}

impl<'a> Phone<'a> {
    fn new(view: &'a BranchView<'a>, form: &'a Form, ticket: TicketId) -> Self {
        let ticket_view = view.branch.ticket(ticket).map(|ticket| TicketView::new(view, ticket));
        Self { ctx: view.ctx, form, path: paths::phone(view.ctx, ticket), ticket_view }
    }
}

async fn page(ctx: &RequestContext, form: Form, ticket: TicketId) -> HandlerResult {
    read(ctx, |view| ctx.form_page(&Phone::new(view, &form, ticket), &form)).await
}

async fn show(ctx: RequestContext, link: Link) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), ticket_of(&ctx, link)?).await
}

async fn live(ctx: RequestContext, link: Link) -> HandlerResult {
    let ticket = ticket_of(&ctx, link)?;
    stream(&ctx, Pace::Calm, move |view| html(&Phone::new(view, &Form::blank(view.ctx), ticket).as_live()))
}

async fn submit(ctx: RequestContext, link: Link, form: Form) -> HandlerResult {
    let ticket = ticket_of(&ctx, link)?;
    match tickets::act_for_holder(&ctx, form.write_ctx, ticket, holder_action(&form)?).await {
        Ok(()) => ctx.redirect(&paths::phone(&ctx, ticket)),
        Err(error) => page(&ctx, form.refused(error)?, ticket).await,
    }
}
