//! From the files that people upload to a quick check, a new course or a hand-in.

pub mod check;
pub mod columns;
pub mod hand_in;
pub mod matching;
pub mod reading;
pub mod sheet_view;
pub mod start;
pub mod withdrawal;
