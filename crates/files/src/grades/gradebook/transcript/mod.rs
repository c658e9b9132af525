//! A group's gradebook as it was understood: its columns of figures, and a line for each student. It can be kept,
//! audited under any policy, and compared.

mod aliases;
mod binding;
mod changes;
mod lists;
mod marker;
mod method;

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{Fraction, Mark, Record};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{self, parse_number};
use ventanilla_sheets::written::fold;

use super::heading::{Form, Heading};
use super::vocabulary::{BLANKS, EXCUSED};
use super::{Assigned, Gradebook, Setup};
use crate::export::{Cell, Listing};
use crate::grades::pattern::Pattern;
use crate::grades::{Group, Student};

pub(super) use self::binding::Binding;
pub use self::changes::{Changes, MarkChange, Progress};
pub use self::lists::take_out_lists;
pub(super) use self::marker::{Marker, Objection};
pub(super) use self::method::{LineFormulas, Slot, can_be_stored, slots};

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
    /// The notes and comments in the student's row.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Line {
    /// Without its cells as typed, from which an older line's entries are worked out.
    fn understood(&self, titles: &[Title]) -> Self {
        let of_text =
            |at: usize| Entry::of_text(self.cells.get(at).map_or("", String::as_str), titles[at].heading().form);
        let entries =
            (0..titles.len()).map(|at| self.entries.get(at).cloned().unwrap_or_else(|| of_text(at))).collect();
        Self {
            student: self.student.clone(),
            cells: Vec::new(),
            entries,
            formulas: self.formulas.clone(),
            note: self.note.clone(),
        }
    }
}

/// What a cell holds, whatever the policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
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
    #[inline]
    pub(super) fn of_cell(cell: table::Cell<'_>, heading: &Heading) -> Self {
        match cell.figure() {
            Some(figure) if heading.form == Form::Percentage => Self::Percent(figure),
            Some(figure) => Self::Points(figure),
            None => Self::of_text(cell.text(), heading.form),
        }
    }

    /// A cell's text is all that format 1 kept.
    fn of_text(text: &str, form: Form) -> Self {
        let percent = || parse_number(text.strip_suffix('%')?.trim_end());
        match parse_number(text) {
            Some(figure) if form == Form::Percentage => Self::Percent(figure),
            Some(figure) => Self::Points(figure),
            None if text.is_empty() => Self::Blank,
            None if let Some(percent) = percent() => Self::Percent(percent),
            None => Self::Word(Problem::quote(text)),
        }
    }

    pub(super) fn of_value(value: Value) -> Self {
        match value {
            Value::Blank => Self::Blank,
            Value::Number(number) => Self::Points(number.to_digits()),
            Value::Text(text) => Self::Word(text.to_string()),
            Value::Bool(truth) => Self::Word(truth.to_string().to_uppercase()),
            Value::Error(error) => Self::Word(error.to_owned()),
        }
    }

    /// As a formula takes it.
    fn value(&self) -> Value {
        match self {
            Self::Points(points) | Self::Given(points) => (*points).into(),
            Self::Word(word) => Value::of_text(word.as_str().into()),
            _ => Value::Blank,
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Points(points) | Self::Given(points) => points.to_string(),
            Self::Word(word) if word != Value::NOT_AVAILABLE => word.clone(),
            _ => String::new(),
        }
    }

    /// As a category takes it: a dash is a blank, and some words excuse.
    pub(super) fn plain(self) -> Self {
        match self {
            Self::Word(word) if BLANKS.contains(&word.as_str()) => Self::Blank,
            Self::Word(word) if EXCUSED.contains(&fold(&word).as_str()) => Self::Excused,
            entry => entry,
        }
    }

    /// Points as a percentage of `possible`.
    pub(super) fn over(&self, possible: Decimal) -> Option<Self> {
        let (Self::Points(points), 1..) = (self, possible.units()) else { return None };
        Some(Self::Percent((&(&Fraction::from(*points) * &100.into()) / &possible.into()).to_short_decimal(9)))
    }
}

