//! The method of a sheet without formulas: the weights that it states, or else a simple method that reproduces it.

mod candidate;
mod course;
mod fitted;
mod stated;

use std::cell::LazyCell;
use std::collections::HashMap;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Rounding;
use ventanilla_sheets::table::Table;

pub(super) use self::candidate::Fit;
use self::candidate::{Candidate, MarkTable, Term, rounds_to};
use super::figures::{Figure, FigureColumn};
use super::layout::Layout;
use super::profile::Profile;
use super::titles::platforms::Total;
use crate::grades::{MethodSource, PolicyFile};

/// A fitted method needs this many grades that it reproduces, and this many more for each figure that was chosen.
const FEWEST_MATCHES: usize = 5;
const MATCHES_AN_UNKNOWN: usize = 3;
/// Fewer will do where grades have many decimals, if chance would match them only once in this many times for each figure.
const ODDS_AN_UNKNOWN: f64 = 1e4;
/// A grade that a method misses is taken to land anywhere within this share of the scale.
const SPREAD: f64 = 0.1;

/// The first that gives every grade ends the search.
fn best_of(
    figures: &MarkTable<'_>,
    candidates: impl IntoIterator<Item = Candidate>,
    source: MethodSource,
) -> Option<Fit> {
    // Each figure that was chosen could have been chosen to give one more grade.
    let merit = |fit: &Fit| (fit.matches * 2 + fit.near).saturating_sub(fit.candidate.unknowns * 2);
    let fits = candidates.into_iter().flat_map(|candidate| figures.fits(candidate, source));
    let mut best: Option<Fit> = None;
    for fit in fits.filter(|fit| source == MethodSource::Stated || fit.is_credible(figures)) {
        if fit.matches == fit.tried {
            return Some(fit);
        }
        best = best.filter(|best| merit(best) >= merit(&fit)).or(Some(fit));
    }
    best
}

/// The weights that the sheet states, if they give most of `grades`, which are those of the profile's sample.
pub(super) fn stated(profile: &Profile<'_>, grades: &FigureColumn) -> Option<Fit> {
    let figures = MarkTable::new(&profile.figures, grades).without_errors();
    let fit = best_of(&figures, stated::candidates(profile, &figures.marks, Some(figures.top)), MethodSource::Stated)?;
    (fit.tried > 0 && ((fit.matches + fit.near) * 4 >= fit.tried * 3 || (fit.tried < 8 && fit.matches * 2 > fit.tried)))
        .then_some(fit)
}

/// A fitted method, or failing that stated weights that give fewer grades.
pub(super) fn best(profile: &Profile<'_>, grades: &FigureColumn) -> Option<Fit> {
    let figures = MarkTable::new(&profile.figures, grades).without_errors();
    let stated =
        best_of(&figures, stated::candidates(profile, &figures.marks, Some(figures.top)), MethodSource::Stated);
    let fitted = best_of(&figures, fitted::candidates(&figures), MethodSource::Fitted);
    let same_columns = |one: &Candidate, other: &Candidate| {
        let parts = |it: &Candidate| it.terms.iter().map(|term| (term.columns.clone(), term.drop)).collect::<Vec<_>>();
        parts(one) == parts(other) && one.is_average() && other.is_average()
    };
    match (stated, fitted) {
        // The titles were read rightly, and the grades follow other weights.
        (Some(stated), Some(fitted)) if same_columns(&stated.candidate, &fitted.candidate) => {
            let candidate = Candidate { terms: stated.candidate.terms, ..fitted.candidate };
            Some(Fit { candidate, near: 0, source: MethodSource::Stated, ..fitted })
        }
        (stated, fitted) => fitted.or(stated.filter(|fit| fit.tried > 0 && fit.matches * 5 >= fit.tried * 3)),
    }
}

/// A fit as a policy, and the rows that miss it in a way that a rule of the course may well explain.
pub(super) fn method(table: &Table, profile: &Profile<'_>, fit: &Fit, total: Total) -> (PolicyFile, Vec<u32>) {
    let entries = |it: &FigureColumn| FigureColumn::over(profile, &it.heading, &profile.students);
    let (columns, grades) =
        (Vec::from_iter(profile.figures.iter().map(entries)), Layout::grades(profile, total, &profile.students));
    let mut figures = MarkTable::new(&columns, &grades);
    figures.marks =
        fit.marks.iter().filter_map(|&column| columns.iter().find(|it| it.heading.column == column)).collect();
    figures.top = fit.top;
    let listed = LazyCell::new(|| listed_apart(table, profile));
    let unsure = unsure(&figures, fit, |student| listed.contains(&student))
        .into_iter()
        .map(|student| profile.students[student])
        .collect();
    (course::of_fit(&figures.marks, fit, &profile.columns), unsure)
}

