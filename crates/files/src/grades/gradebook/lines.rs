//! A laid-out sheet's rows as the lines of a transcript, and those as groups.

use std::collections::HashMap;

use ventanilla_rules::PersonId;
use ventanilla_sheets::table::{Cell, Problems, Row, Value};
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::{Location, Problem, ProblemKind};

use super::content::CellContent;
use super::layout::Layout;
use super::stored::Held;
use super::titles::platforms::Total;
use super::titles::vocabulary::{BLANKS, NO_ID};
use super::transcript::{LineFormulas, Marker, Objection, StudentLine};
use super::{Setup, scales};
use crate::grades::policy::Meaning;
use crate::grades::{CellEvidence, Group, Student, Unchecked};

/// A date this small is a mark in a cell that was formatted wrongly.
const LAST_YEAR_OF_MARKS: i16 = 1904;

impl<'a> Layout<'a> {
    /// A student with no id goes by their name, or else by their row.
    pub(super) fn student(&self, row: Row<'a>) -> Result<Student, Problem> {
        let identity = &self.profile.identity;
        let mut ids = identity
            .ids
            .iter()
            .map(|&column| row.cell(column))
            .filter(|cell| !BLANKS.contains(&cell.text()) && !NO_ID.contains(&cell.text()));
        // Brightspace starts every id with `#`.
        let bare = |id: &str| id.strip_prefix('#').filter(|rest| !rest.is_empty()).unwrap_or(id).to_owned();
        let (id, name) = match (ids.next(), identity.name(row)) {
            (Some(cell), name) => (bare(cell.id()?), name),
            (None, name) if name.is_empty() => (row.number().to_string(), name),
            (None, name) => (name, String::new()),
        };
        Ok(Student { id, name, other_ids: ids.map(|cell| bare(cell.text())).collect(), row: row.number().into() })
    }

    /// The cell under one of the transcript's titles, and what it holds.
    #[inline]
    fn entry(&self, row: Row<'a>, position: usize, title: usize, setup: Setup<'_>) -> (Cell<'a>, CellContent) {
        if let Some(total) = self.total.filter(|_| self.titles[title].held == Held::Reported) {
            let (cell, entry) = Self::grade(&self.profile, total, row);
            return (cell, self.in_usual_format(total, position, &entry).unwrap_or(entry));
        }
        let (at, cell) = (self.positions[title], self.cell(row, position, self.positions[title]));
        let seen = || Some(LineFormulas::input(self.formulas.as_ref()?, position, self.titles[title].input()?));
        let entry = match CellContent::of_cell(cell, &self.columns[at].heading) {
            _ if self.formulas.as_ref().is_some_and(|it| it.is_searched(at))
                && let Some(seen) = seen() =>
            {
                seen
            }
            CellContent::Word(word) => match (setup.assigned_meaning(&word), cell.value()) {
                (Some(Meaning::Mark(mark)), _) => CellContent::Given(mark),
                (Some(Meaning::Blank), _) => CellContent::Blank,
                (Some(Meaning::Excused), _) => CellContent::Excused,
                _ if self.profile.header.is_canvas && word == "N/A" && setup.policy.meaning(&word).is_none() => {
                    CellContent::Excused
                }
                (_, Value::Date(moment))
                    if moment.year() <= LAST_YEAR_OF_MARKS
                        && let Some(seen) = seen() =>
                {
                    seen
                }
                (_, Value::Time(_)) if let Some(seen) = seen() => seen,
                _ => CellContent::Word(word),
            },
            entry => entry,
        };
        (cell, entry)
    }

    /// A computed grade in its column's format, if its own cell differs in being shown as a percentage or not.
    fn in_usual_format(&self, total: Total, position: usize, entry: &CellContent) -> Option<CellContent> {
        let formulas =
            self.formulas.as_ref().filter(|it| it.positions.last() == Some(&(total.grade.0 as usize - 1)))?;
        let stored = Some(&formulas.rows[position].0).filter(|row| row.departure.is_none())?.stored?;
        match (entry, formulas.is_percent) {
            (CellContent::Points(_), true) => Some(CellContent::Percent(stored)),
            (CellContent::Percent(_), false) => Some(CellContent::Points(stored)),
            _ => None,
        }
    }

