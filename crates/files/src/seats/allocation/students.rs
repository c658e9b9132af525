//! The optional tables about students: the timetables that they already have, and their priority tiers.

use std::collections::HashMap;

use ventanilla_rules::seats::allocation::Timetable;

use super::{COURSE_NAMES, DAYS, DOCUMENT, MEETINGS, meetings, read_document};
use crate::Problem;
use crate::seats::fields::document_key;
use crate::table::{Cell, Column, Problems, Table};
use crate::words::Message;

const TIMETABLE_COLUMNS: [Column; 4] = [DOCUMENT, Column::optional(COURSE_NAMES), MEETINGS, DAYS];

pub(super) const TIER_NAMES: &[&str] = &["tier", "prioridad", "priority", "priority tier", "nivel de prioridad"];

const ROSTER_COLUMNS: [Column; 2] = [DOCUMENT, Column::required(TIER_NAMES)];

/// Meetings that a student already has.
pub struct Enrolment<'a> {
    pub document: &'a str,
    /// May be empty.
    pub course: &'a str,
    pub timetable: Timetable,
}

/// One enrolment for each row.
pub fn read_timetables(table: &Table) -> Result<Vec<Enrolment<'_>>, Vec<Problem>> {
    let (mut enrolments, mut problems) = (Vec::new(), Problems::default());
    for record in table.records(&TIMETABLE_COLUMNS)? {
        let Some([document, course, times, days]) = problems.note(record) else { continue };
        let read = (
            problems.note(read_document(document)),
            problems.note(course.free_text()),
            problems.note(meetings::read(days, times)),
        );
        if let (Some(document), Some(course), Some(timetable)) = read {
            enrolments.push(Enrolment { document, course, timetable });
        }
    }
    problems.finish(enrolments)
}

/// The document and the tier of each student in a roster who has one.
pub fn read_tiers(table: &Table) -> Result<Vec<(&str, u32)>, Vec<Problem>> {
    let (mut tiers, mut problems) = (Vec::new(), Problems::default());
    let mut seen = HashMap::new();
    for record in table.records(&ROSTER_COLUMNS)? {
        let Some([document, cell]) = problems.note(record) else { continue };
        let (Some(document), Some(tier)) = (problems.note(read_document(document)), problems.note(read_tier(cell)))
        else {
            continue;
        };
        let (first_tier, first_row) = *seen.entry(document_key(document)).or_insert((tier, cell.row()));
        if first_tier != tier {
            let cause = Message::new("allocation-two-tiers").with("document", document).with("row", first_row);
            problems.push(cell.problem(cause));
        }
        tiers.extend(tier.map(|tier| (document, tier)));
    }
    problems.finish(tiers)
}

/// 0 is refused: some offices would mean the highest priority by it, and others none.
pub(super) fn read_tier(cell: Cell<'_>) -> Result<Option<u32>, Problem> {
    if cell.is_empty() {
        return Ok(None);
    }
    let tier = cell.integer().ok().and_then(|tier| u16::try_from(tier).ok()).filter(|tier| *tier > 0);
    tier.map(|tier| Some(tier.into())).ok_or_else(|| cell.unexpected(Message::new("allocation-want-tier")))
}
