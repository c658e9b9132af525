//! The paths of a round's pages that take a parameter.

use std::fmt::Display;

use ventanilla_app::seats::request_view::RequestView;

use crate::http::RequestContext;

/// A path that keeps the course being served, if there is one.
pub(crate) fn with_course(ctx: &RequestContext, page: &str, course: &str) -> String {
    ctx.path_with(page, "course", course)
}

/// A request's private page.
pub(crate) fn receipt(ctx: &RequestContext, request: &RequestView) -> String {
    ctx.path(request.receipt(ctx))
}

pub(crate) fn request(ctx: &RequestContext, id: impl Display) -> String {
    ctx.path(format!("/requests/{id}"))
}

pub(crate) fn course(ctx: &RequestContext, id: impl Display) -> String {
    ctx.path(format!("/courses/{id}"))
}
