//! What the office arranges before it decides.

pub mod courses;
pub mod rounds;
pub mod settings;
pub mod teachers;
