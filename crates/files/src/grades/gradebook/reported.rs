//! Officially recorded grades, from a table of their own.

use std::cell::OnceCell;
use std::collections::HashMap;

use ventanilla_rules::Decimal;

use super::roll::{Roll, without_zeros};
use super::{Layout, Role, Setup, rows};
use crate::grades::{Group, PolicyFile, Student};
use crate::table::{Problems, Table};
use crate::words::Message;
use crate::{Place, Problem};

/// The recorded grades, to be joined to the gradebooks by any id or email that both have.
#[derive(Default)]
pub struct Registry {
    entries: Vec<Entry>,
    by_id: HashMap<String, usize>,
    /// Only needed once a student is not found.
    by_bare_id: OnceCell<HashMap<String, usize>>,
}

struct Entry {
    student: Student,
    place: Place,
    grade: Option<Decimal>,
    joined: bool,
}

impl Registry {
    pub fn read(table: &Table, policy: &PolicyFile) -> Result<Self, Vec<Problem>> {
        // The policy's other columns are the gradebooks'.
        let own =
            PolicyFile { reported: policy.reported.clone(), ..PolicyFile::new(policy.policy.clone(), Vec::new()) };
        let setup = Setup { policy: &own, assignments: &[], needs_reported: true };
        let (mut registry, mut problems) = (Self::default(), Problems::default());
        for layout in table.sheets().iter().filter(|sheet| !sheet.is_hidden()).filter_map(|it| Layout::of(it, setup)) {
            // Other columns of numbers, such as credits, are none of the audit's business.
            let is_harmless = |id: &str| matches!(id, "grades-unmatched-column" | "grades-untitled-column");
            problems.extend(layout.problems.iter().filter(|it| !is_harmless(it.cause().id())).cloned());
            registry.read_sheet(&layout, policy, &mut problems);
        }
        if registry.entries.is_empty() && problems.is_empty() {
            problems.push(Layout::missing(table.place()));
        }
        problems.finish(registry)
    }

    fn read_sheet(&mut self, layout: &Layout<'_>, policy: &PolicyFile, problems: &mut Problems) {
        let Some(column) = layout.with_role(Role::Reported).next() else { return };
        let roll = Roll::new(layout);
        for row in layout.rows() {
            let Some(student) = roll.identify(row, !row.cell(column.heading.column).is_empty()) else { continue };
            let grade = problems.note(rows::reported(row, column, policy.policy.precision, policy.reported_out_of));
            let Some((student, grade)) = problems.note(student).zip(grade) else { continue };
            if let Some(&first) = self.by_id.get(&student.id.to_lowercase()) {
                let cause = Message::new("grades-duplicate").with("student", &student.id);
                let problem = Problem::new(row.place(), cause.with("row", self.entries[first].student.row));
                problems.push(problem.fix(Message::new("grades-duplicate-fix")));
            }
            for id in student.ids() {
                self.by_id.entry(id.to_lowercase()).or_insert(self.entries.len());
            }
            self.entries.push(Entry { student, place: row.place(), grade, joined: false });
        }
    }

    /// Puts the recorded grades in place of the group's own, and names the students who have none.
    pub fn join(&mut self, group: &mut Group) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (student, record) in group.students.iter().zip(&mut group.records) {
            let found = student.ids().find_map(|id| self.by_id.get(&id.to_lowercase()));
            record.reported = found.and_then(|&at| {
                self.entries[at].joined = true;
                self.entries[at].grade
            });
            if record.reported.is_none() {
                let bare = || self.by_id.iter().map(|(id, at)| (without_zeros(id), *at)).collect();
                let near = student.ids().find_map(|id| self.by_bare_id.get_or_init(bare).get(&without_zeros(id)));
                let cause = match (found, near) {
                    (Some(_), _) => Message::new("grades-unreported"),
                    (None, Some(&at)) => Message::new("grades-only-near").with("other", &self.entries[at].student.id),
                    (None, None) => Message::new("grades-only-in-gradebook"),
                };
                warnings
                    .push(Problem::new(group.source.clone().at_line(student.row), cause.with("student", &student.id)));
            }
        }
        warnings
    }

    /// Names the students who were in none of the groups joined.
    pub fn strays(&self) -> impl Iterator<Item = Problem> {
        self.entries.iter().filter(|entry| !entry.joined).map(|entry| {
            Problem::new(
                entry.place.clone(),
                Message::new("grades-only-in-reported").with("student", &entry.student.id),
            )
        })
    }
}
