//! The paths of a course's pages that take a parameter.

use std::fmt::Display;

use crate::http::RequestContext;

pub(crate) fn appeal(ctx: &RequestContext, number: impl Display) -> String {
    ctx.path(format!("/appeals/{number}"))
}

pub(crate) fn audit(ctx: &RequestContext, number: impl Display) -> String {
    ctx.path(format!("/audits/{number}"))
}

pub(crate) fn finding(ctx: &RequestContext, student: &str) -> String {
    ctx.path_with("/findings", "student", student)
}

pub(crate) fn change_form(ctx: &RequestContext, number: impl Display) -> String {
    ctx.path(format!("/corrections/{number}"))
}