/// The few students whose id or name is also somewhere else in the workbook, as in a list of make-ups.
fn listed_apart(table: &Table, profile: &Profile<'_>) -> Vec<usize> {
    let mut counts = HashMap::<&str, usize>::new();
    for cell in table.sheets().iter().flat_map(|sheet| sheet.rows()).flat_map(|row| row.cells()) {
        *counts.entry(cell.text()).or_default() += 1;
    }
    let is_listed = |student: &usize| {
        let (row, identity) = (profile.sheet.row(profile.students[*student]), &profile.identity);
        let keys = identity.ids.iter().take(1).chain(identity.names.iter().filter(|_| identity.names.len() == 1));
        keys.map(|&column| row.cell(column).text()).any(|key| key.len() > 4 && counts.get(key) > Some(&1))
    };
    let listed: Vec<_> = (0..profile.students.len()).filter(is_listed).collect();
    if listed.len() * 2 > profile.students.len() { Vec::new() } else { listed }
}

/// The weights that a sheet states, where it has no final grade to try them on.
pub(super) fn untried(profile: &Profile<'_>) -> Option<PolicyFile> {
    let columns = FigureColumn::all(profile, &profile.students);
    let marks: Vec<_> = columns.iter().collect();
    Some(course::untried(&marks, stated::candidates(profile, &marks, None).into_iter().next()?, &profile.columns))
}

impl Fit {
    pub(super) fn columns(&self) -> impl Iterator<Item = u32> {
        self.candidate.columns().chain(self.candidate.make_up).map(|at| self.marks[at])
    }

    pub(super) fn reproduced(&self) -> f64 {
        (self.matches + self.near) as f64 / self.tried as f64
    }

    /// Whether so many grades miss by a step that something must have been rounded early.
    fn rounds_early(&self) -> bool {
        self.near > (self.tried / 14).max(2)
    }

    /// Whether nearly all grades are given exactly, and hardly any just nearly, as they would be along a curve.
    fn is_exact(&self) -> bool {
        let may_be_near = if self.is_fine { self.tried / 15 } else { 0 };
        self.matches * 10 >= self.tried * 9 && self.near <= may_be_near && self.rounding != Rounding::Up
    }

    fn is_credible(&self, figures: &MarkTable<'_>) -> bool {
        let reproduced = self.matches + if self.rounds_early() { self.near } else { 0 };
        let mut grades: Vec<_> =
            figures.sample.iter().filter_map(|&student| figures.grades.number(student)).map(f64::to_bits).collect();
        grades.sort_unstable();
        grades.dedup();
        // Any method gives the top grade to those who reach the cap.
        let (telling, unknowns) = (reproduced.saturating_sub(self.capped), self.candidate.unknowns);
        let odds = (SPREAD * self.top.to_f64() / self.step.to_f64())
            .powi(self.matches.saturating_sub(self.capped + unknowns) as i32);
        (self.is_fine || !self.rounds_early())
            && (!self.candidate.is_unusual || self.is_exact())
            && telling * 5 >= (self.tried - self.capped) * 4
            && (telling >= FEWEST_MATCHES + MATCHES_AN_UNKNOWN * unknowns
                || odds >= ODDS_AN_UNKNOWN.powf(1.0 + unknowns as f64 / 2.0))
            && grades.len() > if self.matches == self.tried { 2 } else { 3 }
    }
}

