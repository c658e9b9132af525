//! What reading a table gives: the rows that are sound, and what is wrong with the others.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::Scale;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Adjustments, Cell, Column, Header, Problems, Record, Table};
use ventanilla_sheets::words::Message;

use crate::seats::fields;

/// A table with more faults than these is the wrong table, or has its columns mixed up, and is read no further.
const MAX_FAULTS: usize = 2_000;

/// A table, and what a person has said about it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub table: &'a Table,
    pub adjustments: &'a Adjustments,
    /// That of any averages in it.
    pub scale: Scale,
}

impl<'a> From<&'a Table> for Source<'a> {
    fn from(table: &'a Table) -> Self {
        Self { table, adjustments: Adjustments::NONE, scale: Scale::FIVE }
    }
}

pub struct Reading<'a, T> {
    /// The columns that the reader looks for.
    pub columns: &'static [Column],
    pub headers: Vec<Rc<Header<'a>>>,
    pub rows: Vec<T>,
    pub findings: Findings<'a>,
}

pub struct Finding<'a> {
    pub record: Record<'a>,
    pub problem: Problem,
}

#[derive(Default)]
pub struct Findings<'a> {
    /// What keeps the whole table from being used, such as a missing column.
    pub refusals: Vec<Problem>,
    /// About rows that cannot be used as they are.
    pub faults: Vec<Finding<'a>>,
    /// About rows that were read, and are probably not what was meant.
    pub doubts: Vec<Finding<'a>>,
}

impl<'a> Findings<'a> {
    pub fn refuse(&mut self, problem: Problem) {
        self.refusals.push(problem);
    }

    pub fn fault(&mut self, record: &Record<'a>, problem: Problem) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(Finding { record: record.clone(), problem });
        } else if self.refusals.is_empty() {
            let cause =
                Message::new("allocation-many-faults").with("limit", MAX_FAULTS).with("last", problem.cause().clone());
            self.refuse(Problem::new(problem.place().clone(), cause));
        }
    }

    pub fn doubt(&mut self, record: &Record<'a>, problem: Problem) {
        self.doubts.push(Finding { record: record.clone(), problem });
    }

    /// The value, or `None` once its fault is noted.
    #[inline]
    pub fn note<T>(&mut self, record: &Record<'a>, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.fault(record, problem)).ok()
    }

    /// For a reader that takes a table whole or not at all, and has nobody to ask about a doubt.
    pub fn into_problems(self) -> Vec<Problem> {
        let mut problems = Problems::default();
        let rows = self.faults.into_iter().chain(self.doubts);
        problems.extend(self.refusals);
        problems.extend(said_once(rows.map(|finding| finding.problem).collect()));
        problems.finish(()).err().unwrap_or_default()
    }
}

/// A cause that more rows than these have in one column is the table's, and not theirs.
const FEW: usize = 10;

/// The problems in order, with a cause that is common in one column said once.
pub fn said_once(problems: Vec<Problem>) -> Vec<Problem> {
    let kind = |problem: &Problem| (problem.cause().id().to_owned(), problem.place().column);
    let mut kinds = HashMap::<_, Vec<Problem>>::new();
    problems.iter().for_each(|problem| kinds.entry(kind(problem)).or_default().push(problem.clone()));
    let said = |problem: Problem| match kinds.get_mut(&kind(&problem)) {
        Some(alike) if alike.is_empty() || alike.len() > FEW => Problem::folded(std::mem::take(alike)),
        _ => vec![problem],
    };
    problems.into_iter().flat_map(said).collect()
}

impl<'a, T> Reading<'a, T> {
    /// Finds the columns, and reads no row yet.
    pub(super) fn open(source: Source<'a>, columns: &'static [Column]) -> Self {
        let headers = source.table.headers(columns, source.adjustments);
        let findings = Findings { refusals: headers.problems, ..Findings::default() };
        Self { columns, headers: headers.found, rows: Vec::new(), findings }
    }

    /// The cells of every row that has as many as its header, for a reader that learns from them first.
    pub(super) fn peek<const N: usize>(&self) -> impl Iterator<Item = [Cell<'a>; N]> {
        let headers = self.headers.iter().filter(|_| self.findings.refusals.is_empty());
        headers.cloned().flat_map(Header::records).filter_map(|(_, cells)| cells.ok())
    }

    /// Takes back the guess that a heading is this column's. `false` if a person said that it is.
    pub(super) fn disown(&mut self, column: &Column) -> bool {
        let titles = self.headers.iter_mut().filter_map(Rc::get_mut).flat_map(|header| &mut header.titles);
        let (picked, guessed): (Vec<_>, Vec<_>) =
            titles.filter(|it| it.field == Some(column.field())).partition(|it| it.is_picked);
        guessed.into_iter().for_each(|title| title.field = None);
        picked.is_empty()
    }

    /// Doubts each row whose id differs only in punctuation from that of an earlier one.
    pub(super) fn doubt_lookalikes(&mut self, parts: impl for<'r> Fn(&'r T) -> (&'r Record<'a>, &'r str)) {
        if self.rows.iter().all(|row| parts(row).1.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
            return;
        }
        let mut first = HashMap::new();
        for (record, document) in self.rows.iter().map(&parts) {
            let (row, other) =
                *first.entry(PersonId::unpunctuated(document)).or_insert((record.position().1, document));
            if let Some(cell) =
                record.cell("document").filter(|_| PersonId::key_of(other) != PersonId::key_of(document))
            {
                let cause = Message::new("allocation-lookalike").with("document", cell.text()).with("other", other);
                self.findings
                    .doubt(record, cell.problem(cause.with("row", row)).fix(Message::new("allocation-lookalike-fix")));
            }
        }
    }

    /// Keeps the rows that `read` makes something of, unless the table has been refused.
    pub(super) fn read<const N: usize>(
        mut self,
        mut read: impl FnMut(Record<'a>, [Cell<'a>; N], &mut Findings<'a>) -> Option<T>,
    ) -> Self {
        for (record, cells) in self.headers.iter().cloned().flat_map(Header::records) {
            if !self.findings.refusals.is_empty() {
                break;
            }
            let cells = self.findings.note(&record, cells);
            self.rows.extend(cells.and_then(|cells| read(record, cells, &mut self.findings)));
        }
        self
    }

    /// Whether some sheet has the column with this [`Column::field`].
    pub fn has(&self, field: &str) -> bool {
        self.titles().any(|title| title.field == Some(field))
    }

    pub fn titles(&self) -> impl Iterator<Item = &ventanilla_sheets::table::Title<'a>> {
        self.headers.iter().flat_map(|header| &header.titles)
    }

    /// Refuses the table for want of a column, unless it is refused already.
    pub fn lacks(&mut self, cause: Message) {
        if let Some(header) = self.headers.first().filter(|_| self.findings.refusals.is_empty()) {
            self.findings.refuse(header.lacks(cause));
        }
    }
}

/// A student's identity document, without the dots that may group its digits.
pub(super) fn read_document(cell: Cell<'_>) -> Result<Cow<'_, str>, Problem> {
    fields::typed_document(cell.id()?).map_err(|why| cell.problem(why))
}
