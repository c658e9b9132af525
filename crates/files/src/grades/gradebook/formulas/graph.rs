//! Which of a workbook's columns are computed from which.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use ventanilla_rules::budget;
use ventanilla_rules::formula::{Expr, Value};

use super::shapes::{Shape, Source, Survey, own_columns};
use super::tables::final_rows;
use crate::grades::gradebook::tops::may_be_mark;

/// Figures are judged on this many rows.
const SAMPLE: usize = 300;
/// What a grade is worked out from is looked for this many columns back.
const MAX_SOURCES: usize = 4;

/// A sheet and a column.
pub(crate) type Key = (usize, u32);

/// A column in which a good part of the rows have a formula over their own cells.
pub(crate) struct Computed<'s> {
    /// The commonest formula.
    shape: &'s Shape,
    rows: Vec<u32>,
    pub(crate) reads: Vec<Key>,
}

pub(crate) struct Graph<'s, 'a> {
    pub(crate) survey: &'s Survey<'a>,
    pub(crate) computed: BTreeMap<Key, Computed<'s>>,
    /// For each sheet, the rows that count.
    rows: Vec<Range<u32>>,
}

/// What the formulas that reach most marks say of a sheet's rows.
pub(crate) struct Signs {
    /// The columns that they compute or read, and those of them that are typed.
    pub(crate) columns: Vec<u32>,
    pub(crate) typed: Vec<u32>,
    /// The rows that have some of those formulas, and those of them that also have marks or a result.
    pub(crate) with_formulas: BTreeSet<u32>,
    pub(crate) filled: Vec<u32>,
    /// Rows among the marks that every formula refers to, which hold weights or maxima.
    pub(crate) referred: HashSet<u32>,
    /// Rows that sum up those above or below them.
    pub(crate) summaries: HashSet<u32>,
    pub(crate) table: Range<u32>,
}

impl Signs {
    /// Whether a row above or below the students' holds their weights or maxima.
    pub(crate) fn weighs(&self, row: u32) -> bool {
        self.referred.contains(&row) && !self.filled.contains(&row)
    }
}

impl<'s, 'a> Graph<'s, 'a> {
    pub(crate) fn new(survey: &'s Survey<'a>) -> Self {
        let mut computed = BTreeMap::new();
        let tables: Vec<_> = (0..survey.sizes.len()).map(|sheet| final_rows(survey, sheet)).collect();
        for (&(sheet, column), formulas) in &survey.columns {
            let mut rows = formulas.student_rows();
            rows.retain(|row| tables[sheet].contains(row));
            let Some(&(shape, _)) = formulas.ranked(rows.iter().copied()).first() else { continue };
            let in_table = survey.book.sheet(sheet).rows().filter(|row| tables[sheet].contains(&row.number()));
            let cells = in_table.map(|row| row.cell(column)).inspect(|_| budget::spend(1));
            let typed = cells.filter(|it| it.number().is_some() && !formulas.uses.contains_key(&it.row())).count();
            if rows.len() * 3 >= typed * 2 {
                let shape = &formulas.shapes[shape];
                computed.insert((sheet, column), Computed { shape, rows, reads: own_columns(shape) });
            }
        }
        Self { survey, computed, rows: tables }
    }

    pub(crate) fn in_sheet(&self, sheet: usize) -> impl Iterator<Item = (Key, &Computed<'s>)> + Clone {
        self.computed.range((sheet, 0)..(sheet + 1, 0)).map(|(key, column)| (*key, column))
    }

    /// Whether a sheet's formulas mostly run down its columns, as they do when its students are side by side.
    pub(crate) fn runs_down(&self, sheet: usize) -> bool {
        let along_rows: usize = self.in_sheet(sheet).map(|(_, column)| column.rows.len()).sum();
        along_rows * 2 < self.survey.book.table.sheets()[sheet].formula_cells().count()
    }

