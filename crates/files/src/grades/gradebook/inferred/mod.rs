//! The method of a sheet without formulas: the weights that it states, or else a simple method that reproduces it.

mod candidate;
mod course;
mod fitted;
mod indirect;
mod optional_exam;
mod stated;
mod subtotals;
mod unstated;

use ventanilla_rules::grades::{Blanks, Rounding};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Table;
use ventanilla_sheets::words::Message;

pub(super) use self::candidate::Fit;
use self::candidate::{Candidate, MarkTable};
use super::figures::FigureColumn;
use super::layout::Layout;
use super::profile::Profile;
use super::titles::heading::Form;
use super::titles::platforms::Total;
use super::titles::vocabulary::is_subtotal;
use crate::grades::{MethodSource, PolicyFile};

/// A fitted method needs this many grades that it reproduces, and this many more for each figure that was chosen.
const FEWEST_MATCHES: usize = 5;
const MATCHES_AN_UNKNOWN: usize = 3;
/// Some unusual method sorts any class into a few bands, so it must give this many different grades.
const FEWEST_GRADES_OF_UNUSUAL: usize = 6;
/// With this few different grades, uneven weights that do not add up may fit by chance. They must then miss hardly any.
const FEW_GRADES: usize = 10;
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
    let is_borne_out = |fit: &Fit| match source {
        MethodSource::Stated => !fit.candidate.is_unlabelled || (fit.matches + 1) * 10 > fit.tried * 9,
        _ => fit.is_credible(figures),
    };
    for fit in fits.filter(is_borne_out) {
        if fit.matches == fit.tried {
            // Some unusual method also gives the one grade that slipped by a step.
            let is_plainer = |best: &Fit| {
                fit.candidate.is_unusual && best.matches + best.near == best.tried && merit(best) > merit(&fit)
            };
            return best.filter(is_plainer).or(Some(fit));
        }
        best = best.filter(|best| merit(best) >= merit(&fit)).or(Some(fit));
    }
    best
}

/// The weights that the sheet states, if they give most of `grades`, which are those of the profile's sample.
pub(super) fn stated(profile: &Profile<'_>, grades: &FigureColumn) -> Option<Fit> {
    let figures = MarkTable::new(&profile.figures, grades).with_telling_rows();
    let fit = best_of(&figures, stated::candidates(profile, &figures.marks, Some(figures.top)), MethodSource::Stated)?;
    let gives_most = (fit.matches + fit.near) * 4 >= fit.tried * 3 || (fit.tried < 8 && fit.matches * 2 > fit.tried);
    if fit.tried == 0 || !gives_most {
        return None;
    }
    // Slightly different weights also miss by a step.
    let is_in_doubt = fit.candidate.is_unlabelled && fit.matches < fit.tried;
    let other_weights = (fit.rounds_early() || is_in_doubt).then(|| best(profile, grades)).flatten();
    other_weights
        .filter(|it| it.ignored.is_some() && it.is_exact() || is_in_doubt && it.matches > fit.matches)
        .or_else(|| Some(subtotals::followed(&figures, fit)))
}

/// A fitted method, or failing that stated weights that give fewer grades. Where the grades only follow other weights
/// on the stated parts, the stated ones stay the method.
pub(super) fn best(profile: &Profile<'_>, grades: &FigureColumn) -> Option<Fit> {
    let figures = MarkTable::new(&profile.figures, grades).with_telling_rows();
    let stated = stated::candidates(profile, &figures.marks, Some(figures.top));
    // A row of maxima may only look like one of weights.
    let is_surely_stated = |it: &&Candidate| {
        let mut headings = it.columns().map(|at| &figures.marks[at].heading);
        it.is_average()
            && !it.is_unlabelled
            && it.terms.len() <= fitted::MAX_UNKNOWNS
            && headings.all(|it| it.share.or(it.band_share).is_some() || it.max.is_none())
    };
    let with_other_weights = |stated: &Candidate| {
        let others = fitted::weighed(&figures, stated).into_iter().filter(Candidate::is_average);
        let fit = best_of(&figures, others, MethodSource::Fitted)?;
        Some(Fit { ignored: Some(stated.terms.clone()), near: 0, source: MethodSource::Stated, ..fit })
    };
    let reweighed = stated.iter().filter(is_surely_stated).filter_map(with_other_weights);
    let fitted = best_of(&figures, fitted::candidates(&figures), MethodSource::Fitted);
    let loosely_stated = || {
        let fit = best_of(&figures, stated.clone(), MethodSource::Stated);
        fit.filter(|it| it.tried > 0 && it.matches * 5 >= it.tried * 3)
    };
    let fit = fitted.into_iter().chain(reweighed).max_by_key(|it| it.matches);
    let optional_exam = optional_exam::fit(&profile.figures, grades);
    match fit {
        Some(fit) if optional_exam.as_ref().is_none_or(|other| fit.matches > other.matches) => {
            Some(subtotals::followed(&figures, fit))
        }
        _ => optional_exam
            .or_else(|| Some(subtotals::followed(&figures, loosely_stated()?)))
            .or_else(|| indirect::by_unrounded(&profile.figures, &figures))
            .or_else(|| indirect::by_categories(&profile.figures, grades)),
    }
}

