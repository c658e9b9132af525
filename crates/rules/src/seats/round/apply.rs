//! How each event changes a round. An event that names something unknown changes nothing.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{
    Course, CourseId, Event, Figures, Group, GroupId, GroupPlan, Order, Place, Request, RequestId, Round, Settings,
    Status, StudentKey,
};
use crate::ledger::Moment;
use crate::seats::Rank;
use crate::seats::allocation::{Obstacle, Outcome, Student};

impl Round {
    pub(super) fn change(&mut self, event: &Event, at: Moment) {
        self.changed_at = at;
        self.version +=
            u64::from(!matches!(event, Event::Entered { .. } | Event::Relinked { .. } | Event::Reviewed { .. }));
        match *event {
            Event::Configured(ref settings) => self.configure(settings),
            Event::CourseSet { ref course, ref title, ref groups } => self.set_course(course, title, groups),
            Event::TimetableSet { student, ref timetable } => {
                self.students.entry(student).or_default().timetable = timetable.clone();
                self.review_for(student);
            }
            Event::Filed { student, ref course, figures, ref groups, .. } => {
                self.file(student, course, figures, groups, at);
            }
            Event::Corrected { request, figures } => self.edit(request, |request| request.figures = figures),
            Event::Reordered { student, ref requests } => self.reorder(student, requests),
            Event::Taken { request, officer, until, order } => self.edit(request, |request| {
                request.status = Status::Open { officer, until };
                request.exception = order == Order::Exception;
            }),
            Event::Returned { request } => self.edit(request, |request| {
                (request.status, request.exception) = (Status::Pending, false);
            }),
            Event::Held { request } => self.set_status(request, Status::Held),
            Event::Granted { request, group } => self.set_status(request, Status::Granted { group }),
            Event::Denied { request } => self.set_status(request, Status::Denied),
            Event::TurnedAway { request, ref outcome } => self.conclude(request, outcome),
            Event::Repeated { request } => self.set_status(request, Status::Repeated),
            Event::Withdrawn { request } => self.set_status(request, Status::Withdrawn),
            Event::Cancelled { request } => self.set_status(request, Status::Cancelled),
            Event::Entered { request, entered } => self.annotate(request, |request| request.entered = entered),
            Event::Relinked { request } => self.annotate(request, |request| request.relinked += 1),
            Event::Allocated { ref outcomes } => {
                // Everyone who was turned away before is decided again.
                self.groups.iter_mut().for_each(|group| group.turned_away = 0);
                outcomes.iter().for_each(|(request, outcome)| self.conclude(*request, outcome));
            }
            Event::Offered { request, group, until } => self.set_status(request, Status::Offered { group, until }),
            Event::Lapsed { request } => self.set_status(request, Status::Lapsed),
            Event::Reviewed { ref course } => {
                if let Some(course) = self.course(course).map(|course| course.id) {
                    self.to_review.remove(&course);
                }
            }
        }
    }

    pub(super) fn place_of(&self, id: RequestId, figures: Figures) -> Place {
        let rank = match figures.standing {
            Some(standing) => Rank::new(standing, id.into()),
            None => Rank::first_term(self.settings.lent_pappi(), id.into()),
        };
        Place { tier: figures.tier.unwrap_or(Student::LAST_TIER), rank: Reverse(rank) }
    }

    fn configure(&mut self, settings: &Settings) {
        self.settings = settings.clone();
        let first_term = self.requests.iter().filter(|request| request.figures.standing.is_none());
        for id in first_term.map(Request::id).collect::<Vec<_>>() {
            // Editing ranks it anew, under the P.A.P.P.I. that is now lent.
            self.edit(id, |_| ());
        }
        (0..self.courses.len()).for_each(|course| self.review(course));
    }

