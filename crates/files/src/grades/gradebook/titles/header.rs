//! Finding a sheet's header: under any titles, in one row or two, and with whatever rows of maxima or dates follow it.

use std::cmp::Reverse;
use std::collections::HashMap;

use ventanilla_rules::Decimal;
use ventanilla_sheets::table::{Cell, HEADER_SEARCH_ROWS, Row, Sheet, Value};
use ventanilla_sheets::written::{GROUPS, IDS, fold};

use super::heading::{Form, Heading};
use super::labels::{MAXIMA, labels_other_row};
use super::platforms;
use super::vocabulary::{NAMES, REPORTED, finality, is_name, rank, stem};

/// Columns further right are not looked at, and a sheet that has any is refused.
pub(crate) const MAX_COLUMNS: u32 = 1500;

/// The titles are among this many rows above the first student.
const NEAR_ROWS: usize = 8;

/// With this many known titles, the students' among them, no row further down is considered.
const SURELY_A_HEADER: usize = 6;

#[derive(Clone)]
pub(crate) struct Header {
    pub(crate) headings: Vec<Heading>,
    /// The rows of titles, for telling when they are repeated further down.
    pub(crate) rows: Vec<u32>,
    /// The last row before the students.
    pub(crate) end: u32,
    /// In Canvas, `N/A` is an item that the student was never set. Anywhere else it could mean anything.
    pub(crate) is_canvas: bool,
}

impl Header {
    /// Takes the row that names the students' column, or else the row with the most known titles. Failing that, it
    /// takes a row of several titles with numbers below, so that a person can be asked what they are.
    pub(crate) fn find(sheet: &Sheet) -> Option<Self> {
        let score = |row: Row<'_>| {
            let titles =
                row.cells().take(MAX_COLUMNS as usize).filter(|cell| cell.text().contains(char::is_alphabetic));
            let titles: Vec<_> = titles.map(|cell| Heading::new(0, 0, cell.text(), None)).collect();
            let is_numbered =
                |it: &Heading| stem(&it.title).is_some_and(|stem| !stem.is_empty()) && it.title.len() < 24;
            let is_known =
                |it: &&Heading| heads_people(it) || finality(it) > 0 || GROUPS.contains(&&*it.name) || is_numbered(it);
            let known = titles.iter().filter(is_known).count();
            let heads_numbers = titles.len() > 1 && titles.len() == row.cells().len() && has_numbers_below(row);
            let names_students = titles.iter().any(heads_people) && row.cells().len() > 1;
            let known = if names_students || titles.len() * 10 >= row.cells().len() * 9 { known } else { 0 };
            // `Curso: Cálculo` and `Semestre: 2` are known words too, but far fewer than the table's columns.
            let is_wide = || {
                (1..=NEAR_ROWS as u32).all(|down| sheet.row(row.number() + down).cells().len() <= row.cells().len() * 2)
            };
            let may_be_header = names_students || known > 1 && is_wide() || heads_numbers;
            may_be_header.then_some((names_students, known, Reverse(row.number())))
        };
        let mut best = None;
        for row in sheet.rows().take(HEADER_SEARCH_ROWS) {
            best = best.max(score(row));
            if let Some((true, SURELY_A_HEADER.., _)) = best {
                break;
            }
        }
        let (.., Reverse(number)) = best?;

