//! The pages that letters and answers link to. Their addresses are the web layer's to give.

use ventanilla_rules::line::live::{BookingId, TicketId};
use ventanilla_rules::seats::round::{GroupId, RequestId};

/// A `key` or a `secret` is the part of a link that cannot be guessed.
pub enum Destination {
    Setup {
        secret: String,
    },
    Invitation {
        secret: String,
    },
    Pairing {
        secret: String,
    },
    StudentSignIn {
        secret: String,
    },
    /// Where a round's or a course's students start.
    Home,
    Receipt {
        request: RequestId,
        key: String,
    },
    Teacher {
        group: GroupId,
        key: String,
    },
    AppealForStaff(i64),
    Resolution(i64),
    SecondGrading {
        appeal: i64,
        key: String,
    },
    /// Where a professor hands in.
    Gradebooks,
    /// By its code.
    Record(String),
    Ticket {
        ticket: TicketId,
        key: String,
    },
    Appointment {
        booking: BookingId,
        key: String,
    },
}
