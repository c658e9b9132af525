//! The look back: figures over any range of dates, long waits, exceptions, and the exports.

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use axum::response::IntoResponse;
use jiff::civil::Date;
use ventanilla_app::line::history::{self, Exception, Past, Period, REASON};
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::export::{Cell, Listing};
use ventanilla_files::line::{HistoryCsv, percent, tenths_of_minutes};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Outcome, Summary, Visit};
use ventanilla_store::places::Desk;
use ventanilla_store::{AccountId, Actor, accounts, details};

use super::chart::{self, Figures, is_over_limit};
use crate::http::{Download, HandlerResult, Query, RequestContext, Routes};
use crate::line::view::Dates;
use crate::line::{READERS, paths};

/// In days, with today.
const PERIODS: [u16; 3] = [1, 7, 30];
/// Of each list on the page. The workbook has them all.
const ROWS_SHOWN: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/report", READERS, show)
        .get("/line/{slug}/report.xlsx", READERS, workbook)
        .get("/line/{slug}/arrivals.csv", READERS, export)
}

/// Totals for each of several groups, as a page's table and as a sheet.
pub(super) fn totals(
    ctx: &RequestContext,
    title: &str,
    groups: impl IntoIterator<Item = (String, Summary)>,
) -> Listing<'static> {
    let figure = |name: &str| ctx.t_of("line-figure", name).to_string();
    let mut header = vec![ctx.t_of("line-by", title).to_string(), figure("came")];
    header.extend(Outcome::ALL.map(|outcome| figure(outcome.code())));
    header.extend([
        figure("mean") + " (min)",
        figure("longest") + " (min)",
        figure("over-limits"),
        figure("kept") + " (%)",
    ]);
    let row = |(name, summary): (String, Summary)| {
        let mut row: Vec<Cell<'static>> = vec![name.into(), summary.came.into()];
        row.extend(Outcome::ALL.map(|outcome| summary.count(outcome).into()));
        row.extend([summary.mean_wait(), summary.wait_percentile(100)].map(|wait| wait.map(tenths_of_minutes).into()));
        row.extend([summary.over_limit.into(), percent(summary.kept, summary.promises).into()]);
        row
    };
    Listing { name: header[0].clone(), header, rows: groups.into_iter().map(row).collect() }
}

#[derive(Template)]
#[template(path = "line/listing.html")]
pub(super) struct ListingTable<'a> {
    pub(super) ctx: &'a RequestContext,
    pub(super) listing: Listing<'a>,
}

impl askama::filters::HtmlSafe for ListingTable<'_> {}

impl ListingTable<'_> {
    fn text(&self, cell: &Cell<'_>) -> String {
        match cell {
            Cell::Text(text) => text.to_string(),
            Cell::Number(number) => self.ctx.words.decimal(*number).to_string(),
            _ => "–".to_owned(),
        }
    }
}

#[derive(Template)]
#[template(path = "line/report.html")]
struct Report<'a> {
    ctx: &'a RequestContext,
    profile: BranchProfile,
    period: Period,
    past: Past,
    reasons: HashMap<i64, String>,
    names: HashMap<AccountId, String>,
}

impl<'a> Report<'a> {
    async fn read(ctx: &'a RequestContext, dates: &Dates) -> AppResult<Self> {
        let (profile, store) = (BranchProfile::of(ctx)?, &ctx.app.store);
        let period = dates.period(ctx, &profile.calendar.time_zone, PERIODS[1])?;
        let past = history::read(ctx, Some(period), None).await?;
        let events = past.exceptions.iter().rev().take(ROWS_SHOWN).map(|exception| exception.event).collect();
        let (reasons, names) =
            (details::many(store, ctx.place().id, REASON, events).await?, accounts::names(store).await?);
        Ok(Self { ctx, profile, period, past, reasons, names })
    }

