//! Kinds of day, such as pension days. Each learns from its own past, and may have its own waiting limit.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_rules::line::live::DayKindId;
use ventanilla_sheets::words::Message;

use super::calendar::Calendar;
use super::settings::{MAX_LIMIT_MINUTES, dates};
use crate::Context;
use crate::check::{self, Check};

pub const MAX_DAY_KINDS: usize = 3;
const MAX_NAME_CHARS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DayKind {
    name: String,
    wait_limit_minutes: Option<u32>,
    dates: BTreeSet<Date>,
    days_of_month: BTreeSet<i8>,
    /// From 1 for Monday.
    weekday: Option<i8>,
    last_open_day: bool,
    /// The open days before and after a holiday.
    around_holidays: bool,
}

/// A day is of this kind if any one of these says so.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct DayKindSettings {
    #[schema(example = "Pago de pensiones")]
    pub name: String,
    /// With none, the usual limit.
    pub wait_limit_minutes: Option<u32>,
    /// Such as `1-3, 15, 30`.
    pub days_of_month: String,
    /// From 1 for Monday.
    pub weekday: Option<u32>,
    /// The last of each month on which the branch opens.
    pub last_open_day: bool,
    /// The open days before and after a holiday.
    pub around_holidays: bool,
    /// Such as `2027-06-30`. They win over another kind's rule.
    pub dates: Vec<String>,
}

impl DayKindSettings {
    pub(super) fn of(kind: &DayKind) -> Self {
        Self {
            name: kind.name.clone(),
            wait_limit_minutes: kind.wait_limit_minutes,
            days_of_month: Vec::from_iter(kind.days_of_month.iter().map(i8::to_string)).join(", "),
            weekday: kind.weekday.map(|day| day.unsigned_abs().into()),
            last_open_day: kind.last_open_day,
            around_holidays: kind.around_holidays,
            dates: kind.dates.iter().map(Date::to_string).collect(),
        }
    }

    /// Its faults are in fields under `at`.
    pub(super) fn read(&self, check: &mut Check, at: &str) -> DayKind {
        let field = |name| format!("{at}.{name}");
        let mut count = |name, count: Option<u32>, most| check.field(field(name), check::within(count?, 1, most));
        DayKind {
            wait_limit_minutes: count("wait_limit_minutes", self.wait_limit_minutes, MAX_LIMIT_MINUTES),
            weekday: count("weekday", self.weekday, 7).map(|day| day as i8),
            name: check.field(field("name"), check::text(&self.name, MAX_NAME_CHARS)).unwrap_or_default(),
            days_of_month: check.field(field("days_of_month"), days_of_month(&self.days_of_month)).unwrap_or_default(),
            dates: check.field(field("dates"), dates(&self.dates)).unwrap_or_default(),
            last_open_day: self.last_open_day,
            around_holidays: self.around_holidays,
        }
    }
}

fn days_of_month(typed: &str) -> Result<BTreeSet<i8>, Message> {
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
}

impl Calendar {
    /// A date that is marked wins over a rule, and an earlier kind over a later one.
    pub fn kind_on(&self, date: Date) -> DayKindId {
        let closed = |step: i64| date.series(step.days()).skip(1).take(31).take_while(|date| !self.is_open_on(*date));
        let meets_holiday = |step| closed(step).any(|date| self.holidays.contains(&date));
        let has_rule = |kind: &DayKind| {
            kind.days_of_month.contains(&date.day())
                || kind.weekday == Some(date.weekday().to_monday_one_offset())
                || kind.last_open_day && closed(1).last().unwrap_or(date) >= date.last_of_month()
                || kind.around_holidays && (meets_holiday(1) || meets_holiday(-1))
        };
        let marked = self.kinds.iter().position(|kind| kind.dates.contains(&date));
        DayKindId(marked.or_else(|| self.kinds.iter().position(has_rule)).map_or(0, |at| at as u16 + 1))
    }

    fn kind(&self, id: DayKindId) -> Option<&DayKind> {
        self.kinds.get(usize::from(id.0).checked_sub(1)?)
    }

    /// The waiting limit, in minutes.
    pub fn limit_of(&self, kind: DayKindId) -> u32 {
        self.kind(kind).and_then(|kind| kind.wait_limit_minutes).unwrap_or(self.wait_limit_minutes)
    }

    /// Empty for an ordinary day.
    pub fn kind_name(&self, ctx: &Context, id: DayKindId) -> String {
        match self.kind(id).map(|kind| kind.name.as_str()).filter(|name| !name.is_empty()) {
            None if id == DayKindId::default() => String::new(),
            name => name.map_or_else(|| ctx.t("line-day-kind").with("number", id.0).to_string(), str::to_owned),
        }
    }
}
