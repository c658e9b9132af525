//! What a clerk can do with any one ticket.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_files::words::Message;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, TicketId};
use ventanilla_store::places::Desk;

use super::STAFF;
use super::history::REASON;
use super::kiosk::Typed;
use super::phone::Errand;
use super::scene::look;
use super::standing::Standing;
use super::writing::{command, write};
use crate::http::{Form, Page, Query, Routes, Trouble, Visit, check};

const MAX_REASON_CHARS: usize = 300;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/counters/{n}/tickets", STAFF, show).post(
        "/line/{slug}/counters/{n}/tickets/{id}",
        STAFF,
        submit,
    )
}

#[derive(Template)]
#[template(path = "line/lookup.html")]
struct Lookup<'a> {
    v: &'a Visit,
    form: &'a Form,
    counter: u16,
    standing: Option<Standing<'a>>,
}

async fn page(visit: &Visit, form: Form, counter: u16, number: Option<u32>) -> Page {
    look(visit, |s| {
        let standing = number.and_then(|number| s.branch.ticket_numbered(number)).map(|it| Standing::new(s, it));
        visit.form_page(&Lookup { v: visit, form: &form, counter, standing }, &form)
    })
    .await
}

async fn show(visit: Visit, Path((_, counter)): Path<(String, u16)>, Query(typed): Query<Typed>) -> Page {
    page(&visit, Form::blank(&visit), counter, typed.number.trim().parse().ok()).await
}

async fn submit(visit: Visit, Path((_, counter, ticket)): Path<(String, u16, TicketId)>, form: Form) -> Page {
    let number = look(&visit, |s| Ok(s.ticket(ticket)?.number)).await?;
    match act(&visit, &form, counter, ticket).await {
        Ok(news) => visit.done(&visit.path(format!("/counters/{counter}?n={number}")), news),
        Err(trouble) => page(&visit, form.refused(trouble)?, counter, Some(number)).await,
    }
}

/// The form has one of these, according to the button that was pressed.
#[derive(Deserialize)]
struct Asked {
    errand: Option<Errand>,
    class: Option<Class>,
    reinstate: Option<bool>,
    call: Option<bool>,
}

/// Says which news to show.
async fn act(visit: &Visit, form: &Form, counter: u16, ticket: TicketId) -> Result<&'static str, Trouble> {
    let run = |asked| command(visit, form.origin, asked);
    match form.parse()? {
        Asked { errand: Some(errand), .. } => errand.run(visit, form.origin, ticket).await.map(|()| match errand {
            Errand::StepOut => "line-stepped-out",
            Errand::ComeBack => "line-came-back",
            Errand::GiveUp => "line-gave-up",
        }),
        Asked { class: Some(class), .. } => run(Command::ChangeClass { ticket, class }).await.map(|()| "line-class"),
        Asked { reinstate: Some(true), .. } => run(Command::Reinstate(ticket)).await.map(|()| "line-reinstated"),
        Asked { call: Some(true), .. } => call_out_of_order(visit, form, counter, ticket).await.map(|()| "line-called"),
        _ => Err(Trouble::invalid(Message::new("field-invalid"))),
    }
}

async fn call_out_of_order(visit: &Visit, form: &Form, counter: u16, ticket: TicketId) -> Result<(), Trouble> {
    let reason = check::required(form.value("reason"), MAX_REASON_CHARS).map_err(|it| Trouble::field("reason", it))?;
    write(visit, form.origin, move |turn, _| {
        turn.decide(Command::CallTicket { counter, ticket })?;
        turn.note(REASON, turn.last_number(), None, &reason);
        Ok(())
    })
    .await
}
