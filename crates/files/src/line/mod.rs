//! The line's files: cases in the text format, and their schedules.

mod answer;
mod cases;
mod clock;

pub use answer::{JsonCases, ScheduleCsv, write_table, write_text};
pub use cases::{Case, Cases};
pub use clock::{ClockTime, MINUTES_A_DAY};
use ventanilla_rules::line::Class;

use crate::words::Message;

/// What people call a class.
pub fn class_name(class: Class) -> Message {
    match class {
        Class::Senior => Message::new("line-class-senior"),
        Class::Ordinary => Message::new("line-class-ordinary"),
    }
}
