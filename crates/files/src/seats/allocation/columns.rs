//! The titles under which registrars, forms and offices give the columns that several tables share.

use ventanilla_sheets::table::Column;
pub(super) use ventanilla_sheets::table::names::{MIDDLE_NAME, NAME, SECOND_SURNAME, SURNAME};
use ventanilla_sheets::written::fold;
use ventanilla_sheets::written::titles::{self, DOCUMENTS, GROUPS};

pub(super) const DOCUMENT: Column = Column::id(&["document", "documento"], DOCUMENTS).or_else(&["*identity"]);

/// Whether a column holds another id of the row's own student, and not a guardian's or a teacher's.
pub fn is_own_id_title(title: &str) -> bool {
    const OTHERS: [&str; 10] =
        ["acudiente", "apoderado", "docente", "guardian", "madre", "padre", "parent", "profesor", "teacher", "tutor"];
    let words = fold(title);
    (DOCUMENT.is_called(title) || ["pasaporte", "passport"].contains(&words.as_str()))
        && !words.split(' ').any(|word| OTHERS.contains(&word))
}

const COURSE_NAMES: &[&str] = &["course", "curso"];

#[rustfmt::skip]
const COURSE_CODES: &[&str] = &[
    "course code", "código del curso", "código de curso", "código de la asignatura", "código de asignatura",
    "código asignatura", "cod asignatura", "código de la materia", "código materia", "cod materia", "código curso",
    "cod curso", "clave de la materia", "clave materia", "clave de la asignatura", "clave asignatura", "sigla", "course id",
];
#[rustfmt::skip]
const COURSE_TITLES: &[&str] = &[
    "asignatura", "materia", "*codigo de la asignatura", "*codigo del curso", "*asignatura", "*materia", "*curso", "*course",
    "subject",
];
/// A column of codes wins over one of names.
pub(super) const COURSE: Column = Column::required(COURSE_NAMES).or_among(&[COURSE_CODES, COURSE_TITLES]);
/// In a table that has no students, a bare `código` is the course's.
pub(super) const OFFERED_COURSE: Column =
    COURSE.or_among(&[COURSE_CODES, &["código", "code", "clave", "cod", "sigle"], COURSE_TITLES]);
pub(super) const GROUP: Column = Column::required(&["group", "grupo"]).or_among(&[GROUPS]).or_else(&[
    "grupo actual",
    "grupo inscrito",
    "secc",
    "sec",
    "gpo",
    "nrc",
    "crn",
]);
pub(super) const ACTIVITY: Column = Column::optional(&["activity", "actividad", "component", "componente"]).or_else(&[
    "tipo de actividad",
    "tipo actividad",
    "tipo de clase",
]);

pub(super) const CREDITS: Column =
    Column::optional(&["credits", "créditos", "credits taken", "créditos cursados", "créditos inscritos"]);

pub(super) const WEIGHTED_SUM: Column =
    Column::optional(&["weighted_sum", "suma_ponderada", "sumatoria ponderada", "suma ponderada de notas"]);

/// Where a table has several averages, as with the P.A.P.A. beside it, the P.A.P.P.I. wins.
pub(super) const PAPPI: Column = Column::extra(&["pappi", "P.A.P.P.I."]).or_else(&[
    "*pappi",
    "*p a p p i",
    "*promedio academico ponderado para inscripcion",
    "average",
    "promedio",
    "gpa",
    "promedio ponderado",
    "promedio general",
    "*su promedio",
    "*tu promedio",
    "*your average",
]);

pub(super) const EMAIL: Column =
    Column::extra(titles::EMAIL).preferring(&["correo institucional", "correo electrónico institucional"]).or_else(&[
        "su correo",
        "su correo electrónico",
        "correo del estudiante",
        "your email",
        "nombre de usuario",
        "username",
    ]);