    fn set_course(&mut self, code: &str, title: &str, plans: &[GroupPlan]) {
        let course = self.course_id(code);
        let before = std::mem::take(&mut self.courses[course].groups);
        before.iter().for_each(|group| self.groups[*group].plan.seats = Some(0));
        for plan in plans {
            match before.iter().find(|group| self.groups[**group].plan.name == plan.name) {
                Some(&group) => {
                    self.groups[group].plan = plan.clone();
                    self.courses[course].groups.push(group);
                }
                None => self.add_group(course, plan.clone()),
            }
        }
        (self.courses[course].listed, self.courses[course].title) = (true, title.to_owned());
        // New meetings may also end a clash in another course.
        let seated = self.courses[course].requests.iter().map(|id| self.filed(*id));
        let seated = seated.filter(|request| request.status.seat().is_some()).map(|request| request.student);
        seated.collect::<Vec<_>>().into_iter().for_each(|student| self.review_for(student));
        self.review(course);
    }

    fn course_id(&mut self, code: &str) -> CourseId {
        *self.course_ids.entry(code.to_uppercase()).or_insert_with(|| {
            self.courses.push(Course { id: self.courses.len(), code: code.to_owned(), ..Course::default() });
            self.courses.len() - 1
        })
    }

    fn add_group(&mut self, course: CourseId, plan: GroupPlan) {
        self.courses[course].groups.push(self.groups.len());
        self.groups.push(Group { course, plan, taken: 0, turned_away: 0 });
    }

    fn file(&mut self, student: StudentKey, code: &str, figures: Figures, groups: &[GroupId], at: Moment) {
        let (id, course) = (self.requests.len() as RequestId + 1, self.course_id(code));
        if !self.courses[course].listed && self.courses[course].groups.is_empty() {
            self.add_group(course, GroupPlan::default());
        }
        self.requests.push(Request {
            student,
            course,
            figures,
            groups: groups.iter().copied().filter(|group| *group < self.groups.len()).collect(),
            status: Status::Pending,
            filed_at: at,
            exception: false,
            entered: false,
            relinked: 0,
            outcome: None,
            place: self.place_of(id, figures),
        });
        self.courses[course].requests.push(id);
        self.students.entry(student).or_default().requests.push(id);
        self.enlist(id);
    }

    fn reorder(&mut self, student: StudentKey, order: &[RequestId]) {
        if let Some(student) = self.students.get_mut(&student) {
            student.requests.sort_by_key(|id| order.iter().position(|first| first == id).unwrap_or(usize::MAX));
        }
    }

    fn conclude(&mut self, id: RequestId, outcome: &Outcome) {
        for miss in outcome.misses.iter().filter(|miss| matches!(miss.obstacle, Obstacle::Full { .. })) {
            if let Some(group) = self.groups.get_mut(miss.group) {
                group.turned_away += 1;
            }
        }
        self.set_status(id, outcome.group.map_or(Status::Unseated, |group| Status::Granted { group }));
        if outcome.group.is_none() || !outcome.misses.is_empty() {
            self.annotate(id, |request| request.outcome = Some(Box::new(outcome.clone())));
        }
    }

    fn set_status(&mut self, id: RequestId, status: Status) {
        if status.seat().is_none_or(|group| group < self.groups.len()) {
            self.edit(id, |request| (request.status, request.outcome) = (status, None));
        }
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
        self.requests[index].place = self.place_of(id, self.requests[index].figures);
        self.enlist(id);

        self.review(course);
        if before.seat() != self.requests[index].status.seat() {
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
        if let Some(group) = status.seat() {
            self.groups[group].taken += 1;
        }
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
        if let Some(group) = status.seat() {
            self.groups[group].taken -= 1;
        }
    }

    /// A student whose time or seats have changed may now fit, or no longer be a rival, in their other courses.
    fn review_for(&mut self, student: StudentKey) {
        let in_line = self.requests_of(student).filter(|request| request.status.is_in_line());
        let courses: HashSet<CourseId> = in_line.map(|request| request.course).collect();
        courses.into_iter().for_each(|course| self.review(course));
    }

    fn review(&mut self, course: CourseId) {
        let Course { unseated, groups, .. } = &self.courses[course];
        if unseated.len() > 0 && groups.iter().any(|group| self.groups[*group].free() > 0) {
            self.to_review.insert(course);
        } else {
            self.to_review.remove(&course);
        }
    }
}
