//! Searching a round's requests.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::access::Reach;
use ventanilla_app::seats::read;
use ventanilla_app::seats::request_view::STATUSES;
use ventanilla_app::seats::search::{self, FLAGS, RequestSearch, SortOrder};
use ventanilla_app::seats::setup::courses;

use super::tables::{REQUEST_ORDERS, request_headings, request_row};
use crate::http::{DataTable, HandlerResult, Query, RequestContext, Routes};
use crate::seats::ANY_OFFICER;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/requests", ANY_OFFICER, show)
}

#[derive(Template)]
#[template(path = "seats/requests/requests.html")]
struct Found<'a> {
    ctx: &'a RequestContext,
    table: DataTable<'a>,
}

/// The officer's courses, for a table's filter.
pub(super) async fn course_options(ctx: &RequestContext) -> AppResult<Vec<(String, String)>> {
    read(ctx, |round, _| Ok(courses::options(round, ctx.t("seats-all-courses"), |it| Reach::of(ctx).covers(it)))).await
}

async fn show(ctx: RequestContext, Query(wanted): Query<RequestSearch>) -> HandlerResult {
    let named = STATUSES.into_iter().chain(FLAGS).map(|status| (status, ctx.t_of("seats-status", status)));
    let statuses = [("", ctx.t("seats-any-status"))]
        .into_iter()
        .chain(named)
        .map(|(value, label)| (value.to_owned(), label.to_string()));
    let table = DataTable::new(&ctx, "seats-tab-requests", request_headings(&ctx))
        .when_empty("seats-none-yet")
        .filter("course", "seats-label-course", course_options(&ctx).await?)
        .filter("status", "seats-label-status", statuses.collect());

    let mut ids = search::matching(&ctx, &wanted, SortOrder::Service).await?;
    if let Some((column, is_descending)) = table.view.sort
        && let Some(&Some(by)) = REQUEST_ORDERS.get(column)
    {
        search::sort(&ctx, &mut ids, |id| *id, by, is_descending).await?;
    }
    let views = search::views(&ctx, ids[table.span(ids.len())].iter()).await?;
    ctx.page(&Found { ctx: &ctx, table: table.page(ids.len(), views.iter().map(|view| request_row(&ctx, view))) })
}
