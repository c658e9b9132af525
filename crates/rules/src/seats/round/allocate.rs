//! Deciding at once everyone who is pending or was turned away, with the seats that are left.

use std::collections::HashSet;

use super::seating::OWN_TIMETABLE;
use super::{CourseId, Event, Figures, Place, Refusal, Request, RequestId, Round, Status, StudentKey};
use crate::seats::allocation::{self, Allocation, Commitment, Leaves, Obstacle, Outcome, Seat};

/// A round as the allocation sees it. It borrows nothing, so it can be worked on while the round moves on.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The version of the round that it was made from.
    pub version: u64,
    /// By `GroupId`, each with only its free seats.
    pub groups: Vec<allocation::Group>,
    pub students: Vec<allocation::Student>,
    /// For each student, the id of each of their requests.
    pub requests: Vec<Vec<RequestId>>,
    /// Left out, because their student has a seat or a more important request in the course.
    pub repeated: Vec<RequestId>,
    /// For each student, the seats that they already have.
    seats: Vec<Vec<Seat>>,
    /// A request whose figures differ from those of another by the same student.
    disagrees: Option<RequestId>,
    /// For each group, how many seats were already taken, and the worst place that has had one.
    taken: Vec<(u32, Option<Place>)>,
}

/// An allocation, ready to be published.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) version: u64,
    pub(super) outcomes: Vec<(RequestId, Outcome)>,
    pub(super) repeated: Vec<RequestId>,
}

impl Round {
    pub fn draft(&self) -> Result<Draft, Refusal> {
        if let Some(open) = self.open().next() {
            return Err(Refusal::StillOpen(open.id()));
        }
        let draft = self.draft_of(takes_part);
        draft.disagrees.map_or(Ok(()), |request| Err(Refusal::FiguresDiffer(request)))?;
        Ok(draft)
    }

    pub(super) fn draft_of(&self, takes_part: impl Fn(&Request) -> bool) -> Draft {
        let left = |group: &super::Group| allocation::Group {
            course: group.course,
            activity: group.activity as u8,
            seats: group.free(),
            timetable: group.plan.timetable.clone(),
        };
        let mut draft = Draft {
            version: self.version,
            groups: self.groups.iter().map(left).collect(),
            students: Vec::new(),
            requests: Vec::new(),
            repeated: Vec::new(),
            seats: Vec::new(),
            disagrees: None,
            taken: self.groups.iter().map(|group| (group.taken, group.last_seated)).collect(),
        };
        let mut seen = HashSet::new();
        for earliest in self.requests.iter().filter(|request| takes_part(request) && seen.insert(request.student)) {
            self.add_student(&mut draft, earliest.student, &takes_part);
        }
        draft
    }

    fn add_student(&self, draft: &mut Draft, student: StudentKey, takes_part: impl Fn(&Request) -> bool) {
        let seats: Vec<Seat> = self.seats_of(student).collect();
        let groups = || seats.iter().flat_map(|seat| seat.groups());
        let mut courses: HashSet<CourseId> = groups().map(|group| self.groups[group].course).collect();
        let theirs = self.requests_of(student).filter(|request| takes_part(request));
        let (requests, repeated): (Vec<_>, Vec<_>) = theirs.partition(|request| courses.insert(request.course));
        draft.repeated.extend(repeated.into_iter().map(Request::id));

        let Some(earliest) = requests.iter().min_by_key(|request| (request.filed_at, request.id())) else { return };
        let agrees = |other: Figures| other.agrees_with(earliest.figures) && other.tier == earliest.figures.tier;
        draft.disagrees =
            draft.disagrees.or(requests.iter().find(|request| !agrees(request.figures)).map(|it| it.id()));

        // Their own timetable, then their seats, then their classes: `retell` counts on that order.
        let Some((own, classes)) = self.timetable_of(student) else { return };
        let classes: Vec<_> = classes.iter().filter(|class| !self.has_left(student, class)).collect();
        let enrolled = [own].into_iter().chain(groups().map(|group| &draft.groups[group].timetable));
        let enrolled = enrolled.chain(classes.iter().map(|class| &class.timetable)).cloned().collect();
        let wish = |request: &&Request| {
            let (wanted, own) = (self.wanted(request), self.own_groups(student, request.course));
            let kept = own.groups().filter(|group| wanted.contains(group)).collect();
            // The seat left behind is not given out here, but offered once the allocation is published.
            let class = classes.iter().position(|class| self.is_of(class, request.course));
            let leaves = class.map(|class| Leaves { class: 1 + groups().count() + class, vacated: Seat::NONE, kept });
            allocation::Request { leaves, ..allocation::Request::new(wanted) }
        };
        draft.students.push(allocation::Student {
            place: earliest.place,
            requests: requests.iter().map(wish).collect(),
            enrolled,
            cap: self.settings.cap.map(|cap| cap.saturating_sub(seats.len() as u32)),
        });
        draft.requests.push(requests.into_iter().map(Request::id).collect());
        draft.seats.push(seats);
    }

