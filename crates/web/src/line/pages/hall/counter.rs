//! A clerk's page.

use std::borrow::Borrow;
use std::collections::HashMap;

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::line::writer::command;
use ventanilla_app::line::{counters, forecasts, outages};
use ventanilla_app::model::Desk;
use ventanilla_app::people::screens;
use ventanilla_app::people::screens::Screen;
use ventanilla_app::{AppError, AppResult, ErrorKind};
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Counter, Label, Service, Status, Ticket};
use ventanilla_sheets::words::Message;

use crate::http::{Form, HandlerResult, Pace, RequestContext, Routes};
use crate::line::view::{BranchView, html, read, read_watched};
use crate::line::{STAFF, paths};

const WAITING_SHOWN: usize = 5;
const NO_SHOWS_SHOWN: usize = 3;
/// How much of the line the page keeps, in case of an outage.
const WAITING_KEPT: usize = 500;
/// For how long after an outage the page shows what was doubtful in it.
const DOUBTS_SHOWN_SECONDS: i64 = 30 * 60;

/// How long a pause is taken to last until the clerk says otherwise, and what they can say, in minutes.
const USUAL_PAUSE: u32 = 15;
const PAUSES: [u32; 4] = [5, 15, 30, 60];

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/counters", STAFF, choose)
        .get("/line/{slug}/counters/{n}", STAFF, show)
        .post("/line/{slug}/counters/{n}", STAFF, submit)
        .get("/line/{slug}/counters/{n}/live", STAFF, live)
}

#[derive(Template)]
#[template(path = "line/hall/counters.html")]
struct Counters<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    clerks: HashMap<u16, String>,
}

async fn choose(ctx: RequestContext) -> HandlerResult {
    let clerks = counters::clerks(&ctx).await?;
    read(&ctx, |view| ctx.page(&Counters { ctx: &ctx, view, clerks })).await
}

#[derive(Template)]
#[template(path = "line/hall/counter.html", blocks = ["live"])]
struct CounterPage<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
    number: u16,
    counter: &'a Counter,
    silent_kiosk: Option<Message>,
    path: String,
}

impl<'a> CounterPage<'a> {
    fn new(view: &'a BranchView<'a>, form: &'a Form, number: u16, screens: &[Screen]) -> AppResult<Self> {
        let counter = view.branch.counter(number).ok_or_else(AppError::not_found)?;
        view.ctx.server.presence.note(view.ctx, number, view.now);
        let silent_kiosk = view.silent_kiosk(screens);
        Ok(Self { ctx: view.ctx, view, form, number, counter, silent_kiosk, path: paths::counter(view.ctx, number) })
    }

    fn ticket(&self) -> Option<&Ticket> {
        self.view.at_counter(self.counter)
    }

    /// What "not here" would do, so that the clerk knows before pressing it.
    fn if_absent(&self, ticket: &Ticket) -> Message {
        if self.view.now < ticket.not_before {
            Message::new("line-absent-early").with("time", self.view.clock(ticket.not_before))
        } else if self.view.branch.may_be_no_show(ticket, self.view.now) {
            Message::new(if ticket.is_excused() { "line-absent-next-day" } else { "line-absent-lost" })
        } else {
            Message::new("line-absent-kept")
        }
    }

    fn why_empty(&self) -> Message {
        self.view.why_not_calling().unwrap_or_else(|| match self.view.branch.next_up(self.number, self.view.now) {
            _ if self.counter.pause.is_some() => Message::new("line-counter-on-pause"),
            Some(next) => Message::new("line-counter-next-is").with("number", next.label.to_string()),
            None if self.still_callable().any(|it| it.waits_from() > self.view.now) => {
                Message::new("line-counter-early")
            }
            None if self.still_callable().next().is_some() => Message::new("line-counter-all-away"),
            None if Class::ALL.iter().any(|class| self.waiting(class) > 0) => Message::new("line-calling-over"),
            None => Message::new("line-counter-nobody"),
        })
    }

    /// Those who wait for this counter's services, and may yet be called today.
    fn still_callable(&self) -> impl Iterator<Item = &Ticket> {
        let (branch, now) = (self.view.branch, self.view.now);
        let lines =
            branch.services_of(self.number).flat_map(|service| Class::ALL.map(|class| branch.line(service.id, class)));
        lines.flatten().filter(move |ticket| !branch.is_past_last_call(ticket, now))
    }

    fn first_in_line(&self, class: &Class) -> Vec<&Ticket> {
        let lines = self.view.branch.services_of(self.number).map(|service| self.view.branch.line(service.id, *class));
        let mut first: Vec<_> = lines.flat_map(|line| line.take(WAITING_SHOWN)).collect();
        first.sort_by_key(|ticket| (ticket.arrived, ticket.id));
        first.into_iter().take(WAITING_SHOWN).collect()
    }

    /// For this counter's services.
    fn waiting(&self, class: impl Borrow<Class>) -> usize {
        self.view
            .branch
            .services_of(self.number)
            .map(|service| self.view.branch.line(service.id, *class.borrow()).len())
            .sum()
    }

    /// The services that a ticket can go to, each with its key. A service keeps its key, from 3 on, whatever the ticket.
    fn transfers(&self, ticket: &Ticket) -> Vec<(&Service, Option<char>)> {
        let services =
            self.view.branch.services().iter().enumerate().filter(|(_, service)| service.id != ticket.service);
        services.map(|(place, service)| (service, "34567890".chars().nth(place))).collect()
    }

