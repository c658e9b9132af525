//! Gradebooks as professors hand them in, and as Moodle, Canvas, Gradescope, Blackboard and Classroom export them.
//!
//! ```text
//! table -> profile -> readings -> the best one, or a question -> transcript -> audit
//! ```

mod attendance;
mod census;
mod choice;
mod columns;
mod content;
mod copies;
mod examined;
mod figures;
mod formulas;
mod groups;
mod identity;
mod inferred;
mod layout;
mod lines;
mod link;
mod own_policy;
mod parts;
mod profile;
mod questions;
mod readings;
mod reported;
mod rows;
mod scales;
mod sheets;
mod starter;
mod stored;
pub(super) mod titles;
pub(super) mod tops;
mod transcript;
mod understood;

use std::path::Path;

use serde::{Deserialize, Serialize};
use ventanilla_sheets::table::{Problems, Sheet, Table};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Problem, ProblemKind};

pub use self::census::DuplicateTracker;
pub use self::layout::{Column, Layout};
pub use self::reported::ReportedGrades;
pub use self::starter::Starter;
pub use self::stored::Role;
use self::titles::header::Header;
pub use self::titles::heading::Heading;
pub use self::transcript::{Changes, MarkChange, Progress, StudentLine, Transcript, take_out_lists};
use super::pattern::letter_key;
use super::policy::{Meaning, Pattern, same_word};
use super::{Group, MethodSource, PolicyFile, Unchecked};

/// How to read gradebooks.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub policy: &'a PolicyFile,
    /// If not, the policy is the default course, and each sheet is checked against its own method.
    pub is_given: bool,
    pub assignments: &'a [Assignment],
    /// Whether a gradebook with no reported grades is a problem.
    pub needs_reported: bool,
    /// Whether a cell that cannot be read leaves its student unchecked, and stops nothing.
    pub skips_bad_cells: bool,
    /// Whether one period's or one test's grade will do for the course's.
    pub accepts_parts: bool,
}

impl<'a> Setup<'a> {
    pub fn new(policy: &'a PolicyFile, is_given: bool) -> Self {
        Self {
            policy,
            is_given,
            assignments: &[],
            needs_reported: true,
            skips_bad_cells: false,
            accepts_parts: is_given,
        }
    }

    fn assigned(self, heading: &Heading) -> Option<&'a Assigned> {
        self.assignments
            .iter()
            .rfind(|it| it.column == heading.label && !matches!(it.to, Assigned::Word(_)))
            .map(|it| &it.to)
    }

    /// What a person or the policy says that a column is. Any mark is `Ignore`, as far as who is who goes.
    fn said(self, heading: &Heading, header: &Header) -> Option<Assigned> {
        let (policy, keys) = (self.policy, &heading.keys);
        let names = |it: &Pattern| {
            it.fits(keys)
                || it.is_lone_letter()
                    && keys.contains(&letter_key("", it.text()))
                    && header.headings.iter().all(|other| !it.fits(&other.keys))
        };
        let roles = [
            (&policy.id, Assigned::Id),
            (&policy.name, Assigned::Name),
            (&policy.group, Assigned::Group),
            (&policy.reported, Assigned::Reported),
        ];
        let named = || roles.into_iter().find(|(pattern, _)| pattern.as_ref().is_some_and(names)).map(|(_, role)| role);
        let is_mark =
            || policy.ignore.iter().any(names) || (self.is_given && !policy.categories_of(keys, false).is_empty());
        self.assigned(heading).cloned().or_else(named).or_else(|| is_mark().then_some(Assigned::Ignore))
    }

    /// Whether a person or the policy has said that a column is not the final grade.
    fn is_set_apart(self, heading: &Heading) -> bool {
        self.assigned(heading).is_some() || self.policy.ignore.iter().any(|pattern| pattern.fits(&heading.keys))
    }

    /// What a person said that a word counts as, unless the policy says.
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
    /// What would be among the problems, if bad cells were not skipped.
    pub bad_cells: Vec<Problem>,
    /// What deserves a look but stops nothing.
    pub warnings: Vec<Problem>,
    /// Whether its reported grades came from another table.
    is_joined: bool,
}

