//! When a student may appeal, and what a decision may do to a grade.

use serde::{Deserialize, Serialize};

use super::{Audit, Verdict};
use crate::Decimal;
use crate::ledger::Moment;

/// Students see their grades, and may appeal them until a deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Publication {
    pub at: Moment,
    pub appeals_until: Moment,
}

impl Publication {
    pub fn takes_appeals(self, now: Moment) -> bool {
        now <= self.appeals_until
    }
}

/// How a student's grade was treated beside those of their classmates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Treatment {
    /// Everybody's grade follows one method, right or mistaken.
    Alike,
    /// This grade shows a mistake that classmates were spared.
    Differently,
    /// This grade is right, although some classmates' are not.
    Unaffected,
    Unknown,
}

impl Treatment {
    pub fn of(audit: &Audit, student: usize) -> Self {
        match (&audit.verdict, audit.finding(student)) {
            (Verdict::Correct | Verdict::WholeGroup(_) | Verdict::Rounded(_), _) => Self::Alike,
            (Verdict::Unchecked, _) => Self::Unknown,
            (_, None) => Self::Unaffected,
            (Verdict::SomeStudents { cause, .. }, Some(finding)) if finding.cause() == Some(*cause) => {
                Self::Differently
            }
            _ => Self::Unknown,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Alike => "alike",
            Self::Differently => "differently",
            Self::Unaffected => "unaffected",
            Self::Unknown => "unknown",
        }
    }
}

/// A student's grades: what was reported, what the audit gives, and what was last decided.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub reported: Option<Decimal>,
    pub correct: Decimal,
    pub decided: Option<Decided>,
}

/// A change of grade, and the correct grade when it was made.
#[derive(Clone, Copy, Debug)]
pub struct Decided {
    pub grade: Decimal,
    pub correct: Decimal,
}

/// What a wrong grade still needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// It may be raised along with others, in one step.
    Raise,
    /// Lowering a grade always takes a decision of its own.
    Lower,
}

/// Nobody ends up worse off for having appealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WouldLower;

impl Position {
    /// The grade that the student has: a decision stands, whatever is uploaded after it.
    pub fn in_force(self) -> Option<Decimal> {
        self.decided.map(|decided| decided.grade).or(self.reported)
    }

    /// `is_wrong` says whether the audit has a finding. A decision settles the matter until the correct grade changes.
    pub fn remedy(self, is_wrong: bool) -> Option<Remedy> {
        let unsettled = self.decided.map_or(is_wrong, |decided| decided.correct != self.correct);
        let grade = self.in_force().filter(|grade| unsettled && *grade != self.correct)?;
        Some(if grade < self.correct { Remedy::Raise } else { Remedy::Lower })
    }

    /// The new grade, if any, for upholding an appeal with the grade `granted`, or else with the correct one.
    pub fn upheld(self, granted: Option<Decimal>) -> Result<Option<Decimal>, WouldLower> {
        match granted {
            Some(grade) if Some(grade) < self.in_force() => Err(WouldLower),
            _ => Ok(granted.or(Some(self.correct)).filter(|grade| Some(*grade) > self.in_force())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(reported: i64, correct: i64, decided: Option<(i64, i64)>) -> Position {
        let decided = decided.map(|(grade, correct)| Decided { grade: grade.into(), correct: correct.into() });
        Position { reported: Some(reported.into()), correct: correct.into(), decided }
    }

    #[test]
    fn an_appeal_never_lowers_a_grade() {
        assert_eq!(position(60, 70, None).upheld(None), Ok(Some(70.into())));
        assert_eq!(position(60, 70, None).upheld(Some(75.into())), Ok(Some(75.into())));
        assert_eq!(position(80, 70, None).upheld(None), Ok(None));
        assert_eq!(position(80, 70, None).upheld(Some(70.into())), Err(WouldLower));
        assert_eq!(position(60, 70, Some((75, 70))).upheld(None), Ok(None));
    }

    #[test]
    fn a_decision_settles_a_grade_until_the_correct_one_changes() {
        assert_eq!(position(60, 70, None).remedy(true), Some(Remedy::Raise));
        assert_eq!(position(80, 70, None).remedy(true), Some(Remedy::Lower));
        assert_eq!(position(69, 70, None).remedy(false), None);
        assert_eq!(position(60, 70, Some((75, 70))).remedy(true), None);
        assert_eq!(position(60, 60, Some((70, 70))).remedy(false), Some(Remedy::Lower));
    }
}
