//! A policy applied to a set of items, and the calculation of one student's grade.

use std::fmt;

use super::average::{Member, Method, Rates};
use super::{Applied, Average, Effect, EmptyCategory, Fraction, Policy, Provisions, Standing};
use crate::Decimal;
use crate::formula::{Arithmetic, Value};

/// What a student has for one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Points earned, out of the item's maximum.
    Points(Decimal),
    /// Nothing was entered. The category says what that counts as.
    Blank,
    /// The item does not count for this student, and uses up no drop.
    Excused,
    /// Text for a formula to read, by its position among the provisions' words. A category takes it for a blank.
    #[doc(hidden)]
    Word(u16),
}

/// One thing that was marked, such as the third lab.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What reports call it.
    pub name: String,
    /// The position of its category in the policy.
    pub category: usize,
    /// The points of a perfect mark.
    pub max: Decimal,
    /// How many times it counts within its category.
    pub weight: Decimal,
    /// Whether it counts even when it is the lowest.
    pub never_drop: bool,
    /// Whether it adds to the points earned without adding to the points possible.
    pub extra_credit: bool,
}

impl Item {
    /// An ordinary item, which counts once.
    pub fn new(name: impl Into<String>, category: usize, max: Decimal) -> Self {
        Self { name: name.into(), category, max, weight: 1.into(), never_drop: false, extra_credit: false }
    }

    /// The category of an item that only a provision reads.
    #[doc(hidden)]
    pub const NO_CATEGORY: usize = usize::MAX;

    #[doc(hidden)]
    pub fn category(&self) -> Option<usize> {
        Some(self.category).filter(|category| *category != Self::NO_CATEGORY)
    }
}

/// A policy and items from which no grade can be computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidCourse {
    /// A weight is negative, or the weights do not add up to 100.
    Weights,
    /// The item at this position has no category, or a maximum or a weight that is not positive.
    Item(usize),
}

impl fmt::Display for InvalidCourse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Weights => f.write_str("the weights must add up to 100, and none may be negative"),
            Self::Item(index) => write!(f, "item {index} needs a category, a positive maximum and a positive weight"),
        }
    }
}

impl std::error::Error for InvalidCourse {}

/// A policy together with the items that were marked.
#[derive(Clone, Debug)]
pub struct Course {
    policy: Policy,
    items: Vec<Item>,
    provisions: Provisions,
    is_plain: bool,
    /// For each category, its items.
    pub(super) members: Vec<Vec<Member>>,
    pub(super) rates: Vec<Rates>,
    pub(super) weights: Vec<Decimal>,
}

/// One student's arithmetic.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Working {
    /// One for each category.
    pub parts: Vec<Part>,
    /// Each item that a make-up replaced.
    pub replaced: Vec<usize>,
    /// The marks, with the make-ups in their places.
    pub marks: Vec<Mark>,
    /// What the course's formulas read, followed by each one's value. Empty if it has none.
    pub values: Vec<Value>,
    /// The sum of the parts.
    pub sum: Fraction,
    /// Each provision that applied, with the grade after it.
    pub applied: Vec<(Applied, Fraction)>,
    pub grade: Decimal,
}

/// What one category gives a student.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Part {
    pub average: Average,
    /// In percent, after an empty category's weight is shared out.
    pub weight: Fraction,
    /// What it adds to the grade.
    pub points: Fraction,
}

impl Course {
    /// Checks that the policy and the items fit together.
    pub fn new(policy: Policy, items: Vec<Item>) -> Result<Self, InvalidCourse> {
        match items.iter().position(|item| item.category().is_none()) {
            Some(index) if policy.weights_add_up() => Err(InvalidCourse::Item(index)),
            _ => Self::with_provisions(policy, items, Provisions::default()),
        }
    }

    /// The provisions must name only items and categories that there are.
    #[doc(hidden)]
    pub fn with_provisions(policy: Policy, items: Vec<Item>, provisions: Provisions) -> Result<Self, InvalidCourse> {
        let weights: Vec<_> = policy.categories.iter().map(|category| category.weight).collect();
        let needs_weights = provisions.calculation.is_none();
        if (needs_weights && !policy.weights_add_up()) || weights.iter().any(|weight| weight.units() < 0) {
            return Err(InvalidCourse::Weights);
        }
        let lowest = &Fraction::from(policy.lowest) / &policy.precision.out_of.into();
        let mut members = vec![Vec::new(); weights.len()];
        for (index, item) in items.iter().enumerate() {
            if item.max.units() <= 0 || item.weight.units() <= 0 {
                return Err(InvalidCourse::Item(index));
            }
            if let Some(category) = item.category() {
                let blank = (&lowest * &item.max.into()).to_short_decimal(9);
                let member = Member { item: index, droppable: !item.never_drop && !item.extra_credit, blank };
                members.get_mut(category).ok_or(InvalidCourse::Item(index))?.push(member);
            }
        }
        let rates = members.iter().map(|members| Rates::new(members, &items)).collect();
        Ok(Self { policy, items, is_plain: provisions.is_empty(), provisions, members, rates, weights })
    }

    #[doc(hidden)]
    pub fn provisions(&self) -> &Provisions {
        &self.provisions
    }

    /// Whether the grade is just the weighted sum.
    pub(super) fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The policy that it applies.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// The items, in the order in which marks are given.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The grade for one mark per item, in the items' order. Marks missing at the end are blank.
    pub fn grade(&self, marks: &[Mark]) -> Decimal {
        self.policy.precision.round(&self.unrounded(marks))
    }

