//! A request, and where it stands.

use super::{CourseId, Figures, GroupId, Lack, Officer, Place, RequestId, StudentKey};
use crate::ledger::Moment;
use crate::seats::allocation::{Outcome, Seat};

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
    /// The seat that it was last granted.
    pub last_seat: Option<Seat>,
    /// Those of its seat's groups that the student was in already.
    pub(super) kept: Seat,
    /// For a group change that was granted, what the student left.
    pub moved: Option<Box<Move>>,
    /// When it last came to lack something.
    pub screened_at: Moment,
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
    /// The groups that gained a seat, as far as the round has them.
    pub vacated: Seat,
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
        seat: Seat,
        until: Moment,
    },
    Granted {
        seat: Seat,
    },
    Denied,
    Repeated,
    Withdrawn,
    Cancelled,
    Lapsed,
    /// Its import was undone. It is in no course's list and no student's.
    Unfiled,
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

    /// The groups that have one more seat for as long as this request keeps its own.
    pub(super) fn vacates(&self) -> Seat {
        let moved = self.moved.as_ref().filter(|_| matches!(self.status, Status::Granted { .. }));
        moved.map_or(Seat::NONE, |moved| moved.vacated)
    }

    /// The groups in which it takes up a place.
    pub fn takes(&self) -> Seat {
        self.status.seat().unwrap_or_default().without(self.kept)
    }

    /// Whether the registrar has yet to enter its seat, or to remove one that is gone.
    pub fn awaits_registrar(&self) -> bool {
        self.entered != matches!(self.status, Status::Granted { .. })
    }
}

impl Status {
    /// The seat that it has, granted or on offer.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Offered { seat, .. } | Self::Granted { seat } => Some(seat),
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

    /// Whether the office has done nothing with it.
    pub fn can_unfile(self) -> bool {
        matches!(self, Self::Pending | Self::Ineligible | Self::Withdrawn)
    }

    /// When it ends by itself.
    pub fn deadline(self) -> Option<Moment> {
        match self {
            Self::Open { until, .. } | Self::Offered { until, .. } => Some(until),
            _ => None,
        }
    }
}
