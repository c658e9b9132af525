//! A round's roster: who may file, and with which figures.

use std::collections::HashMap;

use ventanilla_rules::seats::Standing;

use super::requests::{CREDITS, WEIGHTED_SUM};
use super::students::{TIER_NAMES, read_tier};
use super::{DOCUMENT, read_document, read_figures};
use crate::seats::fields::document_key;
use crate::table::{Cell, Column, Problems, Table};
use crate::words::Message;

const COLUMNS: [Column; 7] = [
    DOCUMENT,
    Column::required(&["name", "nombre", "full name", "nombre completo", "nombres", "student", "estudiante"]),
    Column::optional(&["surname", "apellidos", "last name", "apellido"]),
    Column::optional(&["email", "correo", "email address", "correo electrónico", "correo institucional"]),
    CREDITS,
    WEIGHTED_SUM,
    Column::optional(TIER_NAMES),
];

/// One student. The name and the email come with their cells, so that whoever checks them can say where they are.
pub struct RosterRow<'a> {
    pub document: &'a str,
    pub name: (String, Cell<'a>),
    pub email: Cell<'a>,
    /// `None` for a first-term student.
    pub standing: Option<Standing>,
    pub tier: Option<u32>,
}

/// The sound rows. The rest go to `problems`.
pub fn read_roster<'a>(table: &'a Table, problems: &mut Problems) -> Vec<RosterRow<'a>> {
    let (mut rows, mut seen) = (Vec::new(), HashMap::new());
    let records = table.records(&COLUMNS).map_err(|found| problems.extend(found));
    for record in records.into_iter().flatten() {
        let Some([id, name, surname, email, credits, sum, tier]) = problems.note(record) else { continue };
        let read = (
            problems.note(read_document(id)),
            problems.note(name.free_text().and_then(|name| Ok(format!("{name} {}", surname.free_text()?)))),
            problems.note(read_figures(credits, sum)),
            problems.note(read_tier(tier)),
        );
        let (Some(document), Some(full_name), Some(standing), Some(tier)) = read else { continue };
        match seen.insert(document_key(document), id.row()) {
            Some(row) => problems
                .push(id.problem(Message::new("seats-roster-twice").with("document", document).with("row", row))),
            None => rows.push(RosterRow { document, name: (full_name, name), email, standing, tier }),
        }
    }
    rows
}
