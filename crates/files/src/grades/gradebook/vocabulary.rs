//! What people and platforms call things in a gradebook. Names are written as `table::fold` leaves them.

use super::heading::Heading;
use crate::table::fold;

/// Columns that identify a student, the most official first.
pub(super) const IDS: &[&[&str]] = &[
    &["carne", "carnet", "no carne", "n carne", "numero de carne", "no de carne", "carne estudiante"],
    &["sis user id", "id number", "numero de id", "student id", "id de estudiante", "id del estudiante", "sid"],
    &["matricula", "student number", "id estudiante", "codigo estudiante", "codigo del estudiante"],
    &["codigo"],
    &["cedula", "documento", "document", "identificacion", "dni", "rut"],
    &["id"],
    &["email", "e mail", "email address", "correo", "correo electronico", "direccion de correo"],
    &["direccion de correo electronico", "direccion email"],
    &["username", "nombre de usuario", "usuario", "sis login id"],
];

#[rustfmt::skip]
pub(super) const NAMES: &[&str] = &[
    "name", "full name", "first name", "last name", "surname", "student", "student name", "nombre", "nombres",
    "nombre s", "nombre completo", "apellido", "apellidos", "apellido s", "primer apellido", "segundo apellido",
    "lastname", "firstname", "apellidos y nombre", "apellidos y nombres", "nombre y apellidos", "estudiante", "nombre del estudiante", "alumno",
];

pub(super) const GROUPS: &[&str] = &["grupo", "grupos", "group", "groups", "seccion", "section", "section name"];

/// Columns that hold the reported grade, the surest first. Those of the last rank also head subtotals.
#[rustfmt::skip]
pub(super) const REPORTED: &[&[&str]] = &[
    &["reported", "reported grade", "reportada", "nota reportada", "nota oficial", "official grade"],
    &[
        "nota final", "final grade", "final score", "final mark", "calificacion final", "course total",
        "total del curso", "nota definitiva", "definitiva", "overall grade", "calificacion general", "weighted total",
        "total ponderado",
    ],
    &["promedio final", "nota del curso", "course grade", "nf", "current score"],
    &["final", "nota", "grade", "calificacion", "promedio", "average", "total"],
];

/// Columns that are no part of any grade.
#[rustfmt::skip]
pub(super) const BOOKKEEPING: &[&str] = &[
    "n", "no", "nro", "num", "numero", "institution", "institucion", "department", "departamento", "telefono", "phone",
    "last downloaded from this course", "ultima descarga de este curso", "ultima descarga desde este curso",
    "last access", "ultimo acceso", "disponibilidad", "availability", "integration id", "root account", "total lateness",
];

/// Words that mark a column as computed from others.
#[rustfmt::skip]
const COMPUTED: &[&str] = &[
    "total", "subtotal", "suma", "sum", "promedio", "prom", "media", "average", "avg", "mean", "score", "points", "min",
    "minimo", "minima", "menor", "lowest", "dropped", "porcentaje", "ponderado", "redondeada", "rounded",
];

/// With no number after them, these head a category's subtotal.
const PLURALS: &[&str] = &["labs", "laboratorios", "quizzes", "quizes", "quices", "exams", "examenes", "parciales"];

/// Words for an exam that is sat after the grade is settled.
pub(super) const SECOND_EXAMS: &[&str] = &["ampliacion", "suficiencia", "habilitacion", "extraordinario", "resit"];

/// Words for an item that stands in for another, in a way that its title does not say.
pub(super) const MAKE_UPS: &[&str] = &["reposicion", "recuperacion", "supletorio", "sustitutorio", "makeup", "retake"];

/// What may come between an item's name and its number.
pub(super) const NUMBER_SIGNS: &[&str] = &["n", "no", "nro", "num", "numero", "number"];

/// What Moodle puts before an item's name, with a colon.
pub(super) const ACTIVITIES: &[&str] = &["assignment", "tarea", "quiz", "cuestionario", "examen", "workshop", "taller"];

/// Labels of the row that gives each item's maximum.
#[rustfmt::skip]
pub(super) const MAXIMA: &[&str] = &[
    "points possible", "points", "max points", "max", "maximum", "out of", "puntos", "puntos posibles", "puntaje",
    "puntaje maximo", "maximo", "nota maxima", "valor", "valor maximo",
];

/// Words that name a row that is not a student's.
#[rustfmt::skip]
const NOT_STUDENTS: &[&str] = &[
    "promedio", "promedios", "prom", "media", "mediana", "total", "totales", "maximo", "maxima", "minimo", "minima",
    "desviacion", "desv", "average", "averages", "mean", "median", "deviation", "totals", "class", "overall", "max",
    "min", "maximum", "minimum", "highest", "lowest", "nota", "fecha", "date", "peso", "valor", "porcentaje", "weight",
    "aprobados", "reprobados", "ponderacion", "ponderaciones", "pesos", "weights",
];

/// The other words that such a label may have.
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "de", "del", "la", "las", "el", "los", "por", "en", "of", "the", "per", "grupo", "grupal", "group", "seccion",
    "section", "curso", "course", "clase", "general", "final", "notas", "grade", "score", "puntos", "points", "puntaje",
    "posible", "possible", "obtenido", "obtenida", "mas", "alta", "baja", "estandar", "standard", "aritmetica",
    "entrega", "due", "estudiantes", "students", "evaluacion", "item", "columna", "porcentual", "ponderado",
];

