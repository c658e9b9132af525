//! How each event changes a round. An event that names something unknown changes nothing.

use std::collections::HashSet;

use super::{
    Course, CourseId, Event, Figures, GroupId, GroupPlan, Lack, Order, Place, Request, RequestId, Round, Settings,
    Status, StudentKey,
};
use crate::ledger::Moment;
use crate::seats::allocation::{Obstacle, Outcome, Seat};

impl Round {
    pub(super) fn change(&mut self, event: &Event, at: Moment) {
        self.changed_at = at;
        self.version +=
            u64::from(!matches!(event, Event::Entered { .. } | Event::Relinked { .. } | Event::Reviewed { .. }));
        match *event {
            Event::Configured(ref settings) => self.configure(settings),
            Event::CourseSet { ref course, ref title, ref groups, by_spelling } => {
                self.set_course(course, title, groups, by_spelling);
            }
            Event::CourseDescribed { ref course, ref description } => {
                let course = self.course_id(course);
                self.courses[course].description = description.clone();
            }
            Event::Answered { group, seats } => self.answer(group, seats),
            Event::TimetableSet { student, ref timetable, ref classes } => {
                let theirs = self.students.entry(student).or_default();
                (theirs.timetable, theirs.classes) = (timetable.clone(), classes.clone());
                self.review_for(student);
            }
            Event::Filed { student, ref course, figures, ref groups, submitted, .. } => {
                self.file(student, course, figures, groups, submitted.unwrap_or(at));
            }
            Event::Regrouped { request, ref groups } => {
                let groups = self.known(groups);
                self.edit(request, |request| (request.groups, request.outcome) = (groups, None));
            }
            Event::Screened { request, ref lacks } => self.edit(request, |request| screen(request, lacks, at)),
            Event::Waived { request } => self.edit(request, |request| {
                request.screening.iter_mut().for_each(|(_, waived)| *waived = true);
            }),
            Event::Corrected { request, figures } => self.edit(request, |request| {
                let first = request.first_figures.take().unwrap_or_else(|| Box::new(request.figures));
                (request.first_figures, request.figures) = (Some(first).filter(|it| !it.agrees_with(figures)), figures);
            }),
            Event::Confirmed { ref requests } => {
                requests.iter().for_each(|&request| self.edit(request, |request| request.figures.unverified = false));
            }
            Event::Reordered { student, ref requests } => self.reorder(student, requests),
            Event::Taken { request, officer, until, order } => self.edit(request, |request| {
                request.status = Status::Open { officer, until };
                request.exception = order == Order::Exception;
            }),
            Event::Returned { request } | Event::Reopened { request } => self.edit(request, |request| {
                (request.status, request.exception) = (Status::Pending, false);
            }),
            Event::Held { request } => self.set_status(request, Status::Held),
            Event::Granted { request, seat } => self.set_status(request, Status::Granted { seat }),
            Event::Denied { request } => self.set_status(request, Status::Denied),
            Event::TurnedAway { request, ref outcome } => self.conclude(request, outcome),
            Event::Repeated { request } => self.set_status(request, Status::Repeated),
            Event::Withdrawn { request } => self.set_status(request, Status::Withdrawn),
            Event::Cancelled { request } => self.set_status(request, Status::Cancelled),
            Event::Entered { request, entered } => self.annotate(request, |request| request.entered = entered),
            Event::Relinked { request } => self.annotate(request, |request| request.relinked += 1),
            Event::Unfiled { request } => self.unfile(request),
            Event::CourseDropped { ref course } => self.drop_course(course),
            Event::Proposed { ref outcomes, ref repeated } => self.freeze(outcomes, repeated),
            Event::ProposalDropped => self.thaw(),
            Event::Allocated { ref outcomes } | Event::Approved { ref outcomes } => {
                self.approved.extend(matches!(event, Event::Approved { .. }).then_some(self.proposals));
                self.thaw();
                // Everyone who was turned away before is decided again.
                self.groups.iter_mut().for_each(|group| (group.turned_away, group.last_turned_away) = (0, None));
                self.published = true;
                outcomes.iter().for_each(|(request, outcome)| self.conclude(*request, outcome));
            }
            Event::Offered { request, seat, until } => self.set_status(request, Status::Offered { seat, until }),
            Event::Lapsed { request } => self.set_status(request, Status::Lapsed),
            Event::Reviewed { ref course } => {
                if let Some(course) = self.course(course).map(|course| course.id) {
                    self.to_review.remove(&course);
                }
            }
        }
    }

