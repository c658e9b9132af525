//! A group of students as any of the readers gives it.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{
    Audit, Cause, Course, Finding, Formulas, Fraction, Mark, Precision, Record, Rounding, Standing,
};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::Location;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;

use super::evidence::typical;
use super::pattern::key;
use super::policy::same_word;
use super::{CellEvidence, Method};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub source: Location,
    pub course: Arc<Course>,
    pub students: Vec<Student>,
    /// One for each student.
    pub records: Vec<Record>,
    /// The ids of the gradebook's other students, whose rows could not be read.
    pub left_out: Vec<String>,
    pub method: Method,
    /// What the sheet's formulas do, if its final grade is one.
    pub formulas: Option<Formulas>,
    /// One for each student, if the sheet has formulas or was checked against its own method.
    pub cells: Vec<CellEvidence>,
    /// Whether its formulas got a warning that touches everybody.
    pub has_warnings: bool,
    /// By the student's row, for the few who have one.
    pub asides: HashMap<u64, Aside>,
}

/// What a student's row has besides marks and a grade.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aside {
    /// Its notes and comments, which are for staff.
    pub(super) note: String,
    /// What stands in the place of the reported grade.
    pub(super) word: Option<String>,
    /// The reported grade as the sheet has it, where so little would make it round the other way.
    pub(super) unrounded: Option<Fraction>,
    /// Why a grade that differs would be no finding.
    pub(super) doubt: Option<Unchecked>,
    /// A cell among the marks that could not be read.
    pub(super) unread: Option<String>,
}

impl Aside {
    /// A figure out of `out_of`, as a grade that can be compared with the correct one.
    #[inline]
    pub(super) fn round(&mut self, figure: Decimal, out_of: Decimal, precision: Precision) -> Decimal {
        if figure.places() > precision.step.places() || out_of != precision.out_of {
            let (exact, leeway) =
                (&(&Fraction::from(figure) * &precision.out_of.into()) / &out_of.into(), leeway(precision));
            let is_on_edge = precision.round(&(&exact - &leeway)) != precision.round(&(&exact + &leeway));
            self.unrounded = (is_on_edge && Fraction::from(precision.round(&exact)) != exact).then_some(exact);
        }
        precision.reported(figure, out_of)
    }
}

/// A grade that is written with one more decimal than the rules' is this near the exact one.
fn leeway(precision: Precision) -> Fraction {
    &Fraction::from(precision.step) / &20.into()
}

/// Why a student is neither right nor wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Unchecked {
    NoGrade,
    /// This stands in the place of the grade.
    Word(String),
    /// The course's formula gives this, which is no grade.
    NoResult(String),
    /// A cell does not hold what the usual formula gives, which may be no mistake.
    Formula,
    /// The grade differs, and this word among the marks may be why.
    Mark(String),
    /// This stands in the place of a mark, and could not be read.
    BadCell(String),
    /// The grade differs in a way that a rule which the sheet does not state may explain.
    Rule,
}

impl Unchecked {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoGrade => "no-grade",
            Self::Word(_) => "word",
            Self::NoResult(_) => "no-result",
            Self::Formula => "unsure-formula",
            Self::Mark(_) => "unknown-mark",
            Self::BadCell(_) => "bad-cell",
            Self::Rule => "unstated-rule",
        }
    }

    pub fn message(&self) -> Message {
        let message = Message::new(format!("grades-unchecked-{}", self.code()));
        match self {
            Self::Word(word) | Self::NoResult(word) | Self::Mark(word) | Self::BadCell(word) => {
                message.with("word", word)
            }
            _ => message,
        }
    }
}

impl Group {
    pub(super) fn new(name: String, source: Location, course: Arc<Course>) -> Self {
        let (students, records, method, formulas, cells, asides) = Default::default();
        Self {
            name,
            source,
            course,
            students,
            records,
            left_out: Vec::new(),
            method,
            formulas,
            cells,
            has_warnings: false,
            asides,
        }
    }

    /// Leaves out the students for whom `kept` is false.
    pub(super) fn retain(&mut self, kept: &[bool]) {
        fn keep<T>(all: &mut Vec<T>, kept: &[bool]) {
            let mut kept = kept.iter();
            all.retain(|_| kept.next() != Some(&false));
        }
        self.left_out
            .extend(self.students.iter().zip(kept.iter()).filter(|(_, kept)| !**kept).map(|(it, _)| it.id.clone()));
        keep(&mut self.students, kept);
        keep(&mut self.records, kept);
        keep(&mut self.cells, kept);
        self.formulas.iter_mut().for_each(|formulas| keep(&mut formulas.rows, kept));
    }

