//! A course, its groups and its lines.

use super::ranking::Ranking;
use super::request::Place;
use super::{GroupId, GroupPlan, RequestId, Status};

/// Courses count from 0, in the order in which they first appeared.
pub type CourseId = usize;

#[derive(Clone, Debug, Default)]
pub struct Course {
    pub id: CourseId,
    pub code: String,
    /// May be empty.
    pub title: String,
    /// Whether the office has set its groups. Otherwise it has one, with no name and no limit.
    pub listed: bool,
    pub groups: Vec<GroupId>,
    /// All that were ever filed, oldest first.
    pub requests: Vec<RequestId>,
    pub(super) pending: Ranking<Place>,
    pub(super) open: Ranking<Place>,
    pub(super) held: Ranking<Place>,
    pub(super) unseated: Ranking<Place>,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub course: CourseId,
    pub plan: GroupPlan,
    /// Seats granted or on offer.
    pub taken: u32,
    /// How many have found it full.
    pub(super) turned_away: u32,
}

/// How a course, or a whole round, is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Demand {
    /// `None` is no limit.
    pub seats: Option<u64>,
    pub taken: usize,
    pub pending: usize,
    pub open: usize,
    pub held: usize,
    pub unseated: usize,
}

impl Course {
    /// The title, or else the code.
    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.code } else { &self.title }
    }

    pub(super) fn line_mut(&mut self, status: Status) -> Option<&mut Ranking<Place>> {
        match status {
            Status::Pending => Some(&mut self.pending),
            Status::Open { .. } => Some(&mut self.open),
            Status::Held => Some(&mut self.held),
            Status::Unseated => Some(&mut self.unseated),
            _ => None,
        }
    }
}

impl Group {
    /// With no limit, more than could ever be asked for.
    pub fn free(&self) -> u32 {
        self.plan.seats.unwrap_or(u32::MAX).saturating_sub(self.taken)
    }
}

impl Demand {
    pub fn undecided(self) -> usize {
        self.pending + self.open + self.held
    }

    /// `None` is no limit.
    pub fn free(self) -> Option<u64> {
        self.seats.map(|seats| seats.saturating_sub(self.taken as u64))
    }
}

impl std::iter::Sum for Demand {
    fn sum<I: Iterator<Item = Self>>(demands: I) -> Self {
        demands.fold(Self { seats: Some(0), ..Self::default() }, |total, demand| Self {
            seats: total.seats.zip(demand.seats).map(|(some, more)| some + more),
            taken: total.taken + demand.taken,
            pending: total.pending + demand.pending,
            open: total.open + demand.open,
            held: total.held + demand.held,
            unseated: total.unseated + demand.unseated,
        })
    }
}
