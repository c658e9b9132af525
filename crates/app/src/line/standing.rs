//! Where a ticket stands, in the words that its holder reads on paper, at the kiosk and on a phone.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Forecast, Hold, Service, Status, Ticket};
use ventanilla_sheets::words::Message;

use super::now::BranchNow;

/// With less time than this, going anywhere is not worth suggesting.
const WORTH_LEAVING_SECONDS: i64 = 5 * 60;

/// A turn is near with this few people ahead, or with less time than is worth leaving for.
const NEAR_PEOPLE: usize = 2;
/// But never while the call is expected to take longer than this.
const NEAR_SECONDS: i64 = 15 * 60;

/// The ticket's own time, unless the line has fallen so far behind it that a later one is worth offering.
pub(super) fn step_out_until(forecast: &Forecast<'_>, ticket: &Ticket) -> Option<Moment> {
    let (fresh, printed) = (forecast.times(ticket)?.not_before, ticket.not_before);
    let is_far_behind = fresh >= printed.max(forecast.now()).plus_seconds(WORTH_LEAVING_SECONDS)
        && !forecast.branch().staffing(forecast.now()).is_silent(ticket.service);
    Some(if is_far_behind && forecast.now() >= ticket.arrived.plus_seconds(WORTH_LEAVING_SECONDS) {
        fresh
    } else {
        printed
    })
}

pub struct TicketStanding<'a> {
    pub view: &'a BranchNow<'a>,
    pub ticket: &'a Ticket,
}

