//! The optional tables about students: the classes that they already have, and the courses that they have passed.

use std::borrow::Cow;
use std::collections::HashMap;

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::allocation::Timetable;
use ventanilla_rules::seats::names::{short_group_name, with_activity};
use ventanilla_sheets::table::{Column, Record};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;

use super::columns::{ACTIVITY, COURSE, DOCUMENT, GROUP};
use super::reading::read_document;
use super::schedule::{self, Schedule};
use super::{Catalog, Reading, Source};

const TIMETABLE_WIDTH: usize = 4 + schedule::WIDTH;
const TIMETABLE_COLUMNS: [Column; TIMETABLE_WIDTH] =
    schedule::after([DOCUMENT, COURSE.or_absent(), GROUP.or_absent(), ACTIVITY]);

/// A whole academic record has the courses that were failed too.
const RESULT: Column = Column::extra(&["result", "resultado", "estado", "status", "situación", "condición"])
    .or_else(&["aprobado", "aprobada", "aprobó", "passed", "*estado", "*situacion"]);
const PASSED_COLUMNS: [Column; 3] = [DOCUMENT, COURSE, RESULT];
/// How the words for each result start.
#[rustfmt::skip]
const PASSES: [&str; 12] = [
    "aprob", "pass", "homolog", "convalid", "valid", "exim", "reconoc", "promoc", "acredit", "equival", "superad", "complet",
];
#[rustfmt::skip]
const OTHER_RESULTS: [&str; 17] = [
    "reprob", "desaprob", "no ", "not ", "fail", "perdi", "suspens", "aplaz", "cancel", "retir", "withdr", "cursando",
    "en curso", "in progress", "inscri", "pendiente", "incomplet",
];

/// Meetings that a student already has.
pub struct Enrolment<'a> {
    pub record: Record<'a>,
    pub document: Cow<'a, str>,
    /// These may be empty.
    pub course: &'a str,
    pub group: &'a str,
    pub activity: &'a str,
    pub timetable: Timetable,
}

impl Enrolment<'_> {
    /// Its group by the name that the catalog knows, with its activity if the course has several.
    pub fn group_name(&self, catalog: &Catalog) -> String {
        let labelled = with_activity(self.group, self.activity);
        let course = catalog.find_course(self.course).filter(|course| catalog.courses[*course].activities.len() > 1);
        if course.is_some_and(|course| catalog.groups_called(course, &labelled).is_ok()) {
            labelled
        } else {
            short_group_name(self.group).to_owned()
        }
    }
}

/// One enrolment for each row.
pub fn read_timetables(source: Source<'_>) -> Reading<'_, Enrolment<'_>> {
    let mut reading = Reading::open(source, &TIMETABLE_COLUMNS);
    Schedule::require(&mut reading);
    let mut schedule = Schedule::of::<_, TIMETABLE_WIDTH>(&mut reading);
    reading.read(|record, [document, course, group, activity, when @ ..]: [_; TIMETABLE_WIDTH], findings| {
        let document = findings.note(&record, read_document(document));
        let [course, group, activity] = [course, group, activity].map(|cell| findings.note(&record, cell.free_text()));
        let timetable = findings.note(&record, schedule.read(when))?.unwrap_or_default();
        Some(Enrolment { record, document: document?, course: course?, group: group?, activity: activity?, timetable })
    })
}

/// A course in a student's record.
pub struct PassedRow<'a> {
    pub is_passed: bool,
    pub record: Record<'a>,
    pub document: Cow<'a, str>,
    pub course: &'a str,
}

pub fn read_passed(source: Source<'_>) -> Reading<'_, PassedRow<'_>> {
    let mut reading = Reading::open(source, &PASSED_COLUMNS);
    // It may be the student's status.
    if reading.peek().all(|[_, _, result]| is_pass(result.text()).is_none()) {
        reading.disown(&RESULT);
    }
    reading.read(|record, [document, course, result], findings| {
        let is_passed = if record.cell(RESULT.field()).is_some() { is_pass(result.text()) } else { Some(true) };
        let is_passed =
            findings.note(&record, is_passed.ok_or_else(|| result.unexpected(Message::new("allocation-want-result"))));
        let (document, course) = (findings.note(&record, read_document(document)), findings.note(&record, course.id()));
        Some(PassedRow { is_passed: is_passed?, record, document: document?, course: course? })
    })
}

fn is_pass(result: &str) -> Option<bool> {
    let result = fold(result);
    let says = |starts: &[&str]| starts.iter().any(|start| result.starts_with(start));
    match &*result {
        "si" | "yes" | "true" | "verdadero" => Some(true),
        "no" | "false" | "falso" => Some(false),
        _ => (says(&PASSES) || says(&OTHER_RESULTS)).then(|| says(&PASSES)),
    }
}

/// Known documents, found by those that differ from them only in leading zeros or punctuation.
pub struct NearMatches<'a>(HashMap<String, &'a str>);

impl<'a> NearMatches<'a> {
    pub fn among(documents: impl IntoIterator<Item = &'a str>) -> Self {
        Self(documents.into_iter().map(|document| (PersonId::bare(document), document)).collect())
    }

    pub fn of(&self, document: &str) -> Option<&'a str> {
        self.0.get(&PersonId::bare(document)).copied()
    }
}