    /// Where the request would stand with these figures.
    pub(super) fn place_of(&self, request: &Request, figures: Figures) -> Place {
        figures.place(self.settings.first_term_pappi, request.filed_at, request.id())
    }

    fn configure(&mut self, settings: &Settings) {
        self.settings = settings.clone();
        let first_term = self.requests.iter().filter(|request| request.figures.is_first_term());
        for id in first_term.map(Request::id).collect::<Vec<_>>() {
            // Editing ranks it anew, under the P.A.P.P.I. that is now lent.
            self.edit(id, |_| ());
        }
        (0..self.courses.len()).for_each(|course| self.review(course));
    }

    fn file(&mut self, student: StudentKey, code: &str, figures: Figures, groups: &[GroupId], at: Moment) {
        let (id, course) = (self.requests.len() as RequestId + 1, self.course_id(code));
        if !self.courses[course].listed && self.courses[course].groups.is_empty() {
            self.add_group(course, GroupPlan::default());
            self.sort_activities(course);
        }
        self.requests.push(Request {
            student,
            course,
            figures,
            groups: self.known(groups),
            status: Status::Pending,
            filed_at: at,
            exception: false,
            entered: false,
            relinked: 0,
            outcome: None,
            first_figures: None,
            last_seat: None,
            kept: Seat::NONE,
            moved: None,
            screened_at: at,
            screening: Box::default(),
            decided_in: 0,
            place: figures.place(self.settings.first_term_pappi, at, id),
        });
        self.courses[course].requests.push(id);
        // A row that is imported late is as important as the time in its form says.
        let theirs = &mut self.students.entry(student).or_default().requests;
        let earlier = theirs.iter().rposition(|other| self.requests[*other as usize - 1].filed_at <= at);
        theirs.insert(earlier.map_or(0, |index| index + 1), id);
        self.enlist(id);
    }

    fn unfile(&mut self, id: RequestId) {
        let Some(&Request { student, course, .. }) = self.request(id) else { return };
        self.set_status(id, Status::Unfiled);
        // An import is undone from its last row, which is then at the end of its course's list.
        let filed = &mut self.courses[course].requests;
        filed.iter().rposition(|other| *other == id).into_iter().for_each(|at| _ = filed.remove(at));
        self.students.entry(student).or_default().requests.retain(|other| *other != id);
    }

    fn known(&self, groups: &[GroupId]) -> Box<[GroupId]> {
        groups.iter().copied().filter(|group| *group < self.groups.len()).collect()
    }

    fn reorder(&mut self, student: StudentKey, order: &[RequestId]) {
        if let Some(student) = self.students.get_mut(&student) {
            student.requests.sort_by_key(|id| order.iter().position(|first| first == id).unwrap_or(usize::MAX));
        }
    }

    fn conclude(&mut self, id: RequestId, outcome: &Outcome) {
        let (place, version) = (self.request(id).map(|request| request.place), self.version);
        for miss in outcome.misses.iter().filter(|miss| matches!(miss.obstacle, Obstacle::Full { .. })) {
            if let Some(group) = self.groups.get_mut(miss.group) {
                group.turned_away += 1;
                group.last_turned_away = group.last_turned_away.max(place);
            }
        }
        self.set_status(id, outcome.seat.map_or(Status::Unseated, |seat| Status::Granted { seat }));
        if outcome.seat.is_none() || !outcome.misses.is_empty() {
            self.annotate(id, |request| {
                (request.outcome, request.decided_in) = (Some(Box::new(outcome.clone())), version);
            });
        }
    }

    fn set_status(&mut self, id: RequestId, status: Status) {
        let seat = status.seat().unwrap_or_default();
        let is_known = seat.groups().all(|group| group < self.groups.len());
        let Some(request) = self.request(id).filter(|_| is_known) else { return };
        // An offer that is accepted keeps the places that it held, whatever timetable came in meanwhile.
        let kept = match seat.groups().count() {
            _ if request.status.seat() == Some(seat) => request.kept,
            2.. => seat.without(seat.without(self.own_groups(request.student, request.course))),
            _ => Seat::NONE,
        };
        let moved = matches!(status, Status::Granted { .. }).then(|| self.move_of(request, kept).map(Box::new));
        self.edit(id, |request| {
            (request.status, request.outcome, request.kept) = (status, None, kept);
            // These stay on record after the seat is gone, since the registrar may have to undo them.
            if let Some(moved) = moved {
                (request.last_seat, request.moved) = (status.seat(), moved);
            }
        });
    }

