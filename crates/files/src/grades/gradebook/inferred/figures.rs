//! A sheet without formulas as columns of figures, and how well a simple method reproduces its final grades.
//!
//! Floats only choose a method here. The audit then applies it exactly.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Rounding;

use crate::grades::gradebook::heading::{Form, Heading};
use crate::grades::gradebook::outline::Outline;
use crate::grades::gradebook::scales::top_of;
use crate::grades::gradebook::vocabulary::{BLANKS, BOOKKEEPING, EXCUSED};
use crate::table::{Cell, Sheet, fold};

/// No mark is this high. Times and telephones are.
const HIGHEST_MARK: i64 = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Number(f64),
    Blank,
    Excused,
    Word,
}

pub(in crate::grades) struct FigureColumn {
    pub(in crate::grades) heading: Heading,
    /// One for each student.
    pub(super) figures: Vec<Figure>,
    pub(in crate::grades) numbers: Vec<Decimal>,
    /// The words in it, each once.
    pub(super) words: Vec<String>,
}

impl FigureColumn {
    /// The columns that hold mostly numbers, and say nothing of who the student is.
    pub(in crate::grades) fn all(sheet: &Sheet, outline: &Outline) -> Vec<Self> {
        let may_count = |it: &&Heading| {
            !outline.identity.uses(it.column)
                && !matches!(it.form, Form::MaxPoints | Form::Remark)
                && !BOOKKEEPING.contains(&it.name.as_str())
        };
        outline
            .header
            .headings
            .iter()
            .filter(may_count)
            .filter_map(|heading| Self::new(sheet, outline, heading))
            .collect()
    }

    fn new(sheet: &Sheet, outline: &Outline, heading: &Heading) -> Option<Self> {
        let mut column = Self { heading: heading.clone(), figures: Vec::new(), numbers: Vec::new(), words: Vec::new() };
        for &row in &outline.students {
            let figure = column.figure(sheet.row(row).cell(heading.column));
            column.figures.push(figure);
        }
        let words = column.figures.iter().filter(|figure| **figure == Figure::Word).count();
        let is_stray = heading.title.is_empty() && column.numbers.len() * 2 < column.figures.len();
        let highest = column.numbers.iter().max()?;
        (column.numbers.len() > words && *highest < HIGHEST_MARK.into() && !is_stray).then_some(column)
    }

    fn figure(&mut self, cell: Cell<'_>) -> Figure {
        match cell.figure().or_else(|| cell.percentage()) {
            Some(number) => {
                self.numbers.push(number);
                Figure::Number(number.to_f64())
            }
            None if BLANKS.contains(&cell.text()) => Figure::Blank,
            None if EXCUSED.contains(&fold(cell.text()).as_str()) => Figure::Excused,
            None => {
                let is_new = self.words.len() < 20
                    && cell.text().len() <= 40
                    && self.words.iter().all(|word| word != cell.text());
                self.words.extend(is_new.then(|| cell.text().to_owned()));
                Figure::Word
            }
        }
    }

    pub(super) fn number(&self, student: usize) -> Option<f64> {
        if let Figure::Number(number) = self.figures[student] { Some(number) } else { None }
    }

    /// Whether most students have nothing in it, as with a bonus or a make-up.
    pub(super) fn is_sparse(&self) -> bool {
        self.numbers.len() * 2 < self.figures.len()
    }
}

/// Columns that are averaged, and what their average is multiplied by.
#[derive(Clone, PartialEq)]
pub(super) struct Term {
    /// Positions among the marks.
    pub(super) columns: Vec<usize>,
    pub(super) weight: f64,
    pub(super) drop: usize,
    pub(super) drop_highest: usize,
    pub(super) pooled: bool,
}

impl Term {
    pub(super) fn new(columns: Vec<usize>, weight: f64) -> Self {
        Self { columns, weight, drop: 0, drop_highest: 0, pooled: false }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Candidate {
    pub(super) terms: Vec<Term>,
    /// Whether each mark counts as a share of the maximum that the sheet states for it.
    pub(super) by_maxima: bool,
    pub(super) skips_blanks: bool,
    /// How many figures were chosen to make it fit.
    pub(super) unknowns: usize,
}

impl Candidate {
    pub(super) fn new(terms: Vec<Term>, by_maxima: bool, unknowns: usize) -> Self {
        Self { terms, by_maxima, skips_blanks: false, unknowns }
    }

    pub(super) fn is_average(&self) -> bool {
        (self.terms.iter().map(|term| term.weight).sum::<f64>() - 1.0).abs() < 1e-3
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().flat_map(|term| &term.columns).copied()
    }
}

/// How a candidate fares under its best way of rounding.
#[derive(Clone)]
pub(super) struct Fit {
    pub(super) candidate: Candidate,
    pub(super) step: Decimal,
    pub(super) rounding: Rounding,
    pub(super) matches: usize,
    /// Those that miss by a step or so, as if a subtotal had been rounded.
    pub(super) near: usize,
    pub(super) tried: usize,
}

pub(super) struct Figures<'a> {
    pub(super) marks: Vec<&'a FigureColumn>,
    pub(super) grades: &'a FigureColumn,
    pub(super) top: Decimal,
    /// Some of the students who have a final grade and marks. Those with nothing fit any method.
    pub(super) sample: Vec<usize>,
}

impl<'a> Figures<'a> {
    pub(super) fn new(columns: &'a [FigureColumn], grades: &'a FigureColumn) -> Self {
        let marks: Vec<_> = columns.iter().filter(|it| it.heading.column != grades.heading.column).collect();
        let has_marks =
            |student: usize| marks.iter().any(|column| column.number(student).is_some_and(|mark| mark > 0.0));
        let graded: Vec<_> =
            (0..grades.figures.len()).filter(|&it| grades.number(it).is_some() && has_marks(it)).collect();
        let sample = graded.iter().copied().step_by(graded.len().div_ceil(150).max(1)).collect();
        Self {
            top: grades
                .heading
                .max
                .filter(|_| grades.heading.form != Form::Percentage)
                .unwrap_or(top_of(&grades.numbers)),
            marks,
            grades,
            sample,
        }
    }

