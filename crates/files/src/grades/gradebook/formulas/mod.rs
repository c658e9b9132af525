//! The method that a workbook's formulas state, and how each student's row keeps to it.
//!
//! `shapes` frees each formula of its row, `final_grade` picks the column at the end of the chain, `students` finds the
//! rows, `chain` follows the grade down to typed marks, and `method` compares every student with what most do.

mod chain;
mod final_grade;
mod links;
mod method;
mod outcomes;
mod remarks;
mod shapes;
mod students;
mod tables;
mod workbook;

use std::sync::Arc;

use self::chain::{Chain, Refusal};
use self::final_grade::Graph;
pub(super) use self::links::Link;
use self::links::Links;
pub(super) use self::method::SheetMethod;
use self::shapes::Survey;
use self::workbook::Workbook;
pub(super) use self::workbook::value_of;
use super::outline::Outline;
use crate::Problem;
use crate::table::{Sheet, Table};
use crate::words::Message;

/// A table of students whose final grade is a formula.
pub(super) struct Structure<'a> {
    /// With its students as rows.
    pub(super) sheet: &'a Sheet,
    pub(super) outline: Outline,
    /// A problem if the formulas go round in a circle, or are past the limits.
    pub(super) method: Result<Arc<SheetMethod>, Problem>,
}

/// For each of a workbook's sheets, its tables of students. A sheet has several if it stacks its groups.
pub(super) fn read(table: &Table, is_wanted: impl Fn(&Sheet) -> bool) -> Vec<Vec<Structure<'_>>> {
    if !table.sheets().iter().any(Sheet::has_formulas) {
        return table.sheets().iter().map(|_| Vec::new()).collect();
    }
    let survey = Survey::new(Workbook { table, turned: None });
    let graph = Graph::new(&survey);
    let read = |(position, sheet): (usize, &Sheet)| {
        if !sheet.has_formulas() || !is_wanted(sheet) {
            return Vec::new();
        }
        let upright = in_sheet(&survey, &graph, position);
        // With the students side by side, the only formulas along a row are the class's averages.
        let along_rows =
            graph.computed.iter().filter(|(key, _)| key.0 == position).map(|(_, it)| it.rows.len()).sum::<usize>();
        if along_rows * 2 >= sheet.formula_cells().count()
            || sheet.transposed().is_none()
            || sheet.size().0 > MAX_TURNED_ROWS
        {
            return upright;
        }
        let survey = Survey::new(Workbook { table, turned: Some(position) });
        let turned = in_sheet(&survey, &Graph::new(&survey), position);
        if weight(&turned) > weight(&upright) { turned } else { upright }
    };
    table.sheets().iter().enumerate().map(read).collect()
}

/// Rows become columns, of which a gradebook has at most this many.
const MAX_TURNED_ROWS: u32 = super::header::MAX_COLUMNS;

/// How convincing a reading is: first by whether titles and cells say that its rows are people, then by how much it explains.
fn weight(structures: &[Structure<'_>]) -> Option<(bool, u8, usize)> {
    let weight = |it: &Structure<'_>| {
        let steps = it.method.as_ref().map_or(0, |method| method.steps().len());
        (it.outline.header.names_people(), it.outline.identity.sureness, steps * it.outline.students.len())
    };
    structures.iter().map(weight).max()
}

fn in_sheet<'a>(survey: &Survey<'a>, graph: &Graph<'_, 'a>, position: usize) -> Vec<Structure<'a>> {
    let Some(final_grade) = graph.final_grade(position) else { return Vec::new() };
    let structure = |outline: Outline| {
        let mut chain = Chain::new(survey, Links::new(survey, position, &outline));
        let method = match chain.follow(final_grade) {
            Ok(()) => Ok(Arc::new(SheetMethod::new(chain, graph, &outline))),
            Err(refusal) => {
                let (place, cause) = match refusal {
                    Refusal::Cycle(place) => (place, "grades-formula-cycle"),
                    Refusal::TooLong(place) => (place, "grades-formula-too-long"),
                };
                Err(survey.book.cell(chain.links.spot(place, 0)).problem(Message::new(cause)))
            }
        };
        Structure { sheet: survey.book.sheet(position), outline, method }
    };
    students::outlines(survey, graph, (position, final_grade)).into_iter().map(structure).collect()
}
