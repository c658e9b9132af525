//! Who went without, and what more seats would change.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Allocation, Group, Seat, Student, Verdict, allocate};

/// How the requests for one course or one group ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// The seats on offer, with those that group changes left behind. A course has those of its tightest activity.
    pub seats: u64,
    /// The seats given.
    pub assigned: u32,
    /// Requests that got no seat in the course, and found it full.
    pub full: u32,
    /// Requests that got no seat in the course, and clashed.
    pub clash: u32,
}

/// Met and unmet demand. A request that was turned down counts once for its course, and once in each of its groups.
/// One that was over the student's cap does not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demand {
    /// By [`Group::course`].
    pub courses: BTreeMap<usize, Tally>,
    /// In the order of the groups.
    pub groups: Vec<Tally>,
}

impl Demand {
    /// Counts the outcomes of an allocation of these groups.
    pub fn of(groups: &[Group], students: &[Student], allocation: &Allocation) -> Self {
        let offered = |group: &Group| Tally { seats: group.seats.into(), ..Tally::default() };
        let mut tallies: Vec<Tally> = groups.iter().map(offered).collect();
        let mut courses = BTreeMap::<usize, Tally>::new();
        let requests = students.iter().flat_map(|student| &student.requests);
        for (request, outcome) in requests.zip(allocation.outcomes.iter().flatten()) {
            let Some(course) = request.groups.first().map(|group| groups[*group].course) else { continue };
            if let Some(seat) = outcome.seat {
                request.vacates().groups().for_each(|left| tallies[left].seats += 1);
                request.takes(seat).for_each(|group| tallies[group].assigned += 1);
                courses.entry(course).or_default().assigned += 1;
            } else if outcome.unmatched || !outcome.misses.is_empty() {
                courses.entry(course).or_default().turn_down(outcome.verdict() == Verdict::Clash);
                outcome.misses.iter().for_each(|miss| tallies[miss.group].turn_down(miss.is_clash()));
            }
        }
        let mut empty = BTreeMap::<usize, BTreeMap<u8, u64>>::new();
        for (group, tally) in groups.iter().zip(&tallies) {
            *empty.entry(group.course).or_default().entry(group.activity).or_default() +=
                tally.seats - u64::from(tally.assigned);
        }
        for (course, by_activity) in empty {
            let tally = courses.entry(course).or_default();
            tally.seats = u64::from(tally.assigned) + by_activity.into_values().min().unwrap_or(0);
        }
        Self { courses, groups: tallies }
    }
}

impl Tally {
    fn turn_down(&mut self, clashed: bool) {
        if clashed { self.clash += 1 } else { self.full += 1 }
    }
}

/// A request that would end otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// Whose it is.
    pub student: usize,
    /// Which of theirs it is.
    pub request: usize,
    /// The seat that it has.
    pub before: Option<Seat>,
    /// The seat that it would have.
    pub after: Option<Seat>,
}

/// What would change, in order of turn, if each group in `extra` had that many more seats. The whole round is decided
/// again, so this includes those who would move to a better group, take a seat so freed, or lose one.
pub fn what_if(groups: &[Group], students: &[Student], allocation: &Allocation, extra: &[(usize, u32)]) -> Vec<Change> {
    let mut groups = groups.to_vec();
    for &(group, seats) in extra {
        groups[group].seats = groups[group].seats.saturating_add(seats);
    }
    let other = allocate(&groups, students);
    let changes = allocation.turns.iter().flat_map(|&student| {
        let pairs = allocation.outcomes[student].iter().zip(&other.outcomes[student]).enumerate();
        pairs.map(move |(request, (now, then))| Change { student, request, before: now.seat, after: then.seat })
    });
    changes.filter(|change| change.before != change.after).collect()
}
