//! Who gets the extra seat in a full course.

#[doc(hidden)]
pub mod allocation;
mod deep_heap;
mod figures;
#[doc(hidden)]
pub mod names;
mod queue;
mod rank;
#[doc(hidden)]
pub mod round;

#[doc(hidden)]
pub use figures::{Average, Figures, Place, Scale};
pub use queue::{Queue, Served};
pub use rank::{Credits, Decider, InvalidFigure, Pappi, Rank, Standing};
