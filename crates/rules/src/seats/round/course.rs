//! A course, its groups and its lines.

use super::ranking::Ranking;
use super::{Description, GroupId, GroupPlan, Place, RequestId, Status};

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
    /// The same groups, by activity.
    pub activities: Vec<Vec<GroupId>>,
    pub description: Description,
    /// All that were ever filed, oldest first.
    pub requests: Vec<RequestId>,
    /// The requests with a seat, and those of them to which it is only on offer.
    pub(super) seated: usize,
    pub(super) offered: usize,
    pub(super) pending: Ranking<Place>,
    pub(super) open: Ranking<Place>,
    pub(super) held: Ranking<Place>,
    pub(super) unseated: Ranking<Place>,
    pub(super) ineligible: Ranking<Place>,
    /// The groups that it no longer has, oldest first.
    pub(super) removed: Vec<GroupId>,
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub course: CourseId,
    pub plan: GroupPlan,
    /// An index into its course's activities. It is past them if its activity is gone.
    pub activity: usize,
    /// Seats granted or on offer.
    pub taken: u32,

    /// Seats that its students left for another group.
    pub vacated: u32,
    /// What its teacher last answered.
    pub answer: Option<u32>,
    pub(super) removed: bool,
    /// How many have found it full.
    pub(super) turned_away: u32,
    /// The worst places that have had a seat in it, and that have found it full.
    pub(super) last_seated: Option<Place>,
    pub(super) last_turned_away: Option<Place>,
}

/// How a course, or a whole round, is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Demand {
    /// `None` is no limit.
    pub seats: Option<u64>,
    /// Granted or on offer.
    pub taken: usize,
    pub offered: usize,
    pub pending: usize,
    pub open: usize,
    pub held: usize,
    pub unseated: usize,
    pub ineligible: usize,
}

impl Course {
    /// The title, or else the code.
    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.code } else { &self.title }
    }

    /// Whether all that it had came from imports that were undone.
    pub fn is_dropped(&self) -> bool {
        !self.listed && self.requests.is_empty()
    }

    pub(super) fn line_mut(&mut self, status: Status) -> Option<&mut Ranking<Place>> {
        match status {
            Status::Pending => Some(&mut self.pending),
            Status::Open { .. } => Some(&mut self.open),
            Status::Held => Some(&mut self.held),
            Status::Unseated => Some(&mut self.unseated),
            Status::Ineligible => Some(&mut self.ineligible),
            _ => None,
        }
    }
}

impl Group {
    /// With those left behind by group changes. `None` is no limit.
    pub fn seats(&self) -> Option<u32> {
        self.plan.seats.map(|seats| if self.removed { 0 } else { seats.saturating_add(self.vacated) })
    }

    /// The fewest seats that it can have, given those that are taken.
    pub fn least_seats(&self) -> u32 {
        self.taken.saturating_sub(self.vacated)
    }

    /// With no limit, more than could ever be asked for.
    pub fn free(&self) -> u32 {
        self.seats().unwrap_or(u32::MAX).saturating_sub(self.taken)
    }
}

impl Demand {
    pub fn granted(self) -> usize {
        self.taken - self.offered
    }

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
            offered: total.offered + demand.offered,
            ineligible: total.ineligible + demand.ineligible,
            pending: total.pending + demand.pending,
            open: total.open + demand.open,
            held: total.held + demand.held,
            unseated: total.unseated + demand.unseated,
        })
    }
}
