//! A clerk's page.

use askama::Template;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use ventanilla_files::words::Message;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Counter, Event, Status, Ticket, TicketId};
use ventanilla_store::Origin;
use ventanilla_store::places::Desk;

use super::STAFF;
use super::scene::{Scene, html, look, stream};
use super::writing::{command, write};
use crate::http::{Form, Pace, Page, Routes, Trouble, Visit};

const WAITING_SHOWN: usize = 5;
const NO_SHOWS_SHOWN: usize = 3;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/counters", STAFF, choose)
        .get("/line/{slug}/counters/{n}", STAFF, show)
        .post("/line/{slug}/counters/{n}", STAFF, submit)
        .get("/line/{slug}/counters/{n}/live", STAFF, live)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Called {
    pub(super) id: TicketId,
    pub(super) number: u32,
    pub(super) class: Class,
}

/// Calls nobody if nobody present waits, or outside the hours for calls.
pub(super) async fn next(visit: &Visit, origin: Origin, counter: u16) -> Result<Option<Called>, Trouble> {
    write(visit, origin, move |turn, _| {
        let events = turn.decide(Command::Next(counter))?;
        let called =
            if let Some(Event::Called { ticket, .. }) = events.last() { turn.state().ticket(*ticket) } else { None };
        Ok(called.map(|&Ticket { id, number, class, .. }| Called { id, number, class }))
    })
    .await
}

#[derive(Template)]
#[template(path = "line/counters.html")]
struct Counters<'a> {
    v: &'a Visit,
    s: &'a Scene<'a>,
}

async fn choose(visit: Visit) -> Page {
    look(&visit, |s| visit.page(&Counters { v: &visit, s })).await
}

#[derive(Template)]
#[template(path = "line/counter.html", blocks = ["live"])]
struct CounterPage<'a> {
    v: &'a Visit,
    s: &'a Scene<'a>,
    form: &'a Form,
    number: u16,
    counter: &'a Counter,
    path: String,
}

impl<'a> CounterPage<'a> {
    fn new(s: &'a Scene<'a>, form: &'a Form, number: u16) -> Result<Self, Trouble> {
        let counter = s.branch.counter(number).ok_or_else(Trouble::not_found)?;
        Ok(Self { v: s.visit, s, form, number, counter, path: s.visit.path(format!("/counters/{number}")) })
    }

    fn ticket(&self) -> Option<&Ticket> {
        self.s.at_counter(self.counter)
    }

    /// What "not here" would do, so that the clerk knows before pressing it.
    fn if_absent(&self, ticket: &Ticket) -> Message {
        if self.s.now < ticket.not_before {
            Message::new("line-absent-early").with("time", self.s.clock(ticket.not_before))
        } else if self.s.branch.may_be_no_show(ticket, self.s.now) {
            Message::new("line-absent-lost")
        } else {
            Message::new("line-absent-kept").with("calls", ticket.calls)
        }
    }

    fn why_empty(&self) -> Message {
        self.s.why_not_calling().unwrap_or_else(|| match self.s.branch.next_up(self.s.now) {
            _ if self.counter.paused => Message::new("line-counter-on-pause"),
            Some(next) => Message::new("line-counter-next-is").with("number", next.number),
            None if self.s.waiting() > 0 => Message::new("line-counter-all-away"),
            None => Message::new("line-counter-nobody"),
        })
    }

    fn first_in_line(&self, class: &Class) -> Vec<&Ticket> {
        self.s.branch.line(*class).take(WAITING_SHOWN).collect()
    }

    /// The latest first.
    fn no_shows(&self) -> Vec<&Ticket> {
        let mut lost: Vec<_> =
            self.s.branch.tickets().iter().filter(|ticket| ticket.status == Status::NoShow).collect();
        lost.sort_by_key(|ticket| ticket.left);
        lost.into_iter().rev().take(NO_SHOWS_SHOWN).collect()
    }
}

async fn page(visit: &Visit, form: Form, number: u16) -> Page {
    look(visit, |s| visit.form_page(&CounterPage::new(s, &form, number)?, &form)).await
}

async fn show(visit: Visit, Path((_, number)): Path<(String, u16)>) -> Page {
    page(&visit, Form::blank(&visit), number).await
}

async fn live(visit: Visit, Path((_, number)): Path<(String, u16)>) -> Page {
    stream(&visit, Pace::Calm, move |s| html(&CounterPage::new(s, &Form::blank(s.visit), number)?.as_live()))
}

#[derive(Deserialize)]
struct Pressed {
    key: Key,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Key {
    Next,
    Again,
    NotHere,
    Done,
    Pause,
    Resume,
    Undo,
}

async fn submit(visit: Visit, Path((_, number)): Path<(String, u16)>, form: Form) -> Page {
    let run = |pressed| command(&visit, form.origin, pressed);
    let outcome = match form.parse::<Pressed>()?.key {
        Key::Next => next(&visit, form.origin, number).await.map(drop),
        Key::Again => run(Command::CallAgain(number)).await,
        Key::NotHere => run(Command::NotHere(number)).await,
        Key::Done => run(Command::Done(number)).await,
        Key::Pause => run(Command::Pause(number)).await,
        Key::Resume => run(Command::Resume(number)).await,
        Key::Undo => run(Command::Undo(number)).await,
    };
    match outcome {
        Ok(()) => visit.go(&visit.path(format!("/counters/{number}"))),
        Err(trouble) => page(&visit, form.refused(trouble)?, number).await,
    }
}
