//! Reading and changing a branch's settings.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_rules::line::live::{Command, Settings};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Problem, written};
use ventanilla_store::WriteContext;

use super::branches::follow_calendar;
use super::calendar::{Calendar, Closure, Opening, closing_time};
use super::profile::{BranchProfile, MAX_COUNTERS, MAX_SERVICE_MINUTES};
use super::writer::change_hours;
use crate::check::{self, Check};
use crate::edits::{Edit, Seen, Version};
use crate::line::day_kinds::{DayKindSettings, MAX_DAY_KINDS};
use crate::{AppResult, Context};

const MAX_DATES: usize = 400;
const MAX_WORDING_CHARS: usize = 160;
pub(super) const MAX_LIMIT_MINUTES: u32 = 1440;

/// A field that is left out stays as it is, and so does a day of the week.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct BranchSettings {
    pub name: String,
    pub time_zone: String,
    /// By day, from `1` for Monday to `7` for Sunday. On a closed day both times are empty.
    pub week: BTreeMap<String, OpeningHours>,
    /// Dates such as `2027-12-25`. The list replaces the present one.
    pub holidays: Vec<String>,
    /// How long before opening the first ticket is issued.
    pub early_minutes: u32,
    pub counters: u32,
    /// For a branch that has named no services.
    pub service_minutes: u32,
    /// Go on calling after closing, until nobody waits.
    pub serve_all: bool,
    /// Who has priority, in the branch's own words. Empty means the usual wording.
    pub priority_wording: String,
    /// An ordinary ticket is called after this many with priority in a row.
    pub priority_run: Option<u32>,
    pub grace_minutes: u32,
    pub calls: u32,
    pub wait_limit_minutes: u32,
    /// From `1` to `3`. Days of one kind learn from each other.
    pub day_kinds: BTreeMap<String, DayKindSettings>,
    /// Later seniors cannot push a ticket past its `probably_by`.
    pub firm_times: bool,
    pub is_public: bool,
    /// A line for the wall display.
    pub notice: String,
    pub paper_mm: u32,
    /// The most SMS and WhatsApp messages in a day. With 0, none are offered.
    pub messages_a_day: u32,
    /// A served ticket's page asks how it was.
    pub asks_rating: bool,
}

#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct OpeningHours {
    #[schema(example = "08:00")]
    pub opens: String,
    /// `00:00` is midnight.
    pub closes: String,
    #[schema(example = "12:00-13:00")]
    pub breaks: String,
}

