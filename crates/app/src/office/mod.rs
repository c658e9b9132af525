//! The institution as a whole.

pub mod institution;
pub mod logo;
pub mod retention;
pub mod settings;
