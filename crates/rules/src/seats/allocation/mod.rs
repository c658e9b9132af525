//! Deciding a whole round at once.
//!
//! Students take turns by tier, then by rank. On their turn they get their best clash-free set from the seats left:
//! first which courses, in the order of their requests, and then which groups, in that same order.
//!
//! Groups, students and requests are named by their index in the slices given. An index out of range is a bug in the
//! caller, and panics.

mod check;
mod demand;
mod outcome;
mod search;
mod timetable;

use std::cmp::Reverse;

pub use check::{Fault, check};
pub use demand::{Change, Demand, Tally, what_if};
pub use outcome::{Commitment, Miss, Obstacle, Outcome, Verdict};
pub use timetable::{Day, Meeting, Timetable};

use super::Rank;

/// The search is exponential in a student's requests, so there may be no more than these.
pub const MAX_REQUESTS: usize = 10;

/// The most different timetables that one request's groups may have.
pub const MAX_TIMETABLES: usize = 128;

/// One group of a course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// Any number that the groups of one course share.
    pub course: usize,
    /// The seats on offer.
    pub seats: u32,
    /// When it meets.
    pub timetable: Timetable,
}

/// A wish for one seat in one course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The groups that will do, best first. For "any", list all the groups of the course.
    pub groups: Vec<usize>,
}

/// Someone who takes a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// A lower tier goes first, whatever the rank.
    pub tier: u32,
    /// The rank of their earliest request.
    pub rank: Rank,
    /// Most important first, each for a different course.
    pub requests: Vec<Request>,
    /// The meetings of each course that they already have.
    pub enrolled: Vec<Timetable>,
    /// The most seats that they may get.
    pub cap: Option<u32>,
}

impl Student {
    /// The tier of those who have no priority.
    pub(crate) const LAST_TIER: u32 = u32::MAX;

    /// A student with no priority, no timetable and no cap.
    pub fn new(rank: Rank, requests: Vec<Request>) -> Self {
        Self { tier: Self::LAST_TIER, rank, requests, enrolled: Vec::new(), cap: None }
    }
}

/// What became of every request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allocation {
    /// For each student, the outcome of each of their requests.
    pub outcomes: Vec<Vec<Outcome>>,
    /// The students in the order in which they chose.
    pub turns: Vec<usize>,
}

impl Allocation {
    /// For each student, the group that each of their requests got: what [`check`] takes.
    pub fn seats(&self) -> Vec<Vec<Option<usize>>> {
        self.outcomes.iter().map(|outcomes| outcomes.iter().map(|outcome| outcome.group).collect()).collect()
    }
}

/// A student's requests are past the limits, or combine in too many ways to settle. Nothing is ever approximated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooHard {
    /// Who has to ask for fewer courses or groups.
    pub student: usize,
}

/// Gives each student, in turn, their best set of the seats left.
pub fn allocate(groups: &[Group], students: &[Student]) -> Result<Allocation, TooHard> {
    let mut turns: Vec<usize> = (0..students.len()).collect();
    turns.sort_by_cached_key(|&student| (students[student].tier, Reverse(students[student].rank)));

    let mut lines = outcome::Lines::new(groups);
    let mut outcomes = vec![Vec::new(); students.len()];
    for &index in &turns {
        let student = &students[index];
        let seats = search::best_set(groups, student, |group| lines.has_seat(group));
        outcomes[index] = lines.serve(student, &seats.ok_or(TooHard { student: index })?);
    }
    Ok(Allocation { outcomes, turns })
}
