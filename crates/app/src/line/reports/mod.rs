//! What managers read of past days.

pub mod exports;
pub mod history;
pub mod rehearsal;
pub mod report;
