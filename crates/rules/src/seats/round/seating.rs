//! Which seat fits a request, given the seats already taken.

use std::collections::{HashMap, HashSet};

use super::{Course, CourseId, Event, GroupId, Place, Ranking, Refusal, Request, RequestId, Round, Status, StudentKey};
use crate::seats::allocation::{Commitment, Miss, Obstacle, Outcome, Seat, Timetable};

/// The index by which a stored outcome names the timetable that a student already had.
pub(super) const OWN_TIMETABLE: Commitment = Commitment::Enrolled(0);

impl Round {
    /// The seat that a request would get now, or what keeps it from one.
    pub fn prospect(&self, request: &Request) -> Result<Seat, Refusal> {
        Seating::new(self).seat(request, Seat::NONE)
    }

    /// The seats that could be granted now, best first: the best one in each group that would do for the request.
    pub fn grantable(&self, request: &Request) -> Vec<Seat> {
        let (seating, mut seen) = (Seating::new(self), HashSet::new());
        let seats = self.wanted(request).into_iter().filter_map(|group| seating.seat(request, group.into()).ok());
        seats.filter(|seat| seen.insert(*seat)).collect()
    }

    /// The seats that a student has, granted or on offer.
    pub fn seats_of(&self, student: StudentKey) -> impl Iterator<Item = Seat> {
        self.requests_of(student).filter_map(|request| request.status.seat())
    }

    /// What keeps a student from attending `timetable`, leaving aside any seat or class of theirs in `course`.
    pub fn clash_outside(&self, course: CourseId, student: StudentKey, timetable: &Timetable) -> Option<Obstacle> {
        let (own, classes) = self.timetable_of(student)?;
        let kept = classes.iter().filter(|class| !self.is_of(class, course) && !self.has_left(student, class));
        let own = [own].into_iter().chain(kept.map(|class| &class.timetable)).map(|own| (OWN_TIMETABLE, own));
        let seats = self.seats_of(student).flat_map(Seat::groups).filter(|group| self.groups[*group].course != course);
        let seats = seats.map(|group| (Commitment::Seat(group), &self.groups[group].plan.timetable));
        own.chain(seats).find_map(|(with, other)| Some(Obstacle::Clash { with, at: timetable.clash(other)? }))
    }

    /// Whether the request would take the group, if every group had a seat.
    pub(super) fn suits(&self, request: &Request, group: GroupId) -> bool {
        Seating::new(self).would_take(request, group, |_| true)
    }

    /// What was decided, unless the student's seats or timetable have changed since, and now rule out every group.
    pub fn outcome(&self, request: &Request) -> Option<Outcome> {
        let changed = self.students.get(&request.student).is_some_and(|it| it.changed_in > request.decided_in);
        let all_clash = |now: &Outcome| now.misses.iter().all(Miss::is_clash);
        match (changed && request.status == Status::Unseated).then(|| self.prospect(request)) {
            Some(Err(Refusal::NoSeat(now))) if all_clash(&now) => Some(now),
            _ => request.outcome.as_deref().cloned(),
        }
    }

    /// The student's more important requests that could get a seat now, and could not once this one has `seat`.
    pub fn would_cost(&self, request: &Request, seat: Seat) -> Vec<RequestId> {
        let (seating, timetable) = (Seating::new(self), self.meetings_of(seat));
        let fills_cap = self.settings.cap.is_some_and(|cap| self.seats_of(request.student).count() + 1 >= cap as usize);
        let is_lost = |other: &&Request| {
            let is_clear = |group: GroupId| !self.groups[group].plan.timetable.clashes(&timetable);
            let fits =
                |also: &dyn Fn(GroupId) -> bool| seating.best(other, |it| seating.free(it) > 0 && also(it)).is_some();
            other.is_eligible() && fits(&|_| true) && (fills_cap || !fits(&is_clear))
        };
        let ahead = self.requests_of(request.student).take_while(|other| other.id() != request.id());
        let waiting = ahead.filter(|other| other.status.is_in_line() && other.course != request.course);
        waiting.filter(is_lost).map(Request::id).collect()
    }

