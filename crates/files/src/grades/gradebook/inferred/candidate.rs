//! A simple method, and how well it reproduces a sheet's final grades.

use std::collections::BTreeSet;

use ventanilla_rules::grades::Rounding;
use ventanilla_rules::{Decimal, budget};

use super::subtotals::Subtotal;
use crate::grades::MethodSource;
use crate::grades::gradebook::figures::{Figure, FigureColumn};
use crate::grades::gradebook::titles::heading::Form;
use crate::grades::gradebook::titles::vocabulary::{finality, is_make_up, is_plainly_final, is_sum};
use crate::grades::gradebook::tops::{likeliest_top, top_of};
use crate::grades::policy::MAX_CATEGORIES;

/// Columns that are averaged, and what their average is multiplied by.
#[derive(Clone, PartialEq)]
pub(super) struct Term {
    /// Positions among the marks. One that counts twice is there twice.
    pub(super) columns: Vec<usize>,
    pub(super) weight: f64,
    pub(super) drop: usize,
    pub(super) drop_highest: usize,
    pub(super) pooled: bool,
    /// With nothing else to average, the other terms share its weight.
    pub(super) skips_blanks: bool,
}

impl Term {
    pub(super) fn new(columns: Vec<usize>, weight: f64) -> Self {
        Self { columns, weight, drop: 0, drop_highest: 0, pooled: false, skips_blanks: false }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Candidate {
    pub(super) terms: Vec<Term>,
    pub(super) maxima: Maxima,
    /// Points that everybody gets, as under a curve.
    pub(super) added: f64,
    /// A mark that takes the place of whichever other it helps most.
    pub(super) make_up: Option<usize>,
    /// How many figures were chosen to make it fit.
    pub(super) unknowns: usize,
    /// Whether it is more than a mean or a sum with round weights on one scale. Some such method comes near any grades.
    pub(super) is_unusual: bool,
    /// Whether its weights are a bare 1, 2, 3 under the titles, which may only number the columns.
    pub(super) is_unlabelled: bool,
}

/// What each mark is out of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Maxima {
    /// What the sheet states for it.
    Stated,
    /// The top grade.
    Top,
    All(Decimal),
    /// The usual top that its own marks suggest.
    Own,
}

impl Maxima {
    /// What these marks may be out of, the likeliest first, for grades that are out of `top`.
    pub(super) fn of_all(marks: &[&FigureColumn], top: Option<Decimal>) -> Vec<Self> {
        let common = likeliest_top(&Vec::from_iter(marks.iter().flat_map(|it| it.numbers.clone())));
        let all = [
            (Self::Stated, marks.iter().all(|it| it.heading.max.is_some_and(|max| max.units() > 0))),
            (Self::Top, true),
            (Self::All(common), Some(common) != top),
            (Self::Own, marks.iter().any(|it| it.top() != marks[0].top())),
        ];
        all.into_iter().filter(|(_, may_be)| *may_be).map(|(maxima, _)| maxima).collect()
    }

    pub(super) fn of(self, column: &FigureColumn, top: Decimal) -> Decimal {
        match self {
            Self::Stated => column.heading.max.unwrap_or(top),
            Self::Top => top,
            Self::All(max) => max,
            Self::Own => column.top(),
        }
    }
}

impl Candidate {
    pub(super) fn new(terms: Vec<Term>, maxima: Maxima, unknowns: usize) -> Self {
        Self { terms, maxima, added: 0.0, make_up: None, unknowns, is_unusual: false, is_unlabelled: false }
    }

    pub(super) fn is_average(&self) -> bool {
        (self.terms.iter().map(|term| term.weight).sum::<f64>() - 1.0).abs() < 1e-3 && self.added == 0.0
    }

    /// Whether it is a sum of points, perhaps rescaled.
    pub(super) fn weighs_all_alike(&self) -> bool {
        let each = |term: &Term| term.weight / term.columns.len() as f64;
        self.added == 0.0 && self.terms.iter().all(|term| (each(term) - each(&self.terms[0])).abs() < 1e-9)
    }

    /// Whether it has uneven weights that nobody would choose, so that it only comes near the real method.
    pub(super) fn has_odd_weights(&self) -> bool {
        let is_odd = |term: &Term| (term.weight * 1e4 - (term.weight * 1e4).round()).abs() > 1e-6;
        self.is_unusual && !self.is_average() && !self.weighs_all_alike() && self.terms.iter().any(is_odd)
    }

