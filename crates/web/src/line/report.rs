//! The manager's look back: figures over several days, exceptions, and the export.

use std::collections::HashMap;

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_files::line::HistoryCsv;
use ventanilla_store::places::Desk;
use ventanilla_store::{Actor, accounts, details};

use super::MANAGER;
use super::chart::Figures;
use super::history::{self, Exception, REASON};
use super::profile::Profile;
use crate::http::{Download, Page, Query, Routes, Trouble, Visit, Zone};

/// In open days, with the current one.
const PERIODS: [usize; 3] = [1, 7, 30];
const EXCEPTIONS_SHOWN: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/report", MANAGER, show).get("/line/{slug}/arrivals.csv", MANAGER, export)
}

#[derive(Template)]
#[template(path = "line/report.html")]
struct Report<'a> {
    v: &'a Visit,
    zone: &'a Zone,
    days: usize,
    figures: Figures<'a>,
    /// The latest first.
    exceptions: Vec<Exception>,
    reasons: HashMap<i64, String>,
    names: HashMap<i64, String>,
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

async fn show(visit: Visit, Query(period): Query<Period>) -> Page {
    let days = period.days.filter(|days| PERIODS.contains(days)).unwrap_or(PERIODS[1]);
    let (profile, store, mut visits) = (Profile::of(&visit)?, &visit.app.store, Vec::new());
    let exceptions = history::each_day(&visit, history::before_last(&visit, days).await?, |day| {
        visits.extend(day.visits());
        Ok(())
    });
    let exceptions: Vec<Exception> = exceptions.await?.into_iter().rev().take(EXCEPTIONS_SHOWN).collect();

    let events = exceptions.iter().map(|exception| exception.event).collect();
    let (reasons, names) =
        (details::many(store, visit.place().id, REASON, events).await?, accounts::names(store).await?);
    let figures = Figures::new(&visit, &profile, &visits, store.now());
    visit.page(&Report { v: &visit, zone: &profile.calendar.time_zone, days, figures, exceptions, reasons, names })
}

/// The whole history, as `ventanilla line replay` reads it.
async fn export(visit: Visit) -> Page {
    let (zone, mut bytes) = (Profile::of(&visit)?.calendar.time_zone, Vec::new());
    let mut csv = HistoryCsv::new(&mut bytes).map_err(Trouble::internal)?;
    history::each_day(&visit, 0, move |day| {
        let opens = day.hours().opens;
        csv.day(zone.local(opens).date(), opens, &day.visits()).map_err(Trouble::internal)
    })
    .await?;
    Ok(Download::new(&format!("{}-arrivals.csv", visit.place().slug), "text/csv; charset=utf-8", bytes).into_response())
}