    /// The line of the student at this position. Only one that is to be kept needs what was typed in it.
    pub(super) fn line(&self, position: usize, student: Student, setup: Setup<'_>, as_typed: bool) -> StudentLine {
        let row = self.sheet.row(self.students[position]);
        let (mut typed, mut entries) = (Vec::new(), Vec::with_capacity(self.titles.len()));
        for title in 0..self.titles.len() {
            let (cell, entry) = self.entry(row, position, title, setup);
            if as_typed
                && !entry.tells(cell.text())
                && !self.formulas.as_ref().is_some_and(|it| it.is_searched(self.positions[title]))
            {
                typed.push((title, Problem::quote(cell.text())));
            }
            entries.push(entry);
        }
        let notes =
            self.notes.iter().map(|&column| row.cell(column).text()).filter(|text| text.contains(char::is_alphabetic));
        let comments =
            row.comments().filter(|(column, _)| !self.profile.identity.secrets.contains(column)).map(|(_, text)| text);
        let note = Problem::quote(&notes.chain(comments).collect::<Vec<_>>().join("; "));
        let mut formulas = self.formulas.as_ref().map(|formulas| LineFormulas::of(formulas, position));
        // A typed grade that was copied from a formula is its own evidence.
        let is_copy = |total: &Total| {
            self.formulas.as_ref().is_some_and(|it| it.positions.last() != Some(&(total.grade.0 as usize - 1)))
        };
        if let Some((formulas, total)) =
            formulas.as_mut().filter(|it| it.departure.is_none()).zip(self.total.filter(is_copy))
        {
            CellEvidence { cell: formulas.cell, value: formulas.value, formula: formulas.formula, .. } =
                CellEvidence::of(row.cell(total.grade.0));
        }
        StudentLine { student, typed, entries, formulas, note, has_bad_cells: setup.skips_bad_cells }
    }

    /// Reads every row, so that all problems are found, but gives no groups if the columns are in doubt.
    pub(super) fn groups(
        &self,
        setup: Setup<'_>,
        sheet_group: &str,
        [problems, bad_cells]: [&mut Problems; 2],
        warnings: &mut Vec<Problem>,
    ) -> Vec<Group> {
        let (setup, is_own) = (Setup { policy: self.policy(setup.policy), ..setup }, self.method.own.is_some());
        let mut marker = Marker::new(&self.titles, setup.policy);
        let mut in_doubt = self.problems.clone();
        in_doubt.extend(marker.unmet(
            &self.profile.header_place(),
            &self.columns.iter().map(|it| it.heading.title.as_str()).collect::<Vec<_>>(),
        ));
        let is_usable = in_doubt.is_empty();
        problems.extend(in_doubt);
        let mut roll = StudentRows { is_own, seen: HashMap::with_capacity(self.students.len()) };
        for (position, row) in self.rows().enumerate() {
            let problems = if setup.skips_bad_cells { &mut *bad_cells } else { &mut *problems };
            let id_cell = row.cell(
                self.profile.identity.ids.iter().chain(&self.profile.identity.names).next().copied().unwrap_or(1),
            );
            let group = match (self.profile.group(row), self.profile.identity.group) {
                (None, Some(column)) if !is_own => {
                    problems.push(row.cell(column).unexpected(Message::new("grades-want-group")));
                    continue;
                }
                (group, _) => group.unwrap_or(sheet_group),
            };
            let student = problems.note(self.student(row));
            let is_admitted = student.as_ref().is_some_and(|it| roll.admit(it, group, id_cell, problems, warnings));
            if is_admitted
                && !self.profile.identity.ids.is_empty()
                && !self.profile.identity.ids.iter().any(|&id| !BLANKS.contains(&row.cell(id).text()))
            {
                warnings.push(id_cell.problem(Message::new("grades-no-student-id")));
            }
            let student = student.unwrap_or_else(|| Student { id: row.number().to_string(), ..Student::default() });
            let line = self.line(position, student, setup, false);
            let mut object = |title: usize, objection: Objection| {
                let cell = self.entry(row, position, title, setup).0;
                problems.push(match objection {
                    Objection::Figure(cause) => cell
                        .problem(cause)
                        .fix(Message::new("grades-mark-fix").on_pages(OnPages::Instead("grades-advice-mark"))),
                    Objection::Grade => cell.unexpected(Message::new("grades-want-reported")),
                    Objection::Word => unknown_mark(cell, &self.titles[title].name),
                });
            };
            let Some(own) = marker.add(group, line, is_admitted, &mut object) else { continue };
            if let Some(total) = self.total.filter(|_| is_own && self.formulas.is_none()) {
                own.cells.push(CellEvidence::of(Self::grade(&self.profile, total, row).0));
            }
            if self.unsure.binary_search(&row.number()).is_ok() {
                own.asides.entry(row.number().into()).or_default().doubt = Some(Unchecked::Rule);
            }
        }
        let Some(mut groups) = is_usable.then(|| problems.note(marker.finish(&self.sheet.place()))).flatten() else {
            return Vec::new();
        };
        if self.students.is_empty() {
            problems.push(Problem::new(self.profile.header_place(), Message::new("grades-no-students")));
        }
        groups.retain(|group| !group.students.is_empty());
        groups.iter_mut().for_each(|group| group.method = self.method.clone());
        warnings.extend(
            scales::doubts(self, &groups, setup)
                .into_iter()
                .map(|doubt| Problem::new(self.profile.header_place(), doubt)),
        );
        groups
    }

