//! One student's best clash-free set.
//!
//! Most requests fit beside the groups already chosen. When one does not, a search tries every way to move the others.
//! It merges groups with the same meetings, takes the course with the fewest choices first, and remembers dead ends.

use std::collections::HashSet;

use super::{Group, MAX_REQUESTS, MAX_TIMETABLES, Student, Timetable};

/// The search gives up after this many for one request, which bounds its time and its memory.
const MAX_DEAD_ENDS: usize = 200_000;

/// Every combination of a student's later group changes is tried, so there may be no more than these.
const MAX_LATER_CHANGES: usize = 8;

/// For each request, a bit for each choice still open. A request that is settled, or not in question, has none.
type Open = [u128; MAX_REQUESTS];

/// The best-ranked group among those with this timetable.
#[derive(Clone, Copy)]
struct Choice<'a> {
    group: usize,
    timetable: &'a Timetable,
}

/// What a student takes on their turn.
pub(super) struct Chosen {
    /// The group for each request.
    pub(super) seats: Vec<Option<usize>>,
    /// The requests that were too hard to settle. The others are decided as if these had not been made.
    pub(super) unsettled: Vec<usize>,
}

/// Requests that fit together, most important first, each with its group.
type Set<'a> = Vec<(usize, Choice<'a>)>;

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
    best.into_iter().for_each(|(request, choice)| seats[request] = Some(choice.group));
    Chosen { seats, unsettled }
}

struct Turn<'a, F> {
    groups: &'a [Group],
    student: &'a Student,
    has_seat: F,
}

