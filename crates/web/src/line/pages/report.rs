//! The look back: figures over any range of dates, long waits, exceptions, and the exports.

use askama::Template;
use ventanilla_app::line::ratings::{FEWEST_FOR_A_CLERK, Face, Faces};
use ventanilla_app::line::reports::exports;
use ventanilla_app::line::reports::history::{DateRange, Period};
use ventanilla_app::line::reports::report::{BranchReport, COUNT_COLUMNS};
use ventanilla_app::model::Desk;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::Label;

use super::chart::{self, FiguresView};
use crate::http::{
    DataTable, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow, cell, download,
};
use crate::line::{READERS, paths};

/// In days, with today.
const PERIODS: [u16; 3] = [1, 7, 30];

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/report", READERS, show)
        .get("/line/{slug}/exceptions", READERS, exceptions)
        .get("/line/{slug}/ratings", READERS, ratings)
        .get("/line/{slug}/report.xlsx", READERS, workbook)
        .get("/line/{slug}/arrivals.csv", READERS, arrivals)
}

#[derive(Template)]
#[template(path = "line/report.html")]
struct ReportPage<'a> {
    ctx: &'a RequestContext,
    report: BranchReport,
}

impl std::ops::Deref for ReportPage<'_> {
    type Target = BranchReport;

    fn deref(&self) -> &BranchReport {
        &self.report
    }
}

impl ReportPage<'_> {
    fn figures(&self) -> FiguresView<'_> {
        FiguresView::new(
            self.ctx,
            &self.profile,
            &Vec::from_iter(self.past.visits().map(|(_, visit)| *visit)),
            self.ctx.now(),
        )
    }

    fn tables(&self) -> [DataTable<'_>; 2] {
        let by_hour = DataTable::of_listing(self.ctx, "hour-", self.by_hour(self.ctx), COUNT_COLUMNS);
        [by_hour, DataTable::of_listing(self.ctx, "clerk-", self.by_clerk(self.ctx), 1)]
    }

    /// Whether the visitor has just sorted, searched or paged one of those.
    fn is_in_tables(&self) -> bool {
        self.tables().iter().any(|table| table.view.is_changed())
    }
}

async fn show(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    ctx.page(&ReportPage { ctx: &ctx, report: BranchReport::read(&ctx, &dates.in_order()).await? })
}

#[derive(Template)]
#[template(path = "line/exceptions.html")]
struct ExceptionsPage<'a> {
    ctx: &'a RequestContext,
    period: Period,
    table: DataTable<'a>,
}

/// Calls out of order, and then the waits over the limit, the longest first.
async fn exceptions(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    let report = BranchReport::read(&ctx, &dates.in_order()).await?;
    let zone = &report.profile.calendar.time_zone;
    let row = |label: Label, at: Moment, what, wait| {
        let ticket = TableCell::text(label).link(paths::record(&ctx, zone.local(at).date(), label));
        TableRow::new([ticket, what, wait, TableCell::moment(at, ctx.say(zone.date_time(at)))])
    };
    let calls = report.past.exceptions.iter().rev().map(|call| {
        let who = format!("{} · {}", ctx.t("line-counter").with("number", call.counter), report.names.of(&call.actor));
        let what =
            TableCell::status("bad", ctx.t("line-called-out-of-order")).note(who).note(report.reason(call.event));
        row(call.label, call.at, what, TableCell::blank())
    });
    let mut waits = report.long_waits();
    waits.sort_by_key(|(_, visit)| std::cmp::Reverse(visit.wait));
    let waits = waits.into_iter().map(|(_, visit)| {
        let wait = cell(visit.wait.map(|wait| Decimal::from(chart::minutes(wait))));
        row(visit.label, visit.arrived, TableCell::status("warn", ctx.t("line-waited-too-long")), wait)
    });
    let headings = [
        Heading::text("line-by-ticket"),
        Heading::text("line-what-happened"),
        Heading::number("line-by-wait"),
        Heading::text("label-date"),
    ];
    let table = DataTable::new(&ctx, "line-exceptions-title", headings)
        .when_empty("line-no-exceptions")
        .rows(calls.chain(waits));
    ctx.page(&ExceptionsPage { ctx: &ctx, period: report.period, table })
}

#[derive(Template)]
#[template(path = "line/ratings.html")]
struct RatingsPage<'a> {
    ctx: &'a RequestContext,
    period: Period,
    faces: Faces,
    /// Those that have rows, each with its title.
    tables: Vec<(String, DataTable<'a>)>,
}

async fn ratings(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    let report = BranchReport::read(&ctx, &dates.in_order()).await?;
    let listings = report.rating_listings(&ctx).into_iter().chain([report.comments(&ctx)]);
    let listings =
        listings.zip(["service-", "wait-", "clerk-", "comment-"]).filter(|(listing, _)| !listing.rows.is_empty());
    let tables = listings
        .map(|(listing, prefix)| (listing.name.clone(), DataTable::of_listing(&ctx, prefix, listing, 0)))
        .collect();
    ctx.page(&RatingsPage { ctx: &ctx, period: report.period, faces: report.faces(), tables })
}

async fn workbook(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    download(exports::report(&ctx, &dates).await)
}

async fn arrivals(ctx: RequestContext) -> HandlerResult {
    download(exports::arrivals(&ctx).await)
}
