//! The line's files: cases in the text format, logs of arrivals, and their answers.

mod answer;
mod arrivals;
mod cases;
mod rehearsal;

pub use answer::{JsonCases, ScheduleCsv, write_table, write_text};
pub use arrivals::{Arrivals, HistoryCsv, LogContext};
pub use cases::{Case, Cases};
pub use rehearsal::Rehearsal;
use ventanilla_rules::Decimal;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::MINUTE;
use ventanilla_sheets::words::Message;

/// What people call a class.
pub(crate) fn class_name(class: Class) -> Message {
    match class {
        Class::Senior => Message::new("line-class-senior"),
        Class::Ordinary => Message::new("line-class-ordinary"),
    }
}

/// A length of time in minutes, to the nearest tenth.
pub fn tenths_of_minutes(milliseconds: i64) -> Decimal {
    Decimal::new((milliseconds * 10 + MINUTE / 2) / MINUTE, 1)
}

/// A percentage to the nearest tenth, unless there is nothing to divide.
pub fn percent(part: usize, whole: usize) -> Option<Decimal> {
    Some(Decimal::new((part * 1000 + whole / 2).checked_div(whole)? as i64, 1))
}
