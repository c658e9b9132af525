//! A group of students as any of the readers gives it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ventanilla_rules::grades::{Audit, Course, Finding, Formulas, Fraction, Record, Rounding, Standing};
use ventanilla_rules::{Decimal, PersonId};

use super::pattern::key;
use super::{CellEvidence, Method, bare_group};
use crate::Place;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// Text, so that leading zeros stay.
    pub id: String,
    /// Empty if the gradebook has no names.
    pub name: String,
    /// The student's email and any other ids in the gradebook.
    pub other_ids: Vec<String>,
    /// The row or line of the file.
    pub row: u64,
}

impl Student {
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.id).chain(&self.other_ids).map(String::as_str)
    }

    pub fn answers_to(&self, id: &str) -> bool {
        self.ids().any(|own| PersonId::key_of(own) == PersonId::key_of(id))
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    /// Without the word "group": `2`, not `Grupo 2`.
    pub name: String,
    pub source: Place,
    pub course: Arc<Course>,
    pub students: Vec<Student>,
    /// One for each student.
    pub records: Vec<Record>,
    /// How many more students the gradebook has, in rows that could not be read.
    pub left_out: usize,
    pub method: Method,
    /// What the sheet's formulas do, if its final grade is one.
    pub formulas: Option<Formulas>,
    /// One for each student, if the sheet has formulas or was checked against its own method.
    pub cells: Vec<CellEvidence>,
}

impl Group {
    pub(super) fn new(name: String, source: Place, course: Arc<Course>) -> Self {
        let (students, records, method, formulas, cells) = Default::default();
        Self { name, source, course, students, records, left_out: 0, method, formulas, cells }
    }

    /// Leaves out the students for whom `kept` is false.
    pub(super) fn retain(&mut self, kept: &[bool]) {
        fn keep<T>(all: &mut Vec<T>, kept: &[bool]) {
            let mut kept = kept.iter();
            all.retain(|_| kept.next() != Some(&false));
        }
        self.left_out += kept.iter().filter(|kept| !**kept).count();
        keep(&mut self.students, kept);
        keep(&mut self.records, kept);
        keep(&mut self.cells, kept);
        self.formulas.iter_mut().for_each(|formulas| keep(&mut formulas.rows, kept));
    }

    pub fn audit(self) -> Audited {
        let mut audit = self.audit_of(&self.records);
        let rounded: Vec<_> =
            audit.findings.iter().filter(|it| self.method.own.is_some() && self.only_rounds(it)).cloned().collect();
        if !rounded.is_empty() {
            let mut records = self.records.clone();
            rounded.iter().for_each(|finding| records[finding.student].reported = Some(finding.correct));
            audit = self.audit_of(&records);
            rounded.iter().for_each(|finding| audit.grades[finding.student] = finding.reported);
        }
        Audited { audit, group: self }
    }

    fn audit_of(&self, records: &[Record]) -> Audit {
        match &self.formulas {
            Some(formulas) => Audit::with_formulas(&self.course, records, formulas),
            None => Audit::new(&self.course, records),
        }
    }

    /// A sheet's own method does not say which way a figure on a boundary goes, since floating point decided that. Nor
    /// does it say to how many decimals a grade is recorded elsewhere.
    fn only_rounds(&self, finding: &Finding) -> bool {
        let precision = self.course.policy().precision;
        let gap = (&self.course.unrounded(&self.records[finding.student].marks) - &finding.reported.into()).abs();
        let places = |record: &Record| record.reported.map(|grade| Fraction::from(grade).to_short_decimal(6).places());
        let written = Decimal::new(1, self.records.iter().take(200).filter_map(places).max().unwrap_or(0));
        match precision.rounding {
            _ if finding.proven => gap < Decimal::new(if precision.out_of > 1.into() { 50 } else { 1 }, 4).into(),
            Rounding::HalfUp => &gap + &gap <= written.max(precision.step).into(),
            _ => gap == precision.step.into(),
        }
    }
}

/// `Grupo 01` is `1`.
pub fn same_group(one: &str, other: &str) -> bool {
    one == other || key(bare_group(one)) == key(bare_group(other))
}

/// A group, and what checking it found.
#[derive(Clone, Debug)]
pub struct Audited {
    pub group: Group,
    pub audit: Audit,
}

impl Audited {
    pub fn findings(&self) -> impl Iterator<Item = (&Student, &Finding)> {
        self.audit.findings.iter().map(|finding| (&self.group.students[finding.student], finding))
    }

    /// Where the reported grade and the correct one fall on the scale.
    pub(crate) fn standings(&self, finding: &Finding) -> [Standing<'_>; 2] {
        [finding.reported, finding.correct]
            .map(|grade| self.group.course.standing_of(&self.group.records[finding.student].marks, grade))
    }

    pub(crate) fn changes_outcome(&self, finding: &Finding) -> bool {
        let [reported, correct] = self.standings(finding);
        reported.outcome != correct.outcome
    }

    /// The weights, other than the policy's, that most of its grades were computed with.
    pub fn other_weights(&self) -> Option<&[Decimal]> {
        self.audit.other_weights().filter(|_| self.group.method.own.is_none())
    }

    pub fn outcomes_changed(&self) -> usize {
        self.audit.findings.iter().filter(|finding| self.changes_outcome(finding)).count()
    }

    /// How many students have no reported grade, and so were not checked.
    pub(crate) fn unreported(&self) -> usize {
        self.group.records.iter().filter(|record| record.reported.is_none()).count()
    }
}
