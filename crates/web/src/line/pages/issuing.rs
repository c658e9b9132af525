//! Issuing tickets, at the kiosk or at a counter, and the slip that is printed.

use askama::Template;
use axum::extract::Path;
use fast_qr::convert::Builder;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use serde::Deserialize;
use ventanilla_app::line::tickets;
use ventanilla_app::line::writer::open_day;
use ventanilla_app::{AppError, ErrorKind};
use ventanilla_files::words::Message;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Forecast, TicketId};
use ventanilla_store::places::Desk;

use super::ticket_view::TicketView;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes};
use crate::line::view::{BranchView, read};
use crate::line::{ISSUERS, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .post("/line/{slug}/tickets", ISSUERS, take)
        .get("/line/{slug}/tickets/{id}", ISSUERS, show_slip)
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

    fn go_to_apology(self, ctx: &RequestContext, class: Class) -> HandlerResult {
        ctx.redirect(&ctx.path(format!("/tomorrow?class={}&{}", class.code(), self.query())))
    }
}

#[derive(Deserialize)]
struct Wanted {
    class: Class,
}

async fn take(ctx: RequestContext, form: Form) -> HandlerResult {
    let (Wanted { class }, point): (_, IssuingPoint) = (form.parse()?, form.parse()?);
    match tickets::issue(&ctx, form.write_ctx, class).await {
        Ok(Some(ticket)) => point.go_to_slip(&ctx, ticket.id),
        Ok(None) => point.go_to_apology(&ctx, class),
        // The page that they came from says from when tickets are issued.
        Err(error) if error.kind() == ErrorKind::Conflict => ctx.redirect(&point.home(&ctx)),
        Err(error) => Err(error.into()),
    }
}

async fn reserve(ctx: RequestContext, form: Form) -> HandlerResult {
    let (Wanted { class }, point): (_, IssuingPoint) = (form.parse()?, form.parse()?);
    match tickets::reserve(&ctx, form.write_ctx, class).await? {
        Some(ticket) => point.go_to_slip(&ctx, ticket.id),
        None => point.go_to_apology(&ctx, class),
    }
}

#[derive(Template)]
#[template(path = "line/apology.html")]
struct Apology<'a> {
    ctx: &'a RequestContext,
    point: IssuingPoint,
    class: Class,
    /// The next open day, if it has room.
    offer: Option<Message>,
}

async fn show_apology(
    ctx: RequestContext,
    Query(point): Query<IssuingPoint>,
    Query(Wanted { class }): Query<Wanted>,
) -> HandlerResult {
    let offer = read(&ctx, |view| {
        let next_day = open_day(&view.profile.calendar, view.hours().ends)?;
        Ok(Forecast::of_next_day(view.branch, next_day, view.now)
            .offer(class)
            .and_then(|_| view.other_day(next_day.opens)))
    });
    ctx.page(&Apology { ctx: &ctx, point, class, offer: offer.await? })
}

#[derive(Template)]
#[template(path = "line/slip.html")]
struct Slip<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    point: IssuingPoint,
    ticket_view: TicketView<'a>,
    link: &'a str,
    qr: &'a str,
}

async fn show_slip(
    ctx: RequestContext,
    Path((_, id)): Path<(String, TicketId)>,
    Query(point): Query<IssuingPoint>,
) -> HandlerResult {
    let link = ctx.link(tickets::private_page(&ctx, id));
    let code = QRBuilder::new(link.as_str()).ecl(ECL::M).build().map_err(AppError::internal)?;
    let qr = SvgBuilder::default().margin(3).to_str(&code);
    read(&ctx, |view| {
        ctx.page(&Slip {
            ctx: &ctx,
            view,
            point,
            ticket_view: TicketView::new(view, view.ticket(id)?),
            link: &link,
            qr: &qr,
        })
    })
    .await
}
