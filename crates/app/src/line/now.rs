//! A branch at one moment, and what its screens say of it.

use std::borrow::Borrow;

use jiff::civil::Date;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{
    Branch, Counter, Forecast, Hours, MINUTE, Promise, Service, ServiceId, Staffing, Ticket, TicketId,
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

/// For example `lunes 4 de marzo`.
pub fn day(date: Date) -> Message {
    let weekday = Message::new("line-weekday").with("day", i32::from(date.weekday().to_monday_one_offset()));
    let month = Message::new("month").with("month", i32::from(date.month()));
    Message::new("line-day").with("weekday", weekday).with("day", i32::from(date.day())).with("month", month)
}

pub(super) fn missed_counters(branch: &Branch, now: Moment) -> Option<Message> {
    let missed = Some(branch.staffing(now).missed()).filter(|missed| !missed.is_empty() && branch.is_calling(now))?;
    let numbers = Vec::from_iter(missed.iter().map(u16::to_string)).join(", ");
    Some(Message::new("line-counters-missed").with("count", missed.len()).with("counters", numbers))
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
        self.profile.limit(self.hours().limit_minutes, self.hours().opens)
    }

    pub fn day(&self, date: impl Borrow<Date>) -> Message {
        day(*date.borrow())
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

    pub fn staffing(&self) -> Staffing<'a> {
        self.branch.staffing(self.now)
    }

    /// Whether it is time to call, and none of a service's counters works or has said when it will.
    pub fn has_nobody_for(&self, service: &Service) -> bool {
        self.branch.is_calling_for(service, self.now)
            && !self.staffing().serves(service)
            && self.branch.resumes_at(std::slice::from_ref(service), self.now).is_none()
    }

    /// The services that no working counter serves, while the branch is open. With one service, the counters say so.
    pub fn unstaffed(&self) -> Vec<&'a Service> {
        let (is_open, staffing) =
            (self.hours().next_open(self.now) == self.now && self.now < self.hours().closes, self.staffing());
        let is_unstaffed =
            |it: &&Service| it.counters.is_empty() || self.has_services() && is_open && !staffing.serves(it);
        self.branch.services().iter().filter(is_unstaffed).collect()
    }

    /// Which counters let people wait, while it is time to call them.
    pub fn missed_counters(&self) -> Option<Message> {
        missed_counters(self.branch, self.now)
    }

    /// Why a ticket that was transferred to this service would not be called, if it would not.
    pub fn transfer_warning(&self, service: &Service) -> Option<Message> {
        if self.branch.last_transfer().is_some_and(|last| self.now >= last) {
            return Some(Message::new("line-transfer-too-late"));
        }
        let will_work = self.staffing().serves(service) || self.back_at(std::slice::from_ref(service)).is_some();
        (!will_work).then(|| Message::new("line-transfer-nobody"))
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
        if self.has_nobody_for(service) {
            return Message::new("line-kiosk-nobody");
        }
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
            (!self.branch.is_calling(self.now)).then(|| Message::new("line-calling-over"))
        }
    }
}
