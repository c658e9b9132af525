//! Exact fractions that are quick while they are small and never overflow.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::Decimal;
use crate::decimal::TEN_TO;

/// Which way a figure between two steps goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    #[default]
    HalfUp,
    HalfEven,
    Down,
    Up,
}

/// An exact quotient.
#[derive(Clone, Debug)]
pub struct Fraction(Form);

#[derive(Clone, Debug)]
enum Form {
    /// A numerator and a positive denominator. They are not reduced: a category's marks mostly share a denominator,
    /// and reducing would cost more than all the rest.
    Small(i128, i128),
    Big(Box<BigRational>),
}

type Pair = (i128, i128);

const MAX_BITS: u64 = 2048;

impl Fraction {
    pub const ZERO: Self = Self(Form::Small(0, 1));

    pub fn is_zero(&self) -> bool {
        // A zero always fits in the small form.
        matches!(self.0, Form::Small(0, _))
    }

    /// The multiple of `step` that this rounds to, with as many decimals as `step` has.
    pub fn round(&self, step: Decimal, rounding: Rounding) -> Decimal {
        let (floor, is_whole, against_half) = (self / &step.into()).split();
        let goes_up = match rounding {
            Rounding::HalfUp => against_half.is_ge(),
            Rounding::HalfEven => against_half.is_gt() || (against_half.is_eq() && floor % 2 != 0),
            Rounding::Down => false,
            Rounding::Up => !is_whole,
        };
        Decimal::new(floor.saturating_add(goes_up.into()).saturating_mul(step.units()), step.places())
    }

    /// Rounded half up to `places` decimals, for display.
    pub fn to_decimal(&self, places: u8) -> Decimal {
        self.round(Decimal::new(1, places), Rounding::HalfUp)
    }

    /// Like [`to_decimal`](Self::to_decimal), without the zeros at the end.
    pub fn to_short_decimal(&self, most_places: u8) -> Decimal {
        let long = self.to_decimal(most_places);
        (0..most_places).find_map(|places| Some(Decimal::new(long.scaled(places)?, places))).unwrap_or(long)
    }

    /// To the fifteen digits that a spreadsheet keeps.
    pub fn to_digits(&self) -> Decimal {
        let whole_digits = self.abs().floor().to_decimal(0).units().checked_ilog10().map_or(0, |log| log + 1);
        self.to_short_decimal(15_u8.saturating_sub(whole_digits as u8))
    }

    /// The greatest whole number that is not above it.
    pub fn floor(&self) -> Self {
        match &self.0 {
            Form::Small(top, bottom) => top.div_euclid(*bottom).into(),
            Form::Big(big) => big.floor().to_integer().into(),
        }
    }

    pub fn abs(&self) -> Self {
        if *self < Self::ZERO { &Self::ZERO - self } else { self.clone() }
    }

    /// Whether it has more digits than any grade could need.
    pub(crate) fn is_huge(&self) -> bool {
        matches!(&self.0, Form::Big(big) if big.numer().bits().max(big.denom().bits()) > MAX_BITS)
    }

    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Small(top, bottom) => *top as f64 / *bottom as f64,
            Form::Big(big) => big.to_f64().unwrap_or_default(),
        }
    }

    /// The numerator and the denominator in lowest terms, if they fit.
    pub(super) fn reduced(&self) -> Option<(u64, u64)> {
        let big = self.big();
        Some((big.numer().to_u64()?, big.denom().to_u64()?))
    }

    /// The floor, whether nothing is left over, and how what is left compares with a half.
    fn split(&self) -> (i64, bool, Ordering) {
        if let Form::Small(top, bottom) = self.0
            && let Ok(floor) = i64::try_from(top.div_euclid(bottom))
            && let Some(reached) = times(floor.into(), bottom)
        {
            let rest = top - reached;
            return (floor, rest == 0, rest.cmp(&(bottom - rest)));
        }
        let big = self.big();
        let (below, above) = (&big - big.floor(), big.ceil() - &big);
        let against_half = if big.is_integer() { Ordering::Less } else { below.cmp(&above) };
        (big.floor().to_i64().unwrap_or(i64::MAX), big.is_integer(), against_half)
    }

    /// What follows is far slower than the small form's arithmetic, so it is charged for.
    pub(super) fn big(&self) -> BigRational {
        let bits = if let Form::Big(big) = &self.0 { big.numer().bits() + big.denom().bits() } else { 64 };
        crate::budget::spend(bits as usize / 4);
        match &self.0 {
            Form::Small(top, 1) => BigInt::from(*top).into(),
            Form::Small(top, bottom) => BigRational::new((*top).into(), (*bottom).into()),
            Form::Big(big) => (**big).clone(),
        }
    }

    #[inline(always)]
    fn combine(
        &self,
        other: &Self,
        small: impl FnOnce(Pair, Pair) -> Option<Pair>,
        big: fn(BigRational, BigRational) -> BigRational,
    ) -> Self {
        if let (&Form::Small(a, b), &Form::Small(c, d)) = (&self.0, &other.0)
            && let Some((top, bottom)) = small((a, b), (c, d))
        {
            return Self(Form::Small(top, bottom));
        }
        self.combine_big(other, big)
    }

    #[cold]
    fn combine_big(&self, other: &Self, big: fn(BigRational, BigRational) -> BigRational) -> Self {
        Self::of_big(big(self.big(), other.big()))
    }

    fn of_big(result: BigRational) -> Self {
        Self(match (result.numer().to_i128(), result.denom().to_i128()) {
            (Some(top), Some(bottom)) => Form::Small(top, bottom),
            _ => Form::Big(Box::new(result)),
        })
    }
}