/// The students who miss the method and have something that a rule may be about: a word or a blank that no classmate
/// shows the meaning of, a mark that few have, a place in a list, the main mark as their grade, as when
/// exempt from an exam, or the same grade as another who misses, as under a cap.
fn unsure(figures: &MarkTable<'_>, fit: &Fit, is_listed: impl Fn(usize) -> bool) -> Vec<usize> {
    let graded =
        (0..figures.grades.figures.len()).filter_map(|student| Some((student, figures.grades.number(student)?)));
    let (right, wrong): (Vec<_>, Vec<_>) = graded.partition(|&(student, grade)| {
        let cap = if fit.capped > 0 { fit.top.to_f64() } else { f64::MAX };
        rounds_to(figures.grade(&fit.candidate, student).min(cap), grade, fit.step, fit.rounding)
    });
    let used: Vec<_> = fit.candidate.columns().collect();
    let is_shown =
        |at: usize, figure: Figure| right.iter().any(|&(student, _)| figures.marks[at].figures[student] == figure);
    let blanks_are_shown = used.iter().any(|&at| is_shown(at, Figure::Blank));
    let has_oddity = |student: usize| {
        (0..figures.marks.len()).any(|at| match figures.marks[at].figures[student] {
            Figure::Number(mark) => {
                !used.contains(&at)
                    && (figures.marks[at].is_sparse() || fit.candidate.make_up == Some(at))
                    && mark > 0.0
            }
            Figure::Blank => used.contains(&at) && !blanks_are_shown,
            Figure::Word | Figure::Error | Figure::Excused => used.contains(&at),
        })
    };
    let is_capped = |student: usize, grade: f64| {
        let is_lowered = |student, grade| figures.grade(&fit.candidate, student) > grade;
        let shares_it = |&(other, same): &(usize, f64)| {
            other != student && same == grade && is_lowered(other, grade) == is_lowered(student, grade)
        };
        // Such as 2.9 or 59.
        let in_steps = if figures.top.to_f64() > 20.0 { grade } else { grade * 10.0 };
        let is_just_short = (in_steps % 10.0 - 9.0).abs() < 1e-6;
        let has_lowest = |&at: &usize| {
            let (marks, own) = (&figures.marks[at], figures.marks[at].number(student));
            own.is_some() && right.iter().all(|&(other, _)| marks.number(other).is_none() || marks.number(other) > own)
        };
        let is_failing = |figure: f64| figure <= figures.top.to_f64() * 0.6;
        let is_failed_exam = |at: &usize| {
            let is_exam = |term: &Term| term.columns.len() <= 3 && term.columns.contains(at);
            let own = figures.average(&Term::new(vec![*at], 1.0), &fit.candidate, student, None);
            is_failing(grade) && own.is_some_and(is_failing) && fit.candidate.terms.iter().any(is_exam)
        };
        let may_have_minimum = |at: &usize| has_lowest(at) && (is_just_short || is_failed_exam(at));
        let fails_a_minimum = is_lowered(student, grade) && used.iter().any(may_have_minimum);
        grade == 0.0 || fails_a_minimum || (wrong.len() * 2 < right.len() && wrong.iter().take(200).any(shares_it))
    };
    let is_exempt = |student: usize, grade: f64| {
        let is_main = |term: &&Term| term.weight >= 0.5 && fit.candidate.terms.len() > 1;
        let mut averages = fit
            .candidate
            .terms
            .iter()
            .filter(is_main)
            .filter_map(|it| figures.average(it, &fit.candidate, student, None));
        averages.any(|average| rounds_to(average, grade, fit.step, fit.rounding))
    };
    // The slip may be in a subtotal that the method works from, and the grade be right.
    let has_odd_subtotal = |student: usize| {
        let sums = |at: usize, first: usize, student: usize| {
            let sum: f64 = (first..at).filter_map(|part| figures.marks[part].number(student)).sum();
            figures.marks[at].number(student).is_some_and(|total| (total - sum).abs() < 0.011)
        };
        let mut runs = used.iter().flat_map(|&at| (0..at.saturating_sub(1)).map(move |first| (at, first)));
        runs.any(|(at, first)| {
            !sums(at, first, student) && right.iter().take(12).filter(|it| sums(at, first, it.0)).count() > 9
        })
    };
    // A method that was only fitted may itself be off by a step, and by more if some classmates' grades are.
    let is_near = |student: usize, grade: f64| {
        let (exact, steps) = (figures.grade(&fit.candidate, student), if fit.near > 0 { 3.0 } else { 1.5 });
        let is_shortened = fit.step.places() > 1 && rounds_to(exact, grade, Decimal::new(1, 1), Rounding::HalfUp);
        let may_be_off = fit.source == MethodSource::Fitted || fit.is_fine;
        is_shortened || (may_be_off && (exact - grade).abs() <= steps * fit.step.to_f64())
    };
    // Several who miss by the same amount share a bonus or a penalty.
    let gaps: Vec<_> = wrong.iter().take(200).map(|&(it, grade)| figures.grade(&fit.candidate, it) - grade).collect();
    let shares_gap = |student: usize, grade: f64| {
        let own = figures.grade(&fit.candidate, student) - grade;
        fit.source == MethodSource::Fitted && gaps.iter().filter(|gap| (*gap - own).abs() < 1e-6).count() > 2
    };
    wrong
        .iter()
        .filter(|&&(student, grade)| {
            has_oddity(student)
                || shares_gap(student, grade)
                || has_odd_subtotal(student)
                || is_capped(student, grade)
                || is_exempt(student, grade)
                || is_near(student, grade)
                || is_listed(student)
        })
        .map(|&(student, _)| student)
        .collect()
}
