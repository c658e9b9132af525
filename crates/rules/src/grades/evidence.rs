//! Weighing which mistakes a group's reported grades support.
//!
//! Coincidences are common: over a quarter of the grades computed with no drop also fit some pair of dropped columns.
//! So a mistake is believed only when chance would rarely produce as many matches, given how many variants were tried.

use super::candidates::{self, Candidate};
use super::case::{Case, DOUBT, SEVERAL};
use super::cause::Cause;
use super::course::Record;
use super::fit::fitted_weights;
use super::mistake::digits_swapped;
use super::{Course, Fraction, Habit, Mistake, Rounding};
use crate::Decimal;

/// A wrong grade is taken to land anywhere within this share of the scale.
const SPREAD: f64 = 0.1;

/// How often a mistake is taken to leave a grade as it was. It errs on the high side.
const HARMLESS: f64 = 0.3;

/// Each variant is first tried on at most this many students, and on the rest only if some of them match.
const PROBE: usize = 40;

pub(super) struct Evidence<'a> {
    course: &'a Course,
    records: &'a [Record],
    /// Everybody's correct grade.
    grades: &'a [Decimal],
    habit: Habit,
    /// The grades that are wrong by more than the habit explains.
    pub(super) wrong: Vec<&'a Case<'a>>,
    pub(super) right: Vec<&'a Case<'a>>,
    /// The chance that a given mistake matches a given wrong grade for no reason.
    coincidence: f64,
}

/// A candidate, and the positions in `wrong` of the grades that it reproduces.
type Support = (Candidate, Vec<usize>);

