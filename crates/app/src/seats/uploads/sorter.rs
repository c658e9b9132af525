//! Sorting a table's rows into new, changed, already here and faulty.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use ventanilla_files::export::Cell;
use ventanilla_files::seats::allocation::{Finding, Reading, Source};
use ventanilla_sheets::table::{Adjustments, Column, Header, Record};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Problem, ProblemKind};

use super::FaultyRow;
use super::preview::{FilePreview, MendableCell};
use super::sample::SHOWN;
use super::set_aside::{RowNote, RowState};
use super::snapshot::Snapshot;
use super::topic::Choices;
use crate::seats::notes::{MAX_VALUE_CHARS, Values};
use crate::uploads::{ColumnPicks, PickedColumn, RowKind};

/// How many of a faulty row's values are shown, to tell which row it is.
const EXCERPT_VALUES: usize = 5;

/// So few rows with one fault are listed, even if they are all that the file has.
const FEW_FAULTY: usize = 3;

pub(super) struct Sorter<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) source: Source<'a>,
    pub(super) preview: FilePreview,
    faulty: BTreeMap<(usize, u32), Faulty<'a>>,
}

struct Faulty<'a> {
    record: Record<'a>,
    problems: Vec<Problem>,
    is_only_doubtful: bool,
}

impl<'a> Sorter<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, source: Source<'a>, choices: Choices) -> Self {
        Self { snapshot, source, preview: FilePreview { choices, ..FilePreview::default() }, faulty: BTreeMap::new() }
    }

    /// Notes a reading's columns and faults, and gives its rows that can be used. They are shown under `labels`.
    pub(super) fn take<T>(
        &mut self,
        reading: Reading<'a, T>,
        labels: &[&str],
        record: impl Fn(&T) -> &Record<'a>,
    ) -> Vec<T> {
        self.preview.questions =
            reading.overlooked().iter().map(|it| it.in_message(Message::new("seats-overlooked"))).collect();
        let Reading { columns, headers, mut rows, findings } = reading;
        self.note_columns(columns, &headers);
        self.preview.refusals = findings.refusals;
        self.preview.head(self.snapshot, labels);
        if !self.preview.refusals.is_empty() {
            return Vec::new();
        }
        findings.faults.into_iter().for_each(|Finding { record, problem }| self.fault(&record, problem));
        for Finding { record, problem } in findings.doubts {
            self.admits_despite(&record, problem);
        }
        rows.retain(|row| !self.faulty.contains_key(&record(row).position()));
        rows.retain(|row| !self.preview.leaves_out(self.snapshot.is_erased(document(record(row)))));
        rows
    }

    /// A faulty row's document may be unreadable, so the row is also known by its hash and by an address in it.
    fn is_erased(&self, record: &Record<'a>, item: i64) -> bool {
        let Snapshot { tombstones, evidence, .. } = self.snapshot;
        let has_address =
            || record.cells().any(|(_, cell)| cell.text().contains('@') && tombstones.covers(cell.text()));
        let is_unknown = evidence.member(document(record)).is_none();
        tombstones.covers_row(item) || self.snapshot.is_erased(document(record)) || is_unknown && has_address()
    }

    /// Only the picks that differ from what would be guessed are remembered for the next file.
    fn note_columns(&mut self, columns: &'static [Column], headers: &[Rc<Header<'a>>]) {
        let guessed = self.source.table.headers(columns, Adjustments::NONE).found;
        let guess =
            |name: &str| guessed.iter().flat_map(|it| &it.titles).find(|it| it.name == name).and_then(|it| it.field);
        self.preview.picks = ColumnPicks::of(columns, headers);
        for PickedColumn { title, field, .. } in &self.preview.picks.columns {
            let is_picked = guess(title).unwrap_or_default() != *field;
            self.preview.change.picks.push((title.clone(), is_picked.then_some(*field)));
        }
    }

    pub(super) fn fault(&mut self, record: &Record<'a>, problem: Problem) {
        self.note_problem(record, problem).is_only_doubtful = false;
    }

    /// Whether the officer has said to use the row despite this doubt. If not, the row is faulty.
    pub(super) fn admits_despite(&mut self, record: &Record<'a>, problem: Problem) -> bool {
        let is_accepted = self.preview.choices.accepted.contains(&record.position());
        if !is_accepted {
            self.note_problem(record, problem);
        }
        is_accepted
    }

    fn note_problem(&mut self, record: &Record<'a>, problem: Problem) -> &mut Faulty<'a> {
        let faulty = || Faulty { record: record.clone(), problems: Vec::new(), is_only_doubtful: true };
        let faulty = self.faulty.entry(record.position()).or_insert_with(faulty);
        faulty.problems.push(problem);
        faulty
    }

    pub(super) fn faulty_records(&self) -> impl Iterator<Item = &Record<'a>> {
        self.faulty.values().map(|faulty| &faulty.record)
    }

    pub(super) fn is_faulty(&self, record: &Record<'a>) -> bool {
        self.faulty.contains_key(&record.position())
    }

    /// What the faulty rows have under one of the reader's columns. What they name must not be removed.
    pub(super) fn faulty_values(&self, field: &str) -> Vec<&'a str> {
        self.faulty.values().filter_map(|faulty| faulty.record.cell(field)).map(|cell| cell.text()).collect()
    }

    /// Counts a row that will be used, and remembers how it was mended, if it was.
    pub(super) fn sort(&mut self, record: &Record<'a>, kind: RowKind, cells: impl FnOnce() -> Vec<Cell<'static>>) {
        self.preview.count(kind, cells);
        let (choices, (sheet, row)) = (&self.preview.choices, record.position());
        let accepted = choices.accepted.contains(&(sheet, row));
        let is_mended = accepted || choices.cells.range((sheet, row, 0)..=(sheet, row, u32::MAX)).next().is_some();
        if !is_mended && self.snapshot.row_notes.is_empty() {
            return;
        }
        let (item, note) = self.note(record, RowState::Used);
        if is_mended || self.snapshot.row_notes.get(&item).is_some_and(|known| known.state != RowState::Used) {
            self.preview.change.row_notes.push((item, note));
        }
    }

    fn note(&self, record: &Record<'a>, state: RowState) -> (i64, RowNote) {
        let (choices, (sheet, row)) = (&self.preview.choices, record.position());
        let mend = |column| choices.cells.get(&(sheet, row, column)).cloned();
        let note = RowNote {
            topic: self.snapshot.topic,
            file: self.source.table.place().file,
            row,
            document: document(record).to_owned(),
            cells: record.original(),
            mends: record
                .cells()
                .filter_map(|(title, cell)| Some((title.name.clone(), mend(cell.column())?)))
                .collect(),
            accepted: choices.accepted.contains(&(sheet, row)),
            causes: Vec::new(),
            state,
        };
        (note.item(&self.snapshot.ctx), note)
    }

    /// The preview, and the mends that its faulty rows were given in an earlier file.
    pub(super) fn finish(mut self) -> (FilePreview, Choices) {
        let mut recalled = Choices::default();
        for ((sheet, row), Faulty { record, problems, is_only_doubtful }) in std::mem::take(&mut self.faulty) {
            let (item, mut note) = self.note(&record, RowState::Waiting);
            if self.preview.leaves_out(self.is_erased(&record, item)) {
                continue;
            }
            note.causes = problems.iter().map(|problem| self.snapshot.ctx.say(problem.cause())).collect();
            if let Some(known) = self.snapshot.row_notes.get(&item) {
                (note.file, note.row) = (known.file.clone(), known.row);
                note.state = if known.state == RowState::Dismissed { known.state } else { note.state };
                for (title, cell) in record.cells().filter(|_| note.mends.is_empty()) {
                    let mend = known.mends.iter().find(|(name, _)| *name == title.name);
                    recalled.cells.extend(mend.map(|(_, text)| ((sheet, row, cell.column()), text.clone())));
                }
                recalled.accepted.extend(known.accepted.then_some((sheet, row)));
            }

            let is_wrong = |column| problems.iter().any(|problem| problem.place().column == Some(column));
            let cells = record
                .cells()
                .filter(|(title, cell)| is_wrong(cell.column()) || note.mends.iter().any(|(it, _)| *it == title.name));
            let cells = cells.map(|(title, cell)| MendableCell {
                column: cell.column(),
                title: title.name.clone(),
                text: cell.text().to_owned(),
            });
            let read = record.cells().filter(|(title, cell)| title.field.is_some() && !cell.is_empty());
            let excerpt: Vec<_> = read.take(EXCERPT_VALUES).map(|(_, cell)| Problem::quote(cell.text())).collect();
            let (cells, excerpt) = (cells.collect(), excerpt.join(" · "));
            self.preview.faulty.push(FaultyRow { position: (sheet, row), excerpt, problems, cells, is_only_doubtful });
            self.preview.change.row_notes.push((item, note));
        }
        self.preview.common_fault = common_fault(&self.preview);
        (self.preview, recalled)
    }
}

