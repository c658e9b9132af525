//! A branch's past days, read back from its ledger.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::live::{Branch, Event};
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
    pub number: u32,
    pub counter: u16,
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

/// Hands over each day that starts after event number `after`, as it stood at its end or stands now.
pub async fn each_day(
    ctx: &Context,
    mut after: i64,
    mut take: impl FnMut(&Branch) -> AppResult<()>,
) -> AppResult<Vec<Exception>> {
    let (mut day, mut exceptions) = (Branch::default(), Vec::new());
    loop {
        let page = ctx.app.branches.history(ctx.place().id, after, EVENTS_A_PAGE).await?;
        let Some(last) = page.last() else { break };
        after = last.number;
        for recorded in page {
            if Branch::starts_afresh(&recorded.event) {
                take(&day)?;
            }
            if let Event::CalledOutOfOrder { ticket, counter } = recorded.event
                && let Some(number) = day.ticket(ticket).map(|ticket| ticket.number)
            {
                let (event, at, actor) = (recorded.number, recorded.at, recorded.actor);
                exceptions.push(Exception { event, at, actor, number, counter });
            }
            day.apply(&recorded.event, recorded.at);
        }
    }
    take(&day)?;
    Ok(exceptions)
}
