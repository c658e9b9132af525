//! Sheets whose grade is only a part of a course's: one test's, one period's or one kind of work's.

use std::collections::HashSet;
use std::path::Path;

use ventanilla_rules::budget;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Sheet;
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::written::fold;

use super::examined::Examined;
use super::figures::FigureColumn;
use super::profile::Profile;
use super::readings::OFFICIAL;
use super::titles::heading::Heading;
use super::titles::vocabulary::{Part, finality, is_question, is_work, named_part, share_a_kind};

/// Refuses each such sheet, unless a person has named its final grade. A test that is all that its file has of a class
/// stands in for no other grade, so it is checked, and said to be a test.
pub(super) fn refuse(all: &mut [(&Sheet, Option<Examined<'_>>)]) {
    let examined = || all.iter().flat_map(|(_, it)| it);
    let doubt = |own: &Examined<'_>| {
        let (profile, (column, title)) = (&own.profile, own.grade.filter(|(_, title)| *title < OFFICIAL)?);
        let others = examined().filter(|it| it.profile.position != profile.position && !it.profile.figures.is_empty());
        let of_same_class = others.filter(|it| lists_most(&it.profile, profile));
        let is_alone = of_same_class.clone().all(|it| it.grade.is_none());
        let is_test = || (title < 2).then(|| questions(own)).flatten();
        let (part, cause) =
            one_kind(own, of_same_class).or_else(|| named(own, title < 2, is_alone)).or_else(is_test)?;
        let problem = Problem::new(profile.title_place(column), cause.with("column", profile.title(column)));
        Some((problem, part, is_alone))
    };
    let doubts = Vec::from_iter(examined().map(doubt));
    for (own, doubt) in all.iter_mut().flat_map(|(_, it)| it).zip(doubts) {
        let Some((problem, part, is_alone)) = doubt else { continue };
        if part == Part::Test && is_alone {
            own.layouts.iter_mut().flatten().for_each(|layout| layout.warnings.push(problem.clone()));
        } else {
            let on_pages = if part == Part::Period { "grades-advice-period" } else { "grades-advice-reported" };
            let advice = Message::new("grades-part-fix").on_pages(OnPages::Instead(on_pages));
            *own = Examined::refused(own.profile.clone(), problem.fix(advice));
        }
    }
}

/// The titles of the marks, unless the grade also draws on other sheets.
fn marks<'e>(own: &'e Examined<'_>) -> Vec<&'e str> {
    let is_mark = |it: &&FigureColumn| {
        finality(&it.heading) == 0 && own.grade.is_none_or(|(column, _)| column != it.heading.column)
    };
    let marks = own.profile.figures.iter().filter(is_mark).map(|it| it.heading.name.as_str());
    if own.columns_read() == 0 { marks.collect() } else { Vec::new() }
}

/// The sheet is named for a mark in another that has a grade. Or it is `Tareas`, of `Tarea 1` to `Tarea 9`, and another
/// has the exams.
fn one_kind<'e>(own: &Examined<'_>, mut others: impl Iterator<Item = &'e Examined<'e>>) -> Option<(Part, Message)> {
    let (kind, own_marks) = (fold(own.profile.sheet.name()?), marks(own));
    (!own_marks.is_empty()).then_some(())?;
    let has_one_kind = is_work(&kind) && own_marks.iter().all(|it| share_a_kind(&kind, it));
    let has_more = |other: &&Examined<'_>| {
        let is_as_final = other.grade.is_some_and(|it| it.1 > 0) && own.grade.is_some_and(|it| it.1 < 2);
        let is_namesake = |name: &str| {
            name.len() > 3 && format!(" {kind} ").contains(&format!(" {name} ")) && !own_marks.contains(&name)
        };
        let mut names = other.profile.figures.iter().filter(|it| finality(&it.heading) == 0).map(|it| &it.heading.name);
        names.any(|it| is_as_final && is_namesake(it) || has_one_kind && is_work(it) && !share_a_kind(&kind, it))
    };
    let other = others.find(has_more)?.profile.sheet;
    Some((Part::Kind, Message::new("grades-part-of-kind").with("sheet", other.name().unwrap_or_default())))
}

/// Whether a sheet has most of the students of `other`.
fn lists_most(profile: &Profile<'_>, other: &Profile<'_>) -> bool {
    budget::spend((profile.students.len() + other.students.len()) * 20 + profile.figures.len() * 4);
    let keys = |it: &Profile<'_>| Vec::from_iter(it.students.iter().map(|&row| it.identity.keys(it.sheet.row(row))));
    let listed = HashSet::<String>::from_iter(keys(profile).into_iter().flatten());
    keys(other).iter().filter(|keys| keys.iter().any(|key| listed.contains(key))).count() * 2 > other.students.len()
}

/// The marks are questions, numbered once, and perhaps a bonus or two.
fn questions(own: &Examined<'_>) -> Option<(Part, Message)> {
    let (questions, others): (Vec<_>, Vec<_>) = marks(own).into_iter().partition(|it| is_question(it));
    let is_one_test = questions.len() > (others.len() * 2).max(1)
        && HashSet::<&&str>::from_iter(&questions).len() == questions.len()
        && !others.iter().any(|it| is_work(it));
    is_one_test.then(|| (Part::Test, Message::new("grades-part-of-questions")))
}

/// The sheet or its file is called `Corte 1` or `Tarea 3`, and no column is another such part. A grade titled
/// `Definitiva` outweighs the name, unless that is a `corte`'s or the class has other sheets.
fn named(own: &Examined<'_>, is_vague: bool, is_alone: bool) -> Option<(Part, Message)> {
    let (sheet, marks, file) = (own.profile.sheet, marks(own), own.profile.sheet.place().file);
    let has_work = marks.iter().any(|it| is_work(it));
    let part = |name: &str, has_siblings: bool| {
        let (part, kind) = named_part(&fold(name)).filter(|_| !marks.is_empty())?;
        let is_another = |it: &Heading| it.name != kind && named_part(&it.name).is_some_and(|it| it.1 == kind);
        // In Mexico a `parcial` is a period, with homework and an exam of its own.
        let part = if kind == "parcial" && has_work { Part::Period } else { part };
        let is_part = (is_vague || has_siblings || ["corte", "bimestre", "lapso"].contains(&kind))
            && (part == Part::Period || !has_work || has_siblings)
            && !own.profile.header.headings.iter().any(is_another);
        is_part.then(|| (part, Message::new("grades-part-by-name").with("name", Problem::quote(name))))
    };
    let of_file = || part(Path::new(&file).file_stem()?.to_str()?, false);
    sheet.name().and_then(|name| part(name, !is_alone)).or_else(of_file)
}
