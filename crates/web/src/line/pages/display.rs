//! The wall display.

use askama::Template;
use ventanilla_files::words::Lang;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Call, Status, Ticket};
use ventanilla_store::accounts::Role;
use ventanilla_store::places::Desk;

use crate::http::{Access, HandlerResult, Pace, RequestContext, Routes};
use crate::line::view::{BranchView, html, read, stream};

const VIEWERS: Access = Access::Roles(&[Role::Display, Role::Clerk, Role::Manager]);

const CALLS_SHOWN: usize = 6;
const NUMBERS_SHOWN: usize = 14;

/// A display that was offline still announces the calls of this last while, up to a number that stays bearable.
const STILL_NEWS_SECONDS: i64 = 90;
const CALLS_ANNOUNCED: usize = 12;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/display", VIEWERS, show).get("/line/{slug}/display/live", VIEWERS, live)
}

#[derive(Template)]
#[template(path = "line/display.html", blocks = ["live"])]
struct Display<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
}

impl Display<'_> {
    /// Each ticket's latest call, newest first, leaving out those that nobody answered.
    fn calls(&self) -> Vec<&Call> {
        let mut shown: Vec<&Call> = Vec::new();
        for call in self.view.branch.calls().iter().rev().filter(|call| self.is_current(call) || self.was_served(call))
        {
            if shown.len() == CALLS_SHOWN {
                break;
            }
            if shown.iter().all(|other| other.ticket != call.ticket) {
                shown.push(call);
            }
        }
        shown
    }

    fn status(&self, call: &Call) -> Option<Status> {
        self.view.branch.ticket(call.ticket).map(|ticket| ticket.status)
    }

    fn is_current(&self, call: &Call) -> bool {
        self.status(call) == Some(Status::AtCounter(call.counter))
    }

    fn was_served(&self, call: &Call) -> bool {
        self.status(call) == Some(Status::Served)
    }

    /// A key and the Spanish to speak for each recent call, oldest first.
    fn announcements(&self) -> Vec<(String, String)> {
        let calls = self.view.branch.calls();
        let recent = calls[calls.len().saturating_sub(CALLS_ANNOUNCED)..].iter();
        let announcement = |call: &Call| {
            let spoken = ventanilla_app::words(Lang::Es)
                .t("line-spoken")
                .with("number", call.number)
                .with("counter", call.counter);
            (format!("{}-{}", call.ticket.0, call.at.0), spoken.to_string())
        };
        recent.filter(|call| call.at.plus_seconds(STILL_NEWS_SECONDS) > self.view.now).map(announcement).collect()
    }

    fn away(&self) -> Option<String> {
        let waiting = Class::ALL.into_iter().flat_map(|class| self.view.branch.line(class));
        numbers(waiting.filter(|ticket| ticket.hold(self.view.now).is_some()))
    }

    fn at_risk(&self) -> Option<String> {
        numbers(self.view.forecast.at_risk())
    }
}

/// For example `12, 15–18`. Someone must be able to find their own, so runs are joined before any is cut.
fn numbers<'a>(tickets: impl Iterator<Item = &'a Ticket>) -> Option<String> {
    let mut numbers: Vec<u32> = tickets.map(|ticket| ticket.number).collect();
    numbers.sort_unstable();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    });
    let mut runs: Vec<String> = runs.take(NUMBERS_SHOWN + 1).collect();
    if let Some(excess) = runs.get_mut(NUMBERS_SHOWN) {
        "…".clone_into(excess);
    }
    (!runs.is_empty()).then(|| runs.join(", "))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    read(&ctx, |view| ctx.page(&Display { ctx: &ctx, view })).await
}

async fn live(ctx: RequestContext) -> HandlerResult {
    stream(&ctx, Pace::Prompt, |view| html(&Display { ctx: view.ctx, view }.as_live()))
}
