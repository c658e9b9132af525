//! What managers read of past days.

pub mod branches;
pub mod exports;
pub mod history;
pub mod rehearsal;
pub mod report;
