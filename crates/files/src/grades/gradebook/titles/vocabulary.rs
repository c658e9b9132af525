//! What people and platforms call things in a gradebook. Names are written as `table::fold` leaves them.

use ventanilla_sheets::written::{GROUPS, fold};

use super::heading::Heading;

#[rustfmt::skip]
pub(crate) const NAMES: &[&str] = &[
    "name", "full name", "first name", "last name", "surname", "student", "student name", "nombre", "nombres",
    "nombre s", "nombre completo", "apellido", "apellidos", "apellido s", "primer apellido", "segundo apellido",
    "last", "first", "lastname", "firstname", "apellidos y nombre", "apellidos y nombres", "nombre y apellidos",
    "estudiante", "nombre del estudiante", "alumno", "nombres y apellidos", "apellidos nombres", "apellido y nombre",
    "nombre y apellido", "nombre del alumno", "nome", "aluno",
];

/// Columns that hold the reported grade, the surest first. Those of the last rank also head subtotals.
#[rustfmt::skip]
pub(crate) const REPORTED: &[&[&str]] = &[
    &["reported", "reported grade", "reportada", "nota reportada", "nota oficial", "oficial", "official grade"],
    &[
        "nota final", "final grade", "final score", "final mark", "calificacion final", "course total",
        "total del curso", "nota definitiva", "definitiva", "overall grade", "calificacion general", "weighted total",
        "total ponderado",
    ],
    &["promedio final", "nota del curso", "course grade", "nf", "n final", "current score", "overall"],
    &["final", "nota", "grade", "calificacion", "promedio", "average", "total"],
];

