//! Ventanilla's ledger and tables, on SQLite and PostgreSQL.
//!
//! Each module speaks in the operations of one table, and each query is written once for both engines.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

pub mod attachments;
pub mod backup;
mod clock;
mod database;
pub mod details;
mod error;
pub mod grades;
mod idempotency;
mod ids;
pub mod jobs;
pub mod ledger;
pub mod message_counts;
mod migrations;
pub mod offload;
mod opaque;
pub mod people;
pub mod phones;
pub mod places;
pub mod privacy;
pub mod random;
pub mod records;
pub mod retention;
pub mod settings;
pub mod sql;
pub mod tombstones;
pub mod undelivered;
pub mod uploads;

pub use clock::Clock;
pub use database::connect::{Store, Tx};
pub use error::{Error, Result};
pub use idempotency::{Actor, IdempotencyKey, WriteContext};
pub use ids::{AccountId, PlaceId};
pub use opaque::Opaque;
