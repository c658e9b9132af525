//! Which of a sheet's computed columns is the final grade: the one at the end of the chain that reaches most marks.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use ventanilla_rules::formula::{Expr, Value};

use super::shapes::{Shape, Source, Survey, own_columns};
use super::tables::final_rows;
use crate::grades::gradebook::header::Header;
use crate::grades::gradebook::vocabulary::finality;

/// Figures are judged on this many rows.
const SAMPLE: usize = 300;

/// A sheet and a column.
type Key = (usize, u32);

/// A column in which a good part of the rows have a formula over their own cells.
pub(super) struct Computed<'s> {
    /// The commonest formula.
    pub(super) shape: &'s Shape,
    pub(super) rows: Vec<u32>,
    pub(super) reads: Vec<Key>,
}

pub(super) struct Graph<'s, 'a> {
    survey: &'s Survey<'a>,
    pub(super) computed: BTreeMap<Key, Computed<'s>>,
    /// For each sheet, the rows that count.
    pub(super) rows: Vec<Range<u32>>,
}

impl<'s, 'a> Graph<'s, 'a> {
    pub(super) fn new(survey: &'s Survey<'a>) -> Self {
        let mut computed = BTreeMap::new();
        let tables: Vec<_> = (0..survey.sizes.len()).map(|sheet| final_rows(survey, sheet)).collect();
        for (&(sheet, column), formulas) in &survey.columns {
            let mut rows = formulas.student_rows();
            rows.retain(|row| tables[sheet].contains(row));
            let Some(&(shape, _)) = formulas.ranked(rows.iter().copied()).first() else { continue };
            let cells = survey
                .book
                .sheet(sheet)
                .rows()
                .filter(|row| tables[sheet].contains(&row.number()))
                .map(|row| row.cell(column));
            let typed = cells.filter(|it| it.number().is_some() && !formulas.uses.contains_key(&it.row())).count();
            if rows.len() * 3 >= typed * 2 {
                let shape = &formulas.shapes[shape];
                computed.insert((sheet, column), Computed { shape, rows, reads: own_columns(shape) });
            }
        }
        Self { survey, computed, rows: tables }
    }

