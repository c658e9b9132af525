//! What people have decided about grades: appeals, corrections and justifications.

use std::borrow::Cow;
use std::collections::HashMap;

use ventanilla_files::grades::Audited;
use ventanilla_rules::grades::{Decided, Fraction, Mark, Position, Remedy, Verdict};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::written::fold;
use ventanilla_store::Tx;
use ventanilla_store::grades::appeals::{self, Appeal};
use ventanilla_store::grades::corrections::{self, Correction, RaisedMark};
use ventanilla_store::grades::justifications::{self, Justification, JustificationState};

use super::course::Course;
use super::review::{self, Review};
use crate::{AppResult, Context};

/// In each list, a student's entries are oldest first.
pub struct Decisions {
    pub appeals: Vec<Appeal>,
    /// With those that were voided.
    pub corrections: Vec<Correction>,
    pub justifications: Vec<Justification>,
    /// The top grade of each version of the policy under which a correction was made.
    tops: HashMap<i64, Decimal>,
}

impl Decisions {
    pub async fn read(ctx: &Context, course: &Course) -> AppResult<Self> {
        Self::about(ctx, course, None).await
    }

    pub async fn of_student(ctx: &Context, course: &Course, student: &PersonId) -> AppResult<Self> {
        Self::about(ctx, course, Some(student)).await
    }

    async fn about(ctx: &Context, course: &Course, student: Option<&PersonId>) -> AppResult<Self> {
        let (store, place) = (&ctx.app.store, course.place.id);
        let appeals = appeals::about(store, place, student).await?;
        let corrections = corrections::about(store, place, student).await?;
        Self::new(course, appeals, corrections, justifications::about(store, place, student).await?)
    }

    /// One student's or everybody's, inside a write.
    pub async fn locked(tx: &mut Tx, course: &Course, student: Option<&PersonId>) -> AppResult<Self> {
        let appeals = appeals::about(&mut *tx, course.place.id, student).await?;
        let corrections = corrections::about(&mut *tx, course.place.id, student).await?;
        Self::new(course, appeals, corrections, justifications::about(tx, course.place.id, student).await?)
    }

    fn new(
        course: &Course,
        appeals: Vec<Appeal>,
        corrections: Vec<Correction>,
        justifications: Vec<Justification>,
    ) -> AppResult<Self> {
        let mut tops = HashMap::new();
        for Correction { policy, .. } in &corrections {
            if !tops.contains_key(policy) {
                tops.insert(*policy, course.top_grade(Some(*policy))?);
            }
        }
        Ok(Self { appeals, corrections, justifications, tops })
    }

    /// What a correction's grades are out of.
    pub fn top_of(&self, correction: &Correction) -> Decimal {
        self.tops[&correction.policy]
    }

    pub fn position(&self, audited: &Audited, student: usize) -> Position {
        self.position_at(audited, student, Moment(i64::MAX))
    }

    /// With the corrections that stood at that moment. One made on another scale is converted to the audit's.
    pub fn position_at(&self, audited: &Audited, student: usize, at: Moment) -> Position {
        let Audited { group, audit, .. } = audited;
        let decided = |it: &Correction| {
            Decided { grade: it.corrected, correct: it.computed }
                .rescaled(self.top_of(it), group.course.policy().precision)
        };
        let standing = || self.standing(&group.students[student].id, at);
        let correct = match raised(audited, student, standing().filter_map(Correction::mark)) {
            Cow::Owned(marks) if !audited.has_bad_cell(student) => group.course.grade(&marks),
            _ => audit.grades[student],
        };
        Position { reported: group.records[student].reported, correct, decided: standing().last().map(decided) }
    }

    /// The student's corrections that stood at that moment.
    fn standing(&self, id: &str, at: Moment) -> impl Iterator<Item = &Correction> {
        let stands = move |it: &&Correction| it.at <= at && it.voided_at.is_none_or(|voided| voided > at);
        self.corrections.iter().filter(stands).filter(move |it| it.document.is(id))
    }

    /// The correction that gives the student's grade, if one does.
    pub fn in_force(&self, id: &str) -> Option<&Correction> {
        self.standing(id, Moment(i64::MAX)).last()
    }

    pub fn raised_marks(&self, id: &str) -> impl Iterator<Item = &RaisedMark> {
        self.standing(id, Moment(i64::MAX)).filter_map(Correction::mark)
    }

