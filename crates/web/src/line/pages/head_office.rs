//! All of a person's branches on one page, now and over a range of dates.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::time::Duration;

use askama::Template;
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use futures_util::{StreamExt, stream};
use ventanilla_app::line::head_office::{BranchOverview, branches_of};
use ventanilla_app::line::reports::history::{DateRange, Period};
use ventanilla_app::line::reports::report::{COUNT_COLUMNS, by_branch};
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::{AppResult, Context};
use ventanilla_files::export::Cell;
use ventanilla_files::line::percent;
use ventanilla_rules::Decimal;
use ventanilla_sheets::words::Message;

use crate::http::{
    DataTable, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow, cell, download, place_path,
};
use crate::line::READERS;
use crate::line::view::html;

const ROLES: &[Role] = &[Role::Manager, Role::Observer];

/// A stream draws the page once, and ends after these many heartbeats. The browser then opens another, whose access is
/// checked again.
const HEARTBEATS: u32 = 6;
const HEARTBEAT: Duration = Duration::from_secs(5);

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/branches", READERS, show)
        .get("/branches/live", READERS, live)
        .get("/branches/report", READERS, report)
        .get("/branches/report.xlsx", READERS, workbook)
}

#[derive(Template)]
#[template(path = "line/head_office/branches.html", blocks = ["live"])]
struct Branches<'a> {
    ctx: &'a RequestContext,
    /// The worst first.
    branches: Vec<(Context, BranchOverview)>,
}

impl<'a> Branches<'a> {
    async fn read(ctx: &'a RequestContext) -> AppResult<Self> {
        let mut branches = Vec::new();
        for branch in branches_of(ctx, ROLES).await? {
            let overview = BranchOverview::of(&branch).await?;
            branches.push((branch, overview));
        }
        branches.sort_by_key(|(_, overview)| Reverse(overview.trouble()));
        Ok(Self { ctx, branches })
    }

    fn table(&self) -> DataTable<'_> {
        let ctx = self.ctx;
        let row = |(branch, overview): &(Context, BranchOverview)| {
            let name = TableCell::text(&branch.place().name).link(place_path(branch.place()) + "/office");
            let name = name.badge_if(!overview.is_open, "plain", ctx.t("line-closed"));
            let (longest, minutes) =
                (cell(Decimal::from(overview.longest_wait)), format!("{} min", overview.longest_wait));
            let is_over = overview.longest_wait > i64::from(overview.limit);
            let kept = percent(overview.today.kept, overview.today.promises);
            TableRow::new([
                name.note(self.advice(overview).map(|advice| ctx.say(advice)).unwrap_or_default()),
                cell(overview.waiting),
                if is_over { longest.shown_as("").badge("warn", minutes) } else { longest.shown_as(minutes) },
                cell(overview.counters_open).shown_as(format!("{} / {}", overview.counters_open, overview.counters)),
                cell(kept).shown_as(kept.map(|kept| format!("{}\u{A0}%", ctx.words.decimal(kept))).unwrap_or_default()),
            ])
        };
        let table = DataTable::new(
            ctx,
            "line-all-branches",
            [
                Heading::text("line-by-branch"),
                Heading::number("line-service-column-waiting").summed(),
                Heading::number("line-figure-longest"),
                Heading::number("line-counters-open").summed(),
                Heading::number("line-figure-kept").minor(),
            ],
        );
        table.rows(self.branches.iter().map(row))
    }

    /// What to do about a wait that will pass the limit.
    fn advice(&self, overview: &BranchOverview) -> Option<Message> {
        let (at, clock) = (overview.outlook.passes_at?, |moment| overview.profile.calendar.time_zone.clock(moment));
        let is_now = at <= overview.now.plus_seconds(60);
        let remedy = match overview.outlook.with_one_more {
            None if !is_now => {
                return Some(Message::new("line-open-one-by").with("time", clock(at)).with("limit", overview.limit));
            }
            None => Message::new("line-one-more-prevents"),
            Some(later) if later > at.plus_seconds(600) => {
                Message::new("line-one-more-delays").with("time", clock(later))
            }
            Some(_) => Message::new("line-one-more-is-not-enough"),
        };
        let advice = Message::new(if is_now { "line-passes-now" } else { "line-will-pass" });
        Some(advice.with("limit", overview.limit).with("time", clock(at)).with("more", remedy))
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&Branches::read(&ctx).await?)
}

async fn live(ctx: RequestContext) -> HandlerResult {
    let drawn = Event::default().data(html(&Branches::read(&ctx).await?.as_live())? + " ");
    let heartbeats = stream::iter(0..HEARTBEATS).then(|_| async {
        tokio::time::sleep(HEARTBEAT).await;
        Event::default().event("heartbeat").data("1")
    });
    let events = stream::iter([drawn]).chain(heartbeats).map(Ok::<_, Infallible>);
    Ok(([("x-accel-buffering", "no")], Sse::new(events.take_until(ctx.server.closing.child_token().cancelled_owned())))
        .into_response())
}

#[derive(Template)]
#[template(path = "line/head_office/branches_report.html")]
struct Report<'a> {
    ctx: &'a RequestContext,
    period: Period,
    table: DataTable<'a>,
}

async fn report(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    let (period, mut listing) = by_branch(&ctx, &dates.in_order()).await?;
    // The column before the last counts the waits over the limit.
    listing.rows.sort_by_key(|row| Reverse(if let [.., Cell::Number(over), _] = row[..] { Some(over) } else { None }));
    ctx.page(&Report { ctx: &ctx, period, table: DataTable::of_listing(&ctx, "", listing, COUNT_COLUMNS) })
}

async fn workbook(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    download(ventanilla_app::line::reports::exports::by_branch(&ctx, &dates).await)
}
