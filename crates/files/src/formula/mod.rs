//! Formulas as text: reading them from a workbook or a policy, writing them back, and saying them in words.

mod parse;
mod print;
mod simplify;
mod words;

pub use parse::{Area, Corner, Reference, TitledError, in_sheet, over_titles};
pub use print::{in_a1, with_titles};
pub use words::{describe, difference, listed};
