//! The JSON API of the seats desk.
use crate::http::Routes;

mod allocation;
mod requests;
mod rounds;

pub(super) fn routes() -> Routes {
    rounds::routes().merge(requests::routes()).merge(allocation::routes())
}
