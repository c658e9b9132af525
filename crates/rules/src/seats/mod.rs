//! Who gets the extra seat in a full course.

mod rank;

pub use rank::{Credits, Decider, InvalidFigure, Pappi, Rank, Standing};
