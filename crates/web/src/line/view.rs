//! Reading a branch for a page. Templates know the view as `view`.

use std::borrow::Borrow;

use askama::Template;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::{AppError, AppResult, Zone};
use ventanilla_files::words::{Message, Phrase};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Branch, Counter, Forecast, Hours, MINUTE, Ticket, TicketId};

use crate::http::{HandlerResult, Pace, RequestContext};

/// A branch at one moment, as one visitor sees it.
pub(super) struct BranchView<'a> {
    pub(super) ctx: &'a RequestContext,
    pub(super) branch: &'a Branch,
    pub(super) now: Moment,
    pub(super) profile: &'a BranchProfile,
    pub(super) forecast: Forecast<'a>,
}

/// Writers wait while `see` runs.
pub(super) async fn read<T>(
    ctx: &RequestContext,
    see: impl FnOnce(&BranchView<'_>) -> HandlerResult<T>,
) -> HandlerResult<T> {
    let profile = BranchProfile::of(ctx)?;
    ctx.app.branches.read(ctx.place().id, |branch, now| see(&BranchView::new(ctx, &profile, branch, now))).await?
}

/// The stream of a page's live part.
pub(super) fn stream<D>(ctx: &RequestContext, pace: Pace, draw: D) -> HandlerResult
where
    D: Fn(&BranchView<'_>) -> HandlerResult<String> + Copy + Send + Sync + 'static,
{
    ctx.live(ctx.app.branches.watch(ctx.place().id), pace, move |ctx, watch| async move {
        let profile = BranchProfile::of(&ctx)?;
        watch.read(|branch, now| draw(&BranchView::new(&ctx, &profile, branch, now))).await?
    })
}

pub(super) fn html(part: &impl Template) -> HandlerResult<String> {
    Ok(part.render().map_err(AppError::internal)?)
}

impl<'a> BranchView<'a> {
    fn new(ctx: &'a RequestContext, profile: &'a BranchProfile, branch: &'a Branch, now: Moment) -> Self {
        Self { ctx, branch, now, profile, forecast: Forecast::new(branch, now) }
    }

    pub(super) fn ticket(&self, id: TicketId) -> AppResult<&'a Ticket> {
        self.branch.ticket(id).ok_or_else(AppError::not_found)
    }

    pub(super) fn at_counter(&self, counter: &Counter) -> Option<&'a Ticket> {
        self.branch.ticket(counter.ticket?)
    }

    pub(super) fn hours(&self) -> Hours {
        self.branch.hours()
    }

    pub(super) fn zone(&self) -> &Zone {
        &self.profile.calendar.time_zone
    }

    pub(super) fn clock(&self, moment: impl Borrow<Moment>) -> String {
        self.zone().clock(moment)
    }

    /// For example `lunes 4 de marzo`, unless that is today.
    pub(super) fn other_day(&self, moment: Moment) -> Option<Message> {
        let date = self.zone().local(moment).date();
        let weekday = Message::new("line-weekday").with("day", i32::from(date.weekday().to_monday_one_offset()));
        let month = Message::new("month").with("month", i32::from(date.month()));
        let day = Message::new("line-day").with("weekday", weekday).with("day", i32::from(date.day()));
        (date != self.zone().local(self.now).date()).then(|| day.with("month", month))
    }

    /// For example `a las 08:00`, or `el lunes 4 de marzo a las 08:00`.
    pub(super) fn when(&self, moment: Moment) -> Message {
        let at = Message::new("line-at-time").with("time", self.clock(moment));
        self.other_day(moment).map_or(at.clone(), |day| Message::new("line-on-day").with("day", day).with("at", at))
    }

    pub(super) fn class(&self, class: impl Borrow<Class>) -> Phrase {
        self.ctx.t_of("line-label", class.borrow().code())
    }

    pub(super) fn minutes_since(&self, moment: impl Borrow<Moment>) -> i64 {
        (self.now.0 - moment.borrow().0).max(0) / MINUTE
    }

    pub(super) fn waiting(&self) -> usize {
        let waiting = self.branch.waiting();
        waiting.senior + waiting.ordinary
    }

    /// Why no ticket is issued just now, if none is.
    pub(super) fn why_not_issuing(&self) -> Option<Message> {
        let hours = self.hours();
        if self.now < hours.issues_from {
            Some(Message::new("line-issuing-from").with("when", self.when(hours.issues_from)))
        } else if self.now >= hours.closes {
            Some(Message::new("line-refusal-closed"))
        } else {
            self.branch.is_issuing_stopped().then(|| Message::new("line-issuing-stopped"))
        }
    }

    /// Why counters call nobody just now, if they do not.
    pub(super) fn why_not_calling(&self) -> Option<Message> {
        if self.now < self.hours().opens {
            Some(Message::new("line-calling-from").with("when", self.when(self.hours().opens)))
        } else {
            (!self.branch.is_calling(self.now)).then(|| Message::new("line-calling-over"))
        }
    }
}
