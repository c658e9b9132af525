//! What people call the rows that are not students'.

use ventanilla_sheets::written::fold;

use super::vocabulary::{QUALIFIERS, STATISTICS, has_word, starts_a_word};

/// Labels of the row that gives each item's maximum.
#[rustfmt::skip]
pub(crate) const MAXIMA: &[&str] = &[
    "points possible", "points", "max points", "max", "maximum", "out of", "puntos", "puntos posibles", "puntaje",
    "puntaje maximo", "maximo", "nota maxima", "valor", "valor maximo",
];

/// Words that name a row that is not a student's.
#[rustfmt::skip]
const NOT_STUDENTS: &[&str] = &[
    "promedio", "promedios", "prom", "media", "mediana", "total", "totales", "maximo", "maxima", "minimo", "minima",
    "desviacion", "desv", "average", "averages", "mean", "median", "deviation", "totals", "class", "overall", "max",
    "min", "maximum", "minimum", "highest", "lowest", "nota", "fecha", "date", "peso", "valor", "porcentaje", "weight",
    "aprobados", "reprobados", "ponderacion", "ponderaciones", "pesos", "weights", "perfecto", "perfect", "ideal",
    "calificacion", "possible", "posible",
];

/// The starts of words for a count of outcomes or a spread.
const STATISTIC_STARTS: &[&str] =
    &["aprob", "aprov", "reprob", "reprov", "desaprob", "aplaz", "cuartil", "quartil", "varian"];

/// Words in the label of a row in which a teacher tries out marks.
pub(crate) const TRIALS: &[&str] = &["prueba", "ejemplo", "simulacion", "si", "test", "example", "if"];

/// Canvas's made-up student.
pub(crate) const TEST_STUDENTS: &[&str] =
    &["Student, Test", "Student Test", "Test Student", "Estudiante de prueba", "prueba, Estudiante de"];

/// Whether a row's label says that it holds weights. `%` folds to nothing.
pub(crate) fn is_weights(label: &str) -> bool {
    let first = label.split(' ').next().unwrap_or_default();
    first.is_empty()
        || ["peso", "pesos"].contains(&label)
        || starts_a_word(first, &["pond", "weight", "coef", "factor", "credit"])
}

/// Whether a row's name starts as a label does, or has a word for a statistic that no person has.
pub(crate) fn is_no_name(name: &str) -> bool {
    let first = name.split(' ').next().unwrap_or_default();
    let is_also_name =
        ["maximo", "maxima", "max", "min", "valor", "peso", "media", "ideal", "perfecto"].contains(&first);
    let lists = [NOT_STUDENTS, MAXIMA, STATISTICS, &["notas", "alumnos", "estudiantes", "students"]];
    (lists.iter().any(|words| words.contains(&first)) && !is_also_name) || starts_a_word(name, STATISTIC_STARTS)
}

/// Whether all of this labels a row of averages, dates or weights. An id, an email or "Máximo Pérez" never does.
pub(crate) fn labels_other_row(text: &str) -> bool {
    if !text.contains(' ') && text.contains(|c: char| c.is_ascii_digit() || matches!(c, '@' | '_')) {
        return false;
    }
    let label = fold(text);
    let belongs = |word| NOT_STUDENTS.contains(&word) || QUALIFIERS.contains(&word) || str::parse::<u32>(word).is_ok();
    has_word(&label, NOT_STUDENTS) && label.split(' ').all(belongs)
}
