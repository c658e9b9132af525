//! The institution as a whole.

pub mod colour;
pub(crate) mod copies;
pub mod country;
pub mod institution;
pub mod look;
pub mod retention;
pub mod settings;
pub(crate) mod slug;