impl<'a, F: Fn(usize) -> bool> Turn<'a, F> {
    /// The best groups for the `earlier` requests and this one, with any later group changes that they need.
    fn with(&self, earlier: &[(usize, Choice<'a>)], request: usize, limit: usize) -> Result<Option<Set<'a>>, GaveUp> {
        let requests = &self.student.requests;
        if !requests[request].eligible || !requests[request].groups.iter().any(|group| (self.has_seat)(*group)) {
            return Ok(None);
        }
        // The best groups for the earlier courses stay the best, if this course fits beside them.
        if requests.iter().all(|request| request.leaves.is_none()) {
            let fits = |new: &Choice<'_>| !earlier.iter().any(|(_, old)| old.timetable.clashes(new.timetable));
            if let Some(choice) = self.usable(request, &[]).find(fits) {
                return Ok(Some([earlier, &[(request, choice)]].concat()));
            }
        }

        let is_change = |at: &usize| requests[*at].leaves.is_some() && requests[*at].eligible;
        let changes: Vec<usize> = (request + 1..requests.len()).filter(is_change).collect();
        let mut search = Search { dead_ends_left: limit, ..Search::default() };
        for made in 0..1_usize << changes.len().min(MAX_LATER_CHANGES) {
            let made = changes.iter().take(MAX_LATER_CHANGES).enumerate().filter(|(bit, _)| made >> bit & 1 == 1);
            let set = earlier.iter().map(|(at, _)| *at).chain([request]).chain(made.map(|(_, at)| *at));
            if let Some(set) = self.arrange(&Vec::from_iter(set), &mut search)? {
                return Ok(Some(set));
            }
        }
        if changes.len() > MAX_LATER_CHANGES { Err(GaveUp) } else { Ok(None) }
    }

    /// The best groups for exactly these requests, if they can all fit.
    fn arrange(&self, set: &[usize], search: &mut Search<'a>) -> Result<Option<Set<'a>>, GaveUp> {
        if !self.student.allows(set.len()) || set.iter().rev().any(|at| self.usable(*at, set).next().is_none()) {
            return Ok(None);
        }
        search.courses = set.iter().map(|request| one_for_each_timetable(self.usable(*request, set))).collect();
        if set.len() > MAX_REQUESTS || search.courses.iter().any(|choices| choices.len() > MAX_TIMETABLES) {
            return Err(GaveUp);
        }
        Ok(search.best_arrangement()?.map(|choices| set.iter().copied().zip(choices).collect()))
    }

    /// The request's groups that have a seat, and fit beside the classes that the student keeps if `granted` are.
    fn usable(&self, request: usize, granted: &[usize]) -> impl Iterator<Item = Choice<'a>> {
        let with_seats = self.student.requests[request].groups.iter().filter(|group| (self.has_seat)(**group));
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

#[derive(Default)]
struct Search<'a> {
    /// The choices for each course that has to fit, most important course first.
    courses: Vec<Vec<Choice<'a>>>,
    /// For each course and choice, the choices that go with it. Worked out when first needed.
    compatible: Vec<Vec<Option<Open>>>,
    dead_ends: HashSet<Open>,
    dead_ends_left: usize,
}

impl<'a> Search<'a> {
    /// The best choice for each course in order, if they can all fit.
    fn best_arrangement(&mut self) -> Result<Option<Vec<Choice<'a>>>, GaveUp> {
        self.dead_ends.clear();
        self.compatible = self.courses.iter().map(|choices| vec![None; choices.len()]).collect();
        let mut open = self.open(|_| true);
        if !self.can_fit(open)? {
            return Ok(None);
        }
        let mut arrangement = Vec::new();
        for course in 0..self.courses.len() {
            let Some((choice, rest)) = self.first_that_fits(open, course)? else { return Ok(None) };
            arrangement.push(self.courses[course][choice]);
            open = rest;
        }
        Ok(Some(arrangement))
    }

    fn can_fit(&mut self, open: Open) -> Result<bool, GaveUp> {
        let unsettled = (0..MAX_REQUESTS).filter(|course| open[*course] != 0);
        let Some(tightest) = unsettled.min_by_key(|course| open[*course].count_ones()) else { return Ok(true) };
        if self.dead_ends.contains(&open) {
            return Ok(false);
        }
        let fits = self.first_that_fits(open, tightest)?.is_some();
        if !fits {
            self.dead_ends_left = self.dead_ends_left.checked_sub(1).ok_or(GaveUp)?;
            self.dead_ends.insert(open);
        }
        Ok(fits)
    }

    /// The best choice for `course` that leaves room for all the others, and what it leaves open.
    fn first_that_fits(&mut self, open: Open, course: usize) -> Result<Option<(usize, Open)>, GaveUp> {
        for choice in (0..self.courses[course].len()).filter(|choice| open[course] >> choice & 1 == 1) {
            if let Some(rest) = self.choose(open, course, choice)
                && self.can_fit(rest)?
            {
                return Ok(Some((choice, rest)));
            }
        }
        Ok(None)
    }

    /// What a choice leaves open, unless it leaves some course with nothing.
    fn choose(&mut self, mut open: Open, course: usize, choice: usize) -> Option<Open> {
        let chosen = self.courses[course][choice].timetable;
        let compatible = self.compatible[course][choice].unwrap_or_else(|| self.open(|other| !other.clashes(chosen)));
        self.compatible[course][choice] = Some(compatible);
        open[course] = 0;
        for (open, compatible) in open.iter_mut().zip(compatible).filter(|(open, _)| **open != 0) {
            *open &= compatible;
            if *open == 0 {
                return None;
            }
        }
        Some(open)
    }

    fn open(&self, is_open: impl Fn(&Timetable) -> bool) -> Open {
        let mut open = Open::default();
        for (bits, choices) in open.iter_mut().zip(&self.courses) {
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
        let eight_courses_in_seven_days = |dead_ends_left| {
            let mut search = Search { courses: vec![choices.clone(); 8], dead_ends_left, ..Search::default() };
            search.best_arrangement().map(|arrangement| arrangement.is_some()).ok()
        };

        assert_eq!(eight_courses_in_seven_days(1 << 7), Some(false));
        assert_eq!(eight_courses_in_seven_days(50), None);
    }
}
