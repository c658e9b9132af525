//! The optional tables about students: the classes that they already have, and the courses that they have passed.

use std::borrow::Cow;
use std::collections::HashMap;

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::allocation::Timetable;
use ventanilla_sheets::table::{Column, Record};

use super::columns::{COURSE, DAYS, DOCUMENT, ENDS, GROUP, MEETINGS, STARTS};
use super::dates::TermDates;
use super::reading::read_document;
use super::{Reading, Source, meetings};

const TIMETABLE_COLUMNS: [Column; 7] = [DOCUMENT, COURSE.or_absent(), GROUP.or_absent(), MEETINGS, DAYS, STARTS, ENDS];

const PASSED_COLUMNS: [Column; 2] = [DOCUMENT, COURSE];

/// Meetings that a student already has.
pub struct Enrolment<'a> {
    pub record: Record<'a>,
    pub document: Cow<'a, str>,
    /// These may be empty.
    pub course: &'a str,
    pub group: &'a str,
    pub timetable: Timetable,
}

/// One enrolment for each row.
pub fn read_timetables(source: Source<'_>) -> Reading<'_, Enrolment<'_>> {
    let mut order = TermDates::default();
    Reading::<()>::open(source, &TIMETABLE_COLUMNS).read(|_, [.., starts, ends]: [_; 7], _| {
        order.learn([starts, ends]);
        None
    });
    Reading::open(source, &TIMETABLE_COLUMNS).read(
        |record, [document, course, group, times, days, starts, ends], findings| {
            let document = findings.note(&record, read_document(document));
            let [course, group] = [course, group].map(|cell| findings.note(&record, cell.free_text()));
            let timetable = findings.note(&record, meetings::read(days, times));
            let dates = findings.note(&record, order.read([starts, ends]))?;
            Some(Enrolment {
                record,
                document: document?,
                course: course?,
                group: group?,
                timetable: timetable?.during(dates),
            })
        },
    )
}

/// A course that a student has passed.
pub struct PassedRow<'a> {
    pub record: Record<'a>,
    pub document: Cow<'a, str>,
    pub course: &'a str,
}

pub fn read_passed(source: Source<'_>) -> Reading<'_, PassedRow<'_>> {
    Reading::open(source, &PASSED_COLUMNS).read(|record, [document, course], findings| {
        let (document, course) = (findings.note(&record, read_document(document)), findings.note(&record, course.id()));
        Some(PassedRow { record, document: document?, course: course? })
    })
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
