//! What people call one part of a course, in the name of a file, a sheet or a column.

use super::vocabulary::{ORDINALS, ROMAN, starts_a_word};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Period,
    /// All the homework, say.
    Kind,
    Test,
}

/// The part of a course that `Corte 2`, `primer parcial` or `hw3` names, and the word for it. `Taller 1`, `Lab 2` and
/// `Módulo 3` may be a whole course or a group.
pub(crate) fn named_part(name: &str) -> Option<(Part, &'static str)> {
    let words = Vec::from_iter(name.split(' '));
    let is_ordinal = |word: &str| starts_a_word(word, ORDINALS) || ROMAN.contains(&word);
    let is_numbered = |kind: &str, most: u8| {
        let is_number = |word: &str| word.parse::<u8>().is_ok_and(|it| it <= most) || ROMAN.contains(&word);
        words.iter().any(|word| word.strip_prefix(kind).is_some_and(is_number))
            || words.windows(2).any(|it| it[0] == kind && is_number(it[1]) || it[1] == kind && is_ordinal(it[0]))
            || name == kind
    };
    // With a year, these name the term that a whole course lasts.
    let has_year = words.iter().any(|word| word.parse::<u32>().is_ok_and(|it| it > 1999));
    let terms = ["lapso", "periodo", "trimestre"].into_iter().filter(|_| !has_year);
    let period = ["corte", "bimestre", "unidad"].into_iter().chain(terms).find(|kind| is_numbered(kind, 9));
    let tests = ["parcial", "tarea", "hw", "homework", "assignment", "quiz", "examen", "exam", "prova"];
    let only = || ["examen final", "final exam", "midterm"].into_iter().find(|it| name.contains(it));
    let test = || tests.into_iter().find(|kind| is_numbered(kind, 40)).or_else(only);
    period.map(|it| (Part::Period, it)).or_else(|| Some((Part::Test, test()?)))
}

pub(crate) fn names_scratch_work(name: &str) -> bool {
    starts_a_word(name, &["respaldo", "copia", "borrador", "simulac", "anterior", "backup", "copy", "draft", "scratch"])
}

/// Whether a title is that of what earlier periods came to, as `Acumulado 60%` and `C1` are.
pub(crate) fn is_carried_over(name: &str) -> bool {
    starts_a_word(name, &["acum", "anterior", "previ"]) || name == "c1"
}

/// Whether a title is that of a test's question, as `Pregunta 2`, `Punto b` and `3c` are. `P1` and `Q1` may be a
/// `parcial` and a quiz.
pub(crate) fn is_question(name: &str) -> bool {
    let is_label = |label: &str| label.len() < 4 && !label.is_empty();
    let starts = ["pregunta", "punto", "inciso", "problema", "problem", "prob", "question", "questao"];
    starts.iter().any(|start| name.strip_prefix(start).is_some_and(|rest| rest != "s" && is_label(rest.trim_start())))
        || matches!(name.as_bytes(), [b'1'..=b'9', b'a'..=b'h'] | [b'1'..=b'9', b' ', b'a'..=b'h'])
}
