//! Any ticket of any day, and its story.

use std::collections::HashMap;

use askama::Template;
use jiff::civil::Date;
use serde::Deserialize;
use ventanilla_app::line::history::{self, Past, Period, REASON, read_date};
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Event, Label, Promise, TicketId, Visit};
use ventanilla_sheets::words::Message;
use ventanilla_store::ledger::Recorded;
use ventanilla_store::places::Desk;
use ventanilla_store::{AccountId, Actor, accounts, details};

use super::chart::minutes;
use crate::http::{HandlerResult, Query, RequestContext, Routes};
use crate::line::{READERS, paths};

/// A day's list stops here; any ticket can still be looked up.
const TICKETS_SHOWN: usize = 1500;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/records", READERS, show)
}

#[derive(Deserialize)]
struct Asked {
    day: Option<String>,
    #[serde(default)]
    ticket: String,
}

#[derive(Template)]
#[template(path = "line/records.html")]
struct Records<'a> {
    ctx: &'a RequestContext,
    profile: BranchProfile,
    day: Date,
    typed: &'a str,
    past: Past,
    found: Option<Visit>,
    reasons: HashMap<i64, String>,
    names: HashMap<AccountId, String>,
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

    fn who(&self, step: &Recorded<Event>) -> &str {
        let Actor::Account(account) = step.actor else { return "" };
        self.names.get(&account).map_or("", String::as_str)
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
                let reason = self.reasons.get(&step.number).map_or("", String::as_str);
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

/// The ticket that had this number on that day. One that was carried into it came on one of the days before.
async fn find(ctx: &RequestContext, day: Date, past: &Past, number: u32) -> HandlerResult<Option<(Date, TicketId)>> {
    let numbered = |past: &Past, is_it: &dyn Fn(&Visit) -> bool| {
        past.visits()
            .filter(|(_, visit)| visit.label.number == number && is_it(visit))
            .filter_map(|(date, visit)| Some((date, visit.ticket?)))
            .last()
    };
    if let Some(found) = numbered(past, &|_| true) {
        return Ok(Some(found));
    }
    let Some(opens) = past.days.first().map(|(_, day)| day.hours.opens) else { return Ok(None) };
    let before = Period { from: day.saturating_sub(jiff::Span::new().days(14)), to: day };
    Ok(numbered(&history::read(ctx, Some(before), None).await?, &|visit| {
        visit.is_waiting() || visit.ended.max(visit.called) >= Some(opens)
    }))
}

async fn show(ctx: RequestContext, Query(asked): Query<Asked>) -> HandlerResult {
    let (profile, store) = (BranchProfile::of(&ctx)?, &ctx.app.store);
    let day = read_date("day", asked.day.as_deref())?.unwrap_or(profile.calendar.time_zone.local(store.now()).date());
    let mut past = history::read(&ctx, Some(Period { from: day, to: day }), None).await?;
    let mut found = None;
    if let Some(number) = Label::number_in(&asked.ticket)
        && let Some((came, ticket)) = find(&ctx, day, &past, number).await?
    {
        past = history::read(&ctx, Some(Period { from: came, to: came }), Some(ticket)).await?;
        found = past.visits().map(|(_, visit)| *visit).find(|visit| visit.ticket == Some(ticket));
    }
    let reasons =
        details::many(store, ctx.place().id, REASON, past.story.iter().map(|step| step.number).collect()).await?;
    let names = accounts::names(store).await?;
    ctx.page(&Records { ctx: &ctx, profile, day, typed: asked.ticket.trim(), past, found, reasons, names })
}
