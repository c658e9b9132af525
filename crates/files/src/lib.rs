//! Ventanilla's file formats, reports and translations.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

pub mod export;
pub mod formula;
pub mod grades;
pub mod line;
mod problem;
pub mod seats;
pub mod table;
pub mod text;
pub mod times;
pub mod words;

pub use problem::{Place, Problem};
