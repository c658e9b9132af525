//! The JSON API of the line desk.
use crate::http::Routes;

mod appointments;
mod branches;
mod counters;
mod records;
mod tickets;

pub(super) fn routes() -> Routes {
    branches::routes()
        .merge(tickets::routes())
        .merge(counters::routes())
        .merge(appointments::routes())
        .merge(records::routes())
}
