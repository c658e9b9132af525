//! The rules of Ventanilla's three desks, pure and exact.
//!
//! | Module | Question it answers |
//! |---|---|
//! | [`seats`] | Who gets the extra seat in a full course? |
//! | [`grades`] | Is this grade right, and if not, what went wrong? |
//! | [`line`](mod@line) | When is each person served? |
//!
//! Nothing here reads a file or a clock, and no float decides a rank, a grade or a threshold.
//!
//! What this documentation shows keeps working in later versions. Items hidden from it are shared with the other
//! Ventanilla crates and may change in any version.

#[doc(hidden)]
pub mod budget;
mod decimal;
#[doc(hidden)]
pub mod formula;
pub mod grades;
#[doc(hidden)]
pub mod ledger;
pub mod line;
mod person;
pub mod seats;

pub use decimal::{Decimal, NotADecimal};
#[doc(hidden)]
pub use person::PersonId;
