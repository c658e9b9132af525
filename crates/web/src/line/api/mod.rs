//! The JSON API of the line desk.
use crate::http::Routes;

mod branches;
mod counters;
mod tickets;

pub(super) fn routes() -> Routes {
    branches::routes().merge(tickets::routes()).merge(counters::routes())
}