    /// The student's marks. They are borrowed if no appeal makes any differ from the gradebook's.
    pub fn marks<'a>(&self, audited: &'a Audited, student: usize) -> Cow<'a, [Mark]> {
        raised(audited, student, self.raised_marks(&audited.group.students[student].id))
    }

    /// Whether a correction was made on marks or rules that have since changed, and gives another grade than they do.
    pub fn needs_new_decision(&self, audited: &Audited, student: usize) -> bool {
        self.position(audited, student).decided.is_some()
            && self.remedy(audited, student).is_some()
            && !self.is_justified(audited, student)
    }

    /// What the student's grade needs, whether or not it is justified.
    pub fn remedy(&self, audited: &Audited, student: usize) -> Option<Remedy> {
        let position = self.position(audited, student);
        let has_no_grade_to_get = position.in_force().is_none()
            && audited.group.course.non_grade(&audited.group.records[student].marks).is_some();
        let remedy = position.remedy(audited.audit.finding(student).is_some());
        let remedy = remedy.filter(|_| !has_no_grade_to_get && !audited.has_bad_cell(student));
        remedy.or_else(|| self.reports_news(audited, student, position).then_some(Remedy::Confirm))
    }

    /// Whether a corrected student's reported grade is none that the correction knew of, and is not the right one either.
    fn reports_news(&self, audited: &Audited, student: usize, position: Position) -> bool {
        let top = audited.group.course.policy().precision.out_of;
        let mut theirs = self.corrections.iter().filter(|it| it.document.is(&audited.group.students[student].id));
        position.decided.is_some()
            && ![position.in_force(), Some(position.correct), Some(audited.audit.grades[student])]
                .contains(&position.reported)
            && theirs.all(|it| self.top_of(it) == top && it.previous != position.reported)
    }

    /// The proposal or acceptance that holds for the student. It lapses when their marks or either grade change.
    pub fn justification(&self, audited: &Audited, student: usize) -> Option<&Justification> {
        let last = self.justifications.iter().rfind(|it| it.document.is(&audited.group.students[student].id))?;
        let position = self.position(audited, student);
        let is_same = (last.grade, last.computed) == (position.in_force(), position.correct)
            && last.marks == marks_text(audited, student);
        (is_same && last.state != JustificationState::Dismissed).then_some(last)
    }

    pub fn is_justified(&self, audited: &Audited, student: usize) -> bool {
        self.justification(audited, student).is_some_and(|it| it.state == JustificationState::Accepted)
    }

    /// Takes the justified findings out of these audits, so that nothing counts or lists them.
    pub fn set_aside(&self, reviews: &mut [Review]) {
        for audited in reviews.iter_mut().filter_map(|review| review.audited.as_mut()) {
            let mut findings = audited.audit.findings.clone();
            findings.retain(|finding| !self.is_justified(audited, finding.student));
            if findings.len() == audited.audit.findings.len() {
                continue;
            }
            let audit = &mut audited.audit;
            if let Verdict::SomeStudents { cause, affected, .. } = &mut audit.verdict {
                *affected = findings.iter().filter(|finding| finding.cause() == Some(*cause)).count();
            }
            match audit.verdict {
                _ if findings.is_empty() => audit.verdict = Verdict::Correct,
                Verdict::SomeStudents { affected: 0, .. } => audit.verdict = Verdict::Unexplained,
                _ => {}
            }
            audited.justified = audit.findings.len() - findings.len();
            audit.findings = findings;
        }
    }

    /// The last entry of each student in the groups under review, and whether it holds.
    pub fn last_justifications(&self, reviews: &[Review]) -> Vec<(&Justification, bool)> {
        let mut entries = Vec::new();
        for entry in self.justifications.chunk_by(|a, b| a.document == b.document).filter_map(<[_]>::last) {
            let rows = review::audited(reviews).into_iter().filter_map(|audited| {
                Some((audited, audited.group.students.iter().position(|it| entry.document.is(&it.id))?))
            });
            let holds = rows.map(|(audited, student)| self.justification(audited, student).is_some()).max();
            entries.extend(holds.map(|holds| (entry, holds)));
        }
        entries
    }
}

/// The second of two items with one name is `Quiz (2)`.
pub(super) fn item_names(audited: &Audited) -> Vec<String> {
    let mut seen = HashMap::<String, usize>::new();
    let name = |name: &str| match *seen.entry(fold(name)).and_modify(|count| *count += 1).or_insert(1) {
        1 => name.to_owned(),
        count => format!("{name} ({count})"),
    };
    audited.group.course.items().iter().map(|item| item.name.as_str()).map(name).collect()
}

pub(super) fn item_called(audited: &Audited, name: &str) -> Option<usize> {
    item_names(audited).iter().position(|known| fold(known) == fold(name))
}

/// A raised mark holds unless the gradebook gives more, or excuses the student.
pub(super) fn raised<'a, 'r>(
    audited: &'a Audited,
    student: usize,
    raises: impl Iterator<Item = &'r RaisedMark>,
) -> Cow<'a, [Mark]> {
    let mut marks = Cow::Borrowed(&audited.group.records[student].marks[..]);
    for raise in raises {
        let Some(item) = item_called(audited, &raise.item) else { continue };
        let share = &Fraction::from(raise.after) / &raise.max.into();
        let points = (&share * &audited.group.course.items()[item].max.into()).to_short_decimal(6);
        match marks[item] {
            Mark::Points(given) if given >= points => {}
            Mark::Excused if raise.before.is_some() => {}
            _ => marks.to_mut()[item] = Mark::Points(points),
        }
    }
    marks
}

/// A student's marks, written so that `8.50` is `8.5`.
pub(super) fn marks_text(audited: &Audited, student: usize) -> String {
    let text = |mark: &Mark| match mark {
        Mark::Points(points) => Fraction::from(*points).to_short_decimal(9).to_string(),
        Mark::Excused => "EX".to_owned(),
        Mark::Word(word) => format!("#{word}"),
        _ => "-".to_owned(),
    };
    audited.group.records[student].marks.iter().map(text).collect::<Vec<_>>().join(" ")
}

pub const MAX_TEXT: usize = 4000;
