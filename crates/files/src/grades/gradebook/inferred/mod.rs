//! The method of a sheet without formulas: the weights that it states, or else a simple method that reproduces it.

mod figures;
mod fitted;
mod policy;
mod stated;

pub(in crate::grades) use self::figures::FigureColumn;
use self::figures::{Candidate, Figure, Figures, Fit, rounds_to};
use super::outline::Outline;
use super::vocabulary::{finality, is_absences};
use crate::grades::{MethodSource, PolicyFile};
use crate::table::Sheet;

/// A fitted method needs this many grades that it reproduces, and this many more for each figure that was chosen.
const FEWEST_MATCHES: usize = 5;
const MATCHES_AN_UNKNOWN: usize = 3;

pub(super) struct Inferred {
    pub(super) source: MethodSource,
    pub(super) policy: PolicyFile,
    pub(super) final_grade: Option<u32>,
    /// The rows that miss the method in a way that a rule of the course may well explain.
    pub(super) unsure: Vec<u32>,
}

/// The columns that may be the final grade, the likeliest first.
pub(in crate::grades) fn final_grades(columns: &[FigureColumn]) -> Vec<&FigureColumn> {
    let titled = |level: u8| {
        columns.iter().rev().filter(move |column| finality(&column.heading) == level && !column.is_sparse())
    };
    let last = columns
        .iter()
        .rfind(|column| !column.is_sparse())
        .filter(|last| finality(&last.heading) == 0 && last.heading.share.is_none());
    let surest: Vec<_> = titled(2).take(4).collect();
    if surest.is_empty() { last.into_iter().chain(titled(1).take(3)).collect() } else { surest }
}

/// With `only_stated`, nothing is fitted. Unless it `needs_final`, stated weights may be taken with no grade to try them on.
pub(super) fn method(sheet: &Sheet, outline: &Outline, only_stated: bool, needs_final: bool) -> Option<Inferred> {
    let columns = FigureColumn::all(sheet, outline);
    let of_grades = |grades| {
        let figures = Figures::new(&columns, grades);
        let (source, fit) = best_method(sheet, outline, &figures, only_stated)?;
        // A vague title with marks after it that the method does not use heads a subtotal.
        let is_left_over = |at: usize| {
            let (column, is_used) = (figures.marks[at], fit.candidate.columns().any(|used| used == at));
            !is_used
                && column.heading.column > grades.heading.column
                && !column.is_sparse()
                && !is_absences(&column.heading.name)
        };
        let are_after = fit.candidate.columns().all(|at| figures.marks[at].heading.column > grades.heading.column);
        if finality(&grades.heading) < 2
            && !are_after
            && (0..figures.marks.len()).filter(|&at| is_left_over(at)).count() > 1
        {
            return None;
        }
        let unsure = unsure(&figures, &fit).into_iter().map(|student| outline.students[student]).collect();
        Some(Inferred {
            source,
            policy: policy::of_fit(&figures.marks, figures.top, &fit, outline),
            final_grade: Some(grades.heading.column),
            unsure,
        })
    };
    final_grades(&columns).into_iter().find_map(of_grades).or_else(|| {
        let marks: Vec<_> = columns.iter().collect();
        let candidate = stated::candidates(sheet, outline, &marks).into_iter().next().filter(|_| !needs_final)?;
        let policy = policy::untried(&marks, candidate, outline);
        Some(Inferred { source: MethodSource::Stated, policy, final_grade: None, unsure: Vec::new() })
    })
}

