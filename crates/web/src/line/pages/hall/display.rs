//! The wall display.

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::model::Role;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Call, Label, Status, Ticket};
use ventanilla_sheets::words::{Lang, Message};

use crate::http::{Access, HandlerResult, Pace, RequestContext, Routes};
use crate::line::view::{BranchView, html, read, stream};

const VIEWERS: Access = Access::Roles(&[Role::Display, Role::Clerk, Role::Manager]);

const CALLS_SHOWN: usize = 5;
const NUMBERS_SHOWN: usize = 14;

/// A display that was offline still announces the calls of this last while, up to a number that stays bearable.
const STILL_NEWS_SECONDS: i64 = 90;
const CALLS_ANNOUNCED: usize = 12;

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/display", VIEWERS, show).get("/line/{slug}/display/live", VIEWERS, live)
}

#[derive(Template)]
#[template(path = "line/hall/display.html", blocks = ["live"])]
struct Display<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
}

impl Display<'_> {
    /// Each other ticket's latest call, newest first, leaving out those that nobody answered.
    fn earlier_calls(&self) -> Vec<&Call> {
        let (mut shown, current) = (Vec::<&Call>::new(), self.current());
        if current.is_none() && self.view.is_closed() && self.view.why_not_calling().is_some() {
            return shown;
        }
        for call in self.view.branch.calls().iter().rev().filter(|call| self.is_current(call) || self.was_served(call))
        {
            if shown.len() == CALLS_SHOWN {
                break;
            }
            if shown.iter().chain(&current).all(|other| other.ticket != call.ticket) {
                shown.push(call);
            }
        }
        shown
    }

    /// The latest call of a ticket that is still at its counter. After closing, one that a clerk forgot does not count.
    fn current(&self) -> Option<&Call> {
        let is_stale = |call: &Call| {
            self.view.why_not_calling().is_some() && call.at.plus_seconds(STILL_NEWS_SECONDS) < self.view.now
        };
        let latest = self.view.branch.calls().iter().rev().find(|call| self.is_current(call) || self.was_served(call));
        latest.filter(|call| self.is_current(call) && !is_stale(call))
    }

    /// What the large panel says when it has no call.
    fn idle_words(&self) -> (Message, Option<Message>) {
        let view = self.view;
        if let Some(back) = view.back_at(view.branch.services()) {
            return (back, Some(Message::new("line-wall-place-kept")));
        }
        if view.is_closed() && (view.waiting() == 0 || view.why_not_calling().is_some()) {
            let next = view.profile.calendar.day_at(view.hours().ends).map(|next| next.opens);
            let opens = if view.now < view.hours().opens { Some(view.hours().opens) } else { next };
            return (
                Message::new("line-kiosk-closed"),
                opens.map(|at| Message::new("line-calling-from").with("when", view.when(at))),
            );
        }
        (Message::new("line-wall-welcome"), view.why_not_calling().or(Some(Message::new("line-wall-no-calls"))))
    }

    /// The breaks and pauses that the large panel does not already tell of.
    fn pauses(&self) -> Vec<String> {
        let (view, services) = (self.view, self.view.branch.services());
        match view.back_at(services) {
            Some(back) => Vec::from_iter(self.current().map(|_| self.ctx.say(back))),
            None => services
                .chunks(1)
                .filter_map(|one| Some(format!("{}: {}", view.service(one[0].id), self.ctx.say(view.back_at(one)?))))
                .collect(),
        }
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
                .with("number", spelled(call.label))
                .with("counter", call.counter);
            (format!("{}-{}", call.ticket.0, call.at.0), spoken.to_string())
        };
        recent.filter(|call| call.at.plus_seconds(STILL_NEWS_SECONDS) > self.view.now).map(announcement).collect()
    }

    fn away(&self) -> Option<String> {
        numbers(self.view.branch.waiting_tickets().filter(|ticket| ticket.hold(self.view.now).is_some()))
    }

    fn is_day_over(&self) -> bool {
        self.view.now >= self.view.hours().opens && self.view.is_closed() && self.view.why_not_calling().is_some()
    }

    fn at_risk(&self) -> Option<String> {
        numbers(self.view.forecast.at_risk())
    }
}

/// `C 12`, which a voice reads as a letter and a number.
fn spelled(label: Label) -> String {
    label.letters.chars().flat_map(|letter| [letter, ' ']).collect::<String>() + &label.number.to_string()
}

/// For example `12, 15–18`. Someone must be able to find their own, so runs are joined before any is cut.
fn numbers<'a>(tickets: impl Iterator<Item = &'a Ticket>) -> Option<String> {
    let mut numbers: Vec<Label> = tickets.map(|ticket| ticket.label).collect();
    numbers.sort_unstable();
    let runs = numbers.chunk_by(|a, b| a.letters == b.letters && a.number + 1 == b.number).map(|run| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.iter().map(Label::to_string).collect::<Vec<_>>().join(", "),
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