impl BranchSettings {
    fn new(name: &str, profile: &BranchProfile, settings: Settings) -> Self {
        let calendar = &profile.calendar;
        let kind = |at: usize| calendar.kinds.get(at).map(DayKindSettings::of).unwrap_or_default();
        let hours = |day: usize| {
            let Opening { opens, closes } = calendar.week[day]?;
            let breaks = Vec::from_iter(calendar.breaks[day].iter().map(|it| format!("{}-{}", it.from, it.until)));
            Some(OpeningHours {
                opens: opens.to_string(),
                closes: closes.plus(0).to_string(),
                breaks: breaks.join(", "),
            })
        };
        Self {
            name: name.to_owned(),
            time_zone: calendar.time_zone.name().to_owned(),
            week: (0..7).map(|day| ((day + 1).to_string(), hours(day).unwrap_or_default())).collect(),
            holidays: calendar.holidays.iter().map(Date::to_string).collect(),
            early_minutes: calendar.early_minutes.into(),
            counters: settings.counters.into(),
            service_minutes: settings.service_seconds / 60,
            serve_all: settings.serve_all,
            priority_wording: profile.priority_wording.clone(),
            priority_run: settings.priority_run.map(|run| run.get().into()),
            grace_minutes: settings.grace_seconds / 60,
            calls: settings.calls.into(),
            wait_limit_minutes: calendar.wait_limit_minutes,
            day_kinds: (0..MAX_DAY_KINDS).map(|at| ((at + 1).to_string(), kind(at))).collect(),
            firm_times: settings.firm_times,
            is_public: profile.is_public,
            notice: profile.notice.clone(),
            messages_a_day: profile.messages_a_day,
            asks_rating: profile.asks_rating,
            paper_mm: if profile.paper_mm < 80 { 58 } else { 80 },
        }
    }

    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let ctx = &ctx.at(ctx.place().id).await?;
        let settings = ctx.app.branches.read(ctx.place().id, |branch, _| branch.settings()).await?;
        Ok(Self::new(&ctx.place().name, &BranchProfile::of(ctx)?, settings))
    }

    pub fn version(&self) -> Version {
        Version::of(self)
    }

    /// With a fault noted, what this and the next two give means nothing.
    fn rules(&self, check: &mut Check) -> Settings {
        let run = self.priority_run.map(|run| check.count("priority_run", run, 1..=99));
        Settings {
            counters: check.count("counters", self.counters, 1..=MAX_COUNTERS) as u16,
            service_seconds: check.count("service_minutes", self.service_minutes, 1..=MAX_SERVICE_MINUTES) * 60,
            priority_run: run.and_then(|run| NonZeroU8::new(run as u8)),
            grace_seconds: check.count("grace_minutes", self.grace_minutes, 0..=120) * 60,
            calls: check.count("calls", self.calls, 1..=9) as u8,
            serve_all: self.serve_all,
            firm_times: self.firm_times,
        }
    }

    fn profile(&self, check: &mut Check, before: BranchProfile) -> BranchProfile {
        let paper = Some(self.paper_mm).filter(|width| [58, 80].contains(width));
        let mut text = |name, typed| check.field(name, check::text(typed, MAX_WORDING_CHARS)).unwrap_or_default();
        BranchProfile {
            priority_wording: text("priority_wording", &self.priority_wording),
            notice: text("notice", &self.notice),
            calendar: self.calendar(check),

            paper_mm: check.field("paper_mm", paper.ok_or(Message::new("line-paper-sizes"))).unwrap_or_default(),
            is_public: self.is_public,
            messages_a_day: check.count("messages_a_day", self.messages_a_day, 0..=100_000),
            asks_rating: self.asks_rating,
            ..before
        }
    }

    fn calendar(&self, check: &mut Check) -> Calendar {
        let mut calendar =
            Calendar::new(check.field("time_zone", check::zone(&self.time_zone)).unwrap_or_default(), [None; 7]);
        calendar.holidays = check.field("holidays", dates(&self.holidays)).unwrap_or_default();
        calendar.wait_limit_minutes = check.count("wait_limit_minutes", self.wait_limit_minutes, 1..=MAX_LIMIT_MINUTES);
        calendar.kinds.resize(MAX_DAY_KINDS, Default::default());
        for (number, kind) in &self.day_kinds {
            let field = format!("day_kinds.{}", Problem::quote(number));
            match (0..MAX_DAY_KINDS).find(|at| (at + 1).to_string() == *number) {
                Some(at) => calendar.kinds[at] = kind.read(check, &field),
                None => check.fault(field, Message::new("field-unknown")),
            }
        }
        calendar.early_minutes = check.count("early_minutes", self.early_minutes, 0..=720) as u16;
        for (day, hours) in &self.week {
            let field = format!("week.{}", Problem::quote(day));
            let Some(at) = (0..7).find(|at| (at + 1).to_string() == *day) else {
                check.fault(field, Message::new("field-unknown"));
                continue;
            };
            if let Some((opening, breaks)) = hours.read(check, &field) {
                (calendar.week[at], calendar.breaks[at]) = (Some(opening), breaks);
            }
        }
        calendar
    }
}

impl OpeningHours {
    /// A day with both times left blank is closed.
    fn read(&self, check: &mut Check, day: &str) -> Option<(Opening, Vec<Closure>)> {
        if self.opens.trim().is_empty() && self.closes.trim().is_empty() {
            return None;
        }
        let opens = check.field(format!("{day}.opens"), self.opens.parse());
        let closes = check.field(format!("{day}.closes"), closing_time(&self.closes));
        let opening = check.field(format!("{day}.closes"), Opening::new(opens?, closes?))?;
        Some((opening, check.field(format!("{day}.breaks"), opening.breaks(&self.breaks))?))
    }
}

/// Says how many appointments now fall outside the hours.
pub async fn configure(
    ctx: &Context,
    write_ctx: WriteContext,
    seen: Seen,
    edit: impl Edit<BranchSettings>,
) -> AppResult<usize> {
    let old_name = ctx.at(ctx.place().id).await?.place().name.clone();
    change_hours(ctx, write_ctx, move |tx, old| {
        let current = BranchSettings::new(&old_name, &tx.settings()?, tx.state().settings());
        seen.must_be(&current.version())?;

        let (input, mut check) = (edit(current)?, Check::default());
        let name = check.field("name", check::name(&input.name));
        let (profile, settings) = (input.profile(&mut check, tx.settings()?), input.rules(&mut check));
        let name = check.finish(name)?;

        follow_calendar(tx, old, &profile.calendar)?;
        tx.decide(Command::Configure(settings))?;
        if name != old_name {
            tx.set_name(&name);
        }
        Ok(tx.set_settings(&profile)?)
    })
    .await
}

pub(super) fn dates(typed: &[String]) -> Result<BTreeSet<Date>, Message> {
    let texts = typed.iter().flat_map(|it| it.split(['\n', ',', ';'])).flat_map(|part| {
        // A date in words is quoted whole when it is refused.
        if part.contains(char::is_alphabetic) { vec![part] } else { part.split_whitespace().collect() }
    });
    let dates = Some(BTreeSet::from_iter(written::dates(texts)?));
    dates.filter(|dates| dates.len() <= MAX_DATES).ok_or(Message::new("line-too-many-holidays").with("max", MAX_DATES))
}
