//! What the server's tests, the fault suite and the benchmarks share.

#![allow(dead_code, unused_imports, reason = "each suite uses its own part of this module")]

mod client;
mod database;
pub(crate) mod desks;
mod forms;
pub(crate) mod gateway;
mod postgres;
mod process;
pub(crate) mod smtp;
mod zone;

pub(crate) use client::{Client, Events, Reply};
pub(crate) use database::Database;
pub(crate) use forms::OpenForm;
pub(crate) use postgres::{Postgres, free_port, succeed};
pub(crate) use process::{Process, eventually, ventanilla};
pub(crate) use zone::zone_near_noon;
