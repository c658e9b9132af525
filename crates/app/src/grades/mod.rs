//! The grades desk. Every change to a course goes through `Course::change`.

mod access;
pub mod appeals;
pub(crate) mod audit_cache;
pub mod corrections;
pub mod course;
pub mod decisions;
pub mod evidence;
pub mod exports;
pub mod groups;
pub mod justifications;
pub mod left_out;
pub(crate) mod letters;
pub(crate) mod notices;
pub mod overview;
pub mod pending;
mod phrases;
pub(crate) mod privacy;
pub mod review;
pub mod roll;
pub mod roster;
pub mod term;
pub(crate) mod upgrade;
pub mod uploads;
pub mod versions;
