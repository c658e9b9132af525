//! What differs between two versions of a gradebook. Altering a mark to fit a wrong total must show.

use std::collections::HashMap;

use serde::Serialize;
use ventanilla_rules::Decimal;

use super::transcript::{Held, Line, Title, Transcript};
use crate::grades::pattern::key;
use crate::grades::{Audited, Student};

#[derive(Debug, Default, Serialize)]
pub struct Changes {
    pub marks: Vec<MarkChange>,
    /// Items that only one version counts, or whose maximum differs. They change everybody's marks.
    pub items: Vec<ItemChange>,
    pub students_added: Vec<String>,
    pub students_removed: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct MarkChange {
    pub student: String,
    pub name: String,
    pub item: String,
    /// As typed; empty for a blank.
    pub before: String,
    pub after: String,
}

#[derive(Debug, Serialize)]
pub struct ItemChange {
    pub item: String,
    /// `added`, `removed`, `reassigned` or `maximum`.
    pub change: &'static str,
}

/// What became of the findings of the version before, and which are new. Each list is of students' ids.
#[derive(Debug, Default, Serialize)]
pub struct Progress {
    pub fixed: Vec<String>,
    /// No longer wrong, but only after their marks were changed.
    pub fixed_with_other_marks: Vec<String>,
    /// No longer checked: the student, or their reported grade, is gone.
    pub unchecked: Vec<String>,
    pub remaining: Vec<String>,
    pub new: Vec<String>,
}

impl Changes {
    pub fn between(before: &Transcript, after: &Transcript) -> Self {
        let (old_items, new_items) = (items(before), items(after));
        let mut changes = Self::default();
        let mut shared = Vec::new();
        let mut note = |title: &Title, change| changes.items.push(ItemChange { item: title.name.clone(), change });
        for (identity, column, title) in &new_items {
            let Some((_, old_column, old)) = old_items.iter().find(|(other, ..)| other == identity) else {
                note(title, "added");
                continue;
            };
            if old.max != title.max {
                note(title, "maximum");
            } else if old.assigned != title.assigned {
                note(title, "reassigned");
            }
            shared.push((*old_column, *column, *title));
        }
        let is_gone = |identity| new_items.iter().all(|(other, ..)| other != identity);
        old_items.iter().filter(|(identity, ..)| is_gone(identity)).for_each(|(.., title)| note(title, "removed"));

        let mut earlier: HashMap<_, _> =
            before.lines.iter().map(|line| (line.student.id.to_lowercase(), line)).collect();
        for Line { student, cells } in &after.lines {
            let Some(old) = earlier.remove(&student.id.to_lowercase()) else {
                changes.students_added.push(student.id.clone());
                continue;
            };
            let differing = shared.iter().filter(|(was, is, _)| !same_mark(&old.cells[*was], &cells[*is]));
            changes.marks.extend(differing.map(|(was, is, title)| MarkChange {
                student: student.id.clone(),
                name: student.name.clone(),
                item: title.name.clone(),
                before: old.cells[*was].clone(),
                after: cells[*is].clone(),
            }));
        }
        changes.students_removed = earlier.into_values().map(|line| line.student.id.clone()).collect();
        changes.students_removed.sort();
        changes
    }

    /// An item that changed for everybody counts once.
    pub fn count(&self) -> usize {
        self.marks.len() + self.items.len()
    }
}

/// The columns of marks, each with what identifies it across versions and its position.
fn items(transcript: &Transcript) -> Vec<((String, usize), usize, &Title)> {
    let mut seen = HashMap::<String, usize>::new();
    let marks = transcript.titles.iter().enumerate().filter(|(_, title)| title.held == Held::Marks);
    let identified = marks.map(|(column, title)| {
        let occurrence = *seen.entry(key(&title.name)).and_modify(|count| *count += 1).or_default();
        ((key(&title.name), occurrence), column, title)
    });
    identified.collect()
}

/// `8,5` is `8.50`, and `ex` is `EX`.
fn same_mark(one: &str, other: &str) -> bool {
    let numbers = one.parse::<Decimal>().ok().zip(other.parse::<Decimal>().ok());
    numbers.map_or(one.eq_ignore_ascii_case(other), |(one, other)| one == other)
}

impl Progress {
    /// The two versions must be audited under one policy.
    pub fn between(before: &Audited, after: &Audited) -> Self {
        let positions = |audited: &Audited| -> HashMap<String, usize> {
            audited.group.students.iter().enumerate().map(|(at, student)| (student.id.to_lowercase(), at)).collect()
        };
        let (then, now) = (positions(before), positions(after));
        let find = |among: &HashMap<String, usize>, student: &Student| among.get(&student.id.to_lowercase()).copied();

        let mut progress = Self::default();
        for (student, finding) in before.findings() {
            let list = match find(&now, student).filter(|&at| after.group.records[at].reported.is_some()) {
                None => &mut progress.unchecked,
                Some(at) if after.audit.finding(at).is_some() => &mut progress.remaining,
                Some(at) if after.audit.grades[at] == finding.correct => &mut progress.fixed,
                Some(_) => &mut progress.fixed_with_other_marks,
            };
            list.push(student.id.clone());
        }
        let is_new = |student: &Student| find(&then, student).is_none_or(|at| before.audit.finding(at).is_none());
        progress.new = after.findings().filter(|(student, _)| is_new(student)).map(|(it, _)| it.id.clone()).collect();
        progress
    }
}
