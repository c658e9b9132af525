//! A branch's past days, read back from its ledger.

use std::collections::HashMap;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;
use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::live::{Branch, Day, Event, History, Label, Outage, Status, Ticket, TicketId, Visit};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::ClockTime;
use ventanilla_store::ledger::Recorded;
use ventanilla_store::{AccountId, Actor};

use crate::line::profile::BranchProfile;
use crate::{AppError, AppResult, Context, Zone};

/// The kind of note that says why a ticket was called out of order. Its item is the number of that event, since one
/// ticket can be the subject of several.
pub const REASON: &str = "call-reason";

const EVENTS_A_PAGE: i64 = 1000;
/// Bounds the memory that one report takes.
const MAX_DAYS: i32 = 731;

/// A call out of order.
pub struct Exception {
    pub event: i64,
    pub at: Moment,
    pub actor: Actor,
    pub label: Label,
    pub counter: u16,
}

#[derive(Default)]
pub struct Past {
    pub days: Vec<(Date, Day)>,
    pub exceptions: Vec<Exception>,
    /// Who made each ticket's last call.
    clerks: HashMap<TicketId, AccountId>,
    /// The events of the ticket that was followed.
    pub story: Vec<Recorded<Event>>,
    pub followed: Option<Visit>,
}

impl Past {
    pub fn visits(&self) -> impl Iterator<Item = (Date, &Visit)> {
        self.days.iter().flat_map(|(date, day)| day.visits.iter().map(|visit| (*date, visit)))
    }

    pub fn outages(&self) -> impl Iterator<Item = &Outage> {
        self.days.iter().flat_map(|(_, day)| &day.outages)
    }

    /// Who served someone, if anyone did.
    pub fn clerk(&self, visit: &Visit) -> Option<AccountId> {
        self.clerks.get(&visit.called.and(visit.ticket)?).copied()
    }
}

/// Dates at a branch, with both ends included.
#[derive(Clone, Copy)]
pub struct Period {
    pub from: Date,
    pub to: Date,
}

/// The dates that a report is asked for.
#[derive(Default, Deserialize)]
pub struct DateRange {
    from: Option<String>,
    to: Option<String>,
    /// The last so many, with today.
    days: Option<u16>,
}

impl DateRange {
    /// For a page, on which the two may be picked the wrong way round. ISO dates sort as text.
    pub fn in_order(self) -> Self {
        let is_backwards = self.to.as_ref().is_some_and(|to| !to.is_empty()) && self.from > self.to;
        if is_backwards { Self { from: self.to, to: self.from, days: self.days } } else { self }
    }

    /// With no end it lasts until today, and with no start it is one day.
    pub fn period(&self, ctx: &Context, zone: &Zone, usual_days: u16) -> AppResult<Period> {
        let today = zone.local(ctx.now()).date();
        let first = today.saturating_sub(i64::from(self.days.unwrap_or(usual_days).saturating_sub(1)).days());
        let (from, to) = (read_date("from", self.from.as_deref())?, read_date("to", self.to.as_deref())?);
        let from = from.or((self.from.is_none() && self.to.is_none()).then_some(first));
        let to = to.unwrap_or(from.map_or(today, |from| from.max(today)));
        let from = from.unwrap_or(to);
        if !(0..MAX_DAYS).contains(&(to - from).get_days()) {
            return Err(AppError::field("to", Message::new("line-period-wrong").with("max", MAX_DAYS)));
        }
        Ok(Period { from, to })
    }
}

/// A date, unless the field is blank.
pub fn read_date(field: &str, typed: Option<&str>) -> AppResult<Option<Date>> {
    let typed = typed.map(str::trim).filter(|typed| !typed.is_empty());
    typed
        .map(|typed| ventanilla_sheets::written::date(typed).map_err(|fault| AppError::field(field, fault)))
        .transpose()
}

/// The number of the event after which the day that was current at `moment` starts, or else the earlier one on which `ticket` was issued.
async fn before_day_at(ctx: &Context, moment: Moment, ticket: Option<TicketId>) -> AppResult<i64> {
    let (ledger, place) = (&ctx.app.branches, ctx.place().id);
    let (mut end, mut later) = (0, ledger.last_number(place).await?);
    while end < later {
        let middle = end.midpoint(later);
        let is_before = ledger.history(place, middle, 1).await?.first().is_some_and(|event| event.at < moment);
        if is_before { end = middle + 1 } else { later = middle }
    }
    let is_start = |event: &Event| matches!(event, Event::DayOpened { last_ticket, .. } if ticket.is_none_or(|it| *last_ticket < it));
    while end > 0 {
        let after = (end - EVENTS_A_PAGE).max(0);
        let page = ledger.history(place, after, end - after).await?;
        if let Some(opening) = page.iter().rfind(|it| is_start(&it.event)) {
            return Ok(opening.number - 1);
        }
        end = after;
    }
    Ok(0)
}

