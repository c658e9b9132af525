//! What applying a file would do.

use std::collections::BTreeMap;

use ventanilla_files::export::Cell;
use ventanilla_files::seats::allocation::said_once;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::GoneRequest;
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
    /// About each column that was not used, and looks as if it matters.
    pub questions: Vec<Message>,
    /// What is wrong with most of the rows, if that is one thing.
    pub common_fault: Option<Message>,
    /// Each different text of prerequisites, and how it was understood.
    pub prerequisites: BTreeMap<String, String>,
    /// The rows that say otherwise than an earlier answer.
    pub revised: Sample,
    pub gone: Vec<GoneRequest>,
    pub has_typed_figures: bool,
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
        self.picks.fingerprint((
            self.counts(),
            self.affected.count,
            self.gone.len(),
            self.choices.only_adds,
            &self.replaced,
        ))
    }

    /// What is wrong with the faulty rows, with a cause that many share said once.
    pub fn faults(&self) -> Vec<Problem> {
        said_once(self.faulty.iter().flat_map(|row| row.problems.clone()).collect())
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
