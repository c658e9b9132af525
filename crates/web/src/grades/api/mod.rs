//! The JSON API of the grades desk.

mod appeals;
mod audits;
mod corrections;
mod courses;
mod term;

use crate::http::Routes;

pub(super) fn routes() -> Routes {
    courses::routes()
        .merge(audits::routes())
        .merge(appeals::routes())
        .merge(corrections::routes())
        .merge(term::routes())
}