/// Canvas's made-up student.
pub(super) const TEST_STUDENTS: &[&str] =
    &["Student, Test", "Student Test", "Test Student", "Estudiante de prueba", "prueba, Estudiante de"];

pub(super) const BLANKS: &[&str] = &["", "-", "--", "–", "—"];
pub(super) const EXCUSED: &[&str] =
    &["ex", "exc", "excused", "exempt", "exento", "exenta", "eximido", "eximida", "justificado", "justificada"];

/// The starts of words for a grade, and whole words that make it the last one or only one item's.
const GRADES: &[&str] =
    &["nota", "calif", "prom", "medi", "grade", "score", "mark", "total", "average", "avg", "result"];
const CLOSING: &[&str] = &["final", "curso", "course", "overall", "anual", "general", "acta", "semestre", "semester"];
const ITEMS: &[&str] =
    &["examen", "exam", "ex", "parcial", "prueba", "prova", "entrega", "trabajo", "proyecto", "project"];

/// How surely a title says that its column is the final grade: 2 for `Calif. final`, 1 for `Promedio`, 0 for `Nota 3`.
pub(super) fn finality(heading: &Heading) -> u8 {
    let name = heading.name.as_str();
    let is_grade = starts_a_word(name, GRADES);
    let is_definitive = has_word(name, &["def", "definitiva", "definitivo", "nf"]);
    if rank(REPORTED, name).is_some_and(|rank| rank + 1 < REPORTED.len())
        || (is_definitive && (is_grade || !name.contains(' ')))
    {
        return 2;
    }
    let is_one_items = has_word(name, ITEMS) || name.ends_with(|c: char| c.is_ascii_digit());
    if is_one_items { 0 } else { u8::from(is_grade || is_definitive) + u8::from(has_word(name, CLOSING)) }
}

fn starts_a_word(name: &str, starts: &[&str]) -> bool {
    name.split(' ').any(|word| starts.iter().any(|start| word.starts_with(start)))
}

pub(in crate::grades) fn is_name(name: &str) -> bool {
    NAMES.contains(&name) || starts_a_word(name, &["nombre", "nome", "name", "apellido", "surname", "alumn", "aluno"])
}

pub(in crate::grades) fn is_absences(name: &str) -> bool {
    starts_a_word(name, &["falla", "falta", "inasist", "ausen", "absen"])
}

pub(in crate::grades) fn is_make_up(name: &str) -> bool {
    has_word(name, MAKE_UPS) || starts_a_word(name, &["sust", "supl", "recup", "repos"])
}

/// `quiz` for `Quiz 3`. A title that does not end in a number has none.
pub(in crate::grades) fn stem(title: &str) -> Option<String> {
    let name = fold(title);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.len() < name.len()).then(|| stem.trim_end().to_owned())
}

/// The position of the rank that holds `name`.
pub(super) fn rank(ranks: &[&[&str]], name: &str) -> Option<usize> {
    ranks.iter().position(|names| names.contains(&name))
}

pub(super) fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(' ').any(|word| words.contains(&word))
}

pub(super) fn is_computed(name: &str) -> bool {
    has_word(name, COMPUTED) || (has_word(name, PLURALS) && !name.contains(|c: char| c.is_ascii_digit()))
}

/// Whether all of this labels a row of averages, dates or weights. An id, an email or "Máximo Pérez" never does.
pub(super) fn labels_other_row(text: &str) -> bool {
    if !text.contains(' ') && text.contains(|c: char| c.is_ascii_digit() || matches!(c, '@' | '_')) {
        return false;
    }
    let label = fold(text);
    let belongs = |word| NOT_STUDENTS.contains(&word) || QUALIFIERS.contains(&word) || str::parse::<u32>(word).is_ok();
    has_word(&label, NOT_STUDENTS) && label.split(' ').all(belongs)
}

/// `2` for `Grupo 2`, `grupo_2` or `notas-group2`. Any other name stays as it is.
pub fn bare_group(name: &str) -> &str {
    if name.len() <= "grupo".len() {
        return name;
    }
    let lower = name.to_ascii_lowercase();
    let after = |word: &str| {
        let start = lower.find(word).filter(|&at| !lower[..at].ends_with(char::is_alphabetic))?;
        let rest = &name[start + word.len()..];
        let bare = rest.trim_start_matches([' ', '_', '-', '#', ':', '.']);
        let is_short = !bare.is_empty() && bare.chars().all(char::is_alphanumeric);
        (is_short && (bare.len() < rest.len() || bare.starts_with(|c: char| c.is_ascii_digit()))).then_some(bare)
    };
    ["grupo", "group", "sección", "seccion", "section"].into_iter().find_map(after).unwrap_or(name)
}

/// `2` for `notas finales grupo 2 (1)` and for `AL_2026_G2_Mora`, whose names say more than the group.
pub fn group_within(name: &str) -> Option<String> {
    let name = fold(name);
    let words: Vec<_> = name.split(' ').collect();
    let number = |text: &&str| (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    let after = |at: usize| {
        let rest =
            ["grupo", "group", "seccion", "section", "gr", "g"].iter().find_map(|word| words[at].strip_prefix(word))?;
        if rest.is_empty() { words.get(at + 1).copied().filter(number) } else { Some(rest).filter(number) }
    };
    (0..words.len()).find_map(after).map(str::to_owned)
}
