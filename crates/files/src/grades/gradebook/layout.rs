//! What each column of a sheet is.

use std::collections::HashMap;

use ventanilla_rules::Decimal;

use super::Setup;
use super::header::{Header, Hint, MAX_COLUMNS};
use super::heading::Heading;
use super::recognise::recognise;
use super::vocabulary::{BLANKS, REPORTED};
use crate::grades::pattern::key;
use crate::grades::policy::no_such_column;
use crate::table::{Row, Sheet};
use crate::words::Message;
use crate::{Place, Problem};

/// The most columns of marks in a gradebook.
const MAX_ITEMS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id,
    Name,
    Group,
    /// Marks in the category at this position.
    Item(usize),
    Reported,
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
    rank: usize,
}

impl Column {
    /// Whether a person or the policy said what it is.
    pub(super) fn was_named(&self) -> bool {
        self.rank == 0
    }
}

/// How a sheet was understood.
pub struct Layout<'a> {
    pub sheet: &'a Sheet,
    pub columns: Vec<Column>,
    pub(super) header_rows: Vec<u32>,
    header_end: u32,
    /// Rows between the header and the students that were not used.
    pub(super) passed_rows: Vec<u32>,
    /// While there are any, the sheet gives no results.
    pub(super) problems: Vec<Problem>,
}

impl<'a> Layout<'a> {
    /// Nothing if the sheet has no header.
    pub fn of(sheet: &'a Sheet, setup: Setup<'_>) -> Option<Self> {
        let hint = |heading: &Heading| match recognise(heading, setup).0 {
            Role::Id | Role::Name => Some(Hint::Student),
            Role::Item(_) | Role::Reported | Role::Group => Some(Hint::Other),
            _ => None,
        };
        let Header { headings, rows, end, passed } = Header::find(sheet, hint)?;
        let mut layout = Self {
            sheet,
            columns: Vec::new(),
            header_rows: rows,
            header_end: end,
            passed_rows: passed,
            problems: Vec::new(),
        };
        layout.columns = headings.into_iter().map(|heading| layout.column(heading, setup)).collect();
        layout.settle_ids();
        layout.settle_rivals(Role::Group);
        layout.settle_reported(setup);
        layout.settle_unnumbered(setup);
        layout.settle_items(setup);
        layout.check_whole(setup);
        Some(layout)
    }

    /// The problem of a file in which no sheet has a header.
    pub(in crate::grades) fn missing(place: Place) -> Problem {
        Problem::new(place, Message::new("grades-no-header")).fix(Message::new("grades-no-header-fix"))
    }

    /// The rows under the header.
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        let end = self.header_end;
        self.sheet.rows().skip_while(move |row| row.number() <= end)
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == role)
    }

    /// The columns of marks, each with its category.
    pub(super) fn items(&self) -> impl Iterator<Item = (&Column, usize)> {
        self.columns
            .iter()
            .filter_map(|it| if let Role::Item(category) = it.role { Some((it, category)) } else { None })
    }

    /// The columns that identify students, the most official first.
    pub(super) fn ids(&self) -> Vec<&Column> {
        let mut ids: Vec<_> = self.with_role(Role::Id).collect();
        ids.sort_by_key(|column| column.rank);
        ids
    }

    pub(super) fn place(&self, heading: &Heading) -> Place {
        Place { column: Some(heading.column), ..self.sheet.place().at_line(heading.row.into()) }
    }

    pub(super) fn header_place(&self) -> Place {
        self.sheet.place().at_line(self.header_rows.last().copied().unwrap_or(1).into())
    }

    /// A column's role, from its title and from what it holds.
    fn column(&self, heading: Heading, setup: Setup<'_>) -> Column {
        let (role, rank) = recognise(&heading, setup);
        let mut column = Column { heading, role, highest: None, rank };
        if matches!(role, Role::Item(_) | Role::Unseen | Role::Ignored | Role::Name | Role::Subtotal) {
            return column;
        }
        if matches!(role, Role::Id | Role::Group) {
            return if self.is_empty(column.heading.column) { Column { role: Role::Unseen, ..column } } else { column };
        }
        let (mut numbers, mut filled, mut words) = (Vec::new(), 0, 0);
        for cell in self.rows().map(|row| row.cell(column.heading.column)).filter(|it| !BLANKS.contains(&it.text())) {
            numbers.extend(cell.number().or_else(|| cell.percentage()));
            filled += 1;
            words += usize::from(cell.text().starts_with(char::is_alphabetic));
        }
        let numbers_rows = numbers.len() > 1 && numbers[0] <= 1.into() && counts_up(&numbers);
        column.highest = numbers.iter().max().copied().filter(|_| numbers.len() * 2 >= filled);
        column.role = match role {
            Role::Unmatched if filled == 0 => Role::Unseen,
            Role::Unmatched if column.highest.is_none() || (numbers_rows && column.heading.name.is_empty()) => {
                Role::Ignored
            }
            // Letter grades, or "Aprobado".
            Role::Reported if rank > 0 && words * 2 > filled && numbers.is_empty() => Role::Ignored,
            role => role,
        };
        column
    }

    fn settle_ids(&mut self) {
        if let [first, second, ..] = self.ids()[..]
            && first.rank == second.rank
        {
            self.refuse_rival(second.heading.column, first.heading.column);
        }
        if self.with_role(Role::Id).next().is_none() && self.with_role(Role::Name).next().is_none() {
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
        let items: Vec<_> = self.items().map(|(column, category)| (column.clone(), category)).collect();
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
        for (column, category) in self.items().filter(|(column, _)| column.rank > 0) {
            let name = column.heading.plain_key();
            let number = name.trim_start_matches(char::is_alphabetic);
            let identity = if usual && number.parse::<u32>().is_ok() { number } else { &name };
            let first = *seen.entry((category, identity.to_owned())).or_insert(column.heading.column);
            rivals.extend((first != column.heading.column).then_some((column.heading.column, first)));
        }
        rivals.into_iter().for_each(|(second, first)| self.refuse_rival(second, first));
    }

    fn is_empty(&self, column: u32) -> bool {
        self.rows().all(|row| BLANKS.contains(&row.cell(column).text()))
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
        if self.items().count() > MAX_ITEMS || self.sheet.rows().any(|row| row.width() > MAX_COLUMNS) {
            let cause = Message::new("grades-too-wide").with("items", MAX_ITEMS).with("columns", MAX_COLUMNS);
            problems = vec![Problem::new(place, cause)];
        }
        self.problems.extend(problems);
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