    /// A column, and all that it is computed from.
    pub(super) fn reach(&self, start: Key) -> BTreeSet<Key> {
        let (mut reached, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(key) = open.pop() {
            if reached.insert(key) {
                open.extend(self.computed.get(&key).into_iter().flat_map(|it| &it.reads));
            }
        }
        reached
    }

    /// The final grade's column in a sheet, if its formulas have one.
    pub(super) fn final_grade(&self, sheet: usize) -> Option<u32> {
        let in_sheet = || self.computed.iter().filter(move |((own, _), _)| *own == sheet);
        let mut grades: Vec<_> =
            in_sheet().filter(|(key, it)| self.may_be_grade(**key, it)).map(|(key, _)| *key).collect();
        // A formula that only a few have, as for a second exam, is not the class's grade.
        let with_numbers = |key: &Key| {
            self.figures(*key, &self.computed[key].rows).into_iter().flatten().filter(|it| *it != 0.0).count()
        };
        let most = grades.iter().map(with_numbers).max()?;
        grades.retain(|key| with_numbers(key) * 2 >= most);
        let first_row = grades.iter().filter_map(|key| self.computed[key].rows.first()).min()?;
        let header = Header::above(self.survey.book.sheet(sheet), *first_row);
        let title = |key: Key| header.headings.get(key.1 as usize - 1).map_or(0, finality);
        let all = grades.clone();
        grades.retain(|&key| match self.computed[&key].reads[..] {
            [only] if all.contains(&only) => self.carries_on(only, key, title(key) >= title(only)),
            _ => true,
        });

        let mut worth = BTreeMap::new();
        let mut marks = |key: Key| -> f64 {
            let typed = self.reach(key).into_iter().filter(|it| !self.computed.contains_key(it));
            typed.map(|it| *worth.entry(it).or_insert_with(|| self.worth(it))).sum()
        };
        let reached: Vec<_> = grades.iter().map(|&key| marks(key)).collect();
        let most = reached.iter().copied().fold(0.0, f64::max);
        let score = |(&key, reached): (&Key, &f64)| {
            let readers = || in_sheet().filter(move |(_, it)| it.reads.contains(&key));
            let is_last = readers().all(|(reader, _)| !grades.contains(reader));
            let has_outcome = readers().any(|(reader, _)| !all.contains(reader));
            let structure =
                4.0 * reached / most + 3.0 * f64::from(u8::from(is_last)) + 0.5 * f64::from(u8::from(has_outcome));
            (structure + [0.0, 1.0, 2.5][usize::from(title(key))], key.1)
        };
        let scored = grades.iter().zip(&reached).filter(|(_, reached)| **reached >= 1.0).map(score);
        let (_, best) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
        // Otherwise a subtotal would be audited in its place, and found right.
        let spoilt = in_sheet().rfind(|(key, it)| title(**key) == 2 && self.is_spoilt(**key, it));
        Some(spoilt.filter(|_| title((sheet, best)) < 2).map_or(best, |(key, _)| key.1))
    }

    /// Whether a column's formulas mostly give errors, or figures as text.
    fn is_spoilt(&self, (sheet, column): Key, computed: &Computed<'_>) -> bool {
        let is_spoilt = |&&row: &&u32| match self.survey.book.value((sheet, row, column)) {
            Value::Text(_) => self.survey.book.cell((sheet, row, column)).number().is_some(),
            value => matches!(value, Value::Error(_)),
        };
        computed.rows.iter().filter(is_spoilt).count() * 2 > computed.rows.len()
    }

    fn figures(&self, (sheet, column): Key, rows: &[u32]) -> Vec<Option<f64>> {
        let figure = |&row: &u32| self.survey.book.value((sheet, row, column)).as_number().map(|it| it.to_f64());
        rows.iter().take(SAMPLE).map(figure).collect()
    }

    /// How much a typed column looks like marks. Attendance has two values or none that are numbers.
    fn worth(&self, (sheet, column): Key) -> f64 {
        let cells = self.survey.book.sheet(sheet).rows().take(SAMPLE).map(|row| row.cell(column));
        let numbers: Vec<_> = cells.filter_map(|cell| cell.number().or_else(|| cell.percentage())).collect();
        let sums_up = |shape: &&Shape| {
            shape.references().iter().any(|it| matches!(it, Source::Fixed(area) if area.first.row < area.last.row))
        };
        let summaries = self
            .survey
            .columns
            .get(&(sheet, column))
            .map_or(0, |it| it.uses.values().map(|own| &it.shapes[own.shape]).filter(sums_up).count());
        match BTreeSet::from_iter(&numbers).len() {
            _ if summaries * 2 > numbers.len() && summaries > 2 => 0.0,
            _ if numbers.iter().any(|number| *number > 100_000.into()) => 0.0,
            0 => 0.02,
            1 | 2 if numbers.len() > 4 => 0.2,
            _ => 1.0,
        }
    }

    /// Not words, a flag, a rank or a distance from the mean.
    fn may_be_grade(&self, key: Key, column: &Computed<'_>) -> bool {
        let value = |&row: &u32| self.survey.book.value((key.0, row, key.1));
        let words = column
            .rows
            .iter()
            .take(SAMPLE)
            .map(value)
            .filter(|it| matches!(it, Value::Text(text) if !text.trim().is_empty()));
        let numbers: Vec<_> = self.figures(key, &column.rows).into_iter().flatten().collect();
        let distinct = numbers.iter().map(|number| number.to_bits()).collect::<HashSet<_>>().len();
        let mut is_rank = false;
        column.shape.walk(&mut |part| is_rank |= matches!(part, Expr::Call(name, _) if name.contains("RANK")));
        !is_rank
            && numbers.len() > words.count() / 2
            && (distinct > 2 || numbers.len() <= 4 || numbers.iter().any(|number| *number > 1.0))
            && numbers.iter().filter(|number| **number < 0.0).count() * 4 <= numbers.len()
    }

    /// Whether a column that reads only `source` is still the grade: rounded, capped or rescaled. One that puts it in
    /// bands, as grade points do, is only if its title `says_as_much`.
    fn carries_on(&self, source: Key, key: Key, says_as_much: bool) -> bool {
        let rows = &self.computed[&key].rows;
        let pairs = self.figures(source, rows).into_iter().zip(self.figures(key, rows));
        let pairs: Vec<_> = pairs.filter_map(|(before, after)| before.zip(after)).collect();
        let top = pairs.iter().map(|pair| pair.0).fold(0.0, f64::max);
        let near = pairs.iter().filter(|(before, after)| (before - after).abs() <= top * 0.15).count();
        near * 2 > pairs.len() || correlation(&pairs) > if says_as_much { 0.6 } else { 0.985 }
    }
}

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean = |of: &dyn Fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let (x, y) = (mean(&|pair| pair.0), mean(&|pair| pair.1));
    let spread = mean(&|pair| (pair.0 - x).powi(2)) * mean(&|pair| (pair.1 - y).powi(2));
    mean(&|pair| (pair.0 - x) * (pair.1 - y)) / spread.sqrt()
}
