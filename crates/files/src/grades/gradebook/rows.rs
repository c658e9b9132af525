//! Telling students' rows from weights, maxima, templates, notes and averages.

use ventanilla_rules::{Decimal, budget};
use ventanilla_sheets::table::{Row, Sheet, Value};
use ventanilla_sheets::written::{fold, group_title};

use super::formulas::Signs;
use super::identity::{Identity, filled};
use super::titles::header::Header;
use super::titles::labels::is_no_name;
use super::titles::vocabulary::{NO_ID, is_team};

/// A row with an id like the rest is only looked at for a label this near either end of the table.
const NEAR_AN_END: u32 = 8;
/// So many rows at the end of a table may be the class's statistics.
const MAX_SUMMARIES: usize = 6;

/// The group that a row such as `Grupo 2` starts.
pub(super) fn group_title_in(row: Row<'_>) -> Option<&str> {
    group_title(row.cells().next().filter(|_| row.cells().len() <= 2)?.text())
}

/// Whether `written` is `exact`, to its own decimals.
fn is_written_for(written: Decimal, exact: f64) -> bool {
    (written.to_f64() - exact).abs() <= 0.5 / 10_f64.powi(written.places().into())
}

pub(super) struct RowClassifier<'r> {
    sheet: &'r Sheet,
    header: &'r Header,
    identity: &'r Identity,
    signs: Option<&'r Signs>,
    /// The rows that are plainly students'.
    plain: Vec<u32>,
    /// The columns in which most of those have a figure.
    marks: Vec<u32>,
    /// Whether some rows among them have marks and nothing to say whose.
    has_nameless: bool,
}

