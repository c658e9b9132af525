//! What may be asked of a round, and why it may refuse.

use super::{Class, Description, Figures, GroupId, GroupPlan, Lack, Officer, Plan, RequestId, Settings, StudentKey};
use crate::ledger::Moment;
use crate::seats::allocation::{Outcome, Seat, Timetable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Configure(Settings),
    /// With no groups, the course takes no more requests.
    SetCourse {
        course: String,
        title: String,
        groups: Vec<GroupPlan>,
    },
    DescribeCourse {
        course: String,
        description: Description,
    },
    /// A teacher says how many students they will take.
    Answer {
        group: GroupId,
        seats: u32,
    },
    SetTimetable {
        student: StudentKey,
        timetable: Timetable,
        classes: Vec<Class>,
    },
    File(Filing),
    /// Changes the groups that a request in line asks for.
    Regroup {
        request: RequestId,
        groups: Vec<String>,
    },
    /// Says all that a live request lacks to be eligible.
    Screen {
        request: RequestId,
        lacks: Vec<Lack>,
    },
    Waive(RequestId),
    /// Sets or confirms the figures of a request that is still in line.
    Correct {
        request: RequestId,
        figures: Figures,
    },
    /// Makes a request more important than the one before it among its student's.
    MoveUp(RequestId),
    /// Gives up a request, an offer or a seat.
    Withdraw(RequestId),
    Accept(RequestId),
    /// Opens the best pending request, of the round or of one course. With none pending, nothing happens.
    TakeNext {
        officer: Officer,
        course: Option<String>,
    },
    /// Opens this request. Unless it is the first in its course, that takes a reason.
    Take {
        officer: Officer,
        request: RequestId,
        has_reason: bool,
    },
    /// Ends the officer's work on a request that they have open.
    Resolve {
        officer: Officer,
        request: RequestId,
        resolution: Resolution,
    },
    /// Puts a request that is on hold, or that anyone has open, back among the pending.
    Release(RequestId),
    Cancel(RequestId),
    /// Undoes a denial, a cancellation or the lapse of an offer: the request is in line again, with its rank.
    Reopen(RequestId),
    /// Records that the registrar has entered the request's seat, or removed one that is gone.
    MarkEntered {
        request: RequestId,
        entered: bool,
    },
    /// Voids the private link to a request, so that a new one can be given.
    Relink(RequestId),
    /// Carries out a step, if it still does what its preview showed.
    Bulk {
        course: String,
        step: Step,
        previewed: u64,
        confirm_figures: bool,
    },
    /// Publishes the allocation, if the round is still at the version that it was worked out from.
    Publish {
        plan: Plan,
        confirm_figures: bool,
    },
    /// Freezes the allocation for a council, on the same terms, in the place of any earlier proposal.
    Propose {
        plan: Plan,
        confirm_figures: bool,
    },
    DropProposal,
    /// Publishes this proposal. If anything that it rests on has changed, `seen` is the fingerprint of those changes.
    Approve {
        proposal: u32,
        seen: Option<u64>,
        confirm_figures: bool,
    },
    /// Takes back a request that was imported by mistake, and has not been decided.
    Unfile(RequestId),
    /// Puts back in line a request that was withdrawn by an import, which is being undone.
    Restore(RequestId),
    /// Takes back a course that was imported by mistake, and has no requests.
    DropCourse(String),
    /// Does the next thing that is due: ends claims and offers, or offers free seats. Repeat until it does nothing.
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filing {
    pub student: StudentKey,
    pub course: String,
    /// By name, best first; none means any.
    pub groups: Vec<String>,
    pub figures: Figures,
    pub filer: Filer,
    pub lacks: Vec<Lack>,
    /// The time in the form that it was imported from.
    pub submitted: Option<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filer {
    /// A student who has signed in, and so can be held to one request for each course.
    Student,
    /// Anyone who typed a document. Refusing their repeats would let them block its owner.
    Visitor,
    Office,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// In these groups, and in the best that fits of any activity that has none among them.
    Grant(Seat),
    Deny,
    /// Only if no seat fits.
    TurnAway,
    Hold,
}

/// One step for many of a course's requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Grants up to this many seats in order, turning away on the way whoever cannot use one.
    GrantTop(usize),
    /// Turns away everyone pending in a full course.
    DenyRest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The filing window closes before it opens.
    BackwardsWindow,
    /// The P.A.P.P.I. for first-term students is one that nobody could have.
    ImpossiblePappi,
    RepeatedGroup(String),
    /// The course would have too many activities, or too many ways to combine their groups.
    TooManyActivities,
    /// This request's seat would no longer be one group of each activity.
    OtherActivities(RequestId),
    /// The student is already in every group that the request asks for.
    OwnGroup,
    /// A proposal awaits the council, and no seat is given meanwhile.
    Frozen,
    /// The proposal's seats can no longer all be given.
    ProposalBroken,
    /// The group would have fewer seats than it has given.
    SeatsGiven {
        group: String,
        given: u32,
    },
    /// A new timetable would clash with the seat that this request has.
    WouldClash(RequestId),
    FilingNotOpen(Moment),
    FilingClosed(Moment),
    ServingNotStarted(Moment),
    /// The last day is over.
    Ended,
    /// The seat that a group change left behind has gone to someone else.
    CannotReturn,
    UnknownCourse,
    UnknownGroup(String),
    UnknownRequest,
    /// The student already has this request in the course.
    AlreadyRequested(RequestId),
    TooManyRequests,
    /// The request has moved on, and this no longer applies to it.
    WrongStatus,
    OpenElsewhere,
    NeedsReason,
    Unverified(RequestId),
    /// The student already has a seat in the course.
    AlreadySeated,
    NoSeat(Outcome),
    /// The seats left may be needed by better-ranked requests that are open, or next for an offer.
    SpokenFor,
    SeatAvailable,
    /// An allocation has to wait for this open request.
    StillOpen(RequestId),
    /// This request's figures differ from those of another by the same student.
    FiguresDiffer(RequestId),
    /// The round is not as it was previewed.
    Changed,
}
