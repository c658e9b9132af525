//! The kiosk: two huge buttons, and a keypad for holders who step out or come back.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::AppError;
use ventanilla_app::line::tickets::{self, HolderAction};
use ventanilla_files::words::Message;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{MINUTE, TicketId};
use ventanilla_store::places::Desk;

use super::phone;
use super::ticket_view::TicketView;
use crate::http::{Form, HandlerResult, Pace, Query, RequestContext, Routes};
use crate::line::view::{BranchView, html, read, stream};
use crate::line::{ISSUERS, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/kiosk", ISSUERS, show)
        .get("/line/{slug}/kiosk/live", ISSUERS, live)
        .get("/line/{slug}/kiosk/holder", ISSUERS, show_holder)
        .post("/line/{slug}/kiosk/holder/{id}", ISSUERS, act_for_holder)
}

#[derive(Template)]
#[template(path = "line/kiosk.html", blocks = ["live"])]
struct Kiosk<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
}

impl Kiosk<'_> {
    fn priority_wording(&self) -> String {
        match self.view.profile.priority_wording.as_str() {
            "" => self.ctx.t("line-usual-priority").to_string(),
            own => own.to_owned(),
        }
    }

    /// Rounded up to five minutes, so that the buttons are seldom redrawn under a finger.
    fn wait(&self, class: Class) -> Message {
        let Some(promise) = self.view.forecast.offer(class).filter(|_| self.view.why_not_issuing().is_none()) else {
            return Message::new("line-kiosk-no-room");
        };
        match (promise.expected.0 - self.view.now.0).max(0) / MINUTE {
            0 => Message::new("line-kiosk-no-wait"),
            minutes => Message::new("line-kiosk-wait").with("minutes", (minutes + 4) / 5 * 5),
        }
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    read(&ctx, |view| ctx.page(&Kiosk { ctx: &ctx, view })).await
}

async fn live(ctx: RequestContext) -> HandlerResult {
    stream(&ctx, Pace::Calm, |view| html(&Kiosk { ctx: view.ctx, view }.as_live()))
}

#[derive(Deserialize)]
pub(super) struct Typed {
    #[serde(default)]
    pub(super) number: String,
}

#[derive(Template)]
#[template(path = "line/holder.html")]
struct Holder<'a> {
    ctx: &'a RequestContext,
    typed: &'a str,
    ticket_view: Option<TicketView<'a>>,
}

async fn show_holder(ctx: RequestContext, Query(Typed { number }): Query<Typed>) -> HandlerResult {
    read(&ctx, |view| {
        let ticket = number.trim().parse().ok().and_then(|number| view.branch.ticket_numbered(number));
        ctx.page(&Holder { ctx: &ctx, typed: &number, ticket_view: ticket.map(|ticket| TicketView::new(view, ticket)) })
    })
    .await
}

/// Anyone can type a number, so the kiosk offers nothing that could lose a ticket its place.
async fn act_for_holder(ctx: RequestContext, Path((_, id)): Path<(String, TicketId)>, form: Form) -> HandlerResult {
    let errand = Some(phone::holder_action(&form)?)
        .filter(|errand| *errand != HolderAction::GiveUp)
        .ok_or_else(AppError::forbidden)?;
    // After a refusal, too, the ticket's page says where it stands.
    tickets::act_for_holder(&ctx, form.write_ctx, id, errand).await.or_else(|error| form.refused(error).map(drop))?;
    let number = read(&ctx, |view| Ok(view.ticket(id)?.number)).await?;
    ctx.redirect(&ctx.path(format!("/kiosk/holder?number={number}")))
}
