//! The look back at a branch: totals over any range of dates, long waits and calls out of order.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;
use ventanilla_files::export::{Cell, Listing};
use ventanilla_files::line::{percent, tenths_of_minutes};
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::PerClass;
use ventanilla_rules::line::live::{Outcome, Summary, TicketId, Visit};
use ventanilla_sheets::words::Message;
use ventanilla_store::details;

use super::history::{self, DateRange, Past, Period, REASON};
use crate::line::profile::BranchProfile;
use crate::people::staff::AccountNames;
use crate::{AppResult, Context};

pub(super) const USUAL_DAYS: u16 = 7;

pub struct BranchReport {
    pub profile: BranchProfile,
    pub period: Period,
    pub past: Past,
    pub names: AccountNames,
    /// By ticket.
    pub(crate) ratings: HashMap<i64, crate::line::ratings::Rating>,
    /// By the number of the event.
    reasons: HashMap<i64, String>,
}

impl BranchReport {
    pub async fn read(ctx: &Context, dates: &DateRange) -> AppResult<Self> {
        let period = dates.period(ctx, &BranchProfile::of(ctx)?.calendar.time_zone, USUAL_DAYS)?;
        Self::of(ctx, period, None).await
    }

    /// With the story of the ticket that is `followed`.
    pub async fn of(ctx: &Context, period: Period, followed: Option<TicketId>) -> AppResult<Self> {
        let past = history::read(ctx, Some(period), followed).await?;
        let events = past.exceptions.iter().map(|it| it.event).chain(past.story.iter().map(|it| it.number)).collect();
        let reasons = details::many(&ctx.app.store, ctx.place().id, REASON, events).await?;
        let first = past.visits().filter_map(|(_, visit)| visit.ticket).min().unwrap_or(TicketId(i64::MAX));
        let ratings = crate::line::ratings::since(ctx, first).await?;
        Ok(Self {
            profile: BranchProfile::of(ctx)?,
            period,
            past,
            ratings,
            names: AccountNames::read(ctx).await?,
            reasons,
        })
    }

    /// The report of a day, and the ticket that had this label on it, whenever it was issued or served.
    pub async fn find(ctx: &Context, day: Date, label: &str) -> AppResult<(Self, Option<Visit>)> {
        let ticket = if label.trim().is_empty() { None } else { history::ticket_labelled(ctx, day, label).await? };
        let report = Self::of(ctx, Period { from: day, to: day }, ticket).await?;
        let visit = report.past.followed;
        Ok((report, visit))
    }

    /// Why the ticket of this event was called out of order.
    pub fn reason(&self, event: impl std::borrow::Borrow<i64>) -> &str {
        self.reasons.get(event.borrow()).map_or("", String::as_str)
    }

    pub fn clerk(&self, visit: &Visit) -> Option<&str> {
        self.names.get(self.past.clerk(visit)?)
    }

    pub fn outages(&self) -> Vec<Message> {
        self.past
            .outages()
            .map(|outage| crate::line::outages::describe(&self.profile.calendar.time_zone, outage))
            .collect()
    }

    pub fn long_waits(&self) -> Vec<(Date, &Visit)> {
        self.past.visits().filter(|(_, visit)| self.profile.is_over_limit(visit)).collect()
    }

    pub(crate) fn by<K: Ord>(
        &self,
        ctx: &Context,
        title: &str,
        key: impl Fn(Date, &Visit) -> Option<K>,
        name: impl Fn(K) -> Cell<'static>,
    ) -> Listing<'static> {
        let mut groups = BTreeMap::<K, Vec<&Visit>>::new();
        for (key, visit) in self.past.visits().filter_map(|(date, visit)| Some((key(date, visit)?, visit))) {
            groups.entry(key).or_default().push(visit);
        }
        totals(
            ctx,
            title,
            groups
                .into_iter()
                .map(|(key, visits)| (name(key), self.profile.summary(visits.iter().copied(), ctx.now()))),
        )
    }

    pub fn by_hour(&self, ctx: &Context) -> Listing<'static> {
        let hour = |_, visit: &Visit| Some(self.profile.calendar.time_zone.local(visit.arrived).hour());
        self.by(ctx, "hour", hour, |hour| Cell::Time(jiff::civil::time(hour, 0, 0, 0)))
    }

    pub fn by_clerk(&self, ctx: &Context) -> Listing<'static> {
        self.by(
            ctx,
            "clerk",
            |_, visit| Some((self.clerk(visit)?, self.past.clerk(visit)?)),
            |(name, _)| name.to_owned().into(),
        )
    }
}

/// The percentage of those served who waited no longer than their day's limit.
pub fn within_limit(summary: &Summary) -> Option<Decimal> {
    let served = summary.count(Outcome::Served);
    percent(served.saturating_sub(summary.over_limit), served)
}

/// In a table of totals, this many columns after the first count people, and so can be added up.
pub const COUNT_COLUMNS: usize = 1 + Outcome::ALL.len();

pub(super) fn totals(
    ctx: &Context,
    title: &str,
    groups: impl IntoIterator<Item = (Cell<'static>, Summary)>,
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
    let row = |(name, summary): (Cell<'static>, Summary)| {
        let mut row = vec![name, summary.came.into()];
        row.extend(Outcome::ALL.map(|outcome| summary.count(outcome).into()));
        row.extend([summary.mean_wait(), summary.wait_percentile(100)].map(|wait| wait.map(tenths_of_minutes).into()));
        row.extend([summary.over_limit.into(), percent(summary.kept, summary.promises).into()]);
        row
    };
    Listing { name: header[0].clone(), header, rows: groups.into_iter().map(row).collect() }
}

/// Some visits, added up in each way that a manager looks at them.
pub struct Breakdown {
    pub totals: PerClass<Summary>,
    /// From the first hour in which anyone came to the last.
    pub hours: Vec<(usize, PerClass<Summary>)>,
    /// With their names, if people came for more than one.
    pub services: Vec<(String, Summary)>,
}

impl Breakdown {
    pub fn of(ctx: &Context, profile: &BranchProfile, visits: &[Visit], now: Moment) -> Self {
        let mut by_hour: [Vec<&Visit>; 24] = Default::default();
        visits.iter().for_each(|it| by_hour[profile.calendar.time_zone.local(it.arrived).hour() as usize].push(it));
        let by_class = |visits: &[&Visit]| {
            PerClass::from_fn(|class| profile.summary(visits.iter().copied().filter(|it| it.class == class), now))
        };
        let first = by_hour.iter().position(|visits| !visits.is_empty()).unwrap_or(0);
        let end = by_hour.iter().rposition(|visits| !visits.is_empty()).map_or(0, |last| last + 1);
        let services = std::collections::BTreeSet::from_iter(visits.iter().map(|visit| visit.service));
        let of_service =
            |&id| (profile.service_name(ctx, id), profile.summary(visits.iter().filter(|it| it.service == id), now));
        Self {
            totals: by_class(&by_hour.concat()),
            hours: (first..end).map(|hour| (hour, by_class(&by_hour[hour]))).collect(),
            services: services.iter().filter(|_| services.len() > 1).map(of_service).collect(),
        }
    }
}
