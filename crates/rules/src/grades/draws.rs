//! Made-up marks, the same on every run.

use super::Fraction;
use crate::Decimal;

#[derive(Default)]
pub(super) struct Draws(u64);

impl Draws {
    pub(super) fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    /// A whole percentage of `max`, from `lowest` up.
    pub(super) fn share_of(&mut self, max: Decimal, lowest: usize) -> Decimal {
        let percent = Decimal::new((lowest + self.below(101 - lowest)) as i64, 2);
        (&Fraction::from(max) * &percent.into()).to_short_decimal(4)
    }
}
