//! Sheets whose grade is only a part of a course's: one test's, one period's or one kind of work's.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::Path;

use ventanilla_rules::budget;
use ventanilla_sheets::table::Sheet;
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::written::fold;
use ventanilla_sheets::{Problem, ProblemKind};

use super::copies::Copies;
use super::examined::Examined;
use super::figures::FigureColumn;
use super::profile::Profile;
use super::readings::OFFICIAL;
use super::titles::heading::Heading;
use super::titles::part_names::{Part, is_carried_over, is_question, named_part, names_scratch_work};
use super::titles::vocabulary::{finality, is_exam, is_work, share_a_kind};
use super::{Role, Setup};

/// This many of a sheet's first columns are compared, to tell scratch work from another course.
const COMPARED: usize = 12;

/// Refuses each such sheet, unless a person has named its final grade. A test that is all that its file has of a class
/// stands in for no other grade, so it is checked, and said to be a test.
///
/// Under a policy and in `grades init`, a part is only refused if another sheet counts it and no policy fits it.
pub(super) fn refuse(all: &mut [(&Sheet, Option<Examined<'_>>)], setup: Setup<'_>) {
    let examined = || all.iter().flat_map(|(_, it)| it);
    let doubt = |own: &Examined<'_>| {
        let (profile, (column, title)) = (&own.profile, own.grade.filter(|(_, title)| *title < OFFICIAL)?);
        (!setup.is_given || own.layouts.iter().flatten().any(|it| !it.problems.is_empty())).then_some(())?;
        let others = examined().filter(|it| it.profile.position != profile.position);
        let is_sibling = |it: &Examined<'_>| {
            let is_part = named_part(&sheet_name(it)).is_some() || questions(it).is_some();
            it.grade.is_some() && is_part && lists_most(&it.profile, profile)
        };
        let has_siblings = LazyCell::new(|| others.clone().any(is_sibling));
        let (part, cause) = one_kind(own, others.clone())
            .or_else(|| copied(own, others.clone()))
            .or_else(|| named(own, title < 2, || *has_siblings))
            .or_else(|| questions(own))
            .filter(|(part, _)| !setup.accepts_parts || *part == Part::Kind)?;
        let problem = Problem::new(profile.title_place(column), cause.with("column", profile.title(column)));
        Some((problem, part, part == Part::Test && !*has_siblings))
    };
    let doubts = Vec::from_iter(examined().map(doubt));
    for (own, doubt) in all.iter_mut().flat_map(|(_, it)| it).zip(doubts) {
        let Some((problem, part, is_lone_test)) = doubt else { continue };
        if is_lone_test {
            own.layouts.iter_mut().flatten().for_each(|layout| layout.warnings.push(problem.clone()));
            continue;
        }
        let on_pages = if part == Part::Period { "grades-advice-period" } else { "grades-advice-reported" };
        let problem = problem.fix(Message::new("grades-part-fix").on_pages(OnPages::Instead(on_pages)));
        // A sheet with no grade is set aside for any other of its class. A period's refusal must not be hidden so.
        own.grade.take_if(|_| part == Part::Kind);
        own.refuse(problem.of_kind(ProblemKind::MissingResult));
    }
}

fn sheet_name(examined: &Examined<'_>) -> String {
    fold(examined.profile.sheet.name().unwrap_or_default())
}

/// The titles of the marks, unless the grade also draws on other sheets.
fn marks<'e>(own: &'e Examined<'_>) -> Vec<&'e str> {
    budget::spend(own.profile.figures.len() * 4);
    let is_mark = |it: &&FigureColumn| {
        finality(&it.heading) == 0 && own.grade.is_none_or(|(column, _)| column != it.heading.column)
    };
    let marks = own.profile.figures.iter().filter(is_mark).map(|it| it.heading.name.as_str());
    if own.columns_read() == 0 { marks.collect() } else { Vec::new() }
}

/// The sheet is `Corte 1` or `Puntaje solemne`, and another has a grade with that among its marks. Or it is `Tareas`,
/// of `Tarea 1` to `Tarea 9`, and another has the exams.
fn one_kind<'e>(own: &Examined<'_>, mut others: impl Iterator<Item = &'e Examined<'e>>) -> Option<(Part, Message)> {
    let (kind, own_marks) = (sheet_name(own), marks(own));
    (!own_marks.is_empty() && (is_work(&kind) || named_part(&kind).is_some())).then_some(())?;
    let has_one_kind = is_work(&kind) && own_marks.iter().all(|it| share_a_kind(&kind, it));
    let is_namesake = |name: &str| {
        let is_prefixed = kind.strip_suffix(name).is_some_and(|it| ["notas ", "puntaje ", "ptje "].contains(&it));
        (kind == name || is_prefixed) && !own_marks.contains(&name)
    };
    let has_more = |other: &&Examined<'_>| {
        budget::spend(other.profile.figures.len());
        let has_grade = other.grade.is_some_and(|(_, title)| title > 0);
        let mut names = other.profile.figures.iter().filter(|it| finality(&it.heading) == 0).map(|it| &it.heading.name);
        names.any(|it| has_grade && is_namesake(it) || has_one_kind && is_work(it) && !share_a_kind(&kind, it))
    };
    others.find(|it| has_more(it) && lists_most(&it.profile, &own.profile)).map(part_of)
}

