//! A round of requests, as a sequence of events.
//!
//! A request is pending until an officer takes it, which opens it for a while. They then grant it, deny it, put it on
//! hold or, if no seat fits, turn it away; a request turned away is offered a seat if one comes free. One that is
//! not eligible waits aside.

#![allow(missing_docs, reason = "internal to Ventanilla, and documented wherever a name does not say it all")]

mod allocate;
mod apply;
mod bulk;
mod changes;
mod check;
mod command;
mod course;
mod decide;
mod event;
mod groups;
mod offers;
mod proposal;
mod ranking;
mod request;
mod seating;
mod setup;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub use allocate::{Draft, Plan};
pub use bulk::Preview;
pub use command::{Command, Filer, Filing, Refusal, Resolution, Step};
pub use course::{Course, CourseId, Demand, Group};
pub use decide::CLAIM_MINUTES;
pub use event::{
    Class, Comparison, Description, Event, GroupId, GroupPlan, Lack, Officer, Order, RequestId, Settings, StudentKey,
};
pub use groups::are_few_enough;
pub use proposal::{Proposal, Shift};
use ranking::Ranking;
pub use request::{Move, Request, Status};

pub use super::Figures;
pub use super::allocation::Seat;
use super::allocation::Timetable;
use super::{Credits, Place, Scale, Standing, names};
use crate::Decimal;
use crate::ledger::{Moment, Sequence, Violation};

#[derive(Clone, Debug, Default)]
pub struct Round {
    settings: Settings,
    courses: Vec<Course>,
    /// By code in upper case.
    course_ids: HashMap<String, CourseId>,
    groups: Vec<Group>,
    requests: Vec<Request>,
    students: HashMap<StudentKey, Student>,
    pending: Ranking<Place>,
    /// When each claim and each offer ends.
    deadlines: BTreeSet<(Moment, RequestId)>,
    /// Courses in which a free seat may now suit someone who was turned away.
    to_review: BTreeSet<CourseId>,
    /// The one that awaits the council, and how many there have been.
    proposal: Option<Arc<Proposal>>,
    proposals: u32,
    /// The numbers of those that were published.
    approved: Vec<u32>,
    published: bool,
    version: u64,
    changed_at: Moment,
}

#[derive(Clone, Debug, Default)]
struct Student {
    /// Most important first.
    requests: Vec<RequestId>,
    /// The meetings of no known course.
    timetable: Timetable,
    classes: Vec<Class>,
    /// The version of the round in which their seats or their timetable last changed.
    changed_in: u64,
}

impl Sequence for Round {
    const RULE_VERSION: u16 = 2;

    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn decide(&self, command: Command, now: Moment) -> Result<Vec<Event>, Refusal> {
        self.events_for(command, now)
    }

    fn apply(&mut self, event: &Event, at: Moment) {
        self.change(event, at);
    }

    fn check(&self, event: &Event, at: Moment) -> Result<(), Violation> {
        self.audit(event, at)
    }

    fn due_at(&self) -> Option<Moment> {
        let review = (!self.to_review.is_empty()).then_some(self.changed_at);
        review.or_else(|| self.deadlines.first().map(|(deadline, _)| *deadline))
    }
}

impl Round {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Grows with every event that could change an allocation.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn courses(&self) -> &[Course] {
        &self.courses
    }

    /// In any letter case.
    pub fn course(&self, code: &str) -> Option<&Course> {
        self.course_ids.get(&code.to_uppercase()).map(|id| &self.courses[*id])
    }

