//! What happens in a round. The JSON of these types is stored for good: add to it, and never rename or reuse.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::Decimal;
use crate::ledger::Moment;
use crate::seats::Figures;
use crate::seats::allocation::{Outcome, Seat, Timetable};
use crate::seats::names::with_activity;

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
    /// The office vouches for these requests' typed figures. As one event, a whole round's are quick to write.
    Confirmed {
        requests: Vec<RequestId>,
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
        #[serde(rename = "group")]
        seat: Seat,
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
    /// The same decision, frozen for a council. Nobody is told, and no seat is given until it is approved or dropped.
    Proposed {
        outcomes: Vec<(RequestId, Outcome)>,
        repeated: Vec<RequestId>,
    },
    ProposalDropped,
    /// The proposal's outcomes for those of its requests that are still in line.
    Approved {
        outcomes: Vec<(RequestId, Outcome)>,
    },
    /// The import that filed the request was undone.
    Unfiled {
        request: RequestId,
    },
    /// The import that listed the course was undone.
    CourseDropped {
        course: String,
    },
    Offered {
        request: RequestId,
        #[serde(rename = "group")]
        seat: Seat,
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
    /// Such as `Laboratorio`. A seat takes one group of each activity. It is empty in a course that has only one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub activity: String,
    /// `None` is no limit.
    pub seats: Option<u32>,
    pub timetable: Timetable,
}

impl GroupPlan {
    /// Its name, with its activity if it has one.
    pub fn label(&self) -> String {
        with_activity(&self.name, &self.activity)
    }
}

/// What the office says of a course besides its groups.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    /// May be empty.
    pub department: String,
    /// As the office wrote them. Joined with commas, they are one expression.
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
    /// An answer, or a value in the roster, is not what the office requires.
    Value {
        column: String,
        wanted: Vec<String>,
        #[serde(default, skip_serializing_if = "Comparison::is_equality")]
        comparison: Comparison,
    },
    /// The value in this column had to be compared, and is not clearly a number or a date.
    Unreadable(String),
    Prerequisite(String),
    /// The course's prerequisites say this, which only a person can judge.
    Unchecked(String),
    /// No officer has accepted a document for this question.
    Document(String),
}

/// How a value must stand to what the office requires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    #[default]
    #[serde(rename = "=")]
    Is,
    #[serde(rename = "!=")]
    IsNot,
    #[serde(rename = ">=")]
    AtLeast,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = ">")]
    Above,
    #[serde(rename = "<")]
    Below,
}

impl Comparison {
    /// Those with the longer signs first.
    pub const ALL: [Self; 6] = [Self::AtLeast, Self::AtMost, Self::IsNot, Self::Above, Self::Below, Self::Is];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Is => "=",
            Self::IsNot => "!=",
            Self::AtLeast => ">=",
            Self::AtMost => "<=",
            Self::Above => ">",
            Self::Below => "<",
        }
    }

    /// Whether it admits a value that stands so to the one required.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Is => order.is_eq(),
            Self::IsNot => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::AtMost => order.is_le(),
            Self::Above => order.is_gt(),
            Self::Below => order.is_lt(),
        }
    }

    pub fn is_equality(&self) -> bool {
        *self == Self::Is
    }

    /// Whether it needs numbers or dates.
    pub fn is_ordering(self) -> bool {
        !matches!(self, Self::Is | Self::IsNot)
    }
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
            | Self::Unfiled { request }
            | Self::Lapsed { request } => Some(request),
            Self::Configured(_)
            | Self::CourseSet { .. }
            | Self::CourseDescribed { .. }
            | Self::Answered { .. }
            | Self::TimetableSet { .. }
            | Self::Confirmed { .. }
            | Self::Reordered { .. }
            | Self::Allocated { .. }
            | Self::Proposed { .. }
            | Self::ProposalDropped
            | Self::Approved { .. }
            | Self::CourseDropped { .. }
            | Self::Reviewed { .. } => None,
        }
    }
}
