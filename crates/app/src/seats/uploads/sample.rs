//! The first rows of one kind in a preview.

use ventanilla_files::export::Cell;
use ventanilla_files::export::Listing;

/// The first rows of one kind, and how many there are.
#[derive(Default)]
pub struct Sample {
    pub count: usize,
    pub listing: Listing<'static>,
}

/// How many rows of each kind a preview shows.
pub(super) const SHOWN: usize = 20;

impl Sample {
    pub(super) fn add(&mut self, cells: impl FnOnce() -> Vec<Cell<'static>>) {
        self.count += 1;
        self.listing.rows.extend((self.count <= SHOWN).then(cells));
    }
}