fn best_method(
    sheet: &Sheet,
    outline: &Outline,
    figures: &Figures<'_>,
    only_stated: bool,
) -> Option<(MethodSource, Fit)> {
    let best = |candidates: Vec<Candidate>| {
        let fits = candidates.into_iter().flat_map(|candidate| figures.fits(candidate));
        fits.rev().max_by_key(|fit| (fit.matches * 2 + fit.near, std::cmp::Reverse(fit.candidate.unknowns)))
    };
    let stated = best(stated::candidates(sheet, outline, &figures.marks));
    if let Some(fit) = stated
        .clone()
        .filter(|fit| (fit.matches + fit.near) * 4 >= fit.tried * 3 || (fit.tried < 8 && fit.matches * 2 > fit.tried))
    {
        return Some((MethodSource::Stated, fit));
    }
    let fitted = (stated.is_some() || !only_stated)
        .then(|| best(fitted::candidates(figures)))
        .flatten()
        .filter(|it| it.is_credible(figures));
    let same_columns = |stated: &Fit, fitted: &Fit| {
        let alike =
            |(one, other): (&figures::Term, &figures::Term)| (&one.columns, one.drop) == (&other.columns, other.drop);
        let (one, other) = (&stated.candidate, &fitted.candidate);
        one.terms.len() == other.terms.len()
            && one.terms.iter().zip(&other.terms).all(alike)
            && one.is_average()
            && other.is_average()
    };
    match (stated, fitted) {
        // The titles were read rightly, and the grades follow other weights.
        (Some(stated), Some(fitted)) if same_columns(&stated, &fitted) => {
            let candidate = Candidate { terms: stated.candidate.terms, ..fitted.candidate };
            Some((MethodSource::Stated, Fit { candidate, near: 0, ..fitted }))
        }
        (_, Some(fitted)) => Some((MethodSource::Fitted, fitted)),
        (stated, None) => stated.filter(|fit| fit.matches * 5 >= fit.tried * 3).map(|fit| (MethodSource::Stated, fit)),
    }
}

impl Fit {
    /// Whether so many grades miss by a step that something must have been rounded early.
    fn rounds_early(&self) -> bool {
        self.near > (self.tried / 14).max(2)
    }

    fn is_credible(&self, figures: &Figures<'_>) -> bool {
        // With coarse grades, a method that is only nearly right misses by a step too.
        let is_fine = self.step.to_f64() * 200.0 <= figures.top.to_f64();
        let reproduced = self.matches + if self.rounds_early() { self.near } else { 0 };
        let mut grades: Vec<_> =
            figures.sample.iter().filter_map(|&student| figures.grades.number(student)).map(f64::to_bits).collect();
        grades.sort_unstable();
        grades.dedup();
        (is_fine || !self.rounds_early())
            && reproduced * 5 >= self.tried * 4
            && reproduced >= FEWEST_MATCHES + MATCHES_AN_UNKNOWN * self.candidate.unknowns
            && grades.len() > 3
    }
}

/// The students who miss the method and have something that a rule may be about: a word or a blank that no classmate
/// shows the meaning of, a mark that few have, or the same grade as another who misses, as under a cap.
fn unsure(figures: &Figures<'_>, fit: &Fit) -> Vec<usize> {
    let graded =
        (0..figures.grades.figures.len()).filter_map(|student| Some((student, figures.grades.number(student)?)));
    let (right, wrong): (Vec<_>, Vec<_>) = graded.partition(|&(student, grade)| {
        rounds_to(figures.grade(&fit.candidate, student), grade, fit.step, fit.rounding)
    });
    let used: Vec<_> = fit.candidate.columns().collect();
    let is_shown =
        |at: usize, figure: Figure| right.iter().any(|&(student, _)| figures.marks[at].figures[student] == figure);
    let blanks_are_shown = used.iter().any(|&at| is_shown(at, Figure::Blank));
    let has_oddity = |student: usize| {
        (0..figures.marks.len()).any(|at| match figures.marks[at].figures[student] {
            Figure::Number(mark) => !used.contains(&at) && figures.marks[at].is_sparse() && mark > 0.0,
            Figure::Blank => used.contains(&at) && !blanks_are_shown,
            Figure::Word | Figure::Excused => used.contains(&at),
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
        let fails_a_minimum = is_just_short && is_lowered(student, grade) && used.iter().any(has_lowest);
        grade == 0.0 || fails_a_minimum || (wrong.len() * 2 < right.len() && wrong.iter().take(200).any(shares_it))
    };
    wrong
        .iter()
        .filter(|&&(student, grade)| has_oddity(student) || is_capped(student, grade))
        .map(|&(student, _)| student)
        .collect()
}
