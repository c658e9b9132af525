//! The manager's look back: figures over several days, exceptions, and the export.

use std::collections::HashMap;

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_app::line::history::{self, Exception, REASON};
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::{AppError, Zone};
use ventanilla_files::line::HistoryCsv;
use ventanilla_store::places::Desk;
use ventanilla_store::{AccountId, Actor, accounts, details};

use super::chart::Figures;
use crate::http::{Download, HandlerResult, Query, RequestContext, Routes};
use crate::line::MANAGER;

/// In open days, with the current one.
const PERIODS: [usize; 3] = [1, 7, 30];
const EXCEPTIONS_SHOWN: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/report", MANAGER, show).get("/line/{slug}/arrivals.csv", MANAGER, export)
}

#[derive(Template)]
#[template(path = "line/report.html")]
struct Report<'a> {
    ctx: &'a RequestContext,
    zone: &'a Zone,
    days: usize,
    figures: Figures<'a>,
    /// The latest first.
    exceptions: Vec<Exception>,
    reasons: HashMap<i64, String>,
    names: HashMap<AccountId, String>,
}

impl Report<'_> {
    fn reason(&self, exception: &Exception) -> &str {
        self.reasons.get(&exception.event).map_or("", String::as_str)
    }

    fn name(&self, exception: &Exception) -> &str {
        let Actor::Account(account) = exception.actor else { return "" };
        self.names.get(&account).map_or("", String::as_str)
    }
}

#[derive(Deserialize)]
struct Period {
    days: Option<usize>,
}

async fn show(ctx: RequestContext, Query(period): Query<Period>) -> HandlerResult {
    let days = period.days.filter(|days| PERIODS.contains(days)).unwrap_or(PERIODS[1]);
    let (profile, store) = (BranchProfile::of(&ctx)?, &ctx.app.store);
    let past = history::since(&ctx, history::before_last(&ctx, days).await?).await?;
    let visits: Vec<_> = past.days.into_iter().flat_map(|day| day.visits).collect();
    let exceptions: Vec<Exception> = past.exceptions.into_iter().rev().take(EXCEPTIONS_SHOWN).collect();

    let events = exceptions.iter().map(|exception| exception.event).collect();
    let (reasons, names) = (details::many(store, ctx.place().id, REASON, events).await?, accounts::names(store).await?);
    let figures = Figures::new(&ctx, &profile, &visits, store.now());
    ctx.page(&Report { ctx: &ctx, zone: &profile.calendar.time_zone, days, figures, exceptions, reasons, names })
}

/// The whole history, as `ventanilla line replay` reads it.
async fn export(ctx: RequestContext) -> HandlerResult {
    let (profile, mut bytes) = (BranchProfile::of(&ctx)?, Vec::new());
    let mut csv = HistoryCsv::new(&mut bytes).map_err(AppError::internal)?;
    for day in history::since(&ctx, 0).await?.days {
        let date = profile.calendar.time_zone.local(day.hours.opens).date();
        csv.day(date, &day, |service| profile.service_code(service)).map_err(AppError::internal)?;
    }
    drop(csv);
    Ok(Download::new(&format!("{}-arrivals.csv", ctx.place().slug), "text/csv; charset=utf-8", bytes).into_response())
}