        let (main, below) = (sheet.row(number), sheet.row(number + 1));
        let is_student = |column| heads_people(&Heading::new(0, 0, main.cell(column).text(), None));
        let student_columns: Vec<_> = main.cells().map(|cell| cell.column()).filter(|&it| is_student(it)).collect();
        let names_nobody =
            |row: Row<'_>| !student_columns.is_empty() && student_columns.iter().all(|&it| row.cell(it).is_empty());
        let fills_gaps = below.cells().filter(|cell| main.cell(cell.column()).is_empty()).count() > 1;
        let mut header = if names_nobody(below) && fills_gaps {
            Self::of_rows(main, below, true)
        } else {
            Self::of_rows(sheet.row(number - 1), main, false)
        };
        header.read_preamble(sheet, &student_columns, names_nobody);
        Some(header.finished(sheet))
    }

    /// Takes the row with the most titles among the last few above the first student, whatever they say.
    pub(crate) fn above(sheet: &Sheet, first_student: u32) -> Self {
        let titles = |row: &Row<'_>| {
            row.cells().filter(|cell| matches!(cell.value(), Value::Text(_)) && cell.number().is_none()).count()
        };
        let before = sheet.rows().rev().skip_while(|row| row.number() >= first_student).take(NEAR_ROWS);
        // The very first student's grade may have been typed over.
        let before = before.filter(|row| row.number() > 1 || first_student > 2 || !is_like_next(*row));
        // A row of numbered titles has few words, but more cells than a row of weights.
        let main = before
            .map(|row| (titles(&row) * 2 + if titles(&row) > 0 { row.cells().len() } else { 0 }, row.number()))
            .max();
        let main = sheet.row(main.filter(|(score, _)| *score > 0).map_or(0, |(_, number)| number));
        let below = sheet.row(main.number() + 1);
        let fills_gaps = below.cells().filter(|cell| main.cell(cell.column()).is_empty()).count() > 1;
        let mut header = if fills_gaps && main.number() > 0 && below.number() < first_student {
            Self::of_rows(main, below, true)
        } else {
            Self::of_rows(sheet.row(main.number().saturating_sub(1)), main, false)
        };
        header.read_preamble(sheet, &[], |_| false);
        header.end = first_student - 1;
        header.finished(sheet)
    }

    /// For a sheet in which no title is known: above the first of three rows that have several figures.
    pub(crate) fn over_figures(sheet: &Sheet) -> Option<Self> {
        let has_figures = |row: Row<'_>| row.cells().filter(|cell| cell.number().is_some()).count() > 1;
        let starts_body =
            |row: &Row<'_>| (0..3).all(|down| has_figures(sheet.row(row.number() + down))) && !is_titles(*row);
        let top = sheet.rows().next().filter(|_| sheet.rows().len() > 1)?;
        let has_id = top.cells().next()?.number().is_some_and(|id| id >= 10_000.into());
        if has_figures(top) && (has_id || is_like_next(top)) {
            return Some(Self::above(sheet, top.number()));
        }
        sheet.rows().skip(1).take(HEADER_SEARCH_ROWS).find(starts_body).map(|row| Self::above(sheet, row.number()))
    }

    /// Whether some title is one for an id or a name.
    pub(crate) fn names_people(&self) -> bool {
        self.headings.iter().any(|heading| may_head_people(&heading.name))
    }

    /// Each group's titles may differ, but not that of the students' column.
    pub(crate) fn is_repeated_in(&self, row: Row<'_>) -> bool {
        let is_like = |&titles: &u32| {
            let is_same = |cell: &Cell<'_>| row.sheet().row(titles).cell(cell.column()).text() == cell.text();
            row.cells().all(|cell| is_same(&cell))
                || row.cells().take(4).filter(is_same).any(|cell| is_for_people(&fold(cell.text())))
        };
        self.rows.iter().any(is_like)
    }

    /// The column in which the titles start again, from the students' own.
    pub(crate) fn second_table(&self) -> Option<u32> {
        let first = self.headings.iter().position(heads_people)?;
        let names =
            |at: usize| self.headings.get(at..at + 3).map(|it| Vec::from_iter(it.iter().map(|heading| &heading.name)));
        (first + 3..self.headings.len())
            .find(|&at| names(at).is_some() && names(at) == names(first))
            .map(|at| at as u32 + 1)
    }

    pub(crate) fn is_in_second_table(&self, column: u32) -> bool {
        self.second_table().is_some_and(|start| column >= start)
    }

    fn finished(mut self, sheet: &Sheet) -> Self {
        for heading in &mut self.headings {
            // In `up to 2,300`, the sheet's other numbers say what the comma is.
            let max = heading.max.filter(|max| max.places() == 3);
            let written = max.and_then(|max| {
                [",", "."]
                    .map(|mark| max.to_string().replace('.', mark))
                    .into_iter()
                    .find(|it| heading.label.contains(it))
            });
            heading.max = max.zip(written).map(|(max, written)| sheet.regrouped(&written, max)).or(heading.max);
            *heading = std::mem::take(heading).lettered();
        }
        platforms::adapt(&mut self, sheet);
        self.tell_labels_apart();
        self
    }

    /// Unless `upper` is `surely` part of the header, it may be just a title.
    fn of_rows(upper: Row<'_>, lower: Row<'_>, surely: bool) -> Self {
        let sheet = lower.sheet();
        let is_band = surely || upper.cells().len() > 1;
        let merges: Vec<_> =
            sheet.merges().iter().filter(|it| (it.first_row..=it.last_row).contains(&upper.number())).collect();
        let width = sheet.rows().map(Row::width).max().unwrap_or(0).min(MAX_COLUMNS);
        let mut carried = None;
        let heading = |column| {
            let (above, own) = (upper.cell(column).text(), lower.cell(column).text());
            if own.is_empty() {
                carried = None;
                let row = if is_band && !above.is_empty() { upper } else { lower };
                return Heading::new(row.number(), column, row.cell(column).text(), None);
            }
            let starts_band = is_band && carried != Some(above);
            // A text file keeps no merged cells, so there a title reaches as far as the next.
            if !above.is_empty() {
                carried = Some(above);
            } else if !merges.is_empty() && !merges.iter().any(|merge| merge.contains(upper.number(), column)) {
                carried = None;
            }
            let heading = Heading::new(lower.number(), column, own, carried.filter(|_| is_band));
            let both = Some(fold(&format!("{above} {own}"))).filter(|it| starts_band && rank(REPORTED, it).is_some());
            Heading { words: both.unwrap_or(heading.words), ..heading }
        };
        let rows = [upper.number(), lower.number()].into_iter().skip(usize::from(!is_band)).collect();
        Self { headings: (1..=width).map(heading).collect(), rows, end: lower.number(), is_canvas: false }
    }

    /// Passes the rows between the titles and the first student, and takes the maxima from among them.
    fn read_preamble(&mut self, sheet: &Sheet, student_columns: &[u32], names_nobody: impl Fn(Row<'_>) -> bool) {
        let titles_end = self.end;
        for row in sheet.rows().skip_while(|row| row.number() <= titles_end) {
            // "Máximo" may be the start of a name that goes on in the next column.
            let parts = row.cells().enumerate().filter(|(at, it)| *at == 0 || student_columns.contains(&it.column()));
            let label = parts.map(|(_, cell)| cell.text()).collect::<Vec<_>>().join(" ");
            let is_remark = names_nobody(row) && row.cells().all(|cell| cell.number().is_none());
            if MAXIMA.contains(&fold(&label).as_str()) {
                for heading in &mut self.headings {
                    let cell = row.cell(heading.column);
                    if cell.text().starts_with('(') {
                        heading.form = Form::ReadOnly;
                    }
                    heading.max = cell.figure().or(heading.max);
                }
            } else if labels_other_row(&label) {
                self.read_weights(row);
            } else if !is_remark {
                return;
            }
            self.end = row.number();
        }
    }

    /// Takes a row's percentages for its columns' weights, if they add up.
    fn read_weights(&mut self, row: Row<'_>) {
        let share = |it: &Heading| weight(row.cell(it.column));
        if (self.headings.iter().filter_map(share).map(Decimal::to_f64).sum::<f64>() - 100.0).abs() < 0.1 {
            self.headings.iter_mut().for_each(|it| it.share = it.share.or(share(it)));
        }
    }

    fn tell_labels_apart(&mut self) {
        let mut uses = HashMap::<String, usize>::new();
        self.headings.iter().for_each(|heading| *uses.entry(heading.label.clone()).or_default() += 1);
        for heading in self.headings.iter_mut().filter(|it| it.label.is_empty() || uses[&it.label] > 1) {
            heading.label = format!("{} [{}]", heading.label, heading.letter()).trim_start().to_owned();
        }
    }
}

