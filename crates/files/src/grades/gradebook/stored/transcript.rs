//! What is stored of a gradebook: its columns of figures, and a line for each student.

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Fraction, Mark, Record};

use super::method::{self, LineFormulas, Slot};
use crate::Problem;
use crate::export::{Cell, Listing};
use crate::grades::gradebook::heading::{Form, Heading};
use crate::grades::gradebook::vocabulary::{BLANKS, EXCUSED};
use crate::grades::gradebook::{Assigned, Assignment, Column, Gradebook, Layout, Role, Setup};
use crate::grades::policy::Meaning;
use crate::grades::{Group, Student};
use crate::table::{self, fold, parse_number};

const MAX_EXAMPLE_TITLES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub titles: Vec<Title>,
    pub lines: Vec<Line>,
}

/// A column of figures. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub label: String,
    /// The label without a platform's additions.
    pub name: String,
    pub max: Option<Decimal>,
    /// What it was taken for when it was handed in.
    pub held: Held,
    /// What a person said that it is.
    pub assigned: Option<Assigned>,
    /// What a policy's patterns are matched against. Format 1 did not store them.
    #[serde(default)]
    pub(super) keys: Vec<String>,
    /// Whether it was in no category, and only a provision read it.
    #[serde(default)]
    pub(super) is_uncategorised: bool,
    /// Its place in the sheet's formulas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) slot: Option<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Held {
    Marks,
    Reported,
    Other,
}

/// One student. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub student: Student,
    /// One for each title, as it was typed.
    pub cells: Vec<String>,
    /// The same as they were understood. Format 1 did not store them.
    #[serde(default)]
    pub(super) entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) formulas: Option<LineFormulas>,
}

/// What a cell holds, whatever the policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    Blank,
    Excused,
    Points(Decimal),
    Percent(Decimal),
    /// The policy says what it counts as.
    Word(String),
    /// A word whose mark a person gave on handing it in.
    Given(Decimal),
}

impl Entry {
    /// From a cell's text, which is all that format 1 kept.
    pub(super) fn of_text(text: &str, is_percentage: bool) -> Self {
        let percent = || parse_number(text.strip_suffix('%')?.trim_end());
        match parse_number(text) {
            Some(figure) if is_percentage => Self::Percent(figure),
            Some(figure) => Self::Points(figure),
            None if text.is_empty() => Self::Blank,
            None if let Some(percent) = percent() => Self::Percent(percent),
            None => Self::Word(text.to_owned()),
        }
    }

    fn of_cell(cell: table::Cell<'_>, column: &Column, setup: Setup<'_>) -> Self {
        let is_percentage = column.heading.form == Form::Percentage;
        match (cell.figure(), setup.assigned_meaning(cell.text())) {
            (Some(figure), _) if is_percentage => Self::Percent(figure),
            (Some(figure), _) => Self::Points(figure),
            (None, Some(Meaning::Mark(mark))) => Self::Given(mark),
            (None, Some(Meaning::Blank)) => Self::Blank,
            (None, Some(Meaning::Excused)) => Self::Excused,
            // Only Canvas's `N/A` is accepted in a category, and a transcript does not say where it came from.
            (None, None) if cell.text() == "N/A" && setup.policy.meaning("N/A").is_none() => Self::Excused,
            (None, None) => Self::of_text(&shown(cell), is_percentage),
        }
    }

    pub(super) fn excuses(word: &str) -> bool {
        EXCUSED.contains(&fold(word).as_str())
    }
}

fn shown(cell: table::Cell<'_>) -> String {
    if BLANKS.contains(&cell.text()) { String::new() } else { Problem::quote(cell.text()) }
}

impl Transcript {
    /// `group` must be one that `book` gave. With `joined`, its reported grades came from elsewhere.
    pub fn of(book: &Gradebook<'_>, group: &Group, setup: Setup<'_>, joined: bool) -> Option<Self> {
        let has_group = |layout: &&Layout<'_>| {
            let is_its_row =
                |row: table::Row<'_>| group.students.first().is_none_or(|it| it.row == u64::from(row.number()));
            layout.sheet.place() == group.source && layout.rows().any(is_its_row)
        };
        let layout = book.layouts.iter().find(has_group)?;
        let slots = method::slots(layout).filter(|_| group.formulas.is_some()).unwrap_or_default();
        let slot = |column: &Column| slots.get(&(column.heading.column as usize - 1));
        let is_wanted = |it: &&Column| slot(it).is_some() || (is_kept(it) && !(joined && it.role == Role::Reported));
        let columns: Vec<_> = layout.columns.iter().filter(is_wanted).collect();
        let title =
            |column: &&Column| Title { slot: slot(column).cloned(), ..Title::of(layout, column, setup, joined) };

