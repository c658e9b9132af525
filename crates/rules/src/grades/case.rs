//! A reported grade beside the right one, and how much agreement counts as evidence.

use std::borrow::Cow;

use super::{Fraction, Mark};
use crate::Decimal;

/// A student with a reported grade.
pub(super) struct Case<'a> {
    /// The student's position in the group.
    pub(super) row: usize,
    /// With the make-ups in their places.
    pub(super) marks: Cow<'a, [Mark]>,
    pub(super) means: Vec<Option<Fraction>>,
    /// In a course whose exact averages are slow, these rule most mistakes out first.
    pub(super) rough_means: Option<Vec<Option<Fraction>>>,
    pub(super) correct: Decimal,
    pub(super) reported: Decimal,
}

impl Case<'_> {
    pub(super) fn gap(&self) -> f64 {
        (self.correct.to_f64() - self.reported.to_f64()).abs()
    }
}

/// The fewest students on whom a mistake with many variants is believed.
pub(super) const SEVERAL: usize = 3;

/// A mistake is believed if chance would match as well less often than this.
pub(super) const DOUBT: f64 = 0.02;
