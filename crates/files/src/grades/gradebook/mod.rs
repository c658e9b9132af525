//! Gradebooks as professors hand them in, and as Moodle, Canvas, Gradescope, Blackboard and Classroom export them.

mod aliases;
mod census;
mod columns;
mod formulas;
mod header;
mod heading;
mod inferred;
mod layout;
mod outline;
mod own;
mod recognise;
mod reported;
mod roll;
mod rows;
mod scales;
mod settling;
mod sheets;
mod starter;
mod stored;
mod structured;
mod understood;
pub(super) mod vocabulary;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::census::Census;
pub use self::heading::Heading;
pub use self::layout::{Column, Layout, Role};
pub use self::reported::Registry;
pub use self::starter::Starter;
pub use self::stored::{Changes, Line, MarkChange, Progress, Transcript};
use super::policy::{Meaning, same_word};
use super::{Group, PolicyFile};
use crate::Problem;
use crate::table::{Problems, Sheet, Table};
use crate::words::Message;

/// How to read gradebooks.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub policy: &'a PolicyFile,
    pub assignments: &'a [Assignment],
    /// Whether a gradebook with no reported grades is a problem.
    pub needs_reported: bool,
}

impl Setup<'_> {
    /// What a word in a cell counts as, if the policy or a person has said.
    fn meaning(self, word: &str) -> Option<Meaning> {
        self.policy.meaning(word).or_else(|| self.assigned_meaning(word))
    }

    fn assigned_meaning(self, word: &str) -> Option<Meaning> {
        let said = |it: &Assignment| match &it.to {
            Assigned::Word(meaning) if same_word(&it.column, word) => Meaning::named(meaning),
            _ => None,
        };
        self.assignments.iter().rev().find_map(said).filter(|_| self.policy.meaning(word).is_none())
    }
}

/// What a person said that a column is. It overrules the policy and anything recognised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// The column's [`Heading::label`].
    pub column: String,
    pub to: Assigned,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assigned {
    Id,
    Name,
    Group,
    Reported,
    Ignore,
    /// By name, since a policy's categories may be reordered.
    Category(String),
    /// The assignment's `column` is a word that cells hold, and this is what it counts as: a mark, `blank` or `excused`.
    Word(String),
}

/// All that one file gave.
#[derive(Default)]
pub struct Gradebook<'a> {
    /// Without the students whose rows have problems, or the sheets whose columns have.
    pub groups: Vec<Group>,
    /// How each sheet's columns were understood.
    pub layouts: Vec<Layout<'a>>,
    pub problems: Vec<Problem>,
    /// What deserves a look but stops nothing.
    pub warnings: Vec<Problem>,
}

impl<'a> Gradebook<'a> {
    /// Under the setup's policy.
    pub fn read(table: &'a Table, setup: Setup<'_>) -> Self {
        Self::of(table, setup, sheets::choose(table, setup, false))
    }

    /// Each sheet under its own method. The setup's policy is the default course.
    pub fn read_unprepared(table: &'a Table, setup: Setup<'_>) -> Self {
        Self::of(table, setup, sheets::choose(table, setup, true))
    }

    /// Takes out the problems of words whose meaning is not known, and gives the first cell with each such word.
    pub fn take_unknown_words(&mut self, table: &Table) -> Vec<(String, Problem)> {
        let mut words = Vec::<(String, Problem)>::new();
        for problem in self.problems.extract_if(.., |problem| problem.advice() == Some(&rows::word_advice())) {
            let place = problem.place();
            let sheet = table.sheets().iter().find(|sheet| sheet.name() == place.sheet.as_deref());
            let cell = sheet
                .zip(place.line)
                .zip(place.column)
                .map(|((sheet, row), column)| sheet.row(row as u32).cell(column));
            let word = Problem::quote(cell.map_or("", |cell| cell.text()));
            if words.iter().all(|(known, _)| !same_word(known, &word)) {
                words.push((word, problem));
            }
        }
        words
    }

    fn of(table: &'a Table, setup: Setup<'_>, choice: sheets::Choice<'a>) -> Self {
        if choice.layouts.is_empty() && choice.problems.is_empty() {
            let is_template = table.sheets().iter().any(Sheet::has_formulas);
            let no_marks = || Problem::new(table.place(), Message::new("grades-no-marks"));
            return Self {
                problems: vec![if is_template { no_marks() } else { Layout::missing(table.place()) }],
                ..Self::default()
            };
        }
        // A row takes room for every item, however few of its cells are filled in.
        let marks = choice.layouts.iter().map(|layout| layout.rows().count() as u64 * layout.items().count() as u64);
        if marks.sum::<u64>() > table.limits().cells {
            let cause = Message::new("grades-too-many-marks").with("limit", table.limits().cells);
            return Self {
                problems: vec![Problem::new(table.place(), cause).fix(Message::new("table-too-much-fix"))],
                ..Self::default()
            };
        }

        let mut book = Self { layouts: choice.layouts, warnings: choice.warnings, ..Self::default() };
        let (mut problems, mut warnings) = (Problems::default(), Problems::default());
        problems.extend(choice.problems);
        let is_one_of_several = book.layouts.iter().any(|layout| layout.sheet.name() != book.layouts[0].sheet.name());
        for layout in &book.layouts {
            let name = layout
                .outline
                .as_ref()
                .and_then(|it| it.group.clone())
                .unwrap_or_else(|| group_name(layout.sheet, is_one_of_several));
            let setup = Setup { policy: layout.policy(setup.policy), ..setup };
            book.groups.extend(rows::read(layout, setup, &name, &mut problems, &mut warnings));
        }
        book.problems = problems.finish(()).err().unwrap_or_default();
        book.warnings.extend(warnings.finish(()).err().unwrap_or_default());
        book
    }
}

/// The name of a group that no column names: its sheet's, if that tells groups apart, or else its file's.
fn group_name(sheet: &Sheet, one_of_several: bool) -> String {
    let file = sheet.place().file;
    let stem = Path::new(&file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&file);
    let names_a_group = |name: &str| vocabulary::bare_group(name) != name;
    let sheet = sheet.name().filter(|name| one_of_several || (names_a_group(name) && !names_a_group(stem)));
    vocabulary::bare_group(sheet.unwrap_or(stem)).to_owned()
}
