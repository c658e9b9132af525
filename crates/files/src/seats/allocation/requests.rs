//! The requests table, row by row. It may be the export of a form.

use std::borrow::Cow;

use ventanilla_rules::seats::Figures;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Column, Record, names};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{Timestamp, fold};

use super::columns::{COURSE, CREDITS, DOCUMENT, EMAIL, NAME, PAPPI, SECOND_SURNAME, SURNAME, WEIGHTED_SUM};
use super::figures::FigureCells;
use super::reading::read_document;
use super::{Reading, Source, timestamps};
use crate::seats::fields;

const COLUMNS: [Column; 17] = [
    DOCUMENT,
    Column::optional(&[
        "groups",
        "grupos",
        "group",
        "sections",
        "section",
        "preferred groups",
        "grupo",
        "secciones",
        "sección",
        "grupos preferidos",
        "grupos en orden de preferencia",
    ])
    .or_else(&[
        "*grupo que solicita",
        "*grupo solicitado",
        "*grupos solicitados",
        "*grupo deseado",
        "*grupo al que",
        "*grupo de preferencia",
        "*grupo desea",
        "*grupo quiere",
        "*grupo prefiere",
        "*grupo solicita",
        "*seccion desea",
        "*seccion solicita",
        "*group do you want",
        "*section do you want",
    ]),
    COURSE,
    CREDITS,
    WEIGHTED_SUM,
    PAPPI,
    Column::optional(&["reason", "motivo", "razón", "justificación"])
        .or_else(&["motivo de la solicitud", "justificación de la solicitud"]),
    NAME,
    SURNAME,
    SECOND_SURNAME,
    EMAIL,
    Column::optional(&["timestamp", "marca temporal", "marca de tiempo", "fecha y hora"]),
    // Other titles for the moment of filing, the surest first. Microsoft Forms gives both an end and a start.
    Column::optional(&["request date", "fecha de solicitud", "fecha de la solicitud", "fecha de envío", "submitted"]),
    Column::optional(&["completion time", "hora de finalización"]),
    Column::optional(&["start time", "hora de inicio"]),
    Column::optional(&["date", "fecha"]),
    Column::optional(&["time", "hora"]),
];

/// One request, as its row has it.
pub struct RequestRow<'a> {
    pub record: Record<'a>,
    pub document: Cow<'a, str>,
    /// Holds an id. It stays a cell, as `groups` does, so that whoever looks it up can say where an unknown one is.
    pub course: Cell<'a>,
    pub groups: Cell<'a>,
    /// The roster's, or else those in the row.
    pub figures: Figures,
    /// Whether those figures are the row's own.
    pub is_typed: bool,
    /// Those in the row, if the roster has others.
    pub overruled: Option<Box<Figures>>,
    pub reason: &'a str,
    pub timestamp: Option<Timestamp>,
}

impl RequestRow<'_> {
    /// May be empty.
    pub fn name(&self) -> String {
        names::joined([NAME, SURNAME, SECOND_SURNAME].iter().filter_map(|part| self.record.cell(part.field())))
    }
}

/// Asked about a document, it answers `None` for a stranger, and otherwise with the figures that it has, if any.
type RosterLookup<'a> = &'a dyn Fn(&str) -> Option<Option<Figures>>;

/// The sound rows in filing order: by timestamp if there are any, else as they come.
///
/// The roster's figures beat the row's. A student on it who has figures in neither place is in their first term.
pub fn read_requests<'a>(source: Source<'a>, roster: Option<RosterLookup<'_>>) -> Reading<'a, RequestRow<'a>> {
    let mut reading = Reading::open(source, &COLUMNS);
    refuse_row_counter(&mut reading);
    let has_figures = reading.has(PAPPI.field()) || reading.has(CREDITS.field()) && reading.has(WEIGHTED_SUM.field());
    if roster.is_none() && !has_figures {
        reading.lacks(Message::new("allocation-missing-figures"));
    }

    let mut stamps = Vec::new();
    let mut reading = reading.read(|record, cells: [Cell<'a>; 17], findings| {
        let [id, groups, course, credits, sum, pappi, reason, _, _, _, _, moments @ .., date, time] = cells;
        let document = findings.note(&record, read_document(id));
        let (cells, listed) = (
            FigureCells([credits, sum, pappi], source.scale),
            roster.zip(document.as_ref()).and_then(|(ask, who)| ask(who)),
        );
        let figures = match listed {
            Some(Some(figures)) => Some(figures),
            Some(None) if cells.are_blank() => Some(Figures::default()),
            None if !has_figures => {
                let cause = Message::new("allocation-no-figures").with("document", Problem::quote(document.as_ref()?));
                findings.note(&record, Err(id.problem(cause)))
            }
            _ => findings.note(&record, cells.read()),
        };
        let texts = [course.id(), groups.free_text()].map(|text| findings.note(&record, text));
        let reason = reason.free_text().and_then(|text| fields::reason(text).map_err(|why| reason.problem(why)));
        let (reason, document, figures, _) =
            (findings.note(&record, reason)?, document?, figures?, texts[0].and(texts[1])?);

        let from_roster = listed.flatten().is_some();
        if let Some(doubt) = cells.doubt(figures).filter(|_| !from_roster) {
            findings.doubt(&record, doubt);
        }
        let typed = (from_roster && !cells.are_blank()).then(|| cells.read().ok()).flatten();
        let overruled = typed.filter(|typed| typed.pappi() != figures.pappi()).map(Box::new);
        let (stamp, time) =
            moments.into_iter().find(|cell| !cell.is_absent()).map_or((date, time.text()), |cell| (cell, ""));
        if !stamp.is_absent() || !stamps.is_empty() {
            stamps.push((stamp, time, record.clone()));
        }
        let is_typed = !from_roster && !cells.are_blank();
        Some(RequestRow { record, document, course, groups, figures, is_typed, overruled, reason, timestamp: None })
    });
    reading.doubt_lookalikes(|row| (&row.record, &row.document));

    if stamps.iter().any(|(cell, ..)| !cell.is_empty()) {
        // Sheets without the column may come before the first that has it.
        let first = reading.rows.len() - stamps.len();
        for (row, timestamp) in reading.rows[first..].iter_mut().zip(timestamps::read(&stamps, &mut reading.findings)) {
            row.timestamp = timestamp;
        }
        let mut at = 0..;
        reading.rows.retain(|row| at.next() < Some(first) || row.timestamp.is_some());
        reading.rows.sort_by_cached_key(|row| row.timestamp.map(|timestamp| timestamp.time));
    }
    reading
}

/// Microsoft Forms starts each row with its number, under `Id`, and with the times at which it was begun and sent.
fn refuse_row_counter(reading: &mut Reading<'_, RequestRow<'_>>) {
    let is_counter = |title: &ventanilla_sheets::table::Title<'_>| {
        title.cell.column() == 1 && fold(&title.name) == "id" && !title.is_picked
    };
    let counted = reading.headers.iter().any(|header| header.title(&DOCUMENT).is_some_and(is_counter));
    if counted && reading.has("start time") && reading.has("completion time") {
        reading.lacks(DOCUMENT.missing());
    }
}
