//! Choosing among a sheet's readings. A near tie is a question, and a subtotal is never taken for a missing final grade.

use std::collections::HashSet;

use ventanilla_rules::{Decimal, budget};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;

use super::figures::FigureColumn;
use super::formulas::Key;
use super::profile::Profile;
use super::readings::{Proposal, Proposer, Reading};
use super::titles::heading::Heading;
use super::titles::vocabulary::{is_exam, is_make_up, is_plainly_final, is_sum, share_a_kind, stem};

/// A final grade draws on all the marks, and a subtotal on some. This is for the reading that reaches most.
const FOR_MARKS: f64 = 4.0;
/// No other grade is computed from it. That outweighs a title, since an exam may be called `Final`.
const FOR_BEING_LAST: f64 = 3.0;
/// For a method that gives every stored grade.
const FOR_GRADES: f64 = 2.0;
/// For no title, one such as `Promedio`, one such as `Nota final`, and one that says it is the official grade.
const FOR_TITLE: [f64; 4] = [0.0, 1.0, 2.5, 3.5];
/// Formulas show their method, where a fit only suggests one.
const FOR_FORMULAS: f64 = 0.75;
/// A formula turns it into an outcome or a letter.
const FOR_OUTCOME: f64 = 0.5;
/// A `Total` beside a `Nota` of the same marks is only their sum in points. This is less than a near tie, so that two
/// different grades are still a question.
const FOR_POINTS: f64 = -0.2;
/// Scores closer than this do not tell two readings apart.
const NEAR_TIE: f64 = 0.25;

pub(super) enum Choice<'a> {
    One(Reading<'a>),
    /// These two columns are as likely, and hold different grades.
    Question(u32, u32),
    NoFinalGrade,
}

pub(super) fn choose<'a>(proposer: &Proposer<'_, '_, 'a>) -> Choice<'a> {
    let (profile, mut readings) = (proposer.profile, proposer.readings());
    let figures = |column: u32| profile.figures_in(column);
    let is_points = |reading: &Reading<'_>| profile.heading(reading.column()).is_some_and(|it| is_sum(&it.name));
    let is_read = |reading: &Reading<'_>, all: &[Reading<'_>]| {
        all.iter().any(|other| other.uses.contains(&(profile.position, reading.column())))
    };

    // `Redondeada` after `Nota final` is the grade that was reported.
    let adjusts = |later: &Reading<'_>, grade: &Reading<'_>| {
        !matches!(later.proposal, Proposal::Unknown)
            && figures(later.column()).zip(figures(grade.column())).is_some_and(|(own, other)| own.restates(other))
    };
    // Beside a column that says it is the final grade, even an empty one, nothing less surely titled is.
    let outranks = |one: &Reading<'_>, other: &Reading<'_>, all: &[Reading<'_>]| {
        let is_filled =
            figures(one.column()).map_or(one.column() > other.column() && other.title < 2, |it| !it.is_sparse());
        let is_plain = profile.heading(one.column()).is_some_and(is_plainly_final);
        // An untitled figure that mixes it with another mark, such as a scholarship's index, is no curve of it.
        let is_index = || {
            budget::spend(all.len());
            let mut parts = all.iter().filter(|it| other.uses.contains(&(profile.position, it.column())));
            other.title == 0
                && other.marks >= one.marks + 1.0
                && other.uses.contains(&(profile.position, one.column()))
                && parts.all(|it| it.title < one.title || it.column() == one.column())
        };
        let mixes = || {
            other.uses.difference(&one.uses).any(|key| {
                key.1 != one.column() && figures(key.1).is_some_and(|it| is_full_mark(it, figures(one.column())))
            })
        };
        one.title > other.title
            && is_plain
            && is_filled
            && !adjusts(other, one)
            && (!is_read(one, all) || is_index() && mixes())
    };
    // A typed total gives way to a column further right that was worked out from it, even if it cannot be told how.
    // So does a titled grade to one as well titled that repeats it for most, as after a make-up.
    let carries_on = |later: &Reading<'_>, total: &Reading<'_>| {
        let is_typed = |it: &Reading<'_>| !matches!(it.proposal, Proposal::Formulas(_));
        let is_told =
            || later.title > 0 || !matches!(later.proposal, Proposal::Unknown) || has_letters(profile, later.column());
        let follows = |(one, other): (&FigureColumn, &FigureColumn)| match total.title {
            1 if later.title > 0 && !is_points(later) && one.amends(other) => true,
            0 | 1 => one.follows(other) && is_told() && (!is_points(later) || is_points(total) || total.title == 0),
            title => later.title >= title && one.amends(other) || adjusts(later, total),
        };
        is_typed(later)
            && is_typed(total)
            && later.column() > total.column()
            && figures(later.column()).zip(figures(total.column())).is_some_and(follows)
    };
    let is_outranked = |it| readings.iter().any(|one| outranks(one, it, &readings) || carries_on(one, it));
    let outranked: Vec<_> = readings.iter().map(is_outranked).collect();
    let most = readings.iter().map(|reading| reading.marks).fold(f64::MIN_POSITIVE, f64::max);
    let score = |reading: &Reading<'_>| {
        let key = (profile.position, reading.column());
        let is_outcome = |column: u32| readings.iter().all(|other| other.column() != column);
        let has_outcome =
            proposer.graph.in_sheet(key.0).any(|(reader, it)| it.reads.contains(&key) && is_outcome(reader.1));
        let is_formulas = matches!(reading.proposal, Proposal::Formulas(_));
        let is_last = !is_read(reading, &readings) && (is_formulas || profile.is_filled(key.1));
        let traits = [
            (is_last, FOR_BEING_LAST),
            (is_formulas, FOR_FORMULAS),
            (has_outcome, FOR_OUTCOME),
            (reading.title == 1 && is_points(reading), FOR_POINTS),
        ];
        let for_traits: f64 = traits.iter().filter(|(has, _)| *has).map(|(_, points)| points).sum();
        FOR_MARKS * reading.marks / most
            + FOR_GRADES * reading.reproduced
            + FOR_TITLE[usize::from(reading.title)]
            + for_traits
    };
    // Of two tables side by side, the first is read. A warning names the other.
    let second_table = profile.header.second_table();
    let is_final = |at: &usize| {
        !outranked[*at]
            && second_table.is_none_or(|start| readings[*at].column() < start)
            && (readings[*at].title > 1 || second_table.is_some() || is_whole(proposer, &readings[*at], &readings))
    };
    let mut scored: Vec<_> =
        (0..readings.len()).filter(is_final).map(|at| (score(&readings[at]), readings[at].column(), at)).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0).then(other.1.cmp(&one.1)));
    let Some(&(best, column, at)) = scored.first() else { return Choice::NoFinalGrade };

    let is_rival = |&&(score, other, position): &&(f64, u32, usize)| {
        let (one, rival) = (&readings[at].uses, &readings[position].uses);
        let is_one_chain = one.contains(&(profile.position, other)) || rival.contains(&(profile.position, column));
        best - score < NEAR_TIE
            && !is_one_chain
            && figures(column)
                .zip(figures(other))
                .is_some_and(|(one, other)| one.figures != other.figures && !one.rescales(other))
    };
    match scored[1..].iter().find(is_rival) {
        Some(&(_, rival, _)) => Choice::Question(column, rival),
        None => Choice::One(readings.swap_remove(at)),
    }
}

