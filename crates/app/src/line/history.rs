//! A branch's past days, read back from its ledger.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::live::{Branch, Day, Event, History, Label};
use ventanilla_store::Actor;

use crate::{AppResult, Context};

/// The kind of note that says why a ticket was called out of order. Its item is the number of that event, since one
/// ticket can be the subject of several.
pub const REASON: &str = "call-reason";

const EVENTS_A_PAGE: i64 = 1000;

/// A call out of order.
pub struct Exception {
    pub event: i64,
    pub at: Moment,
    pub actor: Actor,
    pub label: Label,
    pub counter: u16,
}

pub struct Past {
    pub days: Vec<Day>,
    pub exceptions: Vec<Exception>,
}

/// The number of the event after which the last `days` open days start.
pub async fn before_last(ctx: &Context, days: usize) -> AppResult<i64> {
    let (ledger, place) = (&ctx.app.branches, ctx.place().id);
    let (mut end, mut openings) = (ledger.last_number(place).await?, Vec::new());
    while end > 0 && openings.len() < days {
        let after = (end - EVENTS_A_PAGE).max(0);
        let page = ledger.history(place, after, end - after).await?;
        openings.extend(page.iter().rev().filter(|it| Branch::starts_afresh(&it.event)).map(|it| it.number));
        end = after;
    }
    Ok(openings.get(days.saturating_sub(1)).map_or(0, |opening| opening - 1))
}

/// The days that start after event number `after`.
pub async fn since(ctx: &Context, mut after: i64) -> AppResult<Past> {
    let (mut history, mut exceptions) = (History::default(), Vec::new());
    loop {
        let page = ctx.app.branches.history(ctx.place().id, after, EVENTS_A_PAGE).await?;
        let Some(last) = page.last() else { break };
        after = last.number;
        for recorded in page {
            if let Event::CalledOutOfOrder { ticket, counter } = recorded.event
                && let Some(label) = history.branch().ticket(ticket).map(|ticket| ticket.label)
            {
                let (event, at, actor) = (recorded.number, recorded.at, recorded.actor);
                exceptions.push(Exception { event, at, actor, label, counter });
            }
            history.apply(&recorded.event, recorded.at);
        }
    }
    Ok(Past { days: history.days(), exceptions })
}
