//! All of a person's branches on one page, now and over a range of dates.

use std::convert::Infallible;
use std::time::Duration;

use askama::Template;
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use futures_util::{StreamExt, stream};
use jiff::ToSpan;
use ventanilla_app::line::head_office::{BranchOverview, Condition, branches_of};
use ventanilla_app::line::plans::NextWeek;
use ventanilla_app::line::reports::branches::{BranchesReport, month_name};
use ventanilla_app::line::reports::history::{DateRange, Period};
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::{AppResult, Context};
use ventanilla_files::line::percent;
use ventanilla_rules::Decimal;
use ventanilla_sheets::words::Message;

use crate::http::{
    DataTable, Form, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow, cell, download,
    place_path,
};
use crate::line::view::html;
use crate::line::{MANAGER, READERS};

const ROLES: &[Role] = &[Role::Manager, Role::Observer];

/// A stream draws the page once, and ends after these many heartbeats. The browser then opens another, whose access is
/// checked again.
const HEARTBEATS: usize = 6;
const HEARTBEAT: Duration = Duration::from_secs(5);

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/branches", READERS, show)
        .get("/branches/live", READERS, live)
        .get("/branches/report", READERS, report)
        .post("/branches/report", MANAGER, issue_month)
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
        branches.sort_by_key(|(_, overview)| overview.rank());
        Ok(Self { ctx, branches })
    }

    fn table(&self) -> DataTable<'_> {
        let ctx = self.ctx;
        let row = |(branch, overview): &(Context, BranchOverview)| {
            let name = TableCell::text(&branch.place().name).link(place_path(branch.place()) + "/office");
            let (condition, week) = (overview.condition(), ctx.say(overview.next_week.describe()));
            let tone = match condition {
                Condition::Deserted | Condition::OverLimit => "bad",
                Condition::Understaffed | Condition::WillPass => "warn",
                Condition::Fine => "good",
                Condition::Closed | Condition::Unused => "plain",
            };
            let week = match overview.next_week {
                NextWeek::Short(..) => TableCell::status("warn", week),
                NextWeek::Spare(_) => TableCell::status("good", week),
                NextWeek::Enough | NextWeek::Unknown => TableCell::text(week),
            };
            let (longest, minutes) =
                (cell(Decimal::from(overview.longest_wait)), format!("{} min", overview.longest_wait));
            let is_over = overview.longest_wait > i64::from(overview.limit);
            let kept = percent(overview.today.kept, overview.today.promises);
            TableRow::new([
                name,
                TableCell::status(tone, ctx.t_of("line-condition", condition.code()))
                    .note(overview.advice().map(|advice| ctx.say(advice)).unwrap_or_default()),
                cell(overview.waiting),
                if is_over { longest.shown_as("").badge("warn", minutes) } else { longest.shown_as(minutes) },
                cell(overview.counters_open).shown_as(format!("{} / {}", overview.counters_open, overview.counters)),
                cell(kept).shown_as(kept.map(|kept| format!("{}\u{A0}%", ctx.words.decimal(kept))).unwrap_or_default()),
                week.link(place_path(branch.place()) + "/plan"),
            ])
        };
        let table = DataTable::new(
            ctx,
            "line-all-branches",
            [
                Heading::text("line-by-branch"),
                Heading::text("label-status"),
                Heading::number("line-service-column-waiting").summed(),
                Heading::number("line-figure-longest"),
                Heading::number("line-counters-open").summed(),
                Heading::number("line-figure-kept").minor(),
                Heading::text("line-next-week"),
            ],
        );
        table.rows(self.branches.iter().map(row))
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&Branches::read(&ctx).await?)
}

async fn live(ctx: RequestContext) -> HandlerResult {
    let drawn = Event::default().data(html(&Branches::read(&ctx).await?.as_live())? + " ");
    let heartbeats = stream::repeat(ctx.clone()).take(HEARTBEATS).then(|ctx| async move {
        tokio::time::sleep(HEARTBEAT).await;
        crate::http::live::heartbeat(&ctx)
    });
    let events = stream::iter([drawn]).chain(heartbeats).map(Ok::<_, Infallible>);
    Ok(([("x-accel-buffering", "no")], Sse::new(events.take_until(ctx.server.closing.child_token().cancelled_owned())))
        .into_response())
}

/// The report's columns for who came, the mean wait, and the shares within the limit.
const MAIN_FIGURES: [usize; 4] = [1, 4, 5, 8];

#[derive(Template)]
#[template(path = "line/head_office/branches_report.html")]
struct Report<'a> {
    ctx: &'a RequestContext,
    period: Period,
    table: DataTable<'a>,
    /// The main figures of all branches together, with their titles.
    totals: Vec<(String, String)>,
    outages: Vec<Message>,
    ratings: Option<DataTable<'a>>,
}

impl Report<'_> {
    /// The last twelve, with the one that has just ended first and the present one last.
    fn months(&self) -> Vec<(String, String)> {
        let this = self.ctx.institution.time_zone.local(self.ctx.now()).date().first_of_month();
        let months = this.series((-1_i64).month()).skip(1).take(11).chain([this]);
        months.map(|first| (first.strftime("%Y-%m").to_string(), self.ctx.say(month_name(first)))).collect()
    }
}

async fn report(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    let report = BranchesReport::read(&ctx, &dates.in_order()).await?;
    let mut listing = report.listing(&ctx);
    let last = listing.header.iter().cloned().zip(listing.rows.pop().unwrap_or_default());
    let last = (0..).zip(last).filter(|(column, _)| MAIN_FIGURES.contains(column)).map(|(_, total)| total);
    let totals =
        last.map(|(title, cell)| (title, cell.show(ctx.words).into_owned())).filter(|(_, it)| !it.is_empty()).collect();
    ctx.page(&Report {
        ctx: &ctx,
        period: report.period,
        table: DataTable::of_listing(&ctx, "", listing, 3).on_a_phone(&MAIN_FIGURES),
        totals,
        outages: report.outages(),
        ratings: report.ratings(&ctx).map(|it| DataTable::of_listing(&ctx, "rating-", it, 0)),
    })
}

async fn issue_month(ctx: RequestContext, form: Form) -> HandlerResult {
    let record = ventanilla_app::line::reports::branches::issue_month(&ctx, form.value("month")).await?;
    ctx.redirect(&format!("/records/{}", record.code()))
}

async fn workbook(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    download(ventanilla_app::line::reports::exports::by_branch(&ctx, &dates).await)
}
