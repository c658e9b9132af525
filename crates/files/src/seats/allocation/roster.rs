//! A round's roster: who may file, and with which figures.

use std::borrow::Cow;
use std::collections::HashMap;

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::Figures;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Adjustments, Cell, Column, Record};
use ventanilla_sheets::words::Message;

use super::columns::{
    COURSE, CREDITS, DOCUMENT, EMAIL, MIDDLE_NAME, NAME, PAPPI, SECOND_SURNAME, SURNAME, WEIGHTED_SUM,
};
use super::figures::FigureCells;
use super::reading::read_document;
use super::{Reading, Source};

const COLUMNS: [Column; 10] = [
    DOCUMENT,
    NAME,
    MIDDLE_NAME,
    SURNAME,
    SECOND_SURNAME,
    EMAIL,
    CREDITS,
    WEIGHTED_SUM,
    PAPPI,
    Column::optional(&["tier", "prioridad", "priority", "priority tier", "nivel de prioridad"]),
];

/// One student. The email stays a cell, so that whoever checks it can say where it is.
pub struct RosterRow<'a> {
    pub record: Record<'a>,
    pub document: Cow<'a, str>,
    /// May be empty.
    pub name: String,
    pub email: Cell<'a>,
    /// `None` if the row gives none. Their tier is not set.
    pub figures: Option<Figures>,
    pub tier: Option<u32>,
}

impl Reading<'_, RosterRow<'_>> {
    /// Whether the roster has columns from which a P.A.P.P.I. can be told.
    pub fn gives_figures(&self) -> bool {
        self.has(PAPPI.field()) || self.has(CREDITS.field()) && self.has(WEIGHTED_SUM.field())
    }
}

/// One row for each student. Someone in two programmes may have two, if they agree; the first is kept.
pub fn read_roster(source: Source<'_>) -> Reading<'_, RosterRow<'_>> {
    let reading = Reading::open(source, &COLUMNS);
    let (gives_figures, mut seen) = (reading.gives_figures(), HashMap::new());
    let mut reading =
        reading.read(|record, [id, names @ .., email, credits, sum, pappi, tier_cell]: [_; 10], findings| {
            let cells = FigureCells([credits, sum, pappi], source.scale);
            let document = findings.note(&record, read_document(id));
            let figures =
                findings.note(&record, (gives_figures && !cells.are_blank()).then(|| cells.read()).transpose());
            let (tier, document, figures) = (findings.note(&record, read_tier(tier_cell))?, document?, figures?);

            let name = ventanilla_sheets::table::names::joined(names);
            let key = PersonId::key_of(&document).into_owned();
            if let Some((row, first_tier, first)) = seen.get(&key) {
                let twice =
                    |cell: Cell<'_>, id| cell.problem(Message::new(id).with("document", &document).with("row", row));
                if *first_tier != tier {
                    findings.fault(&record, twice(tier_cell, "allocation-two-tiers"));
                } else if *first != figures {
                    findings.fault(&record, twice(id, "seats-roster-twice"));
                }
                return None;
            }
            seen.insert(key, (id.row(), tier, figures));
            if let Some(doubt) = figures.and_then(|figures| cells.doubt(figures)) {
                findings.doubt(&record, doubt);
            }
            Some(RosterRow { record, document, name, email, figures, tier })
        });
    reading.doubt_lookalikes(|row| (&row.record, &row.document));
    reading
}

/// The heading of a column of courses, which a form's answers have and a roster seldom does.
pub fn course_heading(source: Source<'_>) -> Option<String> {
    let headers = source.table.headers(&[DOCUMENT, COURSE], Adjustments::NONE).found;
    let title = headers.iter().flat_map(|header| &header.titles).find(|title| title.field == Some(COURSE.field()));
    title.map(|title| title.name.clone())
}

/// 0 is refused: some offices would mean the highest priority by it, and others none.
fn read_tier(cell: Cell<'_>) -> Result<Option<u32>, Problem> {
    if cell.is_empty() {
        return Ok(None);
    }
    let tier = cell.integer().ok().and_then(|tier| u16::try_from(tier).ok()).filter(|tier| *tier > 0);
    tier.map(|tier| Some(tier.into())).ok_or_else(|| cell.unexpected(Message::new("allocation-want-tier")))
}
