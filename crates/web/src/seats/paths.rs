//! The paths of a round's pages that take a parameter.

use std::fmt::Display;

use ventanilla_app::seats::documents::DocumentState;
use ventanilla_rules::seats::round::Status;

use crate::http::RequestContext;

/// A path that keeps the course being served, if there is one.
pub(crate) fn with_course(ctx: &RequestContext, page: &str, course: &str) -> String {
    ctx.path_with(page, "course", course)
}

/// A request's page, for its student while they are signed in.
pub(crate) fn own_request(ctx: &RequestContext, id: impl Display) -> String {
    ctx.path(format!("/mine/{id}"))
}

pub(crate) fn request(ctx: &RequestContext, id: impl Display) -> String {
    ctx.path(format!("/requests/{id}"))
}

pub(crate) fn course(ctx: &RequestContext, id: impl Display) -> String {
    ctx.path(format!("/courses/{id}"))
}

pub(crate) fn group(ctx: &RequestContext, id: impl Display) -> String {
    ctx.path(format!("/groups/{id}"))
}

/// A value in pieces, each with whether it is an http or https address. A form lists several with commas between them.
pub(crate) fn with_links(value: &str) -> Vec<(&str, bool)> {
    let pieces = value.split_inclusive(char::is_whitespace).flat_map(|word| {
        let (text, after) = word.split_at(word.trim_end().trim_end_matches([',', ';']).len());
        let is_link =
            ["http://", "https://"].iter().any(|scheme| text.strip_prefix(scheme).is_some_and(|rest| !rest.is_empty()));
        [(text, is_link), (after, false)]
    });
    pieces.filter(|(text, _)| !text.is_empty()).collect()
}

/// The class that colours a status.
pub(crate) fn tone(status: Status) -> &'static str {
    match status {
        Status::Pending | Status::Open { .. } => "",
        Status::Granted { .. } | Status::Offered { .. } => "good",
        Status::Held | Status::Ineligible | Status::Unseated => "warn",
        Status::Denied | Status::Cancelled => "bad",
        Status::Repeated | Status::Withdrawn | Status::Lapsed | Status::Unfiled => "plain",
    }
}

pub(crate) fn document_tone(state: DocumentState) -> &'static str {
    match state {
        DocumentState::Sent => "plain",
        DocumentState::Accepted => "good",
        DocumentState::Rejected => "bad",
    }
}
