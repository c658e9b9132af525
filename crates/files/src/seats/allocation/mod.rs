//! The tables that go into an allocation, and the reports that come out.

mod applicants;
mod catalog;
pub mod meetings;
mod report;
mod requests;
mod roster;
mod students;
mod timestamps;
mod wording;

pub use applicants::{Applicant, Applicants};
pub use catalog::{Catalog, Course};
pub use report::{Report, Section};
pub use requests::{RequestRow, read_requests, read_requests_beside_roster};
use requests::{read_document, read_figures};
pub use roster::{RosterRow, read_roster};
pub use students::{Enrolment, read_tiers, read_timetables};
pub use wording::{Explainer, Names, explanation};

use crate::table::Column;

const DOCUMENT: Column = Column::required(&[
    "document",
    "documento",
    "identity document",
    "document number",
    "student id",
    "id",
    "documento de identidad",
    "número de documento",
    "identificación",
    "cédula",
    "carné",
    "carnet",
]);

const COURSE_NAMES: &[&str] = &[
    "course",
    "curso",
    "course code",
    "asignatura",
    "materia",
    "código del curso",
    "código de curso",
    "código de la asignatura",
    "código de asignatura",
    "sigla",
];

const MEETINGS: Column =
    Column::required(&["meetings", "horario", "schedule", "timetable", "time", "horarios", "sesiones", "hora"]);

/// For tables that give the days apart from the times.
const DAYS: Column = Column::optional(&["days", "días", "day", "día"]);
