//! A branch at one moment, and what its screens say of it.

use std::borrow::Borrow;

use jiff::civil::Date;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{
    Branch, Counter, Forecast, Hours, MINUTE, Promise, Service, ServiceId, Ticket, TicketId,
};
use ventanilla_sheets::words::{Message, Phrase};

use crate::line::profile::BranchProfile;
use crate::{AppError, AppResult, Context, Zone};

pub struct BranchNow<'a> {
    pub ctx: &'a Context,
    pub branch: &'a Branch,
    pub now: Moment,
    pub profile: &'a BranchProfile,
    pub forecast: Forecast<'a>,
}

impl<'a> BranchNow<'a> {
    pub fn new(ctx: &'a Context, profile: &'a BranchProfile, forecast: Forecast<'a>) -> Self {
        Self { ctx, branch: forecast.branch(), now: forecast.now(), profile, forecast }
    }

    pub fn ticket(&self, id: TicketId) -> AppResult<&'a Ticket> {
        self.branch.ticket(id).ok_or_else(AppError::not_found)
    }

    pub fn at_counter(&self, counter: &Counter) -> Option<&'a Ticket> {
        self.branch.ticket(counter.ticket?)
    }

    pub fn hours(&self) -> &'a Hours {
        self.branch.hours()
    }

    pub fn zone(&self) -> &Zone {
        &self.profile.calendar.time_zone
    }

    pub fn today(&self) -> Date {
        self.zone().local(self.now).date()
    }

    /// In minutes, for the current day.
    pub fn wait_limit(&self) -> u32 {
        self.profile.wait_limit_at(self.hours().opens)
    }

    /// For example `lunes 4 de marzo`.
    pub fn day(&self, date: impl Borrow<Date>) -> Message {
        let date = date.borrow();
        let weekday = Message::new("line-weekday").with("day", i32::from(date.weekday().to_monday_one_offset()));
        let month = Message::new("month").with("month", i32::from(date.month()));
        Message::new("line-day").with("weekday", weekday).with("day", i32::from(date.day())).with("month", month)
    }

    pub fn offers_appointments(&self) -> bool {
        self.branch.services().iter().any(|service| service.appointments.is_some())
    }

    pub fn clock(&self, moment: impl Borrow<Moment>) -> String {
        self.zone().clock(moment)
    }

    /// The day of a moment, unless that is today.
    pub fn other_day(&self, moment: Moment) -> Option<Message> {
        Some(self.zone().local(moment).date()).filter(|date| *date != self.today()).map(|date| self.day(date))
    }

    /// For example `a las 08:00`, or `el lunes 4 de marzo a las 08:00`.
    pub fn when(&self, moment: Moment) -> Message {
        let at = Message::new("line-at-time").with("time", self.clock(moment));
        self.other_day(moment).map_or(at.clone(), |day| Message::new("line-on-day").with("day", day).with("at", at))
    }

    pub fn class(&self, class: impl Borrow<Class>) -> Phrase {
        self.ctx.t_of("line-label", class.borrow().code())
    }

    pub fn has_services(&self) -> bool {
        self.branch.services().len() > 1
    }

    pub fn service(&self, id: impl Borrow<ServiceId>) -> String {
        self.profile.service_name(self.ctx, *id.borrow())
    }

    /// For example `Caja, Pensiones`.
    pub fn services_of(&self, counter: impl Borrow<u16>) -> String {
        let names: Vec<String> = self.branch.services_of(*counter.borrow()).map(|it| self.service(it.id)).collect();
        if names.is_empty() { self.ctx.t("line-serves-nothing").to_string() } else { names.join(", ") }
    }

    /// The services that no open counter serves, while the branch is open. With one service, the counters say so.
    pub fn unstaffed(&self) -> Vec<&'a Service> {
        let is_open = self.hours().next_open(self.now) == self.now && self.now < self.hours().closes;
        let is_unstaffed =
            |it: &&Service| it.counters.is_empty() || self.has_services() && is_open && !self.branch.is_staffed(it);
        self.branch.services().iter().filter(is_unstaffed).collect()
    }

    /// `Volvemos a las 13:00`, during a break or while every counter of these services is on an announced pause.
    pub fn back_at(&self, services: &[Service]) -> Option<Message> {
        Some(Message::new("line-back-at").with("time", self.clock(self.branch.resumes_at(services, self.now)?)))
    }

    pub fn is_closed(&self) -> bool {
        self.now < self.hours().issues_from || self.now >= self.hours().last_closing()
    }

    /// For an ordinary ticket taken now, in minutes.
    pub fn wait_now(&self, service: impl Borrow<ServiceId>) -> Option<i64> {
        let promise =
            self.forecast.offer(*service.borrow(), Class::Ordinary).filter(|_| self.why_not_issuing().is_none())?;
        Some((promise.expected.0 - self.now.0 + MINUTE / 2) / MINUTE)
    }

    /// The wait of an ordinary ticket taken now, rounded as people do. It changes seldom, so a button is not redrawn
    /// under a finger.
    pub fn wait_in_words(&self, service: &Service) -> Message {
        let Some(promise) = self.offer(service, Class::Ordinary) else { return self.why_no_ticket(service) };
        let minutes = (promise.expected.0 - self.now.0).max(0) / MINUTE;
        let wait = match minutes {
            0 => return Message::new("line-kiosk-no-wait"),
            1..=30 => Message::new("line-about-minutes").with("minutes", (minutes + 4) / 5 * 5),
            31..=50 => Message::new("line-about-minutes").with("minutes", (minutes + 9) / 10 * 10),
            51..=70 => Message::new("line-about-an-hour"),
            71..=100 => Message::new("line-about-an-hour-and-a-half"),
            101..=120 => Message::new("line-about-two-hours"),
            _ => return Message::new("line-over-hours").with("hours", (minutes - 1) / 60),
        };
        Message::new(if promise.unsure { "line-kiosk-wait-unsure" } else { "line-kiosk-wait" }).with("wait", wait)
    }

    /// What a ticket taken now would be promised, if one would be issued.
    pub fn offer(&self, service: &Service, class: Class) -> Option<Promise> {
        self.forecast.offer(service.id, class).filter(|_| self.why_not_issuing().is_none())
    }

    pub fn why_no_ticket(&self, service: &Service) -> Message {
        Message::new(if service.counters.is_empty() { "line-kiosk-nobody" } else { "line-kiosk-no-room" })
    }

    pub fn minutes_since(&self, moment: impl Borrow<Moment>) -> i64 {
        (self.now.0 - moment.borrow().0).max(0) / MINUTE
    }

    pub fn waiting(&self) -> usize {
        let waiting = self.branch.waiting();
        waiting.senior + waiting.ordinary
    }

    /// Why no ticket is issued just now, if none is.
    pub fn why_not_issuing(&self) -> Option<Message> {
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
    pub fn why_not_calling(&self) -> Option<Message> {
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
