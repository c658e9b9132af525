//! Checking a group's reported grades: which are wrong, why, and whether everybody was treated alike.

use std::collections::BTreeMap;

use super::case::{Case, SEVERAL};
use super::cause::Cause;
use super::course::Record;
use super::evidence::Evidence;
use super::{Course, Fraction, Habit, Mistake, candidates};
use crate::Decimal;

/// A wrong grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The student's position in the group.
    pub student: usize,
    pub reported: Decimal,
    pub correct: Decimal,
    /// What the reported grade is consistent with.
    pub mistake: Option<Mistake>,
    /// The group's way of rounding, if that alone makes the difference.
    pub rounding: Option<Habit>,
    /// Whether the sheet's formulas show the mistake. If not, the figure is only consistent with it.
    pub proven: bool,
}

impl Finding {
    pub(super) fn unexplained(student: usize, reported: Decimal, correct: Decimal) -> Self {
        Self { student, reported, correct, mistake: None, rounding: None, proven: false }
    }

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
    /// Nobody has a reported grade.
    Unchecked,
    /// One way of rounding, other than the policy's, reproduces everybody's grade.
    Rounded(Habit),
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
            Self::Unchecked => "unchecked",
            Self::WholeGroup(_) | Self::Rounded(_) => "whole-group",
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
    /// The students whose grade differs in a way that the sheet's formulas leave in doubt, in order.
    pub unsure: Vec<usize>,
    pub verdict: Verdict,
}

impl Audit {
    /// Checks the students who have a reported grade.
    pub fn new(course: &Course, records: &[Record]) -> Self {
        let (grades, cases) = calculate(course, records);
        let precision = course.policy().precision;
        let wrong: Vec<_> = cases.iter().filter(|case| !precision.agree(case.reported, case.correct)).collect();
        if wrong.is_empty() {
            let verdict = if cases.is_empty() { Verdict::Unchecked } else { Verdict::Correct };
            return Self { grades, findings: Vec::new(), unsure: Vec::new(), verdict };
        }

        let under = |habit| Evidence::new(course, records, &grades, &cases, habit);
        let (habit, mut mistakes, verdict) = explain(course, Habit::of(course, &cases), under);
        let finding = |case: &Case<'_>| {
            let is_rounding = habit.gives(course, case);
            let mistake = match &verdict {
                Verdict::WholeGroup(shared) => {
                    let grade = |habit| shared.grade(course, case, habit);
                    (!is_rounding || grade(Habit::default()) != case.correct).then(|| shared.clone())
                }
                _ => mistakes.remove(&case.row),
            };
            let rounding = (is_rounding && mistake.is_none()).then_some(habit);
            Finding { mistake, rounding, ..Finding::unexplained(case.row, case.reported, case.correct) }
        };
        let findings = wrong.into_iter().map(finding).collect();
        Self { grades, findings, unsure: Vec::new(), verdict }
    }

    pub fn finding(&self, student: usize) -> Option<&Finding> {
        self.findings.binary_search_by_key(&student, |finding| finding.student).ok().map(|at| &self.findings[at])
    }

    /// Every simple mistake that gives one student's wrong grade, whether or not the group bears it out.
    pub fn matches(course: &Course, records: &[Record], student: usize) -> Vec<Mistake> {
        let (grades, cases) = calculate(course, records);
        let evidence = Evidence::new(course, records, &grades, &cases, Habit::of(course, &cases));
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
        let marks = course.made_up(marks);
        let (means, rough_means) = (course.means(&marks), course.rough_means(&marks));
        let correct = course.policy().precision.round(&course.result(&marks, &means, &course.weights));
        grades.push(correct);
        cases.extend(reported.map(|reported| Case { row, marks, means, rough_means, correct, reported }));
    }
    (grades, cases)
}

/// The way of rounding that a group with wrong grades was read under, the mistakes of single rows, and the verdict.
fn explain<'a>(
    course: &Course,
    habit: Habit,
    under: impl Fn(Habit) -> Evidence<'a>,
) -> (Habit, BTreeMap<usize, Mistake>, Verdict) {
    let alike = |habit, mistake| (habit, BTreeMap::new(), Verdict::WholeGroup(mistake));
    // A simple mistake that gives every figure exactly needs no help from rounding.
    if habit != Habit::default()
        && let Some(mistake) = under(Habit::default()).simple_for_all()
    {
        return alike(Habit::default(), mistake);
    }
    let evidence = under(habit);
    if evidence.wrong.is_empty() {
        let for_all = evidence.right.iter().all(|case| habit.gives(course, case));
        return (habit, BTreeMap::new(), if for_all { Verdict::Rounded(habit) } else { Verdict::Unexplained });
    }
    let plain = Habit { early: None, ..habit };
    if habit != plain
        && let Some(mistake) = under(plain).shared_by_all()
    {
        return alike(plain, mistake);
    }
    if let Some(mistake) = evidence.shared_by_all() {
        return alike(habit, mistake);
    }

    let mistakes = evidence.one_by_one();
    let verdict = uneven_treatment(&evidence, &mistakes).unwrap_or(Verdict::Unexplained);
    // Where most grades are wrong, too few are left to show early rounding, which may hide a mistake that all share.
    if verdict == Verdict::Unexplained && evidence.wrong.len() > evidence.right.len().max(SEVERAL) {
        let shared = |variant| Some(alike(variant, under(variant).simple_for_all()?));
        if let Some(found) = habit.variants(course).find_map(shared) {
            return found;
        }
    }
    let rows = evidence.wrong.iter().zip(mistakes).filter_map(|(case, mistake)| Some((case.row, mistake?)));
    (habit, rows.collect(), verdict)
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
