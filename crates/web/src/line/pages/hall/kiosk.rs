//! The kiosk: two huge buttons, and a keypad for holders who step out or come back.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::AppError;
use ventanilla_app::line::tickets::{self, HolderAction};
use ventanilla_app::model::Desk;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Service, ServiceId, TicketId};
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

/// The class that makes a text's longest word fit across the screen.
fn fitting(text: &str) -> &'static str {
    match text.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(0) {
        ..=12 => "letters-12",
        13..=18 => "letters-18",
        _ => "letters-30",
    }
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

    /// As JSON.
    fn issuing_spans(&self) -> String {
        serde_json::json!(self.view.issuing_spans()).to_string()
    }

    /// The class that makes the services' buttons fit on one screen.
    fn crowding(&self) -> &'static str {
        match self.view.branch.services().len() {
            ..=2 => "",
            3..=6 => " many",
            _ => " very-many",
        }
    }

    fn priority_wording(&self) -> String {
        match self.view.profile.priority_wording.as_str() {
            "" => self.ctx.t("line-usual-priority").to_string(),
            own => own.to_owned(),
        }
    }

    /// What a button says of the wait. That of a priority ticket is not told, since it would tempt others to take one.
    fn wait(&self, service: &Service, class: Class) -> Option<Message> {
        if self.view.offer(service, class).is_none() {
            return Some(self.view.why_no_ticket(service));
        }
        self.view
            .back_at(std::slice::from_ref(service))
            .or((class == Class::Ordinary).then(|| self.view.wait_in_words(service)))
    }

    /// Before the first ticket of the day, staff can try the printer.
    fn offers_test_print(&self) -> bool {
        self.view.is_closed() || self.view.branch.visits().is_empty()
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
