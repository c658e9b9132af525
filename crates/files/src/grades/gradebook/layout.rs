//! One reading of a sheet, applied: who its students are, and what each column is under the method.

use std::rc::Rc;

use ventanilla_sheets::table::{Cell, Row, Sheet};
use ventanilla_sheets::written::fold;
use ventanilla_sheets::{Location, Problem};

use super::columns::Columns;
use super::content::CellContent;
use super::figures::FigureColumn;
use super::formulas::SheetMethod;
use super::profile::Profile;
use super::stored::{Held, Title};
use super::titles::heading::{Form, Heading};
use super::titles::platforms::Total;
use super::titles::vocabulary::{BOOKKEEPING, SECOND_EXAMS, has_word, names_a_total};
use super::transcript::Binding;
use super::{Assigned, Role, Setup};
use crate::grades::policy::USUAL_COUNTS;
use crate::grades::{Method, PolicyFile};

#[derive(Clone, Debug)]
pub struct Column {
    pub heading: Heading,
    pub role: Role,
    /// The policy's title that it was taken for, if that is not its own.
    pub(super) alias: Option<String>,
}

pub struct Layout<'a> {
    pub sheet: &'a Sheet,
    /// The sheet's own, then those of the sheets that its formulas draw on.
    pub columns: Vec<Column>,
    pub method: Method,
    pub(super) profile: Rc<Profile<'a>>,
    /// Their rows, from the top.
    pub(super) students: Vec<u32>,
    pub(super) total: Option<Total>,
    pub(super) formulas: Option<SheetMethod<'a>>,
    /// The columns that a transcript has, and the position of each.
    pub(super) titles: Vec<Title>,
    pub(super) positions: Vec<usize>,
    /// The columns in which a student may have a note.
    pub(super) notes: Vec<u32>,
    /// The rows that a rule which the sheet does not state may explain.
    pub(super) unsure: Vec<u32>,
    /// While there are any, the sheet gives no results.
    pub(super) problems: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(
        profile: &Rc<Profile<'a>>,
        students: Vec<u32>,
        total: Option<Total>,
        formulas: Option<SheetMethod<'a>>,
        method: Method,
        setup: Setup<'_>,
    ) -> Self {
        let (columns, titles, positions, notes, unsure, problems, warnings) = Default::default();
        let (sheet, profile) = (profile.sheet, profile.clone());
        let mut layout = Self {
            sheet,
            columns,
            method,
            profile,
            students,
            total,
            formulas,
            titles,
            positions,
            notes,
            unsure,
            problems,
            warnings,
        };
        layout.warnings.extend(layout.formulas.iter().flat_map(|it| it.warnings.clone()));
        let own = layout.method.own.clone();
        let setup = own.as_deref().map_or(setup, |policy| Setup { policy, assignments: &[], ..setup });
        layout.take_titles(setup);
        layout.bind(setup.policy);
        if layout.settle(setup) {
            layout.bind(setup.policy);
        }
        layout.keep_figures(setup);
        layout
    }

    pub(super) fn all(&self) -> &Columns {
        self.formulas.as_ref().map_or(&self.profile.columns, |formulas| &formulas.columns)
    }

    /// Gives a title to every column that a policy could count.
    fn take_titles(&mut self, setup: Setup<'_>) {
        let (profile, slots) =
            (self.profile.clone(), self.formulas.as_ref().map(super::transcript::slots).unwrap_or_default());
        let (identity, overriding) = (&profile.identity, self.total.and_then(|total| total.overriding));
        let extra = self
            .total
            .iter()
            .flat_map(|total| [total.grade.1, overriding.and_then(|it| it.1)])
            .flatten()
            .collect::<Vec<_>>();
        let steps = Vec::from_iter(setup.policy.provisions.formulas.iter().map(|it| fold(&it.name)));
        let headings = self.all().headings.clone();
        for (at, heading) in headings.iter().enumerate() {
            let (column, name) = (heading.column, heading.name.as_str());
            let role = match () {
                () if self.total.is_some_and(|total| total.grade.0 == column) => Role::Reported,
                () if overriding.is_some_and(|it| it.0 == column) => Role::Override,
                () if identity.ids.contains(&column) => Role::Id,
                () if identity.names.contains(&column) => Role::Name,
                () if identity.group == Some(column) => Role::Group,
                () if identity.secrets.contains(&column)
                    || extra.contains(&column)
                    || matches!(heading.form, Form::MaxPoints | Form::Remark) =>
                {
                    Role::Unseen
                }
                () if identity.uses(column) => Role::Ignored,
                () => Role::Unmatched,
            };
            self.columns.push(Column { heading: heading.clone(), role, alias: None });
            let slot = slots.get(&at).cloned();
            if slot.is_none() && !matches!(role, Role::Unmatched | Role::Reported) {
                continue;
            }
            let is_total = heading.form == Form::ReadOnly || names_a_total(heading);
            let heads_category = setup.policy.policy.categories.iter().any(|it| fold(&it.name) == name)
                && setup.policy.categories_of(&heading.keys, true).is_empty();
            let is_step = !name.is_empty() && steps.iter().any(|step| step == name);
            let is_apart =
                BOOKKEEPING.contains(&name) || (setup.policy.has_usual_columns() && has_word(name, SECOND_EXAMS));
            let held = match role {
                Role::Reported => Held::Reported,
                Role::Unmatched if !is_total && !heads_category && !is_step && !is_apart => Held::Marks,
                _ => Held::Other,
            };
            let is_repeated = headings.iter().filter(|other| other.title == heading.title).count() > 1;
            let name = if is_repeated { heading.full_title() } else { heading.title.clone() };
            let name = if name.is_empty() { self.all().name(at) } else { name };
            let assigned =
                matches!(role, Role::Id | Role::Name).then_some(Assigned::Name).or(setup.assigned(heading).cloned());
            let (label, keys, max) = (heading.label.clone(), heading.keys.clone(), heading.max);
            self.titles.push(Title { label, name, max, held, assigned, keys, is_uncategorised: false, slot });
            self.positions.push(at);
        }
    }

    fn bind(&mut self, policy: &PolicyFile) {
        let Binding { roles, aliases, .. } = Binding::new(&self.titles, policy);
        for (title, &at) in self.positions.iter().enumerate() {
            let column = &mut self.columns[at];
            column.role = if matches!(column.role, Role::Id | Role::Name | Role::Group | Role::Override) {
                column.role
            } else {
                roles[title]
            };
            column.alias = aliases.iter().find(|(_, position)| *position == title).map(|(alias, _)| alias.clone());
            self.titles[title].is_uncategorised |= roles[title] == Role::Read;
        }
    }

    /// Leaves the titles that this policy or a later one could count, each with what it was taken for.
    fn keep_figures(&mut self, setup: Setup<'_>) {
        self.ask(setup);
        let has_figures = |column: &Column| self.profile.figures_in(column.heading.column).is_some();
        let is_kept = |(title, &at): (&Title, &usize)| match self.columns[at].role {
            Role::Item(_) | Role::Read | Role::Reported => true,
            Role::Unseen => title.slot.is_some(),
            _ => {
                title.slot.is_some()
                    || (has_figures(&self.columns[at]) && self.columns[at].heading.form != Form::ReadOnly)
            }
        };
        let kept: Vec<_> = self.titles.iter().zip(&self.positions).map(is_kept).collect();
        self.notes.clone_from(&self.profile.remarks);
        self.notes.retain(|&column| matches!(self.columns[column as usize - 1].role, Role::Ignored | Role::Unseen));
        let titles = std::mem::take(&mut self.titles).into_iter().zip(std::mem::take(&mut self.positions));
        for ((mut title, at), _) in titles.zip(kept).filter(|(_, is_kept)| *is_kept) {
            let role = self.columns[at].role;
            title.is_uncategorised = !matches!(role, Role::Item(_));
            title.held = match role {
                Role::Reported => Held::Reported,
                Role::Item(_) | Role::Read => Held::Marks,
                _ => Held::Other,
            };
            self.titles.push(title);
            self.positions.push(at);
        }
    }

    /// The policy that it is read under, which is `given` unless the sheet's own method is used.
    pub fn policy<'p>(&'p self, given: &'p PolicyFile) -> &'p PolicyFile {
        self.method.own.as_deref().unwrap_or(given)
    }

    /// How many grades were left unjudged, since a rule that the sheet does not state may explain them.
    pub fn unjudged(&self) -> usize {
        self.unsure.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        self.students.iter().map(|&row| self.sheet.row(row))
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == role)
    }

    /// How many labs, quizzes and exams it has, if it is read under the default course.
    pub(super) fn counts(&self) -> [usize; 3] {
        [0, 1, 2].map(|category| self.with_role(Role::Item(category)).count())
    }

    pub(super) fn has_usual_shape(&self) -> bool {
        self.counts() == USUAL_COUNTS && self.problems.is_empty()
    }

    /// The cell that the student at this position has in the column at that one, which may be in another sheet.
    #[inline(always)]
    pub(super) fn cell(&self, row: Row<'a>, student: usize, at: usize) -> Cell<'a> {
        match (self.all().place(at), &self.formulas) {
            ((link @ 1.., column), Some(formulas)) => {
                formulas.sheets[link].row(formulas.links[link].rows[student]).cell(column)
            }
            ((_, column), _) => row.cell(column),
        }
    }

    /// The cell of a student's reported grade, and what it holds.
    pub(super) fn grade(profile: &Profile<'a>, total: Total, row: Row<'a>) -> (Cell<'a>, CellContent) {
        let (column, out_of) = total.overriding.filter(|it| !row.cell(it.0).is_empty()).unwrap_or(total.grade);
        let (cell, untitled) = (row.cell(column), Heading::default());
        let entry = CellContent::of_cell(cell, profile.heading(total.grade.0).unwrap_or(&untitled));
        (cell, out_of.and_then(|column| entry.over(row.cell(column).figure()?)).unwrap_or(entry))
    }

    pub(super) fn grades(profile: &Profile<'a>, total: Total, rows: &[u32]) -> FigureColumn {
        let heading =
            profile.heading(total.grade.0).cloned().unwrap_or_else(|| Heading::new(0, total.grade.0, "", None));
        FigureColumn::new(&heading, rows.iter().map(|&row| Self::grade(profile, total, profile.sheet.row(row)).1))
    }

    /// Where the title of the column at this position is.
    pub(super) fn place(&self, at: usize) -> Location {
        let (link, column) = self.all().place(at);
        self.formulas
            .as_ref()
            .map_or(self.sheet, |it| it.sheets[link])
            .place_of(self.columns[at].heading.row.max(1), column)
    }
}