    /// For changes that touch neither a request's status nor its figures.
    fn annotate(&mut self, id: RequestId, change: impl FnOnce(&mut Request)) {
        if self.request(id).is_some() {
            change(&mut self.requests[id as usize - 1]);
        }
    }

    /// The one way in which a status or figures change, so that lines, seats and deadlines always agree with them.
    fn edit(&mut self, id: RequestId, change: impl FnOnce(&mut Request)) {
        let Some(&Request { student, course, status: before, .. }) = self.request(id) else { return };
        let index = id as usize - 1;
        self.delist(id);
        change(&mut self.requests[index]);
        follow_eligibility(&mut self.requests[index]);
        self.requests[index].place = self.place_of(&self.requests[index], self.requests[index].figures);
        self.enlist(id);

        self.review(course);
        let after = self.requests[index].status;
        if before != after && before.seat().or(after.seat()).is_some() {
            self.review_for(student);
        }
    }

    fn enlist(&mut self, id: RequestId) {
        let &Request { course, status, place, .. } = self.filed(id);
        if let Some(line) = self.courses[course].line_mut(status) {
            line.insert(place);
        }
        if status == Status::Pending {
            self.pending.insert(place);
        }
        if let Some(deadline) = status.deadline() {
            self.deadlines.insert((deadline, id));
        }
        self.courses[course].seated += usize::from(status.seat().is_some());
        self.courses[course].offered += usize::from(matches!(status, Status::Offered { .. }));
        for group in self.filed(id).takes().groups() {
            let group = &mut self.groups[group];
            group.taken += 1;
            group.last_seated = group.last_seated.max(Some(place));
        }
        self.filed(id).vacates().groups().for_each(|group| self.groups[group].vacated += 1);
    }

    fn delist(&mut self, id: RequestId) {
        let &Request { course, status, place, .. } = self.filed(id);
        if let Some(line) = self.courses[course].line_mut(status) {
            line.remove(place);
        }
        if status == Status::Pending {
            self.pending.remove(place);
        }
        if let Some(deadline) = status.deadline() {
            self.deadlines.remove(&(deadline, id));
        }
        self.courses[course].seated -= usize::from(status.seat().is_some());
        self.courses[course].offered -= usize::from(matches!(status, Status::Offered { .. }));
        self.filed(id).takes().groups().for_each(|group| self.groups[group].taken -= 1);
        self.filed(id).vacates().groups().for_each(|group| self.groups[group].vacated -= 1);
    }

    /// A student whose time or seats have changed may now fit, or no longer be a rival, in their other courses.
    pub(super) fn review_for(&mut self, student: StudentKey) {
        self.students.entry(student).or_default().changed_in = self.version;
        let in_line = self.requests_of(student).filter(|request| request.status.is_in_line());
        let courses: HashSet<CourseId> = in_line.map(|request| request.course).collect();
        courses.into_iter().for_each(|course| self.review(course));
    }

    pub(super) fn review(&mut self, course: CourseId) {
        let Course { unseated, groups, .. } = &self.courses[course];
        if unseated.len() > 0 && groups.iter().any(|group| self.groups[*group].free() > 0) {
            self.to_review.insert(course);
        } else {
            self.to_review.remove(&course);
        }
    }
}

/// A waiver stands for as long as the request lacks what was waived.
fn screen(request: &mut Request, lacks: &[Lack], at: Moment) {
    if request.is_eligible() {
        request.screened_at = at;
    }
    request.screening = lacks.iter().map(|lack| (lack.clone(), request.waived().any(|other| other == lack))).collect();
}

/// A hold and a granted seat are the office's decisions, and stay until it changes them.
fn follow_eligibility(request: &mut Request) {
    match request.status {
        Status::Ineligible if request.is_eligible() => request.status = Status::Pending,
        Status::Pending | Status::Open { .. } | Status::Unseated | Status::Offered { .. } if !request.is_eligible() => {
            (request.status, request.outcome, request.exception) = (Status::Ineligible, None, false);
        }
        _ => {}
    }
}