        let overriding = layout.with_role(Role::Override).next();
        let line = |(position, student): (usize, &Student)| {
            let row = layout.sheet.row(student.row as u32);
            let cell = |column: &Column| match column.role {
                Role::Reported => layout.reported_cell(row, column, overriding),
                _ => layout.cell(row, column),
            };
            Line {
                student: student.clone(),
                cells: columns.iter().map(|column| shown(cell(column))).collect(),
                entries: columns.iter().map(|column| Entry::of_cell(cell(column), column, setup)).collect(),
                formulas: LineFormulas::of(group, position),
            }
        };
        let transcript = Self {
            titles: columns.iter().map(title).collect(),
            lines: group.students.iter().enumerate().map(line).collect(),
        };
        Some(if joined { transcript.with_reported(group) } else { transcript })
    }

    /// For a group that came from no sheet.
    pub fn of_marks(group: &Group) -> Self {
        let text = |mark: &Mark| if let Mark::Points(points) = mark { points.to_string() } else { "EX".to_owned() };
        let line = |(student, record): (&Student, &Record)| {
            let cells: Vec<_> = record.marks.iter().map(text).collect();
            let entries = cells.iter().map(|text| Entry::of_text(text, false)).collect();
            Line { student: student.clone(), cells, entries, formulas: None }
        };
        let titles = group.course.items().iter().map(|item| Title::new(&item.name, Held::Marks)).collect();
        Self { titles, lines: group.students.iter().zip(&group.records).map(line).collect() }.with_reported(group)
    }

    /// Adds the group's reported grades, as percentages, which mean the same under any policy.
    fn with_reported(mut self, group: &Group) -> Self {
        self.titles.push(Title::new("Reported grade", Held::Reported));
        let out_of = Fraction::from(group.course.policy().precision.out_of);
        let percent = |grade| (&(&Fraction::from(grade) * &100.into()) / &out_of).to_short_decimal(9);
        for (line, record) in self.lines.iter_mut().zip(&group.records) {
            line.cells.push(record.reported.map(|grade| format!("{}%", percent(grade))).unwrap_or_default());
            line.entries.push(record.reported.map_or(Entry::Blank, |grade| Entry::Percent(percent(grade))));
        }
        self
    }

    /// Its first student with a full row, and with nothing to say who that is.
    pub fn example(&self) -> Self {
        let filled = |line: &&Line| line.cells.iter().filter(|cell| !["", "0"].contains(&cell.as_str())).count();
        let nobody = Student { id: String::new(), name: String::new(), other_ids: Vec::new(), row: 0 };
        let line = self.lines.iter().take(20).rev().max_by_key(filled);
        let lines = line.map(|line| Line { student: nobody, formulas: None, ..line.clone() }).into_iter().collect();
        Self { titles: self.titles.clone(), lines }
    }

    /// As text for a form to carry.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&(&self.titles, &self.lines)).unwrap_or_default()
    }

    /// Nothing unless it is an [`example`](Self::example).
    pub fn from_json(text: &str) -> Option<Self> {
        let (titles, [line]): (Vec<Title>, [Line; 1]) = serde_json::from_str(text).ok()?;
        let is_whole =
            line.cells.len() == titles.len() && line.formulas.is_none() && titles.len() <= MAX_EXAMPLE_TITLES;
        is_whole.then(|| Self { titles, lines: vec![line] })
    }

    /// The marks as a table that `ventanilla grades` reads.
    pub fn listing(&self, name: String) -> Listing<'_> {
        let header = ["ID", "Name"].into_iter().chain(self.titles.iter().map(|title| title.label.as_str()));
        let mut rows = Vec::new();
        if self.titles.iter().any(|title| title.max.is_some()) {
            rows.push(
                ["Points".into(), Cell::Empty].into_iter().chain(self.titles.iter().map(|it| it.max.into())).collect(),
            );
        }
        for Line { student, cells, entries, .. } in &self.lines {
            let figures = cells.iter().enumerate().map(|(at, text)| match entries.get(at) {
                Some(Entry::Points(points) | Entry::Given(points)) => Cell::Number(*points),
                Some(Entry::Excused) => "EX".into(),
                _ => text.parse().map_or(text.as_str().into(), Cell::Number),
            });
            rows.push([student.id.as_str().into(), student.name.as_str().into()].into_iter().chain(figures).collect());
        }
        Listing { name, header: header.map(str::to_owned).collect(), rows }
    }
}

/// Any column that this policy or a later one could count.
fn is_kept(column: &Column) -> bool {
    match column.role {
        Role::Item(_) | Role::Read | Role::Step | Role::Reported => true,
        Role::Subtotal => column.heading.form != Form::ReadOnly,
        Role::Ignored => column.was_named(),
        _ => column.is_read,
    }
}

impl Title {
    fn new(name: &str, held: Held) -> Self {
        let (label, keys) = (name.to_owned(), Heading::new(0, 0, name, None).keys);
        Self { name: label.clone(), label, max: None, held, assigned: None, keys, is_uncategorised: false, slot: None }
    }

    fn of(layout: &Layout<'_>, column @ Column { heading, role, .. }: &Column, setup: Setup<'_>, joined: bool) -> Self {
        let held = match role {
            Role::Reported if !joined => Held::Reported,
            _ if column.category().is_some() => Held::Marks,
            _ => Held::Other,
        };
        let is_its_own = |it: &&Assignment| it.column == heading.label && !matches!(it.to, Assigned::Word(_));
        Self {
            label: heading.label.clone(),
            name: layout.title(column),
            max: heading.max,
            held,
            assigned: setup.assignments.iter().rfind(is_its_own).map(|it| it.to.clone()),
            keys: heading.keys.clone(),
            is_uncategorised: !matches!(role, Role::Item(_)),
            slot: None,
        }
    }

    /// As the reader of a policy's patterns wants it.
    pub(super) fn heading(&self) -> Heading {
        let heading = Heading::new(0, 0, &self.label, None);
        if self.keys.is_empty() { heading } else { Heading { keys: self.keys.clone(), ..heading } }
    }
}