/// A checked product. Most factors fit in 64 bits, and then it takes one instruction.
#[inline]
fn times(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}

#[inline]
fn add_small((a, b): Pair, (c, d): Pair) -> Option<Pair> {
    if b == d {
        return Some((a.checked_add(c)?, b));
    }
    let ((a, b), (c, d)) = if b > d { ((a, b), (c, d)) } else { ((c, d), (a, b)) };
    // While the product is small it is the cheapest common denominator.
    if b > i128::from(u32::MAX) && b % d == 0 {
        return Some((a.checked_add(times(c, b / d)?)?, b));
    }
    Some((times(a, d)?.checked_add(times(c, b)?)?, times(b, d)?))
}

impl Add for &Fraction {
    type Output = Fraction;

    #[inline]
    fn add(self, other: Self) -> Fraction {
        self.combine(other, add_small, |a, b| a + b)
    }
}

impl Sub for &Fraction {
    type Output = Fraction;

    #[inline]
    fn sub(self, other: Self) -> Fraction {
        self.combine(other, |left, (c, d)| add_small(left, (c.checked_neg()?, d)), |a, b| a - b)
    }
}

impl Mul for &Fraction {
    type Output = Fraction;

    #[inline]
    fn mul(self, other: Self) -> Fraction {
        self.combine(other, |(a, b), (c, d)| Some((times(a, c)?, times(b, d)?)), |a, b| a * b)
    }
}

/// Panics if the divisor is zero.
impl Div for &Fraction {
    type Output = Fraction;

    #[inline]
    fn div(self, other: Self) -> Fraction {
        self.combine(other, |(a, b), (c, d)| Some((times(a, d)?, times(b, c).filter(|_| c > 0)?)), |a, b| a / b)
    }
}

impl<'a> Sum<&'a Self> for Fraction {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| &sum + term)
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| &sum + &term)
    }
}

impl From<Decimal> for Fraction {
    #[inline]
    fn from(number: Decimal) -> Self {
        Self(Form::Small(number.units().into(), TEN_TO[usize::from(number.places())].into()))
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i128> for Fraction {
    fn from(number: i128) -> Self {
        Self(Form::Small(number, 1))
    }
}

impl From<BigInt> for Fraction {
    fn from(number: BigInt) -> Self {
        Self::of_big(number.into())
    }
}

impl From<i32> for Fraction {
    fn from(number: i32) -> Self {
        i128::from(number).into()
    }
}

impl From<i64> for Fraction {
    fn from(number: i64) -> Self {
        Self(Form::Small(number.into(), 1))
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (&Form::Small(a, b), &Form::Small(c, d)) = (&self.0, &other.0) {
            if b == d {
                return a.cmp(&c);
            }
            if let (Some(left), Some(right)) = (times(a, d), times(c, b)) {
                return left.cmp(&right);
            }
        }
        self.big().cmp(&other.big())
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rounding_goes_its_way() {
        use Rounding::*;
        for (value, expected) in
            [("2.25", ["2.5", "2.0", "2.0", "2.5"]), ("2.75", ["3.0", "3.0", "2.5", "3.0"]), ("2", ["2.0"; 4])]
        {
            let value = Fraction::from(value.parse::<Decimal>().unwrap());
            let rounded = [HalfUp, HalfEven, Down, Up].map(|mode| value.round(Decimal::new(5, 1), mode).to_string());
            assert_eq!(rounded, expected);
        }
    }

    #[test]
    fn stays_exact_past_128_bits() {
        let parts: Vec<_> = (1_000_001..1_000_040).map(|bottom| &Fraction::from(1) / &bottom.into()).collect();
        let sum: Fraction = parts.iter().sum();
        assert!(matches!(sum.0, Form::Big(_)));
        assert_eq!(sum.to_decimal(6).to_string(), "0.000039");
        assert!(parts.iter().fold(sum, |rest, part| &rest - part).is_zero());
    }
}
