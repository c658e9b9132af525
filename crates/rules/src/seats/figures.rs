//! What ranks a student: a P.A.P.P.I. that is worked out or given, their credits and their tier.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Credits, Standing};
use crate::Decimal;
use crate::ledger::Moment;

/// Enough to tell nearly any two students apart, and short enough for a phone.
const SHOWN_PLACES: u8 = 3;

/// The most places that a [`Decimal`] has.
const EXACT_PLACES: u8 = 18;

/// A P.A.P.P.I. that was given as such, from 0 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Average {
    pappi: Decimal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credits: Option<u16>,
}

impl Average {
    /// `None` unless `pappi` is from 0 to 5.
    pub fn new(pappi: Decimal, credits: Option<Credits>) -> Option<Self> {
        (Decimal::from(0)..=Decimal::from(5))
            .contains(&pappi)
            .then(|| Self { pappi, credits: credits.map(Credits::get) })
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

    /// Whether both hold the same numbers, whoever has confirmed them and whatever their tiers.
    pub fn agrees_with(self, other: Self) -> bool {
        (self.standing, self.average) == (other.standing, other.average)
    }

    /// Where these figures put request `number`, filed `at` that moment. `lent` is the P.A.P.P.I. of first-term students.
    pub fn place(self, lent: Option<Decimal>, at: Moment, number: u32) -> Place {
        // Twice the P.A.P.P.I. in units of 10⁻¹⁸, plus one if a quotient goes on past them. Two different quotients are
        // more than 10⁻¹¹ apart, so any two figures keep their exact order.
        let given = |pappi: Decimal| pappi.scaled(EXACT_PLACES).map_or(0, |units| units.unsigned_abs() * 2);
        let quotient = |standing: Standing| {
            let (credits, hundredths) = <(u16, u32)>::from(standing);
            let (sum, credits) =
                (u128::from(hundredths) * 10_u128.pow(u32::from(EXACT_PLACES) - 2), u128::from(credits));
            (sum / credits * 2) as u64 + u64::from(sum % credits != 0)
        };
        let pappi = self.standing.map_or_else(|| self.average.map(|it| it.pappi).or(lent).map_or(0, given), quotient);
        // Unknown credits lose a tie to any that are known, and win it against a first-term student.
        let credits = if self.is_first_term() { 0 } else { self.credits().unwrap_or(0).saturating_add(1) };
        Place { tier: self.tier.unwrap_or(u32::MAX), pappi: Reverse(pappi), credits: Reverse(credits), at, number }
    }
}

/// A place in the order of service. The least goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    tier: u32,
    pappi: Reverse<u64>,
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
        (self.tier, self.pappi, self.credits) < (other.tier, other.pappi, other.credits)
    }
}
