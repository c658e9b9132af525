//! What each column of a sheet is.

use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Item;

use super::columns::Columns;
use super::formulas::SheetMethod;
use super::header::{Header, Hint};
use super::heading::Heading;
use super::outline::Outline;
use super::recognise::recognise;
use super::{Setup, aliases};
use crate::grades::{Method, MethodSource, PolicyFile};
use crate::table::{Cell, Row, Sheet};
use crate::words::Message;
use crate::{Place, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id,
    Name,
    Group,
    /// Marks in the category at this position.
    Item(usize),
    /// Read by a formula or another provision, and in no category.
    Read,
    Reported,
    /// Where it is filled in, it takes the place of the reported grade.
    Override,
    /// Computed on the way to the final grade, by the method that is checked.
    Step,
    /// Computed from other columns. The audit works from the marks, so it is not used.
    Subtotal,
    Ignored,
    /// Platforms' extra columns for an item, and columns with nothing in them.
    Unseen,
    /// Numbers that belong to no category.
    Unmatched,
    Ambiguous,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub heading: Heading,
    pub role: Role,
    /// The highest number in it, if it holds mostly numbers.
    pub highest: Option<Decimal>,
    /// Among columns of one role, the lowest rank is the surest. Rank 0 was named by a person or by the policy.
    pub(super) rank: usize,
    /// Whether a provision reads it, whatever its role.
    pub(super) is_read: bool,
    /// The position of its sheet among the layout's linked ones, and its column there.
    pub(super) source: (usize, u32),
    /// The policy's title that it was taken for, if that is not its own.
    pub(super) alias: Option<String>,
}

impl Column {
    /// Whether it is in another sheet.
    pub(super) fn is_linked(&self) -> bool {
        self.source.0 > 0
    }

    /// Its category as an item, if it is one.
    pub(super) fn category(&self) -> Option<usize> {
        match self.role {
            Role::Item(category) => Some(category),
            role => (self.is_read || role == Role::Read).then_some(Item::NO_CATEGORY),
        }
    }

    /// Whether a person or the policy said what it is.
    pub(super) fn was_named(&self) -> bool {
        self.rank == 0
    }
}

/// How a sheet was understood.
#[derive(Clone)]
pub struct Layout<'a> {
    pub sheet: &'a Sheet,
    pub columns: Vec<Column>,
    pub method: Method,
    pub(super) header: Header,
    /// Its students, where its structure says who they are. Otherwise each row is judged as it is read.
    pub(super) outline: Option<Outline>,
    pub(super) formulas: Option<Arc<SheetMethod>>,
    /// The sheet of each of the formulas' links.
    pub(super) linked: Vec<&'a Sheet>,
    /// The rows whose grade cannot be judged. A warning says why.
    pub(super) unchecked: Vec<u32>,
    /// While there are any, the sheet gives no results.
    pub(super) problems: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
}

impl<'a> Layout<'a> {
    /// From its titles. Nothing if the sheet has no header.
    pub fn of(sheet: &'a Sheet, setup: Setup<'_>) -> Option<Self> {
        let hint = |heading: &Heading| match recognise(heading, setup).0 {
            Role::Id | Role::Name => Some(Hint::Student),
            Role::Item(_) | Role::Reported | Role::Group => Some(Hint::Other),
            _ => None,
        };
        let header =
            Header::find(sheet, hint).or_else(|| Header::over_figures(sheet).filter(|header| header.end > 0))?;
        let columns = Columns::of_sheet(&header);
        Some(Self::new(sheet, header).with_roles(&columns, setup))
    }

    pub(super) fn new(sheet: &'a Sheet, header: Header) -> Self {
        let (columns, method, outline, formulas, linked, unchecked, problems, warnings) = Default::default();
        Self { sheet, columns, method, header, outline, formulas, linked, unchecked, problems, warnings }
    }

    pub(super) fn with_roles(mut self, columns: &Columns, setup: Setup<'_>) -> Self {
        let own = self.method.own.clone();
        let setup = own.as_deref().map_or(setup, |policy| Setup { policy, assignments: &[], ..setup });
        let (mut headings, read) = (columns.headings.clone(), setup.policy.provision_columns());
        let aliases = aliases::add(&mut headings, self.formulas.as_ref().map_or(&[], |it| &it.computed), setup.policy);
        for (at, heading) in headings.into_iter().enumerate() {
            let (role, rank) = recognise(&heading, setup);
            let is_read = role != Role::Unseen
                && (role, rank) != (Role::Ignored, 0)
                && read.iter().any(|it| it.fits(&heading.keys));
            let alias = aliases.iter().find(|(_, position)| *position == at).map(|(title, _)| title.clone());
            let column = Column { heading, role, highest: None, rank, is_read, source: columns.place(at), alias };
            let column = self.by_content(column);
            self.columns.push(column);
        }
        if own.is_some() {
            self.settle_by_outline();
            self.check_size();
            return self;
        }
        self.settle_linked();
        self.settle_by_structure(setup);
        self.settle_ids();
        self.settle_rivals(Role::Group);
        self.settle_reported(setup);
        self.settle_unnumbered(setup);
        self.settle_items(setup);
        self.check_whole(setup);
        self.check_size();
        self
    }

