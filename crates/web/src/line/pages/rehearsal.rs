//! A past day with other counters, services or breaks, beside the day as it was.

use askama::Template;
use axum::extract::RawQuery;
use jiff::civil::Date;
use ventanilla_app::AppResult;
use ventanilla_app::check::{self, Check};
use ventanilla_app::line::calendar::Opening;
use ventanilla_app::line::history::{self, Period, read_date};
use ventanilla_app::line::profile::{BranchProfile, MAX_COUNTERS};
use ventanilla_app::line::rehearsal::{plan_of, rehearse};
use ventanilla_files::export::Listing;
use ventanilla_files::line::tenths_of_minutes;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Break, Day, Outcome, Plan, Visit};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::ClockTime;
use ventanilla_store::places::Desk;

use super::chart::summary;
use super::report::ListingTable;
use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::line::READERS;
use crate::line::view::read;

/// A longer day would keep a core busy for many seconds.
const MAX_VISITS: usize = 5000;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/rehearsal", READERS, show)
}

#[derive(Template)]
#[template(path = "line/rehearsal.html")]
struct RehearsalPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    date: Date,
    /// `None` if nobody came that day. Otherwise each service's field and name, if there are several.
    services: Option<Vec<(String, String)>>,
    results: Option<ListingTable<'a>>,
}

fn serves_field(code: &str) -> String {
    format!("serves_{code}")
}

/// What was asked, and for the rest the day as it was.
fn filled(mut form: Form, profile: &BranchProfile, day: &Day) -> Form {
    let clock = |moment| profile.calendar.time_zone.clock(moment);
    for service in &day.services {
        form = form.with(
            serves_field(&service.code),
            service.counters.iter().map(u16::to_string).collect::<Vec<_>>().join(", "),
        );
    }
    let breaks: Vec<_> = day.hours.breaks.iter().map(|it| format!("{}-{}", clock(it.from), clock(it.until))).collect();
    form.with("counters", day.counters).with("breaks", breaks.join(", "))
}

/// Counters that no service names serve them all.
fn changed(form: &Form, profile: &BranchProfile, date: Date, day: &Day, mut plan: Plan) -> AppResult<Plan> {
    let mut check = Check::default();
    let counters = check.field("counters", check::count(form.value("counters"), 1, MAX_COUNTERS));
    let breaks = check.field(
        "breaks",
        Opening { opens: ClockTime::DAY_STARTS, closes: ClockTime::DAY_ENDS }.breaks(form.value("breaks")),
    );
    for service in &mut plan.services {
        let field = serves_field(&service.code);
        let numbers = form.value(&field).split([',', ' ']).filter(|number| !number.is_empty());
        let numbers = numbers.map(|number| check::count(number, 1, MAX_COUNTERS).map(|number| number as u16)).collect();
        service.counters = check.field(field, numbers).unwrap_or_default();
        service.main_at.retain(|counter| service.counters.contains(counter));
    }
    let (counters, breaks) = check.finish(counters.zip(breaks))?;
    plan.settings.counters = counters as u16;
    let unnamed: Vec<u16> = (1..=plan.settings.counters)
        .filter(|it| plan.services.iter().all(|service| !service.is_served_by(*it)))
        .collect();
    plan.services.iter_mut().for_each(|service| service.counters.extend(&unnamed));
    let since_opening =
        |time| Moment(profile.calendar.moment(date, time).map_or(0, |at| (at.0 - day.hours.opens.0).max(0)));
    plan.breaks =
        breaks.iter().map(|it| Break { from: since_opening(it.from), until: since_opening(it.until) }).collect();
    Ok(plan)
}