    /// Those that a course no longer has are here too, with no seats.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Oldest first.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    pub fn request(&self, id: RequestId) -> Option<&Request> {
        self.requests.get((id as usize).checked_sub(1)?)
    }

    /// Most important first.
    pub fn requests_of(&self, student: StudentKey) -> impl Iterator<Item = &Request> {
        self.students.get(&student).into_iter().flat_map(|student| &student.requests).map(|id| self.filed(*id))
    }

    /// What the student already has, as far as the office has said: meetings of no known course, and classes.
    pub fn timetable_of(&self, student: StudentKey) -> Option<(&Timetable, &[Class])> {
        self.students.get(&student).map(|student| (&student.timetable, &student.classes[..]))
    }

    /// The student's other live requests for the same course.
    pub fn repeats_of<'a>(&'a self, request: &'a Request) -> impl Iterator<Item = &'a Request> {
        let others = self.requests_of(request.student).filter(|other| other.id() != request.id());
        others.filter(|other| other.course == request.course && other.status.is_live())
    }

    /// In the order of service.
    pub fn pending<'a>(&'a self, course: Option<&'a Course>) -> impl Iterator<Item = &'a Request> {
        course.map_or(&self.pending, |course| &course.pending).iter().map(|place| self.filed(place.request()))
    }

    /// Those that officers have open, soonest to expire first.
    pub fn open(&self) -> impl DoubleEndedIterator<Item = &Request> {
        let timed = self.deadlines.iter().map(|(_, id)| self.filed(*id));
        timed.filter(|request| matches!(request.status, Status::Open { .. }))
    }

    /// Sorts requests into the order of service.
    pub fn sort(requests: &mut [&Request]) {
        requests.sort_unstable_by_key(|request| request.place);
    }

    /// Where a request stands, from 1, among all that are eligible and in line for its course.
    pub fn position(&self, request: &Request) -> Option<usize> {
        let Course { pending, open, held, unseated, .. } = &self.courses[request.course];
        let ahead =
            || [pending, open, held, unseated].iter().map(|line| line.count_before(request.place)).sum::<usize>();
        (request.status.is_in_line() && request.status != Status::Ineligible).then(|| ahead() + 1)
    }

    /// The P.A.P.P.I. that ranks these figures, for display: their own, or the one lent to first-term students.
    pub fn pappi(&self, figures: Figures) -> Option<Decimal> {
        figures.pappi().or_else(|| self.settings.lent_standing().and_then(|lent| Figures::from(lent).pappi()))
    }

    pub fn demand(&self, course: &Course) -> Demand {
        let free = |group: &GroupId| self.groups[*group].seats().map(|_| u64::from(self.groups[*group].free()));
        let tightest = course.activities.iter().filter_map(|groups| groups.iter().map(free).sum::<Option<u64>>()).min();
        Demand {
            seats: tightest.or(course.groups.is_empty().then_some(0)).map(|free| free + course.seated as u64),
            taken: course.seated,
            offered: course.offered,
            ineligible: course.ineligible.len(),
            pending: course.pending.len(),
            open: course.open.len(),
            held: course.held.len(),
            unseated: course.unseated.len(),
        }
    }

    /// The groups that would do for a request, by activity and best first.
    pub fn wanted(&self, request: &Request) -> Vec<GroupId> {
        self.choices(request.course, &request.groups, self.own_groups(request.student, request.course))
    }

    fn choices(&self, course: CourseId, named: &[GroupId], own: Seat) -> Vec<GroupId> {
        match &self.courses[course].activities[..] {
            [] => named.to_vec(),
            activities => names::choices(activities, named, |group| self.groups[group].activity, own),
        }
    }

    /// What tells a group from every other of its course: its name, with its activity if the course has several.
    pub fn group_label(&self, group: GroupId) -> String {
        let Group { course, plan, .. } = &self.groups[group];
        if self.courses[*course].activities.len() > 1 { plan.label() } else { plan.name.clone() }
    }

    /// `1M + 2`. It is empty in a course without groups.
    pub fn seat_name(&self, seat: Seat) -> String {
        names::seat_name(seat.groups().map(|group| self.groups[group].plan.name.as_str()))
    }

    /// The meetings of all its groups.
    pub fn meetings_of(&self, seat: Seat) -> Timetable {
        seat.groups().flat_map(|group| self.groups[group].plan.timetable.meetings()).copied().collect()
    }

    /// How many eligible students, seated in the group or waiting for a seat, would have it.
    pub fn wanting(&self, group: GroupId) -> usize {
        let requests = self.courses[self.groups[group].course].requests.iter().map(|id| self.filed(*id));
        let waits =
            |request: &Request| request.status.is_in_line() && request.is_eligible() && self.suits(request, group);
        let wanting = requests.filter(|request| request.takes().contains(group) || waits(request));
        wanting.map(|request| request.student).collect::<BTreeSet<_>>().len()
    }

    pub fn has_ended(&self, now: Moment) -> bool {
        self.settings.ends.is_some_and(|ends| now >= ends)
    }

    /// Whether an allocation has ever been published.
    pub fn is_published(&self) -> bool {
        self.published
    }

    /// For an id that the round itself keeps.
    fn filed(&self, id: RequestId) -> &Request {
        &self.requests[id as usize - 1]
    }
}

impl Settings {
    fn lent_standing(&self) -> Option<Standing> {
        Scale::MAX.standing(Credits::new(1).ok()?, self.first_term_pappi?).ok()
    }
}