/// The ticket that had a label on a date: one of that day's, one that was carried into it, or one given for later.
pub(super) async fn ticket_labelled(ctx: &Context, date: Date, label: &str) -> AppResult<Option<TicketId>> {
    let calendar = BranchProfile::of(ctx)?.calendar;
    let [Some(starts), Some(ends)] =
        [ClockTime::DAY_STARTS, ClockTime::DAY_ENDS].map(|time| calendar.moment(date, time))
    else {
        return Ok(None);
    };
    let (mut after, mut branch) = (before_day_at(ctx, starts, None).await?, Branch::default());
    'reading: loop {
        let page = ctx.app.branches.history(ctx.place().id, after, EVENTS_A_PAGE).await?;
        let Some(last) = page.last() else { break };
        after = last.number;
        for Recorded { at, event, .. } in page {
            if Branch::starts_afresh(&event) && (branch.hours().ends > starts || at >= ends) {
                break 'reading;
            }
            branch.apply(&event, at);
        }
    }
    let is_there =
        |ticket: &&Ticket| branch.hours().ends > starts || ticket.status == Status::Reserved || ticket.keeps_place();
    Ok(branch.ticket_labelled(label).filter(is_there).map(|ticket| ticket.id))
}

/// The days of a period, or else all, and the story of the ticket that is `followed`. Reading goes on past the period
/// for as long as someone who came in it is still owed a place.
pub async fn read(ctx: &Context, period: Option<Period>, followed: Option<TicketId>) -> AppResult<Past> {
    let calendar = BranchProfile::of(ctx)?.calendar;
    let Period { from, to } = period.unwrap_or(Period { from: Date::MIN, to: Date::MAX });
    let date_of = |moment| calendar.time_zone.local(moment).date();

    let eve = calendar.moment(from, ClockTime::DAY_STARTS).unwrap_or(Moment(i64::MIN));
    let mut after = before_day_at(ctx, eve, followed).await?;
    let is_followed = |history: &History| followed.is_some_and(|ticket| history.branch().ticket(ticket).is_some());

    let (mut history, mut past, mut days_wanted) = (History::default(), Past::default(), 0);
    let mut callers = HashMap::new();
    'reading: loop {
        let page = ctx.app.branches.history(ctx.place().id, after, EVENTS_A_PAGE).await?;
        let Some(last) = page.last() else { break };
        after = last.number;
        for recorded in page {
            let Recorded { number, at, actor, ref event } = recorded;
            history.apply(event, at);
            match *event {
                Event::DayOpened { ref hours, .. } if date_of(hours.opens) <= to => days_wanted += 1,
                Event::DayOpened { .. } if !history.is_unfinished(days_wanted) && !is_followed(&history) => {
                    break 'reading;
                }
                Event::CalledOutOfOrder { ticket, counter } if (from..=to).contains(&date_of(at)) => {
                    let label = history.branch().ticket(ticket).map(|ticket| ticket.label).unwrap_or_default();
                    past.exceptions.push(Exception { event: number, at, actor, label, counter });
                }
                _ => {}
            }
            match (event, actor) {
                (Event::Called { ticket, .. } | Event::CalledOutOfOrder { ticket, .. }, Actor::Account(clerk)) => {
                    past.clerks.insert(*ticket, clerk);
                }
                // A call that came before its ticket is recorded again when the kiosk reports.
                (Event::CalledAloud { ticket, call }, Actor::Account(reporter)) => {
                    let clerk = *callers.entry((call.number, call.counter, call.called)).or_insert(reporter);
                    let is_kept =
                        |id: &TicketId| history.branch().ticket(*id).is_some_and(|it| it.counter == Some(call.counter));
                    past.clerks.extend(ticket.filter(is_kept).map(|ticket| (ticket, clerk)));
                }
                _ => {}
            }
            if followed.is_some_and(|ticket| event.concerns(ticket)) {
                past.story.push(recorded);
            }
        }
    }
    let reserved = followed.and_then(|ticket| history.branch().ticket(ticket)).map(Visit::from);
    let days = history.days();
    let joined = days.iter().flat_map(|day| &day.visits).find(|visit| followed.is_some() && visit.ticket == followed);
    past.followed = joined.copied().or(reserved);
    let days = days.into_iter().map(|day| (date_of(day.hours.opens), day));
    Ok(Past { days: days.filter(|(date, _)| (from..=to).contains(date)).collect(), ..past })
}