impl<'a> Evidence<'a> {
    pub(super) fn new(
        course: &'a Course,
        records: &'a [Record],
        grades: &'a [Decimal],
        cases: &'a [Case<'a>],
        habit: Habit,
    ) -> Self {
        let precision = course.policy().precision;
        let (right, wrong) = cases.iter().partition(|case| habit.explains(course, case));
        let window = habit.step.unwrap_or(precision.step).to_f64() + 2.0 * precision.tolerance.to_f64();
        let coincidence = (window / (precision.out_of.to_f64() * SPREAD)).min(0.5);
        Self { course, records, grades, habit, wrong, right, coincidence }
    }

    /// Whether the grade reported is what `mistake` would give.
    pub(super) fn fits(&self, mistake: &Mistake, case: &Case<'_>) -> bool {
        match mistake {
            Mistake::DigitsSwapped => {
                let written = self.habit.step.map(|step| Fraction::from(case.correct).round(step, Rounding::HalfUp));
                digits_swapped(written.unwrap_or(case.correct), case.reported)
            }
            Mistake::NeighbourRow => {
                // A column pasted one row off may have had its spare grade moved to the other end.
                let rows = self.grades.len();
                let neighbours = [case.row + 1, case.row + rows - 1].map(|row| self.grades[row % rows]);
                neighbours.iter().any(|&grade| grade == case.reported || self.habit.shortens(grade, case.reported))
            }
            _ => {
                self.comes_near(mistake, case)
                    && self.habit.agree(self.course, mistake.grade(self.course, case, self.habit), case.reported)
            }
        }
    }

    fn comes_near(&self, mistake: &Mistake, case: &Case<'_>) -> bool {
        let Some(means) = case.rough_means.as_ref().filter(|_| mistake.cause() != Cause::Truncated) else {
            return true;
        };
        let (rough, precision) =
            (mistake.total(self.course, &case.marks, means, self.habit, true), self.course.policy().precision);
        let leeway = self.habit.reach(self.course) + precision.tolerance.to_f64() + precision.out_of.to_f64() * 1e-5;
        (rough.to_f64() - case.reported.to_f64()).abs() <= leeway
    }

    /// The simplest mistaken method that reproduces everybody's grade, right or wrong.
    pub(super) fn shared_by_all(&self) -> Option<Mistake> {
        self.simple_for_all().or_else(|| {
            let wrong = distinct(self.wrong.iter().copied());
            let right = distinct(self.right.iter().copied());
            let chance = self.coincidence.powf(wrong as f64) * HARMLESS.powf(right as f64);
            let credible = |candidate: &Candidate| wrong + right >= SEVERAL && candidate.choices * chance < DOUBT;
            self.first_for_all(self.many_choice(&self.wrong).into_iter().filter(credible))
        })
    }

    /// The same, among the mistakes with next to nothing to choose.
    pub(super) fn simple_for_all(&self) -> Option<Mistake> {
        self.first_for_all(candidates::simple(self.course, self.records).into_iter())
    }

    fn first_for_all(&self, candidates: impl Iterator<Item = Candidate>) -> Option<Mistake> {
        let fits_all = |mistake: &Mistake| self.wrong.iter().chain(&self.right).all(|case| self.fits(mistake, case));
        candidates.map(|candidate| candidate.mistake).find(fits_all)
    }

    /// Whether some way of rounding, even one that is not known here, could make this much difference.
    fn is_slight(&self, case: &Case<'_>) -> bool {
        case.gap() <= self.habit.reach(self.course)
    }

    /// A mistake, or none, for each wrong grade. The mistake that explains the most grades takes them first, so a
    /// coincidence loses to what happened to the classmates.
    pub(super) fn one_by_one(&self) -> Vec<Option<Mistake>> {
        let mut found = vec![None; self.wrong.len()];
        let mut open: Vec<usize> = (0..self.wrong.len()).collect();
        let mut supports: Vec<Support> = Vec::new();
        for candidate in candidates::simple(self.course, self.records) {
            // Nothing later can beat a mistake that explains every wrong grade.
            if supports.last().is_none_or(|(_, matches)| matches.len() < open.len()) {
                supports.push(self.support(candidate, &open));
            }
        }
        let mut widened = false;

        while !open.is_empty() {
            let best = self.best(&supports, open.len());
            let settles_most = best.is_some_and(|(_, matches)| matches.len() * 2 > open.len());
            if !widened && !settles_most && open.len() >= SEVERAL {
                supports.extend(self.probe(&open));
                widened = true;
                continue;
            }
            let Some((candidate, matches)) = best else { break };
            matches.iter().for_each(|&at| found[at] = Some(candidate.mistake.clone()));
            open.retain(|&at| found[at].is_none());
            supports.iter_mut().for_each(|(_, matches)| matches.retain(|&at| found[at].is_none()));
        }
        found
    }

    fn many_choice(&self, cases: &[&Case<'_>]) -> Vec<Candidate> {
        let mut candidates = candidates::many_choice(self.course, self.records);
        candidates.extend(fitted_weights(self.course, cases));
        candidates
    }

    fn support(&self, candidate: Candidate, among: &[usize]) -> Support {
        let (mut matches, misses): (Vec<_>, Vec<_>) =
            among.iter().partition(|&&at| self.fits(&candidate.mistake, self.wrong[at]));
        // Among other slight differences, those that look truncated are just the ones that rounding took down.
        if candidate.mistake.cause() == Cause::Truncated && misses.iter().any(|&at| self.is_slight(self.wrong[at])) {
            matches.clear();
        }
        (candidate, matches)
    }

    /// The many-choice mistakes that match more than one of the `open` grades.
    fn probe(&self, open: &[usize]) -> Vec<Support> {
        let sample: Vec<_> = open.iter().step_by(open.len().div_ceil(PROBE)).map(|&at| self.wrong[at]).collect();
        let promising = |candidate: &Candidate| {
            let mut misses = 0;
            // Stops as soon as two matches are found, or can no longer be.
            let tried = sample.iter().map(|case| self.fits(&candidate.mistake, case)).take_while(|fits| {
                misses += usize::from(!fits);
                misses + 2 <= sample.len()
            });
            tried.filter(|fits| *fits).nth(1).is_some()
        };
        // Weights near the policy's can be fitted to any slight differences.
        let cases: Vec<_> = open.iter().map(|&at| self.wrong[at]).filter(|case| !self.is_slight(case)).collect();
        self.many_choice(&cases).into_iter().filter(promising).map(|candidate| self.support(candidate, open)).collect()
    }

    /// The credible candidate with the most matches; among equals, the simplest.
    fn best<'s>(&self, supports: &'s [Support], open: usize) -> Option<&'s Support> {
        supports.iter().filter(|support| self.is_credible(support, open)).rev().max_by_key(|support| support.1.len())
    }

    fn is_credible(&self, (candidate, matches): &Support, open: usize) -> bool {
        let count = distinct(matches.iter().map(|&at| self.wrong[at]));
        if candidate.choices <= 1.0 {
            return self.coincidence.powf(count as f64) < DOUBT;
        }
        // The number of sets of this many students that some variant is expected to match by chance, as a logarithm.
        let sets: f64 = (0..count).map(|at| ((open - at) as f64 / (at + 1) as f64 * self.coincidence).ln()).sum();
        count >= SEVERAL && candidate.choices.ln() + sets < DOUBT.ln()
    }
}

/// Students with the same figures, such as partners in everything, are one piece of evidence.
fn distinct<'a>(cases: impl Iterator<Item = &'a Case<'a>>) -> usize {
    let mut figures: Vec<_> = cases.map(|case| (case.correct, case.reported)).collect();
    figures.sort_unstable();
    figures.dedup();
    figures.len()
}
