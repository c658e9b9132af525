//! The guarantees that every stored event must keep: order, seat limits and timetables.

use std::collections::HashMap;

use super::allocate::seated;
use super::seating::Seating;
use super::{Event, Order, Refusal, Request, RequestId, Round, Status};
use crate::ledger::{Moment, Violation};
use crate::seats::allocation::{self, Outcome, Seat, Verdict};

const UNKNOWN: Violation = Violation("seats-violation-unknown");
const STATUS: Violation = Violation("seats-violation-status");
const EARLY: Violation = Violation("seats-violation-early");
const ORDER: Violation = Violation("seats-violation-order");
const SEATS: Violation = Violation("seats-violation-seats");
const CLASH: Violation = Violation("seats-violation-clash");
const LIMIT: Violation = Violation("seats-violation-limit");
const UNVERIFIED: Violation = Violation("seats-violation-unverified");
const PASSED_OVER: Violation = Violation("seats-violation-passed-over");
const INELIGIBLE: Violation = Violation("seats-violation-ineligible");
const LATE: Violation = Violation("seats-violation-late");
const ALLOCATION: Violation = Violation("seats-violation-allocation");

type Checked = Result<(), Violation>;

impl Round {
    pub(super) fn audit(&self, event: &Event, at: Moment) -> Checked {
        match event {
            Event::Configured(_) | Event::Reordered { .. } | Event::Reviewed { .. } => Ok(()),
            Event::CourseSet { course, groups, by_spelling, .. } => {
                self.allows_plans(course, groups, *by_spelling).map_err(violation)
            }
            Event::CourseDescribed { course, .. } => require(self.course(course).is_some(), UNKNOWN),
            Event::Answered { group, seats } => self.allows_answer(*group, *seats, at).map_err(violation),
            Event::TimetableSet { student, timetable, classes } => {
                self.allows_timetable(*student, timetable, classes).map_err(violation)
            }
            Event::Filed { request, course, groups, .. } => {
                let known = self.course(course).map_or(&[][..], |course| &course.groups);
                let is_next = *request as usize == self.requests.len() + 1;
                require(is_next && groups.iter().all(|group| known.contains(group)), UNKNOWN)
            }
            Event::Confirmed { requests } => requests
                .iter()
                .try_for_each(|id| require(self.request(*id).ok_or(UNKNOWN)?.status.is_in_line(), STATUS)),
            Event::Allocated { outcomes } => {
                self.serving_has_started(at).and(self.is_not_frozen()).map_err(violation)?;
                self.audit_allocation(outcomes)
            }
            Event::Proposed { outcomes, .. } => self.audit_allocation(outcomes),
            Event::ProposalDropped => require(self.proposal.is_some(), STATUS),
            Event::Approved { outcomes } => {
                self.serving_has_started(at).map_err(violation)?;
                require(self.approvable().is_ok_and(|approved| approved == *outcomes), ALLOCATION)?;
                require(seated(outcomes).all(|request| !self.filed(request).figures.unverified), UNVERIFIED)
            }
            Event::CourseDropped { course } => {
                require(self.course(course).is_some_and(|it| it.requests.is_empty()), UNKNOWN)
            }
            _ => self.audit_request(event, event.request().and_then(|id| self.request(id)).ok_or(UNKNOWN)?, at),
        }
    }

