//! The command line, through the real binary.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod allocate;
mod allocate_faculty;
mod allocate_offers;
mod arguments;
mod docs;
mod grades;
mod line;
mod line_replay;
mod manual;
mod run;
mod seats;
