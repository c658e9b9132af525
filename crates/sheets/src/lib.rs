//! From bytes to text, tables and formulas, and how people write ids, dates, times and groups. It knows no desk.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

pub mod formula;
mod problem;
pub mod table;
pub mod text;
pub mod words;
pub mod written;

pub use problem::{Location, Problem, ProblemKind};
