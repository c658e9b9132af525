//! The server, over real HTTP and on a real database: SQLite, or PostgreSQL if `VENTANILLA_TEST_POSTGRES` names one.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod access;
mod accounts;
mod api;
mod app;
mod contract;
mod edits;
mod erasure;
mod grades;
mod ids;
mod ledger;
mod line;
mod lists;
mod look;
mod mail;
mod operations;
mod seats;
mod servers;
mod staff;
mod students;
#[path = "../support/mod.rs"]
mod support;
mod team;
mod uploads;
