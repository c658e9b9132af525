//! Deciding at once everyone who is pending or was turned away, with the seats that are left.

use std::collections::HashSet;

use super::seating::OWN_TIMETABLE;
use super::{CourseId, Event, GroupId, Refusal, Request, RequestId, Round, Status, StudentKey};
use crate::seats::allocation::{self, Allocation, Commitment, Obstacle, Outcome, TooHard};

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
    /// For each group, how many seats were already taken.
    taken: Vec<u32>,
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
            taken: self.groups.iter().map(|group| group.taken).collect(),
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

        let Some(earliest) = requests.iter().min_by_key(|request| request.id()) else { return Ok(()) };
        let merit = |request: &Request| (request.figures.standing, request.figures.tier);
        if let Some(other) = requests.iter().find(|request| merit(request) != merit(earliest)) {
            return Err(Refusal::FiguresDiffer(other.id()));
        }
        let own = self.timetable_of(student).cloned().unwrap_or_default();
        let wish = |request: &&Request| allocation::Request { groups: self.wanted(request).to_vec() };
        draft.students.push(allocation::Student {
            tier: earliest.place.tier,
            rank: earliest.place.rank.0,
            requests: requests.iter().map(wish).collect(),
            enrolled: [own].into_iter().chain(seats.iter().map(|seat| draft.groups[*seat].timetable.clone())).collect(),
            cap: self.settings.cap.map(|cap| cap.saturating_sub(seats.len() as u32)),
        });
        draft.requests.push(requests.into_iter().map(Request::id).collect());
        draft.seats.push(seats);
        Ok(())
    }

    pub(super) fn publish(&self, previewed: u64, confirm_figures: bool) -> Result<Vec<Event>, Refusal> {
        if previewed != self.version {
            return Err(Refusal::Changed);
        }
        let draft = self.draft()?;
        let outcomes = draft.outcomes(&draft.allocate()?);
        let granted = outcomes.iter().filter(|(_, outcome)| outcome.group.is_some()).map(|(request, _)| *request);

        let mut events = self.confirm(granted, confirm_figures)?;
        events.extend(draft.repeated.iter().map(|&request| Event::Repeated { request }));
        events.extend((!outcomes.is_empty()).then_some(Event::Allocated { outcomes }));
        Ok(events)
    }
}

impl Draft {
    pub fn allocate(&self) -> Result<Allocation, Refusal> {
        allocation::allocate(&self.groups, &self.students).map_err(|too_hard| self.refusal(too_hard))
    }

    pub fn refusal(&self, too_hard: TooHard) -> Refusal {
        Refusal::TooHard(self.requests[too_hard.student][0])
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
            match &mut miss.obstacle {
                Obstacle::Full { seats, position } => {
                    *seats += self.taken[miss.group];
                    *position += self.taken[miss.group];
                }
                Obstacle::Clash { with, .. } => {
                    if let Commitment::Enrolled(index) = *with {
                        *with = index.checked_sub(1).map_or(OWN_TIMETABLE, |seat| Commitment::Seat(had[seat]));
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