/// A warning, with its row, for each of the few students who have another grade in a later column: after a vaguely
/// titled grade, as they do after a second exam, or in one that rounds the grade for the rest.
pub(super) fn later_grades(proposer: &Proposer<'_, '_, '_>, reading: &Reading<'_>) -> Vec<(u32, Problem)> {
    let (profile, grade) = (proposer.profile, reading.column());
    let reads =
        |it: &Heading| proposer.graph.computed.get(&(profile.position, it.column)).map_or(&[][..], |it| &it.reads);
    let as_copy = |it: &Heading| {
        let (own, grades) = profile.figures_in(it.column).zip(profile.figures_in(grade))?;
        let is_typed_copy = reads(it).is_empty() && !is_make_up(&it.name) && !own.is_sparse() && own.copies(grades);
        (is_typed_copy && !reading.uses.contains(&(profile.position, it.column))).then(|| own.step().max(grades.step()))
    };
    let is_later = |it: &Heading| {
        let is_mixed = it.name.is_empty() && reads(it).len() > 1 && reads(it).contains(&(profile.position, grade));
        reading.title < 2 && (is_plainly_final(it) || is_mixed)
    };
    let with_leeway = |it| Some((it, as_copy(it).map(|step| step * 0.55).or(is_later(it).then_some(0.0))?));
    let warnings = |(heading, leeway): (&Heading, f64)| {
        let cells = profile.students.iter().map(|&row| (row, profile.sheet.row(row).cell(heading.column)));
        let others = cells.filter(|(row, cell)| {
            let audited = profile.sheet.row(*row).cell(grade).amount().map_or(0.0, Decimal::to_f64);
            cell.amount().is_some_and(|it| it.units() != 0 && (it.to_f64() - audited).abs() > leeway)
        });
        let cause = Message::new("grades-later-grade").with("column", profile.title(heading.column));
        let cause = cause.with("audited", profile.title(grade));
        let warnings = Vec::from_iter(others.map(|(row, cell)| (row, cell.problem(cause.clone()))));
        if warnings.len() * 2 < profile.students.len() { warnings } else { Vec::new() }
    };
    profile.header.headings.iter().filter(|it| it.column > grade).filter_map(with_leeway).flat_map(warnings).collect()
}