    fn figures(&self) -> Figures<'a> {
        let visits: Vec<Visit> = self.past.visits().map(|(_, visit)| *visit).collect();
        Figures::new(self.ctx, &self.profile, &visits, self.ctx.app.store.now())
    }

    fn clock(&self, moment: Moment) -> String {
        self.profile.calendar.time_zone.clock(moment)
    }

    fn clerk(&self, visit: &Visit) -> Option<&str> {
        self.names.get(&self.past.clerk(visit)?).map(String::as_str)
    }

    fn by<K: Ord>(
        &self,
        title: &str,
        key: impl Fn(Date, &Visit) -> Option<K>,
        name: impl Fn(K) -> String,
    ) -> ListingTable<'a> {
        let mut groups = BTreeMap::<K, Vec<&Visit>>::new();
        for (key, visit) in self.past.visits().filter_map(|(date, visit)| Some((key(date, visit)?, visit))) {
            groups.entry(key).or_default().push(visit);
        }
        let now = self.ctx.app.store.now();
        let groups = groups
            .into_iter()
            .map(|(key, visits)| (name(key), chart::summary(&self.profile, visits.iter().copied(), now)));
        ListingTable { ctx: self.ctx, listing: totals(self.ctx, title, groups) }
    }

    fn by_hour(&self) -> ListingTable<'a> {
        let hour = |_, visit: &Visit| Some(self.profile.calendar.time_zone.local(visit.arrived).hour());
        self.by("hour", hour, |hour| format!("{hour:02}:00"))
    }

    fn by_clerk(&self) -> ListingTable<'a> {
        self.by("clerk", |_, visit| Some((self.clerk(visit)?, self.past.clerk(visit)?.0)), |(name, _)| name.to_owned())
    }

    fn long_waits(&self) -> Vec<(Date, &Visit)> {
        self.past.visits().filter(|(_, visit)| is_over_limit(&self.profile, visit)).collect()
    }

    fn tickets<'b>(&'b self, title: &str, visits: impl Iterator<Item = (Date, &'b Visit)>) -> Listing<'b> {
        let ctx = self.ctx;
        let titles = [
            "day", "ticket", "service", "class", "arrived", "promised", "called", "ended", "wait", "limit", "counter",
            "clerk", "outcome",
        ];
        let classes =
            ventanilla_rules::line::PerClass::from_fn(|class| ctx.t_of("line-label", class.code()).to_string());
        let outcomes = Outcome::ALL.map(|outcome| ctx.t_of("line-outcome", outcome.code()).to_string());
        let clock = |moment: Option<Moment>| moment.map(|moment| self.clock(moment)).into();
        let row = |(date, visit): (Date, &'b Visit)| {
            vec![
                date.to_string().into(),
                visit.ticket.map(|_| visit.label.to_string()).into(),
                self.profile.service_name(ctx, visit.service).into(),
                classes[visit.class].clone().into(),
                clock(Some(visit.arrived)),
                clock(visit.promise.map(|promise| promise.probably_by)),
                clock(visit.called),
                clock(visit.ended),
                visit.wait.map(tenths_of_minutes).into(),
                self.profile.wait_limit_at(visit.arrived).into(),
                visit.counter.map(u32::from).into(),
                self.clerk(visit).into(),
                outcomes[visit.outcome as usize].clone().into(),
            ]
        };
        let header = titles.map(|title| ctx.t_of("line-by", title).to_string()).into();
        Listing { name: ctx.t(title).to_string(), header, rows: visits.map(row).collect() }
    }

    fn reason(&self, exception: &Exception) -> &str {
        self.reasons.get(&exception.event).map_or("", String::as_str)
    }

    fn name(&self, exception: &Exception) -> &str {
        let Actor::Account(account) = exception.actor else { return "" };
        self.names.get(&account).map_or("", String::as_str)
    }
}

async fn show(ctx: RequestContext, Query(dates): Query<Dates>) -> HandlerResult {
    ctx.page(&Report::read(&ctx, &dates.in_order()).await?)
}

async fn workbook(ctx: RequestContext, Query(dates): Query<Dates>) -> HandlerResult {
    let report = Report::read(&ctx, &dates).await?;
    let listings = [
        report.by("day", |date, _| Some(date), |date| date.to_string()).listing,
        report
            .by("service", |_, visit| Some(visit.service), |service| report.profile.service_name(&ctx, service))
            .listing,
        report.by_hour().listing,
        report.by_clerk().listing,
        report.tickets("line-long-waits", report.long_waits().into_iter()),
        report.tickets("line-tickets-title", report.past.visits()),
    ];
    let name = format!("{}-{}-{}", ctx.place().slug, report.period.from, report.period.to);
    Ok(Download::xlsx(&name, &listings)?.into_response())
}

/// The whole history, as `ventanilla line replay` reads it.
async fn export(ctx: RequestContext) -> HandlerResult {
    let (profile, mut bytes) = (BranchProfile::of(&ctx)?, Vec::new());
    let mut csv = HistoryCsv::new(&mut bytes).map_err(AppError::internal)?;
    for (date, day) in history::read(&ctx, None, None).await?.days {
        csv.day(date, &day, |service| profile.service_code(service)).map_err(AppError::internal)?;
    }
    drop(csv);
    Ok(Download::new(&format!("{}-arrivals.csv", ctx.place().slug), "text/csv; charset=utf-8", bytes).into_response())
}
