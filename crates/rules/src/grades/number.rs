//! The kinds of number in which an average is worked out.

use num_bigint::BigInt;

use super::Fraction;
use crate::Decimal;

/// In whole numbers, points are counted in ten-thousandths.
pub(super) const PLACES: u8 = 4;

/// What an average is worked out in: fractions, or whole numbers, which are several times quicker.
pub(super) trait Number: Clone + Default + Ord + Into<Fraction> {
    fn of_points(points: Decimal) -> Option<Self>;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
}

impl Number for Fraction {
    fn of_points(points: Decimal) -> Option<Self> {
        Some(points.into())
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

/// For items whose maxima have no small common multiple. Unlike fractions, these are never reduced.
impl Number for BigInt {
    fn of_points(points: Decimal) -> Option<Self> {
        points.scaled(PLACES).map(Self::from)
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

/// Points and rates fit in 32 bits and categories have under 2¹⁶ items, so any product of two sums fits.
/// Rough rates are larger, and allow fewer items.
impl Number for i128 {
    #[inline]
    fn of_points(points: Decimal) -> Option<Self> {
        Some(i32::try_from(points.scaled(PLACES)?).ok()?.into())
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}
