//! A holder's own page, reached by the ticket's QR code with no account.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::line::messages::numbers;
use ventanilla_app::line::messages::numbers::Giver;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::ratings;
use ventanilla_app::line::ratings::Face;
use ventanilla_app::line::tickets::{self, HolderAction};
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::line::live::{Status, TicketId};
use ventanilla_sheets::words::Message;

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

/// The part of the page that follows the ticket.
#[derive(Template)]
#[template(path = "line/hall/phone_live.html")]
struct Standing<'a> {
    ctx: &'a RequestContext,
    path: String,
    /// `None` once the ticket's day is over.
    ticket_view: Option<TicketView<'a>>,
}

impl askama::filters::HtmlSafe for Standing<'_> {}

impl<'a> Standing<'a> {
    fn new(view: &'a BranchView<'a>, ticket: TicketId) -> Self {
        let ticket_view = view.branch.ticket(ticket).map(|ticket| TicketView::new(view, ticket));
        Self { ctx: view.ctx, path: paths::phone(view.ctx, ticket), ticket_view }
    }

    /// Which of the page's forms is shown. They are outside this part, so that an update never wipes what is typed.
    fn stage(&self) -> &'static str {
        match &self.ticket_view {
            Some(it) if it.is_held() => "held",
            Some(it) if it.ticket.status == Status::Served => "served",
            _ => "",
        }
    }
}

#[derive(Template)]
#[template(path = "line/hall/phone.html")]
struct Phone<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
    ticket: TicketId,
    standing: Standing<'a>,
    arrangement: Option<Message>,
    is_rated: bool,
}

async fn page(ctx: &RequestContext, form: Form, ticket: TicketId) -> HandlerResult {
    let arrangement = numbers::arrangement(ctx, ticket).await?;
    let is_rated = BranchProfile::of(ctx)?.asks_rating && ratings::is_rated(ctx, ticket).await?;
    read(ctx, |view| {
        ctx.form_page(
            &Phone { ctx, view, form: &form, ticket, standing: Standing::new(view, ticket), arrangement, is_rated },
            &form,
        )
    })
    .await
}

async fn show(ctx: RequestContext, link: Link) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), ticket_of(&ctx, link)?).await
}

async fn live(ctx: RequestContext, link: Link) -> HandlerResult {
    let ticket = ticket_of(&ctx, link)?;
    stream(&ctx, Pace::Calm, move |view| html(&Standing::new(view, ticket)))
}

async fn submit(ctx: RequestContext, link: Link, form: Form) -> HandlerResult {
    let ticket = ticket_of(&ctx, link)?;
    let outcome = match form.value("action") {
        "rate" => ratings::rate(&ctx, ticket, form.value("face"), form.value("comment")).await,
        "sms" => numbers::give(&ctx, ticket, form.value("phone"), Giver::Stranger).await,
        "withdraw" => numbers::withdraw(&ctx, ticket).await,
        _ => tickets::act_for_holder(&ctx, form.write_ctx, ticket, holder_action(&form)?).await,
    };
    match outcome {
        Ok(()) => ctx.redirect(&paths::phone(&ctx, ticket)),
        Err(error) => page(&ctx, form.refused(error)?, ticket).await,
    }
}
