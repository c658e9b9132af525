//! One student's best clash-free set.
//!
//! Most requests fit beside the groups already chosen. When one does not, a search tries every way to move the others.
//! It merges groups with the same meetings, takes the course with the fewest choices first, and remembers dead ends.

use std::collections::HashSet;

use super::{Group, MAX_ACTIVITIES, MAX_REQUESTS, MAX_TIMETABLES, Request, Seat, Student, Timetable};

/// The search gives up after this many for one request, which bounds its time and its memory.
const MAX_DEAD_ENDS: usize = 200_000;

/// Every combination of a student's later group changes is tried, so there may be no more than these.
const MAX_LATER_CHANGES: usize = 8;

/// The most activities that one student's requests can have in all.
const MAX_LISTS: usize = MAX_REQUESTS * MAX_ACTIVITIES;

/// For each activity, a bit for each choice still open. One that is settled, or not in question, has none.
type Open<const N: usize> = [u128; N];

/// The best-ranked group among those with this timetable.
#[derive(Clone, Copy)]
struct Choice<'a> {
    group: usize,
    timetable: &'a Timetable,
}

/// What a student takes on their turn.
pub(super) struct Chosen {
    /// The seat for each request.
    pub(super) seats: Vec<Option<Seat>>,
    /// The requests that were too hard to settle. The others are decided as if these had not been made.
    pub(super) unsettled: Vec<usize>,
}

/// Requests that fit together, most important first, each with its seat.
type Set = Vec<(usize, Seat)>;

pub(super) fn best_set(groups: &[Group], student: &Student, has_seat: impl Fn(usize) -> bool) -> Chosen {
    let turn = Turn { groups, student, has_seat };
    let (mut best, mut unsettled) = (Set::new(), Vec::new());
    for request in 0..student.requests.len() {
        // `best` may already hold later group changes, which make room for an earlier request.
        let earlier = best.partition_point(|(other, _)| *other < request);
        if !student.allows(earlier + 1) {
            break;
        }
        if best.get(earlier).is_some_and(|(other, _)| *other == request) {
            continue;
        }
        let max_dead_ends = if unsettled.is_empty() { MAX_DEAD_ENDS } else { 0 };
        match turn.with(&best[..earlier], request, max_dead_ends) {
            Ok(Some(set)) => best = set,
            Ok(None) => {}
            Err(GaveUp) => unsettled.push(request),
        }
    }

    let mut seats = vec![None; student.requests.len()];
    best.into_iter().for_each(|(request, seat)| seats[request] = Some(seat));
    Chosen { seats, unsettled }
}

struct Turn<'a, F> {
    groups: &'a [Group],
    student: &'a Student,
    has_seat: F,
}

impl<'a, F: Fn(usize) -> bool> Turn<'a, F> {
    /// The best groups for the `earlier` requests and this one, with any later group changes that they need.
    fn with(&self, earlier: &[(usize, Seat)], request: usize, limit: usize) -> Result<Option<Set>, GaveUp> {
        let requests = &self.student.requests;
        let has_seats = |list: &[usize]| list.iter().any(|group| self.has_room(request, *group));
        let Request { eligible, groups, .. } = &requests[request];
        if !eligible || groups.is_empty() || !requests[request].activities(self.groups).all(has_seats) {
            return Ok(None);
        }

        // The best groups for the earlier courses stay the best, if this course fits beside them.
        if requests.iter().all(|request| request.leaves.is_none())
            && let Some(seat) = self.beside(earlier, request)
        {
            return Ok(Some([earlier, &[(request, seat)]].concat()));
        }

        let is_change = |at: &usize| requests[*at].leaves.is_some() && requests[*at].eligible;
        let changes: Vec<usize> = (request + 1..requests.len()).filter(is_change).collect();
        let mut dead_ends_left = limit;
        for made in 0..1_usize << changes.len().min(MAX_LATER_CHANGES) {
            let made = changes.iter().take(MAX_LATER_CHANGES).enumerate().filter(|(bit, _)| made >> bit & 1 == 1);
            let set = earlier.iter().map(|(at, _)| *at).chain([request]).chain(made.map(|(_, at)| *at));
            if let Some(set) = self.arrange(&Vec::from_iter(set), &mut dead_ends_left)? {
                return Ok(Some(set));
            }
        }
        if changes.len() > MAX_LATER_CHANGES { Err(GaveUp) } else { Ok(None) }
    }

