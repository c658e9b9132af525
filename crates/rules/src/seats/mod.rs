//! Who gets the extra seat in a full course.

mod queue;
mod rank;

pub use queue::{Queue, Served};
pub use rank::{Credits, Decider, InvalidFigure, Pappi, Rank, Standing};
