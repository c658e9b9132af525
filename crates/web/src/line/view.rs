//! Reading a branch for a page. Templates know the view as `view`.

use std::borrow::Borrow;

use askama::Template;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;
use ventanilla_app::line::forecasts;
use ventanilla_app::line::history::Period;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::{AppError, AppResult, Zone};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Branch, Counter, Forecast, Hours, MINUTE, Service, ServiceId, Ticket, TicketId};
use ventanilla_sheets::words::{Message, Phrase};

use crate::http::{HandlerResult, Pace, RequestContext};

/// A branch at one moment, as one visitor sees it.
pub(super) struct BranchView<'a> {
    pub(super) ctx: &'a RequestContext,
    pub(super) branch: &'a Branch,
    pub(super) now: Moment,
    pub(super) profile: &'a BranchProfile,
    pub(super) forecast: Forecast<'a>,
}

/// The dates that a report is asked for.
#[derive(Deserialize)]
pub(super) struct Dates {
    from: Option<String>,
    to: Option<String>,
    /// The last so many, with today.
    days: Option<u16>,
}

impl Dates {
    /// For a page, on which the two may be picked the wrong way round. ISO dates sort as text.
    pub(super) fn in_order(self) -> Self {
        let is_backwards = self.to.as_ref().is_some_and(|to| !to.is_empty()) && self.from > self.to;
        if is_backwards { Self { from: self.to, to: self.from, days: self.days } } else { self }
    }

    pub(super) fn period(&self, ctx: &RequestContext, zone: &Zone, usual_days: u16) -> AppResult<Period> {
        let today = zone.local(ctx.app.store.now()).date();
        let first =
            today.saturating_sub(i64::from(self.days.unwrap_or(usual_days).saturating_sub(1)).days()).to_string();
        let from = self.from.as_deref().or(self.to.is_none().then_some(first.as_str()));
        Period::read(from, self.to.as_deref(), today)
    }
}

