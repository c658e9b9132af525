//! Gradebooks, audits and appeals.

/// This desk's tables, each after those that it refers to.
pub(crate) const TABLES: &[&str] = &[];