    /// Whether categories can state it. Any other method is a formula, in which a missing mark is a zero and nothing is
    /// made up. A category would drop both counts of a mark at once.
    pub(super) fn is_categories(&self) -> bool {
        let drops_a_count =
            |term: &Term| term.drop + term.drop_highest > 0 && term.columns.windows(2).any(|pair| pair[0] == pair[1]);
        self.is_average() && self.terms.len() <= MAX_CATEGORIES && !self.terms.iter().any(drops_a_count)
    }

    pub(super) fn counts(&self, mark: usize) -> bool {
        self.columns().any(|at| at == mark)
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().flat_map(|term| &term.columns).copied()
    }
}

/// How a candidate fares under its best way of rounding.
#[derive(Clone)]
pub(crate) struct Fit {
    pub(super) candidate: Candidate,
    /// The weights that the sheet states and its grades ignore. They are the method, and the candidate is the mistake.
    pub(super) ignored: Option<Vec<Term>>,
    pub(super) subtotals: Vec<Subtotal>,
    /// Whether it is the method, although it or a subtotal has other weights than the titles say.
    pub(super) defies_titles: bool,
    pub(crate) source: MethodSource,
    /// The column of each mark that the candidate may refer to.
    pub(super) marks: Vec<u32>,
    pub(super) top: Decimal,
    /// How many grades would pass the top one, and are that.
    pub(super) capped: usize,
    pub(super) step: Decimal,
    /// Whether the step is small beside the grades. If not, a method that is only nearly right gives many of them.
    pub(super) is_fine: bool,
    pub(super) rounding: Rounding,
    pub(super) matches: usize,
    /// Those that miss by a step or so, as if a subtotal had been rounded.
    pub(super) near: usize,
    pub(super) tried: usize,
}

pub(super) struct MarkTable<'a> {
    pub(super) marks: Vec<&'a FigureColumn>,
    pub(super) grades: &'a FigureColumn,
    pub(super) top: Decimal,
    /// Whether some grades are the top one, and none is above it.
    pub(super) has_cap: bool,
    /// The students who have a final grade and marks. Those with nothing fit any method.
    pub(super) sample: Vec<usize>,
}

impl<'a> MarkTable<'a> {
    pub(super) fn new(columns: &'a [FigureColumn], grades: &'a FigureColumn) -> Self {
        // A method is made of marks, never of the grade's own copies or of a platform's other totals.
        let is_mark = |it: &&FigureColumn| {
            let (heading, is_after) = (&it.heading, it.heading.column > grades.heading.column);
            let follows_marks = columns.iter().any(|other| other.heading.column < grades.heading.column);
            let is_copy = match finality(heading) > 0 || is_after {
                true => {
                    it.rescales(grades)
                        || it.shifts(grades)
                        || (is_after && follows_marks && finality(heading) > 0 && it.follows(grades))
                }
                // A class's good marks are all near its grades.
                false => it.copies(grades) && BTreeSet::<&Decimal>::from_iter(&it.numbers).len() > 3,
            };
            // A total further right adds up the would-be grade with the marks before it.
            let is_later_total = is_after && follows_marks && is_sum(&heading.name) && finality(&grades.heading) < 2;
            heading.column != grades.heading.column
                && !is_later_total
                && heading.form != Form::ReadOnly
                && !is_plainly_final(heading)
                && (!is_copy || is_make_up(&heading.name))
        };
        let mut marks: Vec<_> = columns.iter().filter(is_mark).collect();
        // One mark on several scales is still one mark.
        if marks.len() > 2 && marks[1..].iter().all(|it| it.rescales(marks[0])) {
            marks.truncate(1);
        }
        let has_marks =
            |student: usize| marks.iter().any(|column| column.number(student).is_some_and(|mark| mark > 0.0));
        let sample = (0..grades.figures.len()).filter(|&it| grades.number(it).is_some() && has_marks(it)).collect();
        let holds_all = |max: &Decimal| grades.numbers.iter().all(|grade| grade.to_f64() <= max.to_f64() * 1.25);
        let top = grades.heading.max.filter(|max| max.units() > 0).filter(holds_all).unwrap_or(top_of(&grades.numbers));
        Self { marks, grades, top, has_cap: grades.numbers.iter().max() == Some(&top), sample }
    }

