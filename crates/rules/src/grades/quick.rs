//! A course compiled to whole numbers over one denominator, for checking grades in bulk.

use std::ops::Range;

use super::{Course, Fraction, Precision};

/// Gives the same grades as its [`Course`], with one division a student.
#[derive(Clone, Debug)]
pub struct QuickCourse {
    terms: Vec<Term>,
    denominator: u64,
}

#[derive(Clone, Debug)]
struct Term {
    items: Range<usize>,
    /// The highest mark, in hundredths.
    max: u32,
    drops_lowest: bool,
    coefficient: u64,
}

impl QuickCourse {
    /// Compiles a course of the usual kind: two decimals out of 100, and in each category adjacent items that weigh
    /// the same, of which at most one is dropped.
    pub fn new(course: &Course) -> Option<Self> {
        let policy = course.policy();
        if !course.is_plain() || policy.precision != Precision::default() || policy.precision.step.places() != 2 {
            return None;
        }
        let (mut terms, mut rates) = (Vec::new(), Vec::new());
        for (category, members) in policy.categories.iter().zip(&course.members) {
            let items = members.first()?.item..members.last()?.item + 1;
            let first = &course.items()[items.start];
            let alike =
                course.items()[items.clone()].iter().all(|item| (item.max, item.weight) == (first.max, first.weight));
            let plain = items.len() == members.len() && members.iter().all(|member| member.droppable);
            if !alike
                || !plain
                || category.drop_highest > 0
                || category.extra_credit
                || category.drop > 1
                || category.drop >= items.len()
            {
                return None;
            }
            let max = u16::try_from(first.max.scaled(2)?).ok()?;
            let possible = i64::from(max) * i64::try_from(items.len() - category.drop).ok()?;
            let share = &Fraction::from(category.weight) / &policy.total_weight();
            rates.push((&(&share * &10_000.into()) / &possible.into()).reduced()?);
            terms.push(Term { items, max: max.into(), drops_lowest: category.drop == 1, coefficient: 0 });
        }

        // The sum is at most 10,000 denominators, so this bound leaves it plenty of room.
        let denominator = rates.iter().try_fold(1_u32, |product, rate| product.checked_mul(rate.1.try_into().ok()?))?;
        for (term, (top, bottom)) in terms.iter_mut().zip(rates) {
            term.coefficient = top * (u64::from(denominator) / bottom);
        }
        Some(Self { terms, denominator: denominator.into() })
    }

    /// The grade, in hundredths, for one mark per item, in hundredths. Nothing if a mark is above its maximum.
    #[inline]
    pub fn grade(&self, marks: &[u32]) -> Option<u32> {
        let mut total = 0;
        for term in &self.terms {
            let (mut sum, mut lowest) = (0, u32::MAX);
            for &mark in marks.get(term.items.clone())? {
                if mark > term.max {
                    return None;
                }
                (sum, lowest) = (sum + u64::from(mark), lowest.min(mark));
            }
            total += term.coefficient * (sum - if term.drops_lowest { lowest.into() } else { 0 });
        }
        u32::try_from((2 * total + self.denominator) / (2 * self.denominator)).ok()
    }
}
