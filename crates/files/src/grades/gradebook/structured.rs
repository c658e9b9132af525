//! Laying a sheet out from its structure: what its formulas refer to, or which columns tell its students apart.

use super::columns::Columns;
use super::formulas::{SheetMethod, Structure};
use super::heading::Form;
use super::outline::{Identity, Outline};
use super::vocabulary::{REPORTED, finality};
use super::{Column, Layout, Role, Setup};
use crate::grades::Method;
use crate::table::{Row, Sheet, Table};

/// The rank of a column that its structure gives a role, which is less sure than any title.
const BY_STRUCTURE: usize = 100;

impl<'a> Layout<'a> {
    /// For a sheet whose final grade is a formula. `method` is its own, or says that the policy applies.
    pub(super) fn of_structure(table: &'a Table, structure: &Structure<'a>, method: Method, setup: Setup<'_>) -> Self {
        let Structure { sheet, outline, .. } = structure;
        let formulas = structure.method.as_ref().ok().cloned();
        let columns = formulas.as_ref().map_or_else(|| Columns::of_sheet(&outline.header), |it| it.columns.clone());
        let mut layout = Self::new(sheet, outline.header.clone());
        for link in formulas.iter().flat_map(|formulas| &formulas.links) {
            let is_own = formulas.as_ref().is_some_and(|it| it.links[0].sheet == link.sheet);
            layout.linked.push(if is_own { sheet } else { &table.sheets()[link.sheet] });
        }
        layout.warnings.extend(formulas.iter().flat_map(|formulas| formulas.warnings.clone()));
        (layout.outline, layout.formulas, layout.method) = (Some(outline.clone()), formulas, method);
        layout.with_roles(&columns, setup)
    }

    /// For a sheet without formulas, under its own method.
    pub(super) fn of_outline(sheet: &'a Sheet, outline: Outline, method: Method, setup: Setup<'_>) -> Self {
        let (columns, layout) = (Columns::of_sheet(&outline.header), Self::new(sheet, outline.header.clone()));
        Self { outline: Some(outline), method, ..layout }.with_roles(&columns, setup)
    }

    /// Under a sheet's own method, titles say nothing: the outline and the method do.
    pub(super) fn settle_by_outline(&mut self) {
        let Some(Outline { identity, final_grade, .. }) = self.outline.clone() else { return };
        let steps =
            self.formulas.as_ref().map(|it| it.positions[it.course.items().len()..].to_vec()).unwrap_or_default();
        for (at, column) in self.columns.iter_mut().enumerate() {
            column.role = match column.role {
                role @ (Role::Item(_) | Role::Read | Role::Unseen) => role,
                _ if steps.contains(&at) => Role::Step,
                _ if column.is_linked() => Role::Unseen,
                _ => Role::Ignored,
            };
        }
        self.take_identity(&identity, |_| true);
        self.give(final_grade, Role::Reported, BY_STRUCTURE);
    }

    /// Gives the roles that no column has yet, to the columns that are `free`.
    fn take_identity(&mut self, identity: &Identity, free: impl Fn(&Column) -> bool) {
        for (role, columns) in
            [(Role::Id, &identity.ids[..]), (Role::Name, &identity.names), (Role::Group, identity.group.as_slice())]
        {
            if self.with_role(role).next().is_none() {
                for (rank, &column) in columns.iter().enumerate() {
                    self.give(
                        Some(column).filter(|it| free(&self.columns[*it as usize - 1])),
                        role,
                        BY_STRUCTURE + rank,
                    );
                }
            }
        }
    }

    fn give(&mut self, column: Option<u32>, role: Role, rank: usize) {
        if let Some(column) = column.and_then(|column| self.columns.get_mut(column as usize - 1)) {
            (column.role, column.rank) = (role, rank);
        }
    }

