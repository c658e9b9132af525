//! The method that a workbook's formulas state, and how each student's row keeps to it.
//!
//! `shapes` frees each formula of its row, `graph` says which columns are computed from which, `chain` follows a grade
//! down to typed marks, and `method` compares every student with what most do.

mod chain;
mod exceptions;
mod graph;
mod links;
mod method;
mod outcomes;
mod remarks;
mod shapes;
mod tables;
mod workbook;

pub(super) use self::graph::{Graph, Key, Signs, correlation};
pub(super) use self::method::SheetMethod;
pub(super) use self::shapes::Survey;
pub(super) use self::workbook::Workbook;
pub(super) use super::link::{Link, LinkKind};
