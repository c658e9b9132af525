//! The grades desk. Every change to a course goes through `Course::change`.

mod access;
pub mod appeals;
pub mod case;
pub mod check;
pub mod columns;
pub mod corrections;
pub mod course;
pub mod decisions;
pub mod evidence;
pub mod groups;
pub mod hand_in;
pub mod history;
pub mod justifications;
pub mod matching;
pub mod notices;
pub mod pending;
pub(crate) mod privacy;
pub mod reading;
pub mod review;
pub mod roster;
pub mod sheet_view;
pub mod start;
pub(crate) mod upgrade;
pub mod versions;
