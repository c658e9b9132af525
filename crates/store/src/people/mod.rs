//! Staff, students, and what lets them in.

pub mod accounts;
pub mod attempts;
pub mod grants;
pub mod members;
pub mod passes;
