//! Which new group would seat the most of those who were left out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::{Allocation, Group, Request, Student, Timetable, allocate};

/// How many courses get an answer.
const COURSES: usize = 5;
/// Each try decides the whole round again. The tries stop once they have decided this many requests in all.
const MAX_REQUESTS_DECIDED: usize = 6_000_000;

/// A group that could be opened. Every request for its course takes it as a last choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// It has the seats that would be filled.
    pub group: Group,
    /// The requests for its course that have no seat, and would get one.
    pub seated: u32,
    /// The requests for any course that have a seat, and would lose it.
    pub displaced: u32,
}

/// The best new group of each of a few courses, the best of all first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Openings {
    /// Each seats somebody.
    pub best: Vec<Opening>,
    /// Whether every group that might have done better was tried.
    pub is_complete: bool,
}

impl Openings {
    /// A new group has up to `seats`, and the meetings of one of the groups `in_use`. It meets about as long each week as
    /// the other groups of its activity.
    pub fn of(groups: &[Group], in_use: &[usize], students: &[Student], allocation: &Allocation, seats: u32) -> Self {
        let requests: usize = students.iter().map(|student| student.requests.len()).sum();
        let (mut tries_left, mut best) = ((MAX_REQUESTS_DECIDED / requests.max(1)).max(COURSES), Vec::<Opening>::new());
        let mut trial = Trial { groups: groups.to_vec(), students: students.to_vec(), before: allocation };
        for (at_most, group) in candidates(groups, in_use, students, allocation, seats) {
            let rival = best.iter().find(|other| other.group.course == group.course).or(best.get(COURSES - 1));
            if rival.is_some_and(|rival| rival.merit() >= (at_most, Reverse(0))) {
                continue;
            }
            let Some(left) = tries_left.checked_sub(1) else { return Self { best, is_complete: false } };
            let opening = trial.open(group);
            tries_left = left;
            if opening.seated > 0 && rival.is_none_or(|rival| opening.merit() > rival.merit()) {
                best.retain(|other| other.group.course != opening.group.course);
                best.insert(best.partition_point(|other| other.merit() >= opening.merit()), opening);
                best.truncate(COURSES);
            }
        }
        Self { best, is_complete: true }
    }
}

impl Opening {
    fn merit(&self) -> (u32, Reverse<u32>) {
        (self.seated, Reverse(self.displaced))
    }
}

/// Each group worth trying, with the most that it could seat, from the most promising down.
fn candidates(
    groups: &[Group],
    in_use: &[usize],
    students: &[Student],
    allocation: &Allocation,
    seats: u32,
) -> Vec<(u32, Group)> {
    let mut left_out = BTreeMap::<usize, Vec<&Student>>::new();
    for (student, outcomes) in students.iter().zip(&allocation.outcomes) {
        let waiting =
            student.requests.iter().zip(outcomes).filter(|(request, it)| request.eligible && it.seat.is_none());
        for first in waiting.filter_map(|(request, _)| request.groups.first()) {
            left_out.entry(groups[*first].course).or_default().push(student);
        }
    }
    let (mut lengths, mut hours, mut seen) = (BTreeMap::new(), Vec::new(), HashSet::new());
    for Group { course, activity, timetable, .. } in in_use.iter().map(|group| &groups[*group]) {
        let minutes = timetable.weekly_minutes();
        lengths.entry((*course, *activity)).or_insert_with(Vec::new).push(minutes);
        hours.extend(seen.insert(timetable).then_some((timetable, minutes)));
    }
    let mut candidates = Vec::new();
    for ((course, activity), lengths) in lengths {
        let Some(waiting) = left_out.get(&course) else { continue };
        // A group with no meetings would suit everybody, so it is tried only where no group has any.
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let is_like =
            |minutes: u32| (minutes > 0 || longest == 0) && lengths.iter().any(|it| it.abs_diff(minutes) * 10 <= *it);
        for &(timetable, _) in hours.iter().filter(|(_, minutes)| is_like(*minutes)) {
            let at_most = waiting.iter().filter(|student| could_attend(student, timetable)).count() as u32;
            // Those who move to the new group leave seats, so it may seat students whom it does not suit.
            let at_most_in_all = waiting.len() as u32;
            candidates.push((at_most, at_most_in_all, Group { course, activity, seats, timetable: timetable.clone() }));
        }
    }
    candidates.sort_by_key(|(suited, ..)| Reverse(*suited));
    candidates.into_iter().map(|(_, at_most, group)| (at_most, group)).collect()
}

fn could_attend(student: &Student, timetable: &Timetable) -> bool {
    !student.keeps(|_| true).any(|(_, kept)| kept.clashes(timetable))
}

/// A copy of the round, to which one group at a time is added.
struct Trial<'a> {
    groups: Vec<Group>,
    students: Vec<Student>,
    before: &'a Allocation,
}

impl Trial<'_> {
    fn open(&mut self, mut group: Group) -> Opening {
        let (new, groups) = (self.groups.len(), &self.groups);
        let is_its_course =
            |request: &Request| request.groups.first().is_some_and(|it| groups[*it].course == group.course);
        let mut changed = Vec::new();
        for (student, theirs) in self.students.iter_mut().enumerate() {
            for (at, request) in theirs.requests.iter_mut().enumerate().filter(|(_, request)| is_its_course(request)) {
                let last = request.groups.iter().rposition(|it| groups[*it].activity == group.activity);
                if let Some(last) = last.filter(|last| !request.keeps(request.groups[*last])) {
                    request.groups.insert(last + 1, new);
                }
                changed.push((student, at));
            }
        }
        self.groups.push(group.clone());
        let after = allocate(&self.groups, &self.students).outcomes;
        self.groups.pop();

        let (before, mut seated) = (&self.before.outcomes, 0);
        group.seats = 0;
        for (student, at) in changed {
            self.students[student].requests[at].groups.retain(|group| *group != new);
            seated += u32::from(before[student][at].seat.is_none() && after[student][at].seat.is_some());
            group.seats += u32::from(after[student][at].seat.is_some_and(|seat| seat.contains(new)));
        }
        let pairs = before.iter().flatten().zip(after.iter().flatten());
        let displaced = pairs.filter(|(before, after)| before.seat.is_some() && after.seat.is_none()).count() as u32;
        Opening { group, seated, displaced }
    }
}
