//! Who gets the extra seat in a full course.

#[doc(hidden)]
pub mod allocation;
mod queue;
mod rank;
#[doc(hidden)]
pub mod round;

pub use queue::{Queue, Served};
pub use rank::{Credits, Decider, InvalidFigure, Pappi, Rank, Standing};