    /// The first group of each activity that fits beside the seats and the groups before it, if each has one.
    fn beside(&self, earlier: &[(usize, Seat)], request: usize) -> Option<Seat> {
        self.student.requests[request].activities(self.groups).try_fold(Seat::NONE, |seat, list| {
            let clashes = |seat: Seat, new: &Choice<'_>| {
                seat.groups().any(|old| self.groups[old].timetable.clashes(new.timetable))
            };
            let fits = |new: &Choice<'_>| !clashes(seat, new) && !earlier.iter().any(|(_, old)| clashes(*old, new));
            self.usable(request, list, &[]).find(fits).map(|choice| seat.and(choice.group))
        })
    }

    /// The best groups for exactly these requests, if they can all fit.
    fn arrange(&self, set: &[usize], dead_ends_left: &mut usize) -> Result<Option<Set>, GaveUp> {
        let activities = |at: usize| self.student.requests[at].activities(self.groups);
        let is_hopeless = |&at: &usize| {
            activities(at).next().is_none() || activities(at).any(|list| self.usable(at, list, set).next().is_none())
        };
        if !self.student.allows(set.len()) || set.iter().rev().any(is_hopeless) {
            return Ok(None);
        }
        let lists = set.iter().flat_map(|&at| activities(at).map(move |list| self.usable(at, list, set)));
        let lists: Vec<_> = lists.map(one_for_each_timetable).collect();
        if set.len() > MAX_REQUESTS || lists.len() > MAX_LISTS || lists.iter().any(|it| it.len() > MAX_TIMETABLES) {
            return Err(GaveUp);
        }
        let chosen = match lists.len() {
            ..=MAX_REQUESTS => Search::<MAX_REQUESTS>::new(lists, dead_ends_left).best_arrangement(),
            _ => Search::<MAX_LISTS>::new(lists, dead_ends_left).best_arrangement(),
        };
        Ok(chosen?.map(|groups| {
            let mut groups = groups.into_iter();
            set.iter().map(|&at| (at, groups.by_ref().take(activities(at).count()).collect())).collect()
        }))
    }

    fn has_room(&self, request: usize, group: usize) -> bool {
        (self.has_seat)(group) || self.student.requests[request].keeps(group)
    }

    /// The groups in `list` that have a seat, and fit beside the classes that the student keeps if `granted` are.
    fn usable(&self, request: usize, list: &[usize], granted: &[usize]) -> impl Iterator<Item = Choice<'a>> {
        let with_seats = list.iter().filter(move |group| self.has_room(request, **group));
        with_seats.map(|&group| Choice { group, timetable: &self.groups[group].timetable }).filter(move |choice| {
            !self.student.keeps(|request| granted.contains(&request)).any(|(_, kept)| kept.clashes(choice.timetable))
        })
    }
}

fn one_for_each_timetable<'a>(groups: impl Iterator<Item = Choice<'a>>) -> Vec<Choice<'a>> {
    let mut choices: Vec<Choice<'a>> = Vec::new();
    for choice in groups {
        if choices.iter().all(|better| better.timetable != choice.timetable) {
            choices.push(choice);
        }
    }
    choices
}

struct GaveUp;

/// Picks one choice from each of up to `N` lists.
struct Search<'a, 'b, const N: usize> {
    /// The choices for each activity that has to fit, most important course first.
    lists: Vec<Vec<Choice<'a>>>,
    /// For each list and choice, the choices that go with it. Worked out when first needed.
    compatible: Vec<Vec<Option<Open<N>>>>,
    dead_ends: HashSet<Open<N>>,
    dead_ends_left: &'b mut usize,
}