    /// The policy that it is read under, which is `given` unless the sheet's own method is used.
    pub fn policy<'p>(&'p self, given: &'p PolicyFile) -> &'p PolicyFile {
        self.method.own.as_deref().unwrap_or(given)
    }

    /// How many grades were left unjudged, since a rule that the sheet does not state may explain them.
    pub fn unjudged(&self) -> usize {
        self.unchecked.len()
    }

    /// The problem of a file in which no sheet has a header.
    pub(in crate::grades) fn missing(place: Place) -> Problem {
        Problem::new(place, Message::new("grades-no-header")).fix(Message::new("grades-no-header-fix"))
    }

    pub(super) fn unknown_method(place: Place) -> Problem {
        Problem::new(place, Message::new("grades-method-unknown")).fix(Message::new("grades-method-unknown-fix"))
    }

    /// For a sheet that is not quite the default course, and states no method.
    pub(super) fn with_doubtful_method(mut self) -> Self {
        self.method.source = MethodSource::Default;
        if self.columns.iter().any(|column| column.role == Role::Unmatched) {
            self.problems.push(Self::unknown_method(self.sheet.place()));
        }
        self
    }

    /// The students' rows, or all those under the header.
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        let is_wanted =
            |row: &Row<'_>| self.outline.as_ref().is_none_or(|it| it.students.binary_search(&row.number()).is_ok());
        self.sheet.rows().skip_while(|row| row.number() <= self.header.end).filter(is_wanted)
    }

    /// A column's title, with the wider one above it if another column has the same.
    pub(super) fn title(&self, column: &Column) -> String {
        let is_repeated = self.columns.iter().filter(|other| other.heading.title == column.heading.title).count() > 1;
        if is_repeated { column.heading.full_title() } else { column.heading.title.clone() }
    }

    /// A student's position among the outline's.
    pub(super) fn position(&self, row: Row<'_>) -> Option<usize> {
        self.outline.as_ref()?.students.binary_search(&row.number()).ok()
    }

    /// A student's cell in a column, which may be in another sheet.
    #[inline(always)]
    pub fn cell(&self, row: Row<'a>, column: &Column) -> Cell<'a> {
        match column.source {
            (0, own) => row.cell(own),
            (link, column) => self.linked_cell(row, link, column),
        }
    }

    fn linked_cell(&self, row: Row<'a>, link: usize, column: u32) -> Cell<'a> {
        let there =
            self.formulas.as_ref().zip(self.position(row)).map_or(0, |(it, student)| it.links[link].rows[student]);
        self.linked[link].row(there).cell(column)
    }

    /// The cell of a student's reported grade.
    pub(super) fn reported_cell(&self, row: Row<'a>, reported: &Column, overriding: Option<&Column>) -> Cell<'a> {
        overriding
            .map(|it| self.cell(row, it))
            .filter(|cell| !cell.is_empty())
            .unwrap_or_else(|| self.cell(row, reported))
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == role)
    }

    /// The columns of marks, each with its category.
    pub(super) fn items(&self) -> impl Iterator<Item = (&Column, usize)> {
        self.columns.iter().filter_map(|column| Some((column, column.category()?)))
    }

    /// The columns that identify students, the most official first.
    pub(super) fn ids(&self) -> Vec<&Column> {
        let mut ids: Vec<_> = self.with_role(Role::Id).collect();
        ids.sort_by_key(|column| column.rank);
        ids
    }

    pub(super) fn place(&self, heading: &Heading) -> Place {
        let (link, column) = self.columns.get(heading.column as usize - 1).map_or((0, heading.column), |it| it.source);
        self.linked.get(link).unwrap_or(&self.sheet).place_of(heading.row.max(1), column)
    }

    pub(super) fn header_place(&self) -> Place {
        self.sheet.row(self.header.rows.last().map_or(1, |row| 1.max(*row))).place()
    }
}