fn common_fault(preview: &FilePreview) -> Option<Message> {
    let mut kinds = HashMap::<_, (usize, &Problem)>::new();
    for problem in preview.faulty.iter().flat_map(|row| &row.problems) {
        kinds.entry((problem.cause().id(), problem.place().column)).or_insert((0, problem)).0 += 1;
    }
    let (count, first) = kinds.into_values().max_by_key(|(count, first)| (*count, Reverse(first.place().column)))?;
    let id = if first.is(ProblemKind::AboveScale) { "seats-common-fault-scale" } else { "seats-common-fault" };
    let fault = Message::new(id).with("count", count).with("cell", first.place().cell().unwrap_or_default());
    (count > FEW_FAULTY && 2 * count > preview.rows()).then(|| fault.with("cause", first.cause().clone()))
}

fn document<'a>(record: &Record<'a>) -> &'a str {
    record.cell("document").map_or("", |cell| cell.text())
}

/// A message with how many these are and the first of them, if there are any.
pub(super) fn naming(id: &'static str, names: &[String]) -> Option<Message> {
    let more = (names.len() > SHOWN).then_some("…");
    let shown: Vec<&str> = names.iter().take(SHOWN).map(String::as_str).chain(more).collect();
    (!names.is_empty()).then(|| Message::new(id).with("count", names.len()).with("names", shown.join(", ")))
}

/// The row's values under the headings that the reader does not know, unless one is too long to keep.
pub(super) fn kept_values(record: &Record<'_>) -> Result<Values, Problem> {
    let is_long = |text: &str| text.chars().nth(MAX_VALUE_CHARS).is_some();
    match record.cells().find(|(title, cell)| title.field.is_none() && is_long(cell.text())) {
        Some((_, cell)) => Err(cell.problem(Message::new("allocation-long-name").with("limit", MAX_VALUE_CHARS))),
        None => Ok(record.others()),
    }
}
