//! The files of the seats desk.

mod answers;
pub mod fields;
mod text;

pub use answers::{Answers, Layout};
pub use text::{Operation, Operations, Request};