    /// Under a policy, structure settles what titles leave open.
    pub(super) fn settle_by_structure(&mut self, setup: Setup<'_>) {
        let is_free = |it: &Column| it.rank > 0 && matches!(it.role, Role::Unmatched | Role::Ignored | Role::Read);
        if self.with_role(Role::Id).next().is_none() || self.with_role(Role::Name).next().is_none() {
            let mut identity = self.outline.as_ref().map(|outline| outline.identity.clone()).unwrap_or_else(|| {
                let rows: Vec<_> = self.rows().map(Row::number).take(1000).collect();
                let is_taken = |column: u32| {
                    !matches!(
                        self.columns[column as usize - 1].role,
                        Role::Unmatched | Role::Ignored | Role::Name | Role::Id
                    )
                };
                Identity::find(self.sheet, &rows, &self.header, is_taken)
            });
            if identity.sureness == 2 || self.outline.is_some() {
                identity.group = None;
                self.take_identity(&identity, is_free);
            }
        }
        match self.formulas.clone() {
            Some(formulas) => self.settle_by_formulas(&formulas, setup),
            None if self.with_role(Role::Reported).any(|it| it.rank < REPORTED.len()) || !setup.needs_reported => {}
            None => {
                let is_grade = |it: &&Column| {
                    it.rank > 0
                        && matches!(it.role, Role::Unmatched | Role::Subtotal)
                        && it.heading.form != Form::ReadOnly
                };
                let titled = self.columns.iter().filter(is_grade).rfind(|it| finality(&it.heading) == 2);
                self.give(titled.map(|it| it.heading.column), Role::Reported, REPORTED.len() - 1);
            }
        }
    }

    fn settle_by_formulas(&mut self, formulas: &SheetMethod, setup: Setup<'_>) {
        let (inputs, grade) = (formulas.course.items().len(), formulas.positions[formulas.positions.len() - 1]);
        // What the sheet's grade depends on, short of the columns that the policy takes as they are.
        let mut needed = vec![false; formulas.positions.len()];
        needed[formulas.positions.len() - 1] = true;
        for (slot, step) in (inputs..formulas.positions.len()).zip(formulas.steps()).rev() {
            let reads: Vec<_> = step.formula.references().into_iter().copied().collect();
            let role = self.columns[formulas.positions[slot]].role;
            let sums_up_items = matches!(role, Role::Item(_))
                && reads.iter().any(|&it| self.columns[formulas.positions[it]].role == role);
            let column = &mut self.columns[formulas.positions[slot]];
            if column.rank > 0
                && !column.is_read
                && (sums_up_items || (formulas.positions[slot] == grade && role != Role::Reported))
            {
                column.role = Role::Subtotal;
            }
            if needed[slot] && column.category().is_none() {
                reads.into_iter().for_each(|read| needed[read] = true);
            }
        }
        for (at, column) in self.columns.iter_mut().enumerate().filter(|(_, it)| it.rank > 0) {
            let is_needed =
                formulas.positions[..inputs].iter().zip(&needed).any(|(position, needed)| *position == at && *needed);
            column.role = match column.role {
                Role::Unmatched if is_needed => Role::Unmatched,
                Role::Item(_) | Role::Read => column.role,
                _ if column.is_linked() => Role::Unseen,
                Role::Unmatched | Role::Ambiguous if formulas.computed.contains(&at) => Role::Subtotal,
                // A make-up that the default course has no place for is no part of a grade that never reaches it.
                Role::Unmatched => Role::Ignored,
                Role::Reported if is_needed && column.rank == REPORTED.len() => Role::Unmatched,
                role => role,
            };
        }

        let rivals: Vec<_> = self.with_role(Role::Reported).map(|it| (it.rank, it.heading.column)).collect();
        let surest = rivals.iter().map(|rival| rival.0).min();
        let is_surest = |column: u32| {
            surest.is_none_or(|rank| rank == REPORTED.len() || (rank > 0 && rivals.contains(&(rank, column))))
        };
        let column = grade as u32 + 1;
        if is_surest(column)
            && setup.policy.reported.is_none()
            && matches!(self.columns[grade].role, Role::Reported | Role::Subtotal | Role::Ignored | Role::Read)
        {
            rivals.iter().for_each(|&(_, rival)| self.give(Some(rival), Role::Subtotal, 1));
            self.give(Some(column), Role::Reported, 1);
        }
    }
}
