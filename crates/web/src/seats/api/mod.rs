//! The JSON API of the seats desk.
use crate::http::Routes;

mod allocation;
mod council;
mod documents;
mod files;
mod requests;
mod rounds;
mod stages;

pub(super) fn routes() -> Routes {
    rounds::routes()
        .merge(requests::routes())
        .merge(allocation::routes())
        .merge(council::routes())
        .merge(documents::routes())
        .merge(files::routes())
        .merge(stages::routes())
}
