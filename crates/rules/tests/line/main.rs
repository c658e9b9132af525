//! The live line's rules.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod bookings;
mod forecast;
mod history;
mod lobby;
mod model;
mod promise;
mod services;
mod simulation;
mod stored;
