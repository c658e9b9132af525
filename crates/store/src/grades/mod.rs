//! Gradebooks, audits and appeals.

pub mod appeals;
pub mod corrections;
mod records;

pub use records::{AuditRecord, CourseRecords, Gradebook, Group, NewGradebook, Policy, rows, rows_of_student};
