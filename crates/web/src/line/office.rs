//! The manager's page: the line now, and today's hours.

use askama::Template;
use serde::Deserialize;
use ventanilla_files::line::tenths_of_minutes;
use ventanilla_files::words::Message;
use ventanilla_rules::Decimal;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Hours, MINUTE, SECOND};
use ventanilla_store::accounts::Role;
use ventanilla_store::places::Desk;

use super::calendar::closing_time;
use super::chart::Figures;
use super::scene::{Scene, html, look, stream};
use super::writing::{command, write};
use super::{MANAGER, STAFF};
use crate::http::{Form, Pace, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}", STAFF, enter)
        .get("/line/{slug}/office", STAFF, show)
        .post("/line/{slug}/office", MANAGER, submit)
        .get("/line/{slug}/office/live", MANAGER, live)
}

#[derive(Template)]
#[template(path = "line/office.html", blocks = ["live"])]
struct Office<'a> {
    v: &'a Visit,
    s: &'a Scene<'a>,
    form: &'a Form,
}

impl Office<'_> {
    fn figures(&self) -> Figures<'_> {
        Figures::new(self.v, self.s.profile, &self.s.branch.visits(), self.s.now)
    }

    /// For an ordinary ticket taken now, in minutes.
    fn wait_now(&self) -> Option<i64> {
        let promise = self.s.forecast.offer(Class::Ordinary).filter(|_| self.s.why_not_issuing().is_none())?;
        Some((promise.expected.0 - self.s.now.0 + MINUTE / 2) / MINUTE)
    }

    fn closes(&self) -> Message {
        let Hours { opens, closes, ends, .. } = self.s.hours();
        let is_tonight = closes == ends && self.s.other_day(opens).is_none();
        if is_tonight { Message::new("line-at-midnight") } else { self.s.when(closes) }
    }

    fn service_minutes(&self) -> Decimal {
        tenths_of_minutes(self.s.forecast.service_seconds() as i64 * SECOND)
    }

    fn waiting_over_limit(&self) -> usize {
        let since = self.s.now.plus_seconds(-60 * i64::from(self.s.profile.wait_limit_minutes));
        Class::ALL.iter().map(|class| self.s.branch.line(*class).take_while(|it| it.arrived < since).count()).sum()
    }
}

async fn page(visit: &Visit, form: Form) -> Page {
    look(visit, |s| {
        let form = form.with("closes", s.clock(s.hours().closes));
        visit.form_page(&Office { v: visit, s, form: &form }, &form)
    })
    .await
}

async fn enter(visit: Visit) -> Page {
    visit.go(&visit.path("/office"))
}

async fn show(visit: Visit) -> Page {
    if !visit.may(&[Role::Manager]) {
        return visit.go(&visit.path("/counters"));
    }
    page(&visit, Form::blank(&visit)).await
}

async fn live(visit: Visit) -> Page {
    stream(&visit, Pace::Calm, |s| html(&Office { v: s.visit, s, form: &Form::blank(s.visit) }.as_live()))
}

#[derive(Deserialize)]
struct Asked {
    change: Change,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Change {
    StopIssuing,
    ResumeIssuing,
    CloseAt,
    CloseNow,
}

async fn submit(visit: Visit, form: Form) -> Page {
    let outcome = match form.parse::<Asked>()?.change {
        Change::StopIssuing => command(&visit, form.origin, Command::StopIssuing).await,
        Change::ResumeIssuing => command(&visit, form.origin, Command::ResumeIssuing).await,
        Change::CloseAt => close_at(&visit, &form).await,
        Change::CloseNow => close_now(&visit, &form).await,
    };
    match outcome {
        Ok(()) => visit.done(&visit.path("/office"), "saved"),
        Err(trouble) => page(&visit, form.refused(trouble)?).await,
    }
}

async fn close_at(visit: &Visit, form: &Form) -> Result<(), Trouble> {
    let time = closing_time(form.value("closes")).map_err(|fault| Trouble::field("closes", fault))?;
    write(visit, form.origin, move |turn, calendar| {
        let hours = turn.state().hours();
        let closes = calendar.moment(calendar.time_zone.local(hours.opens).date(), time);
        let closes = closes.filter(|closes| *closes > hours.opens.max(turn.now()));
        let closes = closes.ok_or_else(|| Trouble::field("closes", Message::new("line-closing-is-past")))?;
        Ok(turn.decide(Command::ChangeHours(Hours { closes: closes.min(hours.ends), ..hours })).map(drop)?)
    })
    .await
}

async fn close_now(visit: &Visit, form: &Form) -> Result<(), Trouble> {
    write(visit, form.origin, |turn, _| {
        let hours = turn.state().hours();
        let closes = turn.now().max(hours.opens).min(hours.closes);
        turn.decide(Command::ChangeHours(Hours { closes, ..hours }))?;
        // Before opening, that alone would still let the early crowd take tickets.
        if turn.now() < closes {
            turn.decide(Command::StopIssuing)?;
        }
        Ok(())
    })
    .await
}
