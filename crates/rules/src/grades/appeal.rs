//! When a student may appeal, and what a decision may do to a grade.

use serde::{Deserialize, Serialize};

use super::{Audit, Finding, Fraction, Mistake, Precision, Verdict};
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

/// The most steps that an appeal's history may have before its decision.
pub const MAX_APPEAL_STEPS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppealState {
    Open,
    Upheld,
    Rejected,
}

/// How an appeal comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppealChannel {
    /// From the student, between publication and the deadline.
    Online,
    /// Entered by the coordinator, at any time.
    Paper,
}

/// Why an appeal cannot be filed, answered or decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppealRefusal {
    Closed,
    AlreadyOpen,
    Decided,
    TooManyReplies,
}

impl AppealState {
    /// The state of a new appeal. `earlier` are those of the same student's other appeals in the course.
    pub fn file(
        channel: AppealChannel,
        publication: Option<Publication>,
        earlier: impl IntoIterator<Item = Self>,
        now: Moment,
    ) -> Result<Self, AppealRefusal> {
        if channel == AppealChannel::Online && !publication.is_some_and(|it| it.takes_appeals(now)) {
            return Err(AppealRefusal::Closed);
        }
        if earlier.into_iter().any(|state| state == Self::Open) {
            return Err(AppealRefusal::AlreadyOpen);
        }
        Ok(Self::Open)
    }

    /// The state after a reply to an appeal whose history has `steps` steps.
    pub fn reply(self, steps: usize) -> Result<Self, AppealRefusal> {
        match self {
            Self::Open if steps < MAX_APPEAL_STEPS => Ok(self),
            Self::Open => Err(AppealRefusal::TooManyReplies),
            _ => Err(AppealRefusal::Decided),
        }
    }

    /// A decision is final.
    pub fn decide(self, is_upheld: bool) -> Result<Self, AppealRefusal> {
        match self {
            Self::Open if is_upheld => Ok(Self::Upheld),
            Self::Open => Ok(Self::Rejected),
            _ => Err(AppealRefusal::Decided),
        }
    }

    /// As it is stored, and shown in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Upheld => "upheld",
            Self::Rejected => "rejected",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Open, Self::Upheld, Self::Rejected].into_iter().find(|state| state.name() == name)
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

impl Decided {
    /// The same decision, made out of `top`, on the scale of `precision`.
    #[must_use]
    pub fn rescaled(self, top: Decimal, precision: Precision) -> Self {
        let convert = |grade| precision.round(&(&(&Fraction::from(grade) * &precision.out_of.into()) / &top.into()));
        if top == precision.out_of { self } else { Self { grade: convert(self.grade), correct: convert(self.correct) } }
    }
}

/// Why a change of grade needs a second look, the weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caution {
    /// An appeal raised a mark whose column the gradebook no longer has.
    MarkLost,
    /// The same change was made before, and voided.
    Voided,
    /// The professor says that the grade is justified.
    Proposed,
    /// See [`suspects_rules`].
    Rules,
    /// Every group used other weights than the policy's.
    Weights,
    /// The weights in the course's formula do not add up.
    Total,
    /// The sheet's formula reads a column that the course's rules do not.
    ExtraRule,
    /// The student's row has a note, or a zero typed as the grade, which may be a sanction.
    Noted,
    /// Its cause is not proven for this student.
    Unproven,
}

impl Caution {
    pub fn code(self) -> &'static str {
        match self {
            Self::MarkLost => "mark-lost",
            Self::Voided => "voided",
            Self::Proposed => "proposed",
            Self::Rules => "suspect-rules",
            Self::Weights => "suspect-weights",
            Self::Total => "weights-total",
            Self::ExtraRule => "extra-rule",
            Self::Noted => "noted",
            Self::Unproven => "unproven",
        }
    }
}

/// Whether most of a group's `checked` grades are wrong and nothing explains them. Guesses that differ from one
/// student to the next explain nothing, and nor does a formula that is merely not the policy's.
pub fn suspects_rules(audit: &Audit, checked: usize) -> bool {
    let is_explained = |finding: &&Finding| match &finding.mistake {
        None => finding.rounding.is_some(),
        Some(Mistake::DifferentFormula | Mistake::ExtraRule(_)) => false,
        Some(_) => finding.proven || audit.verdict != Verdict::Unexplained,
    };
    let (wrong, explained) = (audit.findings.len(), audit.findings.iter().filter(is_explained).count());
    wrong > 2 && wrong * 2 > checked && explained * 2 < wrong
}

/// What a wrong or missing grade still needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// It may be raised along with others, in one step.
    Raise,
    /// Lowering a grade always takes a decision of its own.
    Lower,
    /// So does giving one where none was reported.
    Give,
    /// It was corrected and is right, but a later gradebook reports something new, which may be a sanction.
    Confirm,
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
        let Some(grade) = self.in_force() else { return Some(Remedy::Give) };
        (unsettled && grade != self.correct).then_some(if grade < self.correct { Remedy::Raise } else { Remedy::Lower })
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
    fn an_appeal_is_filed_in_time_and_one_at_a_time_and_decided_once() {
        use AppealChannel::{Online, Paper};
        use AppealState::{Open, Rejected, Upheld};
        let published = Some(Publication { at: Moment(0), appeals_until: Moment(10) });
        assert_eq!(AppealState::file(Online, published, [Rejected], Moment(10)), Ok(Open));
        assert_eq!(AppealState::file(Online, published, [], Moment(11)), Err(AppealRefusal::Closed));
        assert_eq!(AppealState::file(Online, None, [], Moment(5)), Err(AppealRefusal::Closed));
        assert_eq!(AppealState::file(Paper, None, [], Moment(11)), Ok(Open));
        assert_eq!(AppealState::file(Paper, None, [Upheld, Open], Moment(5)), Err(AppealRefusal::AlreadyOpen));
        assert_eq!((Open.reply(1), Open.reply(MAX_APPEAL_STEPS)), (Ok(Open), Err(AppealRefusal::TooManyReplies)));
        assert_eq!((Open.decide(true), Open.decide(false)), (Ok(Upheld), Ok(Rejected)));
        assert_eq!(
            (Upheld.reply(2), Rejected.decide(true)),
            (Err(AppealRefusal::Decided), Err(AppealRefusal::Decided))
        );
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
        assert_eq!(Position { reported: None, ..position(0, 70, None) }.remedy(false), Some(Remedy::Give));
    }
}
