//! Group changes: a request for a course that the student's timetable already has.

use super::{Class, CourseId, Event, GroupId, Move, Refusal, Request, Round, Status, StudentKey};
use crate::seats::allocation::Seat;

impl Round {
    /// The class that the student would leave. With one, the request is a group change.
    pub fn class_of(&self, request: &Request) -> Option<&Class> {
        self.class_in(request.student, request.course)
    }

    fn class_in(&self, student: StudentKey, course: CourseId) -> Option<&Class> {
        self.timetable_of(student)?.1.iter().find(|class| self.is_of(class, course))
    }

    /// The groups of the course that the student is in, as far as the round has them.
    pub fn own_groups(&self, student: StudentKey, course: CourseId) -> Seat {
        let class = self.class_in(student, course).filter(|class| !class.group.is_empty());
        class.map_or(Seat::NONE, |class| self.groups_called(&self.courses[course], &class.group).into_iter().collect())
    }

    /// Whether a request for these groups would leave the student where they are.
    pub fn is_own_choice(&self, student: StudentKey, course: CourseId, named: &[GroupId]) -> bool {
        let own = self.own_groups(student, course);
        !own.is_empty() && self.choices(course, named, own).is_empty()
    }

    /// What granting the request this seat would make its student leave.
    pub(super) fn move_of(&self, request: &Request, kept: Seat) -> Option<Move> {
        let vacated = self.own_groups(request.student, request.course).without(kept);
        self.class_of(request).map(|class| Move { from: class.group.clone(), vacated })
    }

    pub(super) fn is_of(&self, class: &Class, course: CourseId) -> bool {
        let course = &self.courses[course];
        class.course.eq_ignore_ascii_case(&course.code) || class.course == course.title
    }

    /// A student leaves a class only when a seat in its course is granted, and not while one is on offer.
    pub(super) fn has_left(&self, student: StudentKey, class: &Class) -> bool {
        let mut granted = self.requests_of(student).filter(|request| matches!(request.status, Status::Granted { .. }));
        granted.any(|request| self.is_of(class, request.course))
    }

    /// Giving up a change puts the student back in their old class, which must still fit and have their seat.
    pub(super) fn allows_return(&self, request: &Request) -> Result<(), Refusal> {
        let class = self.class_of(request).filter(|_| matches!(request.status, Status::Granted { .. }));
        let clashes = |seat: Seat| class.is_some_and(|it| it.timetable.clashes(&self.meetings_of(seat)));
        let mut others = self.requests_of(request.student).filter(|other| other.course != request.course);
        if let Some(other) = others.find(|other| other.status.seat().is_some_and(clashes)) {
            return Err(Refusal::WouldClash(other.id()));
        }
        if self.old_seat_is_taken(request) { Err(Refusal::CannotReturn) } else { Ok(()) }
    }

    /// Whether the seat that a group change left behind has gone to someone else.
    pub fn old_seat_is_taken(&self, request: &Request) -> bool {
        request.vacates().groups().any(|group| self.is_full(group))
    }

    fn is_full(&self, group: GroupId) -> bool {
        !self.groups[group].removed && self.groups[group].free() == 0
    }

    /// The office can always undo a change whose old seat is taken: that group gets one more.
    pub(super) fn cancel(&self, request: &Request) -> Result<Vec<Event>, Refusal> {
        let cancelled = Event::Cancelled { request: request.id() };
        if self.allows_return(request) != Err(Refusal::CannotReturn) {
            return self.allows_return(request).map(|()| vec![cancelled]);
        }
        let course = &self.courses[request.course];
        let mut groups = self.plans(course);
        for (plan, _) in groups
            .iter_mut()
            .zip(&course.groups)
            .filter(|(_, id)| request.vacates().contains(**id) && self.is_full(**id))
        {
            plan.seats = plan.seats.map(|seats| seats.saturating_add(1));
        }
        let (course, title) = (course.code.clone(), course.title.clone());
        Ok(vec![Event::CourseSet { course, title, groups, by_spelling: true }, cancelled])
    }
}
