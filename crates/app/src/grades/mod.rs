//! The grades desk. Every change to a course goes through `Course::change`.

mod access;
pub mod appeals;
pub mod case;
pub mod check;
pub mod corrections;
pub mod course;
pub mod decisions;
pub mod evidence;
pub mod hand_in;
pub mod history;
pub mod justifications;
pub mod notices;
pub mod pending;
pub mod reading;
pub mod review;
pub mod roster;
pub mod sheet_view;
