//! Formulas as text: reading them from a workbook or a policy, and writing them back.

mod parse;
mod print;
mod simplify;

pub use parse::{Area, Corner, Reference, TitledError, in_sheet, over_titles};
pub use print::{in_a1, with_titles};
