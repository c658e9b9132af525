//! What differs between two versions of a gradebook. Altering a mark to fit a wrong total must show.

use std::collections::HashMap;

use serde::Serialize;
use ventanilla_rules::{Decimal, PersonId};

use super::{StudentLine, Transcript, method};
use crate::grades::gradebook::stored::{Held, Title};
use crate::grades::pattern::key;
use crate::grades::{Audited, Student};

#[derive(Debug, Default, Serialize)]
pub struct Changes {
    pub marks: Vec<MarkChange>,
    /// Items that only one version counts, or whose maximum differs. They change everybody's marks.
    pub items: Vec<ItemChange>,
    /// The students whose row came to depart from the sheet's method, or ceased to, with what the cell held.
    pub formulas: Vec<MarkChange>,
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
    /// `added`, `removed`, `renamed`, `reassigned`, `maximum`, or `formula` if a step is computed otherwise.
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
        let mut changes = Self::default();
        let shared = changes.compare_items(before, after);
        changes.compare_formulas(before, after);

        let mut earlier: HashMap<_, _> = before.lines.iter().map(|line| (id_key(&line.student), line)).collect();
        for line @ StudentLine { student, .. } in &after.lines {
            let Some(old) = earlier.remove(&id_key(student)) else {
                changes.students_added.push(student.id.clone());
                continue;
            };
            let differing = shared.iter().filter(|(was, is, _)| !same_mark(&old.text(*was), &line.text(*is)));
            changes.marks.extend(differing.map(|(was, is, title)| MarkChange {
                student: student.id.clone(),
                name: student.name.clone(),
                item: title.name.clone(),
                before: old.text(*was),
                after: line.text(*is),
            }));
            let (was, is) = (departure(before, old), departure(after, line));
            if was.as_ref().map(|it| (it.0, it.1)) != is.as_ref().map(|it| (it.0, it.1)) {
                // The side that does not depart has the usual formula.
                let shown = |own: &Option<(&str, Option<&str>, String)>, other: &StudentLine| {
                    own.as_ref().map_or_else(
                        || other.formulas.as_ref().and_then(|it| it.usual_formula()).unwrap_or_default().to_owned(),
                        |it| it.2.clone(),
                    )
                };
                changes.formulas.push(MarkChange {
                    student: student.id.clone(),
                    name: student.name.clone(),
                    item: is.as_ref().or(was.as_ref()).map_or("", |it| it.0).to_owned(),
                    before: shown(&was, line),
                    after: shown(&is, old),
                });
            }
        }
        changes.students_removed = earlier.into_values().map(|line| line.student.id.clone()).collect();
        changes.students_removed.sort();
        changes
    }

    /// Gives the position of each item that both have, in each, with its new title.
    fn compare_items<'a>(&mut self, before: &Transcript, after: &'a Transcript) -> Vec<(usize, usize, &'a Title)> {
        let (mut gone, mut shared) = (items(before), Vec::new());
        let mut note = |title: &Title, change| self.items.push(ItemChange { item: title.name.clone(), change });
        let (known, new): (Vec<_>, Vec<_>) =
            items(after).into_iter().partition(|new| gone.iter().any(|old| old.0 == new.0));
        for (identity, column, title) in known.into_iter().chain(new) {
            // A column under a new title is the one that is gone whose marks are most like its own.
            let renamed =
                || (0..gone.len()).max_by_key(|&at| (alike(before, gone[at].1, after, column), gone[at].1 == column));
            let renamed = || {
                renamed().filter(|&at| {
                    gone[at].1 == column || alike(before, gone[at].1, after, column) * 2 > after.lines.len().min(SAMPLE)
                })
            };
            let Some(at) = gone.iter().position(|old| old.0 == identity).or_else(renamed) else {
                note(title, "added");
                continue;
            };
            let (old_identity, old_column, old) = gone.remove(at);
            if old_identity != identity {
                note(title, "renamed");
            } else if old.max != title.max {
                note(title, "maximum");
            } else if old.assigned != title.assigned {
                note(title, "reassigned");
            }
            shared.push((old_column, column, title));
        }
        gone.into_iter().for_each(|(.., title)| note(title, "removed"));
        shared.sort_by_key(|(_, column, _)| *column);
        shared
    }

    fn compare_formulas(&mut self, before: &Transcript, after: &Transcript) {
        let (old, new) = (method::steps(&before.titles), method::steps(&after.titles));
        let lacks_in = |steps: &[(&str, String)], formula: &String| steps.iter().all(|(_, other)| other != formula);
        let changed =
            new.iter().filter(|(_, formula)| !old.is_empty() && lacks_in(&old, formula)).map(|(name, _)| *name);
        let lost = old.last().filter(|_| new.is_empty()).map(|(name, _)| *name);
        self.items.extend(changed.chain(lost).map(|name| ItemChange { item: name.to_owned(), change: "formula" }));
    }

    /// Of marks, and of everything else. An item that changed for everybody counts once.
    pub fn counts(&self) -> [usize; 2] {
        [self.marks.len(), self.items.len() + self.formulas.len()]
    }
}

/// Two columns are compared on this many students.
const SAMPLE: usize = 60;

fn id_key(student: &Student) -> String {
    PersonId::key_of(&student.id).into_owned()
}

/// How many of the first students have the same mark in a column of each version.
fn alike(before: &Transcript, old: usize, after: &Transcript, new: usize) -> usize {
    let was = |line: &StudentLine| before.lines.iter().take(2 * SAMPLE).find(|it| it.student.id == line.student.id);
    after
        .lines
        .iter()
        .take(SAMPLE)
        .filter(|line| was(line).is_some_and(|it| same_mark(&it.text(old), &line.text(new))))
        .count()
}

/// The step at which a student's row departs, their own formula over titles, and what the cell holds.
fn departure<'a>(transcript: &'a Transcript, line: &'a StudentLine) -> Option<(&'a str, Option<&'a str>, String)> {
    let formulas = line.formulas.as_ref()?;
    let departure = formulas.departure.as_ref()?;
    let (name, _) = method::steps(&transcript.titles).into_iter().nth(departure.step)?;
    Some((
        name,
        departure.own_titled.as_deref().or(Some(&formulas.value)),
        formulas.formula.clone().unwrap_or(formulas.value.clone()),
    ))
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
    let numbers = [one, other].map(|text| text.trim_end_matches('%').parse::<Decimal>().ok());
    let numbers = numbers[0].zip(numbers[1]).filter(|_| one.ends_with('%') == other.ends_with('%'));
    numbers.map_or(one.eq_ignore_ascii_case(other), |(one, other)| one == other)
}

impl Progress {
    /// The two versions must be audited under one policy.
    pub fn between(before: &Audited, after: &Audited) -> Self {
        let positions = |audited: &Audited| -> HashMap<String, usize> {
            audited.group.students.iter().enumerate().map(|(at, student)| (id_key(student), at)).collect()
        };
        let (then, now) = (positions(before), positions(after));
        let find = |among: &HashMap<String, usize>, student: &Student| among.get(&id_key(student)).copied();

        let mut progress = Self::default();
        for (student, finding) in before.findings() {
            let list = match find(&now, student).filter(|at| !after.unchecked.contains_key(at)) {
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
