//! A branch's settings.

use std::array;
use std::collections::BTreeSet;
use std::num::NonZeroU8;

use askama::Template;
use jiff::civil::Date;
use ventanilla_app::Zone;
use ventanilla_app::check::{self, Check};
use ventanilla_app::line::branches;
use ventanilla_app::line::calendar::{Calendar, Opening, closing_time};
use ventanilla_app::line::profile::{BranchProfile, BusyDays, MAX_COUNTERS, MAX_SERVICE_MINUTES};
use ventanilla_rules::line::live::Settings;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{ClockTime, date_readings};
use ventanilla_store::places::Desk;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::line::MANAGER;
use crate::line::view::read;

const MAX_HOLIDAYS: usize = 400;
const MAX_WORDING_CHARS: usize = 160;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/settings", MANAGER, show).post("/line/{slug}/settings", MANAGER, submit)
}

#[derive(Template)]
#[template(path = "line/settings.html")]
struct SettingsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    zone: Zone,
    /// They then have their own service times.
    has_named_services: bool,
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let profile = BranchProfile::of(ctx)?;
    ctx.form_page(
        &SettingsPage { ctx, form, zone: profile.calendar.time_zone, has_named_services: !profile.services.is_empty() },
        form,
    )
}

async fn current(ctx: &RequestContext) -> HandlerResult<Form> {
    let ctx = &ctx.at(ctx.place().id).await?;
    read(ctx, |view| Ok(filled(ctx, view.profile, view.branch.settings()))).await
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &current(&ctx).await?)
}

fn filled(ctx: &RequestContext, profile: &BranchProfile, settings: Settings) -> Form {
    let calendar = &profile.calendar;
    let mut form = Form::blank(ctx)
        .with("name", &ctx.place().name)
        .with("time_zone", calendar.time_zone.name())
        .with("holidays", calendar.holidays.iter().map(|date| format!("{date}\n")).collect::<String>())
        .with("early_minutes", calendar.early_minutes)
        .with("counters", settings.counters)
        .with("service_minutes", settings.service_seconds / 60)
        .with("serve_all", settings.serve_all)
        .with("priority_wording", &profile.priority_wording)
        .with("priority_run", settings.priority_run.map(|run| run.to_string()).unwrap_or_default())
        .with("grace_minutes", settings.grace_seconds / 60)
        .with("calls", settings.calls)
        .with("wait_limit_minutes", profile.wait_limit_minutes)
        .with("busy_limit_minutes", profile.busy_days.wait_limit_minutes.map(|it| it.to_string()).unwrap_or_default())
        .with("busy_days", profile.busy_days.days_of_month.iter().map(i8::to_string).collect::<Vec<_>>().join(", "))
        .with("busy_around_holidays", profile.busy_days.around_holidays)
        .with("is_public", profile.is_public)
        .with("notice", &profile.notice)
        .with("paper_mm", profile.paper_mm);
    for (day, opening) in (1..).zip(calendar.week) {
        let Some(Opening { opens, closes }) = opening else { continue };
        form = form.with(format!("opens_{day}"), opens).with(format!("closes_{day}"), closes.plus(0));
        let breaks: Vec<_> = calendar.breaks[day - 1].iter().map(|it| format!("{}-{}", it.from, it.until)).collect();
        form = form.with(format!("breaks_{day}"), breaks.join(", "));
    }
    form.editing(branches::version(&ctx.place().name, profile, settings))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match save(&ctx, &form).await {
        Err(error) => page(&ctx, &form.refused_edit(error, current(&ctx).await?)?),
        saved => saved,
    }
}

async fn save(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let mut reading = Reading { form, check: Check::default() };
    let (name, profile, settings) = (reading.field("name", check::name), reading.profile(), reading.settings());
    let ((name, profile), settings) = reading.check.finish(name.zip(profile).zip(settings))?;

    let affected = branches::configure(ctx, form.write_ctx, form.seen(), name, profile, settings).await?;
    // Removing counters can leave a service with none, which the page of services warns of.
    let needs_counter = read(ctx, |view| Ok(view.branch.services().iter().any(|it| it.counters.is_empty()))).await?;
    saved(ctx, if needs_counter { "/services" } else { "/settings" }, affected)
}

/// Back to a page, unless the new hours leave some appointments outside them: then to the list of those.
pub(super) fn saved(ctx: &RequestContext, page: &str, affected: usize) -> HandlerResult {
    match affected {
        0 => ctx.done(&ctx.path(page), "saved"),
        count => ctx.done(&ctx.path(format!("/appointments?n={count}")), "line-stranded"),
    }
}

/// The form, read field by field so that every fault is noted.
struct Reading<'a> {
    form: &'a Form,
    check: Check,
}