    #[doc(hidden)]
    pub fn unrounded(&self, marks: &[Mark]) -> Fraction {
        let marks = self.made_up(marks);
        self.result(&marks, &self.means(&marks), &self.weights)
    }

    /// What the course's formula gives for these marks, if that is no number.
    #[doc(hidden)]
    pub fn non_grade(&self, marks: &[Mark]) -> Option<Value> {
        let (calculation, marks) = (self.provisions.calculation.as_ref()?, self.made_up(marks));
        match calculation.run(self.inputs(&marks, &self.means(&marks)), Arithmetic::Exact) {
            Ok(mut values) => values.pop().filter(|grade| grade.as_number().is_none()),
            Err(_) => Some(Value::error("#NUM!")),
        }
    }

    /// The grade, and every step on the way to it.
    #[doc(hidden)]
    pub fn working(&self, given: &[Mark]) -> Working {
        let marks = &*self.made_up(given);
        let means = self.means(marks);
        let counted = self.counted_weight(&means, &self.weights);
        let part = |category: usize| {
            let average = self.average(category, marks);
            let mut weight = Fraction::from(self.weights[category]);
            if !self.policy.categories[category].extra_credit {
                weight = if self.counts(&average.mean) { share(&(&weight * &100.into()), &counted) } else { 0.into() };
            }
            let top = &(&weight * &self.policy.precision.out_of.into()) / &100.into();
            Part { points: average.mean.as_ref().map_or(Fraction::ZERO, |mean| mean * &top), average, weight }
        };
        let mut applied = Vec::new();
        let result =
            self.result_noting(marks, &means, &self.weights, &mut |it, after| applied.push((it, after.clone())));
        let values =
            self.provisions.calculation.as_ref().map(|it| it.run(self.inputs(marks, &means), Arithmetic::Exact));
        Working {
            parts: (0..means.len()).map(part).collect(),
            replaced: (0..marks.len()).filter(|&at| marks[at] != *given.get(at).unwrap_or(&Mark::Blank)).collect(),
            marks: marks.to_vec(),
            values: values.and_then(Result::ok).unwrap_or_default(),
            sum: self.total(&means, &self.weights),
            applied,
            grade: self.policy.precision.round(&result.unwrap_or_default()),
        }
    }

    /// Like [`standing`](Self::standing), for a student whose outcome a condition may set.
    #[doc(hidden)]
    pub fn standing_of(&self, marks: &[Mark], grade: Decimal) -> Standing<'_> {
        let mut standing = self.standing(grade);
        if !self.provisions.conditions.is_empty() {
            let marks = self.made_up(marks);
            self.result_noting(&marks, &self.means(&marks), &self.weights, &mut |applied, _| {
                if let Applied::Condition(at) = applied
                    && let Effect::Outcome(outcome) = &self.provisions.conditions[at].effect
                {
                    standing.outcome = outcome;
                }
            });
        }
        standing
    }

    /// Where a rounded grade falls on the policy's scale.
    #[doc(hidden)]
    pub fn standing(&self, grade: Decimal) -> Standing<'_> {
        self.policy.scale.standing(grade, self.policy.precision.out_of)
    }

    /// Each category's average as a fraction of 1, or nothing where there is nothing to average.
    pub(super) fn means(&self, marks: &[Mark]) -> Vec<Option<Fraction>> {
        let categories = self.policy.categories.iter().enumerate();
        categories.map(|(index, category)| self.mean(index, marks, Method::of(category))).collect()
    }

    /// The same to about six digits, for a course in which exact averages are slow.
    pub(super) fn rough_means(&self, marks: &[Mark]) -> Option<Vec<Option<Fraction>>> {
        let categories = self.policy.categories.iter().enumerate();
        let mean = |(index, category)| self.mean(index, marks, Method { rough: true, ..Method::of(category) });
        self.rates.iter().any(Rates::are_large).then(|| categories.map(mean).collect())
    }

    /// The weighted sum, unrounded.
    pub(super) fn total(&self, means: &[Option<Fraction>], weights: &[Decimal]) -> Fraction {
        let (mut regular, mut extra) = (Fraction::ZERO, Fraction::ZERO);
        for ((category, mean), &weight) in self.policy.categories.iter().zip(means).zip(weights) {
            let sum = if category.extra_credit { &mut extra } else { &mut regular };
            if let Some(mean) = mean {
                *sum = &*sum + &(mean * &weight.into());
            }
        }
        let mut total = share(&regular, &self.counted_weight(means, weights));
        if !extra.is_zero() {
            total = &total + &(&extra / &100.into());
        }
        if self.policy.capped {
            total = total.min(1.into());
        }
        &total * &self.policy.precision.out_of.into()
    }

    fn counted_weight(&self, means: &[Option<Fraction>], weights: &[Decimal]) -> Fraction {
        let parts = self.policy.categories.iter().zip(means).zip(weights);
        let counted = parts.filter(|((category, mean), _)| !category.extra_credit && self.counts(mean));
        counted.map(|(_, &weight)| Fraction::from(weight)).sum()
    }

    fn counts(&self, mean: &Option<Fraction>) -> bool {
        mean.is_some() || self.policy.empty_category == EmptyCategory::Zero
    }
}

fn share(part: &Fraction, whole: &Fraction) -> Fraction {
    if whole.is_zero() { Fraction::ZERO } else { part / whole }
}

/// One student's row in a gradebook.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub marks: Vec<Mark>,
    /// Already rounded by [`Precision::reported`](super::Precision::reported).
    pub reported: Option<Decimal>,
}