impl<'a> Gradebook<'a> {
    /// With a `registry`, its grades take the place of the gradebook's own.
    pub fn read(table: &'a Table, setup: Setup<'_>, mut registry: Option<&mut ReportedGrades>) -> Self {
        let setup = Setup { needs_reported: setup.needs_reported && registry.is_none(), ..setup };
        let sheets::Sheets { layouts, problems: refused, mut warnings } = sheets::read(table, setup);
        // A row takes room for every item, however few of its cells are filled in.
        let marks = layouts.iter().map(|it| it.students.len() as u64 * it.titles.len() as u64).sum();
        if let Some(problem) = examined::too_many_marks(table, marks, table.limits().cells) {
            return Self { problems: vec![problem], ..Self::default() };
        }
        let (mut problems, mut bad_cells, mut groups) = (Problems::default(), Problems::default(), Vec::new());
        problems.extend(refused);
        if layouts.is_empty() && problems.is_empty() {
            problems.push(sheets::no_header(table.place()));
        }
        let is_one_of_several = layouts.iter().any(|layout| layout.sheet.name() != layouts[0].sheet.name());
        for (at, layout) in layouts.iter().enumerate() {
            let is_new = layouts[..at].iter().all(|earlier| earlier.sheet.name() != layout.sheet.name());
            warnings.extend(layout.profile.warnings.iter().filter(|_| is_new).chain(&layout.warnings).cloned());
            for mut group in layout.groups(
                setup,
                &group_name(layout.sheet, is_one_of_several),
                [&mut problems, &mut bad_cells],
                &mut warnings,
            ) {
                group.has_warnings = !layout.warnings.is_empty() || layout.profile.may_lack_student;
                match registry.as_mut() {
                    Some(registry) => warnings.extend(registry.join(&mut group)),
                    None if setup.needs_reported => warnings.extend(ungraded(layout, &group)),
                    None => {}
                }
                groups.extend(problems.note(admitted(layout, group, setup, registry.is_some())));
            }
        }
        let [problems, bad_cells] = [problems, bad_cells].map(|all| all.finish(()).err().unwrap_or_default());
        Self {
            groups,
            layouts,
            problems,
            bad_cells,
            warnings: Problem::folded(warnings),
            is_joined: registry.is_some(),
        }
    }

    /// Takes out the problems of words whose meaning is not known, and gives the first cell with each such word.
    pub fn take_unknown_words(&mut self, table: &Table) -> Vec<(String, Problem)> {
        let mut words = Vec::<(String, Problem)>::new();
        let is_word = |problem: &mut Problem| problem.is(ProblemKind::UnknownWord);
        for problem in self.problems.extract_if(.., is_word).chain(self.bad_cells.extract_if(.., is_word)) {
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
}

/// Names the students whose grade is missing.
fn ungraded(layout: &Layout<'_>, group: &Group) -> Vec<Problem> {
    let warning = |(at, student): (usize, &super::Student)| {
        let why = group.why_ungraded(at)?;
        let cause = Message::new("grades-not-checked").with("student", &student.id).with("why", why.message());
        Some(Problem::new(layout.grade_place(student), cause))
    };
    group.students.iter().enumerate().filter_map(warning).collect()
}

/// The group, unless its method was a guess that its grades do not bear out, or it has no grade to check.
fn admitted(layout: &Layout<'_>, group: Group, setup: Setup<'_>, is_joined: bool) -> Result<Group, Problem> {
    if is_joined && layout.method.source == MethodSource::Default && layout.total.is_none() {
        let audited = group.clone().audit();
        let unexplained = audited.audit.findings.iter().filter(|finding| !readings::is_known_slip(finding)).count();
        if unexplained * 2 >= audited.checked().max(1) {
            return Err(examined::method_unknown(group.source));
        }
    }
    let is_whole = group.students.len() == layout.students.len() && layout.method.own.is_some() && setup.needs_reported;
    match group.students.first().filter(|_| is_whole && group.records.iter().all(|record| record.reported.is_none())) {
        Some(first) => {
            let why = group.why_ungraded(0).unwrap_or(Unchecked::NoGrade).message();
            Err(Problem::new(layout.grade_place(first), Message::new("grades-no-final-grades").with("why", why)))
        }
        None => Ok(group),
    }
}

/// The name of a group that no column names: its sheet's, if that tells groups apart, or else its file's.
fn group_name(sheet: &Sheet, one_of_several: bool) -> String {
    let file = sheet.place().file;
    let stem = Path::new(&file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&file);
    let names_a_group = |name: &str| ventanilla_sheets::written::bare_group(name) != name;
    let sheet = sheet.name().filter(|name| one_of_several || (names_a_group(name) && !names_a_group(stem)));
    ventanilla_sheets::written::bare_group(sheet.unwrap_or(stem)).to_owned()
}
