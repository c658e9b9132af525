//! One student's best clash-free set.
//!
//! Most requests fit beside the groups already chosen. When one does not, a search tries every way to move the others.
//! It merges groups with the same meetings, takes the course with the fewest choices first, and remembers dead ends.

use std::collections::HashSet;

use super::{Group, MAX_REQUESTS, MAX_TIMETABLES, Student, Timetable};

/// The search gives up after this many, which bounds its time and its memory.
const MAX_DEAD_ENDS: usize = 200_000;

/// For each request, a bit for each choice still open. A request that is settled, or not in question, has none.
type Open = [u128; MAX_REQUESTS];

/// The best-ranked group among those with this timetable.
#[derive(Clone, Copy)]
struct Choice<'a> {
    group: usize,
    timetable: &'a Timetable,
}

/// The group for each request, or `None` if that is too hard to settle.
pub(super) fn best_set(
    groups: &[Group],
    student: &Student,
    has_seat: impl Fn(usize) -> bool,
) -> Option<Vec<Option<usize>>> {
    if student.requests.len() > MAX_REQUESTS {
        return None;
    }
    let mut search = Search { max_dead_ends: MAX_DEAD_ENDS, ..Search::default() };
    let mut granted = Vec::new();
    let mut best: Vec<Choice<'_>> = Vec::new();
    for (index, request) in student.requests.iter().enumerate() {
        if student.cap.is_some_and(|cap| granted.len() >= cap as usize) {
            break;
        }
        let with_seats = request.groups.iter().copied().filter(|group| has_seat(*group));
        let choices = choices(with_seats.map(|group| Choice { group, timetable: &groups[group].timetable }), student)?;
        if choices.is_empty() {
            continue;
        }
        // The best groups for the earlier courses stay the best, if this course fits beside them.
        let beside = choices.iter().find(|new| !best.iter().any(|old| old.timetable.clashes(new.timetable))).copied();
        search.courses.push(choices);
        if let Some(choice) = beside {
            best.push(choice);
        } else if let Some(rearranged) = search.best_arrangement().ok()? {
            best = rearranged;
        } else {
            search.courses.pop();
            continue;
        }
        granted.push(index);
    }

    let mut seats = vec![None; student.requests.len()];
    for (index, choice) in granted.into_iter().zip(best) {
        seats[index] = Some(choice.group);
    }
    Some(seats)
}

/// The groups that the student could attend, one for each timetable. `None` if there are too many.
fn choices<'a>(groups: impl Iterator<Item = Choice<'a>>, student: &Student) -> Option<Vec<Choice<'a>>> {
    let mut choices: Vec<Choice<'a>> = Vec::new();
    for choice in groups.filter(|choice| !student.enrolled.iter().any(|other| other.clashes(choice.timetable))) {
        if choices.iter().all(|better| better.timetable != choice.timetable) {
            choices.push(choice);
        }
    }
    (choices.len() <= MAX_TIMETABLES).then_some(choices)
}

struct GaveUp;

#[derive(Default)]
struct Search<'a> {
    /// The choices for each course that has to fit, most important course first.
    courses: Vec<Vec<Choice<'a>>>,
    /// For each course and choice, the choices that go with it. Worked out when first needed.
    compatible: Vec<Vec<Option<Open>>>,
    dead_ends: HashSet<Open>,
    max_dead_ends: usize,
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
            self.dead_ends.insert(open);
        }
        if self.dead_ends.len() > self.max_dead_ends { Err(GaveUp) } else { Ok(fits) }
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
        let eight_courses_in_seven_days = |max_dead_ends| {
            let mut search = Search { courses: vec![choices.clone(); 8], max_dead_ends, ..Search::default() };
            search.best_arrangement().map(|arrangement| arrangement.is_some()).ok()
        };

        assert_eq!(eight_courses_in_seven_days(1 << 7), Some(false));
        assert_eq!(eight_courses_in_seven_days(50), None);
    }
}
