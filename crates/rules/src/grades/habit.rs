//! How a professor rounds, where that is not how the policy does. It makes grades differ without being a known mistake,
//! so it is recognised first, and mistakes are looked for in what it leaves unexplained.

use super::case::{Case, DOUBT, SEVERAL};
use super::{Course, Fraction, Mark, Rounding};
use crate::Decimal;

/// The steps in which people write grades, coarsest first.
const STEPS: [Decimal; 6] = [
    Decimal::new(5, 0),
    Decimal::new(1, 0),
    Decimal::new(5, 1),
    Decimal::new(1, 1),
    Decimal::new(1, 2),
    Decimal::new(1, 3),
];

/// Nobody rounds so coarsely that the scale has fewer steps than this.
const FEWEST_STEPS: f64 = 20.0;

/// The share of a group's grades that must be written in a step. The rest may have been typed over.
const NEARLY_ALL: f64 = 0.9;

/// A way of rounding. The default is the policy's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Habit {
    /// Grades are written in multiples of this, which is coarser than the policy's step.
    pub step: Option<Decimal>,
    pub early: Option<Early>,
}

/// What was rounded before the categories were added, and to which step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Early {
    /// The points that each category adds.
    Subtotals(Decimal),
    Averages(Decimal),
}

impl Habit {
    /// The habit that a group's figures show: their step, and any early rounding that gives more of them.
    pub(super) fn of(course: &Course, cases: &[Case<'_>]) -> Self {
        let precision = course.policy().precision;
        let mut steps = steps(course).filter(|step| *step > precision.step);
        let plain = Self { step: steps.find(|step| are_written_in(*step, course, cases)), early: None };
        let (given, missed): (Vec<_>, Vec<_>) = cases.iter().partition(|case| plain.explains(course, case));

        let gain = |habit: Self| {
            let reach = habit.reach(course);
            let near = missed.iter().filter(|case| case.gap() <= reach);
            let won = near.clone().filter(|case| habit.gives(course, case)).count();
            let lost = given.iter().filter(|case| !habit.gives(course, case)).take(won).count();
            // A few wrong grades fit any habit by chance, so it must give most of those near enough, and most of all.
            let is_usual = won * 2 > near.count() && (given.len() + won - lost) * 2 > cases.len();
            (won > lost && is_usual).then(|| (won - lost, habit))
        };
        let best = plain.variants(course).filter_map(gain).reduce(|best, it| if it.0 > best.0 { it } else { best });
        best.map_or(plain, |(_, habit)| habit)
    }

    /// The same step with each kind of early rounding, the finest first.
    pub(super) fn variants(self, course: &Course) -> impl Iterator<Item = Self> {
        let decimals = steps(course).rev().filter(|step| course.is_plain() && step.units() == 1 && step.places() <= 2);
        let early = decimals.flat_map(|step| [Early::Subtotals(step), Early::Averages(step)]);
        early.map(move |early| Self { early: Some(early), ..self })
    }

    /// Whether the reported grade is right, or differs by this habit alone.
    pub(super) fn explains(self, course: &Course, case: &Case<'_>) -> bool {
        course.policy().precision.agree(case.correct, case.reported) || self.gives(course, case)
    }

    /// Whether the reported grade is what this habit makes of the right averages.
    pub(super) fn gives(self, course: &Course, case: &Case<'_>) -> bool {
        let rounded =
            |_| course.policy().precision.round(&self.total(course, &case.marks, &case.means, &course.weights));
        self.agree(course, self.early.map_or(case.correct, rounded), case.reported)
    }

    /// Whether `grade` could have been written as `reported`.
    pub(super) fn agree(self, course: &Course, grade: Decimal, reported: Decimal) -> bool {
        course.policy().precision.agree(grade, reported) || self.shortens(grade, reported)
    }

    /// Whether `reported` is `grade` in the coarser step. A half may go either way, since `grade` is itself rounded.
    pub(super) fn shortens(self, grade: Decimal, reported: Decimal) -> bool {
        self.step.is_some_and(|step| {
            let gap = &Fraction::from(grade.max(reported)) - &grade.min(reported).into();
            &gap + &gap <= step.into() && is_multiple(reported, step)
        })
    }

    /// The most by which rounding each category, in any way, moves a grade.
    pub(super) fn reach(self, course: &Course) -> f64 {
        let early = self.early.map(|(Early::Subtotals(step) | Early::Averages(step))| step);
        let step = early.max(self.step).unwrap_or_default().max(course.policy().precision.step);
        step.to_f64() * (course.weights.len() as f64 / 2.0 + 0.75)
    }

    /// The grade before its last rounding.
    pub(super) fn total(
        self,
        course: &Course,
        marks: &[Mark],
        means: &[Option<Fraction>],
        weights: &[Decimal],
    ) -> Fraction {
        let round = |exact: &Fraction, step| Fraction::from(exact.round(step, Rounding::HalfUp));
        match self.early {
            None => course.result(marks, means, weights),
            Some(Early::Averages(step)) => {
                let top = Fraction::from(course.policy().precision.out_of);
                let rounded = means.iter().map(|mean| mean.as_ref().map(|mean| &round(&(mean * &top), step) / &top));
                course.total(&rounded.collect::<Vec<_>>(), weights)
            }
            Some(Early::Subtotals(step)) => {
                let subtotal = |category: usize| {
                    let mut alone: Vec<_> = means.iter().map(|mean| mean.as_ref().map(|_| Fraction::ZERO)).collect();
                    alone[category].clone_from(&means[category]);
                    round(&course.total(&alone, weights), step)
                };
                let sum: Fraction = (0..means.len()).map(subtotal).sum();
                if course.policy().capped { sum.min(course.policy().precision.out_of.into()) } else { sum }
            }
        }
    }
}

fn steps(course: &Course) -> impl DoubleEndedIterator<Item = Decimal> + use<> {
    let top = course.policy().precision.out_of.to_f64();
    STEPS.into_iter().filter(move |step| step.to_f64() * FEWEST_STEPS <= top)
}

/// Round figures only show a habit where the correct grades are not round too.
fn are_written_in(step: Decimal, course: &Course, cases: &[Case<'_>]) -> bool {
    let round: Vec<_> = cases.iter().filter(|case| is_multiple(case.reported, step)).collect();
    let witnesses = round.iter().filter(|case| !is_multiple(case.correct, step)).count();
    let chance = (course.policy().precision.step.to_f64() / step.to_f64()).powf(witnesses as f64);
    let habit = Habit { step: Some(step), early: None };
    (witnesses >= SEVERAL && chance < DOUBT && round.len() as f64 >= NEARLY_ALL * cases.len() as f64)
        || (witnesses > 0 && cases.iter().all(|case| habit.shortens(case.correct, case.reported)))
}

fn is_multiple(figure: Decimal, step: Decimal) -> bool {
    figure.scaled(step.places()).is_some_and(|units| units % step.units() == 0)
}