/// Columns that are no part of any grade.
#[rustfmt::skip]
pub(crate) const BOOKKEEPING: &[&str] = &[
    "n", "no", "nro", "num", "numero", "institution", "institucion", "department", "departamento", "telefono", "phone",
    "last downloaded from this course", "ultima descarga de este curso", "ultima descarga desde este curso",
    "last access", "ultimo acceso", "disponibilidad", "availability", "integration id", "root account", "total lateness",
    "celular", "tel", "edad", "age", "ano", "anio", "year", "end of line indicator",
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
pub(crate) const SECOND_EXAMS: &[&str] = &["ampliacion", "suficiencia", "habilitacion", "extraordinario", "resit"];

/// Words for an item that stands in for another, in a way that its title does not say.
pub(crate) const MAKE_UPS: &[&str] = &["reposicion", "recuperacion", "supletorio", "sustitutorio", "makeup", "retake"];

/// What may come between an item's name and its number.
pub(crate) const NUMBER_SIGNS: &[&str] = &["n", "no", "nro", "num", "numero", "number"];

/// What Moodle puts before an item's name, with a colon.
pub(crate) const ACTIVITIES: &[&str] = &["assignment", "tarea", "quiz", "cuestionario", "examen", "workshop", "taller"];

/// Words that only qualify a label, as in `Promedio del grupo`, and name no kind of work.
#[rustfmt::skip]
pub(super) const QUALIFIERS: &[&str] = &[
    "de", "del", "la", "las", "el", "los", "por", "en", "of", "the", "per", "grupo", "grupal", "group", "seccion",
    "section", "curso", "course", "clase", "general", "final", "notas", "grade", "score", "puntos", "points", "puntaje",
    "obtenido", "obtenida", "mas", "alta", "baja", "estandar", "standard", "aritmetica",
    "entrega", "due", "estudiantes", "students", "evaluacion", "item", "columna", "porcentual", "ponderado",
    "alumno", "estudiante", "student", "mayor", "menor", "mejor", "peor", "maior", "da", "do", "turma",
];

pub(crate) const BLANKS: &[&str] = &["", "-", "--", "–", "—"];
/// What is typed in place of an id that a student lacks.
pub(crate) const NO_ID: &[&str] = &["S/N", "s/n", "SN", "N/A", "?"];

pub(crate) const EXCUSED: &[&str] =
    &["ex", "exc", "excused", "exempt", "exento", "exenta", "eximido", "eximida", "justificado", "justificada"];

/// The starts of words for a grade, and whole words that make it the last one or only one item's.
const GRADES: &[&str] =
    &["nota", "calif", "prom", "medi", "grade", "score", "mark", "total", "average", "avg", "result", "acum"];
const ADJUSTED: &[&str] =
    &["with curve", "w curve", "curved", "con curva", "con ajuste", "redondeada", "redondeado", "rounded"];
const CLOSING: &[&str] = &["final", "curso", "course", "overall", "anual", "general", "acta", "semestre", "semester"];
const ITEMS: &[&str] = &[
    "examen", "exam", "ex", "mid", "midterm", "parcial", "prueba", "prova", "entrega", "trabajo", "proyecto", "project",
];

#[rustfmt::skip]
const WORK: &[&str] = &[
    "tarea", "lista", "lab", "quiz", "quices", "parcial", "prova", "prueba", "exam", "taller", "trabajo", "trabalho",
    "practica", "ejercicio", "exercicio", "control", "homework", "hw", "assignment", "test", "solemne", "certamen",
];

/// Words that, with a number, name one part of a course.
#[rustfmt::skip]
const PERIODS: &[&str] = &[
    "corte", "bimestre", "bim", "trimestre", "periodo", "unidad", "unidade", "bloque", "mes", "modulo", "lapso", "etapa",
    "term", "period", "unit", "quarter", "month",
];

pub(super) const ORDINALS: &[&str] = &["primer", "segund", "tercer", "1er", "2do", "3er"];
pub(super) const ROMAN: &[&str] = &["i", "ii", "iii", "iv"];

/// Words for a figure that is said of a grade, or that looks ahead to one.
#[rustfmt::skip]
pub(super) const STATISTICS: &[&str] = &[
    "median", "mediana", "percentil", "percentile", "rank", "ranking", "puesto", "necesita", "precisa", "needs",
    "needed", "gpa", "realizadas", "entregadas", "avance", "progreso",
];

fn is_period(name: &str) -> bool {
    (name.contains(|c: char| c.is_ascii_digit()) || starts_a_word(name, ORDINALS) || has_word(name, ROMAN))
        && has_word(name, PERIODS)
}

/// Whether a title says that its column is a grade and nothing more.
pub(crate) fn is_just_grade(name: &str) -> bool {
    ["nota", "calificacion", "grade"].contains(&name)
}

/// Whether a title may head a subtotal, as `Promedio labs` and `Corte 2` do.
pub(crate) fn is_subtotal(name: &str) -> bool {
    is_computed(name) || (is_period(name) && name.split(' ').all(|it| it.len() < 4 || is_periods_word(it)))
}

fn is_periods_word(word: &str) -> bool {
    PERIODS.contains(&word) || says_grade(word) || starts_a_word(word, ORDINALS) || word.starts_with("def")
}

/// Whether a word in place of a mark may excuse it.
pub(crate) fn is_excuse(word: &str) -> bool {
    EXCUSED.contains(&word) || word == "j" || starts_a_word(word, &["justif", "lic", "incapac", "permiso"])
}

/// Whether a title says that its column is one period's, a count of attendance or a statistic, and so no final grade.
pub(crate) fn is_partial(name: &str) -> bool {
    is_period(name) || has_word(name, STATISTICS) || is_attendance(name)
}

pub(crate) fn is_attendance(name: &str) -> bool {
    is_absences(name) || ["asist", "attend", "freq"].iter().any(|start| name.starts_with(start))
}

pub(crate) fn says_rounded(name: &str) -> bool {
    starts_a_word(name, &["redonde", "rounded", "aproxim"])
}

/// Whether a title is that of a curved or converted grade, and not of the points that a curve adds.
pub(crate) fn says_converted(name: &str) -> bool {
    starts_a_word(name, &["ajustad", "curved", "vigesimal"]) || ADJUSTED.iter().any(|it| name.ends_with(it))
}

/// Whether a title says that it is the final grade and nothing more, unlike `Nota final de laboratorio`.
pub(crate) fn is_plainly_final(heading: &Heading) -> bool {
    let is_plain =
        |word: &str| word.len() < 4 || says_grade(word) || CLOSING.contains(&word) || word.starts_with("defin");
    finality(heading) >= 2 && (rank(REPORTED, &heading.words).is_some() || heading.words.split(' ').all(is_plain))
}

pub(crate) fn is_secret(name: &str) -> bool {
    starts_a_word(name, &["contrasen", "password", "passwd", "senha"])
        || has_word(name, &["pwd", "pass", "pin"]) && !name.contains("fail")
        || name.contains("clave de acceso")
}

pub(crate) fn is_team(name: &str) -> bool {
    GROUPS.contains(&name) || has_word(name, &["equipo", "equipe", "team", "pareja", "subgrupo"])
}

pub(crate) fn is_remarks(name: &str) -> bool {
    starts_a_word(name, &["observ", "coment", "comment", "remark", "anotac"])
        || ["obs", "note", "notes"].contains(&name)
}

/// Whether a remark tells of points given or taken, or of another maximum: `Bono`, `-10 por formato`, `Sobre 80`.
pub(crate) fn tells_of_adjustment(remark: &str) -> bool {
    let is_figure = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_amount = |word: &str| {
        word.trim_start_matches(['*', '(']).strip_prefix(['-', '+']).is_some_and(is_figure) || word.contains('%')
    };
    let words = fold(remark);
    let is_maximum = |rest: &str| is_figure(rest) || ["tres", "cuatro"].iter().any(|it| rest.starts_with(it));
    remark.split_whitespace().any(is_amount)
        || starts_a_word(&words, &["bono", "bonus", "bonific", "penaliz", "penalt", "descuent", "descont", "deduct"])
        || has_word(&words, &["extra", "extras", "tarde", "late"])
        || ["sobre ", "maximo ", "out of "].iter().any(|sign| words.split(sign).skip(1).any(is_maximum))
}

/// How surely a title says that its column is the final grade: 3 for `Nota oficial`, 2 for `Calif. final`,
/// 1 for `Promedio`, 0 for `Nota 3`.
pub(crate) fn finality(heading: &Heading) -> u8 {
    let name = heading.words.as_str();
    let is_grade = says_grade(name) || ADJUSTED.contains(&name);
    let is_definitive = has_word(name, &["def", "definitiva", "definitivo", "nf", "mf"]);
    if rank(REPORTED, name) == Some(0) {
        return 3;
    }
    if rank(REPORTED, name).is_some_and(|rank| rank + 1 < REPORTED.len())
        || (is_definitive && (is_grade || !name.contains(' ')))
    {
        return 2;
    }
    let is_one_items = has_word(name, ITEMS) || name.ends_with(|c: char| c.is_ascii_digit());
    if is_one_items { 0 } else { u8::from(is_grade || is_definitive) + u8::from(has_word(name, CLOSING)) }
}

/// Whether two titles name the same kind of work, as `Total tareas` and `Tarea 3` do. `Nota` and `Nota 3` name none.
pub(crate) fn share_a_kind(one: &str, other: &str) -> bool {
    fn kinds(name: &str) -> impl Iterator<Item = &str> {
        let is_kind = |word: &&str| word.len() > 1 && !says_grade(word) && !QUALIFIERS.contains(word);
        name.split(|c: char| !c.is_alphabetic()).filter(is_kind).filter(|word| !word.starts_with("def"))
    }
    kinds(one).any(|word| kinds(other).any(|kind| word.starts_with(kind) || kind.starts_with(word)))
}

fn says_grade(name: &str) -> bool {
    starts_a_word(name, GRADES)
}

pub(crate) fn starts_a_word(name: &str, starts: &[&str]) -> bool {
    name.split(' ').any(|word| starts.iter().any(|start| word.starts_with(start)))
}

pub(crate) fn is_name(name: &str) -> bool {
    NAMES.contains(&name) || starts_a_word(name, &["nombre", "nome", "name", "apellido", "surname", "alumn", "aluno"])
}

pub(crate) fn is_absences(name: &str) -> bool {
    starts_a_word(name, &["falla", "falta", "inas", "ausen", "absen"])
}

pub(crate) fn is_make_up(name: &str) -> bool {
    has_word(name, MAKE_UPS)
        || has_word(name, SECOND_EXAMS)
        || ["sub", "rec"].contains(&name)
        || name.contains("make up")
        || starts_a_word(name, &["subst", "sust", "supl", "recup", "repos"])
}

/// `quiz` for `Quiz 3`. A title that does not end in a number has none.
pub(crate) fn stem(title: &str) -> Option<String> {
    let name = fold(title);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.len() < name.len()).then(|| stem.trim_end().to_owned())
}

