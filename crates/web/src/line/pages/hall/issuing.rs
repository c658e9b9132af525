//! Issuing tickets, at the kiosk or at a counter, and the slip that is printed.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::ErrorKind;
use ventanilla_app::line::messages::numbers;
use ventanilla_app::line::messages::numbers::Giver;
use ventanilla_app::line::services::by_code;
use ventanilla_app::line::tickets::{self, NewTicket};
use ventanilla_app::line::writer::open_day;
use ventanilla_app::model::Desk;
use ventanilla_rules::line::live::TicketId;
use ventanilla_sheets::words::Message;

use super::ticket_view::TicketView;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, encode, qr_code};
use crate::line::view::{BranchView, read};
use crate::line::{ISSUERS, paths};

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .post("/line/{slug}/tickets", ISSUERS, take)
        .get("/line/{slug}/tickets/{id}", ISSUERS, show_slip)
        .get("/line/{slug}/tickets/{id}/phone", ISSUERS, show_number_pad)
        .post("/line/{slug}/tickets/{id}/phone", ISSUERS, take_number)
        .get("/line/{slug}/kiosk/test", ISSUERS, show_test_print)
        .get("/line/{slug}/tomorrow", ISSUERS, show_apology)
        .post("/line/{slug}/tomorrow", ISSUERS, reserve)
}

/// Where a ticket is being issued: at a counter, or else at the kiosk.
#[derive(Clone, Copy, Deserialize)]
struct IssuingPoint {
    counter: Option<u16>,
}

impl IssuingPoint {
    fn home(self, ctx: &RequestContext) -> String {
        ctx.path(self.counter.map_or("/kiosk".to_owned(), |counter| format!("/counters/{counter}")))
    }

    /// The end of a query string that says the same.
    fn query(self) -> String {
        format!("counter={}", self.counter.map(|counter| counter.to_string()).unwrap_or_default())
    }

    fn go_to_slip(self, ctx: &RequestContext, ticket: TicketId) -> HandlerResult {
        ctx.redirect(&ctx.path(format!("/tickets/{}?{}", ticket.0, self.query())))
    }

    fn go_to_apology(self, ctx: &RequestContext, wanted: &NewTicket) -> HandlerResult {
        let service = wanted.service.as_ref().map(|code| format!("&service={}", encode(code))).unwrap_or_default();
        ctx.redirect(&ctx.path(format!("/tomorrow?class={}{service}&{}", wanted.class.code(), self.query())))
    }
}

async fn take(ctx: RequestContext, form: Form) -> HandlerResult {
    let (wanted, point): (NewTicket, IssuingPoint) = (form.parse()?, form.parse()?);
    match tickets::issue_at_a_press(&ctx, form.write_ctx, wanted.clone(), form.value("once")).await {
        Ok(Some(ticket)) => point.go_to_slip(&ctx, ticket),
        Ok(None) => point.go_to_apology(&ctx, &wanted),
        // The page that they came from says from when tickets are issued, and for which services.
        Err(error) if matches!(error.kind(), ErrorKind::Conflict | ErrorKind::Invalid) => {
            ctx.redirect(&point.home(&ctx))
        }
        Err(error) => Err(error.into()),
    }
}

async fn reserve(ctx: RequestContext, form: Form) -> HandlerResult {
    let (wanted, point): (NewTicket, IssuingPoint) = (form.parse()?, form.parse()?);
    match tickets::reserve(&ctx, form.write_ctx, wanted.clone()).await? {
        Some(ticket) => point.go_to_slip(&ctx, ticket.id),
        None => point.go_to_apology(&ctx, &wanted),
    }
}

#[derive(Template)]
#[template(path = "line/hall/apology.html")]
struct Apology<'a> {
    ctx: &'a RequestContext,
    point: IssuingPoint,
    wanted: NewTicket,
    /// The next open day, if it has room.
    offer: Option<Message>,
    /// No counter serves the service, so coming back tomorrow would not help.
    is_unserved: bool,
}

async fn show_apology(
    ctx: RequestContext,
    Query(point): Query<IssuingPoint>,
    Query(wanted): Query<NewTicket>,
) -> HandlerResult {
    let offer = read(&ctx, |view| {
        let next_day = open_day(&view.profile.calendar, view.hours().ends)?;
        let service = by_code(view.branch, wanted.service.as_deref())?;
        let promise = view.forecast.offer_on(next_day, service, wanted.class);
        let is_unserved = view.branch.service(service).is_some_and(|it| it.counters.is_empty());
        Ok((promise.and_then(|promise| view.other_day(promise.not_before)), is_unserved))
    });
    let (offer, is_unserved) = offer.await?;
    ctx.page(&Apology { ctx: &ctx, point, wanted, offer, is_unserved })
}

#[derive(Template)]
#[template(path = "line/hall/slip.html")]
struct Slip<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    point: IssuingPoint,
    ticket_view: TicketView<'a>,
    link: &'a str,
    qr: &'a str,
    chat_qr: Option<String>,
    arrangement: Option<Message>,
    /// It comes back from giving a number, and has been printed.
    is_shown_again: bool,
}

impl Slip<'_> {
    fn asks_for_number(&self) -> bool {
        self.arrangement.is_none()
            && self.view.offers_sms(Giver::Stranger)
            && self.ticket_view.is_held()
            && self.ticket_view.has_time_to_leave()
    }
}

#[derive(Deserialize)]
struct SlipQuery {
    again: Option<bool>,
}

async fn show_slip(
    ctx: RequestContext,
    Path((_, id)): Path<(String, TicketId)>,
    Query(point): Query<IssuingPoint>,
    Query(asked): Query<SlipQuery>,
) -> HandlerResult {
    let arrangement = numbers::arrangement(&ctx, id).await?;
    let link = ctx.link_to(&tickets::private_page(&ctx, id));
    let qr = qr_code(&link)?;
    read(&ctx, |view| {
        ctx.page(&Slip {
            ctx: &ctx,
            view,
            point,
            ticket_view: TicketView::new(view, view.ticket(id)?),
            link: &link,
            qr: &qr,
            chat_qr: view.chat_link(id).as_deref().map(qr_code).transpose()?,
            arrangement,
            is_shown_again: asked.again == Some(true),
        })
    })
    .await
}

#[derive(Template)]
#[template(path = "line/hall/number.html")]
struct NumberPad<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    path: String,
}

fn number_pad(ctx: &RequestContext, form: &Form, ticket: TicketId) -> HandlerResult {
    ctx.form_page(&NumberPad { ctx, form, path: paths::number_pad(ctx, ticket) }, form)
}

async fn show_number_pad(ctx: RequestContext, Path((_, ticket)): Path<(String, TicketId)>) -> HandlerResult {
    number_pad(&ctx, &Form::blank(&ctx), ticket)
}

async fn take_number(ctx: RequestContext, Path((_, ticket)): Path<(String, TicketId)>, form: Form) -> HandlerResult {
    match numbers::give(&ctx, ticket, form.value("number"), Giver::Stranger).await {
        Ok(()) => ctx.redirect(&format!("{}?again=true", paths::slip(&ctx, ticket.0))),
        Err(error) => number_pad(&ctx, &form.refused(error)?, ticket),
    }
}

/// A slip that issues no ticket.
#[derive(Template)]
#[template(path = "line/hall/test_print.html")]
struct TestPrint<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    qr: &'a str,
}

async fn show_test_print(ctx: RequestContext) -> HandlerResult {
    let qr = &qr_code(&ctx.server.config.public_url.join("/"))?;
    read(&ctx, |view| ctx.page(&TestPrint { ctx: &ctx, view, qr })).await
}
