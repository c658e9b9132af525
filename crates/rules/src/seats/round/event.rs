//! What happens in a round. The JSON of these types is stored for good: add to it, and never rename or reuse.

use serde::{Deserialize, Serialize};

use crate::Decimal;
use crate::ledger::Moment;
use crate::seats::Standing;
use crate::seats::allocation::{Outcome, Timetable};

/// Requests count from 1, in the order in which they were filed.
pub type RequestId = u32;

/// Groups count from 0 across the whole round, in the order in which they first appeared.
pub type GroupId = usize;

/// Stands for a document without revealing it.
pub type StudentKey = u64;

/// The account of a member of staff.
pub type Officer = i64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Configured(Settings),
    /// These are now all the groups of the course. One that keeps its name keeps its id.
    CourseSet {
        course: String,
        /// Such as `Cálculo`; it may be empty.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        title: String,
        groups: Vec<GroupPlan>,
    },
    /// When the student is already in class.
    TimetableSet {
        student: StudentKey,
        timetable: Timetable,
    },
    Filed {
        request: RequestId,
        student: StudentKey,
        course: String,
        figures: Figures,
        /// Best first; none means any.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        groups: Vec<GroupId>,
    },
    Corrected {
        request: RequestId,
        figures: Figures,
    },
    /// The student's requests, most important first.
    Reordered {
        student: StudentKey,
        requests: Vec<RequestId>,
    },
    Taken {
        request: RequestId,
        officer: Officer,
        until: Moment,
        order: Order,
    },
    /// Pending again, with the rank that it had.
    Returned {
        request: RequestId,
    },
    Held {
        request: RequestId,
    },
    Granted {
        request: RequestId,
        group: GroupId,
    },
    /// For a reason of the office's own.
    Denied {
        request: RequestId,
    },
    /// No seat fits. The request stays in line for one that is given back.
    TurnedAway {
        request: RequestId,
        outcome: Outcome,
    },
    /// Closed, because the student has a seat or another request in the course.
    Repeated {
        request: RequestId,
    },
    /// The student gave up the request, the offer or the seat.
    Withdrawn {
        request: RequestId,
    },
    /// The office took the seat back.
    Cancelled {
        request: RequestId,
    },
    /// Whether the registrar's records now show the seat.
    Entered {
        request: RequestId,
        entered: bool,
    },
    /// The private link to the request was replaced.
    Relinked {
        request: RequestId,
    },
    /// Every request in line, decided at once.
    Allocated {
        outcomes: Vec<(RequestId, Outcome)>,
    },
    Offered {
        request: RequestId,
        group: GroupId,
        until: Moment,
    },
    Lapsed {
        request: RequestId,
    },
    /// The course has free seats, and for now nobody to offer them to.
    Reviewed {
        course: String,
    },
}

/// What the office decides for a round. All of it is optional.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Students file from this moment on. The office files at any moment.
    pub filing_opens: Option<Moment>,
    pub filing_closes: Option<Moment>,
    pub serving_starts: Option<Moment>,
    /// The P.A.P.P.I. lent to first-term students. Without it they go last.
    pub first_term_pappi: Option<Decimal>,
    /// The most seats that one student may get.
    pub cap: Option<u32>,
    /// Whether requests are taken only for the courses that the office has set.
    pub listed_only: bool,
    /// How long an offered seat is kept.
    pub offer_minutes: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            filing_opens: None,
            filing_closes: None,
            serving_starts: None,
            first_term_pappi: None,
            cap: None,
            listed_only: false,
            offer_minutes: 24 * 60,
        }
    }
}

/// A group as the office describes it. A course with no groups of its own has one with an empty name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupPlan {
    pub name: String,
    /// `None` is no limit.
    pub seats: Option<u32>,
    pub timetable: Timetable,
}

/// What ranks a request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    /// A first-term student has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<Standing>,
    /// A lower tier goes first whatever the P.A.P.P.I., and any tier goes before none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<u32>,
    /// Typed by the student, and not yet confirmed by the office.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unverified: bool,
}

/// Why a request was the one taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    FirstInRound,
    FirstInCourse,
    /// Out of order, for a reason kept beside the ledger.
    Exception,
}

impl Event {
    /// The one request that this is about, if it is about one.
    pub fn request(&self) -> Option<RequestId> {
        match *self {
            Self::Filed { request, .. }
            | Self::Corrected { request, .. }
            | Self::Taken { request, .. }
            | Self::Returned { request }
            | Self::Held { request }
            | Self::Granted { request, .. }
            | Self::Denied { request }
            | Self::TurnedAway { request, .. }
            | Self::Repeated { request }
            | Self::Withdrawn { request }
            | Self::Cancelled { request }
            | Self::Entered { request, .. }
            | Self::Offered { request, .. }
            | Self::Relinked { request }
            | Self::Lapsed { request } => Some(request),
            Self::Configured(_)
            | Self::CourseSet { .. }
            | Self::TimetableSet { .. }
            | Self::Reordered { .. }
            | Self::Allocated { .. }
            | Self::Reviewed { .. } => None,
        }
    }
}
