//! The JSON API of a place's team, access codes and screens.

mod codes;
mod screens;
mod team;

use crate::http::Routes;

pub(super) fn routes() -> Routes {
    team::routes().merge(codes::routes()).merge(screens::routes())
}
