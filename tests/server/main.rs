//! The server, over real HTTP and on a real database: SQLite, or PostgreSQL if `VENTANILLA_TEST_POSTGRES` names one.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod access;
mod app;
mod grades;
mod line;
mod seats;
#[path = "../support/mod.rs"]
mod support;
