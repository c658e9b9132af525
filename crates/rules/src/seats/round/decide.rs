//! The events that carry out each command.

use super::seating::Seating;
use super::{
    Command, Event, Figures, Officer, Order, Refusal, Request, RequestId, Resolution, Round, Settings, Status,
};
use crate::ledger::Moment;

/// A request left open for this long is pending again.
pub const CLAIM_MINUTES: i64 = 15;

type Decided = Result<Vec<Event>, Refusal>;

impl Round {
    pub fn serving_has_started(&self, now: Moment) -> Result<(), Refusal> {
        match self.settings {
            Settings { serving_starts: Some(starts), .. } if now < starts => Err(Refusal::ServingNotStarted(starts)),
            _ => Ok(()),
        }
    }

    pub(super) fn events_for(&self, command: Command, now: Moment) -> Decided {
        match command {
            Command::Configure(settings) => self.decide_settings(settings),
            Command::SetCourse { course, title, groups } => self.decide_course(course, title, groups),
            Command::DescribeCourse { course, description } => {
                let changes = self.course(&course).ok_or(Refusal::UnknownCourse)?.description != description;
                Ok(Vec::from_iter(changes.then_some(Event::CourseDescribed { course, description })))
            }
            Command::Answer { group, seats } => {
                self.allows_answer(group, seats, now)?;
                let is_same = (self.groups[group].answer, self.groups[group].plan.seats) == (Some(seats), Some(seats));
                Ok(Vec::from_iter((!is_same).then_some(Event::Answered { group, seats })))
            }
            Command::SetTimetable { student, timetable, classes } => self.decide_timetable(student, timetable, classes),
            Command::File(filing) => self.decide_filing(filing, now),
            Command::Regroup { request, groups } => {
                let found = self.with(request, Status::is_in_line)?;
                let groups = self.groups_named(&self.courses[found.course].code, &groups)?;
                Ok(Vec::from_iter((*found.groups != groups).then_some(Event::Regrouped { request, groups })))
            }
            Command::Screen { request, lacks } => {
                let changes = !self.with(request, Status::is_live)?.screening.iter().map(|(lack, _)| lack).eq(&lacks);
                Ok(Vec::from_iter(changes.then_some(Event::Screened { request, lacks })))
            }
            Command::Waive(request) => match self.with(request, Status::is_live)?.is_eligible() {
                true => Err(Refusal::WrongStatus),
                false => Ok(vec![Event::Waived { request }]),
            },
            Command::Reopen(request) => {
                self.with(request, Status::can_reopen).map(|_| vec![Event::Reopened { request }])
            }
            Command::Correct { request, figures } => Ok(self.correct(self.with(request, Status::is_in_line)?, figures)),
            Command::MoveUp(request) => Ok(self.move_up(self.with(request, Status::is_in_line)?)),
            Command::Withdraw(request) => {
                self.allows_return(self.with(request, Status::is_live)?).map(|()| vec![Event::Withdrawn { request }])
            }
            Command::Accept(request) => match self.with(request, |_| true)?.status {
                Status::Offered { seat, until } if now < until => Ok(vec![Event::Granted { request, seat }]),
                _ => Err(Refusal::WrongStatus),
            },
            Command::TakeNext { officer, course } => self.take_next(officer, course.as_deref(), now),
            Command::Take { officer, request, has_reason } => self.take(officer, request, has_reason, now),
            Command::Resolve { officer, request, resolution } => Ok(vec![self.resolve(officer, request, resolution)?]),
            Command::Release(request) => {
                self.with(request, |status| matches!(status, Status::Held | Status::Open { .. }))?;
                Ok(vec![Event::Returned { request }])
            }
            Command::Cancel(request) => self.cancel(self.with(request, |status| status.seat().is_some())?),
            Command::MarkEntered { request, entered } => {
                let changes = self.with(request, |_| true)?.entered != entered;
                Ok(Vec::from_iter(changes.then_some(Event::Entered { request, entered })))
            }
            Command::Relink(request) => self.with(request, |_| true).map(|_| vec![Event::Relinked { request }]),
            Command::Bulk { course, step, previewed, confirm_figures } => {
                self.serving_has_started(now)?;
                let preview = self.preview(&course, step)?;
                if preview.fingerprint() != previewed {
                    return Err(Refusal::Changed);
                }
                Ok([self.confirm(preview.granted(), confirm_figures)?, preview.events].concat())
            }
            Command::Publish { plan, confirm_figures } => {
                self.serving_has_started(now)?;
                self.publish(plan, confirm_figures)
            }
            Command::Propose { plan, confirm_figures } => self.propose(plan, confirm_figures),
            Command::DropProposal => self.proposal().map(|_| vec![Event::ProposalDropped]).ok_or(Refusal::Changed),
            Command::Approve { proposal, seen, confirm_figures } => {
                self.serving_has_started(now)?;
                self.approve(proposal, seen, confirm_figures)
            }
            Command::Unfile(request) => {
                self.with(request, Status::can_unfile).map(|_| vec![Event::Unfiled { request }])
            }
            Command::Restore(request) => {
                self.with(request, |it| it == Status::Withdrawn).map(|_| vec![Event::Reopened { request }])
            }
            Command::DropCourse(course) => match self.course(&course).ok_or(Refusal::UnknownCourse)?.requests[..] {
                [] => Ok(vec![Event::CourseDropped { course }]),
                _ => Err(Refusal::Changed),
            },
            Command::Tick => Ok(self.tick(now)),
        }
    }