/// A row for each figure, and a column for the day as it happened and for each rehearsal.
fn side_by_side(
    ctx: &RequestContext,
    profile: &BranchProfile,
    day: &Day,
    rehearsed: &[Vec<Visit>; 2],
) -> Listing<'static> {
    let columns = [&day.visits, &rehearsed[0], &rehearsed[1]];
    let of = |chosen: &dyn Fn(&Visit) -> bool| {
        columns.map(|visits| summary(profile, visits.iter().filter(|it| chosen(it)), Moment(i64::MAX)))
    };
    let (all, figure) = (of(&|_| true), |name: &str| ctx.t_of("line-figure", name).to_string());
    let mean_of = |name: String, chosen: &dyn Fn(&Visit) -> bool| {
        (format!("{} (min): {name}", figure("mean")), of(chosen).map(|it| it.mean_wait().map(tenths_of_minutes).into()))
    };
    let mut rows = Vec::from(
        Class::ALL.map(|class| mean_of(ctx.t_of("line-label", class.code()).to_string(), &|it| it.class == class)),
    );
    let services = day.services.iter().filter(|_| day.services.len() > 1);
    rows.extend(services.map(|service| mean_of(profile.service_name(ctx, service.id), &|it| it.service == service.id)));
    rows.push((
        figure("longest") + " (min)",
        all.each_ref().map(|it| it.wait_percentile(100).map(tenths_of_minutes).into()),
    ));
    rows.push((figure("over-limits"), all.each_ref().map(|it| it.over_limit.into())));
    let outcomes = [Outcome::Served, Outcome::Waiting, Outcome::TurnedAway];
    rows.extend(outcomes.map(|outcome| (figure(outcome.code()), all.each_ref().map(|it| it.count(outcome).into()))));

    let header = ["line-totals", "line-as-it-was", "line-rehearsed-alike", "line-rehearsed-changed"]
        .map(|id| ctx.t(id).to_string());
    let rows = rows.into_iter().map(|(name, cells)| [name.into()].into_iter().chain(cells).collect()).collect();
    Listing { name: header[0].clone(), header: header.into(), rows }
}

async fn show(ctx: RequestContext, RawQuery(query): RawQuery) -> HandlerResult {
    let asked: Vec<(String, String)> = serde_html_form::from_str(&query.unwrap_or_default()).unwrap_or_default();
    let form = asked.into_iter().fold(Form::blank(&ctx), |form, (name, value)| form.with(name, value));
    let (profile, settings, today) =
        read(&ctx, |view| Ok((view.profile.clone(), view.branch.settings(), view.today()))).await?;
    let chosen = read_date("day", Some(form.value("day")))?;
    let period =
        Period { from: chosen.unwrap_or(today.saturating_sub(jiff::Span::new().days(7))), to: chosen.unwrap_or(today) };
    let days = history::read(&ctx, Some(period), None).await?.days;
    // With no date asked for, the latest that is over, or else today.
    let Some((date, day)) =
        days.into_iter().filter(|(_, day)| !day.visits.is_empty()).max_by_key(|(date, _)| (*date < today, *date))
    else {
        return ctx.page(&RehearsalPage { ctx: &ctx, form: &form, date: period.to, services: None, results: None });
    };

    let (form, plan) = (filled(form, &profile, &day), plan_of(&day, settings));
    let rehearsed = async {
        if day.visits.len() > MAX_VISITS {
            return Err(ventanilla_app::AppError::invalid(
                Message::new("line-rehearsal-too-long").with("max", MAX_VISITS),
            ));
        }
        rehearse(&ctx, &day, [plan.clone(), changed(&form, &profile, date, &day, plan)?]).await
    };
    let (form, results) = match rehearsed.await {
        Ok(visits) => (form, Some(ListingTable { ctx: &ctx, listing: side_by_side(&ctx, &profile, &day, &visits) })),
        Err(error) => (form.refused(error)?, None),
    };
    let services = day.services.iter().filter(|_| day.services.len() > 1);
    let services = Some(services.map(|it| (serves_field(&it.code), profile.service_name(&ctx, it.id))).collect());
    ctx.form_page(&RehearsalPage { ctx: &ctx, form: &form, date, services, results }, &form)
}
