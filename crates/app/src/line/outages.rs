//! Taking in what a kiosk or a counter did while it could not reach the server.
//!
//! A screen keeps time by the server's clock as it last heard it, so its own may be wrong. It repeats a report until it
//! has an answer, and nothing in a report is refused, since the screen could not mend it.

use serde::Deserialize;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{CallAloud, Command, Label, Letters, OLDEST_REPORT, OfflineTicket, Outage, Stamp};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::{details, places};

use super::now::BranchNow;
use super::services::by_code;
use super::writer::write;
use crate::people::screens::Screen;
use crate::{AppError, AppResult, Context, Zone};

/// The kind of detail that says that a ticket has joined the line. Its item is the stamp.
const JOINED: &str = "joined";
/// The kind of detail that counts the series that were handed out.
const SERIES: &str = "series";
/// A series is a thousand numbers. The first ones are the nine thousands, the eight thousands and so on.
const SHORT_SERIES: u32 = 6;
const SERIES_IN_ALL: u32 = 990;
/// A shorter outage in which no ticket was given, such as a restart, is not recorded.
const HICCUP_SECONDS: i64 = 60;
/// A screen that has not tried the server for this long was turned off, and did not see the outage end.
const UNWATCHED_SECONDS: i64 = 10 * 60;
/// For how many open days a kiosk knows the hours.
const DAYS_KNOWN: usize = 7;

#[derive(Deserialize)]
pub struct KioskReport {
    since: Moment,
    /// When the server last failed to answer.
    until: Option<Moment>,
    tickets: Vec<GivenTicket>,
}

#[derive(Deserialize)]
struct GivenTicket {
    /// Tells this press from every other.
    press: String,
    number: u32,
    service: String,
    class: Class,
    at: Moment,
}

#[derive(Deserialize)]
pub struct CounterReport {
    /// `None` if the clerk did nothing, as when a computer was merely off the network.
    since: Option<Moment>,
    until: Option<Moment>,
    notes: Vec<Note>,
}

#[derive(Deserialize)]
struct Note {
    #[serde(default)]
    letters: Letters,
    number: u32,
    /// `None` if they did not come.
    called: Option<Moment>,
    ended: Option<Moment>,
}

pub(super) fn stamp(ctx: &Context, press: &str, service: &str, class: Class) -> Stamp {
    Stamp(ctx.app.signer.number("press", ctx.place().id, &format!("{press}/{service}/{}", class.code())).cast_signed())
}

/// The number after which a new kiosk counts the tickets that it gives by itself.
pub async fn claim_series(ctx: &Context) -> AppResult<u32> {
    let (place, mut tx) = (ctx.place().id, ctx.app.store.begin().await?);
    places::lock(&mut tx, place).await?;
    let taken: u32 = details::get(&mut tx, place, SERIES, 0).await?.unwrap_or(0);
    details::put(&mut tx, place, (SERIES, 0), None, &((taken + 1) % SERIES_IN_ALL)).await?;
    tx.commit().await?;
    Ok(1000 * if taken < SHORT_SERIES { 9 - taken } else { 10 + taken - SHORT_SERIES })
}

fn ended(from: Moment, last_failure: Option<Moment>, now: Moment) -> Outage {
    Outage { from, until: last_failure.filter(|at| *at < now.plus_seconds(-UNWATCHED_SECONDS)).unwrap_or(now) }
}

pub async fn report_kiosk(ctx: &Context, report: KioskReport) -> AppResult<()> {
    let stamps = Vec::from_iter(report.tickets.iter().map(|it| stamp(ctx, &it.press, &it.service, it.class)));
    // The branch remembers only today's, and a report may be repeated tomorrow.
    let joined =
        details::many::<()>(&ctx.app.store, ctx.place().id, JOINED, stamps.iter().map(|it| it.0).collect()).await?;
    write(ctx, ctx.write_ctx(), move |tx, _| {
        let outage = ended(report.since, report.until, tx.now());
        if !report.tickets.is_empty() || outage.until.0.saturating_sub(outage.from.0) >= HICCUP_SECONDS * 1000 {
            tx.decide(Command::EndOutage(outage))?;
        }
        for (given, stamp) in report.tickets.into_iter().zip(stamps) {
            let service = by_code(tx.state(), Some(&given.service)).unwrap_or(tx.state().first_service());
            let ticket = OfflineTicket { stamp, number: given.number, service, class: given.class, arrived: given.at };
            if is_recent(given.at, tx.now())
                && !joined.contains_key(&stamp.0)
                && tx.decide(Command::Join(ticket)).is_ok()
            {
                tx.put_detail(JOINED, stamp.0, None, &());
            }
        }
        Ok(())
    })
    .await
}

