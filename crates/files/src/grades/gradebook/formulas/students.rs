//! Which rows of a sheet with formulas are students, and not weights, maxima, templates or averages.

use std::collections::{BTreeSet, HashSet};

use super::final_grade::Graph;
use super::shapes::{Source, Survey};
use crate::grades::gradebook::header::Header;
use crate::grades::gradebook::outline::{Identity, Outline};
use crate::table::Row;

/// One for each group that the sheet stacks.
pub(super) fn outlines(
    survey: &Survey<'_>,
    graph: &Graph<'_, '_>,
    final_grade @ (position, _): (usize, u32),
) -> Vec<Outline> {
    let sheet = survey.book.sheet(position);
    let reached: Vec<_> = graph.reach(final_grade).into_iter().filter(|key| key.0 == position).collect();
    let columns: Vec<_> = reached.iter().map(|key| key.1).collect();
    let typed: Vec<_> = reached.iter().filter(|key| !graph.computed.contains_key(key)).map(|key| key.1).collect();
    let steps: Vec<_> = reached.iter().filter_map(|key| graph.computed.get(key)).collect();

    // A row that every formula refers to, among the marks, holds weights or maxima.
    let fixed = steps.iter().flat_map(|step| step.shape.references()).filter_map(|source| match source {
        Source::Fixed(it) if it.sheet == position && it.first.row == it.last.row => Some(it),
        _ => None,
    });
    let among_marks =
        fixed.filter(|it| columns.iter().any(|column| (it.first.column..=it.last.column).contains(column)));
    let referred: HashSet<_> = among_marks.map(|area| area.first.row).collect();
    let summaries = survey.summary_rows(position, &columns);

    let with_formulas: BTreeSet<_> =
        steps.iter().flat_map(|step| &step.rows).copied().filter(|it| !summaries.contains(it)).collect();
    let has_marks = |row: Row<'_>| typed.iter().any(|&column| !row.cell(column).is_empty());
    let has_grade = |row: Row<'_>| row.cell(final_grade.1).number().is_some_and(|grade| grade.units() != 0);
    let core: Vec<_> =
        with_formulas.iter().copied().filter(|&it| has_marks(sheet.row(it)) || has_grade(sheet.row(it))).collect();
    let (Some(&first), Some(&last)) = (core.first(), core.last()) else { return Vec::new() };

    let is_marks = |column: u32| {
        columns.contains(&column)
            && core.iter().take(50).any(|&it| sheet.row(it).cell(column).number().is_some_and(|it| it < 100_000.into()))
    };
    let is_derived = |column: u32| {
        graph
            .computed
            .get(&(position, column))
            .is_some_and(|it| it.reads.iter().any(|read| read.0 == position && is_marks(read.1)))
    };
    let identity =
        Identity::find(sheet, &core, &Header::above(sheet, first), |column| is_marks(column) || is_derived(column));

    // At either end of the table, a student's formulas may all have been typed over.
    let is_all_typed = |row: Row<'_>| {
        let numbers = columns.iter().filter(|&&column| row.cell(column).number().is_some()).count();
        row.number() + 2 >= first && numbers * 2 >= columns.len() && identity.has_usual_id(row, &core)
    };
    let is_student = |row: &Row<'_>| {
        let number = row.number();
        let is_inside = (first + 1..last).contains(&number);
        let has_figures = has_marks(*row) || has_grade(*row) || with_formulas.contains(&number);
        let has_numbers = columns.iter().any(|&column| row.cell(column).number().is_some());
        let is_parameters = (referred.contains(&number) && !is_inside) || summaries.contains(&number);
        let is_in_table = graph.rows[position].contains(&number);
        let is_named = match identity.has_id(*row) {
            true => with_formulas.contains(&number) || is_inside || is_all_typed(*row),
            false if identity.is_anonymous() => core.binary_search(&number).is_ok(),
            false => identity.has_name(*row) && (with_formulas.contains(&number) || (is_inside && has_numbers)),
        };
        // Numbered rows that wait for a student have only their number.
        let is_template = identity.only_counts(*row) && !has_marks(*row) && !has_grade(*row);
        is_in_table && has_figures && is_named && !is_parameters && !is_template && !identity.is_label(*row)
    };
    let mut students: Vec<_> = sheet.rows().filter(is_student).map(Row::number).collect();
    if let [top, others @ ..] = &students[..]
        && !identity.has_usual_id(sheet.row(*top), others)
        && holds_maxima(sheet.row(*top), others, &typed)
    {
        students.remove(0);
    }
    Outline::stacked(sheet, students, identity, Some(final_grade.1), &columns)
}

/// Whether no student passes this row in any column, and it has them all.
fn holds_maxima(row: Row<'_>, students: &[u32], columns: &[u32]) -> bool {
    let is_top = |&column: &u32| {
        let highest = students.iter().filter_map(|&it| row.sheet().row(it).cell(column).number()).max();
        highest <= row.cell(column).number()
    };
    columns.len() > 2
        && students.len() > 2
        && columns.iter().filter(|column| is_top(column)).count() * 10 >= columns.len() * 9
}
