//! What happens in a round. The JSON of these types is stored for good: add to it, and never rename or reuse.

use serde::{Deserialize, Serialize};

use crate::Decimal;
use crate::ledger::Moment;
use crate::seats::Figures;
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
        /// A group also keeps its id if its name is only spelt otherwise, or if it was removed and is back.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        by_spelling: bool,
    },
    CourseDescribed {
        course: String,
        description: Description,
    },
    /// The group's teacher will take this many students.
    Answered {
        group: GroupId,
        seats: u32,
    },
    /// When the student is already in class.
    TimetableSet {
        student: StudentKey,
        /// The meetings of no known course.
        timetable: Timetable,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        classes: Vec<Class>,
    },
    Filed {
        request: RequestId,
        student: StudentKey,
        course: String,
        figures: Figures,
        /// Best first; none means any.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        groups: Vec<GroupId>,
        /// When it was made, if that was in a form whose answers were imported later.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        submitted: Option<Moment>,
    },
    /// The request now asks for these groups.
    Regrouped {
        request: RequestId,
        groups: Vec<GroupId>,
    },
    /// All that the request now lacks to be eligible.
    Screened {
        request: RequestId,
        lacks: Vec<Lack>,
    },
    /// The office excuses what the request lacks now, for a reason kept beside the ledger.
    Waived {
        request: RequestId,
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
    /// In line again, after it was denied or lost its seat.
    Reopened {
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
    /// The end of the last day. From then on no student files, no teacher answers and no seat is offered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends: Option<Moment>,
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
            ends: None,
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

/// What the office says of a course besides its groups.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    /// May be empty.
    pub department: String,
    /// Each is a course to have passed, or several of which one will do, as the office wrote it.
    pub prerequisites: Vec<String>,
}

/// A course that a student already has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// Its code or its title.
    pub course: String,
    /// Empty if it is not known.
    pub group: String,
    pub timetable: Timetable,
}

/// Something that a request needs in order to be eligible, and does not have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lack {
    /// The student is no longer on the roster.
    Roster,
    /// An answer, or a value in the roster, is not one of those that the office requires.
    Value {
        column: String,
        wanted: Vec<String>,
    },
    Prerequisite(String),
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
            | Self::Regrouped { request, .. }
            | Self::Screened { request, .. }
            | Self::Waived { request }
            | Self::Reopened { request }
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
            | Self::CourseDescribed { .. }
            | Self::Answered { .. }
            | Self::TimetableSet { .. }
            | Self::Reordered { .. }
            | Self::Allocated { .. }
            | Self::Reviewed { .. } => None,
        }
    }
}
