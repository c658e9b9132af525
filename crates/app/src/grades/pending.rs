//! The grades that are still to be corrected, and which of those changes deserve a second look.

use ventanilla_files::grades::report::wording;
use ventanilla_files::grades::{Audited, Student};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{AppealState, Caution, Mistake, Position, Remedy, suspect_weights, suspects_rules};
use ventanilla_sheets::words::Words;
use ventanilla_store::grades::corrections::RaisedMark;

use super::decisions::{Decisions, item_called};
use super::evidence::departs;
use super::review::{self, Review};
use super::roll::Roll;

/// A change of grade that could be made.
pub struct ProposedChange {
    pub student: Student,
    pub group: String,
    pub position: Position,
    pub grade: Decimal,
    /// What the audit says of the grade, which may be a guess.
    pub remark: String,
    /// The note in the student's row.
    pub note: Option<String>,
    /// What its form would say, which never is a guess.
    pub reason: String,
    /// Where the student stands before and after, if the outcome changes.
    pub outcomes: Option<(String, String)>,
    pub caution: Option<Caution>,
    /// Whether it waits for the decision on an open appeal.
    pub is_appealed: bool,
    /// There is no other grade to give. The correction is either justified or voided.
    pub only_confirms: bool,
    /// The mark that an upheld appeal changes with it.
    pub mark: Option<RaisedMark>,
}

/// The wrong or missing grades that no decision has settled.
#[derive(Default)]
pub struct Pending {
    /// These go up, and can be corrected together.
    pub raises: Vec<ProposedChange>,
    /// Each of these takes a decision of its own: the grade would go down, there is none, an appeal was decided, or its
    /// group casts doubt on the policy.
    pub singles: Vec<ProposedChange>,
    /// These wait for the decision on an open appeal.
    pub appealed: Vec<ProposedChange>,
}

impl ProposedChange {
    /// To the correct grade.
    pub fn new(audited: &Audited, student: usize, decisions: &Decisions, words: Words) -> Self {
        let (position, marks) = (decisions.position(audited, student), decisions.marks(audited, student));
        let (group, finding) = (&audited.group, audited.audit.finding(student));
        let standing = |grade| group.course.standing_of(&marks, grade);
        let (before, after) = (position.in_force().map(standing), standing(position.correct));
        // After a correction, the sheet's formulas no longer explain the grade that the student has.
        let proven = finding.filter(|finding| finding.proven && position.decided.is_none());
        // A method that the whole sheet shares, and that is no known mistake, may be a rule that the policy lacks.
        // So may whatever makes the sheet's usual formulas give this student another grade than the policy does.
        let usual = group.formulas.as_ref().and_then(|formulas| formulas.usual_grade(student));
        let usual = usual.map(|grade| group.course.policy().precision.round(&grade));
        let is_sure = proven.is_some_and(|it| match departs(audited, student) {
            true => usual == Some(it.correct),
            false => it.mistake != Some(Mistake::DifferentFormula),
        });
        let note = wording::note(audited, student, words);
        let is_zeroed = finding.is_some_and(|it| it.reported.units() == 0 && it.mistake == Some(Mistake::TypedOver));
        let mut raises = decisions.raised_marks(&group.students[student].id);
        let cautions = [
            raises.any(|raise| item_called(audited, &raise.item).is_none()).then_some(Caution::MarkLost),
            group.formulas.as_ref().filter(|it| finding.is_some() && !it.unread.is_empty()).map(|_| Caution::ExtraRule),
            (note.is_some() || is_zeroed).then_some(Caution::Noted),
            (!is_sure).then_some(Caution::Unproven),
        ];
        let only_confirms = decisions.remedy(audited, student) == Some(Remedy::Confirm);
        let outcome = |outcome| wording::outcome(outcome, words);
        Self {
            student: group.students[student].clone(),
            group: group.name.clone(),
            position,
            grade: position.in_force().filter(|_| only_confirms).unwrap_or(position.correct),
            only_confirms,
            remark: match position.decided {
                Some(_) if only_confirms => {
                    let reported = group
                        .letters(student)
                        .into_iter()
                        .next()
                        .flatten()
                        .or(position.reported.map(|it| words.decimal(it)));
                    words
                        .t("grades-reported-since-correction")
                        .with("reported", reported.unwrap_or("—".to_owned()))
                        .to_string()
                }
                Some(_) => words.t("grades-changed-since-correction").to_string(),
                None => wording::remark(audited, student, words),
            },
            reason: wording::formal_cause(audited, proven, words),
            mark: None,
            outcomes: before
                .filter(|it| it.outcome != after.outcome && !only_confirms)
                .map(|it| (outcome(it.outcome), outcome(after.outcome))),
            note,
            is_appealed: false,
            caution: cautions.into_iter().flatten().min(),
        }
    }

    pub fn lowers(&self) -> bool {
        Some(self.grade) < self.position.in_force()
    }
}

impl Pending {
    /// `words` is the language of the remarks and the reasons.
    pub fn new(roll: &Roll, decisions: &Decisions, words: Words) -> Self {
        let mut pending = Self::default();
        let groups = review::audited(&roll.current);
        let doubts_weights = suspect_weights(groups.iter().map(|it| it.other_weights())).is_some();

        for (review, audited) in roll.reviews().filter_map(|review| Some((review, review.audited.as_ref()?))) {
            let doubt = is_suspect(audited)
                .then_some(Caution::Rules)
                .or(doubts_weights.then_some(Caution::Weights))
                .or_else(|| audited.odd_total().map(|_| Caution::Total));
            for (student, Student { id, .. }) in audited.group.students.iter().enumerate() {
                let Some(remedy) = decisions.remedy(audited, student) else { continue };

                let appeal = decisions.appeals.iter().rfind(|appeal| appeal.document.is(id)).map(|it| it.state);
                let list = match appeal {
                    _ if !roll.counts(review, id) || decisions.is_justified(audited, student) => continue,
                    Some(AppealState::Open) => &mut pending.appealed,
                    None if remedy == Remedy::Raise && doubt != Some(Caution::Rules) => &mut pending.raises,
                    _ => &mut pending.singles,
                };
                let change = ProposedChange::new(audited, student, decisions, words);
                let mut theirs = decisions.corrections.iter().filter(|it| it.document.is(id));
                let was_voided = theirs.any(|it| it.voided_at.is_some() && it.corrected == change.grade);
                let proposal = decisions.justification(audited, student).map(|_| Caution::Proposed);
                let cautions = [doubt, was_voided.then_some(Caution::Voided), proposal, change.caution];
                let (caution, is_appealed) = (cautions.into_iter().flatten().min(), appeal == Some(AppealState::Open));
                list.push(ProposedChange { caution, is_appealed, ..change });
            }
        }
        pending
    }

    /// Those that can be corrected now.
    pub fn count(&self) -> usize {
        self.raises.len() + self.singles.len()
    }
}

/// Whether the policy is likelier to be wrong than this group's grades.
pub fn is_suspect(audited: &Audited) -> bool {
    suspects_rules(&audited.audit, audited.checked())
}

pub fn suspect_groups(reviews: &[Review]) -> Vec<&str> {
    review::audited(reviews).into_iter().filter(|it| is_suspect(it)).map(|it| it.group.name.as_str()).collect()
}