    /// Whether the sheet states a maximum for each of these marks.
    pub(super) fn has_maxima(&self, mut columns: impl Iterator<Item = usize>) -> bool {
        columns.all(|at| self.marks[at].heading.max.is_some_and(|max| max.units() > 0))
    }

    /// A term's average for one student, on the grade's scale, unless there is nothing to average.
    pub(super) fn average(&self, term: &Term, candidate: &Candidate, student: usize) -> Option<f64> {
        let top = self.top.to_f64();
        let entry = |&at: &usize| {
            let max = self.marks[at].heading.max.filter(|_| candidate.by_maxima).map_or(top, Decimal::to_f64);
            let share = match self.marks[at].figures[student] {
                Figure::Number(points) => points / max,
                Figure::Blank | Figure::Word if !candidate.skips_blanks => 0.0,
                _ => return None,
            };
            Some((share, if term.pooled { max } else { 1.0 }))
        };
        let mut entries: Vec<_> = term.columns.iter().filter_map(entry).collect();
        if term.drop + term.drop_highest > 0 {
            entries.sort_by(|one, other| one.0.total_cmp(&other.0));
            entries.truncate(entries.len().saturating_sub(term.drop_highest).max(1));
            entries.drain(..term.drop.min(entries.len().saturating_sub(1)));
        }
        let possible: f64 = entries.iter().map(|entry| entry.1).sum();
        (possible > 0.0).then(|| top * entries.iter().map(|(share, weight)| share * weight).sum::<f64>() / possible)
    }

    pub(super) fn grade(&self, candidate: &Candidate, student: usize) -> f64 {
        let parts =
            candidate.terms.iter().filter_map(|term| Some((self.average(term, candidate, student)?, term.weight)));
        let (sum, weight) =
            parts.fold((0.0, 0.0), |(sum, total), (average, weight)| (sum + average * weight, total + weight));
        if candidate.is_average() && weight > 0.0 { sum / weight } else { sum }
    }

    /// With blanks as zeros and, for an average, with blanks skipped.
    pub(super) fn fits(&self, candidate: Candidate) -> Vec<Fit> {
        let has_blanks = candidate.columns().any(|at| self.marks[at].numbers.len() < self.grades.figures.len());
        let skipping =
            (has_blanks && candidate.is_average()).then(|| Candidate { skips_blanks: true, ..candidate.clone() });
        [Some(candidate), skipping].into_iter().flatten().filter_map(|candidate| self.fit(candidate)).collect()
    }

    fn fit(&self, candidate: Candidate) -> Option<Fit> {
        let pair = |&student: &usize| Some((self.grade(&candidate, student), self.grades.number(student)?));
        let pairs: Vec<_> = self.sample.iter().filter_map(pair).collect();
        let steps = [(1, 0), (5, 1), (1, 1), (1, 2), (1, 3), (1, 4)].map(|(units, places)| Decimal::new(units, places));
        let ways =
            steps.into_iter().flat_map(|step| [Rounding::HalfUp, Rounding::Down, Rounding::Up].map(|way| (step, way)));
        let count =
            |(step, rounding)| pairs.iter().filter(|(exact, grade)| rounds_to(*exact, *grade, step, rounding)).count();
        let (step, rounding) = ways.rev().max_by_key(|way| count(*way))?;
        let is_near = |(exact, grade): &&(f64, f64)| {
            (exact - grade).abs() <= 1.5 * step.to_f64().max(self.top.to_f64() / 10_000.0)
        };
        let matches = count((step, rounding));
        let near = pairs.iter().filter(is_near).count().saturating_sub(matches);
        Some(Fit { candidate, step, rounding, matches, near, tried: pairs.len() })
    }
}

/// A figure on a boundary may have gone either way.
pub(super) fn rounds_to(exact: f64, grade: f64, step: Decimal, rounding: Rounding) -> bool {
    let (steps, gap) = (grade / step.to_f64(), (exact - grade) / step.to_f64());
    let (lowest, highest) = match rounding {
        _ if step.places() == 4 => return gap.abs() <= 0.5 + 1e-6,
        Rounding::Down => (0.0, 1.0),
        Rounding::Up => (-1.0, 0.0),
        _ => (-0.5, 0.5),
    };
    (steps - steps.round()).abs() < 1e-6 && (lowest - 1e-6..=highest + 1e-6).contains(&gap)
}