    /// As JSON, whoever is at the counter and then those who wait, in order.
    fn kept_line(&self) -> String {
        let view = self.view;
        let entry = |ticket: &Ticket| {
            let from =
                ticket.appointment.or(ticket.hold(view.now).map(|_| ticket.not_before)).filter(|from| *from > view.now);
            let senior = (ticket.class == Class::Senior).then(|| view.class(ticket.class).to_string());
            let later = from.map(|from| self.ctx.t("line-outage-from").with("time", view.clock(from)).to_string());
            let called = ticket.called.filter(|_| ticket.status != Status::Waiting);
            serde_json::json!([
                ticket.label.number,
                ticket.label.to_string(),
                Vec::from_iter(senior.into_iter().chain(later)).join(" · "),
                from,
                called
            ])
        };
        serde_json::Value::from_iter(
            self.ticket().into_iter().chain(view.branch.line_for(self.number, WAITING_KEPT)).map(entry),
        )
        .to_string()
    }

    fn outage_doubts(&self) -> Vec<Message> {
        let last = self.view.branch.outages().spans.last();
        let is_recent = last.is_some_and(|outage| self.view.now < outage.until.plus_seconds(DOUBTS_SHOWN_SECONDS));
        if is_recent { self.view.outage_doubts(Some(self.number)) } else { Vec::new() }
    }

    /// The latest first.
    fn no_shows(&self) -> Vec<&Ticket> {
        let mut lost: Vec<_> =
            self.view.branch.tickets().iter().filter(|ticket| ticket.status == Status::NoShow).collect();
        lost.sort_by_key(|ticket| ticket.left);
        lost.into_iter().rev().take(NO_SHOWS_SHOWN).collect()
    }
}

/// What an open page becomes when the manager removes its counter.
#[derive(Template)]
#[template(path = "line/hall/counter_gone.html")]
struct CounterGone<'a> {
    ctx: &'a RequestContext,
}

async fn page(ctx: &RequestContext, form: Form, number: u16) -> HandlerResult {
    let screens = screens::all(ctx).await?;
    read(ctx, |view| match view.branch.counter(number) {
        Some(_) => ctx.form_page(&CounterPage::new(view, &form, number, &screens)?, &form),
        None => ctx.redirect(&ctx.path("/counters")),
    })
    .await
}

async fn show(ctx: RequestContext, Path((_, number)): Path<(String, u16)>) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), number).await
}

async fn live(ctx: RequestContext, Path((_, number)): Path<(String, u16)>) -> HandlerResult {
    ctx.live(forecasts::watch(&ctx), Pace::Calm, move |ctx, watch| async move {
        let screens = screens::all(&ctx).await?;
        read_watched(&ctx, &watch, |view| match view.branch.counter(number) {
            Some(_) => html(&CounterPage::new(view, &Form::blank(view.ctx), number, &screens)?.as_live()),
            None => html(&CounterGone { ctx: view.ctx }),
        })
        .await
    })
}

#[derive(Deserialize)]
struct Pressed {
    key: Option<CounterKey>,
    /// The code of a service.
    transfer: Option<String>,
    /// Minutes, or 0 for the rest of the day.
    back_in: Option<u32>,
    /// The label of a ticket that its kiosk has yet to report.
    served: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum CounterKey {
    Next,
    Again,
    NotHere,
    Done,
    Pause,
    Resume,
    Undo,
}

async fn submit(ctx: RequestContext, Path((_, number)): Path<(String, u16)>, form: Form) -> HandlerResult {
    let run = |pressed| command(&ctx, form.write_ctx, pressed);
    let pause = |minutes| counters::pause(&ctx, form.write_ctx, number, minutes);
    let outcome = match form.parse()? {
        Pressed { key: Some(key), .. } => match key {
            CounterKey::Next => counters::next(&ctx, form.write_ctx, number).await.map(drop),
            CounterKey::Again => run(Command::CallAgain(number)).await,
            CounterKey::NotHere => run(Command::NotHere(number)).await,
            CounterKey::Done => run(Command::Done(number)).await,
            CounterKey::Pause => pause(Some(USUAL_PAUSE)).await,
            CounterKey::Resume => run(Command::Resume(number)).await,
            CounterKey::Undo => run(Command::Undo(number)).await,
        },
        Pressed { transfer: Some(code), .. } => match counters::transfer(&ctx, form.write_ctx, number, code).await {
            Ok(ticket) => {
                let label = Label { letters: ticket.letters, number: ticket.number };
                let is_stranded = read(&ctx, |view| {
                    Ok(view
                        .branch
                        .service(view.ticket(ticket.id)?.service)
                        .is_some_and(|it| view.transfer_warning(it).is_some()))
                });
                let done = if is_stranded.await? { "line-transferred-to-nobody" } else { "line-transferred" };
                return ctx.done(&ctx.path(format!("/counters/{number}?n={label}")), done);
            }
            Err(error) => Err(error),
        },
        Pressed { served: Some(typed), .. } => match outages::note_served(&ctx, number, &typed).await {
            Ok(()) => return ctx.done(&paths::counter(&ctx, number), "line-noted-served"),
            Err(error) => Err(error),
        },
        Pressed { back_in: Some(minutes), .. } => pause(Some(minutes).filter(|minutes| *minutes > 0)).await,
        _ => Err(AppError::invalid(Message::new("field-invalid"))),
    };
    match outcome {
        Ok(()) => ctx.redirect(&paths::counter(&ctx, number)),
        Err(error) if error.kind() == ErrorKind::NotFound => ctx.redirect(&ctx.path("/counters")),
        Err(error) => page(&ctx, form.refused(error)?, number).await,
    }
}
