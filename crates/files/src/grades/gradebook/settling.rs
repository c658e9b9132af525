//! Settling what titles leave open: from what columns hold, and between columns that claim one role.

use std::collections::HashMap;

use ventanilla_rules::Decimal;

use super::header::MAX_COLUMNS;
use super::heading::Heading;
use super::vocabulary::{BLANKS, REPORTED};
use super::{Column, Layout, Role, Setup};
use crate::Problem;
use crate::grades::pattern::key;
use crate::grades::policy::no_such_column;
use crate::table::Cell;
use crate::words::Message;

/// No mark is this high. Times and ids are.
const HIGHEST_MARK: i64 = 1_000_000;

/// The most columns of marks in a gradebook.
const MAX_ITEMS: usize = 300;

impl Layout<'_> {
    /// Amends the role that a column's title gives it, from what it holds.
    pub(super) fn by_content(&mut self, mut column: Column) -> Column {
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
    pub(super) fn settle_linked(&mut self) {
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

    pub(super) fn settle_ids(&mut self) {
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
    pub(super) fn settle_rivals(&mut self, role: Role) {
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

    pub(super) fn settle_reported(&mut self, setup: Setup<'_>) {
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
    pub(super) fn settle_unnumbered(&mut self, setup: Setup<'_>) {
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
    pub(super) fn settle_items(&mut self, setup: Setup<'_>) {
        let usual = setup.policy.has_usual_columns();
        let mut seen = HashMap::new();
        let mut rivals = Vec::new();
        for (column, category) in
            self.items().filter(|(column, category)| column.rank > 0 && column.role == Role::Item(*category))
        {
            let name = column.alias.as_deref().map_or_else(|| column.heading.plain_key(), key);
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

    pub(super) fn check_whole(&mut self, setup: Setup<'_>) {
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

    pub(super) fn check_size(&mut self) {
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