    /// The cell of a student's final grade, or else their row.
    pub(super) fn grade_place(&self, student: &Student) -> Location {
        let row = self.sheet.row(student.row as u32);
        self.total.map_or(row.place(), |total| Self::grade(&self.profile, total, row).0.place())
    }
}

#[cold]
fn unknown_mark(cell: Cell<'_>, item: &str) -> Problem {
    let problem = cell.unexpected(Message::new("grades-want-mark").with("item", item));
    if problem.advice().is_some() {
        return problem;
    }
    problem.fix(Message::new("grades-word-fix").on_pages(OnPages::Nothing)).of_kind(ProblemKind::UnknownWord)
}

/// Tells a sheet's students from each other.
struct StudentRows<'g> {
    /// Under a sheet's own method, rows are compared with each other, whoever they are.
    is_own: bool,
    /// For each id without its leading zeros: every spelling of it so far, with its group and its row.
    seen: HashMap<String, Vec<(String, &'g str, u64)>>,
}

impl<'g> StudentRows<'g> {
    /// Whether the student is to be checked.
    fn admit(
        &mut self,
        student: &Student,
        group: &'g str,
        cell: Cell<'_>,
        problems: &mut Problems,
        warnings: &mut Vec<Problem>,
    ) -> bool {
        let alike = self.seen.entry(without_zeros(&student.id)).or_insert_with(|| Vec::with_capacity(1));
        let is_same = |id: &str| PersonId::key_of(id) == PersonId::key_of(&student.id);
        let problem = |id, (other, _, row): &(String, &str, u64)| {
            cell.problem(Message::new(id).with("student", &student.id).with("other", other).with("row", row))
        };
        match (alike.iter().find(|(id, known, _)| is_same(id) && *known == group), alike.first()) {
            (Some(first), _) if self.is_own => warnings.push(problem("grades-duplicate", first)),
            (Some(first), _) => {
                problems.push(problem("grades-duplicate", first).fix(Message::new("grades-duplicate-fix")));
                return false;
            }
            (None, first) => {
                warnings.extend(
                    first.map(|it| problem(if is_same(&it.0) { "grades-two-groups" } else { "grades-near-id" }, it)),
                );
                alike.push((student.id.clone(), group, student.row));
            }
        }
        true
    }
}

/// What `007123` and `7123` have in common.
pub(super) fn without_zeros(id: &str) -> String {
    PersonId::key_of(id).trim_start_matches('0').to_owned()
}