/// The position of the rank that holds `name`.
pub(crate) fn rank(ranks: &[&[&str]], name: &str) -> Option<usize> {
    ranks.iter().position(|names| names.contains(&name))
}

pub(crate) fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(' ').any(|word| words.contains(&word))
}

pub(crate) fn is_sum(name: &str) -> bool {
    has_word(name, &["total", "suma", "soma", "sum"])
}

/// Whether a name is that of a kind of work, and not of a subject or a period.
pub(crate) fn is_work(name: &str) -> bool {
    starts_a_word(name, WORK)
}

/// Whether a title is that of an exam which counts: no make-up, and no placement test.
pub(crate) fn is_exam(name: &str) -> bool {
    let first = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    ["examen", "exam", "parcial", "prova", "midterm", "ep", "ef"].contains(&first)
        && !is_make_up(name)
        && !name.contains("diagn")
}

/// Whether a title says that its column is a total or a grade, and so no mark. A bare `Final` may be an exam.
pub(crate) fn names_a_total(heading: &Heading) -> bool {
    let name = heading.name.as_str();
    is_computed(name) || finality(heading) > 1 || rank(REPORTED, name).is_some() && name != "final"
}

pub(crate) fn is_computed(name: &str) -> bool {
    has_word(name, COMPUTED) || (has_word(name, PLURALS) && !name.contains(|c: char| c.is_ascii_digit()))
}
