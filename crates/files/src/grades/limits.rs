//! How much work one gradebook may cause.

use ventanilla_rules::budget::{self, Budget, Spent};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};

/// Any file may take this many steps, which is a few seconds, and this many more for each of its cells.
const STEPS: u64 = 60_000_000;
const STEPS_A_CELL: u64 = 100;
/// The same for the memory that its formulas take once they are read.
const BYTES: u64 = 128 << 20;
const BYTES_A_CELL: u64 = 64;
/// The files of one upload may take this many steps between them.
const STEPS_AN_UPLOAD: u64 = 10 * STEPS;

/// Does the work for the file at `place`, or names the limit that it is over.
pub fn bounded<T>(place: &Location, cells: usize, work: impl FnOnce() -> T) -> Result<T, Problem> {
    let limit = Budget { steps: STEPS + STEPS_A_CELL * cells as u64, bytes: BYTES + BYTES_A_CELL * cells as u64 };
    budget::within(limit, work).map_err(|spent| {
        let cause = match spent {
            Spent::Steps => Message::new("grades-too-much-work").with("limit", limit.steps / 1_000_000),
            Spent::Bytes => Message::new("grades-too-much-memory").with("limit", limit.bytes >> 20),
        };
        Problem::new(place.clone(), cause).fix(Message::new("grades-too-much-work-fix"))
    })
}

/// Does the work for several files, or names the limit that they are over together.
pub fn bounded_upload<T>(work: impl FnOnce() -> T) -> Result<T, Message> {
    let refusal = |_| Message::new("grades-too-much-work-together").with("limit", STEPS_AN_UPLOAD / 1_000_000);
    budget::within(Budget { steps: STEPS_AN_UPLOAD, bytes: u64::MAX }, work).map_err(refusal)
}
