//! Any ticket of any day, and its story.

use askama::Template;
use jiff::civil::Date;
use serde::Deserialize;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::reports::history::read_date;
use ventanilla_app::line::reports::report::BranchReport;
use ventanilla_app::model::{Desk, Recorded};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Event, Promise, Visit};
use ventanilla_sheets::words::Message;

use super::chart::minutes;
use crate::http::{HandlerResult, Query, RequestContext, Routes};
use crate::line::{READERS, paths};

/// A day's list stops here; any ticket can still be looked up.
const TICKETS_SHOWN: usize = 1500;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/records", READERS, show)
}

#[derive(Deserialize)]
struct RecordQuery {
    day: Option<String>,
    #[serde(default)]
    ticket: String,
}

#[derive(Template)]
#[template(path = "line/records.html")]
struct Records<'a> {
    ctx: &'a RequestContext,
    report: BranchReport,
    day: Date,
    typed: &'a str,

    found: Option<Visit>,
}

impl std::ops::Deref for Records<'_> {
    type Target = BranchReport;

    fn deref(&self) -> &BranchReport {
        &self.report
    }
}

impl Records<'_> {
    fn tickets(&self) -> Vec<&Visit> {
        self.past.visits().map(|(_, visit)| visit).filter(|visit| visit.ticket.is_some()).take(TICKETS_SHOWN).collect()
    }

    /// With its date, unless that is the one asked for.
    fn time(&self, moment: impl std::borrow::Borrow<Moment>) -> String {
        let (zone, moment) = (&self.profile.calendar.time_zone, *moment.borrow());
        if zone.local(moment).date() == self.day { zone.clock(moment) } else { self.ctx.say(zone.date_time(moment)) }
    }

    fn what(&self, step: &Recorded<Event>) -> Message {
        let service = |id| self.profile.service_name(self.ctx, id);
        let promised = |message: Message, promise: Promise| {
            message.with("from", self.time(promise.not_before)).with("by", self.time(promise.probably_by))
        };
        match step.event {
            Event::Issued { service: id, promise, .. } | Event::Reserved { service: id, promise, .. } => {
                promised(Message::new("line-story-issued").with("service", service(id)), promise)
            }
            Event::Postponed { promise, .. } => promised(Message::new("line-story-postponed"), promise),
            Event::DayOpened { .. } => Message::new("line-story-carried"),
            Event::CheckedIn { .. } => Message::new("line-story-checked-in"),
            Event::Warned { .. } => Message::new("line-story-warned"),
            Event::SteppedOut { until, .. } => Message::new("line-story-stepped-out").with("time", self.time(until)),
            Event::CameBack { .. } => Message::new("line-story-came-back"),
            Event::GaveUp { .. } => Message::new("line-story-gave-up"),
            Event::ClassChanged { class, .. } => {
                Message::new("line-story-class").with("class", self.ctx.t_of("line-label", class.code()).to_string())
            }
            Event::Reinstated { .. } => Message::new("line-story-reinstated"),
            Event::Called { counter, .. } => Message::new("line-story-called").with("counter", counter),
            Event::CalledOutOfOrder { counter, .. } => {
                let reason = self.reason(step.number);
                Message::new("line-story-out-of-order").with("counter", counter).with("reason", reason)
            }
            Event::CalledAgain { .. } => Message::new("line-story-called-again"),
            Event::Unanswered { .. } => Message::new("line-story-unanswered"),
            Event::NoShow { .. } => Message::new("line-story-no-show"),
            Event::Transferred { service: id, .. } => {
                Message::new("line-story-transferred").with("service", service(id))
            }
            Event::Served { .. } => Message::new("line-story-served"),
            _ => Message::new("line-story-undone"),
        }
    }
}

async fn show(ctx: RequestContext, Query(asked): Query<RecordQuery>) -> HandlerResult {
    let today = BranchProfile::of(&ctx)?.calendar.time_zone.local(ctx.now()).date();
    let day = read_date("day", asked.day.as_deref())?.unwrap_or(today);
    let (report, found) = BranchReport::find(&ctx, day, &asked.ticket).await?;
    ctx.page(&Records { ctx: &ctx, report, day, typed: asked.ticket.trim(), found })
}
