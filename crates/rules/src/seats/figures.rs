//! What ranks a student: a P.A.P.P.I. that is worked out or given, their credits and their tier.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Credits, InvalidFigure, Standing};
use crate::Decimal;
use crate::ledger::Moment;

/// Enough to tell nearly any two students apart, and short enough for a phone.
const SHOWN_PLACES: u8 = 3;

/// The most places that a [`Decimal`] has.
const EXACT_PLACES: u8 = 18;

/// The highest mark, and so the highest average. It has up to two decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scale(Decimal);

impl Scale {
    /// That of the P.A.P.P.I.
    pub const FIVE: Self = Self(Decimal::new(5, 0));
    /// The greatest that is accepted.
    pub const MAX: Self = Self(Decimal::new(1000, 0));

    /// `None` unless `top` is from 1 to that of [`MAX`](Self::MAX).
    pub fn new(top: Decimal) -> Option<Self> {
        ((Decimal::from(1)..=Self::MAX.0).contains(&top) && top.scaled(2).is_some()).then_some(Self(top))
    }

    /// The highest mark.
    pub fn top(self) -> Decimal {
        self.0
    }

    /// Whether an average is from 0 to the top.
    pub fn admits(self, average: Decimal) -> bool {
        (Decimal::from(0)..=self.0).contains(&average)
    }

    /// The highest weighted sum that these credits allow.
    pub fn top_sum(self, credits: Credits) -> Decimal {
        Decimal::new(self.0.units() * i64::from(credits.get()), self.0.places())
    }

    /// The figures of a student with these credits and this weighted sum.
    pub fn standing(self, credits: Credits, weighted_sum: Decimal) -> Result<Standing, InvalidFigure> {
        Standing::up_to(self.0.scaled(2).unwrap_or(0) as u32, credits, weighted_sum)
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::FIVE
    }
}

/// An average that was given as such.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Average {
    pappi: Decimal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credits: Option<u16>,
}

impl Average {
    /// `None` unless `pappi` is on the scale.
    pub fn new(pappi: Decimal, credits: Option<Credits>, scale: Scale) -> Option<Self> {
        scale.admits(pappi).then(|| Self { pappi, credits: credits.map(Credits::get) })
    }
}

/// What ranks a request. A first-term student has neither a standing nor an average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    /// Credits and a weighted sum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<Standing>,
    /// Counts only when there is no standing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub average: Option<Average>,
    /// A lower tier goes first whatever the P.A.P.P.I., and any tier goes before none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<u32>,
    /// Typed by the student, and not yet confirmed by the office.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unverified: bool,
}

impl From<Standing> for Figures {
    fn from(standing: Standing) -> Self {
        Self { standing: Some(standing), ..Self::default() }
    }
}

impl From<Average> for Figures {
    fn from(average: Average) -> Self {
        Self { average: Some(average), ..Self::default() }
    }
}

impl Figures {
    /// Whether the student has no P.A.P.P.I. of their own.
    pub fn is_first_term(self) -> bool {
        self.standing.is_none() && self.average.is_none()
    }

    /// `None` if they are unknown, or for a first-term student.
    pub fn credits(self) -> Option<u16> {
        self.standing.map(|standing| standing.credits().get()).or_else(|| self.average?.credits)
    }

    /// The student's own P.A.P.P.I., for display: as it was given, or the quotient cut to three decimals.
    pub fn pappi(self) -> Option<Decimal> {
        self.standing.map(|standing| standing.pappi().to_decimal(SHOWN_PLACES)).or_else(|| Some(self.average?.pappi))
    }

    /// The same with twelve decimals, to be compared with a figure that a person typed.
    pub fn precise_pappi(self) -> Option<Decimal> {
        self.standing.map(|standing| standing.pappi().to_decimal(12)).or_else(|| self.pappi())
    }

    /// Whether both hold the same numbers, whoever has confirmed them and whatever their tiers.
    pub fn agrees_with(self, other: Self) -> bool {
        (self.standing, self.average) == (other.standing, other.average)
    }

    /// Where these figures put request `number`, filed `at` that moment. `lent` is the P.A.P.P.I. of first-term students.
    pub fn place(self, lent: Option<Decimal>, at: Moment, number: u32) -> Place {
        // The whole part, and twice the rest in units of 10⁻¹⁸, plus one if a quotient goes on past them. Two different
        // quotients are more than 10⁻¹¹ apart, so any two figures keep their exact order.
        let (dividend, divisor) =
            match (self.standing.map(<(u16, u32)>::from), self.average.map(|it| it.pappi).or(lent)) {
                (Some((credits, hundredths)), _) => (u64::from(hundredths), u64::from(credits) * 100),
                (None, Some(given)) => (given.units().unsigned_abs(), 10_u64.pow(given.places().into())),
                (None, None) => (0, 1),
            };
        let rest = u128::from(dividend % divisor) * 10_u128.pow(EXACT_PLACES.into());
        let fraction = Reverse((rest / u128::from(divisor) * 2) as u64 + u64::from(rest % u128::from(divisor) != 0));
        let whole = Reverse(u16::try_from(dividend / divisor).unwrap_or(u16::MAX));
        // Unknown credits lose a tie to any that are known, and win it against a first-term student.
        let credits = if self.is_first_term() { 0 } else { self.credits().unwrap_or(0).saturating_add(1) };
        Place { tier: self.tier.unwrap_or(u32::MAX), whole, fraction, credits: Reverse(credits), at, number }
    }
}

/// A place in the order of service. The least goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    tier: u32,
    whole: Reverse<u16>,
    fraction: Reverse<u64>,
    credits: Reverse<u16>,
    at: Moment,
    number: u32,
}

impl Place {
    pub(super) fn request(self) -> u32 {
        self.number
    }

    /// Whether it goes before `other` on its figures alone, whenever each was filed.
    pub(super) fn outranks(self, other: Self) -> bool {
        (self.tier, self.whole, self.fraction, self.credits) < (other.tier, other.whole, other.fraction, other.credits)
    }
}
