//! Tables of a round, for pages and downloads alike.

use ventanilla_files::export::{Cell, Listing};

use crate::http::Visit;

/// Rows under the headings `seats-label-{column}`.
pub(super) fn titled(visit: &Visit, columns: &[&str], rows: Vec<Vec<Cell<'static>>>) -> Listing<'static> {
    let header = columns.iter().map(|column| visit.t_of("seats-label", column).to_string()).collect();
    Listing { name: visit.place().name.clone(), header, rows }
}