impl<'a, 'b, const N: usize> Search<'a, 'b, N> {
    /// A wider search takes more memory for each dead end, so each counts as several.
    const COST: usize = N / MAX_REQUESTS;

    fn new(lists: Vec<Vec<Choice<'a>>>, dead_ends_left: &'b mut usize) -> Self {
        let compatible = lists.iter().map(|choices| vec![None; choices.len()]).collect();
        Self { lists, compatible, dead_ends: HashSet::new(), dead_ends_left }
    }

    /// The best group of each list in order, if they can all fit.
    fn best_arrangement(mut self) -> Result<Option<Vec<usize>>, GaveUp> {
        let mut open = self.open(|_| true);
        if !self.can_fit(open)? {
            return Ok(None);
        }
        let mut arrangement = Vec::new();
        for list in 0..self.lists.len() {
            let Some((choice, rest)) = self.first_that_fits(open, list)? else { return Ok(None) };
            arrangement.push(self.lists[list][choice].group);
            open = rest;
        }
        Ok(Some(arrangement))
    }

    fn can_fit(&mut self, open: Open<N>) -> Result<bool, GaveUp> {
        let unsettled = (0..N).filter(|list| open[*list] != 0);
        let Some(tightest) = unsettled.min_by_key(|list| open[*list].count_ones()) else { return Ok(true) };
        if self.dead_ends.contains(&open) {
            return Ok(false);
        }
        let fits = self.first_that_fits(open, tightest)?.is_some();
        if !fits {
            *self.dead_ends_left = self.dead_ends_left.checked_sub(Self::COST).ok_or(GaveUp)?;
            self.dead_ends.insert(open);
        }
        Ok(fits)
    }

    /// The best choice for `list` that leaves room for all the others, and what it leaves open.
    fn first_that_fits(&mut self, open: Open<N>, list: usize) -> Result<Option<(usize, Open<N>)>, GaveUp> {
        for choice in (0..self.lists[list].len()).filter(|choice| open[list] >> choice & 1 == 1) {
            if let Some(rest) = self.choose(open, list, choice)
                && self.can_fit(rest)?
            {
                return Ok(Some((choice, rest)));
            }
        }
        Ok(None)
    }

    /// What a choice leaves open, unless it leaves some list with nothing.
    fn choose(&mut self, mut open: Open<N>, list: usize, choice: usize) -> Option<Open<N>> {
        let chosen = self.lists[list][choice].timetable;
        let compatible = self.compatible[list][choice].unwrap_or_else(|| self.open(|other| !other.clashes(chosen)));
        self.compatible[list][choice] = Some(compatible);
        open[list] = 0;
        for (open, compatible) in open.iter_mut().zip(compatible).filter(|(open, _)| **open != 0) {
            *open &= compatible;
            if *open == 0 {
                return None;
            }
        }
        Some(open)
    }

    fn open(&self, is_open: impl Fn(&Timetable) -> bool) -> Open<N> {
        let mut open = [0; N];
        for (bits, choices) in open.iter_mut().zip(&self.lists) {
            *bits = choices.iter().rev().fold(0, |bits, choice| bits << 1 | u128::from(is_open(choice.timetable)));
        }
        open
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seats::allocation::{Day, Meeting};

    #[test]
    fn running_out_of_room_for_dead_ends_is_not_taken_for_an_answer() {
        let days = Day::ALL.map(|day| Timetable::from_iter(Meeting::new(day, 0, 60)));
        let choices: Vec<_> = days.iter().map(|timetable| Choice { group: 0, timetable }).collect();
        let eight_courses_in_seven_days = |mut dead_ends_left| {
            let search = Search::<MAX_REQUESTS>::new(vec![choices.clone(); 8], &mut dead_ends_left);
            search.best_arrangement().map(|arrangement| arrangement.is_some()).ok()
        };

        assert_eq!(eight_courses_in_seven_days(1 << 7), Some(false));
        assert_eq!(eight_courses_in_seven_days(50), None);
    }
}
