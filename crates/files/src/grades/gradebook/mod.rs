//! Gradebooks as professors hand them in, and as Moodle, Canvas, Gradescope, Blackboard and Classroom export them.

mod census;
mod changes;
mod header;
mod heading;
mod layout;
mod recognise;
mod reported;
mod roll;
mod rows;
mod scales;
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
    pub fn read(table: &'a Table, setup: Setup<'_>) -> Self {
        let mut book = Self::default();
        let filled = table.sheets().iter().filter(|sheet| sheet.rows().len() > 0);
        let sheets: Vec<_> = filled.map(|it| (it, Layout::of(it, setup).filter(|_| !it.is_hidden()))).collect();
        let has_items = |layout: &Layout<'_>| layout.items().next().is_some();
        let any_has_items = sheets.iter().any(|(_, layout)| layout.as_ref().is_some_and(has_items));
        for (sheet, layout) in sheets {
            // Beside real gradebooks, a sheet with no marks is a cover, a roster or a summary.
            match layout.filter(|layout| has_items(layout) || !any_has_items) {
                Some(layout) => book.layouts.push(layout),
                None => {
                    let why = if sheet.is_hidden() { "grades-sheet-hidden" } else { "grades-sheet-unmarked" };
                    book.warnings.push(Problem::new(sheet.place(), Message::new(why)));
                }
            }
        }
        if book.layouts.is_empty() {
            return Self { problems: vec![Layout::missing(table.place())], ..Self::default() };
        }

        let (mut problems, mut warnings) = (Problems::default(), Problems::default());
        for layout in &book.layouts {
            let name = group_name(layout.sheet, book.layouts.len() > 1);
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