/// A fit as a policy, the rows that miss it in a way that a rule of the course may well explain, and any warnings.
pub(super) fn method(
    table: &Table,
    profile: &Profile<'_>,
    fit: &Fit,
    total: Total,
) -> (PolicyFile, Vec<u32>, Vec<Problem>) {
    let columns = Vec::from_iter(profile.figures.iter().map(|it| it.over_everybody(profile)));
    let grades = Layout::grades(profile, total, &profile.students);
    let mut figures = MarkTable::new(&columns, &grades);
    figures.marks =
        fit.marks.iter().filter_map(|&column| columns.iter().find(|it| it.heading.column == column)).collect();
    figures.top = fit.top;
    let (mut policy, shown_blanks) = (course::of_fit(&figures.marks, fit, &profile.columns), figures.shown_blanks(fit));
    let unshown = policy.policy.categories.iter_mut().zip(&shown_blanks).filter(|(_, is_shown)| !**is_shown);
    unshown.for_each(|(category, _)| category.blanks = Blanks::Unknown);
    // In a sum of points, one blank shows what all are.
    let are_shown =
        if fit.candidate.weighs_all_alike() { shown_blanks.contains(&true) } else { !shown_blanks.contains(&false) };
    policy.unknown_blanks = policy.has_formula() && !are_shown;
    let unsure = unstated::students(table, profile, &figures, fit, &shown_blanks)
        .into_iter()
        .map(|it| profile.students[it])
        .collect();

    let titles = profile.header_place();
    let mut warnings =
        Vec::from_iter(fit.defies_titles.then(|| Problem::new(titles, Message::new("grades-weights-unused"))));
    let is_unexplained = |at: &usize| {
        let has_parts = at.checked_sub(1).is_some_and(|part| fit.columns().all(|column| column != fit.marks[part]));
        let heading = &figures.marks[*at].heading;
        (heading.form == Form::ReadOnly || is_subtotal(&heading.name) && has_parts)
            && fit.subtotals.iter().all(|it| it.at != *at)
    };
    for column in fit.candidate.columns().filter(is_unexplained).map(|at| fit.marks[at]) {
        let cause = Message::new("grades-subtotal-unchecked").with("column", profile.title(column));
        warnings.push(Problem::new(profile.title_place(column), cause));
    }
    for subtotal in fit.subtotals.iter().filter(|it| fit.candidate.counts(it.at)) {
        let column = fit.marks[subtotal.at];
        let warning = |(student, &row): (usize, &u32)| {
            let cause = Message::new("grades-subtotal-differs").with("given", subtotal.missed(&figures, student)?);
            let cell = profile.sheet.row(row).cell(column);
            Some(cell.problem(cause.with("column", profile.title(column)).with("found", cell.number()?)))
        };
        warnings.extend(profile.students.iter().enumerate().filter_map(warning));
    }
    (policy, unsure, warnings)
}

/// The weights that a sheet states, where it has no final grade to try them on.
pub(super) fn untried(profile: &Profile<'_>) -> Option<PolicyFile> {
    let columns = FigureColumn::all(profile, &profile.students);
    let marks: Vec<_> = columns.iter().collect();
    Some(course::untried(&marks, stated::candidates(profile, &marks, None).into_iter().next()?, &profile.columns))
}

impl Fit {
    /// The sheet's columns that it works from, with any subtotals and their parts.
    pub(super) fn columns(&self) -> impl Iterator<Item = u32> {
        let subtotals = self.subtotals.iter().flat_map(|it| it.fit.candidate.columns().chain([it.at]));
        self.candidate.columns().chain(self.candidate.make_up).chain(subtotals).map(|at| self.marks[at])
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
        let is_simple = self.candidate.is_average() || self.candidate.weighs_all_alike() || unknowns == 0;
        (self.is_fine || !self.rounds_early())
            && (!self.candidate.is_unusual || (self.is_exact() && grades.len() >= FEWEST_GRADES_OF_UNUSUAL))
            && (is_simple || self.is_exact() || grades.len() > FEW_GRADES)
            && telling * 5 >= (self.tried - self.capped) * 4
            && (telling >= FEWEST_MATCHES + MATCHES_AN_UNKNOWN * unknowns
                || odds >= ODDS_AN_UNKNOWN.powf(1.0 + unknowns as f64 / 2.0))
            && grades.len() > if self.matches == self.tried { 2 } else { 3 }
    }
}
