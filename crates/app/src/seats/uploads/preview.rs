//! What applying a file would do.

use ventanilla_files::export::Cell;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::change::RoundChange;
use super::sample::Sample;
use super::snapshot::Snapshot;
use super::topic::Choices;
use crate::seats::listing::titled;
use crate::uploads::{ColumnPicks, RowCounts, RowKind};
use crate::{AppResult, Context};

/// What applying a file would do.
#[derive(Default)]
pub struct FilePreview {
    pub picks: ColumnPicks,
    /// What keeps the file from being applied at all.
    pub refusals: Vec<Problem>,
    pub summary: Vec<Message>,
    pub warnings: Vec<Message>,
    /// A sign that this is another kind of file, such as a column of courses in a roster.
    pub wrong_file: Option<Message>,
    pub new: Sample,
    pub changed: Sample,
    pub unchanged: usize,
    /// How many rows are about people whose data was erased.
    pub erased: usize,
    pub faulty: Vec<FaultyRow>,
    /// The requests that would fare otherwise.
    pub affected: Sample,
    /// Those given, and those remembered from earlier files.
    pub choices: Choices,
    pub(super) change: RoundChange,
    /// Of the roster or the groups that the file would replace.
    pub(super) replaced: String,
}

impl FilePreview {
    pub(super) fn rows(&self) -> usize {
        self.new.count + self.changed.count + self.unchanged + self.faulty.len() + self.erased
    }

    /// Counts a row about someone who was erased, and says whether it is left out.
    pub(super) fn leaves_out(&mut self, is_erased: bool) -> bool {
        self.erased += usize::from(is_erased);
        is_erased && !self.choices.readmits_erased
    }

    pub fn counts(&self) -> RowCounts {
        RowCounts {
            new: self.new.count,
            changed: self.changed.count,
            unchanged: self.unchanged,
            faulty: self.faulty.len(),
        }
    }

    /// Differs if the columns are read otherwise, if any count does, or if the file would replace something else.
    pub fn fingerprint(&self) -> String {
        self.picks.fingerprint((self.counts(), self.affected.count, self.choices.only_adds, &self.replaced))
    }

    pub async fn apply(self, ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
        if !self.refusals.is_empty() {
            return Err(self.refusals.into());
        }
        self.change.apply(ctx, write_ctx).await
    }
}

pub struct FaultyRow {
    /// The index of its sheet, and its row there.
    pub position: (usize, u32),
    pub excerpt: String,
    pub problems: Vec<Problem>,
    pub cells: Vec<MendableCell>,
    /// Whether it could be used as it is, if the officer says so.
    pub is_only_doubtful: bool,
}

pub struct MendableCell {
    pub column: u32,
    pub title: String,
    pub text: String,
}

impl FilePreview {
    /// Gives the new and the changed rows their headings.
    pub(super) fn head(&mut self, snapshot: &Snapshot, labels: &[&str]) {
        self.new.listing = titled(&snapshot.ctx, labels, Vec::new());
        self.changed.listing = self.new.listing.clone();
    }

    pub(super) fn count(&mut self, kind: RowKind, cells: impl FnOnce() -> Vec<Cell<'static>>) {
        match kind {
            RowKind::New => self.new.add(cells),
            RowKind::Changed => self.changed.add(cells),
            RowKind::Unchanged => self.unchanged += 1,
        }
    }
}
