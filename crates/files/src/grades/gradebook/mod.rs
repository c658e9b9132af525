//! Gradebooks as professors hand them in, and as Moodle, Canvas, Gradescope, Blackboard and Classroom export them.

mod aliases;
mod census;
mod changes;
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
mod sheets;
mod starter;
mod structured;
mod transcript;
mod understood;
pub(super) mod vocabulary;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::census::Census;
pub use self::changes::{Changes, MarkChange, Progress};
pub use self::heading::Heading;
pub use self::layout::{Column, Layout, Role};
pub use self::reported::Registry;
pub use self::starter::Starter;
pub use self::transcript::{Line, Transcript};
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

/// What a person said that a column is. It overrules the policy and anything recognised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