    pub(super) fn publish(&self, plan: Plan, confirm_figures: bool) -> Result<Vec<Event>, Refusal> {
        let Plan { version, outcomes, repeated } = plan;
        self.is_not_frozen()?;
        if version != self.version {
            return Err(Refusal::Changed);
        }
        let mut events = self.confirm(seated(&outcomes), confirm_figures)?;
        events.extend(repeated.into_iter().map(|request| Event::Repeated { request }));
        events.extend((!outcomes.is_empty()).then_some(Event::Allocated { outcomes }));
        Ok(events)
    }
}

impl Draft {
    pub fn allocate(&self) -> Allocation {
        allocation::allocate(&self.groups, &self.students)
    }

    pub fn plan(&self, allocation: &Allocation) -> Plan {
        Plan { version: self.version, outcomes: self.outcomes(allocation), repeated: self.repeated.clone() }
    }

    /// Each request's outcome, in order of turn, told of the whole round and not only of the seats that were left.
    pub fn outcomes(&self, allocation: &Allocation) -> Vec<(RequestId, Outcome)> {
        let of_student = |&student: &usize| {
            let outcomes =
                allocation.outcomes[student].iter().map(move |outcome| self.retell(student, outcome.clone()));
            self.requests[student].iter().copied().zip(outcomes)
        };
        allocation.turns.iter().flat_map(of_student).collect()
    }

    fn retell(&self, student: usize, mut outcome: Outcome) -> Outcome {
        let had = &self.seats[student];
        outcome.cap = outcome.cap.map(|left| left + had.len() as u32);
        for miss in &mut outcome.misses {
            let (taken, last) = self.taken[miss.group];
            match &mut miss.obstacle {
                Obstacle::Full { .. } if last.is_some_and(|last| self.students[student].place.outranks(last)) => {
                    miss.obstacle = Obstacle::Gone;
                }
                Obstacle::Full { seats, position } => (*seats, *position) = (*seats + taken, *position + taken),
                Obstacle::Gone => {}
                Obstacle::Clash { with, .. } => {
                    if let Commitment::Enrolled(index) = *with {
                        let group =
                            index.checked_sub(1).and_then(|at| had.iter().flat_map(|seat| seat.groups()).nth(at));
                        *with = group.map_or(OWN_TIMETABLE, Commitment::Seat);
                    }
                }
            }
        }
        outcome
    }
}

/// The requests that get a seat.
pub(super) fn seated(outcomes: &[(RequestId, Outcome)]) -> impl Iterator<Item = RequestId> + Clone {
    outcomes.iter().filter(|(_, outcome)| outcome.seat.is_some()).map(|(request, _)| *request)
}

pub(super) fn takes_part(request: &Request) -> bool {
    matches!(request.status, Status::Pending | Status::Unseated)
}
