//! Gradebooks, audits and appeals.

pub mod appeals;
pub mod corrections;
mod register;

pub use register::{Audit, Gradebook, Group, NewGradebook, Policy, Register, rows, rows_of_student};

/// This desk's tables, each after those that it refers to.
pub(crate) const TABLES: &[&str] =
    &["course_groups", "policies", "gradebooks", "gradebook_rows", "audits", "appeals", "appeal_steps", "corrections"];
