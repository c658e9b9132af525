//! An allocation that is frozen for a council, and published as it was approved.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::allocate::{seated, takes_part};
use super::{Event, GroupId, Plan, Refusal, Request, RequestId, Round, Status};
use crate::seats::allocation::{self, Fault, Outcome};

#[derive(Debug)]
pub struct Proposal {
    /// From 1, in its round.
    pub number: u32,
    /// In order of turn.
    pub outcomes: Vec<(RequestId, Outcome)>,
    pub repeated: Vec<RequestId>,
    /// The round as it was when this was frozen.
    pub basis: Round,
}

/// Something that a proposal rests on, and that has changed. A request that was filed later is no such thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shift {
    /// The request has left the line, or has joined it.
    Status(RequestId),
    Figures(RequestId),
    /// It asks for other groups, or its student has put their requests in another order.
    Wishes(RequestId),
    /// Its student has other classes or seats.
    Timetable(RequestId),
    /// The group's free seats, before and now.
    Seats(GroupId, u32, u32),
    Meetings(GroupId),
    /// The cap, or the average that is lent to first-term students.
    Rules,
}

impl Round {
    /// Differs if the shifts do, or what they led to. With none there is none.
    pub fn shifts_version(&self) -> Option<u64> {
        let (shifts, mut hasher) = (self.shifts(), DefaultHasher::new());
        for shift in &shifts {
            let now = match *shift {
                Shift::Status(id) | Shift::Figures(id) | Shift::Wishes(id) | Shift::Timetable(id) => {
                    let request = self.filed(id);
                    format!("{:?}", (request.figures, &request.groups, self.timetable_of(request.student)))
                }
                Shift::Seats(group, ..) | Shift::Meetings(group) => format!("{:?}", self.groups[group].plan.timetable),
                Shift::Rules => format!("{:?}", (self.settings.cap, self.settings.first_term_pappi)),
            };
            (shift, now).hash(&mut hasher);
        }
        (!shifts.is_empty()).then(|| hasher.finish())
    }

    /// The proposals that were discarded or replaced.
    pub fn dropped_proposals(&self) -> impl Iterator<Item = u32> {
        let current = self.proposal.as_ref().map(|proposal| proposal.number);
        (1..=self.proposals).filter(move |number| Some(*number) != current && !self.approved.contains(number))
    }

    /// The one that awaits the council.
    pub fn proposal(&self) -> Option<&Arc<Proposal>> {
        self.proposal.as_ref()
    }

    /// How many have been frozen.
    pub fn proposals(&self) -> u32 {
        self.proposals
    }

    pub(super) fn is_not_frozen(&self) -> Result<(), Refusal> {
        if self.proposal.is_some() { Err(Refusal::Frozen) } else { Ok(()) }
    }

    /// What has changed since the proposal was frozen.
    pub fn shifts(&self) -> Vec<Shift> {
        let Some(Proposal { basis, outcomes, .. }) = self.proposal.as_deref() else { return Vec::new() };
        let courses: HashSet<_> = outcomes.iter().map(|(request, _)| basis.filed(*request).course).collect();
        let mut shifts = Vec::new();
        let rules = |round: &Self| (round.settings.cap, round.settings.first_term_pappi);
        shifts.extend((rules(basis) != rules(self)).then_some(Shift::Rules));
        for (id, now) in self.groups.iter().enumerate().filter(|(_, group)| courses.contains(&group.course)) {
            let then = basis.groups.get(id);
            let free = then.map_or(0, |group| group.free());
            shifts.extend((free != now.free()).then_some(Shift::Seats(id, free, now.free())));
            shifts.extend(then.filter(|then| then.plan.timetable != now.plan.timetable).map(|_| Shift::Meetings(id)));
        }
        let requests = basis.requests.iter().zip(&self.requests);
        shifts.extend(requests.filter_map(|(then, now)| self.shift_of(basis, then, now)));
        shifts
    }

