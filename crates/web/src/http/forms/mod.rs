//! Reading what a page or a program sends.

pub(crate) mod body;
pub(crate) mod contract;
pub(crate) mod editing;
pub(crate) mod field;
pub(crate) mod form;
pub(crate) mod input;
pub(crate) mod json;
pub(crate) mod settings;
pub(crate) mod unsent;
pub(crate) mod uploads;
