//! Any ticket of any day, and its story.

use askama::Template;
use jiff::civil::Date;
use serde::Deserialize;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::reports::history::read_date;
use ventanilla_app::line::reports::report::BranchReport;
use ventanilla_app::model::{Desk, Recorded};
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Event, Promise, Visit};
use ventanilla_sheets::words::Message;

use super::chart::minutes;
use crate::http::{DataTable, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow, cell};
use crate::line::{READERS, paths};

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
    /// The day's tickets, the longest wait first.
    fn table(&self) -> DataTable<'_> {
        let mut visits =
            Vec::from_iter(self.past.visits().map(|(_, visit)| visit).filter(|visit| visit.ticket.is_some()));
        visits.sort_by_key(|visit| std::cmp::Reverse(visit.wait));
        let time = |moment: Moment| TableCell::moment(moment, self.time(moment));
        let row = |visit: &Visit| {
            TableRow::new([
                TableCell::text(visit.label).link(paths::record(self.ctx, self.day, visit.label)),
                TableCell::text(self.profile.service_name(self.ctx, visit.service)),
                time(visit.arrived),
                visit.called.map_or_else(TableCell::blank, time),
                cell(visit.wait.map(|wait| Decimal::from(minutes(wait)))),
                cell(visit.counter.map(u32::from)),
                TableCell::text(self.ctx.t_of("line-outcome", visit.outcome.code())),
            ])
        };
        let table = DataTable::new(
            self.ctx,
            "line-tickets-title",
            [
                Heading::text("line-by-ticket"),
                Heading::text("line-by-service").minor(),
                Heading::text("line-by-arrived"),
                Heading::text("line-by-called").minor(),
                Heading::number("line-by-wait"),
                Heading::number("line-by-counter").minor(),
                Heading::text("line-by-outcome"),
            ],
        );
        table.when_empty("line-no-tickets").rows(visits.into_iter().map(row))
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
            Event::Retimed { promise: Some(promise), .. } => promised(Message::new("line-story-postponed"), promise),
            Event::Retimed { not_before, .. } => Message::new("line-story-retimed").with("from", self.time(not_before)),
            Event::Joined { given, .. } => Message::new("line-story-joined")
                .with("service", service(given.service))
                .with("time", self.time(given.arrived)),
            Event::CalledAloud { call, .. } => {
                Message::new("line-story-aloud").with("counter", call.counter).with("time", self.time(call.called))
            }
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
