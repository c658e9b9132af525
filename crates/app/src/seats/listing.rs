//! Tables of a round, for pages and downloads alike.

use ventanilla_files::export::{Cell, Listing};
use ventanilla_rules::seats::round::Course;

use crate::Context;

/// Rows under the headings `seats-label-{column}`.
pub fn titled(ctx: &Context, columns: &[&str], rows: Vec<Vec<Cell<'static>>>) -> Listing<'static> {
    let title = |column: &&str| match *column {
        "pappi" => super::profile::average_name(ctx),
        column => ctx.t_of("seats-label", column).to_string(),
    };
    let header = columns.iter().map(title).collect();
    Listing { name: ctx.place().name.clone(), header, rows }
}

/// `2016699 · Cálculo`
pub fn label(course: &Course) -> String {
    if course.title.is_empty() { course.code.clone() } else { format!("{} · {}", course.code, course.title) }
}
