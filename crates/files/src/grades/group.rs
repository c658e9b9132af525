//! A group of students as any of the readers gives it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ventanilla_rules::grades::{Audit, Course, Finding, Record, Standing};

use super::bare_group;
use super::pattern::key;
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
        self.ids().any(|own| own.eq_ignore_ascii_case(id.trim()))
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
}

impl Group {
    pub(super) fn new(name: String, source: Place, course: Arc<Course>) -> Self {
        Self { name, source, course, students: Vec::new(), records: Vec::new(), left_out: 0 }
    }

    pub fn audit(self) -> Audited {
        Audited { audit: Audit::new(&self.course, &self.records), group: self }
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
        [finding.reported, finding.correct].map(|grade| self.group.course.standing(grade))
    }

    pub(crate) fn changes_outcome(&self, finding: &Finding) -> bool {
        let [reported, correct] = self.standings(finding);
        reported.outcome != correct.outcome
    }

    pub fn outcomes_changed(&self) -> usize {
        self.audit.findings.iter().filter(|finding| self.changes_outcome(finding)).count()
    }

    /// How many students have no reported grade, and so were not checked.
    pub(crate) fn unreported(&self) -> usize {
        self.group.records.iter().filter(|record| record.reported.is_none()).count()
    }
}
