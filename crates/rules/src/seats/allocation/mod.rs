//! Deciding a whole round at once.
//!
//! Students take turns by tier, then by rank. On their turn they get their best clash-free set from the seats left:
//! first which courses, in the order of their requests, and then which groups, in that same order. A group
//! change leaves the student's old class only if it gets a seat. The seats so left behind are given out at the end.
//!
//! A course with several activities takes one group of each, or none. Its activities count in the order of their groups.
//!
//! Groups, students and requests are named by their index in the slices given. An index out of range is a bug in the
//! caller, and panics.

mod check;
mod demand;
mod openings;
mod outcome;
mod search;
mod seat;
mod timetable;
mod vacated;

pub use check::{Fault, check};
pub use demand::{Change, Demand, Tally, what_if};
pub use openings::{Opening, Openings};
pub use outcome::{Commitment, Miss, Obstacle, Outcome, Verdict};
pub use seat::{MAX_ACTIVITIES, Seat};
pub use timetable::{Dates, Day, Meeting, Timetable};

use super::Place;

/// The search is exponential in a student's courses, so it rearranges no more than these.
pub const MAX_REQUESTS: usize = 10;

/// The most different timetables among one request's groups that the search takes.
pub const MAX_TIMETABLES: usize = 128;

/// One group of a course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// Any number that the groups of one course share.
    pub course: usize,
    /// Any number that the groups of one activity share.
    pub activity: u8,
    /// The seats on offer.
    pub seats: u32,
    /// When it meets.
    pub timetable: Timetable,
}

/// A wish for one seat in one course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The groups that will do: some of each activity of the course, one activity after another, and the best of each
    /// first. For "any", list them all.
    pub groups: Vec<usize>,
    /// One that is not takes no seat, and no place in any line.
    pub eligible: bool,
    /// For a group change, what the student leaves on getting a seat.
    pub leaves: Option<Leaves>,
}

/// The class that a student has in a course in which they ask for another group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaves {
    /// An index into [`Student::enrolled`].
    pub class: usize,
    /// The groups that gain a seat, as far as they are known.
    pub vacated: Seat,
    /// The groups that the student stays in, and so needs no seat in. Each is the request's only one of its activity.
    pub kept: Seat,
}

impl Request {
    /// An eligible request for a course that the student does not have.
    pub fn new(groups: Vec<usize>) -> Self {
        Self { groups, eligible: true, leaves: None }
    }

    /// The groups that gain a seat if this request gets one.
    pub fn vacates(&self) -> Seat {
        self.leaves.map_or(Seat::NONE, |leaves| leaves.vacated)
    }

    #[inline]
    fn keeps(&self, group: usize) -> bool {
        self.leaves.is_some_and(|leaves| leaves.kept.contains(group))
    }

    /// The groups in which `seat` takes up a place.
    #[inline]
    fn takes(&self, seat: Seat) -> impl Iterator<Item = usize> {
        seat.groups().filter(|group| !self.keeps(*group))
    }

    /// Its groups, by activity.
    #[inline]
    fn activities<'a>(&'a self, groups: &'a [Group]) -> impl Iterator<Item = &'a [usize]> + Clone {
        self.groups.chunk_by(|one, next| groups[*one].activity == groups[*next].activity)
    }

    /// Its best seat among the groups that are `usable`.
    fn best_seat(&self, groups: &[Group], usable: impl Fn(usize) -> bool) -> Option<Seat> {
        if !self.groups.iter().any(|group| usable(*group)) {
            return None;
        }
        let lists = self.activities(groups).map(|list| list.iter().copied().filter(|group| usable(*group)).collect());
        Seat::first_fitting(&Vec::from_iter(lists), &|group| &groups[group].timetable)
    }
}

/// Someone who takes a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// That of their earliest eligible request.
    pub place: Place,
    /// Most important first. Those that are eligible are each for a different course.
    pub requests: Vec<Request>,
    /// The meetings of each course that they already have.
    pub enrolled: Vec<Timetable>,
    /// The most seats that they may get.
    pub cap: Option<u32>,
}

impl Student {
    /// A student with no timetable and no cap.
    pub fn new(place: Place, requests: Vec<Request>) -> Self {
        Self { place, requests, enrolled: Vec::new(), cap: None }
    }

    fn allows(&self, seats: usize) -> bool {
        self.cap.is_none_or(|cap| seats <= cap as usize)
    }

    /// The classes that they stay in, with their indexes, when the requests that are `granted` get seats.
    fn keeps(&self, granted: impl Fn(usize) -> bool) -> impl Iterator<Item = (usize, &Timetable)> {
        self.enrolled.iter().enumerate().filter(move |(class, _)| {
            let leaves = |request: &Request| request.leaves.is_some_and(|leaves| leaves.class == *class);
            !self.requests.iter().enumerate().any(|(at, request)| leaves(request) && granted(at))
        })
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

/// Gives each student, in turn, their best set of the seats left.
pub fn allocate(groups: &[Group], students: &[Student]) -> Allocation {
    let mut turns: Vec<usize> = (0..students.len()).collect();
    turns.sort_by_cached_key(|student| students[*student].place);

    let mut lines = outcome::Lines::new(groups);
    let mut outcomes = vec![Vec::new(); students.len()];
    for &index in &turns {
        let chosen = search::best_set(groups, &students[index], |group| lines.has_seat(group));
        outcomes[index] = lines.serve(&students[index], &chosen);
    }
    let mut allocation = Allocation { outcomes, turns };
    vacated::offer(groups, students, &mut allocation);
    allocation
}
