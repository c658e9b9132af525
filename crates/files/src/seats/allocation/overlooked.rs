//! Columns that no reader took, and that look as if they matter.

use ventanilla_sheets::table::{Header, Title};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{GROUPS, fold};

use super::columns::COURSE;
use super::reading::Reading;
use super::schedule::dates;

/// How many rows are looked at.
const SAMPLE: usize = 500;
const DATE_WORDS: [&str; 4] = ["fecha", "fechas", "date", "dates"];
const TIME_WORDS: [&str; 9] = ["horario", "horarios", "hora", "dia", "dias", "schedule", "time", "day", "days"];
const KIND_WORDS: [&str; 7] = ["tipo", "type", "actividad", "activity", "componente", "component", "modalidad"];
/// How the names of activities start.
const ACTIVITIES: [&str; 12] =
    ["lab", "lec", "teor", "pract", "taller", "ayud", "catedra", "magistral", "dis", "recit", "semina", "tutor"];
const CODE_WORDS: [&str; 6] = ["codigo", "code", "cod", "clave", "sigla", "number"];
const PREREQUISITES: [&str; 6] = ["req", "prereq", "prerreq", "correq", "coreq", "correlativ"];

/// A column that was not used, and what it seems to hold.
pub struct Overlooked {
    pub title: String,
    kind: &'static str,
}

impl Overlooked {
    pub fn in_message(&self, message: Message) -> Message {
        message.with("column", &self.title).with("kind", Message::new(format!("allocation-looks-like-{}", self.kind)))
    }
}

impl<T> Reading<'_, T> {
    pub fn overlooked(&self) -> Vec<Overlooked> {
        let mut found = Vec::<Overlooked>::new();
        for header in self.headers.iter().filter(|_| self.findings.refusals.is_empty()) {
            for title in header.titles.iter().filter(|title| title.field.is_none()) {
                let kind = self.kind_of(header, title).filter(|_| found.iter().all(|other| other.title != title.name));
                found.extend(kind.map(|kind| Overlooked { title: title.name.clone(), kind }));
            }
        }
        found
    }

    fn kind_of(&self, header: &Header<'_>, title: &Title<'_>) -> Option<&'static str> {
        let (name, cells) = (fold(&title.name), values(header, title));
        let says = |words: &[&str]| name.split(' ').any(|word| words.contains(&word));
        let has = |text: &str, starts: &[&str]| {
            fold(text).split(' ').any(|word| starts.iter().any(|it| word.starts_with(it)))
        };
        let reads = |field: &str| self.columns.iter().any(|column| column.field() == field);
        let has_codes = |values: &[&str]| values.iter().all(|value| value.contains(|c: char| c.is_ascii_digit()));
        let courses_have_codes = header.title(&COURSE).is_none_or(|course| has_codes(&values(header, course)));
        let has_dates = cells.iter().any(|cell| dates::has_date(cell));
        let is_activity = says(&KIND_WORDS)
            && cells.iter().any(|cell| has(cell, &ACTIVITIES))
            && cells.iter().any(|it| *it != cells[0])
            && !says(&["asignatura", "plan", "espacio", "aula", "sala"]);
        let has_times =
            ["timestamp", "request date", "completion time", "start time", "date"].iter().any(|it| self.has(it));

        let kinds = [
            (
                "dates",
                reads("meetings")
                    && has_dates
                    && (says(&DATE_WORDS) || cells.iter().any(|cell| dates::has_range(cell))),
            ),
            ("moment", reads("timestamp") && !has_times && has_dates && cells.iter().all(|cell| cell.contains(':'))),
            ("meetings", reads("meetings") && says(&TIME_WORDS)),
            ("activity", reads("activity") && !self.has("activity") && is_activity),
            ("marks", reads("result") && !self.has("result") && says(&["nota", "calificacion", "grade", "mark"])),
            ("prerequisites", reads("prerequisites") && has(&name, &PREREQUISITES)),
            ("group", reads("groups") && (says(GROUPS) || says(&["nrc", "secciones", "sections"]))),
            (
                "code",
                says(&CODE_WORDS) && !courses_have_codes && has_codes(&cells)
                    || reads("seats") && has(&name, &["cross"]),
            ),
        ];
        kinds.into_iter().find(|(_, is_so)| *is_so && !cells.is_empty()).map(|(kind, _)| kind)
    }
}

/// The first that are not empty.
fn values<'a>(header: &Header<'a>, title: &Title<'a>) -> Vec<&'a str> {
    let below = header.row.sheet().rows().skip_while(|row| row.number() <= header.row.number());
    below.take(SAMPLE).map(|row| row.cell(title.cell.column()).text()).filter(|text| !text.is_empty()).collect()
}