    /// A row says nothing of the method if its grade is its make-up, or it has an error among its marks. A column with
    /// many errors may be no part of the method.
    pub(super) fn with_telling_rows(mut self) -> Self {
        for make_up in self.marks.iter().filter(|it| is_make_up(&it.heading.name)) {
            self.sample.retain(|&student| make_up.number(student) != self.grades.number(student));
        }
        let is_rare = |column: &&&FigureColumn| {
            column.figures.iter().filter(|it| **it == Figure::Error).count() * 4 < column.figures.len()
        };
        let columns = Vec::from_iter(self.marks.iter().filter(is_rare));
        self.sample.retain(|&student| columns.iter().all(|column| column.figures[student] != Figure::Error));
        self
    }

    /// Whether a fitted method works from several marks, and can be written as categories or as a formula.
    pub(super) fn is_sane(&self, candidate: &Candidate) -> bool {
        let max = |at: &usize| candidate.maxima.of(self.marks[*at], self.top);
        let has_one_max = |term: &Term| !term.pooled && term.columns.iter().all(|at| max(at) == max(&term.columns[0]));
        let can_be_written = match candidate.is_categories() {
            true => candidate.columns().flat_map(|at| &self.marks[at].numbers).all(|it| it.units() >= 0),
            false => {
                candidate.make_up.is_none()
                    && candidate.terms.iter().all(|term| has_one_max(term) && !term.skips_blanks)
            }
        };
        candidate.columns().any(|at| at != candidate.terms[0].columns[0])
            && candidate.terms.iter().all(|term| term.weight > 0.0)
            && (candidate.is_average() || matches!(candidate.maxima, Maxima::Top | Maxima::Own))
            // The highest figure in a sum may be a subtotal of the others, and dropping it would hide that.
            && (candidate.is_average() || candidate.terms.iter().all(|term| term.drop_highest <= term.drop))
            && (0.0..self.top.to_f64() / 2.0).contains(&candidate.added)
            && can_be_written
    }

