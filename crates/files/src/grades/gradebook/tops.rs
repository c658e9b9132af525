//! The tops of the usual grading scales.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::TOPS;

/// The top of the usual scale that these grades are on. One in ten may pass it, with a bonus.
pub(crate) fn top_of(grades: &[Decimal]) -> Decimal {
    let holds_most = |top: &i64| grades.iter().filter(|grade| **grade > (*top).into()).count() * 10 <= grades.len();
    let holds_all = |top: &i64| grades.iter().all(|grade| *grade <= Decimal::new(top * 125, 2));
    let highest = grades.iter().max().map_or(100.0, |highest| highest.to_f64().ceil().clamp(1.0, 1e6));
    TOPS.into_iter().filter(holds_most).find(holds_all).filter(|_| !grades.is_empty()).unwrap_or(highest as i64).into()
}