    /// The better-placed requests on hold that could use `group`, if giving away `seats` of it leaves too few for them.
    pub fn held_ahead(&self, request: &Request, group: GroupId, seats: u32) -> Vec<RequestId> {
        let seating = Seating::new(self);
        let ahead = self.courses[request.course].held.iter().take_while(|place| *place < request.place);
        let rivals: Vec<_> = ahead.map(Place::request).filter(|id| seating.can_use(self.filed(*id), group)).collect();
        if rivals.len() > seating.free(group).saturating_sub(seats) as usize { rivals } else { Vec::new() }
    }
}

/// A round, and decisions about one of its courses that are planned but not yet applied.
pub(super) struct Seating<'a> {
    round: &'a Round,
    given: HashMap<GroupId, u32>,
    turned_away: HashMap<GroupId, u32>,
    seated: HashSet<StudentKey>,
}

impl<'a> Seating<'a> {
    pub(super) fn new(round: &'a Round) -> Self {
        Self { round, given: HashMap::new(), turned_away: HashMap::new(), seated: HashSet::new() }
    }

    pub(super) fn plan(&mut self, event: &Event) {
        match event {
            Event::Granted { request, seat } | Event::Offered { request, seat, .. } => {
                let request = self.round.filed(*request);
                self.takes(request, *seat).groups().for_each(|group| *self.given.entry(group).or_default() += 1);
                self.seated.insert(request.student);
            }
            Event::TurnedAway { outcome, .. } => {
                for miss in outcome.misses.iter().filter(|miss| matches!(miss.obstacle, Obstacle::Full { .. })) {
                    *self.turned_away.entry(miss.group).or_default() += 1;
                }
            }
            _ => {}
        }
    }

    /// The best seat to grant that has the groups `chosen`.
    pub(super) fn seat(&self, request: &Request, chosen: Seat) -> Result<Seat, Refusal> {
        if self.is_seated(request) {
            return Err(Refusal::AlreadySeated);
        }
        let wanted = self.wanted_with(request, chosen);
        let is_free = |group| self.free(group) > 0;
        if !request.is_eligible() || self.best_among(request, &wanted, is_free).is_none() {
            return Err(Refusal::NoSeat(self.shortfall(request, &wanted)));
        }
        self.round.is_not_frozen()?;
        // Two officers work at once, and the quicker must not give away the seat of the other's better request.
        let Course { open, unseated, .. } = &self.round.courses[request.course];
        let is_spare =
            |group| is_free(group) && (request.exception || !self.is_spoken_for(group, request, [open, unseated]));
        self.best_among(request, &wanted, is_spare).ok_or(Refusal::SpokenFor)
    }

    /// The groups that would do, without the others of each activity that has one `chosen`. None if that one would not.
    fn wanted_with(&self, request: &Request, chosen: Seat) -> Vec<GroupId> {
        let mut wanted = self.round.wanted(request);
        if !chosen.groups().all(|group| wanted.contains(&group)) {
            return Vec::new();
        }
        let activity = |group: GroupId| self.round.groups[group].activity;
        wanted.retain(|group| chosen.groups().all(|it| it == *group || activity(it) != activity(*group)));
        wanted
    }

    /// The request's best seat, where the groups that `have_room` are the only ones that it may join.
    pub(super) fn best(&self, request: &Request, have_room: impl Fn(GroupId) -> bool) -> Option<Seat> {
        self.best_among(request, &self.round.wanted(request), have_room)
    }

    fn best_among(&self, request: &Request, wanted: &[GroupId], have_room: impl Fn(GroupId) -> bool) -> Option<Seat> {
        if self.is_seated(request) || self.reached_cap(request).is_some() {
            return None;
        }
        let own = self.round.own_groups(request.student, request.course);
        let is_usable =
            |group: &GroupId| (own.contains(*group) || have_room(*group)) && self.clash(request, *group).is_none();
        let lists = self.round.lists(wanted).map(|list| list.iter().copied().filter(is_usable).collect());
        Seat::first_fitting(&Vec::from_iter(lists), &|group| &self.round.groups[group].plan.timetable)
    }

