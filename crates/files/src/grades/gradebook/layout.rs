//! What each column of a sheet is.

use std::collections::HashMap;
use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Item;

use super::columns::Columns;
use super::formulas::SheetMethod;
use super::header::{Header, Hint, MAX_COLUMNS};
use super::heading::Heading;
use super::outline::Outline;
use super::recognise::recognise;
use super::vocabulary::{BLANKS, REPORTED};
use super::{Setup, aliases};
use crate::grades::pattern::key;
use crate::grades::policy::no_such_column;
use crate::grades::{Method, MethodSource, PolicyFile};
use crate::table::{Cell, Row, Sheet};
use crate::words::Message;
use crate::{Place, Problem};

/// No mark is this high. Times and ids are.
const HIGHEST_MARK: i64 = 1_000_000;

/// The most columns of marks in a gradebook.
const MAX_ITEMS: usize = 300;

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
    source: (usize, u32),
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

    /// Amends the role that a column's title gives it, from what it holds.
    fn by_content(&mut self, mut column: Column) -> Column {
        let (role, rank) = (column.role, column.rank);
        if column.is_read && rank > 0 && !matches!(role, Role::Item(_) | Role::Id | Role::Name) {
            return Column { role: Role::Read, ..column };
        }
        if !matches!(role, Role::Id | Role::Group | Role::Reported | Role::Unmatched | Role::Ambiguous) {
            return column;
        }
        if matches!(role, Role::Id | Role::Group) {
            return if self.holds_nothing(&column) { Column { role: Role::Unseen, ..column } } else { column };
        }
        let (mut numbers, mut filled, mut words, mut rows, mut last) = (Vec::new(), 0, 0, 0, None);
        for cell in self
            .rows()
            .map(|row| self.cell(row, &column))
            .inspect(|_| rows += 1)
            .filter(|it| !BLANKS.contains(&it.text()))
        {
            numbers.extend(cell.number().or_else(|| cell.percentage()));
            (filled, last) = (filled + 1, Some(cell));
            words += usize::from(cell.text().starts_with(char::is_alphabetic));
        }
        let is_untitled = column.heading.name.is_empty();
        let numbers_rows = numbers.len() > 1 && numbers[0] <= 1.into() && counts_up(&numbers);
        column.highest = numbers.iter().max().copied().filter(|_| numbers.len() * 2 >= filled);
        column.role = match role {
            Role::Unmatched if filled == 0 => Role::Unseen,
            Role::Unmatched if column.highest.is_none() || (numbers_rows && is_untitled) => Role::Ignored,
            Role::Unmatched if numbers.iter().all(|number| *number >= HIGHEST_MARK.into()) => Role::Ignored,
            Role::Unmatched if is_untitled && filled * 2 < rows => {
                let stray = |cell: Cell<'_>| {
                    cell.problem(Message::new("grades-stray-number")).fix(Message::new("grades-untitled-column-fix"))
                };
                // One with a label beside it is a weight or a limit.
                let is_labelled = |cell: &Cell<'_>| {
                    self.formulas.is_some()
                        && cell.sheet().row(cell.row()).cell(cell.column() - 1).text().contains(char::is_alphabetic)
                };
                let stray = last.filter(|cell| !is_labelled(cell)).map(stray);
                self.warnings.extend(stray);
                Role::Ignored
            }
            // Letter grades, or "Aprobado".
            Role::Reported if rank > 0 && words * 2 > filled && numbers.is_empty() => Role::Ignored,
            role => role,
        };
        column
    }

    /// Another sheet's columns count only in a category that has none in this one, and say nothing of who is who.
    fn settle_linked(&mut self) {
        let here: Vec<_> = self.columns.iter().filter(|column| !column.is_linked()).map(|column| column.role).collect();
        for column in self.columns.iter_mut().filter(|column| column.is_linked()) {
            column.role = match column.role {
                Role::Item(_) if here.contains(&column.role) => Role::Unseen,
                role @ (Role::Item(_) | Role::Read | Role::Unmatched) => role,
                _ if column.is_read => Role::Read,
                _ => Role::Unseen,
            };
        }
    }

    fn settle_ids(&mut self) {
        if let [first, second, ..] = self.ids()[..]
            && first.rank == second.rank
        {
            self.refuse_rival(second.heading.column, first.heading.column);
        }
        if self.with_role(Role::Id).chain(self.with_role(Role::Name)).next().is_none() && self.outline.is_none() {
            let problem = Problem::new(self.header_place(), Message::new("grades-no-id"));
            self.problems.push(problem.fix(Message::new("grades-no-id-fix")));
        }
    }

    /// Keeps the surest column in a role that only one can have. A tie is for a person to break.
    fn settle_rivals(&mut self, role: Role) {
        let order = |it: &Column| (it.rank, self.is_empty(it.heading.column), it.heading.column);
        let Some((surest, _, first)) = self.with_role(role).map(order).min() else { return };
        let rivals: Vec<_> = self.with_role(role).map(|it| it.heading.column).filter(|it| *it != first).collect();
        for rival in rivals {
            let column = &mut self.columns[rival as usize - 1];
            column.role = match role {
                // Beside the final grade, "Final" is an exam.
                Role::Reported if column.heading.name == "final" && column.rank > surest => Role::Unmatched,
                Role::Reported => Role::Subtotal,
                _ => Role::Ignored,
            };
            if column.rank == surest {
                self.refuse_rival(rival, first);
            }
        }
    }

    fn settle_reported(&mut self, setup: Setup<'_>) {
        let unposted: Vec<_> = self
            .with_role(Role::Reported)
            .filter_map(|it| it.heading.name.strip_prefix("unposted "))
            .map(str::to_owned)
            .collect();
        let is_posted_twin =
            |it: &&mut Column| it.role == Role::Reported && it.rank > 0 && unposted.contains(&it.heading.name);
        self.columns.iter_mut().filter(is_posted_twin).for_each(|column| column.role = Role::Subtotal);
        let last_item = self.items().last().map_or(0, |(column, _)| column.heading.column);
        let vague = |column: &Column| column.role == Role::Reported && column.rank == REPORTED.len();
        let closing = self.columns.iter().filter(|it| vague(it) && it.heading.column > last_item);
        let (any_closing, any_free) = (closing.clone().count() > 0, closing.clone().any(|it| !it.heading.in_band));
        let several = self.columns.iter().filter(|column| vague(column)).count() > 1;
        for column in self.columns.iter_mut().filter(|column| vague(column) && column.heading.name != "final") {
            let among_marks = column.heading.column < last_item && (any_closing || several);
            if among_marks || (column.heading.in_band && any_free) {
                column.role = Role::Subtotal;
            }
        }
        self.settle_rivals(Role::Reported);

        // With the reported grades elsewhere, "Final" may well be an exam.
        let is_final = |it: &&mut Column| vague(it) && it.heading.name == "final" && it.highest.is_some();
        for column in self.columns.iter_mut().filter(is_final).filter(|_| !setup.needs_reported) {
            column.role = Role::Unmatched;
        }
    }

    /// Beside other exams, `Examen (50%)` is their subtotal, and beside `Examen 1` a bare `Examen` may be.
    fn settle_unnumbered(&mut self, setup: Setup<'_>) {
        let items: Vec<_> = self
            .items()
            .filter(|it| it.0.role == Role::Item(it.1))
            .map(|(column, category)| (column.clone(), category))
            .collect();
        for (Column { heading, rank, .. }, category) in &items {
            let is_named = *rank == 0 || setup.policy.categories_of(&heading.keys[..1], false).contains(category);
            if is_named || !heading.name.chars().all(char::is_alphabetic) {
                continue;
            }
            let mut others = items.iter().filter(|it| it.1 == *category && it.0.heading.column != heading.column);
            let share = key(&format!("{} {}", heading.title, setup.policy.policy.categories[*category].weight));
            let is_numbered = |other: &Heading| {
                other.plain_key().strip_prefix(&heading.name).is_some_and(|number| number.parse::<u32>().is_ok())
            };
            if heading.label.contains('%') && heading.keys.contains(&share) && others.clone().next().is_some() {
                self.columns[heading.column as usize - 1].role = Role::Subtotal;
            } else if let Some((numbered, _)) = others.find(|it| is_numbered(&it.0.heading)) {
                self.refuse_rival(heading.column, numbered.heading.column);
            }
        }
    }

    /// Refuses a second column for one item, such as `Lab 1` twice or, in the default course, `Lab 1` and `L1`.
    fn settle_items(&mut self, setup: Setup<'_>) {
        let usual = setup.policy.has_usual_columns();
        let mut seen = HashMap::new();
        let mut rivals = Vec::new();
        for (column, category) in
            self.items().filter(|(column, category)| column.rank > 0 && column.role == Role::Item(*category))
        {
            let name = column.heading.plain_key();
            // The policy tells apart the columns that it names by letter or by the wider title above.
            if !setup.policy.sources[category]
                .columns
                .iter()
                .any(|pattern| pattern.fits(&column.heading.keys[..3.min(column.heading.keys.len())]))
                && !usual
            {
                continue;
            }
            let number = name.trim_start_matches(char::is_alphabetic);
            let identity = if usual && number.parse::<u32>().is_ok() { number } else { &name };
            let first = *seen.entry((category, identity.to_owned())).or_insert(column.heading.column);
            rivals.extend((first != column.heading.column).then_some((column.heading.column, first)));
        }
        rivals.into_iter().for_each(|(second, first)| self.refuse_rival(second, first));
    }

    fn is_empty(&self, column: u32) -> bool {
        self.holds_nothing(&self.columns[column as usize - 1])
    }

    fn holds_nothing(&self, column: &Column) -> bool {
        self.rows().all(|row| BLANKS.contains(&self.cell(row, column).text()))
    }

    /// An empty column is no rival, and is set aside.
    fn refuse_rival(&mut self, second: u32, first: u32) {
        if let Some(empty) = [second, first].into_iter().find(|&column| self.is_empty(column)) {
            self.columns[empty as usize - 1].role = Role::Ignored;
            return;
        }
        let [first, rival] = [first, second].map(|column| &self.columns[column as usize - 1].heading);
        let cause = Message::new("grades-rival-column").with("column", &rival.title).with("other", &first.title);
        let cause = cause.with("cell", self.place(first).cell().unwrap_or_default());
        self.problems.push(Problem::new(self.place(rival), cause).fix(Message::new("grades-rival-column-fix")));
        let column = &mut self.columns[second as usize - 1];
        (column.role, column.rank) = (Role::Ambiguous, 0);
    }

    fn check_whole(&mut self, setup: Setup<'_>) {
        let (policy, place) = (setup.policy, self.header_place());
        let mut problems: Vec<_> = self.columns.iter().filter_map(|column| self.objection(column)).collect();
        let reported = policy.reported.as_ref().filter(|_| setup.needs_reported);
        for (role, pattern) in [
            (Role::Id, policy.id.as_ref()),
            (Role::Name, policy.name.as_ref()),
            (Role::Group, policy.group.as_ref()),
            (Role::Reported, reported),
        ] {
            if let Some(pattern) = pattern.filter(|_| self.with_role(role).all(|column| column.rank > 0)) {
                let titles = self.columns.iter().map(|column| column.heading.title.as_str());
                problems.push(no_such_column(place.clone(), pattern, titles));
            }
        }
        if setup.needs_reported && reported.is_none() && self.with_role(Role::Reported).next().is_none() {
            let problem = Problem::new(place.clone(), Message::new("grades-no-reported"));
            problems.push(problem.fix(Message::new("grades-no-reported-fix")));
        }
        self.problems.extend(problems);
    }

    fn check_size(&mut self) {
        if self.items().count() > MAX_ITEMS || self.sheet.rows().any(|row| row.width() > MAX_COLUMNS) {
            let cause = Message::new("grades-too-wide").with("items", MAX_ITEMS).with("columns", MAX_COLUMNS);
            self.problems = vec![Problem::new(self.header_place(), cause)];
        }
    }

    fn objection(&self, column: &Column) -> Option<Problem> {
        let (cause, fix) = match column.role {
            Role::Unmatched if column.heading.title.is_empty() => {
                ("grades-untitled-column", "grades-untitled-column-fix")
            }
            Role::Unmatched => ("grades-unmatched-column", "grades-unmatched-column-fix"),
            Role::Ambiguous if column.rank > 0 => ("grades-ambiguous-column", "grades-ambiguous-column-fix"),
            _ => return None,
        };
        let cause = Message::new(cause).with("column", &column.heading.title);
        Some(Problem::new(self.place(&column.heading), cause).fix(Message::new(fix)))
    }
}

fn counts_up(numbers: &[Decimal]) -> bool {
    numbers.windows(2).all(|pair| pair[0].scaled(0).map(|number| number + 1) == pair[1].scaled(0))
}
