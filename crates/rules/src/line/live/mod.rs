//! A branch's line as it happens: tickets, counters and the promise that each ticket carries.
//!
//! [`Branch`] is the ledger's sequence. [`Forecast`] reads one and gives the times that enter its commands, and
//! `replay` runs a log of arrivals through both.

mod apply;
mod appointment;
mod arrange;
mod booking;
mod branch;
mod check;
mod decide;
mod event;
mod forecast;
mod history;
mod hours;
mod order;
mod outage;
mod replay;
mod service;
mod settings;
mod staffing;
mod summary;
mod ticket;

pub use appointment::{Booking, BookingId, Slots};
pub use booking::MAX_BOOKINGS;
pub use branch::{Branch, Call, Counter, MAX_TICKETS_A_DAY, Pause};
pub use decide::{Command, Refusal};
pub use event::{Carried, Event};
pub use forecast::{Demand, Experience, Forecast, Outlook, Simulation, Snapshot};
pub use history::{Day, History};
pub use hours::{Break, DayKindId, Hours};
pub use outage::{CallAloud, Clash, OLDEST_REPORT, OfflineTicket, Outage, Outages, Stamp};
pub use replay::{Comer, LONGEST_DAY, Plan, branch_after, replay, told_to_return};
pub use service::{Label, Letters, MAX_SERVICES, Service, ServiceId};
pub use settings::Settings;
pub use staffing::Staffing;
pub use summary::{Outcome, Summary, Visit};
pub use ticket::{Hold, Promise, Status, Ticket, TicketId};

/// Lengths of time, in the milliseconds of a `Moment`.
pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// Lets serde leave out a field that older events do not have.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
