//! Deciding at once everyone who is pending or was turned away, with the seats that are left.

use std::collections::HashSet;

use super::seating::OWN_TIMETABLE;
use super::{CourseId, Event, Figures, GroupId, Place, Refusal, Request, RequestId, Round, Status, StudentKey};
use crate::seats::allocation::{self, Allocation, Commitment, Leaves, Obstacle, Outcome};

/// A round as the allocation sees it. It borrows nothing, so it can be worked on while the round moves on.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The version of the round that it was made from.
    pub version: u64,
    /// By [`GroupId`], each with only its free seats.
    pub groups: Vec<allocation::Group>,
    pub students: Vec<allocation::Student>,
    /// For each student, the id of each of their requests.
    pub requests: Vec<Vec<RequestId>>,
    /// Left out, because their student has a seat or a more important request in the course.
    pub repeated: Vec<RequestId>,
    /// For each student, the seats that they already have.
    seats: Vec<Vec<GroupId>>,
    /// For each group, how many seats were already taken, and the worst place that has had one.
    taken: Vec<(u32, Option<Place>)>,
}

/// An allocation, ready to be published.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    version: u64,
    outcomes: Vec<(RequestId, Outcome)>,
    repeated: Vec<RequestId>,
}

impl Round {
    pub fn draft(&self) -> Result<Draft, Refusal> {
        if let Some(open) = self.open().next() {
            return Err(Refusal::StillOpen(open.id()));
        }
        let left = |group: &super::Group| allocation::Group {
            course: group.course,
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
            taken: self.groups.iter().map(|group| (group.taken, group.last_seated)).collect(),
        };
        let mut seen = HashSet::new();
        for earliest in self.requests.iter().filter(|request| takes_part(request) && seen.insert(request.student)) {
            self.add_student(&mut draft, earliest.student)?;
        }
        Ok(draft)
    }

    fn add_student(&self, draft: &mut Draft, student: StudentKey) -> Result<(), Refusal> {
        let seats: Vec<GroupId> = self.seats_of(student).collect();
        let mut courses: HashSet<CourseId> = seats.iter().map(|group| self.groups[*group].course).collect();
        let theirs = self.requests_of(student).filter(|request| takes_part(request));
        let (requests, repeated): (Vec<_>, Vec<_>) = theirs.partition(|request| courses.insert(request.course));
        draft.repeated.extend(repeated.into_iter().map(Request::id));

        let Some(earliest) = requests.iter().min_by_key(|request| (request.filed_at, request.id())) else {
            return Ok(());
        };
        let agrees = |other: Figures| other.agrees_with(earliest.figures) && other.tier == earliest.figures.tier;
        if let Some(other) = requests.iter().find(|request| !agrees(request.figures)) {
            return Err(Refusal::FiguresDiffer(other.id()));
        }

        // Their own timetable, then their seats, then their classes: `retell` counts on that order.
        let (own, classes) = self.timetable_of(student).ok_or(Refusal::UnknownRequest)?;
        let classes: Vec<_> = classes.iter().filter(|class| !self.has_left(student, class)).collect();
        let enrolled = [own].into_iter().chain(seats.iter().map(|seat| &draft.groups[*seat].timetable));
        let enrolled = enrolled.chain(classes.iter().map(|class| &class.timetable)).cloned().collect();
        let wish = |request: &&Request| {
            let current = self.current_group(request);
            let groups = self.wanted(request).iter().copied().filter(|group| Some(*group) != current).collect();
            // The seat left behind is not given out here, but offered once the allocation is published.
            let class = classes.iter().position(|class| self.is_of(class, request.course));
            let leaves = class.map(|class| Leaves { class: 1 + seats.len() + class, group: None });
            allocation::Request { leaves, ..allocation::Request::new(groups) }
        };
        draft.students.push(allocation::Student {
            place: earliest.place,
            requests: requests.iter().map(wish).collect(),
            enrolled,
            cap: self.settings.cap.map(|cap| cap.saturating_sub(seats.len() as u32)),
        });
        draft.requests.push(requests.into_iter().map(Request::id).collect());
        draft.seats.push(seats);
        Ok(())
    }

    pub(super) fn publish(&self, plan: Plan, confirm_figures: bool) -> Result<Vec<Event>, Refusal> {
        let Plan { version, outcomes, repeated } = plan;
        if version != self.version {
            return Err(Refusal::Changed);
        }
        let granted = outcomes.iter().filter(|(_, outcome)| outcome.group.is_some()).map(|(request, _)| *request);

        let mut events = self.confirm(granted, confirm_figures)?;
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
                        let seat = index.checked_sub(1).and_then(|seat| had.get(seat));
                        *with = seat.map_or(OWN_TIMETABLE, |seat| Commitment::Seat(*seat));
                    }
                }
            }
        }
        outcome
    }
}

fn takes_part(request: &Request) -> bool {
    matches!(request.status, Status::Pending | Status::Unseated)
}
