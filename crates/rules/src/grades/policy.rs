//! A course's rules for turning marks into a grade, as a plain value.

use super::{Fraction, Rounding, Scale};
use crate::Decimal;

/// How categories of marks add up to a grade.
///
/// The default is labs 30 %, quizzes 20 % and exams 50 %, with each student's own lowest lab and lowest quiz dropped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Policy {
    /// Their weights add up to 100, not counting extra credit.
    pub categories: Vec<Category>,
    #[doc(hidden)]
    pub empty_category: EmptyCategory,
    /// Whether extra credit stops at the top grade.
    #[doc(hidden)]
    pub capped: bool,
    #[doc(hidden)]
    pub precision: Precision,
    #[doc(hidden)]
    pub scale: Scale,
    /// The lowest grade on the scale, which is what a blank counts as.
    #[doc(hidden)]
    pub lowest: Decimal,
}

impl Policy {
    /// A policy whose grades are out of 100, rounded half up to two decimals. A category in which a student has no
    /// item that counts is left out, and the others share its weight.
    pub fn new(categories: Vec<Category>) -> Self {
        Self {
            categories,
            empty_category: EmptyCategory::default(),
            capped: false,
            precision: Precision::default(),
            scale: Scale::costa_rica(),
            lowest: 0.into(),
        }
    }

    /// The sum of the weights, without extra credit.
    #[doc(hidden)]
    pub fn total_weight(&self) -> Fraction {
        let regular = self.categories.iter().filter(|category| !category.extra_credit);
        regular.map(|category| Fraction::from(category.weight)).sum()
    }

    /// Whether the weights make 100. Three weights of 33.33 are near enough, and count as thirds.
    #[doc(hidden)]
    pub fn weights_add_up(&self) -> bool {
        (Decimal::new(999, 1).into()..=Decimal::new(1001, 1).into()).contains(&self.total_weight())
    }
}

impl Default for Policy {
    fn default() -> Self {
        let category = |name, weight: i64, drop| Category { drop, ..Category::new(name, weight.into()) };
        Self::new(vec![category("Labs", 30, 1), category("Quizzes", 20, 1), category("Exams", 50, 0)])
    }
}

/// Items of one kind, such as the labs, which are averaged together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Category {
    /// What reports call it.
    pub name: String,
    /// Its share of the grade, in percent.
    pub weight: Decimal,
    /// How its items are averaged.
    pub averaging: Averaging,
    /// How many of each student's marks are dropped. One mark is always kept.
    pub drop: usize,
    /// Which marks are dropped.
    pub drop_by: DropBy,
    /// What a blank counts as.
    pub blanks: Blanks,
    /// Whether its weight comes on top of the 100 %.
    pub extra_credit: bool,
    /// How many of each student's highest marks are dropped too.
    #[doc(hidden)]
    pub drop_highest: usize,
}

impl Category {
    /// A category whose items weigh the same, with nothing dropped and blanks as zero.
    pub fn new(name: impl Into<String>, weight: Decimal) -> Self {
        Self {
            name: name.into(),
            weight,
            averaging: Averaging::default(),
            drop: 0,
            drop_by: DropBy::default(),
            blanks: Blanks::default(),
            extra_credit: false,
            drop_highest: 0,
        }
    }
}

/// How a category's items are averaged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Averaging {
    /// The mean of the percentages: 10/10 and 50/100 give 75 %.
    #[default]
    Equal,
    /// Points earned over points possible: 10/10 and 50/100 give 54.55 %.
    Points,
    /// Whichever of the two is better for the student.
    Better,
}

/// Which marks a category drops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropBy {
    /// Those with the lowest percentage; among equals, those that weigh most.
    #[default]
    Percentage,
    /// Those whose absence leaves the best average.
    BestResult,
}

/// What a blank counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blanks {
    /// A zero, which may then be dropped.
    #[default]
    Zero,
    /// Nothing: the item is left out of the average.
    Skip,
    /// A zero that is never dropped.
    Kept,
    /// Nothing has shown which. It is worked out as a zero, and a caller should accuse nobody who has one.
    Unknown,
}

/// What happens to the weight of a category in which a student has nothing to average.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EmptyCategory {
    /// The other categories share it.
    #[default]
    Rescale,
    Zero,
}

/// How grades are written, and when two of them are the same.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    /// The top grade.
    pub out_of: Decimal,
    /// Grades are multiples of this: 0.01 for two decimals.
    pub step: Decimal,
    pub rounding: Rounding,
    /// A reported grade this close to the correct one is not a finding.
    pub tolerance: Decimal,
    /// Whether a grade is compared at the decimals that its sheet has, so that a tie or a second rounding is no finding.
    pub as_written: bool,
}

impl Default for Precision {
    fn default() -> Self {
        Self {
            out_of: 100.into(),
            step: Decimal::new(1, 2),
            rounding: Rounding::HalfUp,
            tolerance: 0.into(),
            as_written: false,
        }
    }
}

#[doc(hidden)]
impl Precision {
    pub fn round(&self, exact: &Fraction) -> Decimal {
        exact.round(self.step, self.rounding)
    }

    /// A figure reported out of `out_of`, as a grade that can be compared with the correct one.
    pub fn reported(&self, figure: Decimal, out_of: Decimal) -> Decimal {
        self.round(&(&(&Fraction::from(figure) * &self.out_of.into()) / &out_of.into()))
    }

    /// Whether two rounded grades count as the same.
    pub fn agree(&self, one: Decimal, other: Decimal) -> bool {
        let gap = || &Fraction::from(one.max(other)) - &one.min(other).into();
        one == other || (self.tolerance.units() > 0 && gap() <= self.tolerance.into())
    }
}
