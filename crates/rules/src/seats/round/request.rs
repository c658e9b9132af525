//! A request, and where it stands.

use std::cmp::Reverse;

use super::{CourseId, Figures, GroupId, Officer, RequestId, StudentKey};
use crate::ledger::Moment;
use crate::seats::Rank;
use crate::seats::allocation::Outcome;

#[derive(Clone, Debug)]
pub struct Request {
    pub student: StudentKey,
    pub course: CourseId,
    pub figures: Figures,
    /// Best first; none means any.
    pub groups: Box<[GroupId]>,
    pub status: Status,
    pub filed_at: Moment,
    /// Whether it was last taken out of order.
    pub exception: bool,
    /// Whether the registrar's records show a seat for it.
    pub entered: bool,
    /// How many times its private link has been replaced.
    pub relinked: u32,
    /// What kept it from a seat, or from a better group.
    pub outcome: Option<Box<Outcome>>,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Pending,
    Open {
        officer: Officer,
        until: Moment,
    },
    Held,
    /// Told that there is no seat, and in line for one that is given back.
    Unseated,
    Offered {
        group: GroupId,
        until: Moment,
    },
    Granted {
        group: GroupId,
    },
    Denied,
    Repeated,
    Withdrawn,
    Cancelled,
    Lapsed,
}

/// A place in the order of service. The least goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) tier: u32,
    pub(super) rank: Reverse<Rank>,
}

impl Place {
    pub(super) fn request(self) -> RequestId {
        self.rank.0.filed() as RequestId
    }
}

impl Request {
    pub fn id(&self) -> RequestId {
        self.place.request()
    }

    /// Whether the registrar has yet to enter its seat, or to remove one that is gone.
    pub fn awaits_registrar(&self) -> bool {
        self.entered != matches!(self.status, Status::Granted { .. })
    }
}

impl Status {
    /// The group whose seat it takes up.
    pub fn seat(self) -> Option<GroupId> {
        match self {
            Self::Offered { group, .. } | Self::Granted { group } => Some(group),
            _ => None,
        }
    }

    /// Whether the office has yet to answer.
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::Pending | Self::Open { .. } | Self::Held)
    }

    /// Whether it has no seat and may still get one.
    pub fn is_in_line(self) -> bool {
        self.is_undecided() || self == Self::Unseated
    }

    /// Whether it has a seat or may still get one.
    pub fn is_live(self) -> bool {
        self.is_in_line() || self.seat().is_some()
    }

    /// When it ends by itself.
    pub fn deadline(self) -> Option<Moment> {
        match self {
            Self::Open { until, .. } | Self::Offered { until, .. } => Some(until),
            _ => None,
        }
    }
}