/// The percentage in a cell of a row of weights, written as `30%` or as `0.3`.
pub(crate) fn weight(cell: Cell<'_>) -> Option<Decimal> {
    let of_one = || cell.number().filter(|it| *it < 1.into()).and_then(|it| it.scaled(4));
    cell.percentage().or_else(|| Some(Decimal::new(of_one()?, 2))).filter(|it| *it < 100.into())
}

fn heads_people(heading: &Heading) -> bool {
    is_for_people(&heading.name)
}

fn is_for_people(name: &str) -> bool {
    NAMES.contains(&name) || rank(IDS, name).is_some()
}

fn may_head_people(name: &str) -> bool {
    is_name(name) || is_for_people(name)
}

fn is_titles(row: Row<'_>) -> bool {
    row.cells().next().is_some_and(|cell| may_head_people(&fold(cell.text())))
}

/// With no titles at all, the first row is like the second, and its figures do not count the columns.
fn is_like_next(top: Row<'_>) -> bool {
    let Some(next) = top.sheet().rows().find(|row| row.number() > top.number()) else { return false };
    let figures: Vec<_> = top.cells().filter_map(|cell| cell.number()).collect();
    let is_alike = |cell: Cell<'_>| {
        cell.number().is_some() == next.cell(cell.column()).number().is_some() || next.cell(cell.column()).is_empty()
    };
    let start = |row: Row<'_>| row.cells().next().map(|cell| cell.column());
    start(top) == start(next)
        && top.cells().all(is_alike)
        && !is_titles(top)
        && !(figures.is_sorted() && figures.first() == Some(&1.into()))
}

fn has_numbers_below(row: Row<'_>) -> bool {
    row.sheet().row(row.number() + 1).cells().filter(|cell| cell.number().is_some()).count() > 1
}
