//! The look back: figures over any range of dates, long waits, exceptions, and the exports.

use askama::Template;
use ventanilla_app::line::reports::exports;
use ventanilla_app::line::reports::history::DateRange;
use ventanilla_app::line::reports::report::BranchReport;
use ventanilla_app::model::Desk;

use super::chart::{self, FiguresView};
use crate::http::{HandlerResult, ListingTable, Query, RequestContext, Routes, download};
use crate::line::{READERS, paths};

/// In days, with today.
const PERIODS: [u16; 3] = [1, 7, 30];

/// Of each list on the page. The workbook has them all.
const ROWS_SHOWN: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/report", READERS, show)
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

    fn tables(&self) -> [ListingTable; 2] {
        [self.by_hour(self.ctx), self.by_clerk(self.ctx)].map(|listing| ListingTable::new(self.ctx, listing))
    }
}

async fn show(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    ctx.page(&ReportPage { ctx: &ctx, report: BranchReport::read(&ctx, &dates.in_order()).await? })
}

async fn workbook(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    download(exports::report(&ctx, &dates).await)
}

async fn arrivals(ctx: RequestContext) -> HandlerResult {
    download(exports::arrivals(&ctx).await)
}
