//! The live line's rules.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod forecast;
mod lobby;
mod promise;
mod simulation;
mod stored;
