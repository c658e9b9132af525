//! A request, and where it stands.

use super::{CourseId, Figures, GroupId, Lack, Officer, Place, RequestId, StudentKey};
use crate::ledger::Moment;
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
    /// What it was filed with, if the office has since corrected that.
    pub first_figures: Option<Box<Figures>>,
    /// The group in which it was last granted a seat.
    pub last_seat: Option<GroupId>,
    /// For a group change that was granted, what the student left.
    pub moved: Option<Box<Move>>,
    /// What it lacks, each with whether the office has waived that.
    pub(super) screening: Box<[(Lack, bool)]>,
    /// The version of the round in which it got its outcome.
    pub(super) decided_in: u64,
    pub(super) place: Place,
}

/// The group that a student left for another.
#[derive(Clone, Debug)]
pub struct Move {
    /// Empty if their timetable did not say.
    pub from: String,
    /// The group that gained a seat, if the round has it.
    pub vacated: Option<GroupId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Pending,
    Open {
        officer: Officer,
        until: Moment,
    },
    Held,
    /// Keeps its rank, and takes no seat until what it lacks is mended or waived.
    Ineligible,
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

impl Request {
    pub fn id(&self) -> RequestId {
        self.place.request()
    }

    /// What keeps it from being eligible.
    pub fn lacks(&self) -> impl Iterator<Item = &Lack> {
        self.screening.iter().filter(|(_, waived)| !waived).map(|(lack, _)| lack)
    }

    /// What it lacks, and the office has excused.
    pub fn waived(&self) -> impl Iterator<Item = &Lack> {
        self.screening.iter().filter(|(_, waived)| *waived).map(|(lack, _)| lack)
    }

    pub fn is_eligible(&self) -> bool {
        self.lacks().next().is_none()
    }

    /// The group that has one more seat for as long as this request keeps its own.
    pub(super) fn vacates(&self) -> Option<GroupId> {
        self.moved.as_ref().filter(|_| matches!(self.status, Status::Granted { .. }))?.vacated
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
        self.is_undecided() || matches!(self, Self::Unseated | Self::Ineligible)
    }

    /// Whether it has a seat or may still get one.
    pub fn is_live(self) -> bool {
        self.is_in_line() || self.seat().is_some()
    }

    /// Whether the office may put it back in line.
    pub fn can_reopen(self) -> bool {
        matches!(self, Self::Denied | Self::Cancelled | Self::Lapsed)
    }

    /// When it ends by itself.
    pub fn deadline(self) -> Option<Moment> {
        match self {
            Self::Open { until, .. } | Self::Offered { until, .. } => Some(until),
            _ => None,
        }
    }
}
