//! Official scales, which turn a grade into an outcome such as pass or fail.

use super::{Fraction, Rounding};
use crate::Decimal;

/// The default has no outcomes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scale {
    /// The top of the scale and the step to which a grade is rounded on it, half up. Without them, the bands apply to
    /// the grade as it is.
    pub conversion: Option<(Decimal, Decimal)>,
    /// From the highest down. The last one also takes whatever is below it.
    pub bands: Vec<Band>,
}

/// An outcome, and the lowest figure that earns it.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub from: Decimal,
    pub outcome: String,
}

/// Where a grade falls on a scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing<'a> {
    pub figure: Decimal,
    pub outcome: &'a str,
}

impl Scale {
    pub const PASS: &'static str = "pass";
    pub const SECOND_EXAM: &'static str = "second-exam";
    pub const FAIL: &'static str = "fail";

    /// Universidad de Costa Rica: 0–10 in halves; 7.0 passes, and 6.0 and 6.5 earn a second exam.
    pub fn costa_rica() -> Self {
        Self::in_tenths(10, 5, &[(70, Self::PASS), (60, Self::SECOND_EXAM), (0, Self::FAIL)])
    }

    /// 0–5 with one decimal; 3.0 passes.
    pub fn colombia() -> Self {
        Self::in_tenths(5, 1, &[(30, Self::PASS), (0, Self::FAIL)])
    }

    fn in_tenths(top: i64, step: i64, bands: &[(i64, &str)]) -> Self {
        let band = |&(from, outcome): &(i64, &str)| Band { from: Decimal::new(from, 1), outcome: outcome.to_owned() };
        Self { conversion: Some((top.into(), Decimal::new(step, 1))), bands: bands.iter().map(band).collect() }
    }

    /// `grade` is already rounded, so that two grades that are written alike never differ in outcome.
    pub fn standing(&self, grade: Decimal, out_of: Decimal) -> Standing<'_> {
        let figure = self.conversion.map_or(grade, |(top, step)| {
            (&(&Fraction::from(grade) * &top.into()) / &out_of.into()).round(step, Rounding::HalfUp)
        });
        let band = self.bands.iter().find(|band| figure >= band.from).or(self.bands.last());
        Standing { figure, outcome: band.map_or("", |band| &band.outcome) }
    }
}
