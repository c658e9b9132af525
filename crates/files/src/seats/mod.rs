//! The files of the seats desk.

pub mod allocation;
mod answers;
pub mod fields;
mod text;
mod usual;

pub use answers::{Answers, Layout};
pub use text::{Operation, Operations, Request};
