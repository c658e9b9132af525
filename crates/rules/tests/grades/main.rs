//! The rules of the grades desk.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod causes;
mod evaluation;
mod model;
mod planted;
mod provisions;
mod rounding;
