//! The kiosk: two huge buttons, and a keypad for holders who step out or come back.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::AppError;
use ventanilla_app::line::tickets::{self, HolderAction};
use ventanilla_app::model::Desk;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{MINUTE, Service, ServiceId, TicketId};
use ventanilla_sheets::words::Message;

use super::phone;
use super::ticket_view::TicketView;
use crate::http::{Form, HandlerResult, Pace, Query, RequestContext, Routes};
use crate::line::view::{BranchView, html, read, stream};
use crate::line::{ISSUERS, paths};

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/kiosk", ISSUERS, show)
        .get("/line/{slug}/kiosk/live", ISSUERS, live)
        .get("/line/{slug}/kiosk/holder", ISSUERS, show_holder)
        .post("/line/{slug}/kiosk/holder/{id}", ISSUERS, act_for_holder)
}

#[derive(Template)]
#[template(path = "line/hall/kiosk.html", blocks = ["live"])]
struct Kiosk<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    /// With none, the kiosk is asking for it.
    service: Option<&'a Service>,
}

#[derive(Clone, Copy, Deserialize)]
struct ServiceQuery {
    service: Option<ServiceId>,
}

impl<'a> Kiosk<'a> {
    fn new(view: &'a BranchView<'a>, chosen: ServiceQuery) -> Self {
        let only = view.branch.services().first().filter(|_| !view.has_services());
        Self { ctx: view.ctx, view, service: only.or_else(|| view.branch.service(chosen.service?)) }
    }

    fn live_path(&self) -> String {
        self.ctx.path(
            self.service
                .filter(|_| self.view.has_services())
                .map_or("/kiosk/live".to_owned(), |it| format!("/kiosk/live?service={}", it.id.0)),
        )
    }

    fn priority_wording(&self) -> String {
        match self.view.profile.priority_wording.as_str() {
            "" => self.ctx.t("line-usual-priority").to_string(),
            own => own.to_owned(),
        }
    }

    /// Rounded up to five minutes, so that the buttons are seldom redrawn under a finger.
    fn wait(&self, service: &Service, class: Class) -> Message {
        let Some(promise) =
            self.view.forecast.offer(service.id, class).filter(|_| self.view.why_not_issuing().is_none())
        else {
            return Message::new(if service.counters.is_empty() { "line-kiosk-nobody" } else { "line-kiosk-no-room" });
        };
        if let Some(back) = self.view.back_at(std::slice::from_ref(service)) {
            return back;
        }
        match (promise.expected.0 - self.view.now.0).max(0) / MINUTE {
            0 => Message::new("line-kiosk-no-wait"),
            minutes => Message::new(if promise.unsure { "line-kiosk-wait-unsure" } else { "line-kiosk-wait" })
                .with("minutes", (minutes + 4) / 5 * 5),
        }
    }
}

async fn show(ctx: RequestContext, Query(chosen): Query<ServiceQuery>) -> HandlerResult {
    read(&ctx, |view| ctx.page(&Kiosk::new(view, chosen))).await
}

async fn live(ctx: RequestContext, Query(chosen): Query<ServiceQuery>) -> HandlerResult {
    stream(&ctx, Pace::Calm, move |view| html(&Kiosk::new(view, chosen).as_live()))
}

#[derive(Deserialize)]
pub(crate) struct Typed {
    #[serde(default)]
    pub(crate) number: String,
}

#[derive(Template)]
#[template(path = "line/hall/holder.html")]
struct Holder<'a> {
    ctx: &'a RequestContext,
    typed: &'a str,
    ticket_view: Option<TicketView<'a>>,
}

async fn show_holder(ctx: RequestContext, Query(Typed { number }): Query<Typed>) -> HandlerResult {
    read(&ctx, |view| {
        let ticket = view.branch.ticket_labelled(&number);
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
    let number = read(&ctx, |view| Ok(view.ticket(id)?.label.number)).await?;
    ctx.redirect(&ctx.path(format!("/kiosk/holder?number={number}")))
}
