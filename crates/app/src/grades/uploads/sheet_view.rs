//! A sheet with its problems marked on their cells, and a choice of what each column and each word is.

use ventanilla_files::grades::gradebook::{Assigned, Assignment, Column, Layout, Role, Setup};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Row;
use ventanilla_sheets::words::Words;

const MAX_COLUMNS: usize = 150;

/// This many students are shown to give an idea of the columns, and this many more for their problems.
const FIRST_ROWS: usize = 5;
const MAX_MARKED_ROWS: usize = 40;

pub struct SheetView {
    pub place: String,
    pub columns: Vec<ColumnView>,
    pub rows: Vec<(u32, Vec<CellView>)>,
    /// The problems that are about a whole column, or about one that is missing.
    column_problems: Vec<Problem>,
}

pub struct ColumnView {
    pub letter: String,
    pub label: String,
    pub problem: Option<String>,
    /// What it is taken for now.
    pub role: String,
    /// Each with its label.
    pub options: Vec<(Assignment, String)>,
}

pub struct CellView {
    pub text: String,
    pub problem: Option<String>,
}

/// What does a word such as `NP` count as?
pub struct WordQuestion {
    pub word: String,
    /// At the first cell that has it.
    pub problem: Problem,
    /// Each with its label.
    pub options: Vec<(Assignment, String)>,
}

impl WordQuestion {
    pub(crate) fn new(word: String, problem: Problem, words: Words) -> Self {
        let meanings = [
            ("0", "grades-choice-blanks-zero"),
            ("blank", "grades-choice-word-blank"),
            ("excused", "grades-choice-word-excused"),
        ];
        let option = |(meaning, label): (&str, &str)| {
            let assignment = Assignment { column: word.clone(), to: Assigned::Word(meaning.to_owned()) };
            (assignment, words.t(label).to_string())
        };
        Self { options: meanings.map(option).into(), word, problem }
    }
}

impl SheetView {
    pub fn offers_choice_for(&self, problem: &Problem) -> bool {
        self.column_problems.contains(problem)
    }

    /// Nothing if none of the `problems` is in this sheet.
    pub fn new(layout: &Layout<'_>, problems: &[Problem], setup: Setup<'_>, words: Words) -> Option<Self> {
        let place = layout.sheet.place();
        let problems: Vec<_> =
            problems.iter().filter(|it| it.place().sheet == place.sheet && it.place().line.is_some()).collect();
        problems.first()?;
        let at = |row: u32, column: u32| {
            let here =
                problems.iter().find(|it| (it.place().line, it.place().column) == (Some(row.into()), Some(column)));
            here.map(|problem| words.say(problem.cause()))
        };
        let shown: Vec<_> = layout.columns.iter().filter(|it| it.role != Role::Unseen).take(MAX_COLUMNS).collect();

        let column = |column: &&Column| ColumnView {
            letter: column.heading.letter(),
            label: column.heading.label.clone(),
            problem: at(column.heading.row, column.heading.column),
            role: column.role.name(&setup.policy.policy, words),
            options: options(column, setup, words),
        };
        let cells = |row: Row<'_>| {
            let cell = |column: u32| CellView {
                text: Problem::quote(row.cell(column).text()),
                problem: at(row.number(), column),
            };
            (row.number(), shown.iter().map(|it| cell(it.heading.column)).collect())
        };
        let is_marked =
            |row: &Row<'_>| problems.iter().any(|problem| problem.place().line == Some(row.number().into()));
        let rows = layout
            .rows()
            .take(FIRST_ROWS)
            .chain(layout.rows().skip(FIRST_ROWS).filter(is_marked).take(MAX_MARKED_ROWS));
        let in_heading =
            |problem: &&&Problem| shown.iter().any(|it| problem.place().line == Some(it.heading.row.into()));
        Some(Self {
            column_problems: problems.iter().filter(in_heading).map(|problem| (*problem).clone()).collect(),
            place: place.describe(words),
            columns: shown.iter().map(column).collect(),
            rows: rows.map(cells).collect(),
        })
    }
}

fn options(column: &Column, setup: Setup<'_>, words: Words) -> Vec<(Assignment, String)> {
    let policy = &setup.policy.policy;
    let categories =
        policy.categories.iter().enumerate().map(|(at, it)| (Role::Item(at), Assigned::Category(it.name.clone())));
    let others = [
        (Role::Reported, Assigned::Reported),
        (Role::Id, Assigned::Id),
        (Role::Name, Assigned::Name),
        (Role::Group, Assigned::Group),
        (Role::Ignored, Assigned::Ignore),
    ];
    // Choosing the role that a column has is how one of two rivals is preferred.
    let choice =
        |(role, to): (Role, _)| (Assignment { column: column.heading.label.clone(), to }, role.name(policy, words));
    categories.chain(others).map(choice).collect()
}
