//! The order of service: highest P.A.P.P.I., then most credits, then earliest.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Decimal;

/// The highest mark, 5, in hundredths.
const TOP_MARK: u32 = 500;

/// Figures that no student can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidFigure {
    /// The credits are not from 1 to [`Credits::MAX`].
    Credits,
    /// The weighted sum has more than two decimals.
    Decimals,
    /// The weighted sum is not from 0 to 5 × credits.
    WeightedSum,
}

impl fmt::Display for InvalidFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Credits => "credits must be from 1 to 20000",
            Self::Decimals => "a weighted sum has at most two decimals",
            Self::WeightedSum => "a weighted sum must be from 0 to 5 times the credits",
        })
    }
}

impl std::error::Error for InvalidFigure {}

/// The credits that a student took last term, cancelled courses included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Credits(u16);

impl Credits {
    /// The most credits that are accepted.
    pub const MAX: u16 = 20_000;

    /// From 1 to [`MAX`](Self::MAX) credits.
    #[inline]
    pub fn new(credits: i64) -> Result<Self, InvalidFigure> {
        let credits = u16::try_from(credits).ok().filter(|credits| (1..=Self::MAX).contains(credits));
        credits.map(Self).ok_or(InvalidFigure::Credits)
    }

    /// The number of credits.
    pub fn get(self) -> u16 {
        self.0
    }
}

/// *Promedio Académico Ponderado Para Inscripción*: weighted sum ÷ credits, compared exactly.
#[derive(Clone, Copy, Debug)]
pub struct Pappi {
    hundredths: u32,
    credits: u16,
}

impl Pappi {
    /// The P.A.P.P.I. cut to `places` decimals (at most 12), for display. It is never rounded up, so that a lower
    /// P.A.P.P.I. is never shown as a figure that it did not reach.
    pub fn to_decimal(self, places: u8) -> Decimal {
        let places = places.min(12);
        let scaled = i128::from(self.hundredths) * 10_i128.pow(places.into()) / (i128::from(self.credits) * 100);
        Decimal::new(scaled as i64, places)
    }

    /// A whole number in the same order as the exact quotient. Two different quotients of hundredths over at most
    /// 20,000 credits differ by at least 1/20,000², which is more than 2⁻²⁹, so scaling by 2²⁹ keeps them apart.
    #[inline]
    fn ordinal(self) -> u64 {
        (u64::from(self.hundredths) << 29) / u64::from(self.credits)
    }
}

impl Ord for Pappi {
    fn cmp(&self, other: &Self) -> Ordering {
        self.ordinal().cmp(&other.ordinal())
    }
}

impl PartialOrd for Pappi {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Pappi {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Pappi {}

/// A student's figures from last term. Its serde form is the server's own, and is no part of this library's interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(u16, u32)", into = "(u16, u32)")]
pub struct Standing {
    credits: Credits,
    hundredths: u32,
}

impl Standing {
    /// `weighted_sum` adds each mark times its course's credits: from 0 to 5 × credits, with up to two decimals.
    #[inline(always)]
    pub fn new(credits: Credits, weighted_sum: Decimal) -> Result<Self, InvalidFigure> {
        Self::up_to(TOP_MARK, credits, weighted_sum)
    }

    /// `top_mark` is in hundredths. Only a round ranks figures above [`TOP_MARK`]; a queue's keys have no room for them.
    #[inline(always)]
    pub(super) fn up_to(top_mark: u32, credits: Credits, weighted_sum: Decimal) -> Result<Self, InvalidFigure> {
        let Some(hundredths) = weighted_sum.scaled(2) else {
            return Err(if weighted_sum.places() > 2 { InvalidFigure::Decimals } else { InvalidFigure::WeightedSum });
        };
        let hundredths = u32::try_from(hundredths).ok().filter(|sum| *sum <= top_mark * u32::from(credits.0));
        Ok(Self { credits, hundredths: hundredths.ok_or(InvalidFigure::WeightedSum)? })
    }

    /// The credits taken.
    pub fn credits(self) -> Credits {
        self.credits
    }

    /// The weighted sum, with one decimal, or two if it needs them.
    pub fn weighted_sum(self) -> Decimal {
        let hundredths = i64::from(self.hundredths);
        if hundredths % 10 == 0 { Decimal::new(hundredths / 10, 1) } else { Decimal::new(hundredths, 2) }
    }

    /// The weighted sum over the credits.
    #[inline]
    pub fn pappi(self) -> Pappi {
        Pappi { hundredths: self.hundredths, credits: self.credits.0 }
    }
}

#[doc(hidden)]
impl TryFrom<(u16, u32)> for Standing {
    type Error = InvalidFigure;

    fn try_from((credits, hundredths): (u16, u32)) -> Result<Self, InvalidFigure> {
        super::Scale::MAX.standing(Credits::new(credits.into())?, Decimal::new(hundredths.into(), 2))
    }
}

#[doc(hidden)]
impl From<Standing> for (u16, u32) {
    fn from(standing: Standing) -> Self {
        (standing.credits.0, standing.hundredths)
    }
}

/// A request's place in the order of service. **The greater rank is served first.**
///
/// ```
/// use ventanilla_rules::seats::{Credits, Decider, Rank, Standing};
///
/// // Both have exactly 4.02, although floats say otherwise.
/// let early = Rank::new(Standing::new(Credits::new(10)?, "40.2".parse()?)?, 1);
/// let late = Rank::new(Standing::new(Credits::new(15)?, "60.3".parse()?)?, 2);
///
/// assert!(late > early);
/// assert_eq!(late.decider(early), Decider::Credits);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rank {
    merit: u64,
    filed: u64,
}

const CREDIT_BITS: u32 = u16::BITS;

/// The P.A.P.P.I.'s ordinal above 16 bits of credits, so that one comparison settles both. It takes 54 bits.
#[inline]
pub(super) fn merit(standing: Standing) -> u64 {
    standing.pappi().ordinal() << CREDIT_BITS | u64::from(standing.credits.0)
}

/// The part of the rule that tells two merits apart.
#[inline]
pub(super) fn decider(merit: u64, other: u64) -> Decider {
    if merit >> CREDIT_BITS != other >> CREDIT_BITS {
        Decider::Pappi
    } else if merit != other {
        Decider::Credits
    } else {
        Decider::Filing
    }
}

impl Rank {
    /// The rank of the request that was filed in position `filed`; any numbers that grow with time will do.
    #[inline]
    pub fn new(standing: Standing, filed: u64) -> Self {
        Self { merit: merit(standing), filed }
    }

    /// The part of the rule that tells this rank from `other`.
    pub fn decider(self, other: Self) -> Decider {
        decider(self.merit, other.merit)
    }
}

impl Ord for Rank {
    /// One wide comparison has no branch to mispredict, which is most of what a heap costs.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |rank: &Self| u128::from(rank.merit) << u64::BITS | u128::from(!rank.filed);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Rank {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The part of the rule that puts one request ahead of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Decider {
    /// A higher P.A.P.P.I.
    Pappi,
    /// The same P.A.P.P.I., and more credits.
    Credits,
    /// The same figures, filed earlier.
    Filing,
}