    /// The highest mark that an item can be given. A formula states none, so it is told from the marks.
    pub fn top_mark(&self, item: usize) -> Decimal {
        let points = |record: &Record| if let Mark::Points(points) = record.marks[item] { Some(points) } else { None };
        let (marks, item) = (Vec::from_iter(self.records.iter().filter_map(points)), &self.course.items()[item]);
        let top = if item.category().is_some() { item.max } else { super::gradebook::tops::top_of(&marks) };
        marks.into_iter().fold(top, Decimal::max)
    }

    pub fn note(&self, student: usize) -> Option<&str> {
        self.aside(student).map(|aside| aside.note.as_str()).filter(|note| !note.is_empty())
    }

    /// The words that stand for a student's reported grade and for their correct one, where those are letters.
    pub fn letters(&self, student: usize) -> [Option<String>; 2] {
        let correct = self.course.non_grade(&self.records[student].marks);
        let correct =
            correct.and_then(|value| if let Value::Text(letter) = value { Some(letter.to_string()) } else { None });
        [self.aside(student).and_then(|aside| aside.word.clone()), correct.filter(|letter| !letter.trim().is_empty())]
    }

    fn aside(&self, student: usize) -> Option<&Aside> {
        self.asides.get(&self.students[student].row)
    }

    /// Why a student has no reported grade, if they have none.
    pub(super) fn why_ungraded(&self, student: usize) -> Option<Unchecked> {
        let word = || self.aside(student)?.word.clone();
        self.records[student].reported.is_none().then(|| word().map_or(Unchecked::NoGrade, Unchecked::Word))
    }

    pub fn audit(mut self) -> Audited {
        let mut audit = self.audit_of(&self.records);
        let mut unchecked: BTreeMap<_, _> = audit.unsure.iter().map(|&student| (student, Unchecked::Formula)).collect();
        // A formula that gives no number counts as 0.
        let zeros =
            (0..self.records.len()).filter(|&at| audit.grades[at].units() == 0 && self.records[at].reported.is_some());
        unchecked.extend(zeros.filter_map(|student| Some((student, self.no_result(student)?))));
        let unread = (0..self.records.len())
            .filter(|_| !self.asides.is_empty())
            .filter_map(|at| Some((at, self.aside(at)?.unread.clone()?)));
        let unread = Vec::from_iter(unread);
        unchecked.extend(unread.iter().map(|(student, cell)| (*student, Unchecked::BadCell(cell.clone()))));
        let (mut rounded, written) = (Vec::new(), LazyCell::new(|| self.written_step()));
        // The sheet that a method was taken from may have had no grade that needed a cap.
        let Precision { as_written, out_of, .. } = self.course.policy().precision;
        let may_have_cap = as_written && self.records.iter().all(|record| record.reported <= Some(out_of));
        for finding in &audit.findings {
            let is_capped = may_have_cap && finding.reported == out_of && finding.correct > out_of;
            let doubt =
                self.aside(finding.student).and_then(|it| it.doubt.clone()).or(is_capped.then_some(Unchecked::Rule));
            let may_be_meant = doubt == Some(Unchecked::Rule)
                || matches!(finding.cause(), Some(Cause::BlankSkipped | Cause::DifferentFormula));
            let departs = self.formulas.as_ref().is_some_and(|it| it.rows[finding.student].departure.is_some());
            match doubt {
                _ if self.only_rounds(finding, &written) => rounded.push(finding.clone()),
                Some(doubt) if !finding.proven || (may_be_meant && !departs) => {
                    drop(unchecked.insert(finding.student, doubt));
                }
                _ => {}
            }
        }
        if !rounded.is_empty() || !unread.is_empty() || unchecked.len() > audit.unsure.len() {
            let mut records = self.records.clone();
            rounded.iter().for_each(|finding| records[finding.student].reported = Some(finding.correct));
            unchecked.keys().for_each(|&student| records[student].reported = None);
            audit = self.audit_of(&records);
            for Finding { student, reported, correct, .. } in rounded {
                // A figure with more decimals is the correct grade. Otherwise the sheet's way of rounding stands.
                let grade =
                    if self.aside(student).is_some_and(|aside| aside.unrounded.is_some()) { correct } else { reported };
                (audit.grades[student], self.records[student].reported) = (grade, Some(grade));
            }
        }
        unchecked.extend((0..self.records.len()).filter_map(|student| Some((student, self.why_ungraded(student)?))));
        // With a mark unknown there is no correct grade, so the reported one stands.
        for (student, cell) in unread {
            audit.grades[student] = self.records[student].reported.unwrap_or_default();
            unchecked.insert(student, Unchecked::BadCell(cell));
        }
        Audited { audit, unchecked, justified: 0, group: self }
    }