    /// A term's average for one student, on the grade's scale, unless there is nothing to average.
    pub(super) fn average(
        &self,
        term: &Term,
        candidate: &Candidate,
        student: usize,
        made_up: Option<usize>,
    ) -> Option<f64> {
        budget::spend(1 + term.columns.len() / 4);
        let top = self.top.to_f64();
        let entry = |&at: &usize| {
            let max = candidate.maxima.of(self.marks[at], self.top).to_f64();
            let at = candidate.make_up.filter(|_| made_up == Some(at)).unwrap_or(at);
            let share = match self.marks[at].figures[student] {
                Figure::Number(points) => points / max,
                Figure::Blank | Figure::Word | Figure::Error if !term.skips_blanks => 0.0,
                Figure::Excused if !candidate.is_categories() => 0.0,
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
        let has_sat = candidate.make_up.is_some_and(|at| self.marks[at].number(student).is_some());
        let made_up = candidate.columns().filter(|_| has_sat).map(|at| self.grade_with(candidate, student, Some(at)));
        made_up.fold(self.grade_with(candidate, student, None), f64::max)
    }

    pub(super) fn grade_with(&self, candidate: &Candidate, student: usize, made_up: Option<usize>) -> f64 {
        let parts = candidate
            .terms
            .iter()
            .filter_map(|term| Some((self.average(term, candidate, student, made_up)?, term.weight)));
        let (sum, weight) =
            parts.fold((0.0, 0.0), |(sum, total), (average, weight)| (sum + average * weight, total + weight));
        if candidate.is_average() && weight > 0.0 { sum / weight } else { sum + candidate.added }
    }

    pub(super) fn gives(&self, fit: &Fit, student: usize) -> bool {
        let exact = self.capped_grade(fit, student);
        self.grades.number(student).is_some_and(|grade| rounds_to(exact, grade, fit.step, fit.rounding))
    }

    pub(super) fn capped_grade(&self, fit: &Fit, student: usize) -> f64 {
        self.grade(&fit.candidate, student).min(if fit.capped > 0 { fit.top.to_f64() } else { f64::MAX })
    }

    /// For each term, whether a student whose grade the method gives has a blank in it, or a word that counts as one.
    /// They must have earned a mark of the same weight, or skipping the blank would give them the same as a zero.
    pub(super) fn shown_blanks(&self, fit: &Fit) -> Vec<bool> {
        let is_shown = |term: &Term| {
            let is_alike = |other: &&Term| *other == term || term.columns.len() == 1 && other.weight == term.weight;
            let alike = Vec::from_iter(fit.candidate.terms.iter().filter(is_alike).flat_map(|it| &it.columns));
            let has_blank = |student: usize| {
                term.columns.iter().any(|&at| matches!(self.marks[at].figures[student], Figure::Blank | Figure::Word))
                    && (alike.len() == 1 || alike.iter().any(|&&at| self.marks[at].number(student) > Some(0.0)))
            };
            self.sample.iter().any(|&student| has_blank(student) && self.gives(fit, student))
        };
        fit.candidate.terms.iter().map(is_shown).collect()
    }

    /// With blanks as zeros and, for an average, with blanks skipped.
    pub(super) fn fits(&self, candidate: Candidate, source: MethodSource) -> Vec<Fit> {
        let has_blanks = candidate.columns().any(|at| self.marks[at].numbers.len() < self.grades.figures.len());
        let terms = || candidate.terms.iter().map(|term| Term { skips_blanks: true, ..term.clone() }).collect();
        let skipping =
            (has_blanks && candidate.is_categories()).then(|| Candidate { terms: terms(), ..candidate.clone() });
        [Some(candidate), skipping].into_iter().flatten().filter_map(|candidate| self.fit(candidate, source)).collect()
    }

    pub(super) fn fit(&self, candidate: Candidate, source: MethodSource) -> Option<Fit> {
        let pair = |&student: &usize| Some((self.grade(&candidate, student), self.grades.number(student)?));
        let (mut pairs, top) = (Vec::from_iter(self.sample.iter().filter_map(pair)), self.top.to_f64());
        let capped = pairs.iter().filter(|(exact, grade)| self.has_cap && *exact > top + 1e-9 && *grade == top).count();
        pairs.iter_mut().filter(|_| capped > 0).for_each(|(exact, _)| *exact = exact.min(top));
        // Most candidates miss by far more than any rounding.
        if source == MethodSource::Fitted
            && pairs.iter().filter(|(exact, grade)| (exact - grade).abs() <= 1.0).count() * 2 < pairs.len()
        {
            return None;
        }
        let steps = [(1, 0), (5, 1), (1, 1), (1, 2), (1, 3), (1, 4)].map(|(units, places)| Decimal::new(units, places));
        // Grades with more decimals were not rounded to a coarser step, even if the few whole ones would fit it.
        let is_written = |step: &Decimal| {
            let on_it = pairs.iter().filter(|(_, grade)| rounds_to(*grade, *grade, *step, Rounding::HalfUp));
            on_it.count() * 5 >= pairs.len() * 4
        };
        let ways = steps
            .into_iter()
            .filter(is_written)
            .flat_map(|step| [Rounding::HalfUp, Rounding::Down, Rounding::Up].map(|way| (step, way)));

        // A whole step is forgiven to floating point, but is no sign of truncating or of rounding up.
        let signs = |(step, rounding): &(Decimal, Rounding)| {
            let is_within = |(exact, grade): &&(f64, f64)| (exact - grade).abs() < step.to_f64() * 0.999;
            pairs.iter().filter(is_within).filter(|(exact, grade)| rounds_to(*exact, *grade, *step, *rounding)).count()
        };
        let (step, rounding) = ways.rev().max_by_key(signs)?;
        let is_near = |(exact, grade): &&(f64, f64)| {
            (exact - grade).abs() <= 1.5 * step.to_f64().max(self.top.to_f64() / 10_000.0)
        };
        let matches = pairs.iter().filter(|(exact, grade)| rounds_to(*exact, *grade, step, rounding)).count();
        let near = pairs.iter().filter(is_near).count().saturating_sub(matches);
        let marks = self.marks.iter().map(|column| column.heading.column).collect();
        let (is_fine, tried) = (pairs.iter().any(|(_, grade)| *grade >= step.to_f64() * 200.0), pairs.len());
        let ((ignored, subtotals, defies_titles), top) = (Default::default(), self.top);
        Some(Fit {
            candidate,
            ignored,
            subtotals,
            defies_titles,
            source,
            marks,
            top,
            capped,
            step,
            is_fine,
            rounding,
            matches,
            near,
            tried,
        })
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
