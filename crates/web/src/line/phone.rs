//! A holder's own page, reached by the ticket's QR code with no account.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_rules::line::live::{Command, TicketId};
use ventanilla_store::Origin;
use ventanilla_store::places::Desk;

use super::scene::{Scene, html, look, stream};
use super::standing::Standing;
use super::writing::{forecast, write};
use crate::http::{Access, Form, Pace, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/t/{id}/{key}", Access::Public, show)
        .post("/line/{slug}/t/{id}/{key}", Access::Public, submit)
        .get("/line/{slug}/t/{id}/{key}/live", Access::Public, live)
}

/// The private page of a ticket, within its branch.
pub(super) fn page_of(visit: &Visit, ticket: TicketId) -> String {
    format!("/t/{}/{}", ticket.0, visit.app.seal.link(visit.place().id, &sealed(ticket)))
}

fn sealed(ticket: TicketId) -> String {
    format!("ticket/{}", ticket.0)
}

type Link = Path<(String, TicketId, String)>;

fn ticket_of(visit: &Visit, Path((_, ticket, key)): Link) -> Result<TicketId, Trouble> {
    visit.app.seal.opens(visit.place().id, &sealed(ticket), &key).then_some(ticket).ok_or_else(Trouble::not_found)
}

/// What a holder can ask for: by phone, at the kiosk or through staff.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Errand {
    StepOut,
    ComeBack,
    GiveUp,
}

impl Errand {
    pub(super) fn of(form: &Form) -> Result<Self, Trouble> {
        #[derive(Deserialize)]
        struct Sent {
            errand: Errand,
        }
        Ok(form.parse::<Sent>()?.errand)
    }

    pub(super) async fn run(self, visit: &Visit, origin: Origin, ticket: TicketId) -> Result<(), Trouble> {
        write(visit, origin, move |turn, _| {
            let command = match self {
                Self::StepOut => forecast(turn).step_out(ticket),
                Self::ComeBack => Command::ComeBack(ticket),
                Self::GiveUp => Command::GiveUp(ticket),
            };
            Ok(turn.decide(command).map(drop)?)
        })
        .await
    }
}

#[derive(Template)]
#[template(path = "line/phone.html", blocks = ["live"])]
struct Phone<'a> {
    v: &'a Visit,
    form: &'a Form,
    path: String,
    /// `None` once the ticket's day is over.
    standing: Option<Standing<'a>>,
}

impl<'a> Phone<'a> {
    fn new(s: &'a Scene<'a>, form: &'a Form, ticket: TicketId) -> Self {
        let standing = s.branch.ticket(ticket).map(|ticket| Standing::new(s, ticket));
        Self { v: s.visit, form, path: s.visit.path(page_of(s.visit, ticket)), standing }
    }
}

async fn page(visit: &Visit, form: Form, ticket: TicketId) -> Page {
    look(visit, |s| visit.form_page(&Phone::new(s, &form, ticket), &form)).await
}

async fn show(visit: Visit, link: Link) -> Page {
    page(&visit, Form::blank(&visit), ticket_of(&visit, link)?).await
}

async fn live(visit: Visit, link: Link) -> Page {
    let ticket = ticket_of(&visit, link)?;
    stream(&visit, Pace::Calm, move |s| html(&Phone::new(s, &Form::blank(s.visit), ticket).as_live()))
}

async fn submit(visit: Visit, link: Link, form: Form) -> Page {
    let ticket = ticket_of(&visit, link)?;
    match Errand::of(&form)?.run(&visit, form.origin, ticket).await {
        Ok(()) => visit.go(&visit.path(page_of(&visit, ticket))),
        Err(trouble) => page(&visit, form.refused(trouble)?, ticket).await,
    }
}
