//! The method of a sheet without formulas: the weights that it states, or else a simple method that reproduces it.

mod candidate;
mod course;
mod fitted;
mod stated;
mod unstated;

use ventanilla_rules::grades::Rounding;
use ventanilla_sheets::table::Table;

pub(super) use self::candidate::Fit;
use self::candidate::{Candidate, MarkTable};
use super::figures::FigureColumn;
use super::layout::Layout;
use super::profile::Profile;
use super::titles::platforms::Total;
use crate::grades::{MethodSource, PolicyFile};

/// A fitted method needs this many grades that it reproduces, and this many more for each figure that was chosen.
const FEWEST_MATCHES: usize = 5;
const MATCHES_AN_UNKNOWN: usize = 3;
/// Some unusual method sorts any class into a few bands, so it must give this many different grades.
const FEWEST_GRADES_OF_UNUSUAL: usize = 6;
/// Fewer matches will do where grades have many decimals, if chance would match them only once in this many times for each figure.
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

fn best_stated(profile: &Profile<'_>, figures: &MarkTable<'_>) -> Option<Fit> {
    best_of(figures, stated::candidates(profile, &figures.marks, Some(figures.top)), MethodSource::Stated)
}

/// The weights that the sheet states, if they give most of `grades`, which are those of the profile's sample.
pub(super) fn stated(profile: &Profile<'_>, grades: &FigureColumn) -> Option<Fit> {
    let fit = best_stated(profile, &MarkTable::new(&profile.figures, grades).without_errors())?;
    (fit.tried > 0 && ((fit.matches + fit.near) * 4 >= fit.tried * 3 || (fit.tried < 8 && fit.matches * 2 > fit.tried)))
        .then_some(fit)
}

/// A fitted method, or failing that stated weights that give fewer grades.
pub(super) fn best(profile: &Profile<'_>, grades: &FigureColumn) -> Option<Fit> {
    let figures = MarkTable::new(&profile.figures, grades).without_errors();
    let fitted = best_of(&figures, fitted::candidates(&figures), MethodSource::Fitted);
    let same_columns = |stated: &Candidate, fitted: &Candidate| {
        let parts = |it: &Candidate| it.terms.iter().map(|term| (term.columns.clone(), term.drop)).collect::<Vec<_>>();
        let each_has_weight = stated.columns().all(|at| figures.marks[at].heading.share.is_some())
            && stated.columns().eq(fitted.columns())
            && stated.terms.iter().all(|term| term.columns.len() == 1)
            && fitted.terms.iter().all(|term| term.drop + term.drop_highest == 0);
        (parts(stated) == parts(fitted) || each_has_weight) && stated.is_average() && fitted.is_average()
    };
    match (best_stated(profile, &figures), fitted) {
        // The titles were read rightly, and the grades follow other weights.
        (Some(stated), Some(fitted)) if same_columns(&stated.candidate, &fitted.candidate) => {
            Some(Fit { ignored: Some(stated.candidate.terms), near: 0, source: MethodSource::Stated, ..fitted })
        }
        (stated, fitted) => fitted.or(stated.filter(|fit| fit.tried > 0 && fit.matches * 5 >= fit.tried * 3)),
    }
}

/// A fit as a policy, and the rows that miss it in a way that a rule of the course may well explain.
pub(super) fn method(table: &Table, profile: &Profile<'_>, fit: &Fit, total: Total) -> (PolicyFile, Vec<u32>) {
    let columns = Vec::from_iter(profile.figures.iter().map(|it| it.over_everybody(profile)));
    let grades = Layout::grades(profile, total, &profile.students);
    let mut figures = MarkTable::new(&columns, &grades);
    figures.marks =
        fit.marks.iter().filter_map(|&column| columns.iter().find(|it| it.heading.column == column)).collect();
    figures.top = fit.top;
    let unsure = unstated::students(table, profile, &figures, fit).into_iter().map(|it| profile.students[it]).collect();
    (course::of_fit(&figures.marks, fit, &profile.columns), unsure)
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

    /// Whether it was fitted to columns whose titles have weights that add up, and so did not give the grades.
    pub(super) fn overrides_titles(&self, profile: &Profile<'_>) -> bool {
        let shares = self.columns().filter_map(|column| profile.heading(column)?.share);
        self.source == MethodSource::Fitted && (shares.map(|it| it.to_f64()).sum::<f64>() - 100.0).abs() < 0.1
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
            && (!self.candidate.is_unusual || (self.is_exact() && grades.len() >= FEWEST_GRADES_OF_UNUSUAL))
            && telling * 5 >= (self.tried - self.capped) * 4
            && (telling >= FEWEST_MATCHES + MATCHES_AN_UNKNOWN * unknowns
                || odds >= ODDS_AN_UNKNOWN.powf(1.0 + unknowns as f64 / 2.0))
            && grades.len() > if self.matches == self.tried { 2 } else { 3 }
    }
}
