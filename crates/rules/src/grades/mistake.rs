//! The known ways of getting a grade wrong, and the grade that each would give.

use super::average::{Divisor, Method};
use super::case::Case;
use super::cause::Cause;
use super::{Blanks, Course, Fraction, Habit, Mark, Rounding};
use crate::Decimal;

/// Where a mistake was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    Category(usize),
}

/// A cause with its particulars. Items and categories are named by their position in the course.
#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    NoDrop(Scope),
    /// These items were dropped, instead of the student's own lowest in their categories.
    SameItemDropped(Vec<usize>),
    HighestDropped(Scope),
    DividedByAll(Scope),
    /// One weight for each category.
    WrongWeights(Vec<Decimal>),
    /// Cut to a multiple of this step.
    Truncated(Decimal),
    BlankSkipped(Scope),
    ExcusedAsZero(Scope),
    ItemLeftOut {
        item: usize,
        /// It was left out of the sum, but not out of the divisor.
        still_divided: bool,
    },
    NeighbourRow,
    DigitsSwapped,
    /// In a course that is a formula, the items that weigh otherwise in a sheet, each with its percentage there.
    ItemWeights(Vec<(usize, Decimal)>),
    /// The sheet's formula also reads these columns, which the course's rules do not.
    ExtraRule(Vec<String>),
    /// These three, like the one above, are never guessed: only a sheet's formulas show them.
    TypedOver,
    DifferentFormula,
    StaleValue,
}

impl Mistake {
    pub fn cause(&self) -> Cause {
        match self {
            Self::NoDrop(_) => Cause::NoDrop,
            Self::SameItemDropped(_) => Cause::SameItemDropped,
            Self::HighestDropped(_) => Cause::HighestDropped,
            Self::DividedByAll(_) => Cause::DividedByAll,
            Self::WrongWeights(_) | Self::ItemWeights(_) => Cause::WrongWeights,
            Self::Truncated(_) => Cause::Truncated,
            Self::BlankSkipped(_) => Cause::BlankSkipped,
            Self::ExcusedAsZero(_) => Cause::ExcusedAsZero,
            Self::ItemLeftOut { .. } => Cause::ItemLeftOut,
            Self::NeighbourRow => Cause::NeighbourRow,
            Self::DigitsSwapped => Cause::DigitsSwapped,
            Self::TypedOver => Cause::TypedOver,
            Self::DifferentFormula | Self::ExtraRule(_) => Cause::DifferentFormula,
            Self::StaleValue => Cause::StaleValue,
        }
    }

    /// The category, if this could have been made in all and was made in only one.
    pub fn category(&self) -> Option<usize> {
        match self {
            Self::NoDrop(Scope::Category(category))
            | Self::HighestDropped(Scope::Category(category))
            | Self::DividedByAll(Scope::Category(category))
            | Self::BlankSkipped(Scope::Category(category))
            | Self::ExcusedAsZero(Scope::Category(category)) => Some(*category),
            _ => None,
        }
    }

    /// The grade that this gives a student. A slip in copying a grade is no calculation, and gives the correct one.
    pub(super) fn grade(&self, course: &Course, case: &Case<'_>, habit: Habit) -> Decimal {
        let exact = self.total(course, &case.marks, &case.means, habit, false);
        match self {
            Self::Truncated(step) => exact.round(*step, Rounding::Down),
            _ => course.policy().precision.round(&exact),
        }
    }

    /// The same before it is rounded, for marks that are already made up.
    pub(super) fn result(&self, course: &Course, marks: &[Mark]) -> Fraction {
        self.total(course, marks, &course.means(marks), Habit::default(), false)
    }

    /// `means` are the correct averages.
    pub(super) fn total(
        &self,
        course: &Course,
        marks: &[Mark],
        means: &[Option<Fraction>],
        habit: Habit,
        rough: bool,
    ) -> Fraction {
        if let Self::WrongWeights(weights) = self {
            return habit.total(course, marks, means, weights);
        }
        let mistaken = means.iter().enumerate().map(|(category, mean)| match self.method(course, category) {
            Some(method) => course.mean(category, marks, Method { rough, ..method }),
            None => mean.clone(),
        });
        habit.total(course, marks, &mistaken.collect::<Vec<_>>(), &course.weights)
    }

    /// How this averages a category, if not as the policy does.
    fn method(&self, course: &Course, category: usize) -> Option<Method<'_>> {
        let right = Method::of(&course.policy().categories[category]);
        let covers = |scope: &Scope| [Scope::All, Scope::Category(category)].contains(scope);
        let drops = |scope| covers(scope) && right.drop > 0;
        let holds = |item: &usize| course.items()[*item].category == category;
        Some(match self {
            Self::NoDrop(scope) if drops(scope) => Method { drop: 0, ..right },
            Self::HighestDropped(scope) if drops(scope) => Method { drops_highest: true, ..right },
            Self::DividedByAll(scope) if drops(scope) => Method { divisor: Divisor::KeptAndDropped, ..right },
            Self::BlankSkipped(scope) if covers(scope) => Method { blanks: Blanks::Skip, ..right },
            Self::ExcusedAsZero(scope) if covers(scope) => Method { skips_excused: false, ..right },
            Self::SameItemDropped(items) if items.iter().any(holds) => Method { drop: 0, without: items, ..right },
            Self::ItemLeftOut { item, still_divided } if holds(item) => {
                let divisor = if *still_divided { Divisor::KeptAndPassedOver } else { Divisor::Kept };
                Method { without: std::slice::from_ref(item), divisor, ..right }
            }
            _ => return None,
        })
    }
}

/// Whether swapping two adjacent digits of `correct` gives `reported`.
pub(super) fn digits_swapped(correct: Decimal, reported: Decimal) -> bool {
    let (Some(wanted), units) = (reported.scaled(correct.places()), correct.units()) else { return false };
    let mut places = (0..17).map(|power| 10_i64.pow(power)).take_while(|place| place * 10 <= units.max(wanted));
    places.any(|place| {
        let (low, high) = (units / place % 10, units / place / 10 % 10);
        low != high && units.checked_add((low - high) * 9 * place) == Some(wanted)
    })
}