    /// A column, and all that it is computed from.
    pub(crate) fn reach(&self, start: Key) -> BTreeSet<Key> {
        let (mut reached, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(key) = open.pop() {
            budget::spend(2);
            if reached.insert(key) {
                open.extend(self.computed.get(&key).into_iter().flat_map(|it| &it.reads));
            }
        }
        reached
    }

    /// The computed columns of a sheet that could hold the class's grades: not words, a flag, a rank, a distance from
    /// the mean, the band of another grade, or a formula that only a few have.
    pub(crate) fn grades(&self, sheet: usize, title: impl Fn(u32) -> u8) -> Vec<Key> {
        let may_be_grade = |(key, it): &(Key, &Computed<'_>)| self.has_figures(*key, it) || self.is_spoilt(*key, it);
        let mut grades: Vec<_> = self.in_sheet(sheet).filter(may_be_grade).map(|(key, _)| key).collect();
        let filled = |key: &Key| {
            let values = self.values(*key, &self.computed[key].rows);
            values
                .filter(|value| {
                    !matches!(value, Value::Blank) && *value != 0.into() && *value != Value::Text("".into())
                })
                .count()
        };
        let most = grades.iter().map(filled).max().unwrap_or(0);
        grades.retain(|key| filled(key) * 2 >= most);
        let all = grades.clone();
        grades.retain(|&key| {
            let is_direct = |source: Key| self.computed[&key].reads == [source];
            let keeps_to = |&it: &Key| self.carries_on(it, key, !is_direct(it) || title(key.1) >= title(it.1));
            let sources = std::iter::successors(self.only_source(key), |&it| self.only_source(it));
            let sources = Vec::from_iter(sources.take(MAX_SOURCES).filter(|it| all.contains(it)));
            sources.iter().filter(|it| is_direct(**it)).chain(sources.last()).all(keeps_to)
        });
        grades
    }

    /// The computed column that accounts for all that another reads, as a curved grade does for its gain over the raw one.
    fn only_source(&self, key: Key) -> Option<Key> {
        let reads = &self.computed.get(&key)?.reads;
        let reaches_all = |source: &Key| {
            let reach = self.reach(*source);
            reads.iter().all(|it| reach.contains(it))
        };
        match reads[..] {
            [only] => Some(only),
            [_, _] if reads.iter().all(|it| self.computed.contains_key(it)) => reads.iter().copied().find(reaches_all),
            _ => None,
        }
    }

    pub(crate) fn signs(&self, sheet: usize) -> Option<Signs> {
        let most = self.in_sheet(sheet).map(|(_, column)| column.rows.len()).max()?;
        let mut worth = BTreeMap::new();
        let mut marks = |key: Key| -> f64 {
            let typed = self.reach(key).into_iter().filter(|it| !self.computed.contains_key(it));
            typed.map(|it| *worth.entry(it).or_insert_with(|| self.worth(it))).sum()
        };
        let mut columns = self.grades(sheet, |_| 0);
        columns.retain(|key| self.computed[key].rows.len() * 20 >= most);
        let (widest, _) =
            columns.into_iter().rev().map(|key| (key, marks(key))).max_by(|one, other| one.1.total_cmp(&other.1))?;

        let reached: Vec<_> = self.reach(widest).into_iter().filter(|key| key.0 == sheet).collect();
        let columns: Vec<_> = reached.iter().map(|key| key.1).collect();
        let typed: Vec<_> = reached.iter().filter(|key| !self.computed.contains_key(key)).map(|key| key.1).collect();
        // A column of marks may have formulas further down, as in a count of each grade.
        let is_beside =
            |it: &&Computed<'_>| it.rows.iter().any(|row| self.computed[&widest].rows.binary_search(row).is_ok());
        let steps: Vec<_> = reached.iter().filter_map(|key| self.computed.get(key)).filter(is_beside).collect();
        let referred = steps.iter().flat_map(|step| step.shape.references()).filter_map(|source| match source {
            Source::Fixed(it) if it.sheet == sheet && it.first.row == it.last.row => {
                columns.iter().any(|column| (it.first.column..=it.last.column).contains(column)).then_some(it.first.row)
            }
            _ => None,
        });
        let (referred, summaries) = (referred.collect(), self.survey.summary_rows(sheet, &columns));
        let rows = steps.iter().flat_map(|step| &step.rows).copied();
        let with_formulas: BTreeSet<_> = rows.filter(|row| !summaries.contains(row)).collect();
        let is_filled = |number: &u32| {
            let row = self.survey.book.sheet(sheet).row(*number);
            typed.iter().any(|&column| !row.cell(column).is_empty())
                || row.cell(widest.1).number().is_some_and(|it| it.units() != 0)
        };
        let filled: Vec<_> = with_formulas.iter().copied().filter(is_filled).collect();
        let table = self.rows[sheet].clone();
        (!filled.is_empty()).then_some(Signs { columns, typed, with_formulas, filled, referred, summaries, table })
    }

    fn values(&self, (sheet, column): Key, rows: &[u32]) -> impl Iterator<Item = Value> {
        rows.iter().take(SAMPLE).map(move |&row| self.survey.book.value((sheet, row, column)))
    }

    /// Whether a column's formulas mostly give errors, or figures as text.
    fn is_spoilt(&self, (sheet, column): Key, computed: &Computed<'_>) -> bool {
        let is_spoilt = |&&row: &&u32| match self.survey.book.value((sheet, row, column)) {
            Value::Text(_) => self.survey.book.cell((sheet, row, column)).number().is_some(),
            value => matches!(value, Value::Error(_)),
        };
        computed.rows.iter().filter(is_spoilt).count() * 2 > computed.rows.len()
    }

    /// How much a typed column looks like marks. Attendance has two small values, or none that are numbers.
    pub(crate) fn worth(&self, (sheet, column): Key) -> f64 {
        budget::spend(SAMPLE);
        let cells = self.survey.book.sheet(sheet).rows().take(SAMPLE).map(|row| row.cell(column));
        let numbers: Vec<_> = cells.clone().filter_map(|cell| cell.amount()).collect();
        let sums_up = |shape: &&Shape| {
            shape.references().iter().any(|it| matches!(it, Source::Fixed(area) if area.first.row < area.last.row))
        };
        let formulas = self.survey.columns.get(&(sheet, column));
        let summaries = formulas
            .map_or(0, |it| it.uses.values().take(SAMPLE).map(|own| &it.shapes[own.shape]).filter(sums_up).count());
        let mut distinct = Vec::new();
        numbers.iter().for_each(|it| distinct.extend((distinct.len() < 3 && !distinct.contains(it)).then_some(*it)));
        match distinct.len() {
            _ if summaries * 2 > numbers.len() && summaries > 2 => 0.0,
            _ if !numbers.iter().copied().all(may_be_mark) => 0.0,
            // No sign for attendance is a B.
            0 if cells.filter(|cell| ["B", "B+", "B-"].contains(&cell.text())).count() > 1 => 1.0,
            0 => 0.02,
            1 if numbers.len() > 4 => 0.2,
            2 if numbers.len() > 4 && numbers.iter().all(|number| *number <= 2.into()) => 0.2,
            _ => 1.0,
        }
    }

    fn has_figures(&self, key: Key, column: &Computed<'_>) -> bool {
        let values: Vec<_> = self.values(key, &column.rows).collect();
        let words = values.iter().filter(|it| matches!(it, Value::Text(text) if !text.trim().is_empty())).count();
        let numbers: Vec<_> = values.iter().filter_map(|value| Some(value.as_number()?.to_f64())).collect();
        let distinct = numbers.iter().map(|number| number.to_bits()).collect::<HashSet<_>>().len();
        !matches!(column.shape, Expr::Call(name, _) if ["RANK", "STDEV", "VAR", "MATCH"].iter().any(|it| name.contains(it)))
            && numbers.len() > words / 3
            && (distinct > 2 || numbers.len() <= 4 || numbers.iter().any(|number| *number > 1.0))
            && numbers.iter().filter(|number| **number < 0.0).count() * 4 <= numbers.len()
    }

    /// Whether a column that reads only `source` is still the grade: rounded, capped or rescaled. One that puts it in
    /// bands, as grade points do, is only if its title `says_as_much`.
    fn carries_on(&self, source: Key, key: Key, says_as_much: bool) -> bool {
        let rows = &self.computed[&key].rows;
        let figure = |value: Value| {
            value.as_number().map(|it| it.to_f64()).or_else(|| match &value {
                Value::Text(text) => text.trim().replace(',', ".").parse().ok(),
                _ => None,
            })
        };
        let pairs = self.values(source, rows).map(figure).zip(self.values(key, rows).map(figure));
        let pairs: Vec<_> = pairs.filter_map(|(before, after)| before.zip(after)).collect();
        let top = pairs.iter().map(|pair| pair.0).fold(0.0, f64::max);
        let near = pairs.iter().filter(|(before, after)| (before - after).abs() <= top * 0.15).count();
        let different = |of: fn(&(f64, f64)) -> f64| HashSet::<u64>::from_iter(pairs.iter().map(|it| of(it).to_bits()));
        let is_banded = || different(|pair| pair.1).len() * 4 < different(|pair| pair.0).len();
        near * 2 > pairs.len()
            || if says_as_much { correlation(&pairs) > 0.6 } else { correlation(&pairs) > 0.985 && !is_banded() }
    }
}

pub(crate) fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean = |of: &dyn Fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let (x, y) = (mean(&|pair| pair.0), mean(&|pair| pair.1));
    let spread = mean(&|pair| (pair.0 - x).powi(2)) * mean(&|pair| (pair.1 - y).powi(2));
    mean(&|pair| (pair.0 - x) * (pair.1 - y)) / spread.sqrt()
}
