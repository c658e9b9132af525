//! Telling students' rows from the rest, and students from each other.

use std::collections::HashMap;

use ventanilla_rules::PersonId;

use super::vocabulary::{BLANKS, TEST_STUDENTS, labels_other_row};
use super::{Layout, Role};
use crate::Problem;
use crate::grades::Student;
use crate::table::{Cell, Problems, Row};
use crate::words::Message;

/// Who is in a sheet.
pub(super) struct Roll<'a, 'b> {
    layout: &'b Layout<'a>,
    ids: Vec<u32>,
    names: Vec<u32>,
    /// For each id without its leading zeros: every spelling of it so far, with its group and its row.
    seen: HashMap<String, Vec<(String, &'b str, u64)>>,
}

impl<'a, 'b> Roll<'a, 'b> {
    pub(super) fn new(layout: &'b Layout<'a>) -> Self {
        let ids = layout.ids().iter().map(|column| column.heading.column).collect();
        let names = layout.with_role(Role::Name).map(|column| column.heading.column).collect();
        Self { layout, ids, names, seen: HashMap::with_capacity(layout.sheet.rows().len()) }
    }

    /// The row's student. Nothing for a row that is no student's: an average, a note, the header again.
    pub(super) fn identify(&self, row: Row<'a>, has_figures: bool) -> Option<Result<Student, Problem>> {
        let (mut ids, mut name) = (filled(row, &self.ids), String::new());
        for part in filled(row, &self.names) {
            name.extend([if name.is_empty() { "" } else { " " }, part.text()]);
        }
        let first = ids.next();
        let label = match first {
            None if !name.is_empty() => &name,
            id => id.or_else(|| row.cells().next())?.text(),
        };
        let is_note = !has_figures && (first.is_none() || name.is_empty() && label.contains(' '));
        // Under the students, a row of counts or averages has its label where no student has anything.
        let is_footer =
            first.is_none() && name.is_empty() && label.contains(char::is_alphabetic) && self.is_past_students(row);
        let is_other = self.layout.outline.is_none() && (labels_other_row(label) || is_note || is_footer);
        if is_other || self.repeats_header(row) || TEST_STUDENTS.contains(&name.as_str()) {
            return None;
        }

        let is_own = self.layout.method.own.is_some();
        let id = match first {
            Some(cell) => cell.id().map(str::to_owned),
            None if !name.is_empty() && (self.ids.is_empty() || is_own) => Ok(std::mem::take(&mut name)),
            None if self.layout.outline.is_some() && name.is_empty() => Ok(row.number().to_string()),
            None => Err(row
                .cell(self.id_column())
                .problem(Message::new("grades-no-student-id"))
                .fix(Message::new("grades-no-student-id-fix"))),
        };
        let other_ids = ids.map(|cell| cell.text().to_owned()).collect();
        Some(id.map(|id| Student { id, name, other_ids, row: row.number().into() }))
    }

    fn is_past_students(&self, row: Row<'a>) -> bool {
        let is_named = |row: &Row<'_>| filled(*row, &self.ids).chain(filled(*row, &self.names)).next().is_some();
        let has_no_marks =
            |cell: Cell<'_>| self.layout.items().all(|(column, _)| column.heading.column != cell.column());
        row.cells().next().is_some_and(has_no_marks)
            && self.layout.sheet.rows().rfind(is_named).is_some_and(|last| last.number() < row.number())
    }

    /// Names a row that is no student's but has numbers where a student's marks would be.
    pub(super) fn skipped(&self, row: Row<'a>) -> Option<Problem> {
        let label = row.cells().next()?.text();
        let has_marks = self.layout.outline.is_some()
            || self.layout.items().any(|(column, _)| row.cell(column.heading.column).number().is_some());
        let is_expected = || self.repeats_header(row) || TEST_STUDENTS.contains(&label);
        let cause = || Message::new("grades-row-skipped").with("label", Problem::quote(label));
        (has_marks && !is_expected()).then(|| Problem::new(row.place(), cause()))
    }

    /// Whether the student is new to the group.
    pub(super) fn admit(
        &mut self,
        student: &Student,
        group: &'b str,
        problems: &mut Problems,
        warnings: &mut Problems,
    ) -> bool {
        let (sheet, column) = (self.layout.sheet, self.id_column());
        let alike = self.seen.entry(without_zeros(&student.id)).or_insert_with(|| Vec::with_capacity(1));
        let is_same = |id: &str| PersonId::key_of(id) == PersonId::key_of(&student.id);
        let problem = |id, (other, _, row): &(String, &str, u64)| {
            let cell = sheet.row(student.row as u32).cell(column);
            cell.problem(Message::new(id).with("student", &student.id).with("other", other).with("row", row))
        };
        if let Some(first) = alike.iter().find(|(id, known, _)| is_same(id) && *known == group) {
            // Rows are compared with each other under a sheet's own method, whoever they are.
            if self.layout.method.own.is_some() {
                warnings.push(problem("grades-duplicate", first));
                return true;
            }
            problems.push(problem("grades-duplicate", first).fix(Message::new("grades-duplicate-fix")));
            return false;
        }
        if let Some(first) = alike.first() {
            let same = is_same(&first.0);
            warnings.push(problem(if same { "grades-two-groups" } else { "grades-near-id" }, first));
        }
        alike.push((student.id.clone(), group, student.row));
        true
    }

    fn id_column(&self) -> u32 {
        self.ids.first().or(self.names.first()).copied().unwrap_or(1)
    }

    pub(super) fn repeats_header(&self, row: Row<'a>) -> bool {
        self.layout.header.rows.iter().any(|&number| {
            let header = self.layout.sheet.row(number);
            row.cells().all(|cell| header.cell(cell.column()).text() == cell.text())
        })
    }
}

fn filled<'a>(row: Row<'a>, columns: &[u32]) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().map(move |&column| row.cell(column)).filter(|cell| !BLANKS.contains(&cell.text()))
}

/// What `007123` and `7123` have in common.
pub(super) fn without_zeros(id: &str) -> String {
    PersonId::key_of(id).trim_start_matches('0').to_owned()
}
