//! Issuing tickets, at the kiosk or at a counter, and the slip that is printed.

use askama::Template;
use axum::extract::Path;
use fast_qr::convert::Builder;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use serde::{Deserialize, Serialize};
use ventanilla_files::words::Message;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Event, Forecast, Promise, Refusal, TicketId};
use ventanilla_store::Origin;
use ventanilla_store::places::Desk;

use super::scene::{Scene, look};
use super::standing::Standing;
use super::writing::{forecast, open_day, write};
use super::{ISSUERS, phone};
use crate::http::{Form, Page, Query, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .post("/line/{slug}/tickets", ISSUERS, take)
        .get("/line/{slug}/tickets/{id}", ISSUERS, show_slip)
        .get("/line/{slug}/tomorrow", ISSUERS, show_apology)
        .post("/line/{slug}/tomorrow", ISSUERS, reserve)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Issued {
    pub(super) id: TicketId,
    pub(super) number: u32,
    pub(super) promise: Promise,
}

/// A ticket for today, or none if it does not fit. Being turned away is an answer, so a retry counts nobody twice.
pub(super) async fn issue(visit: &Visit, origin: Origin, class: Class) -> Result<Option<Issued>, Trouble> {
    write(visit, origin, move |turn, _| match turn.decide(forecast(turn).issue(class)) {
        Err(Refusal::Closed) => Ok(None),
        events => Ok(issued(&events?)),
    })
    .await
}

fn issued(events: &[Event]) -> Option<Issued> {
    match *events.last()? {
        Event::Issued { ticket: id, number, promise, .. } | Event::Reserved { ticket: id, number, promise, .. } => {
            Some(Issued { id, number, promise })
        }
        _ => None,
    }
}

/// Where a ticket is being issued: at a counter, or else at the kiosk.
#[derive(Clone, Copy, Deserialize)]
struct Post {
    counter: Option<u16>,
}

impl Post {
    fn home(self, visit: &Visit) -> String {
        visit.path(self.counter.map_or("/kiosk".to_owned(), |counter| format!("/counters/{counter}")))
    }

    /// The end of a query string that says the same.
    fn query(self) -> String {
        format!("counter={}", self.counter.map(|counter| counter.to_string()).unwrap_or_default())
    }

    fn go_to_slip(self, visit: &Visit, ticket: TicketId) -> Page {
        visit.go(&visit.path(format!("/tickets/{}?{}", ticket.0, self.query())))
    }

    fn go_to_apology(self, visit: &Visit, class: Class) -> Page {
        visit.go(&visit.path(format!("/tomorrow?class={}&{}", class.code(), self.query())))
    }
}

#[derive(Deserialize)]
struct Wanted {
    class: Class,
}

async fn take(visit: Visit, form: Form) -> Page {
    let (Wanted { class }, post): (_, Post) = (form.parse()?, form.parse()?);
    match issue(&visit, form.origin, class).await {
        Ok(Some(ticket)) => post.go_to_slip(&visit, ticket.id),
        Ok(None) => post.go_to_apology(&visit, class),
        // The page that they came from says from when tickets are issued.
        Err(trouble) if trouble.status() == 409 => visit.go(&post.home(&visit)),
        Err(trouble) => Err(trouble),
    }
}

async fn reserve(visit: Visit, form: Form) -> Page {
    let (Wanted { class }, post): (_, Post) = (form.parse()?, form.parse()?);
    let reserved = write(&visit, form.origin, move |turn, calendar| {
        let next_day = open_day(calendar, turn.state().hours().ends)?;
        match turn.decide(Forecast::reserve(turn.state(), class, next_day, turn.now())) {
            Err(Refusal::NextDayFull) => Ok(None),
            events => Ok(issued(&events?)),
        }
    });
    match reserved.await? {
        Some(ticket) => post.go_to_slip(&visit, ticket.id),
        None => post.go_to_apology(&visit, class),
    }
}

#[derive(Template)]
#[template(path = "line/apology.html")]
struct Apology<'a> {
    v: &'a Visit,
    post: Post,
    class: Class,
    /// The next open day, if it has room.
    offer: Option<Message>,
}

async fn show_apology(visit: Visit, Query(post): Query<Post>, Query(Wanted { class }): Query<Wanted>) -> Page {
    let offer = look(&visit, |s| {
        let next_day = open_day(&s.profile.calendar, s.hours().ends)?;
        Ok(Forecast::of_next_day(s.branch, next_day, s.now).offer(class).and_then(|_| s.other_day(next_day.opens)))
    });
    visit.page(&Apology { v: &visit, post, class, offer: offer.await? })
}

#[derive(Template)]
#[template(path = "line/slip.html")]
struct Slip<'a> {
    v: &'a Visit,
    s: &'a Scene<'a>,
    post: Post,
    standing: Standing<'a>,
    link: &'a str,
    qr: &'a str,
}

async fn show_slip(visit: Visit, Path((_, id)): Path<(String, TicketId)>, Query(post): Query<Post>) -> Page {
    let link = visit.link(phone::page_of(&visit, id));
    let code = QRBuilder::new(link.as_str()).ecl(ECL::M).build().map_err(Trouble::internal)?;
    let qr = SvgBuilder::default().margin(3).to_str(&code);
    look(&visit, |s| {
        visit.page(&Slip { v: &visit, s, post, standing: Standing::new(s, s.ticket(id)?), link: &link, qr: &qr })
    })
    .await
}