    /// Nobody gets a seat on figures that the office has not confirmed.
    pub(super) fn confirm(&self, granted: impl Iterator<Item = RequestId>, confirmed: bool) -> Decided {
        let requests = Vec::from_iter(granted.filter(|id| self.filed(*id).figures.unverified));
        match requests.first() {
            None => Ok(Vec::new()),
            Some(_) if confirmed => Ok(vec![Event::Confirmed { requests }]),
            Some(&first) => Err(Refusal::Unverified(first)),
        }
    }

    fn with(&self, id: RequestId, allowed: impl Fn(Status) -> bool) -> Result<&Request, Refusal> {
        let request = self.request(id).ok_or(Refusal::UnknownRequest)?;
        if allowed(request.status) { Ok(request) } else { Err(Refusal::WrongStatus) }
    }

    /// An open request whose true figures put it behind a pending one was taken too early, and goes back.
    fn correct(&self, request: &Request, figures: Figures) -> Vec<Event> {
        let (id, place) = (request.id(), self.place_of(request, figures));
        let overtaken = self.courses[request.course].pending.first().is_some_and(|first| first < place);
        let in_turn = matches!(request.status, Status::Open { .. }) && !request.exception;
        let corrected = (figures != request.figures).then_some(Event::Corrected { request: id, figures });
        let returned = (in_turn && place > request.place && overtaken).then_some(Event::Returned { request: id });
        corrected.into_iter().chain(returned).collect()
    }

    fn move_up(&self, request: &Request) -> Vec<Event> {
        let in_line = self.requests_of(request.student).filter(|request| request.status.is_in_line());
        let mut requests: Vec<RequestId> = in_line.map(Request::id).collect();
        match requests.iter().position(|id| *id == request.id()) {
            Some(0) | None => Vec::new(),
            Some(at) => {
                requests.swap(at - 1, at);
                vec![Event::Reordered { student: request.student, requests }]
            }
        }
    }

    fn take_next(&self, officer: Officer, course: Option<&str>, now: Moment) -> Decided {
        self.serving_has_started(now)?;
        let (line, order) = match course {
            Some(code) => (&self.course(code).ok_or(Refusal::UnknownCourse)?.pending, Order::FirstInCourse),
            None => (&self.pending, Order::FirstInRound),
        };
        Ok(Vec::from_iter(line.first().map(|first| taken(first.request(), officer, order, now))))
    }

    fn take(&self, officer: Officer, id: RequestId, has_reason: bool, now: Moment) -> Decided {
        self.serving_has_started(now)?;
        let request = self.with(id, |status| status == Status::Pending)?;
        let order = match self.courses[request.course].pending.first() {
            Some(first) if first == request.place => Order::FirstInCourse,
            _ if has_reason => Order::Exception,
            _ => return Err(Refusal::NeedsReason),
        };
        Ok(vec![taken(id, officer, order, now)])
    }

    fn resolve(&self, officer: Officer, id: RequestId, resolution: Resolution) -> Result<Event, Refusal> {
        let request = self.with(id, |status| matches!(status, Status::Open { .. }))?;
        if !matches!(request.status, Status::Open { officer: holder, .. } if holder == officer) {
            return Err(Refusal::OpenElsewhere);
        }
        let seating = Seating::new(self);
        match resolution {
            Resolution::Deny => Ok(Event::Denied { request: id }),
            Resolution::Hold => Ok(Event::Held { request: id }),
            Resolution::TurnAway => seating.turn_away(request),
            Resolution::Grant(_) if request.figures.unverified => Err(Refusal::Unverified(id)),
            Resolution::Grant(chosen) => Ok(Event::Granted { request: id, seat: seating.seat(request, chosen)? }),
        }
    }
}

fn taken(request: RequestId, officer: Officer, order: Order, now: Moment) -> Event {
    Event::Taken { request, officer, until: now.plus_seconds(CLAIM_MINUTES * 60), order }
}
