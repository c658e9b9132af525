//! Checking a group's reported grades: which are wrong, why, and whether everybody was treated alike.

use std::collections::BTreeMap;

use super::evidence::{Case, Evidence};
use super::{Cause, Course, Fraction, Mark, Mistake, candidates};
use crate::Decimal;

/// One student's row in a gradebook.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub marks: Vec<Mark>,
    /// Already rounded by [`Precision::reported`](super::Precision::reported).
    pub reported: Option<Decimal>,
}

/// A wrong grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The student's position in the group.
    pub student: usize,
    pub reported: Decimal,
    pub correct: Decimal,
    /// What the reported grade is consistent with.
    pub mistake: Option<Mistake>,
}

impl Finding {
    /// What correcting the grade adds to it: positive for a student who lost points.
    pub fn difference(&self) -> Decimal {
        (&Fraction::from(self.correct) - &self.reported.into()).to_decimal(self.correct.places())
    }

    pub fn cause(&self) -> Option<Cause> {
        self.mistake.as_ref().map(Mistake::cause)
    }
}

/// The answer to "was I treated like the others?".
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Correct,
    /// One mistaken method reproduces everybody's grade.
    WholeGroup(Mistake),
    /// Most of the wrong grades share a mistake that classmates were spared.
    SomeStudents {
        cause: Cause,
        affected: usize,
        /// Classmates whose grade is right although the mistake would have changed it.
        spared: usize,
    },
    Unexplained,
}

impl Verdict {
    /// Its name in JSON and CSV.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::WholeGroup(_) => "whole-group",
            Self::SomeStudents { .. } => "some-students",
            Self::Unexplained => "unexplained",
        }
    }
}

/// What checking one group found.
#[derive(Clone, Debug, PartialEq)]
pub struct Audit {
    /// Every student's correct grade.
    pub grades: Vec<Decimal>,
    /// In the students' order.
    pub findings: Vec<Finding>,
    pub verdict: Verdict,
}

impl Audit {
    /// Checks the students who have a reported grade.
    pub fn new(course: &Course, records: &[Record]) -> Self {
        let (grades, cases) = calculate(course, records);
        let evidence = Evidence::new(course, records, &grades, &cases);
        let (mistakes, verdict) = if evidence.wrong.is_empty() {
            (Vec::new(), Verdict::Correct)
        } else if let Some(mistake) = evidence.shared_by_all() {
            (vec![Some(mistake.clone()); evidence.wrong.len()], Verdict::WholeGroup(mistake))
        } else {
            let mistakes = evidence.one_by_one();
            let verdict = uneven_treatment(&evidence, &mistakes).unwrap_or(Verdict::Unexplained);
            (mistakes, verdict)
        };

        let finding = |(case, mistake): (&&Case<'_>, _)| Finding {
            student: case.row,
            reported: case.reported,
            correct: case.correct,
            mistake,
        };
        let findings = evidence.wrong.iter().zip(mistakes).map(finding).collect();
        Self { grades, findings, verdict }
    }

    pub fn finding(&self, student: usize) -> Option<&Finding> {
        self.findings.binary_search_by_key(&student, |finding| finding.student).ok().map(|at| &self.findings[at])
    }

    /// Every simple mistake that gives one student's wrong grade, whether or not the group bears it out.
    pub fn matches(course: &Course, records: &[Record], student: usize) -> Vec<Mistake> {
        let (grades, cases) = calculate(course, records);
        let evidence = Evidence::new(course, records, &grades, &cases);
        let Some(case) = evidence.wrong.iter().find(|case| case.row == student) else { return Vec::new() };
        let mistakes = candidates::simple(course, records).into_iter().map(|candidate| candidate.mistake);
        mistakes.filter(|mistake| evidence.fits(mistake, case)).collect()
    }

    /// The weights, other than the policy's, that most of this group's grades were computed with.
    pub fn other_weights(&self) -> Option<&[Decimal]> {
        if let Verdict::WholeGroup(Mistake::WrongWeights(weights)) = &self.verdict {
            return Some(weights);
        }
        let mut used = BTreeMap::<&[Decimal], usize>::new();
        for finding in &self.findings {
            if let Some(Mistake::WrongWeights(weights)) = &finding.mistake {
                *used.entry(weights).or_default() += 1;
            }
        }
        used.into_iter().find(|(_, students)| students * 2 > self.grades.len()).map(|(weights, _)| weights)
    }
}

/// If every group fits other weights, the policy is likelier to be wrong than every professor. Takes each group's
/// [`Audit::other_weights`], and gives the different sets among them.
pub fn suspect_weights<'a>(groups: impl IntoIterator<Item = Option<&'a [Decimal]>>) -> Option<Vec<&'a [Decimal]>> {
    let mut sets: Vec<_> = groups.into_iter().collect::<Option<_>>()?;
    sets.sort_unstable();
    sets.dedup();
    (!sets.is_empty()).then_some(sets)
}

fn calculate<'a>(course: &Course, records: &'a [Record]) -> (Vec<Decimal>, Vec<Case<'a>>) {
    let (mut grades, mut cases) = (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
    for (row, Record { marks, reported }) in records.iter().enumerate() {
        let means = course.means(marks);
        let correct = course.policy().precision.round(&course.total(&means, &course.weights));
        grades.push(correct);
        cases.extend(reported.map(|reported| Case { row, marks, means, correct, reported }));
    }
    (grades, cases)
}

fn uneven_treatment(evidence: &Evidence<'_>, mistakes: &[Option<Mistake>]) -> Option<Verdict> {
    let mut by_cause = BTreeMap::<Cause, Vec<&Mistake>>::new();
    for mistake in mistakes.iter().flatten() {
        by_cause.entry(mistake.cause()).or_default().push(mistake);
    }
    let (cause, shared) = by_cause.into_iter().find(|(_, shared)| shared.len() * 2 > mistakes.len())?;
    let spared = evidence.right.iter().filter(|case| !evidence.fits(shared[0], case)).count();
    (spared > 0).then_some(Verdict::SomeStudents { cause, affected: shared.len(), spared })
}