    /// The groups in which the seat would take up a place.
    pub(super) fn takes(&self, request: &Request, seat: Seat) -> Seat {
        seat.without(self.round.own_groups(request.student, request.course))
    }

    /// The answer for a request that no seat fits.
    pub(super) fn turn_away(&self, request: &Request) -> Result<Event, Refusal> {
        match self.seat(request, Seat::NONE) {
            Err(Refusal::AlreadySeated) => Ok(Event::Repeated { request: request.id() }),
            Err(Refusal::NoSeat(outcome)) => Ok(Event::TurnedAway { request: request.id(), outcome }),
            Err(refusal) => Err(refusal),
            Ok(_) => Err(Refusal::SeatAvailable),
        }
    }

    pub(super) fn free(&self, group: GroupId) -> u32 {
        self.round.groups[group].free().saturating_sub(self.given.get(&group).copied().unwrap_or(0))
    }

    pub(super) fn can_use(&self, request: &Request, group: GroupId) -> bool {
        self.free(group) > 0 && request.is_eligible() && self.would_take(request, group, |other| self.free(other) > 0)
    }

    /// Whether the request could take up a place in the group, beside others that `have_room`.
    fn would_take(&self, request: &Request, group: GroupId, have_room: impl Fn(GroupId) -> bool) -> bool {
        !self.takes(request, group.into()).is_empty()
            && self.best_among(request, &self.wanted_with(request, group.into()), have_room).is_some()
    }

    /// Whether enough of those ahead of `request` in `lines` could use the group to take all its free seats.
    pub(super) fn is_spoken_for(&self, group: GroupId, request: &Request, lines: [&Ranking<Place>; 2]) -> bool {
        let free = self.free(group) as usize;
        let ahead = lines.iter().flat_map(|line| line.iter().take_while(|place| *place < request.place));
        let rivals = ahead.filter(|place| self.can_use(self.round.filed(place.request()), group));
        free <= lines.iter().map(|line| line.len()).sum() && rivals.take(free).count() == free
    }

    fn is_seated(&self, request: &Request) -> bool {
        self.seated.contains(&request.student)
            || self
                .round
                .requests_of(request.student)
                .any(|other| other.course == request.course && other.status.seat().is_some())
    }

    fn reached_cap(&self, request: &Request) -> Option<u32> {
        self.round.settings.cap.filter(|cap| self.round.seats_of(request.student).count() >= *cap as usize)
    }

    fn clash(&self, request: &Request, group: GroupId) -> Option<Obstacle> {
        self.round.clash_outside(request.course, request.student, &self.round.groups[group].plan.timetable)
    }

    /// Why none of `groups` fits. A clash comes first, since no number of seats would mend it.
    fn shortfall(&self, request: &Request, groups: &[GroupId]) -> Outcome {
        if let Some(cap) = self.reached_cap(request) {
            return Outcome { cap: Some(cap), ..Outcome::default() };
        }
        let full = |group: GroupId| {
            let (planned, group) = (self.turned_away.get(&group).copied().unwrap_or(0), &self.round.groups[group]);
            if group.last_seated.max(group.last_turned_away).is_some_and(|last| request.place.outranks(last)) {
                return Obstacle::Gone;
            }
            let (seats, before) = (group.seats().unwrap_or(0), group.turned_away + planned);
            Obstacle::Full { seats, position: seats.saturating_add(before + 1) }
        };
        let is_full = |group: GroupId| self.free(group) == 0 && !self.takes(request, group.into()).is_empty();
        let miss = |&group| {
            Some(Miss { group, obstacle: self.clash(request, group).or_else(|| is_full(group).then(|| full(group)))? })
        };
        Outcome::unseated(groups.iter().filter_map(miss).collect(), self.round.lists(groups))
    }
}
