//! A round of requests: its scenarios, its stored events, and random days beside a naive model.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod faculty;
mod model;
mod office;
mod scenarios;
mod stored;
