//! The columns that count attendance or absences, which never stand in for a grade.

use std::collections::BTreeSet;

use ventanilla_sheets::written::fold;

use super::figures::FigureColumn;
use super::formulas::{Graph, Key};
use super::profile::Profile;
use super::titles::heading::Heading;
use super::titles::vocabulary::{finality, is_absences, is_attendance, is_work, starts_a_word};

/// The starts of words for the classes that were held, missed or excused.
const CLASSES: &[&str] =
    &["clases", "classes", "aulas", "sesiones", "sessions", "dias", "days", "tardanz", "retard", "justif"];
/// What a register calls its result.
const RESULTS: &[&str] = &["total", "porcentaje", "promedio", "percentage"];
/// Words in a sheet's name that say nothing of what it holds.
const FILLERS: &[&str] = &["control", "lista", "registro", "del", "grupo", "group", "curso"];

/// Those that only a count of absences reads, and those in a [`tally`] or a register.
pub(super) fn columns(graph: &Graph<'_, '_>, profile: &Profile<'_>) -> BTreeSet<Key> {
    let (mut counted, mut others) = (BTreeSet::<Key>::new(), BTreeSet::new());
    for (key, computed) in graph.in_sheet(profile.position) {
        // Only a computed `TF` is a total of absences. A typed one may be a part of an exam.
        let is_count = profile.heading(key.1).is_some_and(|it| is_absences(&it.name) || it.name == "tf");
        if is_count { &mut counted } else { &mut others }.extend(&computed.reads);
    }
    let mut columns = &counted - &others;
    let counts = if is_register(profile) { &profile.figures } else { tally(&profile.figures) };
    columns.extend(counts.iter().map(|it| (profile.position, it.heading.column)));
    columns
}

/// Whether a sheet only records attendance, going by its name or by its titles.
fn is_register(profile: &Profile<'_>) -> bool {
    let (counts, others): (Vec<_>, Vec<_>) =
        profile.figures.iter().map(|it| &it.heading).partition(|it| is_attendance(&it.name));
    if names_attendance(&fold(profile.sheet.name().unwrap_or_default())) {
        return others.iter().all(|it| finality(it) < 2 && !is_work(&it.name));
    }
    let is_count = |it: &Heading| RESULTS.contains(&it.name.as_str()) || starts_a_word(&it.name, CLASSES);
    !counts.is_empty() && others.into_iter().all(is_count)
}

/// Whether a sheet's name says that it holds attendance and nothing more, unlike `Asistencia técnica`.
fn names_attendance(name: &str) -> bool {
    let is_telling = |word: &&str| word.len() > 2 && !FILLERS.contains(word) && word.parse::<u32>().is_err();
    matches!(Vec::from_iter(name.split(' ').filter(is_telling))[..], [word] if is_attendance(word))
}

/// A run of counts and their `Total`, which are of absences or attendance if a grade comes before them.
fn tally(figures: &[FigureColumn]) -> &[FigureColumn] {
    let Some(end) = figures.iter().rposition(|it| it.heading.name == "total") else { return &[] };
    let start = end - figures[..end].iter().rev().take_while(|it| it.is_count()).count();
    let adds_up = |&student: &usize| {
        let sum: f64 = figures[start..end].iter().filter_map(|it| it.number(student)).sum();
        figures[end].number(student).unwrap_or(0.0) == sum
    };
    let students = figures[end].figures.len();
    let is_tally = end - start > 1
        && figures[..start].iter().any(|it| finality(&it.heading) > 0)
        && (0..students).filter(adds_up).count() * 5 >= students * 4;
    if is_tally { &figures[start..=end] } else { &[] }
}
