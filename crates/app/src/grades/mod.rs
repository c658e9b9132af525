//! The grades desk. Every change to a course goes through `Course::change`.

mod access;
pub mod appeals;
pub mod check;
pub mod corrections;
pub mod course;
pub mod evidence;
pub mod hand_in;
pub mod notices;
pub mod reading;
pub mod review;
pub mod roster;
pub mod sheet_view;