impl Transcript {
    /// `group` must be one that `book` gave.
    pub fn of(book: &Gradebook<'_>, group: &Group, setup: Setup<'_>) -> Option<Self> {
        let position =
            |layout: &super::Layout<'_>, student: &Student| layout.students.binary_search(&(student.row as u32)).ok();
        let first = group.students.first()?;
        let layout =
            book.layouts.iter().find(|it| it.sheet.place() == group.source && position(it, first).is_some())?;
        let setup = Setup { policy: layout.policy(setup.policy), ..setup };
        let line = |student: &Student| Some(layout.line(position(layout, student)?, student.clone(), setup, true));
        let mut transcript =
            Self { titles: layout.titles.clone(), lines: group.students.iter().map(line).collect::<Option<_>>()? };
        if !book.is_joined {
            return Some(transcript);
        }
        transcript
            .titles
            .iter_mut()
            .filter(|it| it.held == Held::Reported)
            .for_each(|it| (it.held, it.assigned) = (Held::Other, Some(Assigned::Ignore)));
        Some(transcript.with_reported(group))
    }

    /// For a group that came from no sheet.
    pub fn of_marks(group: &Group) -> Self {
        let text = |mark: &Mark| if let Mark::Points(points) = mark { points.to_string() } else { "EX".to_owned() };
        let line = |(student, record): (&Student, &Record)| {
            let cells: Vec<_> = record.marks.iter().map(text).collect();
            let entries = cells.iter().map(|text| Entry::of_text(text, Form::Points)).collect();
            Line { student: student.clone(), cells, entries, formulas: None, note: String::new() }
        };
        let titles = group.course.items().iter().map(|item| Title::new(&item.name, Held::Marks)).collect();
        Self { titles, lines: group.students.iter().zip(&group.records).map(line).collect() }.with_reported(group)
    }

    /// Adds the group's reported grades, as percentages, which mean the same under any policy.
    fn with_reported(mut self, group: &Group) -> Self {
        self.titles.push(Title::new("Reported grade", Held::Reported));
        let out_of = Fraction::from(group.course.policy().precision.out_of);
        for (line, record) in self.lines.iter_mut().zip(&group.records) {
            let unrounded = group.asides.get(&line.student.row).and_then(|aside| aside.unrounded.clone());
            let percent = unrounded
                .or(record.reported.map(Fraction::from))
                .map(|it| (&(&it * &100.into()) / &out_of).to_short_decimal(9));
            line.cells.push(percent.map(|percent| format!("{percent}%")).unwrap_or_default());
            line.entries.push(percent.map_or(Entry::Blank, Entry::Percent));
        }
        self
    }

    /// Its first student with a full row, and with nothing to say who that is.
    pub fn example(&self) -> Self {
        let filled = |line: &&Line| line.cells.iter().filter(|cell| !["", "0"].contains(&cell.as_str())).count();

        let line = self.lines.iter().take(20).rev().max_by_key(filled);
        let anonymous = |line: &Line| {
            let mut line = Line { student: Student::default(), formulas: None, note: String::new(), ..line.clone() };
            for at in (0..self.titles.len()).filter(|&at| self.titles[at].assigned == Some(Assigned::Name)) {
                (line.cells[at], line.entries[at]) = ("?".to_owned(), Entry::Word("?".to_owned()));
            }
            line
        };
        let lines = line.map(anonymous).into_iter().collect();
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

impl Title {
    fn new(name: &str, held: Held) -> Self {
        let (label, keys) = (name.to_owned(), Heading::new(0, 0, name, None).keys);
        Self { name: label.clone(), label, max: None, held, assigned: None, keys, is_uncategorised: false, slot: None }
    }

    /// Whether a pattern fits it, if it goes by these keys. `Tareas #` does not fit a subtotal called `Tareas 15%`.
    fn is_named(&self, keys: &[String], pattern: &Pattern) -> bool {
        pattern.fits(if self.held == Held::Other && pattern.is_open() {
            keys.get(..1).unwrap_or_default()
        } else {
            keys
        })
    }

    fn is_step(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.formula.is_some())
    }

    /// Its position among what the sheet's formulas read, if it is typed.
    pub(super) fn input(&self) -> Option<usize> {
        self.slot.as_ref().filter(|slot| slot.formula.is_none()).map(|slot| slot.position)
    }

    /// As the reader of a policy's patterns wants it.
    pub(super) fn heading(&self) -> Heading {
        let is_linked = self.keys.iter().any(|key| key.find('$') > Some(0));
        let heading = Heading::new(
            0,
            0,
            self.label.split_once('!').filter(|_| is_linked).map_or(&self.label, |(_, own)| own),
            None,
        );
        if self.keys.is_empty() { heading } else { Heading { keys: self.keys.clone(), ..heading } }
    }
}
