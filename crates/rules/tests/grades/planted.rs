//! Made-up groups of the default course, graded by professors who make known mistakes.
//!
//! The mistakes are computed here in plain integers, with none of the code under test.

use std::ops::Range;

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Cause, Course, Item, Mark, Policy, Record};

const CATEGORIES: [Range<usize>; 3] = [0..10, 10..20, 20..23];
const WEIGHTS: [i64; 3] = [30, 20, 50];

/// Every divisor from 1 to 10 goes into this.
const COMMON: i64 = 2520;

pub(crate) fn usual_items() -> Vec<Item> {
    let items = CATEGORIES.into_iter().enumerate().flat_map(|(category, range)| range.map(move |at| (category, at)));
    items.map(|(category, at)| Item::new(format!("item {at}"), category, 100.into())).collect()
}

pub(crate) fn usual_course() -> Course {
    Course::new(Policy::default(), usual_items()).unwrap()
}

/// A class whose students differ in ability and whose items differ in difficulty.
pub(crate) fn class(rng: &mut Rng, size: usize, gap: Option<Mark>) -> Vec<Vec<Mark>> {
    let difficulty: Vec<i64> = (0..23).map(|_| rng.i64(-12..=12)).collect();
    let student = |_| {
        let ability = rng.i64(50..=92);
        let mark = |hard: &i64| match gap {
            Some(gap) if rng.u8(..12) == 0 => gap,
            _ => Mark::Points((ability - hard + rng.i64(-15..=15) + rng.i64(-15..=15)).clamp(0, 100).into()),
        };
        difficulty.iter().map(mark).collect()
    };
    (0..size).map(student).collect()
}

/// How one professor computes a grade.
#[derive(Clone)]
pub(crate) struct Professor {
    pub(crate) cause: Option<Cause>,
    /// The categories in which the mistake is made.
    pub(crate) scope: [bool; 3],
    /// A lab, a quiz and an exam, for mistakes that pick one.
    pub(crate) items: [usize; 3],
    pub(crate) weights: [i64; 3],
}

impl Professor {
    pub(crate) const CAREFUL: Self = Self { cause: None, scope: [true; 3], items: [0, 10, 20], weights: WEIGHTS };

    pub(crate) fn making(cause: Cause, class: &[Vec<Mark>], rng: &mut Rng) -> Self {
        let total = |item: &usize| class.iter().filter_map(|marks| points(marks[*item])).sum::<i64>();
        let drops_the_worst = cause == Cause::SameItemDropped && rng.u8(..4) > 0;
        let items =
            CATEGORIES.map(|range| if drops_the_worst { range.min_by_key(total).unwrap() } else { rng.usize(range) });
        let only = rng.usize(..if cause == Cause::ItemLeftOut { 3 } else { 2 });
        let everywhere = cause != Cause::ItemLeftOut && rng.bool();
        let others = [[20, 30, 50], [50, 20, 30], [30, 50, 20], [25, 25, 50], [30, 30, 40], [35, 15, 50], [22, 18, 60]];
        let weights = if cause == Cause::WrongWeights { rng.choice(others).unwrap() } else { WEIGHTS };
        Self { cause: Some(cause), scope: [0, 1, 2].map(|category| everywhere || category == only), items, weights }
    }

    /// In hundredths.
    pub(crate) fn grade(&self, marks: &[Mark]) -> i64 {
        let means = [0, 1, 2].map(|category| self.mean(marks, category));
        let counted = || means.iter().zip(self.weights).filter_map(|(mean, weight)| Some(((*mean)?, weight)));
        let total: i64 = counted().map(|(mean, weight)| 100 * mean * weight).sum();
        let divisor = COMMON * counted().map(|(_, weight)| weight).sum::<i64>();
        if self.cause == Some(Cause::Truncated) { total / divisor } else { (2 * total + divisor) / (2 * divisor) }
    }

    /// Times `COMMON`.
    fn mean(&self, marks: &[Mark], category: usize) -> Option<i64> {
        let cause = self.cause.filter(|_| self.scope[category]);
        let picks = cause == Some(Cause::ItemLeftOut) || (cause == Some(Cause::SameItemDropped) && category < 2);
        let value = |item: usize| match marks[item] {
            _ if picks && item == self.items[category] => None,
            Mark::Blank => (cause != Some(Cause::BlankSkipped)).then_some(0),
            Mark::Excused => (cause == Some(Cause::ExcusedAsZero)).then_some(0),
            mark => points(mark),
        };
        let mut values: Vec<i64> = CATEGORIES[category].clone().filter_map(value).collect();
        values.sort_unstable();
        match cause {
            _ if category == 2 || values.len() < 2 => {}
            Some(Cause::NoDrop | Cause::SameItemDropped) => {}
            Some(Cause::HighestDropped) => drop(values.pop()),
            Some(Cause::DividedByAll) => values[0] = 0,
            _ => drop(values.remove(0)),
        }
        (values.iter().sum::<i64>() * COMMON).checked_div(values.len() as i64)
    }
}

fn points(mark: Mark) -> Option<i64> {
    if let Mark::Points(points) = mark { points.scaled(0) } else { None }
}

pub(crate) fn records(class: &[Vec<Mark>], reported: &[i64]) -> Vec<Record> {
    let record =
        |(marks, &grade): (&Vec<Mark>, &i64)| Record { marks: marks.clone(), reported: Some(Decimal::new(grade, 2)) };
    class.iter().zip(reported).map(record).collect()
}
