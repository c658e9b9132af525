//! The grades desk on the web.

use ventanilla_store::places::Desk;

use crate::demo::Door;
use crate::http::{Routes, Trouble, Visit};

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Grades)
}

pub(crate) async fn demo(_visit: &Visit) -> Result<Vec<Door>, Trouble> {
    Ok(Vec::new())
}