/// Writers wait while `see` runs.
pub(super) async fn read<T>(
    ctx: &RequestContext,
    see: impl FnOnce(&BranchView<'_>) -> HandlerResult<T>,
) -> HandlerResult<T> {
    let profile = BranchProfile::of(ctx)?;
    forecasts::read(ctx, |forecast| see(&BranchView::new(ctx, &profile, forecast))).await?
}

/// The stream of a page's live part.
pub(super) fn stream<D>(ctx: &RequestContext, pace: Pace, draw: D) -> HandlerResult
where
    D: Fn(&BranchView<'_>) -> HandlerResult<String> + Copy + Send + Sync + 'static,
{
    ctx.live(ctx.app.branches.watch(ctx.place().id), pace, move |ctx, watch| async move {
        let profile = BranchProfile::of(&ctx)?;
        let simulation = ctx.app.forecasts.current(ctx.place().id, &watch).await?;
        watch
            .read(|branch, now| draw(&BranchView::new(&ctx, &profile, Forecast::reading(branch, now, simulation))))
            .await?
    })
}

pub(super) fn html(part: &impl Template) -> HandlerResult<String> {
    Ok(part.render().map_err(AppError::internal)?)
}

impl<'a> BranchView<'a> {
    fn new(ctx: &'a RequestContext, profile: &'a BranchProfile, forecast: Forecast<'a>) -> Self {
        Self { ctx, branch: forecast.branch(), now: forecast.now(), profile, forecast }
    }

    pub(super) fn ticket(&self, id: TicketId) -> AppResult<&'a Ticket> {
        self.branch.ticket(id).ok_or_else(AppError::not_found)
    }

    pub(super) fn at_counter(&self, counter: &Counter) -> Option<&'a Ticket> {
        self.branch.ticket(counter.ticket?)
    }

    pub(super) fn hours(&self) -> &'a Hours {
        self.branch.hours()
    }

    pub(super) fn zone(&self) -> &Zone {
        &self.profile.calendar.time_zone
    }

    pub(super) fn today(&self) -> Date {
        self.zone().local(self.now).date()
    }

    /// In minutes, for the current day.
    pub(super) fn wait_limit(&self) -> u32 {
        self.profile.wait_limit_at(self.hours().opens)
    }

    /// For example `lunes 4 de marzo`.
    pub(super) fn day(&self, date: impl Borrow<Date>) -> Message {
        let date = date.borrow();
        let weekday = Message::new("line-weekday").with("day", i32::from(date.weekday().to_monday_one_offset()));
        let month = Message::new("month").with("month", i32::from(date.month()));
        Message::new("line-day").with("weekday", weekday).with("day", i32::from(date.day())).with("month", month)
    }

    pub(super) fn offers_appointments(&self) -> bool {
        self.branch.services().iter().any(|service| service.appointments.is_some())
    }

    pub(super) fn clock(&self, moment: impl Borrow<Moment>) -> String {
        self.zone().clock(moment)
    }

    /// The day of a moment, unless that is today.
    pub(super) fn other_day(&self, moment: Moment) -> Option<Message> {
        Some(self.zone().local(moment).date()).filter(|date| *date != self.today()).map(|date| self.day(date))
    }

    /// For example `a las 08:00`, or `el lunes 4 de marzo a las 08:00`.
    pub(super) fn when(&self, moment: Moment) -> Message {
        let at = Message::new("line-at-time").with("time", self.clock(moment));
        self.other_day(moment).map_or(at.clone(), |day| Message::new("line-on-day").with("day", day).with("at", at))
    }

    pub(super) fn class(&self, class: impl Borrow<Class>) -> Phrase {
        self.ctx.t_of("line-label", class.borrow().code())
    }

    pub(super) fn has_services(&self) -> bool {
        self.branch.services().len() > 1
    }

    pub(super) fn service(&self, id: impl Borrow<ServiceId>) -> String {
        self.profile.service_name(self.ctx, *id.borrow())
    }

    /// For example `Caja, Pensiones`.
    pub(super) fn services_of(&self, counter: impl Borrow<u16>) -> String {
        let names: Vec<String> = self.branch.services_of(*counter.borrow()).map(|it| self.service(it.id)).collect();
        if names.is_empty() { self.ctx.t("line-serves-nothing").to_string() } else { names.join(", ") }
    }

    /// The services that no open counter serves, while the branch is open. With one service, the counters say so.
    pub(super) fn unstaffed(&self) -> Vec<&'a Service> {
        let is_open = self.hours().next_open(self.now) == self.now && self.now < self.hours().closes;
        let is_unstaffed =
            |it: &&Service| it.counters.is_empty() || self.has_services() && is_open && !self.branch.is_staffed(it);
        self.branch.services().iter().filter(is_unstaffed).collect()
    }

    /// `Volvemos a las 13:00`, during a break or while every counter of these services is on an announced pause.
    pub(super) fn back_at(&self, services: &[Service]) -> Option<Message> {
        Some(Message::new("line-back-at").with("time", self.clock(self.branch.resumes_at(services, self.now)?)))
    }

    pub(super) fn other_clerk_at(&self, counter: impl Borrow<u16>) -> Option<String> {
        self.ctx.server.presence.other_at(self.ctx, *counter.borrow(), self.now)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.now < self.hours().issues_from || self.now >= self.hours().last_closing()
    }

    /// For an ordinary ticket taken now, in minutes.
    pub(super) fn wait_now(&self, service: impl Borrow<ServiceId>) -> Option<i64> {
        let promise =
            self.forecast.offer(*service.borrow(), Class::Ordinary).filter(|_| self.why_not_issuing().is_none())?;
        Some((promise.expected.0 - self.now.0 + MINUTE / 2) / MINUTE)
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
        } else if self.now >= hours.last_closing() {
            Some(Message::new("line-refusal-closed"))
        } else {
            self.branch.is_issuing_stopped().then(|| Message::new("line-issuing-stopped"))
        }
    }

    /// Why counters call nobody just now, if they do not.
    pub(super) fn why_not_calling(&self) -> Option<Message> {
        if self.now < self.hours().opens {
            Some(Message::new("line-calling-from").with("when", self.when(self.hours().opens)))
        } else if let Some(closure) = self.hours().break_at(self.now) {
            Some(Message::new("line-on-break").with("time", self.clock(closure.until)))
        } else {
            let is_calling = self.branch.services().iter().any(|service| self.branch.is_calling_for(service, self.now));
            (!is_calling).then(|| Message::new("line-calling-over"))
        }
    }
}