pub async fn report_counter(ctx: &Context, counter: u16, report: CounterReport) -> AppResult<()> {
    write(ctx, ctx.write_ctx(), move |tx, _| {
        let now = tx.now();
        let command = |Note { letters, number, called, ended }| match called {
            Some(called) => is_recent(called, now).then_some(Command::CallAloud(CallAloud {
                letters,
                number,
                counter,
                called,
                ended,
            })),
            None => Some(Command::AbsentAloud { counter, number }),
        };
        let outage = report.since.map(|from| Command::EndOutage(ended(from, report.until, now)));
        for command in outage.into_iter().chain(report.notes.into_iter().filter_map(command)) {
            let _ = tx.decide(command);
        }
        Ok(())
    })
    .await
}

/// The number in what was typed, if it is of a kiosk's own series.
pub fn number_given_offline(typed: &str) -> Option<u32> {
    Label::number_in(typed).filter(|number| *number > 1000 * (10 - SHORT_SERIES))
}

/// A counter that is online has just served someone whose kiosk is not.
pub async fn note_served(ctx: &Context, counter: u16, typed: &str) -> AppResult<()> {
    let number = number_given_offline(typed).ok_or_else(|| AppError::invalid(Message::new("field-invalid")))?;
    let (letters, now) = (typed.to_uppercase().into(), Some(ctx.now()));
    let notes = vec![Note { letters, number, called: now, ended: now }];
    report_counter(ctx, counter, CounterReport { since: None, until: None, notes }).await
}

fn is_recent(moment: Moment, now: Moment) -> bool {
    moment.0 > now.0 - OLDEST_REPORT
}

impl BranchNow<'_> {
    /// From when until when a kiosk that is cut off may give tickets, on this day and the next ones.
    pub fn issuing_spans(&self) -> Vec<[Moment; 2]> {
        let days = std::iter::successors(Some(self.hours().clone()), |day| self.profile.calendar.day_at(day.ends));
        let days = days.take(DAYS_KNOWN).skip(self.branch.is_issuing_stopped().into());
        days.map(|day| [day.issues_from, day.last_closing()]).collect()
    }

    /// That one of these screens is a kiosk that worked today, and may now be giving tickets by itself.
    pub fn silent_kiosk(&self, screens: &[Screen]) -> Option<Message> {
        let silent = screens.iter().filter(|it| it.role == Role::Kiosk && it.is_silent(self.now) && !self.is_closed());
        let seen = silent.filter_map(|it| it.last_seen).max().filter(|seen| *seen >= self.hours().issues_from)?;
        Some(Message::new("line-kiosk-silent").with("time", self.clock(seen)))
    }

    /// What staff should know of the calls that were noted in today's outages, at one counter or at all.
    pub fn outage_doubts(&self, counter: Option<u16>) -> Vec<Message> {
        let (outages, is_wanted) = (self.branch.outages(), |number: u16| counter.is_none_or(|own| own == number));
        let clashes = outages.clashes.iter().filter(|it| is_wanted(it.kept) || is_wanted(it.other)).filter_map(|it| {
            let label = self.branch.ticket(it.ticket)?.label.to_string();
            Some(Message::new("line-outage-clash").with("number", label).with("kept", it.kept).with("other", it.other))
        });
        let unmatched =
            outages.unmatched.iter().filter(|it| is_wanted(it.counter) && it.called >= self.hours().starts());
        let unmatched = unmatched.map(|it| {
            Message::new("line-outage-unmatched")
                .with("number", Label { letters: it.letters, number: it.number }.to_string())
                .with("counter", it.counter)
        });
        clashes.chain(unmatched).collect()
    }
}

/// What a report says of an outage.
pub fn describe(zone: &Zone, outage: &Outage) -> Message {
    let span = Message::new("line-outage-span").with("day", zone.date(outage.from));
    span.with("from", zone.clock(outage.from)).with("until", zone.clock(outage.until))
}
