//! The requests table, row by row. It may be a Google Forms export.

use ventanilla_rules::Decimal;
use ventanilla_rules::seats::Standing;

use super::{COURSE_NAMES, DOCUMENT, timestamps};
use crate::Problem;
use crate::seats::fields;
use crate::table::{Cell, Column, Problems, Table};
use crate::words::Message;

pub(super) const CREDITS: Column =
    Column::required(&["credits", "créditos", "credits taken", "créditos cursados", "créditos inscritos"]);
pub(super) const WEIGHTED_SUM: Column =
    Column::required(&["weighted_sum", "suma_ponderada", "sumatoria ponderada", "suma ponderada de notas"]);

const fn columns(credits: Column, weighted_sum: Column) -> [Column; 12] {
    [
        DOCUMENT,
        Column::required(COURSE_NAMES),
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
        ]),
        credits,
        weighted_sum,
        Column::optional(&["reason", "motivo", "razón", "justificación"]),
        Column::optional(&["timestamp", "marca temporal", "marca de tiempo", "fecha y hora"]),
        // Other titles for the moment of filing, the surest first. Microsoft Forms gives both an end and a start.
        Column::optional(&[
            "request date",
            "fecha de solicitud",
            "fecha de la solicitud",
            "fecha de envío",
            "submitted",
        ]),
        Column::optional(&["completion time", "hora de finalización"]),
        Column::optional(&["start time", "hora de inicio"]),
        Column::optional(&["date", "fecha"]),
        Column::optional(&["time", "hora"]),
    ]
}

/// One request, as its row has it.
pub struct RequestRow<'a> {
    pub document: &'a str,
    /// Holds an id. It stays a cell, as `groups` does, so that whoever looks it up can say where an unknown one is.
    pub course: Cell<'a>,
    pub groups: Cell<'a>,
    /// `None` for a first-term student.
    pub standing: Option<Standing>,
    pub reason: &'a str,
    /// Its place among the table's requests, from 0.
    pub position: usize,
}

/// The sound rows in filing order: by timestamp if there are any, else as they come. The rest go to `problems`.
pub fn read_requests<'a>(table: &'a Table, problems: &mut Problems) -> Vec<RequestRow<'a>> {
    read_rows(table, &columns(CREDITS, WEIGHTED_SUM), |_, credits, sum| read_figures(credits, sum), problems)
}

/// The same where a roster gives figures. Its students need none in the table, and their `standing` is `None`.
pub fn read_requests_beside_roster<'a>(
    table: &'a Table,
    on_roster: impl Fn(&str) -> bool,
    problems: &mut Problems,
) -> Vec<RequestRow<'a>> {
    let figures = |document: Cell<'_>, credits: Cell<'_>, sum: Cell<'_>| match document.text() {
        text if on_roster(text) || read_document(document).is_err() => Ok(None),
        text if credits.is_absent() || sum.is_absent() => {
            Err(document.problem(Message::new("allocation-no-figures").with("document", Problem::quote(text))))
        }
        _ => read_figures(credits, sum),
    };
    read_rows(table, &columns(CREDITS.or_absent(), WEIGHTED_SUM.or_absent()), figures, problems)
}

/// `figures` is given a row's document, credits and weighted sum.
fn read_rows<'a>(
    table: &'a Table,
    columns: &[Column; 12],
    figures: impl Fn(Cell<'a>, Cell<'a>, Cell<'a>) -> Result<Option<Standing>, Problem>,
    problems: &mut Problems,
) -> Vec<RequestRow<'a>> {
    let (mut rows, mut stamps) = (Vec::new(), Vec::new());
    let mut any_stamp = false;
    let records = table.records(columns).map_err(|found| problems.extend(found));
    for record in records.into_iter().flatten() {
        let Some([document, course, groups, credits, sum, reason, moments @ .., date, time]) = problems.note(record)
        else {
            continue;
        };
        let stamp = moments.into_iter().find(|cell| !cell.is_absent()).map_or((date, time.text()), |cell| (cell, ""));
        let read = (
            problems.note(read_document(document)),
            problems.note(course.id()),
            problems.note(groups.free_text()),
            problems.note(figures(document, credits, sum)),
            problems.note(reason.free_text().and_then(|text| fields::reason(text).map_err(|why| reason.problem(why)))),
        );
        if let (Some(document), Some(_), Some(_), Some(standing), Some(reason)) = read {
            rows.push(RequestRow { document, course, groups, standing, reason, position: rows.len() });
            any_stamp |= !stamp.0.is_empty();
            stamps.push(stamp);
        }
    }
    if any_stamp && let Some(moments) = timestamps::read(&stamps, problems) {
        rows.sort_by_cached_key(|row| moments[row.position]);
    }
    rows
}

/// A student's identity document.
pub(super) fn read_document(cell: Cell<'_>) -> Result<&str, Problem> {
    fields::document(cell.id()?).map_err(|why| cell.problem(why))
}

/// A student's figures from last term. 0 credits, with a sum that is 0 or empty, is a first-term student: `None`.
pub(super) fn read_figures(credits: Cell<'_>, weighted_sum: Cell<'_>) -> Result<Option<Standing>, Problem> {
    let is_zero = |cell: Cell<'_>| cell.number() == Some(Decimal::default());
    if is_zero(credits) && (weighted_sum.is_empty() || is_zero(weighted_sum)) {
        return Ok(None);
    }
    let count = read_figure(credits, fields::credits)?;
    read_figure(weighted_sum, |text| fields::standing(count, text)).map(Some)
}

/// A table may spell a number in more ways than a form does, so a second try is made with its plain spelling.
fn read_figure<T>(cell: Cell<'_>, read: impl Fn(&str) -> Result<T, Message>) -> Result<T, Problem> {
    read(cell.text()).or_else(|why| match cell.decimal() {
        Ok(number) => read(&number.to_string()).map_err(|_| cell.problem(why)),
        Err(problem) => Err(problem),
    })
}