/// Whether a column is filled in, and about as large as the grades, unlike a bonus.
fn is_full_mark(column: &FigureColumn, grades: Option<&FigureColumn>) -> bool {
    let highest = |it: &FigureColumn| it.numbers.iter().max().map_or(0.0, |mark| mark.to_f64());
    !column.is_sparse() && grades.is_some_and(|grades| highest(column) * 2.0 > highest(grades))
}

/// As `Total tareas` is, over `Tarea 1` to `Tarea 9`, and `Def. diag.` over `Diagnóstico` and `Repetición diag.`.
fn is_named_for_its_marks(profile: &Profile<'_>, reading: &Reading<'_>) -> bool {
    let title = |column: u32| profile.heading(column).map_or("", |it| &it.name);
    let is_of_kind = |key: &Key| key.0 == profile.position && share_a_kind(title(reading.column()), title(key.1));
    reading.uses.iter().all(is_of_kind)
}

/// Whether an exam that most students sat comes after the grade, and does not count in it.
fn has_exam_after(profile: &Profile<'_>, reading: &Reading<'_>) -> bool {
    let is_unused = |column: u32| column > reading.column() && !reading.uses.contains(&(profile.position, column));
    profile.figures.iter().any(|it| is_unused(it.heading.column) && !it.is_sparse() && is_exam(&it.heading.name))
}

/// Whether the words beside a column follow its figures in bands, as letters or outcomes do.
fn has_letters(profile: &Profile<'_>, column: u32) -> bool {
    let are_bands = |beside: u32| {
        let rows = profile.sample().into_iter().map(|row| profile.sheet.row(row));
        let pairs = rows.filter_map(|row| Some((row.cell(column).number()?, row.cell(beside).text())));
        let mut pairs: Vec<_> = pairs.filter(|(_, word)| word.starts_with(char::is_alphabetic)).collect();
        pairs.sort_unstable();
        let (bands, words) =
            (pairs.chunk_by(|one, next| one.1 == next.1), HashSet::<&str>::from_iter(pairs.iter().map(|it| it.1)));
        let by_hand = if words.len() > 2 { pairs.len() / 6 } else { 0 };
        words.len() > 1 && words.len() * 2 < pairs.len() && bands.count() <= words.len() + by_hand
    };
    are_bands(column + 1) || are_bands(column - 1)
}

/// Whether a column with a vague title, or none, stands for the whole course.
fn is_whole(proposer: &Proposer<'_, '_, '_>, reading: &Reading<'_>, all: &[Reading<'_>]) -> bool {
    let (unused, to_its_right) = proposer.unused(reading, all);
    // A curve or a rounding of a titled grade is as good as titled.
    let is_titled = |it: &Reading<'_>| {
        it.title > 0
            && (it.column() == reading.column() || reading.uses.contains(&(proposer.profile.position, it.column())))
    };
    // Periods have about as many marks each, and none in common.
    let is_sibling = |it: &Reading<'_>| {
        it.marks * 2.0 > reading.marks
            && it.uses.is_disjoint(&reading.uses)
            && !reading.uses.contains(&(proposer.profile.position, it.column()))
    };
    let is_lettered = |it: &Reading<'_>| has_letters(proposer.profile, it.column());
    let has_rival = || all.iter().any(|it| is_sibling(it) && (it.title > 0 || is_lettered(it)));
    let are_numbered = || reading.uses.iter().all(|key| stem(&proposer.profile.title(key.1)).is_some());
    match reading.proposal {
        Proposal::Unknown => reading.title > 0 && (to_its_right < 1.0 || to_its_right == unused),
        _ if reading.marks < 1.0 || has_exam_after(proposer.profile, reading) => false,
        // A course may have nothing but `Parcial 1` to `Parcial 3`, although not just one test and its retake.
        _ if is_named_for_its_marks(proposer.profile, reading) && (unused >= 1.0 || !are_numbered()) => false,
        _ if reading.marks > 1.0 && is_lettered(reading) && !has_rival() => true,
        _ if all.iter().any(is_sibling) => reading.marks > unused * 1.5,
        _ => {
            reading.marks > unused || (all.iter().any(is_titled) && to_its_right < reading.marks && reading.marks > 1.0)
        }
    }
}