impl<'r> RowClassifier<'r> {
    pub(super) fn new(
        sheet: &'r Sheet,
        header: &'r Header,
        identity: &'r Identity,
        signs: Option<&'r Signs>,
        core: &[u32],
    ) -> Self {
        let is_named = |row: Row<'_>| {
            identity.has_id(row)
                || identity.is_anonymous()
                || (identity.ids.is_empty() || signs.is_some()) && identity.has_name(row)
        };
        let plain: Vec<_> = core.iter().copied().filter(|&row| is_named(sheet.row(row))).collect();
        let is_dense = |&column: &u32| {
            let sample = plain.iter().take(20);
            !identity.uses(column)
                && sample.clone().filter(|&&row| sheet.row(row).cell(column).amount().is_some()).count() * 2
                    >= sample.len()
        };
        let columns =
            signs.map_or_else(|| header.headings.iter().map(|it| it.column).collect(), |it| it.columns.clone());
        let marks = columns.into_iter().filter(is_dense).collect();
        let mut rows = Self { sheet, header, identity, signs, plain, marks, has_nameless: false };
        let is_nameless = |&number: &u32| {
            rows.is_inside(number) && rows.is_unlabelled(sheet.row(number)) && rows.has_neighbours(number)
        };
        rows.has_nameless = core.len() > rows.plain.len() && core.iter().any(is_nameless);
        rows
    }

    pub(super) fn students(&self) -> Vec<u32> {
        let titles_end = self.header.rows.last().copied().unwrap_or(0);
        // Above the first row with formulas, a student's may all have been typed over.
        let start = self.signs.map_or(self.header.end, |signs| titles_end.min(signs.filled[0].saturating_sub(3)));
        let rows = self.sheet.rows().skip_while(|row| row.number() <= start);
        let mut students: Vec<_> = rows.filter(|row| self.is_student(*row)).map(Row::number).collect();

        // What follows a row of highest, lowest or mean marks is more of such rows, whatever they are called.
        let first_summary = (students.len().saturating_sub(MAX_SUMMARIES)..students.len())
            .filter(|&at| students[at..].iter().all(|&row| !self.identity.has_own_id(self.sheet.row(row))))
            .find(|&at| {
                // One such row alone may be the best student's.
                let is_summary = |row: u32| self.summarises(row, &students[..at]);
                is_summary(students[at]) && (is_summary(students[at] + 1) || is_summary(students[at] - 1))
            });
        students.truncate(first_summary.unwrap_or(students.len()));
        students.truncate(students.len() - self.footers(&students));
        if let [others @ .., last] = &students[..]
            && self.holds_maxima(*last, others)
        {
            students.pop();
        }
        if let [first, others @ ..] = &students[..]
            && self.holds_maxima(*first, others)
        {
            students.remove(0);
        }
        students
    }

    /// How many of the last rows have just a word such as `Moda` to go by, where the class has full names.
    fn footers(&self, students: &[u32]) -> usize {
        let (identity, rows) = (self.identity, students.iter().rev().map(|&row| self.sheet.row(row)));
        let is_footer = |row: &Row<'_>| {
            let name = identity.name(*row);
            let has_formulas = self.signs.is_some_and(|signs| signs.with_formulas.contains(&row.number()));
            let is_label = name.split(' ').filter(|word| word.contains(char::is_alphabetic)).count() < 2
                || is_no_name(&fold(&name));
            is_label && !has_formulas && !identity.has_id(*row) && !identity.is_numbered(*row)
        };
        let footers = rows.clone().take(MAX_SUMMARIES).take_while(is_footer).count();
        let class = rows.skip(footers).take(20);
        let has_full_names = class.clone().filter(|row| !is_footer(row)).count() * 10 > class.count() * 9;
        if has_full_names && !identity.names.is_empty() { footers } else { 0 }
    }

    fn is_inside(&self, row: u32) -> bool {
        self.plain.first().zip(self.plain.last()).is_some_and(|(first, last)| (first + 1..*last).contains(&row))
    }

    fn has_neighbours(&self, row: u32) -> bool {
        [row - 1, row + 1].into_iter().all(|other| self.is_full(self.sheet.row(other)))
    }

    fn is_full(&self, row: Row<'_>) -> bool {
        !self.marks.is_empty()
            && self.marks.iter().filter(|&&column| row.cell(column).amount().is_some()).count() * 2 >= self.marks.len()
    }

    fn is_unlabelled(&self, row: Row<'_>) -> bool {
        !self.identity.has_id(row)
            && row.cells().next().is_some_and(|cell| cell.amount().is_some())
            && !self.identity.has_name(row)
    }

    fn is_student(&self, row: Row<'_>) -> bool {
        let (identity, number, is_inside) = (self.identity, row.number(), self.is_inside(row.number()));
        let has_formulas = self.signs.is_some_and(|signs| signs.with_formulas.contains(&number));
        let is_filled = || self.signs.is_some_and(|signs| signs.filled.binary_search(&number).is_ok());
        let has_marks = || {
            self.marks.iter().any(|&column| !row.cell(column).is_empty())
                || row.cells().filter(|it| !identity.uses(it.column())).count() > 1
        };
        let has_id = identity.has_own_id(row);
        let is_person = || has_formulas && has_id && identity.has_persons_name(row);
        let is_apart = self.signs.is_some_and(|signs| {
            !signs.table.contains(&number)
                || signs.summaries.contains(&number)
                || (!has_formulas && !identity.has_id(row) && is_team(&fold(&identity.name(row))))
                || (signs.referred.contains(&number) && !is_inside && !is_person())
        });

        let is_within = |rows: u32| {
            (number.saturating_sub(rows)..=number + rows)
                .any(|it| it != number && self.plain.binary_search(&it).is_ok())
        };
        let says_no_id = identity.ids.iter().any(|&column| NO_ID.contains(&row.cell(column).text()));
        let is_named = match () {
            () if says_no_id => self.is_full(row),
            () if has_id && self.signs.is_none() && has_marks() => true,
            () if has_id => {
                has_formulas
                    || (identity.has_usual_id(row, &self.plain)
                        && (is_inside || self.is_full(row) || self.signs.is_none()))
            }
            () if identity.has_name(row) => {
                has_formulas
                    || ((is_inside || self.plain.binary_search(&number).is_ok()) && has_marks())
                    || ((identity.has_persons_name(row) || number == 1) && self.is_full(row) && is_within(2))
            }
            // Numbered rows that wait for a student have only their number.
            () if identity.is_anonymous() || identity.has_id(row) => {
                is_filled()
                    || (has_marks() && !has_formulas && (is_inside || self.plain.binary_search(&number).is_ok()))
            }
            // Their name is in another column than their classmates' are.
            () if !self.is_unlabelled(row) => has_formulas && is_filled() && self.is_full(row) && is_within(1),
            () => {
                let is_usual = self.has_nameless || (identity.names.is_empty() && (is_filled() || !self.sums_up(row)));
                is_usual
                    && if has_formulas {
                        is_filled()
                    } else {
                        // Far from the formulas, figures are another table's.
                        let is_near = self.signs.is_none() || is_inside || is_within(1);
                        is_near && self.is_full(row) && self.is_full(self.sheet.row(number - 1))
                    }
            }
        };
        let is_deep = self.is_inside(number.saturating_sub(NEAR_AN_END)) && self.is_inside(number + NEAR_AN_END);
        let is_surely = is_deep && has_id && identity.ids_are_codes && row.cells().len() > 2;
        is_named
            && !is_apart
            && (is_inside || !self.holds_dates(row))
            && (is_surely
                || !(identity.is_label(row) || self.header.is_repeated_in(row) || group_title_in(row).is_some()))
    }

    /// Whether a row has deadlines under the marks.
    fn holds_dates(&self, row: Row<'_>) -> bool {
        let cells = self.signs.map_or(&self.marks, |signs| &signs.typed).iter().map(|&column| row.cell(column));
        let dates = cells.clone().filter(|cell| matches!(cell.value(), Value::Date(it) if it.year() > 1990)).count();
        dates > 1 && dates * 2 > cells.filter(|cell| !cell.is_empty()).count()
    }

    /// The largest share of a row's figures that one statistic of these students' marks gives.
    fn share_of_statistic(&self, row: Row<'_>, students: &[u32]) -> f64 {
        // Two students may both have top marks, or none.
        let is_twin = |&other: &u32| {
            self.marks.iter().all(|&column| self.sheet.row(other).cell(column).amount() == row.cell(column).amount())
        };
        if students.iter().any(is_twin) {
            return 0.0;
        }
        let mut given = [0; 7];
        for &column in &self.marks {
            let Some(own) = row.cell(column).amount() else { continue };
            let mut marks = Vec::from_iter(self.marks_in(column, students).map(Decimal::to_f64));
            marks.sort_by(f64::total_cmp);
            let [lowest, .., highest] = marks[..] else { continue };
            let (sum, count) = (marks.iter().sum::<f64>(), marks.len() as f64);
            let median = marks[marks.len() / 2].midpoint(marks[(marks.len() - 1) / 2]);
            let spread = (marks.iter().map(|it| (it - sum / count).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
            let statistics = [lowest, highest, sum / count, median, spread, sum, count];
            given.iter_mut().zip(statistics).for_each(|(given, it)| *given += u32::from(is_written_for(own, it)));
        }
        f64::from(given.into_iter().max().unwrap_or(0)) / self.marks.len() as f64
    }

    fn marks_in(&self, column: u32, students: &[u32]) -> impl Iterator<Item = Decimal> + Clone {
        budget::spend(students.len());
        students.iter().filter_map(move |&row| self.sheet.row(row).cell(column).amount())
    }

    /// Whether a row with nothing to say whose it is may be a statistic. A mean has more decimals than any mark.
    fn sums_up(&self, row: Row<'_>) -> bool {
        let is_finer = |&&column: &&u32| {
            let own = row.cell(column).amount();
            own.is_some_and(|own| self.marks_in(column, &self.plain).all(|mark| mark.places() < own.places()))
        };
        self.marks.iter().filter(is_finer).count() * 2 > self.marks.len()
            || self.share_of_statistic(row, &self.plain) > 0.5
    }

    /// Whether a row that has a name is one statistic of these students' marks in every column.
    fn summarises(&self, number: u32, students: &[u32]) -> bool {
        self.marks.len() > 3 && students.len() > 5 && self.share_of_statistic(self.sheet.row(number), students) == 1.0
    }

    /// Whether a row at an end of the table has no usual id, and no student passes it in any column.
    fn holds_maxima(&self, number: u32, students: &[u32]) -> bool {
        let row = self.sheet.row(number);
        let is_top = |&&column: &&u32| {
            students.iter().all(|&other| self.sheet.row(other).cell(column).amount() <= row.cell(column).amount())
        };
        let mut columns = self.signs.map_or(&self.marks, |signs| &signs.typed).clone();
        // A row with no name may give the maxima of only some columns.
        columns.retain(|&column| self.identity.has_name(row) || !row.cell(column).is_empty());
        let has_usual_id = self.identity.has_usual_id(row, students)
            || self.identity.has_persons_name(row)
                && (self.identity.name(row).split(' ').count() > 2
                    || self.identity.ids.first().is_some_and(|&id| filled(row, id).is_some()));
        !has_usual_id
            && columns.len() > 2
            && students.len() > 2
            && columns.iter().filter(is_top).count() * 10 >= columns.len() * 9
    }
}
