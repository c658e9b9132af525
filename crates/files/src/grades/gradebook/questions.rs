//! What a policy's titles leave open in a sheet: settled from what its columns hold, or else put to a person.

use std::collections::HashMap;

use ventanilla_sheets::table::Cell;
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::{Problem, ProblemKind};

use super::figures::FigureColumn;
use super::layout::Layout;
use super::stored::{Held, Role};
use super::titles::header::MAX_COLUMNS;
use super::titles::vocabulary::{BLANKS, is_absences};
use super::tops::may_be_mark;
use super::{Assigned, Setup};
use crate::grades::evidence::typical;
use crate::grades::pattern::key;
use crate::grades::policy::no_such_column;

/// The most columns of marks in a gradebook.
const MAX_ITEMS: usize = 300;

impl<'a> Layout<'a> {
    fn cells(&self, at: usize) -> impl Iterator<Item = Cell<'a>> {
        let cells = self.rows().enumerate().map(move |(student, row)| self.cell(row, student, at));
        cells.filter(|cell| !BLANKS.contains(&cell.text()))
    }

    /// The position of each column in a category, with that category.
    fn items(&self) -> Vec<(usize, usize)> {
        let category =
            |(at, role): (usize, Role)| if let Role::Item(category) = role { Some((at, category)) } else { None };
        self.columns.iter().map(|column| column.role).enumerate().filter_map(category).collect()
    }

    /// Sets aside the columns that fit a category's titles, and only repeat or sum up its items, or await marks.
    /// Says whether there were any.
    pub(super) fn settle(&mut self, setup: Setup<'_>) -> bool {
        let (items, all) = (self.items(), self.all());
        let is_read = |at: usize| self.formulas.as_ref().is_some_and(|formulas| formulas.positions.contains(&at));
        let repeats = |&(at, category): &(usize, usize)| {
            let (heading, mut others) =
                (&self.columns[at].heading, items.iter().filter(|it| it.1 == category && it.0 != at));
            // Beside other exams, `Examen (50%)` is their subtotal.
            let is_whole = heading.share == Some(setup.policy.policy.categories[category].weight)
                && !heading.name.contains(char::is_numeric);
            let is_stray = |other: usize| all.place(at).0 > 0 && !is_read(at) && all.place(other).0 == 0;
            let sums_up = |other: usize| all.reads[at].as_ref().is_some_and(|reads| reads.contains(&other));
            // Nobody has a mark in it, and the formulas do not count it yet.
            let is_idle = self.formulas.is_some() && !is_read(at) && self.cells(at).next().is_none();
            let is_named = setup.assigned(heading).is_some() || (self.method.own.is_some() && is_read(at));
            !is_named && others.any(|&(other, _)| is_whole || is_idle || is_stray(other) || sums_up(other))
        };
        let aside: Vec<_> = items.iter().filter(|item| repeats(item)).map(|item| item.0).collect();
        let mut is_changed = !aside.is_empty();
        for title in (0..self.titles.len()).rev() {
            let at = self.positions[title];
            if aside.contains(&at) && self.titles[title].slot.is_none() {
                self.columns[at].role = Role::Subtotal;
                self.titles.remove(title);
                self.positions.remove(title);
            } else if aside.contains(&at)
                || (self.columns[at].role == Role::Unmatched && self.all().reads[at].is_some())
            {
                (self.titles[title].held, is_changed) = (Held::Other, true);
            }
        }
        is_changed
    }

    /// Notes the problems that a person must settle, and sets aside the columns that raise none.
    pub(super) fn ask(&mut self, setup: Setup<'_>) {
        for at in 0..self.columns.len() {
            match self.columns[at].role {
                Role::Unmatched => self.columns[at].role = self.unmatched(at),
                Role::Ambiguous => self.object(at, "grades-ambiguous-column"),
                Role::Subtotal if self.all().place(at).0 > 0 => self.columns[at].role = Role::Unseen,
                _ => {}
            }
        }
        // Each block's formulas say what its columns are, whatever their titles.
        if self.formulas.is_none() || self.method.own.is_none() {
            self.problems.extend(self.profile.clash.clone());
        }
        if self.method.own.is_none() {
            self.ask_of_rivals(setup);
            self.ask_of_named(setup);
        }
        if self.items().len() + self.with_role(Role::Read).count() > MAX_ITEMS || self.sheet.size().1 > MAX_COLUMNS {
            let cause = Message::new("grades-too-wide").with("items", MAX_ITEMS).with("columns", MAX_COLUMNS);
            self.problems = vec![Problem::new(self.profile.header_place(), cause)];
        }
    }

    fn unmatched(&mut self, at: usize) -> Role {
        let filled: Vec<_> = self.cells(at).collect();
        let numbers: Vec<_> = filled.iter().filter_map(|cell| cell.amount()).collect();
        let (is_untitled, is_linked) = (self.columns[at].heading.name.is_empty(), self.all().place(at).0 > 0);
        let is_idle = self.profile.figures_in(at as u32 + 1).is_some_and(FigureColumn::is_idle);
        let is_marks = numbers.len() * 2 >= filled.len()
            && numbers.into_iter().any(|it| may_be_mark(it) && (it.units() != 0 || !is_idle));
        if is_marks && is_untitled && filled.len() * 2 < self.students.len() && self.formulas.is_none() {
            let stray = |cell: &Cell<'_>| {
                cell.problem(Message::new("grades-stray-number")).fix(Message::new("grades-untitled-column-fix"))
            };
            self.warnings.extend(filled.last().map(stray));
        } else if is_marks && self.method.own.is_none() && self.has_weight(at) {
            let (cause, fix) = match is_untitled {
                true => ("grades-untitled-column", Message::new("grades-untitled-column-fix")),
                false => {
                    ("grades-unmatched-column", Message::new("grades-unmatched-column-fix").on_pages(OnPages::Nothing))
                }
            };
            let problem =
                Problem::new(self.place(at), Message::new(cause).with("column", &self.columns[at].heading.title));
            self.problems.push(problem.fix(fix).of_kind(ProblemKind::UnusedColumn));
            return Role::Unmatched;
        }
        if filled.is_empty() || is_linked { Role::Unseen } else { Role::Ignored }
    }

    /// Whether a column may be a part of the grade. Formulas tell: they never reach it, or only through a subtotal that
    /// the policy takes as it is, or only to set a limit.
    fn has_weight(&self, at: usize) -> bool {
        let Some(formulas) = &self.formulas else { return true };
        let (calculation, Some(slot)) = (formulas.calculation(), formulas.positions.iter().position(|it| *it == at))
        else {
            return false;
        };
        let is_counted =
            |slot: usize| matches!(self.columns[formulas.positions[slot]].role, Role::Item(_) | Role::Read);
        let students = typical(&formulas.course, formulas.rows.iter().map(|(row, _)| &row.marks[..]));
        // One student is enough, since most may have had this mark dropped.
        let counts_for = |student| {
            let rate = calculation.rate(student, &[(slot, 100.into())], formulas.positions.len() - 1);
            rate.is_none_or(|rate| rate.units() != 0)
        };
        calculation.needed(is_counted).contains(&slot)
            && !is_absences(&self.columns[at].heading.name)
            && (students.is_empty() || students.chunks(1).any(counts_for))
    }

    fn object(&mut self, at: usize, cause: &'static str) {
        let problem = Problem::new(self.place(at), Message::new(cause).with("column", &self.columns[at].heading.title));
        self.problems.push(problem.fix(Message::new(format!("{cause}-fix"))));
    }

    /// Two columns for one item: `Lab 1` twice, a bare `Examen` beside `Examen 1` or, in the default course, `Lab 1` and `L1`.
    fn ask_of_rivals(&mut self, setup: Setup<'_>) {
        let (policy, mut seen, mut rivals) = (setup.policy, HashMap::new(), Vec::new());
        let mut items = self.items();
        // The policy tells apart the columns that it names by letter, by the wider title above, or with their remarks.
        let is_by_title = |&(at, category): &(usize, usize)| {
            let heading = &self.columns[at].heading;
            let titles = [key(&heading.title), heading.plain_key()];
            let fits = policy.sources[category].columns.iter().any(|it| it.fits(&titles));
            setup.assigned(heading).is_none() && (fits || policy.has_usual_columns())
        };
        items.retain(is_by_title);
        let name =
            |at: usize| self.columns[at].alias.as_deref().map_or_else(|| self.columns[at].heading.plain_key(), key);
        let names: Vec<_> = items.iter().map(|item| name(item.0)).collect();
        for (&(at, category), name) in items.iter().zip(&names) {
            let number = name.trim_start_matches(char::is_alphabetic);
            let item = if policy.has_usual_columns() && number.parse::<u32>().is_ok() { number } else { name };
            let is_numbered =
                |other: &String| other.strip_prefix(name).is_some_and(|number| number.parse::<u32>().is_ok());
            let is_loose = || {
                number.is_empty()
                    && !policy.categories_of(&self.columns[at].heading.keys[..1], false).contains(&category)
            };
            let numbered = names.iter().position(is_numbered).filter(|_| is_loose()).map(|other| items[other].0);
            rivals.extend(
                numbered
                    .or(Some(*seen.entry((category, item)).or_insert(at)))
                    .filter(|first| *first != at)
                    .map(|first| (at, first)),
            );
        }
        for (second, first) in rivals {
            // An empty column is no rival.
            match [second, first].into_iter().find(|&at| self.cells(at).next().is_none()) {
                Some(empty) => self.columns[empty].role = Role::Unseen,
                None => self.refuse_rival(second, first),
            }
        }
    }

    pub(super) fn refuse_rival(&mut self, second: usize, first: usize) {
        let [first_title, title] = [first, second].map(|at| &self.columns[at].heading.title);
        let cause = Message::new("grades-rival-column").with("column", title).with("other", first_title);
        let cause = cause.with("cell", self.place(first).cell().unwrap_or_default());
        self.problems.push(Problem::new(self.place(second), cause).fix(Message::new("grades-rival-column-fix")));
        self.columns[second].role = Role::Ambiguous;
    }

    /// The columns that the policy names for the id, the name, the group and the reported grade must be there.
    fn ask_of_named(&mut self, setup: Setup<'_>) {
        let (policy, header) = (setup.policy, &self.profile.header);
        let reported = policy.reported.as_ref().filter(|_| setup.needs_reported);
        let named = [
            (policy.id.as_ref(), Assigned::Id),
            (policy.name.as_ref(), Assigned::Name),
            (policy.group.as_ref(), Assigned::Group),
            (reported, Assigned::Reported),
        ];
        for (pattern, role) in named {
            if let Some(pattern) =
                pattern.filter(|_| header.headings.iter().all(|it| setup.said(it, header).as_ref() != Some(&role)))
            {
                self.problems.push(no_such_column(
                    self.profile.header_place(),
                    pattern,
                    header.headings.iter().map(|it| it.title.as_str()),
                ));
            }
        }
        if self.profile.identity.is_anonymous() && self.formulas.is_none() {
            let problem = Problem::new(self.profile.header_place(), Message::new("grades-no-id"));
            self.problems
                .push(problem.fix(Message::new("grades-no-id-fix").on_pages(OnPages::Instead("grades-advice-id"))));
        }
    }
}
