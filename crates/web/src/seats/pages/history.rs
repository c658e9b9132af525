//! Everything that happened in a round, newest first, with who did it and why.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::history::HistoryEntry;

use crate::http::{HandlerResult, Query, RequestContext, Routes};
use crate::seats::{OFFICE, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/history", OFFICE, show)
}

#[derive(Deserialize)]
struct Span {
    /// The number of the newest event to show.
    until: Option<u32>,
}

#[derive(Template)]
#[template(path = "seats/history.html")]
struct History<'a> {
    ctx: &'a RequestContext,
    entries: Vec<HistoryEntry>,
    /// The number of the newest event that is older than these, or 0.
    older: i64,
}

async fn show(ctx: RequestContext, Query(span): Query<Span>) -> HandlerResult {
    let (entries, older) = ventanilla_app::seats::history::read(&ctx, span.until).await?;
    ctx.page(&History { ctx: &ctx, entries, older })
}
