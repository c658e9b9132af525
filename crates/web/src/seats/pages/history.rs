//! Everything that happened in a round, newest first, with who did it and why.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::history::HistoryEntry;

use crate::http::{DataTable, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow};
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
    table: DataTable<'a>,
    /// The number of the newest event that is older than these, or 0.
    older: i64,
}

async fn show(ctx: RequestContext, Query(span): Query<Span>) -> HandlerResult {
    let (entries, older) = ventanilla_app::seats::history::read(&ctx, span.until).await?;
    let row = |HistoryEntry { at, when, who, request, what, is_exception, remark }| {
        let what = if is_exception { TableCell::status("bad", ctx.say(what)) } else { TableCell::text(ctx.say(what)) };
        let request = request.map_or_else(TableCell::blank, |id| TableCell::text(id).link(paths::request(&ctx, id)));
        TableRow::new([
            what.note(remark.unwrap_or_default()),
            request,
            TableCell::text(who),
            TableCell::moment(at, ctx.say(when)),
        ])
    };
    let headings =
        ["seats-label-what", "seats-label-request", "seats-label-who", "seats-label-when"].map(Heading::text);
    let table = DataTable::new(&ctx, "seats-tab-history", headings).when_empty("seats-history-none");
    ctx.page(&History { ctx: &ctx, table: table.rows(entries.into_iter().map(row)), older })
}