    fn shift_of(&self, basis: &Self, then: &Request, now: &Request) -> Option<Shift> {
        let (id, student) = (now.id(), now.student);
        let is_in_both =
            |request: &RequestId| basis.request(*request).is_some_and(takes_part) && takes_part(self.filed(*request));
        let order = |round: &Self| Vec::from_iter(round.requests_of(student).map(Request::id).filter(is_in_both));
        if takes_part(then) != takes_part(now) {
            Some(Shift::Status(id))
        } else if !takes_part(now) {
            None
        } else if !then.figures.agrees_with(now.figures) || then.figures.tier != now.figures.tier {
            Some(Shift::Figures(id))
        } else if then.groups != now.groups || order(basis) != order(self) {
            Some(Shift::Wishes(id))
        } else {
            let is_same = basis.timetable_of(student) == self.timetable_of(student)
                && basis.seats_of(student).eq(self.seats_of(student));
            (!is_same).then_some(Shift::Timetable(id))
        }
    }

    /// The proposal's outcomes for those who are still in line, if all their seats can still be given.
    pub fn approvable(&self) -> Result<Vec<(RequestId, Outcome)>, Refusal> {
        let proposed = self.proposal.as_ref().ok_or(Refusal::Changed)?.outcomes.iter();
        let mut requests = proposed.clone().map(|(request, _)| self.filed(*request));
        if let Some(open) = requests.find(|request| matches!(request.status, Status::Open { .. })) {
            return Err(Refusal::StillOpen(open.id()));
        }
        let outcomes: Vec<_> = proposed.filter(|(request, _)| takes_part(self.filed(*request))).cloned().collect();

        let seats: HashMap<_, _> =
            outcomes.iter().filter_map(|(request, outcome)| Some((*request, outcome.seat?))).collect();
        let draft = self.draft_of(|request| seats.contains_key(&request.id()));
        let outcome = |request: &RequestId| Outcome { seat: Some(seats[request]), ..Outcome::default() };
        let given: Vec<_> = draft.requests.iter().map(|theirs| theirs.iter().map(outcome).collect()).collect();
        // The council has settled the order, so it is no fault that somebody would now do better.
        let faults = allocation::check(&draft.groups, &draft.students, &given);
        let is_sound =
            draft.repeated.is_empty() && faults.iter().all(|fault| matches!(fault, Fault::PassedOver { .. }));
        if is_sound { Ok(outcomes) } else { Err(Refusal::ProposalBroken) }
    }

    pub(super) fn propose(&self, plan: Plan, confirm_figures: bool) -> Result<Vec<Event>, Refusal> {
        let Plan { version, outcomes, repeated } = plan;
        if version != self.version {
            return Err(Refusal::Changed);
        }
        let mut events = self.confirm(seated(&outcomes), confirm_figures)?;
        events.push(Event::Proposed { outcomes, repeated });
        Ok(events)
    }

    pub(super) fn approve(&self, number: u32, seen: Option<u64>, confirm_figures: bool) -> Result<Vec<Event>, Refusal> {
        let proposal = self.proposal.as_ref().filter(|proposal| proposal.number == number).ok_or(Refusal::Changed)?;
        let outcomes = self.approvable()?;
        if self.shifts_version().is_some_and(|now| Some(now) != seen) {
            return Err(Refusal::Changed);
        }
        let mut events = self.confirm(seated(&outcomes), confirm_figures)?;
        let is_still_repeat = |request: &&RequestId| {
            let request = self.filed(**request);
            takes_part(request) && self.repeats_of(request).any(|other| !proposal.repeated.contains(&other.id()))
        };
        events.extend(proposal.repeated.iter().filter(is_still_repeat).map(|&request| Event::Repeated { request }));
        events.push(Event::Approved { outcomes });
        Ok(events)
    }

    pub(super) fn freeze(&mut self, outcomes: &[(RequestId, Outcome)], repeated: &[RequestId]) {
        self.proposal = None;
        self.proposals += 1;
        let outcomes = outcomes.iter().filter(|(request, _)| self.request(*request).is_some()).cloned().collect();
        let repeated = repeated.iter().copied().filter(|request| self.request(*request).is_some()).collect();
        self.proposal = Some(Arc::new(Proposal { number: self.proposals, outcomes, repeated, basis: self.clone() }));
    }

    /// Offers have waited meanwhile.
    pub(super) fn thaw(&mut self) {
        if self.proposal.take().is_some() {
            (0..self.courses.len()).for_each(|course| self.review(course));
        }
    }
}