/// Another sheet weighs several marks, of which one is this grade. A subject's grade may go into a mean of subjects or
/// into a scholarship's, so a sheet that looks like a course is no part.
fn copied<'e>(own: &Examined<'_>, mut others: impl Iterator<Item = &'e Examined<'e>>) -> Option<(Part, Message)> {
    let (column, own_title) = own.grade.filter(|_| !is_like_course(own))?;
    let grades = Copies::of(&own.profile);
    let counts_it = |whole: &&Examined<'_>| {
        let Some((grade, title)) = whole.grade else { return false };
        let is_counted = |it: &&FigureColumn| match whole.layouts.as_deref() {
            Ok([layout, ..]) => {
                matches!(layout.columns[it.heading.column as usize - 1].role, Role::Item(_) | Role::Read)
            }
            _ => title > 0 && it.heading.column < grade && finality(&it.heading) == 0,
        };
        let marks = whole.profile.figures.iter().filter(is_counted);
        grades.are_among(column, &whole.profile, marks.clone())
            && (is_like_course(whole) || own_title < 2 && marks.count() > 2)
    };
    others.find(counts_it).map(part_of)
}

/// Whether a sheet has a method, and an exam among its marks.
fn is_like_course(own: &Examined<'_>) -> bool {
    own.layouts.as_ref().is_ok_and(|all| all.iter().all(|it| it.problems.is_empty()))
        && own.grade.is_some_and(|(_, title)| title > 0)
        && marks(own).into_iter().any(is_exam)
}

/// Whether a sheet looks like a course, with marks that are not those of `other`, as another subject's are.
pub(super) fn is_another_course(own: &Examined<'_>, other: &Profile<'_>) -> bool {
    let (copies, mut columns) = (Copies::of(&own.profile), own.profile.figures.iter().take(COMPARED));
    is_like_course(own)
        && !names_scratch_work(&sheet_name(own))
        && !columns.any(|it| copies.are_among(it.heading.column, other, other.figures.iter()))
}

fn part_of(whole: &Examined<'_>) -> (Part, Message) {
    (Part::Kind, Message::new("grades-part-of-kind").with("sheet", whole.profile.sheet.name().unwrap_or_default()))
}

/// Whether a sheet has most of the students of `other`.
fn lists_most(profile: &Profile<'_>, other: &Profile<'_>) -> bool {
    budget::spend((profile.students.len() + other.students.len()) * 20);
    let listed = HashSet::<String>::from_iter(profile.students.iter().flat_map(|&row| profile.keys(row)));
    let is_listed = |row: &&u32| other.keys(**row).iter().any(|key| listed.contains(key));
    other.students.iter().filter(is_listed).count() * 2 > other.students.len()
}

/// The marks are questions, numbered once, and perhaps a bonus or two.
fn questions(own: &Examined<'_>) -> Option<(Part, Message)> {
    let (questions, others): (Vec<_>, Vec<_>) = marks(own).into_iter().partition(|it| is_question(it));
    let is_one_test = questions.len() > (others.len() * 2).max(1)
        && HashSet::<&&str>::from_iter(&questions).len() == questions.len()
        && !others.iter().any(|it| is_work(it));
    is_one_test.then(|| (Part::Test, Message::new("grades-part-of-questions")))
}

/// The sheet or its file is called `Corte 1` or `Tarea 3`, and no column holds another such part.
///
/// A title such as `Nota final` outweighs `Trimestre 2`, which may be a whole course. It does not outweigh `Corte 2`,
/// or any such name if the class has several sheets like it.
fn named(own: &Examined<'_>, is_vague: bool, has_siblings: impl Fn() -> bool) -> Option<(Part, Message)> {
    let (sheet, marks, file) = (own.profile.sheet, marks(own), own.profile.sheet.place().file);
    let has_work = marks.iter().any(|it| is_work(it));
    let part = |name: &str, is_sheet_name: bool| {
        let (part, kind) = named_part(&fold(name)).filter(|_| !marks.is_empty())?;
        let has_siblings = is_sheet_name && has_siblings();
        let is_another = |it: &Heading| {
            let is_earlier = is_carried_over(&it.name) && own.grade.is_none_or(|(column, _)| column != it.column);
            is_earlier || it.name != kind && named_part(&it.name).is_some_and(|it| it.1 == kind)
        };
        // In Mexico a `parcial` is a period, with homework and an exam of its own.
        let part = if kind == "parcial" && has_work { Part::Period } else { part };
        let is_part = (is_vague || has_siblings || ["corte", "bimestre", "lapso"].contains(&kind))
            && (part == Part::Period || !has_work || has_siblings)
            && !own.profile.header.headings.iter().any(is_another);
        is_part.then(|| (part, Message::new("grades-part-by-name").with("name", Problem::quote(name))))
    };
    let of_file = || part(Path::new(&file).file_stem()?.to_str()?, false);
    sheet.name().and_then(|name| part(name, true)).or_else(of_file)
}