    /// Nothing if the course's formula gives a number, or a letter that can be compared with what was reported.
    fn no_result(&self, student: usize) -> Option<Unchecked> {
        let word = self.aside(student).and_then(|aside| aside.word.as_deref());
        match self.course.non_grade(&self.records[student].marks)? {
            Value::Text(letter) if !letter.trim().is_empty() && word.is_none_or(|word| same_word(word, &letter)) => {
                None
            }
            Value::Text(letter) => Some(Unchecked::NoResult(letter.to_string())),
            Value::Error(error) => Some(Unchecked::NoResult(error.to_owned())),
            _ => Some(Unchecked::NoResult(String::new())),
        }
    }

    fn audit_of(&self, records: &[Record]) -> Audit {
        match &self.formulas {
            Some(formulas) => Audit::with_formulas(&self.course, records, formulas),
            None => Audit::new(&self.course, records),
        }
    }

    /// The step in which the grades are written, if that is coarser than the rules'. Whole numbers are too coarse for a
    /// scale of 5.
    fn written_step(&self) -> Decimal {
        let places = |record: &Record| record.reported.map(|grade| Fraction::from(grade).to_short_decimal(6).places());
        let written = Decimal::new(1, self.records.iter().take(200).filter_map(places).max().unwrap_or(0));
        let Precision { step, out_of, .. } = self.course.policy().precision;
        if Decimal::new(10, written.places()) > out_of { step } else { written.max(step) }
    }

    /// A grade with more decimals than the rules' is compared with the exact one. A method that was taken from a sheet does
    /// not say which way a tie goes, or whether a grade was rounded twice, or to how many decimals others record it.
    fn only_rounds(&self, finding: &Finding, written: &impl Deref<Target = Decimal>) -> bool {
        let (precision, unrounded) =
            (self.course.policy().precision, self.aside(finding.student).and_then(|it| it.unrounded.as_ref()));
        if !precision.as_written && unrounded.is_none() {
            return false;
        }
        let exact = self.course.unrounded(&self.records[finding.student].marks);
        let gap = (&exact - &finding.reported.into()).abs();
        match precision.rounding {
            _ if unrounded.is_some_and(|figure| (figure - &exact).abs() <= leeway(precision)) => true,
            _ if !precision.as_written => false,
            _ if finding.proven => &gap * &20_000.into() < precision.out_of.into(),
            Rounding::HalfUp => &gap * &20.into() <= &Fraction::from(**written) * &11.into(),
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
    /// By the student's position.
    pub unchecked: BTreeMap<usize, Unchecked>,
    /// How many findings were accepted as they are, and taken out of the audit.
    pub justified: usize,
}

impl Audited {
    /// Whether every reported grade was checked, and is right.
    pub fn is_all_right(&self) -> bool {
        let has_no_grade = |why: &Unchecked| matches!(why, Unchecked::NoGrade | Unchecked::Word(_));
        self.audit.findings.is_empty() && self.group.left_out.is_empty() && self.unchecked.values().all(has_no_grade)
    }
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

    /// Whether one of the student's marks could not be read, so that their grade cannot be worked out.
    pub fn has_bad_cell(&self, student: usize) -> bool {
        matches!(self.unchecked.get(&student), Some(Unchecked::BadCell(_)))
    }

    /// How many students are either right or wrong.
    pub fn checked(&self) -> usize {
        self.group.students.len() - self.unchecked.len()
    }

    /// What the weights in the formula that it was checked against add up to, if that is near 100 % and is not that.
    pub fn odd_total(&self) -> Option<Decimal> {
        let course = &self.group.course;
        let calculation = course.provisions().calculation.as_ref()?;
        let students = typical(course, self.group.records.iter().map(|record| &record.marks[..]));
        calculation.odd_totals(&students).last().map(|(_, total)| *total)
    }
}