impl Reading<'_> {
    fn field<T>(&mut self, name: &str, read: impl FnOnce(&str) -> Result<T, Message>) -> Option<T> {
        self.check.field(name, read(self.form.value(name)))
    }

    fn count(&mut self, name: &str, min: u32, max: u32) -> Option<u32> {
        self.field(name, |typed| check::count(typed, min, max))
    }

    fn is_blank(&self, name: &str) -> bool {
        self.form.value(name).trim().is_empty()
    }

    fn settings(&mut self) -> Option<Settings> {
        let counters = self.count("counters", 1, MAX_COUNTERS);
        let service_minutes = self.count("service_minutes", 1, MAX_SERVICE_MINUTES);
        let run = if self.is_blank("priority_run") { Some(0) } else { self.count("priority_run", 1, 99) };
        let (grace_minutes, calls) = (self.count("grace_minutes", 0, 120), self.count("calls", 1, 9));
        Some(Settings {
            counters: counters? as u16,
            service_seconds: service_minutes? * 60,
            priority_run: NonZeroU8::new(run? as u8),
            grace_seconds: grace_minutes? * 60,
            calls: calls? as u8,
            serve_all: self.form.value("serve_all") == "true",
        })
    }

    fn profile(&mut self) -> Option<BranchProfile> {
        let time_zone = self.field("time_zone", check::zone);
        let week: [_; 7] = array::from_fn(|day| self.opening(day + 1));
        let breaks = array::from_fn(|day| {
            let opening: Option<Opening> = week[day];
            opening
                .and_then(|it| self.field(&format!("breaks_{}", day + 1), |typed| it.breaks(typed)))
                .unwrap_or_default()
        });
        let (holidays, early_minutes) = (self.field("holidays", holidays), self.count("early_minutes", 0, 720));
        let wording = self.field("priority_wording", |typed| check::text(typed, MAX_WORDING_CHARS));
        let (limit, paper_mm) = (self.count("wait_limit_minutes", 1, 1440), self.count("paper_mm", 58, 80));
        let (busy_days, notice) =
            (self.busy_days(), self.field("notice", |typed| check::text(typed, MAX_WORDING_CHARS)));
        Some(BranchProfile {
            busy_days: busy_days?,
            notice: notice?,
            is_public: self.form.value("is_public") == "true",
            calendar: Calendar {
                time_zone: time_zone?,
                week,
                breaks,
                holidays: holidays?,
                early_minutes: early_minutes? as u16,
            },
            priority_wording: wording?,
            wait_limit_minutes: limit?,
            paper_mm: paper_mm?,
            services: Vec::new(),
        })
    }

    fn busy_days(&mut self) -> Option<BusyDays> {
        let limit = if self.is_blank("busy_limit_minutes") {
            Some(None)
        } else {
            self.count("busy_limit_minutes", 1, 1440).map(Some)
        };
        let days = self.field("busy_days", |typed| {
            let mut days = BTreeSet::new();
            for part in typed
                .split([',', ';'])
                .flat_map(|part| if part.contains('-') { vec![part] } else { part.split_whitespace().collect() })
            {
                let (first, last) = part.split_once('-').unwrap_or((part, part));
                let first = check::count(first, 1, 31)?;
                days.extend((first..=check::count(last, first, 31)?).map(|day| day as i8));
            }
            Ok(days)
        });
        let around_holidays = self.form.value("busy_around_holidays") == "true";
        Some(BusyDays { wait_limit_minutes: limit?, days_of_month: days?, around_holidays })
    }

    /// A day with both times left blank is closed.
    fn opening(&mut self, day: usize) -> Option<Opening> {
        let (opens, closes) = (format!("opens_{day}"), format!("closes_{day}"));
        if self.is_blank(&opens) && self.is_blank(&closes) {
            return None;
        }
        let times = (self.field(&opens, str::parse::<ClockTime>), self.field(&closes, closing_time));
        self.check.field(closes, Opening::new(times.0?, times.1?))
    }
}

/// A date such as `11/01/2027` is read only if others, such as `25/12/2027`, show which way round they are written.
fn holidays(typed: &str) -> Result<BTreeSet<Date>, Message> {
    let texts = typed.split(['\n', ',', ';']).flat_map(|part| {
        // A date in words is quoted whole when it is refused.
        if part.contains(char::is_alphabetic) { vec![part.trim()] } else { part.split_whitespace().collect() }
    });
    let readings: Vec<(&str, [Option<Date>; 2])> =
        texts.map(|text| (text, date_readings(text).unwrap_or_default())).collect();
    let is_day_first = readings.iter().any(|(_, both)| matches!(both, [Some(_), None]));
    let is_month_first = readings.iter().any(|(_, both)| matches!(both, [None, Some(_)]));

    let mut dates = BTreeSet::new();
    for (text, both) in readings {
        let fault = |id: &'static str| Message::new(id).with("found", Problem::quote(text));
        let date = match both {
            [Some(one), Some(other)] if one != other && is_day_first == is_month_first => {
                return Err(fault("line-ambiguous-date").with("one", one.to_string()).with("other", other.to_string()));
            }
            [day_first, month_first] if is_month_first => month_first.or(day_first),
            [day_first, _] => day_first,
        };
        dates.insert(date.filter(|date| date.year() >= 1000).ok_or_else(|| fault("line-expected-date"))?);
    }
    if dates.len() <= MAX_HOLIDAYS {
        Ok(dates)
    } else {
        Err(Message::new("line-too-many-holidays").with("max", MAX_HOLIDAYS))
    }
}
