//! A branch's line as it happens: tickets, counters and the promise that each ticket carries.
//!
//! [`Branch`] is the ledger's sequence. [`Forecast`] reads one and gives the times that enter its commands, and
//! `replay` runs a log of arrivals through both.

mod apply;
mod branch;
mod check;
mod decide;
mod event;
mod experience;
mod forecast;
mod replay;
mod settings;
mod summary;
mod ticket;

pub use branch::{Branch, Call, Counter, MAX_TICKETS_A_DAY};
pub use decide::{Command, Refusal};
pub use event::{Carried, Event};
pub use experience::Experience;
pub use forecast::Forecast;
pub use replay::{Comer, replay};
pub use settings::{Hours, Settings};
pub use summary::{Summary, Visit};
pub use ticket::{Hold, Promise, Status, Ticket, TicketId};

/// Lengths of time, in the milliseconds of a `Moment`.
pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