impl TicketStanding<'_> {
    pub fn is_waiting(&self) -> bool {
        self.ticket.status == Status::Waiting
    }

    /// Whether the holder can still give the place up.
    pub fn is_held(&self) -> bool {
        matches!(self.ticket.status, Status::Waiting | Status::Reserved)
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.ticket.status, Status::NoShow | Status::GaveUp)
    }

    /// Whether it will not be called again, unless staff reinstate it.
    pub fn is_over(&self) -> bool {
        self.ticket.status == Status::Served || self.is_lost() && !self.is_kept_for_next_day()
    }

    pub fn is_away(&self) -> bool {
        self.ticket.hold(self.view.now).is_some()
    }

    /// Until when the holder could step out, if they could.
    pub fn may_leave_until(&self) -> Option<String> {
        let until = step_out_until(&self.view.forecast, self.ticket)?;
        let is_today = self.view.other_day(until).is_none() && until < self.view.hours().last_closing();
        (until > self.view.now && is_today && !self.is_away() && !self.is_unreached()).then(|| self.view.clock(until))
    }

    /// Whether stepping out would give a later time than the ticket's.
    pub fn is_running_late(&self) -> bool {
        step_out_until(&self.view.forecast, self.ticket) > Some(self.ticket.not_before)
    }

    pub fn people_ahead(&self) -> Option<usize> {
        let is_in_line = self.ticket.appointment.is_none_or(|at| at <= self.view.now) && !self.is_unreached();
        self.view.branch.people_ahead(self.ticket, self.view.now).filter(|_| is_in_line)
    }

    /// What a phone should ring for, if anything. It rings again whenever this changes.
    pub fn alert(&self) -> Option<(String, Message)> {
        if let Status::AtCounter(counter) = self.ticket.status {
            let calls = self.view.branch.calls().iter().rfind(|call| call.ticket == self.ticket.id)?;
            return Some((calls.at.0.to_string(), Message::new("line-alert-called").with("counter", counter)));
        }
        self.is_near().then(|| ("near".to_owned(), Message::new("line-alert-near")))
    }

    pub fn is_near(&self) -> bool {
        let soon = self.view.now.plus_seconds(WORTH_LEAVING_SECONDS);
        let Some(times) = self.view.forecast.times(self.ticket) else { return false };
        let is_first = self.people_ahead().is_some_and(|ahead| ahead <= NEAR_PEOPLE)
            && !self.is_away()
            && times.expected <= self.view.now.plus_seconds(NEAR_SECONDS);
        let is_soon =
            times.not_before.max(self.ticket.not_before) <= soon && !self.view.forecast.is_at_risk(self.ticket);
        self.view.hours().next_open(self.view.now).max(self.ticket.waits_from()) <= soon
            && self.back_at_is_before(soon)
            && !self.is_unreached()
            && !self.has_nobody()
            && (is_first || is_soon)
    }

    fn services(&self) -> &[Service] {
        self.view.branch.service(self.ticket.service).map(std::slice::from_ref).unwrap_or_default()
    }

    pub(super) fn has_nobody(&self) -> bool {
        self.services().iter().any(|service| self.view.has_nobody_for(service))
    }

    fn back_at_is_before(&self, moment: Moment) -> bool {
        self.view.branch.resumes_at(self.services(), self.view.now).is_none_or(|resumes| resumes <= moment)
    }

    /// That nobody serves it, the pause under way, or a break that will come before the call.
    pub fn closure(&self) -> Option<Message> {
        let (view, by) = (self.view, self.probably_by().filter(|_| self.is_waiting())?);
        let coming = view.hours().breaks.iter().find(|it| view.now < it.from && it.until <= by);
        let coming = coming.map(|it| {
            Message::new("line-break-ahead").with("from", view.clock(it.from)).with("until", view.clock(it.until))
        });
        let nobody = self.has_nobody().then(|| Message::new("line-nobody-calls"));
        nobody.or_else(|| view.back_at(self.services())).or(coming)
    }

    /// A warned holder who missed their call.
    pub fn is_kept_for_next_day(&self) -> bool {
        self.ticket.status == Status::NoShow && self.ticket.keeps_place()
    }

    pub fn has_time_to_leave(&self) -> bool {
        self.is_away() || self.ticket.not_before >= self.view.now.plus_seconds(WORTH_LEAVING_SECONDS)
    }

    /// The ticket's time will not come today, or the last call is past. It keeps its place for the next open day.
    pub fn is_unreached(&self) -> bool {
        let last_call = self.view.branch.last_call_of(self.ticket).filter(|_| self.is_waiting());
        self.is_kept_for_next_day() || last_call.is_some_and(|last| self.view.now.max(self.ticket.not_before) > last)
    }

    pub fn large_time(&self) -> Moment {
        let next_day = self.is_unreached().then(|| self.view.profile.calendar.day_at(self.view.hours().ends));
        next_day.flatten().map_or(self.view.hours().next_open(self.ticket.not_before), |hours| hours.opens)
    }

    /// The words above the large time.
    pub fn lead(&self) -> Message {
        match self.view.other_day(self.large_time()) {
            Some(day) => Message::new("line-come-back-on").with("day", day),
            None if self.ticket.appointment == Some(self.large_time()) => Message::new("line-appointment-at"),
            None if self.has_time_to_leave() => Message::new("line-come-back-at"),
            None => Message::new("line-stay-from"),
        }
    }

    /// The small time: the printed one for as long as it is credible, and otherwise a fresh one.
    pub fn probably_by(&self) -> Option<Moment> {
        let printed = self.ticket.promise.map(|promise| promise.probably_by);
        let Some(fresh) = self.view.forecast.times(self.ticket) else { return printed };
        let credible = printed.filter(|printed| *printed >= fresh.expected.max(self.ticket.not_before));
        let by = credible.unwrap_or(fresh.probably_by.max(self.ticket.not_before));
        Some(self.view.branch.last_call_of(self.ticket).map_or(by, |last| by.min(self.view.hours().closes.max(last))))
    }

    pub fn outlook(&self) -> Option<Message> {
        let by = self.probably_by()?;
        let is_past_closing =
            self.is_waiting() && self.view.branch.last_call_of(self.ticket).is_some_and(|last| by > last);
        let is_unsure = self.view.forecast.times(self.ticket).or(self.ticket.promise).is_some_and(|times| times.unsure);
        Some(if is_past_closing {
            Message::new("line-maybe-not-today")
        } else {
            Message::new(if is_unsure { "line-time-unknown" } else { "line-probably-by" })
                .with("time", self.view.clock(by))
        })
    }

    /// Whether to stay or to leave.
    pub fn advice(&self) -> Message {
        Message::new(match self.ticket.hold(self.view.now) {
            Some(Hold::SteppedOut) => "line-held-stepped-out",
            Some(Hold::Unanswered) => "line-held-unanswered",
            None if self.has_time_to_leave() => "line-may-leave",
            None => "line-please-stay",
        })
    }
}