    fn audit_request(&self, event: &Event, request: &Request, at: Moment) -> Checked {
        let status = request.status;
        match (event, status) {
            (Event::Granted { .. } | Event::Offered { .. }, _) if !request.is_eligible() => Err(INELIGIBLE),
            (Event::Taken { order: Order::FirstInRound, .. }, Status::Pending) => {
                self.audit_turn(request, at)?;
                require(self.pending.first() == Some(request.place), ORDER)
            }
            (Event::Taken { order: Order::FirstInCourse, .. }, Status::Pending) => self.audit_turn(request, at),
            (Event::Taken { .. }, Status::Pending) => self.serving_has_started(at).map_err(violation),
            (Event::Granted { seat, .. }, Status::Offered { seat: offered, until }) => {
                require(*seat == offered && at < until, STATUS)
            }
            (Event::Granted { seat, .. }, _) => {
                self.audit_turn(request, at)?;
                self.audit_seat(request, *seat)
            }
            (Event::Offered { seat, until, .. }, Status::Unseated) => {
                require(self.settings.ends.is_none_or(|ends| at < ends && *until <= ends), LATE)?;
                self.audit_seat(request, *seat)?;
                let course = &self.courses[request.course];
                let seating = Seating::new(self);
                let is_spoken_for = |group| seating.is_spoken_for(group, request, [&course.pending, &course.unseated]);
                require(!seating.takes(request, *seat).groups().any(is_spoken_for), ORDER)
            }
            (Event::TurnedAway { outcome, .. }, _) => {
                self.audit_turn(request, at)?;
                require(outcome.seat.is_none() && Seating::new(self).turn_away(request).is_ok(), PASSED_OVER)
            }
            (Event::Repeated { .. }, _) => require(status.is_in_line() && self.repeats_of(request).count() > 0, STATUS),
            (Event::Corrected { .. }, _) => require(status.is_in_line(), STATUS),
            (Event::Regrouped { groups, .. }, _) => {
                require(groups.iter().all(|group| self.courses[request.course].groups.contains(group)), UNKNOWN)?;
                require(status.is_in_line(), STATUS)
            }
            (Event::Withdrawn { .. } | Event::Cancelled { .. }, Status::Granted { .. }) => {
                self.allows_return(request).map_err(violation)
            }
            (Event::Withdrawn { .. } | Event::Screened { .. } | Event::Waived { .. }, _) => {
                require(status.is_live(), STATUS)
            }
            (Event::Unfiled { .. }, _) => require(status.can_unfile(), STATUS),
            (Event::Reopened { .. }, _) => require(status.can_reopen() || status == Status::Withdrawn, STATUS),
            (Event::Lapsed { .. }, Status::Offered { until, .. }) => require(at >= until, STATUS),
            (Event::Held { .. } | Event::Denied { .. }, Status::Open { .. })
            | (Event::Returned { .. }, Status::Open { .. } | Status::Held | Status::Unseated)
            | (Event::Cancelled { .. }, Status::Offered { .. })
            | (Event::Entered { .. } | Event::Relinked { .. }, _) => Ok(()),
            _ => Err(STATUS),
        }
    }

    /// A request has its turn if it was taken, which was checked then, or is the first pending in its course.
    fn audit_turn(&self, request: &Request, at: Moment) -> Checked {
        match request.status {
            Status::Open { .. } => Ok(()),
            Status::Pending => {
                self.serving_has_started(at).map_err(violation)?;
                require(self.courses[request.course].pending.first() == Some(request.place), ORDER)
            }
            _ => Err(STATUS),
        }
    }

    fn audit_seat(&self, request: &Request, seat: Seat) -> Checked {
        let wanted = self.wanted(request);
        require(seat.groups().all(|group| wanted.contains(&group)), UNKNOWN)?;
        require(!request.figures.unverified, UNVERIFIED)?;
        require(Seating::new(self).seat(request, seat).map_err(violation)? == seat, UNKNOWN)
    }

    fn audit_allocation(&self, outcomes: &[(RequestId, Outcome)]) -> Checked {
        let mut granted = seated(outcomes).filter_map(|id| self.request(id));
        require(granted.clone().all(Request::is_eligible), INELIGIBLE)?;
        require(granted.all(|request| !request.figures.unverified), UNVERIFIED)?;

        let draft = self.draft().map_err(|_| ALLOCATION)?;
        let seat =
            |outcome: &Outcome| Outcome { seat: outcome.seat, unsettled: outcome.unsettled, ..Outcome::default() };
        let given: HashMap<_, _> = outcomes.iter().map(|(request, outcome)| (*request, seat(outcome))).collect();
        let seats_of = |requests: &Vec<RequestId>| requests.iter().map(|id| given.get(id).cloned()).collect();
        let seats: Vec<Vec<_>> = draft.requests.iter().map(seats_of).collect::<Option<_>>().ok_or(ALLOCATION)?;
        require(seats.iter().map(Vec::len).sum::<usize>() == outcomes.len(), ALLOCATION)?;

        // The checker passes over a request that was too hard to settle, so only the search can confirm that it was.
        if outcomes.iter().any(|(_, outcome)| outcome.unsettled) {
            let again = draft.allocate().outcomes;
            require(
                seats.iter().flatten().zip(again.iter().flatten()).all(|(it, again)| *it == seat(again)),
                ALLOCATION,
            )?;
        }
        require(allocation::check(&draft.groups, &draft.students, &seats).is_empty(), ALLOCATION)
    }
}

fn require(holds: bool, otherwise: Violation) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn violation(refusal: Refusal) -> Violation {
    match refusal {
        Refusal::ServingNotStarted(_) => EARLY,
        Refusal::Ended => LATE,
        Refusal::UnknownGroup(_) => UNKNOWN,
        Refusal::SpokenFor | Refusal::Frozen => ORDER,
        Refusal::WouldClash(_) => CLASH,
        Refusal::AlreadySeated => LIMIT,
        Refusal::NoSeat(outcome) if outcome.verdict() == Verdict::Clash => CLASH,
        Refusal::NoSeat(outcome) if outcome.verdict() == Verdict::Limit => LIMIT,
        _ => SEATS,
    }
}
